"""The source files of the compiled loops, and whether they are still the code that is running.

All of them are in folders named `engine`, which import compiled code from no others.
"""

import hashlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
_SHARED = (PACKAGE / "engine", PACKAGE / "base" / "engine")
_AT_IMPORT = {path: path.stat().st_mtime_ns for path in PACKAGE.glob("**/engine/[!.]*.py")}


def _used_by(folder: Path) -> list[Path]:
    return sorted(path for path in _AT_IMPORT if path.parent in (*_SHARED, folder))


def source_digest(folder: Path) -> str:
    sources = b"".join(path.read_bytes() for path in _used_by(folder))
    return hashlib.sha256(sources).hexdigest()[:16]


def is_edited(folder: Path) -> bool:
    """Whether a file has changed since the package was imported, before or after it was loaded."""
    used = _used_by(folder)
    return any(not path.exists() or path.stat().st_mtime_ns != _AT_IMPORT[path] for path in used)
