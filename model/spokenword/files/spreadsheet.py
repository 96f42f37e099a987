"""CSV for people to open in a spreadsheet, where text must not turn into a formula."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

UNCOMPUTED = "\0"
"""Stands for a workbook's formula that was saved without its value."""
_FORMULA = re.compile(r"'*(?![-+]?\d*\.?\d+\Z|-+\Z)\s*[-+=@]")


def protect(cell: Any) -> Any:
    """Text that a spreadsheet would evaluate gets a leading apostrophe."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_csv(frame: pd.DataFrame, float_format: str | None = None) -> str:
    """The frame's columns as CSV text. Its index is left out."""
    safe = frame.apply(
        lambda column: column if column.dtype.kind in "biuf" else column.map(protect)
    )
    header = [protect(str(name)) for name in frame.columns]
    return safe.to_csv(index=False, header=header, lineterminator="\n", float_format=float_format)
