"""How TRACE's units lie in time, and what follows from their overlap.

Every array has a row per kind of unit and a column per position, and the layers work on a block of
WIDTH positions at a time. Position p is column MARGIN + p. The margins hold zeros, so a link that
reaches past either end of the Trace needs no test. Slice s is phase s % 3 of position s // 3.
"""

from typing import NamedTuple

from numpy.typing import NDArray

from spokenword.engine.arrays import fill, zeros
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import WIDTH, Lanes, if_positive, load, multiply_add, splat, store
from spokenword.engine.program import Program
from spokenword.trace.engine.rules import Constants, output_of, word_load

MARGIN = 8  # positions: enough for the widest feature spread


class Grid(NamedTuple):
    """The Trace's size, and masks that are 1 or 0 in each column for its edges."""

    slices: int
    positions: int
    columns: int
    exists: NDArray
    not_last: NDArray
    slots: NDArray
    """(length, column): how many slots a unit of that many phonemes competes for."""


class Rivalry(NamedTuple):
    """Inhibition within a layer. A unit at p with n phonemes fills slots p - 1 to p + 2n - 2."""

    sent: NDArray
    """(length, column): from the units of that length."""
    slot_load: NDArray
    received: NDArray
    """(length, column): by a unit of that length, its own share included."""


@step
def blocks(positions: int) -> int:
    return (positions + WIDTH - 1) // WIDTH


@setup
def new_grid(slices: int, longest: int) -> Grid:
    positions = slices // 3
    columns = WIDTH * blocks(positions + 1 + 2 * longest) + 2 * MARGIN
    exists, not_last, slots = zeros(1, columns), zeros(1, columns), zeros(longest + 1, columns)
    for position in range(positions):
        exists[0, MARGIN + position], not_last[0, MARGIN + position] = 1, position < positions - 1
    sum_slots(not_last, positions, slots)
    return Grid(slices, positions, columns, exists, not_last, slots)


@setup
def new_rivalry(longest: int, columns: int) -> Rivalry:
    return Rivalry(zeros(longest + 1, columns), zeros(1, columns), zeros(longest + 1, columns))


@step
def set_output(rules: Program, activation: NDArray, exists: NDArray, output: NDArray) -> None:
    """The mask's rows repeat down the array."""
    for index in range(0, output.size, WIDTH):
        sent = output_of(rules, load(activation, index))
        store(output, index, if_positive(load(exists, index % exists.size), sent, 0.0))


@step
def linked(array: NDArray, index: int, k: Constants) -> Lanes:
    """What crosses between phonemes and words, in line and one position off."""
    adjacent = load(array, index - 1) + load(array, index + 1)
    return multiply_add(adjacent, k.adjacent_link, load(array, index) * k.direct_link)


@step
def share_inhibition(rules: Program, rivalry: Rivalry, grid: Grid, of_words: bool) -> None:
    """Total what was sent into each slot, and hand it to the units there."""
    sent, slot_load, received = rivalry
    longest = len(sent) - 1
    for at in range(MARGIN, MARGIN + grid.positions, WIDTH):
        total = splat(0.0)
        for length in range(longest, 0, -1):  # a unit fills all that a shorter one would
            total += load(sent, (length, at))
            store(sent, (length, at), total)
    for at in range(MARGIN, MARGIN + grid.positions, WIDTH):
        total = splat(0.0)
        for length in range(1, min(longest, at // 2 + 1) + 1):
            back = at + 2 - 2 * length
            total += load(sent, (length, back)) + load(sent, (length, back + 1))
        total = word_load(rules, total) if of_words else total
        store(slot_load, at, if_positive(load(grid.not_last, at), total, 0.0))
    sum_slots(slot_load, grid.positions, received)
    fill(sent, 0.0)


@step
def sum_slots(slot_load: NDArray, positions: int, totals: NDArray) -> None:
    """(length, column): the load on all the slots of a unit of that length at that position."""
    for at in range(MARGIN, MARGIN + positions, WIDTH):
        total = splat(0.0)
        for length in range(1, len(totals)):
            last = at + 2 * length - 2
            total += load(slot_load, last - 1) + load(slot_load, last)
            store(totals, (length, at), total)
