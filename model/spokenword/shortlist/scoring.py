"""The rules of the search, as the tables of whole numbers that the kernels read."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import product, starmap

import numpy as np
from numpy.typing import NDArray

from spokenword.base.equations import blaming, repeatably
from spokenword.language.lexicon import Lexicon
from spokenword.parameters import check_number
from spokenword.phonemes import MID_CLASSES, mid_class_members
from spokenword.shortlist.engine.search import MATCH, STRONG_INSIDE, STRONG_ONSET, WEAK, Scoring
from spokenword.shortlist.rules import Rules
from spokenword.shortlist.trie import phoneme_bits

LARGEST_SCORE = 1000
"""For one segment."""
_TRIED = [-64, -16, -8, -4, *(quarter / 4 for quarter in range(-8, 24)), *range(6, 17), 32, 64]
"""The scores at which the entry criterion is first tried."""


def scoring_of(k: Rules, lexicon: Lexicon, symbols: Sequence[str], stress: NDArray) -> Scoring:
    phonemes = lexicon.phonemes
    classes = {each: name for name in MID_CLASSES for each in mid_class_members(name, phonemes)}
    with blaming(k, "score"):
        pairs = [(*pair, classes.get(pair[1])) for pair in product(symbols, phonemes)]
        scores = repeatably(k.score, lambda: list(starmap(k.score, pairs)))
        fit = _whole(scores).reshape(len(symbols), -1)
    gains = (fit[:, :, None] + stress[:, None, None, :]).reshape(3, len(symbols), -1)
    ahead = gains[[WEAK, STRONG_INSIDE]].reshape(2, *fit.shape, 2).max((0, 3))
    with blaming(k, "may_enter"):
        lengths = np.unique(lexicon.lengths)
        entry = np.full(lengths[-1] + 1, np.iinfo(np.int64).max)
        entry[lengths] = [_least_to_enter(k, length) for length in lengths.tolist()]
    least = np.minimum.accumulate(entry[::-1])[::-1].copy()
    return Scoring(np.pad(gains, [(0, 0), (0, 0), (0, 1)]), _outlook(ahead), entry, least)


def stress_scores(k: Rules) -> NDArray[np.int64]:
    """(the input's stress, whether the word is strong there)"""
    table = np.zeros((3, 2), np.int64)
    with blaming(k, "stress_score"):
        for row in (STRONG_ONSET, STRONG_INSIDE):
            table[row] = _whole([k.stress_score(row == STRONG_ONSET, s) for s in (False, True)])
    return table


def _whole(scores: list[float]) -> NDArray[np.int64]:
    for score in set(scores):
        check_number("its result", score, -LARGEST_SCORE, LARGEST_SCORE)
    return np.rint(MATCH * np.array(scores, float)).astype(np.int64)


def _least_to_enter(k: Rules, length: int) -> int:
    enters = [k.may_enter(score, length) for score in _TRIED]
    if set(enters) - {True, False}:
        raise TypeError("it must give True or False. Is a return missing?")
    if enters != sorted(enters):
        raise TypeError("if it lets a word in, it must also let it in with any higher score")
    scores = range(-2 * LARGEST_SCORE * length * MATCH, 2 * LARGEST_SCORE * length * MATCH + 1)
    return scores[0] + bisect_left(scores, True, key=lambda n: bool(k.may_enter(n / MATCH, length)))


def _outlook(fit: NDArray) -> NDArray[np.int64]:
    """Per symbol: its best score, the phonemes that fit it well, and the least that others lose.

    Any division of the phonemes is safe. This one makes the sum of those losses greatest.
    """
    ranked = np.sort(fit)
    losses = ranked[:, -1:] - ranked
    cut = (losses * np.arange(1.0, fit.shape[1] + 1)).argmax(1)[:, None]
    bits = phoneme_bits(np.arange(fit.shape[1])) * (fit > np.take_along_axis(ranked, cut, 1))
    loss = np.take_along_axis(losses, cut, 1)
    return np.column_stack([ranked[:, -1], np.bitwise_or.reduce(bits, 1), loss])
