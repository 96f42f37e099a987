"""The word units that a parse could pick: those active now, and those that were before they faded.

Activation decays, so the start of a long utterance is gone by its end. Each unit is therefore read
for the last time a fixed while after its own last phoneme, and that reading stands in the parse.
"""

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine.parsing import with_room
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import WIDTH, any_positive, load
from spokenword.trace.engine.word_layer import WordLayer, Words

LAST_READING = 90
"""Cycles from the peak of a unit's last phoneme. A multiple of 3, the slices in a position."""


@step
def _due(cycle: int, length: int) -> int:
    """The latest position at which a unit of this length has had its last reading."""
    return (cycle - LAST_READING) // 3 - 2 * (length - 1)


@step
def _read(
    layer: WordLayer,
    words: Words,
    positions: int,
    cycle: int,
    is_last_reading: bool,
    silence: int,
    rows: NDArray,
    used: int,
) -> int:
    """Add the positive units to the rows, as far as they fit. Returns how many rows that needs.

    A last reading is of the units that are due. Any other is of all, with the best in any case.
    """
    bar = 0.0 if is_last_reading else -np.inf
    for group, length in enumerate(words.length):
        due, baseline = _due(cycle, length), layer.baseline[group]
        first, end = (max(due, 0), min(due + 1, positions)) if is_last_reading else (0, positions)
        for block in range(first // WIDTH, (end + WIDTH - 1) // WIDTH):
            heads, first_cohort = layer.heads[block], layer.first_cohort[block]
            for cohort in range(first_cohort[group], first_cohort[group + 1]):
                head = block * len(words.unit) + heads[cohort]
                if not any_positive(load(layer.activation, (head, 0)) - bar):
                    continue
                for position in range(max(first, block * WIDTH), min(end, (block + 1) * WIDTH)):
                    now = layer.activation[head, position % WIDTH]
                    for unit in words.unit[heads[cohort] : heads[cohort + 1] * (now > bar)]:
                        if used < len(rows):
                            row = rows[used]
                            row["unit"], row["onset"], row["length"] = unit, position, 2 * length
                            row["activation"], row["is_past"] = now, is_last_reading
                            counts = is_last_reading or position > due
                            row["baseline"] = baseline if counts else np.inf
                        used += 1
                        bar = bar if unit == silence else min(now, 0.0)
    return used


@setup
def read_words(
    layer: WordLayer,
    words: Words,
    positions: int,
    cycle: int,
    is_last_reading: bool,
    silence: int,
    rows: NDArray,
    used: int,
) -> tuple[NDArray, int]:
    """Rows of CANDIDATE with a reading added after the first `used`, and how many are now used."""
    while True:
        needed = _read(layer, words, positions, cycle, is_last_reading, silence, rows, used)
        if needed <= len(rows):
            return rows, needed
        rows = with_room(rows, needed)
