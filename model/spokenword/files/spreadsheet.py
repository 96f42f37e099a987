"""CSV for people to open in a spreadsheet, where text must not turn into a formula."""

from __future__ import annotations

import csv
import io
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from spokenword.files.output import replacing

if TYPE_CHECKING:
    import pandas as pd

Rows = list[tuple[int, list[str]]]
"""The rows that hold anything, each with its line number."""
UNCOMPUTED = "\0"
"""Stands for a workbook's formula that was saved without its value."""
_FORMULA = re.compile(r"'*(?![-+]?\d*\.?\d+\Z|-+\Z)\s*[-+=@]")


def protect(cell: str) -> str:
    """Text that a spreadsheet would evaluate gets a leading apostrophe."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unprotect(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def table_rows(frame: pd.DataFrame, float_format: str = "%r") -> Iterator[list[Any]]:
    """The header and then the rows, without the index, and with all text protected."""

    def written(value: Any) -> Any:
        # A number is written alike whatever its column's type, which may differ between shards.
        if isinstance(value, float | np.floating):
            return (float_format % float(value)).removesuffix(".0")
        return value if value is None or isinstance(value, int) else protect(str(value))

    yield [protect(str(name)) for name in frame.columns]
    for row in frame.astype(object).where(frame.notna(), None).itertuples(False, None):
        yield list(map(written, row))


def _text(rows: Iterable[Sequence[Any]], **dialect: Any) -> str:
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def to_csv(frame: pd.DataFrame, float_format: str = "%r") -> str:
    return _text(table_rows(frame, float_format), lineterminator="\n")


def excel_text(rows: Iterable[Sequence[Any]], delimiter: str) -> str:
    """Without a byte-order mark, Excel misreads the IPA in a CSV file."""
    return ("\ufeff" if delimiter == "," else "") + _text(rows, delimiter=delimiter)


def write_csv(rows: Iterable[Sequence[Any]], path: Path | None) -> None:
    """To standard output, or to a file for Excel. The rows may be too many to hold at once."""
    if path is None:
        csv.writer(sys.stdout, lineterminator="\n").writerows(rows)
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)
