"""Lexicons with no header: a reader for each layout that other programs write."""

import re

from spokenword.errors import InputError
from spokenword.files.numbers import is_number
from spokenword.files.tables import Table, plain_name
from spokenword.files.text import fault
from spokenword.language.transcription.spacing import is_ipa_word
from spokenword.language.transcription.stress import Phonemes
from spokenword.language.transcription.symbols import IPA_LETTER
from spokenword.phonemes import ARPABET, IPA, TRACE_LETTERS, split_symbols

_NAME_THEM = "Add the header word, pronunciation, frequency, or pass pronunciation= and the rest."
_PROBABILITIES = r"(?:0\.\d+|1\.0+)(?:(?:\s+\d+\.\d+){3})?"
_ALIGNER_LINE = re.compile(rf"(\S+)\s+(?:({_PROBABILITIES})\s+)?((?![\d.]+(?:\s|$))[^\t]+)")
_NOISE_LINE = re.compile(r"(?: spn|^[<\[{!].* (?:sil|nsn|sp)) *$", re.IGNORECASE)
_STRESS_LINE = re.compile(r"[SW](?: [SW])*")
_TRANSCRIBED = re.compile(r"[ \u0250-\u02ffæðŋθ^/\[]")


def lay_out(table: Table, own: Phonemes, numbered: bool) -> None:
    """Divide the rows into columns, and name those unless the user has `numbered` them."""
    if not numbered:
        _drop_noises(table)
        if _aligner_dictionary(table):
            return
    if table.is_joined and not _c_program_with_spellings(table):
        _spaced_lines(table, own, numbered)
    elif not numbered:
        _name_by_contents(table, own)


def _drop_noises(table: Table) -> None:
    """An aligner's dictionary has rows for silence and noise, such as `<unk> spn`."""
    kept = [at for at, row in enumerate(table.rows) if not _NOISE_LINE.search(" ".join(row))]
    if kept:
        table.lines, table.rows = [table.lines[at] for at in kept], [table.rows[at] for at in kept]


def _aligner_dictionary(table: Table) -> bool:
    """The Montreal Forced Aligner and Kaldi put one or four probabilities before some phonemes."""
    if table.delimiter not in (" ", "\t"):
        return False
    lines = ["\t".join(filter(None, row)) for row in table.rows]
    weighted = (_ALIGNER_LINE.fullmatch(line) for line in lines if "." in line)
    if not any(match and match[2] and " " in match[3] for match in weighted):
        return False
    rows = [[match[1], match[3]] for match in map(_ALIGNER_LINE.fullmatch, lines) if match]
    if len(rows) == len(lines):
        table.header, table.rows = ["word", "pronunciation"], rows
    return len(rows) == len(lines)


def _c_program_with_spellings(table: Table) -> bool:
    """Lines of a pronunciation and a frequency, of which some end in a spelling."""
    rows = [row[0].split() for row in table.rows]
    fits = all(len(row) > 1 and is_number(row[1]) for row in rows) and max(map(len, rows)) == 3
    if fits:
        table.rows = [[*row, ""][:3] for row in rows]
    return fits


def _spaced_lines(table: Table, own: Phonemes, numbered: bool) -> None:
    """Lines of the form [word] pronunciation [frequency], as in CMUdict and the C program."""
    if len(table.rows) > 1 and all(_STRESS_LINE.fullmatch(row[0]) for row in table.rows[1::2]):
        cause = "Every second line is a pattern of stress. Write ˈ before each strong syllable."
        raise table.fault(1, cause)
    if table.rows[0][0].casefold() in ("word", "words") and not numbered:
        raise table.fault(0, f"These may be spellings alone. {_NAME_THEM}")
    rows = [row[0].split() for row in table.rows]
    for row in rows:
        if "#" in row[2:]:  # as CMUdict comments on an entry
            del row[row.index("#", 2) :]
    counts = [row.pop() if len(row) > 1 and is_number(row[-1]) else "" for row in rows]
    several = [at for at, row in enumerate(rows) if len(row) > 1]
    spelt = False
    if 2 * len(several) > len(rows):
        spelt = numbered or _starts_with_words(table, rows, own)
    elif several and any(counts) and not all(counts):
        odd = table.rows[several[0]][0][:60]
        raise table.fault(several[0], f"Expected a pronunciation and a frequency, not {odd!r}.")
    if not counts[0] and any(counts):
        cause = f"{table.rows[0][0][:60]!r} has no frequency, and is not a header that we know."
        raise table.fault(0, f"{cause} {_NAME_THEM}")
    table.rows = [
        [*row[:spelt], " ".join(row[spelt:]), count]
        for row, count in zip(rows, counts, strict=True)
    ]
    if not numbered:
        table.header = ["word", "pronunciation", "frequency"][not spelt :]


def _starts_with_words(table: Table, rows: list[list[str]], own: Phonemes) -> bool:
    firsts, later = [row[0] for row in rows], {token for row in rows for token in row[1:]}
    sample = firsts[:: len(firsts) // 1000 + 1]
    words = [
        first
        for first in sample
        if first not in later
        and first.rstrip("012") not in ARPABET
        and len(split_symbols(first.strip("/[]'ˈˌ"), own or IPA)) > 1
    ]
    brief = max(map(len, firsts)) <= 2 and max(map(len, rows)) > 2
    if words and (brief or 2 * len(words) < len(sample)):
        raise table.fault(0, f"Lines may start with a word or with a phoneme. {_NAME_THEM}")
    in_ipa = list(filter(IPA_LETTER.search, words))
    if 2 * len(in_ipa) > len(sample) and not IPA_LETTER.search("".join(later)):
        raise table.fault(0, f"The pronunciation seems to come before the word. {_NAME_THEM}")
    return bool(words)


def _name_by_contents(table: Table, own: Phonemes) -> None:
    """Columns in any order, as in Britfone and ipa-dict, if their contents leave no doubt."""
    first, sample = table.rows[0], table.rows[:: len(table.rows) // 1000 + 1]
    columns = {at: cells for at in range(len(first)) if (cells := [r[at] for r in sample if r[at]])}
    numeric = [at for at, cells in columns.items() if 2 * sum(map(is_number, cells)) >= len(cells)]
    is_name = any(plain_name(cell) in ("word", "words", "frequency") for cell in first)
    if (is_name and not numeric) or any(not is_number(first[at]) for at in numeric):
        raise no_pronunciation(table, first, table.lines[0])
    letters = {*"".join(own or TRACE_LETTERS), "-"}

    def likeness(at: int) -> tuple[bool, bool, bool]:
        cells, text = columns[at], "".join(columns[at])
        marked = sum(bool(_TRANSCRIBED.search(cell)) for cell in cells)
        return 2 * marked >= len(cells), set(text) <= letters, "^" in text

    texts = sorted(columns.keys() - numeric, key=likeness, reverse=True)
    tied = len(texts) == 2 and likeness(texts[0]) == likeness(texts[1])
    if tied or len(texts) not in (1, 2) or len(numeric) > 1 or numeric[:1] == [0]:
        cause = f"With no header, the columns could be read in several ways. {_NAME_THEM}"
        raise table.fault(0, cause)
    names = dict(zip(texts, ("pronunciation", "word"), strict=False))
    table.header = ["frequency" if at in numeric else names.get(at, "") for at in range(len(first))]


def no_pronunciation(table: Table, header: list[str], line: int | None) -> InputError:
    names = ", ".join(repr(name[:40]) for name in header[:20] if name)
    cause = f"None of {names} names the pronunciation. Rename its column, or pass pronunciation=."
    return fault(table.path, line, cause)


def check_one_column(table: Table, pronunciations: list[str]) -> None:
    """Where spaces divide the columns too, a pronunciation may hold phonemes but no whole words."""
    several = {row: cell.split() for row, cell in enumerate(pronunciations) if " " in cell}
    if words := set(filter(is_ipa_word, set().union(*several.values()))):
        row = next(row for row, tokens in several.items() if words.intersection(tokens))
        cause = f"{pronunciations[row][:60]!r} may be one column or several."
        raise table.fault(row, f"{cause} Divide the columns by tabs or commas, or pass spaced=.")
