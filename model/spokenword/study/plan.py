"""Which notebooks the Snakefile runs, in what order, and what each depends on."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from spokenword.engine.sources import PACKAGE
from spokenword.errors import InputError, unknown
from spokenword.study import jobs, reads
from spokenword.study.choice import from_text
from spokenword.study.config import TEMPLATE, check_config
from spokenword.study.jobs import Job
from spokenword.study.source import Source

NOTEBOOKS = Path("notebooks")
REPORT_CODE = PACKAGE / "study" / "report"
REPORT_FILES = ("index.html", "claims.csv", "robustness.csv")
LOOSE_CHAPTER = "more"
"""The chapter of a notebook that is in no folder."""


def files_under(path: Path) -> list[Path]:
    """The file itself, or a folder's files without the hidden ones, checkpoints and caches."""
    found = [path] if path.is_file() else []
    for folder, folders, names in os.walk(path, followlinks=True):
        folders[:] = filter(reads.is_visible, folders)
        found += [Path(folder, name) for name in names if reads.is_visible(name)]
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
    patterns = ("build/*", "figures/*/*", *(f"reports/{name}" for name in REPORT_FILES))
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


class Plan:
    """The study in the working folder, under a configuration that this checks."""

    def __init__(self, config: Mapping[str, Any]) -> None:
        self.config = check_config(config, Path.cwd())
        sources = {
            path.relative_to(NOTEBOOKS).with_suffix("").as_posix(): Source(path)
            for path in files_under(NOTEBOOKS)
            if path.suffix == ".ipynb"
        }
        for key in self.config["notebooks"].keys() - sources:
            close = get_close_matches(key, sources, 1, 0.85)
            raise InputError(
                f"The configuration has settings for {NOTEBOOKS / key}.ipynb, and there is no such "
                "file. If you deleted it, delete its entry under `notebooks` in config.yaml too."
                + "".join(f" Did you mean {each!r}?" for each in close)
            )

        self.jobs: dict[str, Job] = {}
        joining = []
        for key, source in sources.items():
            if source.is_empty or (key.startswith("robustness/") and not self.config["robustness"]):
                continue
            runs = self.config["notebooks"].get(key, [{}])
            for run in (_check_overrides(each, source) for each in runs):
                name = _job_name(key, run if len(runs) > 1 else {})
                self._add(name, source, run)
                joining += [name] * source.joins
        for name in joining:
            self.jobs[name].joins.extend(each for each in self.jobs if each not in joining)

    def _add(self, name: str, source: Source, overrides: dict[str, Any]) -> None:
        if name in self.jobs:
            raise InputError(
                f"Runs of {self.jobs[name].notebook} and {source.path} would share the folder "
                f"{jobs.figures_of(name)}. Rename one, or give them different overrides."
            )
        version = reads.version(name, self.config)
        self.jobs[name] = Job(name, str(source.path), overrides, [], version)

    def data(self, name: str) -> list[Path]:
        """The files that a job is known to need before it has run."""
        return [Path(self.jobs[name].notebook), *map(jobs.executed, self.jobs[name].joins)]

    def fingerprint(self, name: str) -> str:
        """Text that changes with a job's overrides, and with any file or setting that it read."""
        return json.dumps([self.jobs[name].overrides, self.jobs[name].version], default=str)

    def save(self) -> None:
        """Write the plan for the jobs to read, and remove what is left of runs that it lacks."""
        jobs.save_plan(self.config, self.jobs.values())
        for folder in list(jobs.results_of("").glob("*/*/")):
            if (name := "/".join(folder.parts[-2:])) not in self.jobs:
                for stale in (jobs.figures_of(name), folder):
                    shutil.rmtree(stale, ignore_errors=True)
