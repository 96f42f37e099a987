"""The lexical network (§6): candidates inhibit each other by the segments that they share.

Inhibition is totalled per segment, so the cost grows with the candidates and not with their pairs.

One step an iteration overshoots wherever many candidates overlap. Unless `substeps` fixes their
size, steps are as short as the activations' curvature calls for, and each is corrected for that
curvature (the second-order Adams-Bashforth method).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine import oscillation
from spokenword.engine.compiler import inline, step
from spokenword.engine.lanes import (
    WIDTH,
    any_positive,
    gather,
    if_positive,
    is_raised,
    item,
    lane_max,
    lane_sum,
    load,
    maximum,
    minimum,
    multiply_add,
    round_down,
    splat,
    store,
)
from spokenword.engine.program import Program, rule
from spokenword.shortlist.engine.search import LENGTH

SIGNATURES = {
    "output": ("activation",),
    "word_net": ("score", "rivals", "word"),
    "update": ("activation", "net", "step"),
}
output_of, word_net, update = map(rule, SIGNATURES)
GRAIN = 2.0**40
"""Output is rounded down to whole 1/GRAIN, so sums are exact and their order cannot break a tie."""
ACTIVATION, MATCHES, SPAN, OUTPUT, SLOPE, TRAITS = range(6)
TOLERANCE = 5e-4
"""The largest correction that a step should need."""
FIRST_STEP, LEAST_STEP, GROWTH = 1 / 64, 1 / 1000, 1.5
"""In iterations. Each segment starts gently, as all its new candidates rise together."""
_VISIBLE_SWING = 0.05


class Settings(NamedTuple):
    candidates: int
    iterations: int
    substeps: int
    """0 to size each step as it comes."""
    inhibition: float
    """It only scales the watch for oscillation."""
    floor: float
    ceiling: float
    reset: bool
    freeze: bool
    cohort_markers: bool


class Network(NamedTuple):
    """A ring of candidate sets: the set for an onset is in slot onset % window."""

    counts: NDArray
    members: NDArray
    """(slot, field, place), with the whole-number fields of the search."""
    state: NDArray
    """(slot, field, place). Places past a set's count hold zeros."""
    frozen: NDArray
    """The inhibition from retired candidates in each segment, from the oldest open onset."""
    change: NDArray
    """How the candidates' inhibition changes from one of those segments to the next."""
    before: NDArray
    """The total inhibition in the segments before each of them."""


@inline
def _send(rules: Program, network: Network, slot: int, sets: int) -> None:
    """Apart from the update, so that its hard-to-predict branch does not hold that up."""
    counts, members, state = network[:3]
    for onset in range(sets):
        for place in range(0, counts[slot], WIDTH):
            sent = round_down(output_of(rules, load(state, (slot, ACTIVATION, place))) * GRAIN)
            store(state, (slot, OUTPUT, place), sent)
            if any_positive(abs(sent)):
                for lane in range(WIDTH):  # an empty place has no length, and so sends nothing
                    end = np.uint64(onset + item(members, (slot, LENGTH, place + lane)))
                    network.change[end] -= item(state, (slot, OUTPUT, place + lane))
                network.change[np.uint64(onset)] += lane_sum(sent)
        slot = slot + 1 if slot + 1 < len(counts) else 0


@step
def _total_inhibition(network: Network, segments: int) -> float:
    """Gather what the candidates have sent into the totals `before` each segment."""
    level, total = 0.0, 0.0
    for segment in range(segments):
        network.before[segment] = total
        level += network.change[segment]
        total += level + network.frozen[segment]
        network.change[segment] = 0
    return total


@inline
def _advance(
    rules: Program,
    network: Network,
    slot: int,
    sets: int,
    k: Settings,
    size: float,
    correction: float,
) -> float:
    """Take one step, adding `correction` × the change of slope. Returns the largest such change."""
    counts, members, state = network[:3]
    _, fields, places = state.shape
    per_iteration, bends = 1 / size, splat(0.0)
    for onset in range(sets):
        ahead = network.before[onset:]
        start = splat(item(ahead, 0))
        for place in range(0, counts[slot], WIDTH):
            span = load(state, (slot, SPAN, place))
            own = span * load(state, (slot, OUTPUT, place))
            rivals = gather(members, (slot, LENGTH, place), ahead) - start - own
            words = (state, (slot * fields + TRAITS) * places + place, places)
            net = word_net(rules, load(state, (slot, MATCHES, place)), rivals * (1 / GRAIN), words)
            was = load(state, (slot, ACTIVATION, place))
            now = if_positive(span, update(rules, was, net, size), 0.0)
            if not k.substeps:
                slope = (now - was) * per_iteration
                bend = slope - load(state, (slot, SLOPE, place))
                store(state, (slot, SLOPE, place), slope)
                bends = maximum(bends, bend * bend)
                now = minimum(k.ceiling, maximum(k.floor, multiply_add(bend, correction, now)))
            store(state, (slot, ACTIVATION, place), now)
        slot = slot + 1 if slot + 1 < len(counts) else 0
    return lane_max(bends) ** 0.5


@step
def compete(
    rules: Program, network: Network, oldest: int, sets: int, k: Settings, stop: NDArray
) -> int:
    """Update together all the candidates of `sets` onsets. Returns their status."""
    window = len(network.counts)
    network.change.fill(0)
    reach = 0
    for onset in range(sets):
        slot = (oldest + onset) % window
        for place in range(network.counts[slot]):
            reach = max(reach, onset + item(network.members, (slot, LENGTH, place)))
    _send(rules, network, oldest % window, sets)

    left, watch = float(k.iterations), oscillation.new_watch()
    size, last_size = 1 / k.substeps if k.substeps else FIRST_STEP, 0.0
    while left > LEAST_STEP / 2 and not is_raised(stop):
        total = _total_inhibition(network, reach + 1)
        correction = size * size / (2 * last_size) if last_size else 0.0
        error = correction * _advance(rules, network, oldest % window, sets, k, size, correction)
        _send(rules, network, oldest % window, sets)
        left, last_size = left - size, size
        if k.substeps:
            watch = oscillation.observe(watch, total * k.inhibition * size / GRAIN, _VISIBLE_SWING)
        else:
            size *= min(max((TOLERANCE / error) ** 0.5, 1 / 2), GROWTH)
            size = min(max(size, LEAST_STEP), left, 1.0)
    levels = splat(0.0)
    for slot in range(len(network.state)):
        for place in range(0, network.counts[slot], WIDTH):
            levels += load(network.state, (slot, ACTIVATION, place))
    return oscillation.status(watch, lane_sum(levels))
