"""Which notebooks the Snakefile runs, in what order, and what each depends on."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from spokenword.errors import InputError, unknown
from spokenword.study import jobs
from spokenword.study.choice import from_text
from spokenword.study.config import MODELS, PACKAGE, TEMPLATE, check_config
from spokenword.study.jobs import Job
from spokenword.study.source import Source

NOTEBOOKS, STIMULI = Path("notebooks"), Path("stimuli")
RECIPES = STIMULI / "recipes"
"""These rebuild the shipped data. No notebook reads them, and they work only in the repository."""
REPORT_CODE = PACKAGE / "study" / "report"
LOOSE_CHAPTER = "more"
"""The chapter of a notebook that is in no folder."""


def files_under(path: Path) -> list[Path]:
    """The file itself, or a folder's files without the hidden ones, checkpoints and caches."""
    found = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path, followlinks=True):
        folders[:] = [name for name in folders if name[0] != "." and name != "__pycache__"]
        found += [Path(folder, name) for name in names if name[0] != "."]
    return sorted(found)


def _digest(paths: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()[:16]


def model_digest() -> str:
    """Of the installed package's source and data, without the report's code and init's copies."""
    apart = {REPORT_CODE, TEMPLATE}
    return _digest(path for path in files_under(PACKAGE) if apart.isdisjoint(path.parents))


def report_digest() -> str:
    """Of the report's code, template and text."""
    layout = [path for path in files_under(Path("reports")) if not is_generated(path)]
    return _digest([*files_under(REPORT_CODE), *layout])


def is_generated(path: Path) -> bool:
    """Whether the workflow writes this file, which is named from the study's folder."""
    patterns = ("build/*", "figures/*/*", "reports/index.html", "reports/*.csv")
    return any(fnmatch(path.as_posix(), pattern) for pattern in patterns)


def _job_name(key: str, variation: Mapping[str, Any]) -> str:
    chapter, *rest = key.split("/") if "/" in key else (LOOSE_CHAPTER, key)
    parts = [*rest, *(f"{name}-{value}" for name, value in variation.items())]
    return "/".join(re.sub(r"[^\w.-]+", "_", part)[:120] for part in (chapter, "-".join(parts)))


def _is_text(value: Any) -> bool:
    return any(map(_is_text, value)) if isinstance(value, list | tuple) else isinstance(value, str)


def _check_overrides(given: Mapping[str, Any], source: Source) -> dict[str, Any]:
    usual = source.parameters() if given else {}
    for name in given:
        if name not in usual:
            raise unknown("parameter", name, usual, f"the parameters cell of {source.path}")
    # A parameter that holds text keeps it, so that a word such as "null" stays a word.
    return {
        name: each if _is_text(usual[name]) else from_text(each) for name, each in given.items()
    }


def _files_named(strings: Iterable[str]) -> set[Path]:
    """The files that these strings name. A path into stimuli/ may be only the start of one."""
    found: set[Path] = set()
    for text in strings:
        path = Path(os.path.expanduser(re.sub(r"(?<=\.py):\w+$", "", text)))  # file.py:Class
        if path.is_relative_to(STIMULI):
            nearest = next(filter(os.path.exists, [path, *path.parents[:-1]]), STIMULI)
            found.update(file for file in files_under(nearest) if not file.is_relative_to(RECIPES))
        elif os.path.isfile(path) and not is_generated(path):
            found.add(path)
    return found


class Plan:
    """The study in the working folder, under a configuration that this checks."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = check_config(config, Path.cwd())
        sources = {
            path.relative_to(NOTEBOOKS).with_suffix("").as_posix(): Source(path)
            for path in files_under(NOTEBOOKS)
            if path.suffix == ".ipynb"
        }
        for key in self.config["notebooks"]:
            if key not in sources:
                raise unknown("notebook", key, sources, "the configuration's notebooks")

        self.jobs: dict[str, Job] = {}
        self._sources: dict[str, Source] = {}
        for key, source in sources.items():
            runs = [
                _check_overrides(run, source) for run in self.config["notebooks"].get(key, [{}])
            ]
            if self.config["robustness"] or not key.startswith("robustness/"):
                for run in runs:
                    self._add(_job_name(key, run if len(runs) > 1 else {}), source, run)
        first = [name for name, source in self._sources.items() if not source.joins]
        for name in self.jobs.keys() - first:
            self.jobs[name].joins.extend(first)

    def _add(self, name: str, source: Source, overrides: dict[str, Any]) -> None:
        if name in self.jobs:
            raise InputError(
                f"Runs of {self.jobs[name].notebook} and {source.path} would share the folder "
                f"{jobs.figures_of(name)}. Rename one, or give them different overrides."
            )
        self.jobs[name], self._sources[name] = Job(name, str(source.path), overrides, []), source

    def _settings(self, name: str) -> dict[str, Any]:
        """The part of the configuration that can change a job's results."""
        unused = tuple(model for model in MODELS if not self._sources[name].uses(model))
        keys = [key for key in self.config if not key.startswith((*unused, "notebooks"))]
        return {key: self.config[key] for key in keys}

    def fingerprint(self, name: str) -> str:
        """Text that changes when the configuration calls for the job to run again."""
        return json.dumps([self._settings(name), self.jobs[name].overrides], default=str)

    def data(self, name: str) -> list[Path]:
        """The stimuli, lexicons and other files that a job's code or configuration names."""
        settings = self._settings(name)
        given = [value for value in self.jobs[name].overrides.values() if isinstance(value, str)]
        configured = [settings.get(f"{model}_lexicon") for model in MODELS]
        for model in settings.keys() & MODELS:
            configured += [settings[model].get("phonology"), settings[model].get("rules")]
        found = _files_named([*self._sources[name].strings, *given, *filter(None, configured)])
        for folder in filter(os.path.isdir, given):
            if not Path.cwd().is_relative_to(Path(folder).resolve()):
                found.update(files_under(Path(folder)))
        return sorted(found)

    def save(self) -> None:
        """Write the plan for the jobs to read, and remove what is left of runs that it lacks."""
        jobs.save_plan(self.config, self.jobs.values())
        for folder in list(jobs.results_of("").glob("*/*/")):
            if (name := "/".join(folder.parts[-2:])) not in self.jobs:
                for stale in (jobs.figures_of(name), folder):
                    shutil.rmtree(stale, ignore_errors=True)
