"""A word's competitors in a lexicon."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import require
from spokenword.language.lexicon import Lexicon


class Competitors(NamedTuple):
    """The words that sound like a word. One word can be of several kinds."""

    cohort: list[str]
    """They have the same first two phonemes."""
    rhymes: list[str]
    """They differ only in the first phoneme."""
    neighbours: list[str]
    """They differ by one phoneme added, deleted or replaced."""
    embeddings: list[str]
    """They lie wholly inside it."""
    uniqueness_point: int
    """How many phonemes rule out every other word; its length + 1 if it starts a longer one."""


def kinds_of(lexicon: Lexicon, unit: int) -> tuple[dict[str, NDArray], int]:
    """Masks over the lexicon's units, and the uniqueness point."""
    lengths, length = lexicon.lengths, lexicon.lengths[unit]
    codes, word = lexicon.codes[:, :length], lexicon.codes[unit, :length]
    others = np.array([not entry.is_silence for entry in lexicon.units])
    others[unit] = False
    ends = lengths[:, None] - np.arange(1, length + 1)
    backwards = (np.take_along_axis(lexicon.codes, ends.clip(0), 1) == word[::-1]) & (ends >= 0)
    head, tail = (codes == word).cumprod(1).sum(1), backwards.cumprod(1).sum(1)
    embedded = np.zeros(len(lengths), bool)
    for start in range(length):
        embedded |= (codes[:, : length - start] == word[start:]).cumprod(1).sum(1) == lengths
    kinds = {
        "cohort": head >= min(2, length),
        "rhyme": (lengths == length) & (tail == length - 1) & (length > 1),
        "neighbour": (abs(lengths - length) <= 1)
        & (head + tail >= np.maximum(lengths, length) - 1),
        "embedding": embedded,
    }
    kinds["unrelated"] = (head == 0) & (tail == 0) & ~np.any(list(kinds.values()), 0)
    return {name: mask & others for name, mask in kinds.items()}, head[others].max(initial=0) + 1


def competitors(lexicon: Lexicon, word: str) -> Competitors:
    """A word's cohort, rhymes, neighbours, embeddings and uniqueness point."""
    require(lexicon, "unit", "lexicon", "a lexicon, such as model.lexicon")
    kinds, unique_at = kinds_of(lexicon, lexicon.find(word))

    def names(kind: str) -> list[str]:
        return [lexicon.units[unit].name for unit in np.flatnonzero(kinds[kind])]

    return Competitors(
        names("cohort"), names("rhyme"), names("neighbour"), names("embedding"), int(unique_at)
    )
