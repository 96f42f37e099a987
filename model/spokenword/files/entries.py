"""From the columns of any lexicon file to a checked Lexicon, with the line of whatever is wrong."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from spokenword.errors import InputError, Misread
from spokenword.files.text import fault
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.language.transcription.reading import Style, read_pronunciations

_VARIANT = re.compile(r"(?<=\S)\(\d+\)\Z")


class Columns(NamedTuple):
    lines: Sequence[int]
    words: Sequence[str]
    pronunciations: Sequence[str]
    frequencies: Sequence[float]
    style: Style


def build_lexicon(path: Path, columns: Columns, phonology: Phonology | None) -> Lexicon:
    lines, words, written, frequencies, style = columns
    try:
        read = read_pronunciations(written, words, style)
    except Misread as error:
        raise fault(path, lines[error.row], error.cause) from None
    entries = []
    for row, (phonemes, strong) in read:
        word, frequency = words[row], frequencies[row]
        if frequency < 0:
            cause = f"The frequency {frequency:g} is negative. Use counts, not logs."
            raise fault(path, lines[row], cause)
        if not word:
            apart = " " in written[row] and any(len(symbol) > 1 for symbol in phonemes)
            word = (" " if apart else "").join(phonemes)
        elif word[-1] == ")":
            word = _VARIANT.sub("", word)
        entries.append(Entry(word, phonemes, frequency, strong))
    try:
        return Lexicon(entries, path.stem, phonology)
    except InputError as error:
        raise fault(path, None, error) from None
