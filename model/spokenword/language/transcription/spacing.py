"""Whether the spaces or dots in some pronunciations divide their phonemes, or only their parts."""

import re
from collections.abc import Callable
from itertools import chain

from spokenword.errors import Misread
from spokenword.language.transcription import symbols
from spokenword.language.transcription.stress import BREAK, STRONG, is_consonant
from spokenword.phonemes import split_symbols

_NO_LETTER = re.compile(r"[\dː]|[^\w^@]")
_GLIDES = set("jwɥrɹ")


def tokens_of(text: str) -> list[str]:
    return text.replace(STRONG, " ").replace(BREAK, " ").split()


def dots_divide_phonemes(text: str) -> bool:
    """They may divide syllables, but a syllable has a vowel, and most have a consonant too."""
    if BREAK not in text or " " in text:
        return False
    pieces = tokens_of(text)
    kinds = {piece: set(map(is_consonant, _NO_LETTER.sub("", piece))) for piece in set(pieces)}
    consonants = sum(kinds[piece] == {True} for piece in pieces)
    syllables = sum(len(kinds[piece]) == 2 for piece in pieces)
    return 3 * consonants > len(pieces) > 10 * syllables


def is_spaced(text: str, tokens: set[str], split: Callable[[str], list[str]]) -> bool:
    """Whether spaces alone divide the phonemes, so that "sh" in "sh i p" is one."""
    if " " not in text:
        return False
    long = {token for token in tokens if len(split(token)) > 1}
    if not long:
        return True
    spaced: dict[int, list[str]] = {}
    solid: dict[int, list[str]] = {}
    for row, cell in enumerate(text.split("\n")):
        (spaced if " " in cell.strip() else solid)[row] = tokens_of(cell)
    between_spaces = list(chain.from_iterable(spaced.values()))
    beside_others = long.intersection(between_spaces)
    whole_words = {token for token in beside_others if len(split(token)) > 3 or is_ipa_word(token)}
    if 2 * sum(token in whole_words for token in between_spaces) > len(between_spaces):
        return False
    elsewhere = long - beside_others
    run_together = [row for row, parts in solid.items() if not elsewhere.isdisjoint(parts)]
    if beside_others and 0 < len(run_together) <= len(spaced):
        cause = (
            f"The phonemes seem to be run together here, but spaced elsewhere. Is "
            f"{min(beside_others)!r} one phoneme? Write all rows alike, or pass spaced=."
        )
        raise Misread(run_together[0], cause)
    return not run_together


def is_ipa_word(token: str) -> bool:
    """Whether this is IPA with a vowel and a full consonant, and so cannot be one phoneme."""
    parts = split_symbols(token.strip("/[]ˈˌ"))
    kinds = {is_consonant(part) for part in parts if part not in _GLIDES and part[0].isalpha()}
    return len(kinds) == 2 and bool(symbols.IPA_LETTER.search(token))
