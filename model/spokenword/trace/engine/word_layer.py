"""TRACE's word layer: a unit for each word starting at every third slice.

Until input reaches the phonemes in which they differ, words of one group and one beginning have
the same activation. So each block of positions updates only the first word of each such cohort,
and splits its cohorts as the input goes deeper into the words.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.base.update import update
from spokenword.engine.compiler import setup, step
from spokenword.engine.lanes import (
    WIDTH,
    Lanes,
    add_to,
    any_positive,
    item,
    load,
    maximum,
    multiply_add,
    splat,
    store,
)
from spokenword.trace.engine import noise
from spokenword.trace.engine.grid import MARGIN, Grid, Rivalry, blocks, linked, new_rivalry, zeros
from spokenword.trace.network import GAIN, INHIBITION, OFFSET, REST, WEIGHT, Constants, Words

UNROLLED = 12


class WordLayer(NamedTuple):
    activation: NDArray
    """(block × words + row, lane)"""
    depth: NDArray
    """Per block: how many of a word's phonemes the input has reached."""
    heads: NDArray
    """(block, cohort): each cohort's first row, and then the number of rows."""
    first_cohort: NDArray
    """(block, group), and then the number of cohorts."""
    links: NDArray
    """For every phoneme of every word, its offset in an array of phoneme units."""
    divides: NDArray
    """Per phoneme: whether its input can tell the words of a group apart."""
    labels: NDArray
    from_phonemes: NDArray
    rivalry: Rivalry


@setup
def new_words(words: Words, to_phonemes: NDArray, grid: Grid, k: Constants) -> WordLayer:
    count, groups, block_count = len(words.unit), len(words.length), blocks(grid.positions)
    layer = WordLayer(
        zeros(block_count * count, WIDTH),
        np.zeros(block_count, np.int64),
        np.zeros((block_count, count + 1), np.int64),
        np.zeros((block_count, groups + 1), np.int64),
        np.zeros(len(words.phonemes) + len(grid.slots), np.uint32),
        np.zeros(len(to_phonemes), np.int64),
        np.zeros(count, np.uint64),
        zeros(len(to_phonemes), grid.columns),
        new_rivalry(len(grid.slots) - 1, grid.columns),
    )
    link = 0
    for group in range(groups):
        first, end, length = words.first[group], words.first[group + 1], words.length[group]
        for index in range((end - first) * length):
            phoneme = words.phonemes[link + index]
            layer.links[link + index] = phoneme * grid.columns + 2 * (index % length)
            layer.divides[phoneme] |= length > 1
        rest, weight = splat(words.traits[group, REST]), words.traits[group, WEIGHT]
        for block in range(block_count):
            store(layer.activation, (block * count + first, 0), rest)
            at = MARGIN + block * WIDTH
            if any_positive(rest):
                now = rest * load(grid.exists, at)
                _send(layer, now, link, end - first, length, weight, at, k, to_phonemes)
        link += (end - first) * length
    for block in range(block_count):
        split_cohorts(layer, words, block, layer.depth[block])
    for row in range(count * (k.processing_noise > 0)):
        layer.labels[row] = noise.label(words.unit[row], MARGIN)
    return layer


@step
def split_cohorts(layer: WordLayer, words: Words, block: int, depth: int) -> None:
    """Regroup a block's words by their first `depth` phonemes."""
    heads, base, cohorts = layer.heads[block], block * len(words.unit), 0
    for group in range(len(words.length)):
        layer.first_cohort[block, group], now = cohorts, splat(0.0)
        for row in range(words.first[group], words.first[group + 1]):
            shared = item(words.shared, row)
            if shared < depth:
                if shared < layer.depth[block]:
                    now = load(layer.activation, (base + row, 0))
                store(layer.activation, (base + row, 0), now)
                heads[cohorts] = row
                cohorts += 1
    layer.first_cohort[block, len(words.length)], heads[cohorts] = cohorts, len(words.unit)
    layer.depth[block] = depth


@step
def excite_words(layer: WordLayer, phonemes: NDArray, span: int, grid: Grid, k: Constants) -> int:
    """Spread the phonemes' output upwards. Returns the last position at which it divides words."""
    last = -1
    for at in range(MARGIN, MARGIN + span + 1, WIDTH):
        total = splat(0.0)
        for phoneme in range(len(phonemes)):
            unit = phoneme * grid.columns + at
            excitation = linked(phonemes, unit) * (2 * k.phoneme_to_word)
            store(layer.from_phonemes, unit, excitation)
            if layer.divides[phoneme]:
                total += excitation
        if any_positive(total):
            last = at + WIDTH - 1
    for column in range(last, MARGIN - 1, -1):
        for phoneme in range(len(phonemes)):
            if layer.divides[phoneme] and item(layer.from_phonemes, (phoneme, column)) > 0:
                return column - MARGIN
    return -1


@step
def _inhibition_sent(activation: Lanes, k: Constants) -> Lanes:
    output = maximum(activation, 0.0)
    return output * multiply_add(output, 1 - k.linear_word_inhibition, k.linear_word_inhibition)


@step
def _send(
    layer: WordLayer,
    now: Lanes,
    link: int,
    members: int,
    length: int,
    weight: float,
    at: int,
    k: Constants,
    to_phonemes: NDArray,
) -> None:
    """Add an active cohort's output to the next cycle's inhibition and feedback."""
    add_to(layer.rivalry.sent, (length, at), _inhibition_sent(now, k) * float(members))
    output = maximum(now, 0.0) * weight
    for index in range(link, link + members * length):
        add_to(to_phonemes, at + np.int64(item(layer.links, index)), output)


@step
def _support(excitation: NDArray, links: NDArray, link: int, heard: int) -> Lanes:
    total = load(excitation, item(links, link))
    for index in range(1, UNROLLED):  # a fixed bound lets the compiler write the loop out in full
        if index >= heard:
            return total
        total += load(excitation, item(links, link + index))
    for index in range(UNROLLED, heard):
        total += load(excitation, item(links, link + index))
    return total


@step
def update_words(
    layer: WordLayer,
    words: Words,
    reached: int,
    to_phonemes: NDArray,
    grid: Grid,
    k: Constants,
    normals: NDArray,
    key: np.uint64,
) -> None:
    longest, size = len(grid.slots) - 1, 1 / k.substeps
    for block in range(len(layer.depth)):
        at, start = MARGIN + block * WIDTH, block * WIDTH
        takes_input, exists = load(grid.not_last, at), load(grid.exists, at)
        heard = (reached - start) // 2 + 1 if any_positive(takes_input) else 0
        noisy = k.processing_noise > 0 and any_positive(takes_input)
        depth = longest if noisy else min(heard, longest)
        if depth > layer.depth[block]:
            split_cohorts(layer, words, block, depth)

        activation, heads = layer.activation[block * len(words.unit) :], layer.heads[block]
        excitation, first_cohort = layer.from_phonemes[0, at:], layer.first_cohort[block]
        block_key, spread = noise.mix(key, block), takes_input * k.processing_noise
        row, link = 0, 0
        for group in range(len(words.length)):
            length = item(words.length, group)
            rest, inhibition = (
                item(words.traits, (group, REST)),
                item(words.traits, (group, INHIBITION)),
            )
            gain = takes_input * item(words.traits, (group, GAIN))
            rivals = load(layer.rivalry.received, (length, at))
            background = item(words.traits, (group, OFFSET)) - rivals * inhibition
            own_share = load(grid.slots, (length, at)) * inhibition
            phonemes = min(length, heard)
            support = _support(excitation, layer.links, link, phonemes)
            for cohort in range(item(first_cohort, group), item(first_cohort, group + 1)):
                now, net = load(activation, row * WIDTH), multiply_add(support, gain, background)
                # The processor can fetch the next cohort's input while it updates this one.
                members = item(heads, cohort + 1) - row
                support = _support(excitation, layer.links, link + members * length, phonemes)
                if any_positive(now):  # a word does not inhibit itself
                    net = multiply_add(_inhibition_sent(now, k), own_share, net)
                if noisy:
                    draw = noise.normal(normals, block_key, item(layer.labels, row))
                    net = multiply_add(draw, spread, net)
                now = update(now, net, k.word_decay, rest, k.floor, k.ceiling, size)
                store(activation, row * WIDTH, now)
                if any_positive(now):
                    weight = item(words.traits, (group, WEIGHT))
                    _send(layer, now * exists, link, members, length, weight, at, k, to_phonemes)
                row, link = row + members, link + members * length
