"""The runs of notebooks that the workflow has planned, as each of its steps reads them."""

import json
import platform
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

PLAN = Path("build/plan.json")
RESULTS = ("claims", "robustness", "findings")
"""Each is a list of rows, in a JSON file among a job's results."""
_SOFTWARE = (
    "spokenword",
    "numpy",
    "numba",
    "scipy",
    "pandas",
    "xarray",
    "matplotlib",
    "seaborn",
    "papermill",
    "snakemake",
)


class Job(NamedTuple):
    """One run of a notebook."""

    name: str
    """CHAPTER/NAME, which its folders take."""
    notebook: str
    overrides: dict[str, Any]
    joins: list[str]
    """The names of the jobs whose results it reads."""
    version: str
    """Changes whenever something that it has read does."""

    @property
    def chapter(self) -> str:
        return self.name.partition("/")[0]

    @property
    def label(self) -> str:
        return ", ".join(f"{name} = {value}" for name, value in self.overrides.items())

    def folders(self, root: Path) -> dict[str, Any]:
        """Where its notebook is to write, and to look for the others' results."""
        return {
            "root": str(root),
            "figures": str(figures_of(self.name)),
            "results": str(results_of(self.name)),
            "joins": [str(results_of(name)) for name in self.joins],
        }


def figures_of(name: str) -> Path:
    return Path("figures", name)


def results_of(name: str) -> Path:
    return Path("build/results", name)


def result(name: str, part: str) -> Path:
    return results_of(name) / f"{part}.json"


def executed(name: str) -> Path:
    """The notebook with its outputs."""
    return results_of(name) / "executed.ipynb"


def outputs(name: str) -> list[Path]:
    """All that a job writes, but for its figures."""
    return [executed(name), *(result(name, part) for part in (*RESULTS, "reads"))]


def save_plan(config: dict[str, Any], jobs: Iterable[Job]) -> None:
    PLAN.parent.mkdir(exist_ok=True)
    PLAN.write_text(json.dumps({"config": config, "jobs": list(jobs)}, default=str))


def load_plan(root: Path = Path()) -> tuple[dict[str, Any], dict[str, Job]]:
    plan = json.loads((root / PLAN).read_bytes())
    return plan["config"], {job.name: job for job in map(Job._make, plan["jobs"])}


def versions() -> dict[str, str]:
    """Of the software that can change a result or a figure."""
    return {"Python": platform.python_version(), **{name: version(name) for name in _SOFTWARE}}
