"""TRACE's phoneme layer: a unit for each phoneme centred on every third slice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.arrays import fill, zeros
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import (
    WIDTH,
    any_positive,
    if_positive,
    load,
    multiply_add,
    splat,
    store,
)
from spokenword.engine.program import Program
from spokenword.trace.engine import noise
from spokenword.trace.engine.grid import (
    MARGIN,
    Grid,
    Rivalry,
    linked,
    new_rivalry,
    set_output,
    share_inhibition,
)
from spokenword.trace.engine.rules import Constants, output_of, phoneme_net, update


class Phonemes(NamedTuple):
    activation: NDArray
    output: NDArray
    from_features: NDArray
    from_words: NDArray
    rivalry: Rivalry


@setup
def new_phonemes(rules: Program, count: int, grid: Grid, k: Constants) -> Phonemes:
    activation, output = zeros(count, grid.columns), zeros(count, grid.columns)
    fill(activation, k.phoneme_rest)
    set_output(rules, activation, grid.exists, output)
    from_features, from_words = zeros(count, grid.columns), zeros(count, grid.columns)
    return Phonemes(activation, output, from_features, from_words, new_rivalry(1, grid.columns))


@step
def update_phonemes(
    rules: Program,
    layer: Phonemes,
    span: int,
    grid: Grid,
    k: Constants,
    normals: NDArray,
    key: np.uint64,
) -> int:
    """Positions past `span` have had no input, and are at rest. Returns the new span."""
    activation, output, from_features, from_words, rivalry = layer
    size = 1 / k.substeps
    for at in range(MARGIN, MARGIN + span, WIDTH):
        total = splat(0.0)
        for phoneme in range(len(output)):
            total += load(output, (phoneme, at))
        store(rivalry.sent, (1, at), total)
    share_inhibition(rules, rivalry, grid, False)
    for at in range(MARGIN + span, MARGIN + grid.positions, WIDTH):
        total = abs(load(rivalry.received, (1, at)))
        for unit in range(at, output.size, grid.columns):
            total += abs(load(from_features, unit)) + abs(linked(from_words, unit, k))
        if any_positive(total):
            span = at + WIDTH - MARGIN
    for at in range(MARGIN, MARGIN + span, WIDTH):
        takes_feedback, exists = load(grid.not_last, at), load(grid.exists, at)
        received, slots = load(rivalry.received, (1, at)), load(grid.slots, (1, at))
        for phoneme in range(len(output)):
            unit = phoneme * grid.columns + at
            feedback = linked(from_words, unit, k) * takes_feedback
            rivals = received - slots * load(output, unit)
            net = phoneme_net(rules, load(from_features, unit), feedback, rivals)
            if k.processing_noise:
                draw = noise.normal(normals, key, noise.label(phoneme, at))
                net = multiply_add(draw, k.processing_noise, net)
            now = load(activation, unit)
            now = update(rules, now, net, k.phoneme_decay, k.phoneme_rest, size)
            store(activation, unit, now)
            store(output, unit, if_positive(exists, output_of(rules, now), 0.0))
            store(from_features, unit, splat(0.0))
    fill(from_words, 0.0)
    return span
