"""Lexicons with no header, in the layouts that other programs write."""

import re

from spokenword.files.numbers import is_number
from spokenword.files.tables import Table
from spokenword.files.text import fault
from spokenword.language.transcription.spacing import is_ipa_word
from spokenword.language.transcription.stress import Phonemes
from spokenword.phonemes import ARPABET, IPA, split_symbols

NAME_THEM = "Add the header word, pronunciation, frequency, or pass pronunciation= and the rest."
_PROBABILITIES = r"(?:0\.\d+|1\.0+)(?:(?:\s+\d+\.\d+){3})?"
_ALIGNER_LINE = re.compile(rf"(\S+)\s+(?:({_PROBABILITIES})\s+)?((?![\d.]+(?:\s|$))[^\t]+)")
_NOISE_LINE = re.compile(r"(?: spn|^[<\[{!].* (?:sil|nsn|sp)) *$", re.IGNORECASE)
_STRESS_LINE = re.compile(r"[SW](?: [SW])*")


def drop_noises(table: Table) -> None:
    """An aligner's dictionary has rows for silence and noise, such as `<unk> spn`."""
    kept = [at for at, row in enumerate(table.rows) if not _NOISE_LINE.search(" ".join(row))]
    if kept:
        table.lines, table.rows = [table.lines[at] for at in kept], [table.rows[at] for at in kept]


def check_one_column(table: Table, pronunciations: list[str]) -> None:
    """Where spaces divide the columns too, a pronunciation may hold phonemes but no whole words."""
    several = {token for cell in pronunciations if " " in cell for token in cell.split()}
    if words := set(filter(is_ipa_word, several)):
        row = next(
            at for at, each in enumerate(pronunciations) if " " in each and words & {*each.split()}
        )
        cause = (
            f"{pronunciations[row][:60]!r} may be one column or several. Divide the columns by "
            "tabs or commas, or pass spaced=."
        )
        raise fault(table.path, table.lines[row], cause)


def as_aligner_dictionary(table: Table) -> bool:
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


def divide_lines(table: Table, own: Phonemes, numbered: bool) -> None:
    """Give columns to lines of the form [word] pronunciation [frequency], divided by spaces."""
    if len(table.rows) > 1 and all(_STRESS_LINE.fullmatch(row[0]) for row in table.rows[1::2]):
        cause = "Every second line is a pattern of stress. Write ˈ before each strong syllable."
        raise fault(table.path, table.lines[1], cause)
    if table.rows[0][0].casefold() in ("word", "words") and not numbered:
        raise fault(table.path, table.lines[0], f"These may be spellings alone. {NAME_THEM}")
    rows = [row[0].split() for row in table.rows]
    if all(len(row) in (2, 3) and is_number(row[1]) for row in rows) and max(map(len, rows)) == 3:
        table.rows = [[*row, ""][:3] for row in rows]  # the C program's, with a spelling
        return
    for row in rows:
        if "#" in row[2:]:  # as CMUdict comments on an entry
            del row[row.index("#", 2) :]
    counts = [row.pop() if len(row) > 1 and is_number(row[-1]) else "" for row in rows]
    later = {token for row in rows for token in row[1:]}
    spelt = False
    if 2 * sum(len(row) > 1 for row in rows) > len(rows):
        firsts = [row[0] for row in rows]
        unlike_phonemes = [
            first not in later
            and first.rstrip("012") not in ARPABET
            and len(split_symbols(first.strip("/[]'ˈˌ"), own or IPA)) > 1
            for first in firsts[:: len(firsts) // 1000 + 1]
        ]
        spelt = numbered or 2 * sum(unlike_phonemes) >= len(unlike_phonemes)
        brief = max(map(len, firsts)) <= 2 and max(map(len, rows)) > 2
        if any(unlike_phonemes) and (brief or not spelt) and not numbered:
            cause = f"Lines may start with a word or with a phoneme. {NAME_THEM}"
            raise fault(table.path, table.lines[0], cause)
    elif later and any(counts) and not all(counts):
        odd = next(at for at, tokens in enumerate(rows) if len(tokens) > 1)
        cause = f"Expected a pronunciation and a frequency, not {table.rows[odd][0][:60]!r}."
        raise fault(table.path, table.lines[odd], cause)
    if not is_number(counts[0]) and any(counts):
        cause = f"{table.rows[0][0][:60]!r} has no frequency, and is not a header that we know."
        raise fault(table.path, table.lines[0], f"{cause} {NAME_THEM}")
    table.rows = [
        [*row[:spelt], " ".join(row[spelt:]), count]
        for row, count in zip(rows, counts, strict=True)
    ]
    if not numbered:
        table.header = ["word", "pronunciation", "frequency"][not spelt :]
