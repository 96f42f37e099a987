"""A lexicon in a table: which columns hold the words, pronunciations and frequencies."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from spokenword.errors import InputError, unknown
from spokenword.files import layouts
from spokenword.files.entries import Columns
from spokenword.files.numbers import is_number, read_numbers
from spokenword.files.tables import Table, plain_name
from spokenword.files.text import check_words, fault, warn
from spokenword.language.transcription.reading import Style
from spokenword.language.transcription.stress import Phonemes
from spokenword.language.transcription.symbols import MISSING
from spokenword.phonemes import SILENCE, TRACE_LETTERS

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
_TRANSCRIBED = re.compile(r"[ \u0250-\u02ffæðŋθ^/\[]")
_WRITTEN_HEADERS = (
    b"\xef\xbb\xbfword,pronunciation,frequency\r\n",
    b"word\tpronunciation\tfrequency\r\n",
)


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
    if not table.header and not numbered:
        layouts.drop_noises(table)
    is_laid_out = table.header or (not numbered and layouts.as_aligner_dictionary(table))
    if table.is_joined and not is_laid_out:
        layouts.divide_lines(table, own, numbered)
    guessed = {} if table.header or numbered else _guess(table, own)
    found = {
        role: guessed[role] if guessed and name is None else _column(table, role, name)
        for role, name in given.items()
    }
    word, pronunciation, frequency = found["word"], found["pronunciation"], found["frequency"]
    if pronunciation is None:
        raise _no_pronunciation(path, table.header_line, table.header)
    _name_near_misses(table, found, given)

    written = table.column(pronunciation)
    if numbered and not table.header and _is_heading(written):
        cause = f"{written[0]!r} looks like a heading. Choose the columns by name, or add a header."
        raise fault(path, table.lines[0], cause)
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
    if table.header_line != 1 or not table.path.is_file():
        return False
    with table.path.open("rb") as file:
        is_ours = file.read(64).startswith(_WRITTEN_HEADERS)
    solid = [each for each in pronunciations if " " not in each]  # words of one phoneme
    return is_ours and len(solid) < len(pronunciations) and all(len(each) < 6 for each in solid)


def _frequencies(
    table: Table, cells: list[str], decimal: str | None, missing: float | None
) -> list[float]:
    if not any(cells):
        return [1.0 if missing is None else missing] * len(cells)
    gaps = {"", "-", ".", "nan", *MISSING}
    given = [row for row, cell in enumerate(cells) if cell not in gaps]
    if len(given) < len(cells) and missing is None:
        row = next(row for row, cell in enumerate(cells) if cell in gaps)
        state = f"{cells[row]!r} is not a number" if cells[row] else "is missing"
        cause = f"The frequency {state}. To give such words one, pass missing_frequency=."
        raise fault(table.path, table.lines[row], cause)
    lines, texts = [table.lines[row] for row in given], [cells[row] for row in given]
    numbers = iter(read_numbers(table.path, lines, texts, "frequency", decimal, table.delimiter))
    return [missing or 0.0 if cell in gaps else next(numbers) for cell in cells]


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
            raise unknown("column", given, table.header or table.rows[0], str(table.path))
        return found
    if given not in range(1, width + 1):
        raise fault(
            table.path, None, f"{role} must be a column's name, or 1 to {width}: {given!r}."
        )
    return int(given) - 1


def _no_pronunciation(path: Path, line: int | None, header: list[str]) -> InputError:
    names = ", ".join(repr(name[:40]) for name in header[:20] if name)
    cause = f"None of {names} names the pronunciation. Rename its column, or pass pronunciation=."
    return fault(path, line, cause)


def _is_like_frequency(name: str) -> bool:
    name = name.lower()
    return bool(re.search("freq|zipf", name) or get_close_matches(name, ["frequency"]))


def _name_near_misses(
    table: Table, found: Mapping[str, int | None], given: Mapping[str, Column]
) -> None:
    """Extra columns are welcome, but one may be the spelling or frequency by another name."""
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


def _guess(table: Table, own: Phonemes) -> dict[str, int | None]:
    """The columns of a table with no header, if their contents leave no doubt."""
    first, line = table.rows[0], table.lines[0]
    sample = table.rows[:: len(table.rows) // 1000 + 1]
    columns = {at: cells for at in range(len(first)) if (cells := [r[at] for r in sample if r[at]])}
    numeric = [at for at, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    texts = [at for at in columns if at not in numeric]
    is_name = any(plain_name(cell) in ("word", "words", "frequency") for cell in first)
    if (is_name and not numeric) or any(not is_number(first[at]) for at in numeric):
        raise _no_pronunciation(table.path, line, first)

    letters = {*"".join(own or TRACE_LETTERS), "-"}

    def likeness(at: int) -> tuple[bool, bool, bool]:
        cells, text = columns[at], "".join(columns[at])
        marked = sum(bool(_TRANSCRIBED.search(cell)) for cell in cells)
        return 2 * marked >= len(cells), set(text) <= letters, "^" in text

    texts.sort(key=likeness, reverse=True)
    tied = len(texts) == 2 and likeness(texts[0]) == likeness(texts[1])
    if tied or len(texts) not in (1, 2) or len(numeric) > 1 or numeric[:1] == [0]:
        cause = f"With no header, the columns could be read in several ways. {layouts.NAME_THEM}"
        raise fault(table.path, line, cause)
    word, frequency = [*texts[1:], None][0], [*numeric, None][0]
    return {"pronunciation": texts[0], "word": word, "frequency": frequency}
