"""Run Shortlist segment after segment: retire, search, compete."""

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine.parsing import CANDIDATE, with_room
from spokenword.engine.arrays import fill, zeros
from spokenword.engine.compiler import Kernel, setup, step
from spokenword.engine.lanes import WIDTH, is_raised, splat, store
from spokenword.engine.program import Program
from spokenword.shortlist.engine.competition import (
    ACTIVATION,
    MATCHES,
    OUTPUT,
    SPAN,
    TRAITS,
    Network,
    Settings,
    compete,
)
from spokenword.shortlist.engine.search import (
    END_WORD,
    FIRST_WORD,
    LENGTH,
    MATCH,
    NODE,
    PREVIEW,
    SCORE,
    STRONG_INSIDE,
    STRONG_ONSET,
    WEAK,
    WORD,
    Future,
    Scoring,
    Scratch,
    Trie,
    admit_markers,
    admit_words,
    extend_paths,
    look_ahead,
)

ACTIVE, SCORING, HISTORY = range(3)


@step
def _is_marker(trie: Trie, node: int) -> bool:
    return node > 0 and trie.nodes[node, END_WORD] - trie.nodes[node, FIRST_WORD] > 1


@step
def _retire(network: Network, slot: int, freeze: bool) -> None:
    frozen = network.frozen
    for place in range(network.counts[slot] * freeze):
        if network.state[slot, OUTPUT, place]:
            for segment in range(network.members[slot, LENGTH, place]):
                frozen[segment] += network.state[slot, OUTPUT, place]
    for segment in range(len(frozen) - 1):
        frozen[segment] = frozen[segment + 1]
    network.counts[slot] = 0
    fill(network.state[slot], 0.0)
    network.members[slot].fill(0)


@step
def _wire(network: Network, slot: int, trie: Trie, traits: NDArray, k: Settings) -> None:
    members, state, count = network.members[slot], network.state[slot], network.counts[slot]
    for place in range(count):
        state[MATCHES, place] = members[SCORE, place] / MATCH
        state[SPAN, place] = members[LENGTH, place]
        if k.reset:
            state[ACTIVATION, place] = 0
    for trait in range(traits.shape[1]):
        if len(traits) == 1:
            for place in range(0, count, WIDTH):
                store(state, (TRAITS + trait, place), splat(traits[0, trait]))
            continue
        for place in range(count):
            is_marker = _is_marker(trie, members[NODE, place])
            row = -members[LENGTH, place] if is_marker else trie.units[members[WORD, place]]
            state[TRAITS + trait, place] = traits[row, trait]


@step
def _search(
    symbols: NDArray,
    is_strong: bool,
    now: int,
    scoring: Scoring,
    trie: Trie,
    traits: NDArray,
    network: Network,
    scratch: Scratch,
    future: Future,
    k: Settings,
) -> None:
    """Bring each open onset's candidates up to date with the first of the symbols."""
    window, room = len(network.counts), min(k.candidates, len(trie.lengths))
    paths, path_counts = scratch.paths, scratch.path_counts
    paths[now % 2, now % window, 0].fill(0)
    path_counts[now % window] = 1
    look_ahead(symbols[1:], scoring.outlook, future)
    for onset in range(max(now - window + 1, 0), now + 1):
        slot, heard = onset % window, now - onset + 1
        if path_counts[slot] == 0 and network.counts[slot] == 0:
            continue
        search = now * window + heard
        stress = WEAK if not is_strong else STRONG_ONSET if onset == now else STRONG_INSIDE
        gain, after = scoring.gains[stress, symbols[0]], paths[1 - now % 2, slot]
        before = paths[now % 2, slot, : path_counts[slot]]
        path_counts[slot] = extend_paths(trie, before, gain, scoring.least_entry, future, after)
        found, count = after[: path_counts[slot]], network.counts[slot]
        members, activation = network.members[slot], network.state[slot, ACTIVATION]
        if k.cohort_markers:
            network.counts[slot] = admit_markers(
                trie, found, gain, scoring, members, activation, count, room, scratch, search
            )
        else:
            network.counts[slot] = admit_words(
                trie, found, gain, scoring, heard, members, activation, count, room, scratch, search
            )
        _wire(network, slot, trie, traits, k)


@step
def _report(
    network: Network,
    trie: Trie,
    onset: int,
    segment: int,
    wanted: NDArray,
    rows: NDArray,
    used: int,
) -> int:
    """Add a set's wanted units to the rows."""
    slot = onset % len(network.counts)
    members = network.members[slot]
    for place in range(network.counts[slot]):
        unit = trie.units[members[WORD, place]]
        if len(wanted) and not wanted[unit]:
            continue
        row = rows[used]
        row["segment"], row["unit"], row["onset"] = segment, unit, onset
        row["length"], row["score"] = members[LENGTH, place], members[SCORE, place]
        row["is_marker"], row["is_past"] = _is_marker(trie, members[NODE, place]), False
        row["baseline"], row["activation"] = 0.0, network.state[slot, ACTIVATION, place]
        used += 1
    return used


@step
def _keep_contenders(rows: NDArray, start: int, end: int, keep: int) -> int:
    """Drop the rows that no read-out could pick, so that long input needs little memory."""
    for index in range(start, end):
        if rows[index]["activation"] > 0 or (keep == SCORING and rows[index]["score"] > 0):
            rows[start] = rows[index]
            start += 1
    return start


@Kernel
def simulate(
    stop: NDArray,
    rules: Program,
    symbols: NDArray,
    strong: NDArray,
    ends: NDArray,
    keep: int,
    wanted: NDArray,
    tables: tuple,
    traits: NDArray,
    trie_arrays: tuple,
    settings: tuple,
) -> list[tuple[NDArray, int]]:
    """Rows of CANDIDATE for each of some stimuli, which lie end to end, and its status.

    keep: the last network and the retired candidates that are ACTIVE, or SCORING above 0 too; or
    else the HISTORY of the network after every segment.
    wanted: per unit, or empty for all.
    traits: a row per unit, and then row -n for a cohort marker of n phonemes; or one for all.
    """
    trie, k, start = Trie(*trie_arrays), Settings(*settings), 0
    scoring, results = Scoring(*tables), []
    for end in ends:
        heard, stressed = symbols[start:end], strong[start:end]
        results.append(
            _listen(rules, heard, stressed, keep, wanted, scoring, traits, trie, k, stop)
        )
        start = end
    return results


@setup
def _listen(
    rules: Program,
    symbols: NDArray,
    strong: NDArray,
    keep: int,
    wanted: NDArray,
    scoring: Scoring,
    traits: NDArray,
    trie: Trie,
    k: Settings,
    stop: NDArray,
) -> tuple[NDArray, int]:
    window, words = trie.edges.shape[1], len(trie.lengths)
    room = min(k.candidates, words)
    places, slots = WIDTH * (room // WIDTH + 1), min(window, len(symbols))
    fields = TRAITS + traits.shape[1]
    network = Network(
        np.zeros(window, np.int64),
        np.zeros((slots, 5, places), np.int64),
        zeros(slots * fields, places).reshape((slots, fields, places)),
        np.zeros(2 * window + 1),
        np.zeros(2 * window + 1),
        np.zeros(2 * window + 1),
    )
    scratch = Scratch(
        np.zeros(words, np.int32),
        np.empty((words, 3), np.int64),
        np.zeros(places),
        np.empty((2, slots, words + 1, 2), np.int64),
        np.zeros(window, np.int64),
    )
    future = Future(
        np.zeros(window + PREVIEW, np.int64),
        np.zeros(PREVIEW, np.int64),
        np.zeros(2**PREVIEW, np.int64),
    )
    rows, used, status = np.empty(slots * room, CANDIDATE), 0, 0

    for now in range(len(symbols)):
        if is_raised(stop):
            break
        oldest, newest = max(now - window + 1, 0), now % window
        if now >= window:
            if keep != HISTORY:
                rows = with_room(rows, used + room)
                end = _report(network, trie, now - window, now - 1, wanted, rows, used)
                used = _keep_contenders(rows, used, end, keep)
            _retire(network, newest, k.freeze)
        _search(symbols[now:], strong[now], now, scoring, trie, traits, network, scratch, future, k)
        status = max(status, compete(rules, network, oldest, now + 1 - oldest, k, stop))

        if keep == HISTORY or now == len(symbols) - 1:
            rows = with_room(rows, used + slots * room)
            for onset in range(oldest, now + 1):
                used = _report(network, trie, onset, now, wanted, rows, used)
    return rows[:used], status
