"""The lexical search (§5): score words against the input, and keep the best as candidates."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.compiler import step
from spokenword.engine.lanes import item

WORD, SCORE, LENGTH, NODE, INHERITED = range(5)
BEST, FIT, LOSS = range(3)
WEAK, STRONG_ONSET, STRONG_INSIDE = range(3)
_LOWEST = -(2**63)
MATCH = 10**12
"""A score of 1. Scores are whole numbers, so that ties are exact."""
PREVIEW = 4
EDGE, REACH, FIRST_CHILD, END_CHILD, FIRST_WORD, END_WORD, SHORTEST = range(7)


class Trie(NamedTuple):
    """Words are numbered in the order in which they enter a candidate set.

    An edge is 2 × phoneme + 1 if a strong syllable starts there. Each word ends in a leaf of its
    own, and node 0 is the root.
    """

    nodes: NDArray
    """(node, field). REACH is the most phonemes still to come below a node."""
    preview: NDArray
    """(node, n): the phonemes that come n + 1 steps below, as bits."""
    words_below: NDArray
    """Each node's words, in order, from its FIRST_WORD to before its END_WORD."""
    edges: NDArray
    """(word, offset), and the edge that always scores 0 past a word's end."""
    lengths: NDArray
    units: NDArray
    """Each word's index among the lexicon's units."""


class Scoring(NamedTuple):
    gains: NDArray
    """(stress, symbol, edge): what hearing each symbol adds to the score of a word."""
    outlook: NDArray
    """Per symbol: its BEST score, the phonemes that FIT it, and the LOSS for any other."""
    entry: NDArray
    """The least score with which a word of each length enters."""
    least_entry: NDArray
    """The least with which one of that length or more does."""


class Scratch(NamedTuple):
    seen: NDArray
    """Per word: the number of the last search that found it in its candidate set."""
    queue: NDArray
    activation: NDArray
    paths: NDArray
    """Each open onset's (node, score) pairs, before a segment and after it."""
    path_counts: NDArray


class Future(NamedTuple):
    """Bounds from the input still to come. They only spare the search paths that cannot qualify."""

    hope: NDArray
    """The most that any word could gain within the next n segments."""
    fits: NDArray
    """The phonemes that fit each of the next segments, as bits."""
    loss: NDArray
    """The cost of missing some of those segments, which are given as bits."""


@step
def look_ahead(symbols: NDArray, outlook: NDArray, future: Future) -> None:
    total = 0
    for count in range(1, len(future.hope)):
        if count <= len(symbols):
            total += outlook[symbols[count - 1], BEST]
        future.hope[count] = max(future.hope[count - 1], total)
    for ahead in range(min(PREVIEW, len(symbols))):
        future.fits[ahead] = outlook[symbols[ahead], FIT]
        for missed in range(1 << ahead):
            future.loss[missed + (1 << ahead)] = future.loss[missed] + outlook[symbols[ahead], LOSS]


@step
def extend_paths(
    trie: Trie,
    paths: NDArray,
    gain: NDArray,
    least_entry: NDArray,
    future: Future,
    extended: NDArray,
) -> int:
    """Follow each (node, score) one phoneme down, and keep those that might yet qualify.

    Each path is written and then counted or not, since a branch would often be mispredicted.
    """
    nodes, hope, found, least = trie.nodes, future.hope, 0, least_entry[0]
    for path in range(len(paths)):
        node, score = paths[path, 0], paths[path, 1]
        if item(nodes, (node, REACH)) == 0:
            extended[np.uint64(found), 0], extended[np.uint64(found), 1] = node, score
            found += 1
        for child in range(item(nodes, (node, FIRST_CHILD)), item(nodes, (node, END_CHILD))):
            total = score + item(gain, item(nodes, (child, EDGE)))
            extended[np.uint64(found), 0], extended[np.uint64(found), 1] = child, total
            found += total + item(hope, item(nodes, (child, REACH))) >= least

    kept, soon = 0, hope[PREVIEW - 1]
    for path in range(found):
        node, score, missed = extended[path, 0], extended[path, 1], 0
        for ahead in range(PREVIEW):
            missed |= (item(trie.preview, (node, ahead)) & item(future.fits, ahead) == 0) << ahead
        most = item(hope, item(nodes, (node, REACH)))
        most = max(min(most, soon), most - item(future.loss, missed))
        extended[np.uint64(kept), 0], extended[np.uint64(kept), 1] = node, score
        kept += score + most >= item(least_entry, item(nodes, (node, SHORTEST)))
    return kept


@step
def _beats(score: int, inherited: int, word: int, members: NDArray, place: int) -> bool:
    """Of equal scorers, the better is a marker's heir, and then the first in the lexicon."""
    if score != members[SCORE, place]:
        return score > members[SCORE, place]
    if inherited != members[INHERITED, place]:
        return inherited > members[INHERITED, place]
    return word < members[WORD, place]


@step
def _weakest(members: NDArray, count: int) -> int:
    lowest, weakest, last = members[SCORE, 0], 0, _LOWEST
    for place in range(1, count):
        lowest = min(lowest, members[SCORE, place])
    for place in range(count):  # with no branch to mispredict
        order = members[WORD, place] - (members[INHERITED, place] << 32)
        order = order if members[SCORE, place] == lowest else _LOWEST
        weakest, last = (place, order) if order > last else (weakest, last)
    return weakest


@step
def admit_words(
    trie: Trie,
    paths: NDArray,
    gain: NDArray,
    scoring: Scoring,
    heard: int,
    members: NDArray,
    activation: NDArray,
    count: int,
    room: int,
    scratch: Scratch,
    search: int,
) -> int:
    """Rescore a candidate set, and offer it each qualifying word in the lexicon's order."""
    nodes, words, queue, waiting = trie.nodes, trie.words_below, scratch.queue, 0
    for place in range(count):
        members[SCORE, place] += item(gain, item(trie.edges, (members[WORD, place], heard - 1)))
    for path in range(len(paths)):
        node, score = paths[path, 0], paths[path, 1]
        if score >= item(scoring.least_entry, item(nodes, (node, SHORTEST))):
            queue[waiting, 0], queue[waiting, 1] = nodes[node, FIRST_WORD], nodes[node, END_WORD]
            queue[waiting, 2] = score
            waiting += 1
    if waiting == 0:
        return count
    for place in range(count):
        scratch.seen[members[WORD, place]] = search

    weakest = _weakest(members, count) if count == room else count
    while True:
        # The bar only rises, so a node that cannot pass it now leaves the queue for good.
        bar, head, index = members[SCORE, weakest] if count == room else _LOWEST, -1, 0
        while index < waiting:
            if queue[index, 2] <= bar or queue[index, 0] == queue[index, 1]:
                waiting -= 1
                for field in range(3):
                    queue[index, field] = queue[waiting, field]
                continue
            if head < 0 or item(words, queue[index, 0]) < item(words, queue[head, 0]):
                head = index
            index += 1
        if head < 0:
            return count
        word = item(words, queue[head, 0])
        queue[head, 0] += 1
        may_enter = queue[head, 2] >= item(scoring.entry, item(trie.lengths, word))
        if may_enter and item(scratch.seen, word) != search:
            members[WORD, weakest], members[SCORE, weakest] = word, queue[head, 2]
            members[LENGTH, weakest], activation[weakest] = trie.lengths[word], 0.0
            count = min(count + 1, room)
            weakest = _weakest(members, count) if count == room else count


@step
def admit_markers(
    trie: Trie,
    paths: NDArray,
    gain: NDArray,
    scoring: Scoring,
    members: NDArray,
    activation: NDArray,
    count: int,
    room: int,
    scratch: Scratch,
    search: int,
) -> int:
    """Split each cohort marker into its branches, which inherit its activation; keep the best."""
    nodes, queue, waiting = trie.nodes, scratch.queue, 0
    for place in range(count):
        node, scratch.activation[place] = members[NODE, place], activation[place]
        if nodes[node, REACH] == 0:
            queue[waiting, 0], queue[waiting, 1], queue[waiting, 2] = (
                node,
                members[SCORE, place],
                place,
            )
            waiting += 1
        for child in range(nodes[node, FIRST_CHILD], nodes[node, END_CHILD]):
            score = members[SCORE, place] + gain[nodes[child, EDGE]]
            queue[waiting, 0], queue[waiting, 1], queue[waiting, 2] = child, score, place
            waiting += 1
    for index in range(waiting):
        scratch.seen[trie.words_below[nodes[queue[index, 0], FIRST_WORD]]] = search
    for path in range(len(paths)):
        node, score = paths[path, 0], paths[path, 1]
        is_new = scratch.seen[trie.words_below[nodes[node, FIRST_WORD]]] != search
        if is_new and score >= scoring.entry[nodes[node, SHORTEST]]:
            queue[waiting, 0], queue[waiting, 1], queue[waiting, 2] = node, score, -1
            waiting += 1

    count = 0
    for index in range(waiting):
        node, score, parent = queue[index, 0], queue[index, 1], queue[index, 2]
        word, inherited = trie.words_below[nodes[node, FIRST_WORD]], int(parent >= 0)
        place = count if count < room else _weakest(members, count)
        if count < room or _beats(score, inherited, word, members, place):
            members[WORD, place], members[SCORE, place], members[NODE, place] = word, score, node
            members[LENGTH, place], members[INHERITED, place] = nodes[node, SHORTEST], inherited
            activation[place] = scratch.activation[parent] if inherited else 0.0
            count = min(count + 1, room)
    return count
