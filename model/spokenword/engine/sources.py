"""The package's source files, and whether they are still the code that is running."""

import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def _stamps() -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in PACKAGE.rglob("[!.]*.py")}


_AT_IMPORT = _stamps()


def _used_by(folder: Path) -> list[Path]:
    """A kernel can use only its own subpackage and the top-level modules."""
    return sorted(path for path in _AT_IMPORT if "engine" in path.parts or folder in path.parents)


def source_digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in _used_by(folder))
    return hashlib.sha256(sources).hexdigest()[:16]


def is_edited(folder: Path) -> bool:
    """Whether a file has changed since the package was imported, before or after it was loaded."""
    now = _stamps()
    return any(now.get(path) != _AT_IMPORT[path] for path in _used_by(folder))
