"""Where strong syllables start, whether a file marks the syllable or its vowel."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from spokenword.phonemes import SILENCE

STRONG, BREAK = "\x01", "\x02"
"""Stand-ins for stress marks and syllable dots, which no phoneme's symbol can hold."""
Phonemes = tuple[str, ...]
Offsets = tuple[int, ...]

_VOWEL_LETTERS = "aeiouyAEIOU^@æøœɐɑɒɔəɘɚɛɜɝɞɤɨɪɯɵɶʉʊʌʏᵻ"
_NEVER_ONSETS = ("ŋ", "NG")
_SLIPS = 0.02
_WORDS_PER_ONSET = 5000
"""A cluster that starts fewer than one word in this many, as in "tsar", is not an onset."""


@lru_cache(maxsize=4096)
def is_consonant(symbol: str) -> bool:
    letters = unicodedata.normalize("NFD", symbol)
    return letters[0] not in _VOWEL_LETTERS and "\u0329" not in letters and symbol != SILENCE


def cut(text: str, mark: str) -> tuple[Phonemes, Offsets]:
    """The symbols of a spaced transcription, and the offsets at which the mark stood."""
    if mark not in text:
        return tuple(text.split()), ()
    first, *parts = text.split(mark)
    symbols, offsets = first.split(), []
    for part in parts:
        if following := part.split():
            offsets.append(len(symbols))
            symbols += following
    return tuple(symbols), tuple(offsets)


def split_marked(texts: Sequence[str], may_mix: bool) -> list[tuple[Phonemes, Offsets]]:
    """The phonemes of each spaced transcription, and the starts of its strong syllables.

    may_mix: whether some marks may be on vowels and others on syllables, as people type them.
    """
    words = [cut(text.replace(BREAK, " "), STRONG) for text in texts]
    marked = Counter(phonemes[at] for phonemes, strong in words for at in strong)
    on_consonants = sum(count for symbol, count in marked.items() if is_consonant(symbol))
    # No syllable can start at the first vowel of a word that starts with a consonant.
    after_onset = sum(
        strong[0] > 0 and all(map(is_consonant, phonemes[: strong[0]]))
        for phonemes, strong in words
        if strong and not is_consonant(phonemes[strong[0]])
    )
    if on_consonants >= _SLIPS * marked.total() >= after_onset * may_mix:
        return words

    initial = Counter(tuple(takewhile(is_consonant, phonemes)) for phonemes, _ in words)
    onsets = {onset for onset, count in initial.items() if count * _WORDS_PER_ONSET >= len(words)}
    for index, (text, (phonemes, strong)) in enumerate(zip(texts, words, strict=True)):
        breaks = cut(text.replace(STRONG, " "), BREAK)[1] if BREAK in text else ()
        starts = [_onset(phonemes, vowel, breaks, onsets) for vowel in strong]
        words[index] = phonemes, tuple(dict.fromkeys(starts))
    return words


def _onset(phonemes: Phonemes, vowel: int, breaks: Offsets, onsets: set[Phonemes]) -> int:
    """The syllable starts at a marked break, or else with the longest cluster that can."""
    if is_consonant(phonemes[vowel]):
        return vowel
    start = vowel
    while start and start not in breaks and is_consonant(phonemes[start - 1]):
        start -= 1
    if not start or start in breaks or phonemes[start - 1] == SILENCE:
        return start
    for at in range(start, vowel):
        if phonemes[at:vowel] in onsets or (at == vowel - 1 and phonemes[at] not in _NEVER_ONSETS):
            return at
    return vowel
