"""A table as people save it: find its delimiter, its header and the columns that matter."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from spokenword.errors import InputError, unknown
from spokenword.files.numbers import is_number, read_numbers
from spokenword.files.spreadsheet import UNCOMPUTED, Rows, unprotect
from spokenword.files.text import COLUMNS, LINE_LENGTH, check_size, decode, fault, read_bytes, warn

Roles = Mapping[str, Sequence[str]]
"""The names that each column goes by, the preferred one first. The first column is required."""

DELIMITERS = "\t;|,"
"""The comma comes last, as it may be a decimal one."""
_HEADER_WITHIN = 40
_COMMENT = re.compile(r";;;|#+ +\D")
_COUNTED_WORD = re.compile(r"[^,]*[^\s,] +[\d.]+(?:,[\d.]+)*")
_SPREADSHEET_ERRORS = {"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"}


def plain_name(name: str) -> str:
    """A column's name without case, punctuation or a unit in brackets, other than a log scale."""
    return re.sub(
        r"[(\[](?![^)\]]*(?:log|zipf|\blg|\bln\b))[^)\]]{0,80}[)\]]|[\W_]",
        "",
        name[:200].casefold(),
    )


@dataclass
class Table:
    """Rows of equal width. `header` is empty if the file has none."""

    path: Path
    header: list[str]
    header_line: int | None
    lines: list[int]
    rows: list[list[str]]
    delimiter: str
    opening: bytes
    """The file's first bytes."""
    is_joined: bool = False
    """Whether a cell may be several that spaces divided."""

    def fault(self, row: int, cause: str) -> InputError:
        return fault(self.path, self.lines[row], cause)

    def find(self, role: str, names: Sequence[str]) -> int | None:
        """The column with the first of these names or, failing that, with another of them."""
        plain = list(map(plain_name, self.header))
        found = [i for i, name in enumerate(plain) if name == plain_name(names[0])]
        found = found or [i for i, name in enumerate(plain) if name in names]
        if len(found) > 1:
            found = [i for i in found if self.header[i] == names[0] != role] or found
        if len(found) > 1:
            rivals = " and ".join(repr(self.header[i]) for i in found)
            cause = f"{rivals} could each be the {role}. Name only one of them {role!r}."
            raise fault(self.path, self.header_line, cause)
        return found[0] if found else None

    def column(self, index: int, empty: str = "") -> list[str]:
        """Its cells. One that is `empty` is taken to hold nothing."""
        cells = ["" if row[index] == empty else row[index] for row in self.rows]
        if not _SPREADSHEET_ERRORS.isdisjoint(cells):
            row = next(row for row, cell in enumerate(cells) if cell in _SPREADSHEET_ERRORS)
            cause = f"A spreadsheet has put {cells[row]} here."
            raise self.fault(row, f"{cause} Format the cell as text and retype it.")
        if UNCOMPUTED in cells:
            cause = "A formula here has no stored value. Open the workbook in Excel and save it."
            raise self.fault(cells.index(UNCOMPUTED), cause)
        return [unprotect(cell) if cell[:1] == "'" else cell for cell in cells]

    def numbers(self, cells: list[str], what: str, decimal: str | None = None) -> list[float]:
        """The numbers in the cells of one column, or of one after another."""
        lines = self.lines * (len(cells) // len(self.lines))
        return read_numbers(self.path, lines, cells, what, decimal, self.delimiter)


def read_table(
    path: Path, roles: Roles, sheet: str | None, encoding: str | None, prose: bool = True
) -> Table:
    """With `prose`, spaces may separate the columns, and `# ` or `;;;` starts a comment."""
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise fault(path, None, f"{path.suffix} files cannot be read. Save it as .xlsx or CSV.")
    data = read_bytes(path)
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        rows, delimiter, quoted = _choose_sheet(path, data, roles, sheet), "", False
    else:
        lines = decode(path, data, encoding).split("\n")
        check_size(path, max(map(len, lines)), LINE_LENGTH, "characters in a line")
        delimiter, quoted = _choose_delimiter(path, lines, roles, prose)
        try:
            rows = _split(path, lines, delimiter, quoted)
        except InputError:
            if delimiter != "\t":
                raise
            rows = _split(path, lines, delimiter, quoted=False)  # tabs need no quotation marks

    named, at = _find_header(rows, roles)
    if named and _may_be_an_item(rows, at):
        if prose:
            cause = f"{rows[at][1][0]!r} may be a header or a word. Delete any title above it."
            raise fault(path, rows[at][0], cause)
        named = 0
    header_line, header = rows[at] if named else (None, [])
    if named:
        rows = [row for row in rows[at + 1 :] if row[1] != header or len(header) == 1]
        if _has_row_numbers(rows, header):
            header = ["", *header]
    if prose:
        rows = [row for row in rows if row[1][0][:1] not in "#;" or not _is_comment(row[1], header)]
        if not named and delimiter != " ":
            rows = _without_title(path, rows)
    if not rows:
        raise fault(path, None, "The file has no rows of data.")
    cells = [row for _, row in rows]
    table = Table(
        path, header, header_line, [line for line, _ in rows], cells, delimiter, data[:64]
    )
    if delimiter == " " and not named and not quoted:
        table.is_joined = True
        table.rows = [[" ".join(row)] for row in cells]
    elif set(map(len, cells)) != {len(header)}:
        _square(table, roles, joins=delimiter == " " and named == len(header))
    return table


def _may_be_an_item(rows: Rows, at: int) -> bool:
    """In a list of one column, a name is a header only on top, or set off from what is above it."""
    above = [cells for _, cells in rows[:at] if not _COMMENT.match(" ".join(cells))]
    if not above or sum(map(bool, rows[at][1])) > 1:
        return False
    before, line, after = (rows[min(index, len(rows) - 1)][0] for index in (at - 1, at, at + 1))
    return not line - before > after - line > 0


def _has_row_numbers(rows: Rows, header: list[str]) -> bool:
    """R's write.table numbers the rows, and gives that column no place in the header."""
    numbers = {row[0] for _, row in rows if len(row) > len(header) and row[0].isdecimal()}
    return len(numbers) == len(rows) and any(row[-1] for _, row in rows)


def _is_comment(cells: list[str], header: list[str]) -> bool:
    """Under a header, a row with every cell filled is data, however it starts."""
    complete = len(cells) == len(header) > 1 and all(cells)
    return not complete and bool(_COMMENT.match(" ".join(cells)))


def _without_title(path: Path, rows: Rows) -> Rows:
    """With no header to go by, a title is a lone cell above rows that have several."""
    filled = [sum(map(bool, cells)) for _, cells in rows[:_HEADER_WITHIN]]
    if len(filled) < 3 or filled[0] > 1 or min(filled[1:]) == 1:
        return rows
    warn(path, f"Line {rows[0][0]}, {''.join(rows[0][1])[:60]!r}, is taken for a title.")
    return rows[1:]


def _square(table: Table, roles: Roles, joins: bool) -> None:
    """Pad short rows. With `joins`, the required column takes the spare cells of a long one."""
    filled = max(len(row) - next(i for i, c in enumerate(row[::-1]) if c) for row in table.rows)
    width = len(table.header) or filled
    wide = table.find(*next(iter(roles.items()))) if joins else None
    for line, row in zip(table.lines, table.rows, strict=True):
        if any(row[width:]):
            if wide is None:
                cause = (
                    f"The row has {len(row)} cells, and the header has {width}. Name every "
                    f"column, and put a cell that holds {table.delimiter or ','!r} in quotes."
                )
                raise fault(table.path, line, cause)
            table.is_joined = True
            end = wide + len(row) - width + 1
            row[wide:end] = [" ".join(row[wide:end])]
        row[len(row) :] = [""] * (width - len(row))
        del row[width:]


def _split(path: Path, lines: Iterable[str], delimiter: str, quoted: bool = True) -> Rows:
    if delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    reader = csv.reader(
        (line + "\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    rows, line = [], 1
    try:
        for row in reader:
            if len(row) > COLUMNS:
                raise fault(path, line, f"Too many columns. The limit is {COLUMNS:,}.")
            if any(cells := list(map(str.strip, row))):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"A quotation mark is unmatched, or a cell is far too long ({error})."
        raise fault(path, line, cause) from None
    return rows


def _find_header(rows: Rows, roles: Roles) -> tuple[int, int]:
    """How many roles the header names (0 if there is no header), and its index."""
    known = [{plain_name(names[0]), *names} for names in roles.values()]
    best, widest_above = (0, 0), 1
    for index, (_, cells) in enumerate(rows[:_HEADER_WITHIN]):
        filled = list(filter(None, cells))
        plain = set(map(plain_name, filled))
        named = sum(not plain.isdisjoint(names) for names in known)
        # One name may be a word of a headerless file, unless only titles come before it.
        on_top = widest_above < max(2, len(filled)) and not any(map(is_number, filled))
        if named > best[0] and (named > 1 or (on_top and plain & known[0])):
            best = (named, index)
        widest_above = max(widest_above, len(filled))
    return best


def _choose_delimiter(path: Path, lines: list[str], roles: Roles, prose: bool) -> tuple[str, bool]:
    """The one that reveals a header, else the one in most lines; and whether quotes count."""
    top = [line.strip(" ")[:20_000] for line in lines[:2000] if line.strip()]

    def evidence(delimiter: str) -> tuple[int, int]:
        rows: Rows = []
        for line in top[:_HEADER_WITHIN]:
            with suppress(InputError):
                rows += _split(path, [line], delimiter)
        named, at = _find_header(rows, roles)
        return named, len(rows[at][1]) if named else 0

    scores = {delimiter: evidence(delimiter) for delimiter in DELIMITERS}
    best = max(scores, key=scores.__getitem__)
    if scores[best][0]:
        return best, True
    data = [line for line in top if not (prose and _COMMENT.match(line))]
    common = [mark for mark in DELIMITERS if 2 * sum(mark in line for line in data) > len(data)]
    if not prose:
        return [*common, "\t"][0], True
    headed = evidence(" ")[0] > 0
    # Between spaces, a comma may be a decimal one.
    if common == [","] and all(map(_COUNTED_WORD.fullmatch, data[headed:])):
        common = []
    return (common[0], True) if common else (" ", headed or all(line[0] == '"' for line in data))


def _choose_sheet(path: Path, data: bytes, roles: Roles, sheet: str | None) -> Rows:
    from spokenword.files.workbooks import read_sheets

    sheets = read_sheets(path, data)
    if sheet is not None and sheet not in sheets:
        raise unknown("sheet", sheet, sheets, str(path))
    headed = [name for name, rows in sheets.items() if _find_header(rows, roles)[0]]
    names = [sheet] if sheet else headed or list(sheets)
    if len(names) > 1:
        cause = f"Any of the sheets {', '.join(map(repr, names))} could be meant. Pass sheet=."
        raise fault(path, None, cause)
    return sheets[names[0]] if names else []
