"""Record the files, modules and settings that a notebook reads, and tell when one has changed."""

import hashlib
import json
import os
import site
import sys
from collections.abc import Iterator, Mapping
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from spokenword.engine.sources import PACKAGE
from spokenword.study import jobs

NAMED = "spokenword.path"
"""The audit event for a file that may be opened out of Python's sight, by a library in C."""
_SOFTWARE = [sys.prefix, sys.base_prefix, *site.getsitepackages(), str(PACKAGE)]
_SYSTEM = ["/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share", "/System", "/Library"]
_GENERATED = ["build", "figures"]
_CACHES = (".nbi", ".nbc")


def is_visible(name: str) -> bool:
    return name[0] != "." and name != "__pycache__"


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, default=str).encode()).hexdigest()[:16]


def _state(path: Path) -> str | None:
    """A digest of a file's bytes or of the names in a folder. None if there is neither."""
    if os.path.isdir(path):
        return _digest(sorted(filter(is_visible, os.listdir(path))))
    if not os.path.isfile(path) or not os.access(path, os.R_OK):
        return None
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]


class Settings(Mapping[str, Any]):
    """The configuration, which notes each key that is looked up."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self._values = values
        self.used: set[str] = set()

    def __getitem__(self, key: str) -> Any:
        self.used.add(key)
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


class Recorder:
    """Runs in the notebook's kernel, from before its first cell."""

    def __init__(self, root: str, name: str) -> None:
        self._root = Path(root)
        self._config, planned = jobs.load_plan(self._root)
        self._job = planned[name]
        self.settings = Settings(self._config | {"output": self._job.folders(self._root)})
        ignored = (self._root / folder for folder in (*_SOFTWARE, *_SYSTEM, *_GENERATED))
        self._ignored = [folder for folder in ignored if not self._root.is_relative_to(folder)]
        self._seen: set[str] = set()
        self._states: dict[Path, str | None] = {}
        sys.addaudithook(self._hear)

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        is_listing = event in ("os.listdir", "os.scandir")
        if not is_listing and event not in ("open", "sqlite3.connect", NAMED):
            return
        # Imports list the notebook's folder, though most of what is there has no bearing on them.
        if is_listing and "importlib" in sys._getframe(1).f_globals.get("__name__", ""):
            return
        if not isinstance(given := arguments[0] or ".", str | bytes | os.PathLike):
            return
        name = os.path.abspath(os.fsdecode(given))
        if name.endswith(".pyc") and "__pycache__" in name:
            name = source_from_cache(name.partition(".pyc")[0] + ".pyc")
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            self._seen.add(name)
            self._states.pop(Path(name), None)  # what it writes is no input
        elif name not in self._seen:
            self._seen.add(name)  # first, as finding its state opens it again
            if self._is_users(path := Path(name)):
                self._states[path] = _state(path)

    def _is_users(self, path: Path) -> bool:
        """Not software, a cache or a program's own settings."""
        own = Path(os.path.relpath(path, self._root)).parts
        return (
            path.suffix not in _CACHES
            and all(part == ".." or is_visible(part) for part in own)
            and not any(map(path.is_relative_to, self._ignored))
        )

    def save(self) -> None:
        figures = self._root / jobs.figures_of(self._job.name)
        states = self._states | {figures: _state(figures)}  # to draw a deleted figure again
        files = {
            str(path.relative_to(self._root) if inside else path): state
            for path, state in states.items()
            if (inside := path.is_relative_to(self._root)) or os.path.exists(path)
        }
        used = {key: _digest(self._config[key]) for key in self.settings.used & self._config.keys()}
        record = {"version": self._job.version, "files": files, "settings": used}
        (self._root / jobs.result(self._job.name, "reads")).write_text(json.dumps(record, indent=1))


def version(name: str, config: Mapping[str, Any]) -> str:
    """Text that stays as it was for a job's last run, until something that it read changes."""
    try:
        record = json.loads(jobs.result(name, "reads").read_bytes())
    except (OSError, ValueError):  # it has yet to finish a run
        return ""
    now = {
        "version": record["version"],
        "files": {path: _state(Path(path)) for path in record["files"]},
        "settings": {key: _digest(config.get(key)) for key in record["settings"]},
    }
    return record["version"] if now == record else _digest(now)
