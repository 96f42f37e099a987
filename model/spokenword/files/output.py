"""Output files. One is checked before the work starts, and replaced only when it is complete."""

import glob
import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from spokenword.errors import InputError
from spokenword.files.text import FilePath, as_path

STANDARD_OUTPUT = "-"


def check_output(
    name: FilePath, suffixes: Collection[str], inputs: Iterable[FilePath | None]
) -> Path:
    """The path, if a file of one of these kinds can be written there without losing an input."""
    path = as_path(name)
    folder = Path(os.path.realpath(path)).parent
    sources = [as_path(source) for source in inputs if source]
    if path.exists() and any(each.exists() and each.samefile(path) for each in sources):
        cause = "it is one of the inputs. Choose another name"
    elif path.exists() and not path.is_file():
        cause = "it is a folder" if path.is_dir() else "it is not an ordinary file"
    elif path.suffix.lower() not in suffixes:
        cause = f"its name must end in {' or '.join(suffixes)}"
    elif not folder.is_dir():
        cause = f"there is no folder {folder}"
    elif not all(os.access(each, os.W_OK) for each in (folder, path) if each.exists()):
        cause = "permission denied"
    else:
        return path
    raise InputError(f"Cannot write {path}: {cause}.")


def _draft_prefix(target: Path) -> str:
    return f".{target.name[:50]}.draft-"


def remove_drafts(path: Path) -> None:
    """What a killed process left of its attempts to write this file."""
    target = path.resolve()
    for folder in target.parent.glob(glob.escape(_draft_prefix(target)) + "*"):
        shutil.rmtree(folder)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the path's place if nothing goes wrong."""
    try:
        target = path.resolve()
        with TemporaryDirectory(dir=target.parent, prefix=_draft_prefix(target)) as folder:
            draft = Path(folder, path.name)
            yield draft
            with draft.open("rb+") as file:
                os.fsync(file.fileno())  # or a power cut could leave half a file under the name
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
