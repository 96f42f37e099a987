"""The lexicon as a tree of shared beginnings, so that a search scores each beginning once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spokenword.language.lexicon import Lexicon
from spokenword.shortlist.engine.search import (
    EDGE,
    END_CHILD,
    END_WORD,
    FIRST_CHILD,
    FIRST_WORD,
    PREVIEW,
    REACH,
    SHORTEST,
    Trie,
)


def phoneme_bits(codes: NDArray) -> NDArray[np.int64]:
    """Past 64 phonemes some share a bit, which costs time and changes no result."""
    return np.left_shift(1, codes % 64, dtype=np.int64)


@lru_cache(maxsize=8)
def build_trie(lexicon: Lexicon, by_frequency: bool, with_stress: bool) -> Trie:
    units = np.flatnonzero([not unit.is_silence for unit in lexicon.units])
    if by_frequency:
        units = units[np.argsort(-lexicon.frequencies[units], kind="stable")]
    lengths = lexicon.lengths[units]
    edges = 2 * lexicon.codes[units].astype(np.int16)
    if with_stress:
        for word, unit in enumerate(units):
            edges[word, list(lexicon.units[unit].strong)] += 1
    bits = np.pad(phoneme_bits(edges // 2) * (edges >= 0), [(0, 0), (0, PREVIEW)])
    edges[edges < 0] = 2 * len(lexicon.phonemes)

    levels, words_below = [np.zeros((1, 8), np.int32)], []
    previews = [np.zeros((1, PREVIEW), np.int64)]
    words, parents = np.arange(len(units)), np.zeros(len(units), np.int64)
    nodes_so_far, words_so_far = 1, 0
    for depth in range(1, lengths.max(initial=0) + 1):
        unfinished = lengths[words] > depth
        keys = (parents << 16) + 2 * edges[words, depth - 1] + unfinished
        order = np.argsort(keys, kind="stable")
        words, parents, unfinished = words[order], parents[order], unfinished[order]
        is_first = np.diff(keys[order], prepend=-1) > 0
        first = np.flatnonzero(is_first)

        level = np.zeros((len(first), 8), np.int32)
        level[:, EDGE] = edges[words[first], depth - 1]
        level[:, REACH] = np.maximum.reduceat(lengths[words], first) - depth
        level[:, SHORTEST] = np.minimum.reduceat(lengths[words], first)
        level[:, FIRST_WORD] = words_so_far + first
        level[:, END_WORD] = words_so_far + np.append(first[1:], len(words))
        children = nodes_so_far + np.searchsorted(parents[first], np.arange(len(levels[-1]) + 1))
        levels[-1][:, FIRST_CHILD], levels[-1][:, END_CHILD] = children[:-1], children[1:]

        levels.append(level)
        previews.append(np.bitwise_or.reduceat(bits[words, depth : depth + PREVIEW], first))
        words_below.append(words)
        nodes_so_far, words_so_far = nodes_so_far + len(first), words_so_far + len(words)
        words, parents = words[unfinished], (is_first.cumsum() - 1)[unfinished]
    levels[0][0, REACH] = lengths.max(initial=0)
    nodes, preview, below = (np.concatenate(part) for part in (levels, previews, words_below))
    return Trie(nodes, preview, below, edges, lengths, units)
