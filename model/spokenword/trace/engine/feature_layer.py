"""TRACE's feature layer: a unit for each value of each dimension in each slice."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.arrays import fill, zeros
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import (
    WIDTH,
    add_to,
    if_positive,
    item,
    load,
    multiply_add,
    splat,
    store,
)
from spokenword.engine.program import Program
from spokenword.trace.engine import noise
from spokenword.trace.engine.grid import MARGIN, Grid, blocks, set_output
from spokenword.trace.engine.rules import Constants, feature_net, output_of, update

FEATURE, DIMENSION, COLUMN = range(3)


class FeatureLinks(NamedTuple):
    """Feature f links to phoneme[first[f]:first[f + 1]]; most patterns are nearly all zero."""

    first: NDArray
    phoneme: NDArray
    upward: NDArray
    downward: NDArray
    window: NDArray
    """(dimension, offset), centred on the middle offset."""


class Features(NamedTuple):
    """Rows are 3 × feature + phase, or 3 × dimension + phase for the totals."""

    activation: NDArray
    output: NDArray
    totals: NDArray
    feedback: NDArray
    pulse: NDArray
    """1 at the slice that is being heard."""
    exists: NDArray
    not_last: NDArray
    live: NDArray
    """The blocks of units that can rise above 0, in the order in which the speech reaches them."""
    live_by: NDArray
    """How many of those it has reached by each cycle."""
    labels: NDArray
    taps: NDArray
    """Where each slice of a phoneme's window lies, relative to the slice at its centre."""


@setup
def new_features(
    rules: Program, speech: NDArray, links: FeatureLinks, grid: Grid, k: Constants, wanted: bool
) -> Features:
    """If units that hear nothing affect nothing, they stay at rest unless all are `wanted`."""
    heard, dimensions, values = speech.shape
    count, reach = dimensions * values, links.window.shape[1] // 2
    last = blocks((grid.slices + 2) // 3) - 1
    columns = (last + 1) * WIDTH + 2 * MARGIN
    exists, not_last = zeros(3, columns), zeros(3, columns)
    for index in range(grid.slices):
        exists[index % 3, MARGIN + index // 3] = 1
        not_last[index % 3, MARGIN + index // 3] = index < grid.slices - 1
    taps = np.zeros(2 * reach + 1, np.int64)
    for offset in range(-reach, reach + 1):
        taps[reach + offset] = offset % 3 * columns + offset // 3

    every = wanted or not k.skips_features
    live, live_by = np.zeros((count * (last + 1), 3), np.int64), np.zeros(heard, np.int64)
    next_block, found = np.zeros(count, np.int64), 0
    for index in range(heard):
        early = 0 if every else max(index - reach, 0) // (3 * WIDTH)
        late = last if every else min((index + reach) // (3 * WIDTH), last)
        for feature in range(count):
            if every or item(speech, index * count + feature) != 0:
                for block in range(max(early, next_block[feature]), late + 1):
                    live[found, FEATURE], live[found, DIMENSION] = feature, feature // values
                    live[found, COLUMN] = MARGIN + block * WIDTH
                    found += 1
                next_block[feature] = late + 1
        live_by[index] = found

    labels = np.zeros(3 * found * (k.processing_noise > 0), np.uint64)
    for index in range(len(labels)):
        labels[index] = noise.label(
            3 * live[index // 3, FEATURE] + index % 3, live[index // 3, COLUMN]
        )

    activation, output = zeros(3 * count, columns), zeros(3 * count, columns)
    fill(activation, k.feature_rest)
    if every:
        set_output(rules, activation, exists, output)
    totals, pulse = zeros(3 * dimensions, columns), zeros(3, columns)
    feedback = zeros(3 * count * (k.feeds_features > 0), columns)
    return Features(
        activation, output, totals, feedback, pulse, exists, not_last, live, live_by, labels, taps
    )


@step
def send_features(layer: Features, links: FeatureLinks, cycle: int, to_phonemes: NDArray) -> None:
    """Total the features' output within each dimension, and pass it up to the phonemes."""
    output, taps, window = layer.output, layer.taps, links.window
    columns, reach = output.shape[1], len(taps) // 2
    fill(layer.totals, 0.0)
    for index in range(layer.live_by[min(cycle, len(layer.live_by) - 1)]):
        feature, dimension = (
            item(layer.live, (index, FEATURE)),
            item(layer.live, (index, DIMENSION)),
        )
        at = item(layer.live, (index, COLUMN))
        centre, bank = 3 * feature * columns + at, 3 * dimension * columns + at
        for phase in range(3):
            add_to(layer.totals, bank + phase * columns, load(output, centre + phase * columns))
        heard = load(output, centre) * item(window, (dimension, reach))
        for tap in range(reach):
            early, late = item(taps, tap), item(taps, 2 * reach - tap)
            both = load(output, centre + early) + load(output, centre + late)
            heard = multiply_add(both, item(window, (dimension, tap)), heard)
        for link in range(item(links.first, feature), item(links.first, feature + 1)):
            add_to(to_phonemes, (item(links.phoneme, link), at), heard * item(links.upward, link))


@step
def take_feedback(layer: Features, links: FeatureLinks, phonemes: NDArray) -> None:
    """Excite each feature from the output of the phonemes whose windows cover it."""
    reach = len(layer.taps) // 2
    for index in range(len(layer.live)):
        feature, at = layer.live[index, FEATURE], layer.live[index, COLUMN]
        window = links.window[layer.live[index, DIMENSION]]
        for phase in range(3):
            total = splat(0.0)
            for shift in range(-((reach - phase) // 3), (reach + phase) // 3 + 1):
                for link in range(item(links.first, feature), item(links.first, feature + 1)):
                    weight = item(links.downward, link) * item(window, reach + phase - 3 * shift)
                    total += load(phonemes, (item(links.phoneme, link), at + shift)) * weight
            total = total * load(layer.not_last, (phase, at))
            store(layer.feedback, (3 * feature + phase, at), total)


@step
def update_features(
    rules: Program,
    layer: Features,
    speech: NDArray,
    cycle: int,
    k: Constants,
    normals: NDArray,
    key: np.uint64,
) -> None:
    activation, output, totals, feedback, pulse, exists = layer[:6]
    columns, heard = output.shape[1], min(cycle, len(speech) - 1)
    pulse[heard % 3, MARGIN + heard // 3] = cycle < len(speech)
    size = 1 / k.substeps
    for index in range(layer.live_by[heard]):
        feature, dimension = (
            item(layer.live, (index, FEATURE)),
            item(layer.live, (index, DIMENSION)),
        )
        sound = item(speech, heard * (len(output) // 3) + feature)
        for phase in range(3):
            place = phase * columns + item(layer.live, (index, COLUMN))
            unit, bank = 3 * feature * columns + place, 3 * dimension * columns + place
            rivals = load(totals, bank) - load(output, unit)
            from_phonemes = load(feedback, unit) if k.feeds_features else splat(0.0)
            net = feature_net(rules, load(pulse, place) * sound, from_phonemes, rivals)
            if k.processing_noise:
                label = item(layer.labels, 3 * index + phase)
                net = multiply_add(noise.normal(normals, key, label), k.processing_noise, net)
            now = load(activation, unit)
            now = update(rules, now, net, k.feature_decay, k.feature_rest, size)
            store(activation, unit, now)
            store(output, unit, if_positive(load(exists, place), output_of(rules, now), 0.0))
    pulse[heard % 3, MARGIN + heard // 3] = 0
