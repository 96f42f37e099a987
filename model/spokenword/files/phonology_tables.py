"""A phonology in a table: a row for each segment and dimension, and a column for each value."""

import re
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.files.numbers import is_number
from spokenword.files.tables import Table, read_table
from spokenword.files.text import check_size, fault, warn
from spokenword.language.phonology import Phonology
from spokenword.language.transcription.symbols import reserved_fault
from spokenword.phonemes import SILENCE, normalize

ROLES = {
    "segment": ("segment", "phoneme", "phone", "symbol", "sound"),
    "dimension": ("dimension", "feature", "dim"),
}
_LAYOUT = "The columns are segment, dimension, and one for each value: 1, 2, 3 and so on."
_NUMBERED = re.compile(r"(?:v|value|level)?[ _]?(\d{1,4}(?:\.\d+)?(?:e[-+]\d\d)?)", re.IGNORECASE)


def _columns(table: Table) -> tuple[int, int, list[int]]:
    """The segment, the dimension and the values."""
    first = table.rows[0]
    if not table.header:
        if len(first) < 3 or not all(map(is_number, first[2:])) or is_number(first[1]):
            raise table.fault(0, _LAYOUT)
        return 0, 1, list(range(2, len(first)))
    segment, dimension = (table.find(role, names) for role, names in ROLES.items())
    rest = {at: name for at, name in enumerate(table.header) if at not in (segment, dimension)}
    numbers = {
        at: float(match[1]) for at, name in rest.items() if (match := _NUMBERED.fullmatch(name))
    }
    values = sorted(numbers, key=numbers.__getitem__) or [at for at in rest if rest[at]]
    if segment is None or dimension is None or not values:
        raise fault(table.path, table.header_line, _LAYOUT)
    for at in rest.keys() - values:
        if is_number(first[at]) and (at or rest[at]):  # but an unnamed first column is an index
            warn(table.path, f"Column {at + 1}, {rest[at]!r}, is left out. {_LAYOUT}")
    return segment, dimension, values


def read_patterns(path: Path, sheet: str | None = None, encoding: str | None = None) -> Phonology:
    table = read_table(path, ROLES, sheet, encoding)
    segment, dimension, values = _columns(table)
    cells = [cell or "0" for at in values for cell in table.column(at)]
    weights = np.reshape(table.numbers(cells, "weight"), (len(values), -1)).T

    patterns: dict[str, dict[str, NDArray]] = {}
    first_line: dict[str, int] = {}
    rows = zip(table.lines, table.column(segment), table.column(dimension), weights, strict=True)
    for line, written, name, row in rows:
        symbol = SILENCE if written == "#" else normalize(written).strip("/[]")
        if not symbol or not name:
            raise fault(path, line, "The row needs both a segment and a dimension.")
        if cause := reserved_fault(symbol):
            raise fault(path, line, cause)
        if name in patterns.setdefault(symbol, {}):
            raise fault(path, line, f"{symbol!r} has a second row for {name!r}.")
        if row.min() < 0 or row.max() > 1:
            raise fault(path, line, f"{symbol!r} has a weight outside 0 to 1 on {name!r}.")
        patterns[symbol][name] = row
        first_line.setdefault(symbol, line)
        check_size(path, len(patterns), limits.PHONEMES, "phonemes")

    dimensions = list(dict.fromkeys(table.column(dimension)))
    for symbol, pattern in patterns.items():
        if missing := [name for name in dimensions if name not in pattern]:
            other = next(other for other in patterns if missing[0] in patterns[other])
            cause = f"{symbol!r} has no row for {missing[0]!r}, which {other!r} has."
            raise fault(path, first_line[symbol], cause)
    tables = {symbol: [rows[name] for name in dimensions] for symbol, rows in patterns.items()}
    return Phonology(tables, dimensions, name=path.stem)
