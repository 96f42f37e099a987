"""One entry of a lexicon, and the forms in which people give a list of them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from spokenword.errors import InputError, Misread
from spokenword.language.transcription.reading import Style, read_pronunciations
from spokenword.phonemes import SILENCE


class Entry(NamedTuple):
    word: str
    phonemes: tuple[str, ...]
    frequency: float = 1.0
    strong: tuple[int, ...] = ()
    """The offsets at which a strong syllable starts."""

    @property
    def pronunciation(self) -> str:
        return " ".join(self.phonemes)

    @property
    def is_silence(self) -> bool:
        return self.phonemes == (SILENCE,)

    @property
    def name(self) -> "Name":
        name = Name(self.word)
        name.phonemes = self.phonemes
        return name


class Name(str):
    """A spelling that remembers its pronunciation, and so can never find another word."""

    __slots__ = ("phonemes",)
    phonemes: tuple[str, ...]


Words = Iterable[Entry | str] | Mapping[str, str]


def as_entries(words: Words, style: Style) -> list[Entry]:
    """From entries, pronunciations, a mapping of spellings to those, or a table."""
    given = list(_rows(words))
    places = [at for at, row in enumerate(given) if not isinstance(row, Entry)]
    if not places:
        return given
    spellings, cells, frequencies = zip(*(given[at] for at in places), strict=True)
    for word, text in zip(spellings, cells, strict=True):
        if not isinstance(word, str) or not isinstance(text, str):
            raise InputError(
                f"A word and its pronunciation must be text, unlike {word!r}, {text!r}."
            )
    try:
        read = read_pronunciations([cell.strip() for cell in cells], spellings, style)
    except Misread as error:
        raise InputError(f"The word {spellings[error.row][:60]!r}: {error.cause}") from None
    entries = [[row] if isinstance(row, Entry) else [] for row in given]
    for row, (phonemes, strong) in read:
        entries[places[row]].append(Entry(spellings[row], phonemes, frequencies[row], strong))
    return [entry for each in entries for entry in each]


def _rows(words: Any) -> Iterator[Any]:
    """Each is an Entry, or a word with its pronunciation and frequency."""
    if isinstance(words, str):
        raise InputError(f"Lexicon takes a list of words. To read {words!r}, use read_lexicon.")
    if hasattr(words, "columns"):
        if "pronunciation" not in words:
            raise InputError(
                "The table needs a column pronunciation, and may have word and frequency."
            )
        spoken = words["pronunciation"]
        frequencies = words.get("frequency", [1.0] * len(words))
        return zip(words.get("word", spoken), spoken, frequencies, strict=True)
    if hasattr(words, "items"):  # a Series that is only numbered has no spellings
        return ((text if isinstance(key, int) else key, text, 1.0) for key, text in words.items())
    return (word if isinstance(word, Entry) else (word, word, 1.0) for word in words)
