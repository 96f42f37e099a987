"""From competing word units to a sequence of words."""

from functools import partial
from heapq import heapify, heappop
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.compiler import BriefKernel, Kernel, setup
from spokenword.engine.lanes import is_raised
from spokenword.engine.threads import new_flag

CANDIDATE = np.dtype(
    [
        ("unit", np.int32),
        ("onset", np.int32),
        ("segment", np.int32),
        ("length", np.int16),
        ("is_marker", np.bool_),
        ("is_past", np.bool_),
        ("score", np.int64),
        ("baseline", np.float64),
        ("activation", np.float64),
    ],
    align=True,
)
"""A word unit that fills `length` slots from `onset`, and may enter a parse above its `baseline`.

Score, segment and marker are Shortlist's. A past row is TRACE's record of a unit before it faded.
"""
_MANY_ROWS = 500_000
EVERY_SLOT = np.zeros(0, np.bool_)
"""In place of a mask of the slots that hold speech."""


@setup
def with_room(rows: NDArray, needed: int) -> NDArray:
    if needed <= len(rows):
        return rows
    larger = np.empty(needed + needed // 2, CANDIDATE)
    for index in range(len(rows)):
        larger[index] = rows[index]
    return larger


def most_active_path(
    rows: NDArray, shared: int, silence: int, speech: NDArray
) -> tuple[int, NDArray]:
    """The most active word's row (or -1), and the rows of the parse in time order.

    The parse takes the units from the most active down, and skips any that overlap an earlier pick.
    One may share `shared` slots at either edge, if it keeps as many slots of `speech` to itself.
    Most of its slots must be speech. Ties go to the earlier onset and then to the earlier word.
    The unit `silence` always takes its slots, and is left out of the results.
    """
    path = np.empty(len(rows), np.int64)
    choose = _choose_among_many if len(rows) > _MANY_ROWS else _choose_among_few
    best, count = choose(rows, shared, silence, speech, path)
    return best, path[:count]


def _choose(
    stop: NDArray, rows: NDArray, shared: int, silence: int, speech: NDArray, path: NDArray
) -> tuple[int, int]:
    best, slots = (np.inf, 0, 0, -1), 0
    queue = [best]
    for index, row in enumerate(rows):
        rank: Any = (-row["activation"], np.int64(row["onset"]), np.int64(row["unit"]), index)
        slots = max(slots, row["onset"] + row["length"])
        if row["unit"] != silence and not row["is_past"] and rank < best:
            best = rank
        if row["activation"] > row["baseline"]:
            queue.append(rank)

    heapify(queue)
    taken, pick_at = np.zeros(slots, np.int64), np.zeros(slots, np.int64)
    while len(queue) > 1 and not is_raised(stop):
        _, first, unit, index = heappop(queue)
        last, heard, own, first_own, blocked = first + rows[index]["length"], 0, 0, 0, False
        for slot in range(last - 1, first - 1, -1):
            is_speech = len(speech) == 0 or (slot < len(speech) and speech[slot])
            heard += is_speech
            if is_speech and not taken[slot]:
                own, first_own = own + 1, slot
            elif taken[slot] and first + shared <= slot < last - shared:
                blocked = True
        if unit == silence or (not blocked and own >= shared and 2 * heard > last - first):
            if unit != silence:
                pick_at[first_own] = index + 1
            for slot in range(first, last):
                taken[slot] = 1
    picks = 0
    for pick in pick_at:
        if pick:
            path[picks] = pick - 1
            picks += 1
    return best[3], picks


_choose_among_few, _choose_among_many = partial(BriefKernel(_choose), new_flag()), Kernel(_choose)


@BriefKernel
def best_scoring_path(rows: NDArray, slots: int, path: NDArray) -> int:
    """Put in `path` the non-overlapping rows with the highest total score. Returns their count.

    Dynamic programming over rows in order of onset. Of equal paths, the one with fewer words wins.
    """
    # A very long input's total may wrap around, which leaves the differences right.
    total, words = np.zeros(slots + 1, np.uint64), np.zeros(slots + 1, np.int64)
    first_pick, index = np.zeros(slots + 1, np.int64), len(rows) - 1
    for slot in range(slots - 1, -1, -1):
        total[slot], words[slot], first_pick[slot] = (
            total[slot + 1],
            words[slot + 1],
            first_pick[slot + 1],
        )
        while index >= 0 and rows[index]["onset"] == slot:
            end = slot + rows[index]["length"]
            gain, count = np.uint64(rows[index]["score"]) + total[end], 1 + words[end]
            lead = np.int64(gain - total[slot])
            if lead > 0 or (lead == 0 and count <= words[slot]):
                total[slot], words[slot], first_pick[slot] = gain, count, index
            index -= 1
    slot = 0
    for place in range(words[0]):
        path[place] = first_pick[slot]
        slot = rows[path[place]]["onset"] + rows[path[place]]["length"]
    return words[0]
