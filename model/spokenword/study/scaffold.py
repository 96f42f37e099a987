"""Lay out the study in a new folder."""

import os
import shutil
from pathlib import Path

from spokenword.errors import InputError
from spokenword.study.config import SHIPPED
from spokenword.study.plan import files_under, is_generated

_PARTS = ("Snakefile", "config.yaml", "figures/README.md", "notebooks", "reports", "stimuli")
_RECIPES = Path("stimuli/recipes")
"""These rebuild the shipped data, and work only in the repository."""


def init(folder: str | os.PathLike[str]) -> list[Path]:
    """Copy the study into a folder and return the new files. If any is in the way, write none."""
    found = [path.relative_to(SHIPPED) for part in _PARTS for path in files_under(SHIPPED / part)]
    copies = {
        Path(folder, path): SHIPPED / path
        for path in found
        if not is_generated(path) and not path.is_relative_to(_RECIPES)
    }
    folders = {parent for path in copies for parent in path.parents}
    taken = sorted(filter(os.path.lexists, [*copies, *(f for f in folders if not f.is_dir())]))
    if taken:
        more = f" and {len(taken) - 1} more" if taken[1:] else ""
        raise InputError(f"Nothing was written, as {taken[0]}{more} would be overwritten.")
    try:
        for path, original in copies.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(original, path)
    except OSError as error:
        raise InputError(f"Cannot write {error.filename}: {error.strerror}.") from None
    return list(copies)
