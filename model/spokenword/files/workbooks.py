"""The sheets of an Excel workbook, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import openpyxl

from spokenword.errors import InputError
from spokenword.files import text
from spokenword.files.spreadsheet import UNCOMPUTED, Rows
from spokenword.phonemes import tidy


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).lower()  # Excel makes these of the words "true" and "false"
    return "" if value is None else tidy(str(value)).strip()


def _rows(path: Path, sheet: Any, computed: Callable[[], Any]) -> Rows:
    sheet.reset_dimensions()  # the size that a sheet declares is often wrong
    rows, formulas = {}, {}
    for line, cells in enumerate(sheet.iter_rows(), 1):
        text.check_size(path, line, text.LINES, "rows")
        text.check_size(path, len(cells), text.COLUMNS, "columns")
        rows[line] = [_as_text(cell.value) for cell in cells]
        if places := [at for at, cell in enumerate(cells) if cell.data_type == "f"]:
            formulas[line] = places
    if formulas:
        sheet = computed()[sheet.title]
        sheet.reset_dimensions()
        for line, cells in enumerate(sheet.iter_rows(), 1):
            for at in formulas.get(line, ()):
                is_stored = cells[at].value is not None or cells[at].data_type != "n"
                rows[line][at] = _as_text(cells[at].value) if is_stored else UNCOMPUTED
    return [(line, cells) for line, cells in rows.items() if any(cells)]


def read_sheets(path: Path, content: bytes) -> dict[str, Rows]:
    """Each sheet that holds anything, with its filled rows and their numbers."""
    data = io.BytesIO(content)
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(data).infolist())
        text.check_size(path, unpacked, text.FILE_BYTES, "bytes when unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(data, read_only=True)
            computed = cache(lambda: openpyxl.load_workbook(data, read_only=True, data_only=True))
            sheets = {sheet.title: _rows(path, sheet, computed) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        cause = " ".join(str(error).split())[:120]
        raise text.fault(path, None, f"This is not a readable .xlsx workbook: {cause}") from None
    return {name: rows for name, rows in sheets.items() if rows}
