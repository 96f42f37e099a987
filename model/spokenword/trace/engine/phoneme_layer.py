"""TRACE's phoneme layer: a unit for each phoneme centred on every third slice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.base.update import update
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import WIDTH, any_positive, load, maximum, multiply_add, splat, store
from spokenword.trace.engine import noise
from spokenword.trace.engine.grid import (
    MARGIN,
    Grid,
    Rivalry,
    fill,
    linked,
    new_rivalry,
    rectify,
    share_inhibition,
    zeros,
)
from spokenword.trace.network import Constants


class Phonemes(NamedTuple):
    activation: NDArray
    output: NDArray
    from_features: NDArray
    from_words: NDArray
    rivalry: Rivalry


@setup
def new_phonemes(count: int, grid: Grid, k: Constants) -> Phonemes:
    activation, output = zeros(count, grid.columns), zeros(count, grid.columns)
    fill(activation, k.phoneme_rest)
    rectify(activation, grid.exists, output)
    from_features, from_words = zeros(count, grid.columns), zeros(count, grid.columns)
    return Phonemes(activation, output, from_features, from_words, new_rivalry(1, grid.columns))


@step
def update_phonemes(
    layer: Phonemes, span: int, grid: Grid, k: Constants, normals: NDArray, key: np.uint64
) -> int:
    """Positions past `span` have had no input, and are at rest. Returns the new span."""
    activation, output, from_features, from_words, rivalry = layer
    size = 1 / k.substeps
    for at in range(MARGIN, MARGIN + span, WIDTH):
        total = splat(0.0)
        for phoneme in range(len(output)):
            total += load(output, (phoneme, at))
        store(rivalry.sent, (1, at), total)
    share_inhibition(rivalry, grid, np.inf)
    for at in range(MARGIN + span, MARGIN + grid.positions, WIDTH):
        total = load(rivalry.received, (1, at))
        for unit in range(at, output.size, grid.columns):
            total += load(from_features, unit) + linked(from_words, unit)
        if any_positive(total):
            span = at + WIDTH - MARGIN
    for at in range(MARGIN, MARGIN + span, WIDTH):
        feedback = load(grid.not_last, at) * k.word_to_phoneme
        inhibition = load(rivalry.received, (1, at)) * -k.phoneme_inhibition
        own_share = load(grid.slots, (1, at)) * k.phoneme_inhibition
        for phoneme in range(len(output)):
            unit = phoneme * grid.columns + at
            net = multiply_add(load(output, unit), own_share, inhibition)
            net = multiply_add(load(from_features, unit), k.feature_to_phoneme, net)
            net = multiply_add(linked(from_words, unit), feedback, net)
            if k.processing_noise:
                draw = noise.normal(normals, key, noise.label(phoneme, at))
                net = multiply_add(draw, k.processing_noise, net)
            now = load(activation, unit)
            now = update(now, net, k.phoneme_decay, k.phoneme_rest, k.floor, k.ceiling, size)
            store(activation, unit, now)
            store(output, unit, maximum(now, 0.0) * load(grid.exists, at))
            store(from_features, unit, splat(0.0))
    fill(from_words, 0.0)
    return span
