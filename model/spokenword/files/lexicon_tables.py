"""A lexicon in a table: which columns hold the words, pronunciations and frequencies."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from spokenword.errors import unknown
from spokenword.files import layouts
from spokenword.files.entries import Columns
from spokenword.files.numbers import is_number
from spokenword.files.spreadsheet import excel_text
from spokenword.files.tables import Table
from spokenword.files.text import check_words, fault, warn
from spokenword.language.transcription.reading import Style
from spokenword.language.transcription.symbols import MISSING
from spokenword.phonemes import SILENCE

Column = str | int | None
"""A column's name, its number from 1, False for none, or None to look for it."""
_NAMES = {
    "pronunciation": "pronunciation pronunciations pronounciation pron phonemes phonology phon "
    "phons phono phones phonetic phonetics phonemic transcription phonetictranscription "
    "phonemictranscription ipatranscription ipa arpabet",
    "word": "word words spelling orthography ortho orth item label lemma wordform headword entry",
    "frequency": "frequency frequencies freq frq count counts occurrences wordfrequency wordfreq "
    "freqcount fpm permillion freqpermillion frequencypermillion subtlwf",
}
ROLES = {role: names.split() for role, names in _NAMES.items()}
WRITTEN_HEADER = ("word", "pronunciation", "frequency")


def roles(given: Mapping[str, Column]) -> dict[str, list[str]]:
    return ROLES | {role: [name] for role, name in given.items() if isinstance(name, str)}


def read_columns(
    table: Table,
    given: Mapping[str, Column],
    style: Style,
    decimal: str | None,
    missing_frequency: float | None,
) -> Columns:
    path, own = table.path, style.own
    check_words(path, len(table.rows))
    numbered = given["pronunciation"] is not None
    if isinstance(given["pronunciation"], str) and not table.header:
        raise unknown("column", given["pronunciation"], filter(None, table.rows[0]), str(path))
    if not table.header:
        layouts.lay_out(table, own, numbered)
    found = {role: _column(table, role, name) for role, name in given.items()}
    word, pronunciation, frequency = found["word"], found["pronunciation"], found["frequency"]
    if pronunciation is None:
        raise layouts.no_pronunciation(table, table.header, table.header_line)
    _name_near_misses(table, found, given)

    written = table.column(pronunciation)
    if numbered and not table.header and _is_heading(written):
        cause = f"{written[0]!r} looks like a heading. Choose the columns by name, or add a header."
        raise table.fault(0, cause)
    if table.is_joined and style.spaced is None and not own:
        layouts.check_one_column(table, written)
    if table.header and "(spaced)" in table.header[pronunciation] and style.spaced is not False:
        style = style._replace(spaced=True, declared=True, literal=SILENCE)
    elif _is_as_written(table, written):
        style = style._replace(declared=True, literal=SILENCE)
    words = [""] * len(written) if word is None else table.column(word)
    counts = [""] * len(written) if frequency is None else table.column(frequency, "#N/A")
    frequencies = _frequencies(table, counts, decimal, missing_frequency)
    return Columns(table.lines, words, written, frequencies, style)


def _is_as_written(table: Table, pronunciations: list[str]) -> bool:
    """Whether `write_lexicon` could have made this file, whose symbols may be any of a user's."""
    is_ours = table.delimiter in (",", "\t") and table.opening.startswith(
        excel_text([WRITTEN_HEADER], table.delimiter).encode()
    )
    solid = [each for each in pronunciations if " " not in each]  # words of one phoneme
    return is_ours and len(solid) < len(pronunciations) and all(len(each) < 6 for each in solid)


def _frequencies(
    table: Table, cells: list[str], decimal: str | None, missing: float | None
) -> list[float]:
    if not any(cells):
        return [1.0 if missing is None else missing] * len(cells)
    gaps = {"", "-", ".", "nan", *MISSING}
    if missing is None and not gaps.isdisjoint(cells):
        row = next(row for row, cell in enumerate(cells) if cell in gaps)
        state = f"{cells[row]!r} is not a number" if cells[row] else "is missing"
        cause = f"The frequency {state}. To give such words one, pass missing_frequency=."
        raise table.fault(row, cause)
    numbers = table.numbers(["0" if cell in gaps else cell for cell in cells], "frequency", decimal)
    return [missing or 0.0 if cell in gaps else numbers[row] for row, cell in enumerate(cells)]


def _is_heading(cells: list[str]) -> bool:
    """Whether the first cell is a plain word, with letters that no pronunciation below it has."""
    first, others = cells[0], set("".join(cells[1:]))
    is_plain = first.isascii() and first.isalpha() and len(first) > 3
    return is_plain and bool(others) and len(set(first) - others) > 2


def _column(table: Table, role: str, given: Column) -> int | None:
    if given is None:
        return table.find(role, ROLES[role])
    if given is False:
        return None
    width = len(table.rows[0])
    if isinstance(given, str):
        if (found := table.find(role, [given])) is None:
            names = table.header if table.header_line else table.rows[0]
            raise unknown("column", given, names, str(table.path))
        return found
    if given not in range(1, width + 1):
        cause = f"{role} must be a column's name, or 1 to {width}: {given!r}."
        raise fault(table.path, None, cause)
    return int(given) - 1


def _is_like_frequency(name: str) -> bool:
    name = name.lower()
    return bool(re.search("freq|zipf", name) or get_close_matches(name, ["frequency"]))


def _name_near_misses(
    table: Table, found: Mapping[str, int | None], given: Mapping[str, Column]
) -> None:
    """Extra columns are welcome, but one may be the spelling or frequency by another name."""
    if table.header and not table.header_line:
        return  # its layout accounts for every column
    unused = [at for at in range(len(table.rows[0])) if at not in found.values()]
    spare: list[Any]
    like_frequency: list[Any]
    if table.header:
        spare = [table.header[at] for at in unused if table.header[at]]
        like_frequency = list(filter(_is_like_frequency, spare))
    else:
        first = table.rows[0]
        spare = [at + 1 for at in unused if first[at] and not is_number(first[at])]
        like_frequency = [at + 1 for at in unused if is_number(first[at])]
    for role, names in (("word", spare), ("frequency", like_frequency)):
        if names and found[role] is None and given[role] is None:
            listed = ", ".join(map(repr, names[:10]))
            kind = " A frequency is a count or a rate, not a logarithm." * (role == "frequency")
            warn(
                table.path,
                f"No column is named {role}. To use one of {listed}, pass {role}=.{kind}",
            )
