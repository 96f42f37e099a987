"""TRACE's word layer: a unit for each word starting at every third slice.

Until input reaches the phonemes in which they differ, words of one group and one beginning have
the same activation. So each block of positions updates only the first word of each such cohort,
and splits its cohorts as the input goes deeper into the words.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.arrays import zeros
from spokenword.engine.compiler import inline, setup, step
from spokenword.engine.lanes import (
    WIDTH,
    Lanes,
    add_to,
    any_above,
    any_positive,
    following,
    if_positive,
    item,
    lane_max,
    load,
    multiply_add,
    splat,
    store,
)
from spokenword.engine.program import Program
from spokenword.trace.engine import noise
from spokenword.trace.engine.grid import MARGIN, Grid, Rivalry, blocks, linked, new_rivalry
from spokenword.trace.engine.rules import (
    Constants,
    is_weighted_down,
    is_weighted_up,
    output_of,
    resting_level,
    update,
    word_feedback,
    word_net,
    word_rivalry,
)

UNROLLED = 12


class Words(NamedTuple):
    """Word units, sorted into groups whose members the rules treat alike.

    Group g holds the rows first[g]:first[g + 1].
    """

    unit: NDArray
    """Each row's index among the lexicon's units."""
    phonemes: NDArray
    """Every row's phonemes, end to end."""
    shared: NDArray
    """How many links upwards each row starts with in common with the last; -1 starts a group."""
    first: NDArray
    length: NDArray
    traits: NDArray
    """(row, trait)"""
    up: NDArray
    down: NDArray
    """A weight for each of `phonemes`. Empty unless the rules have that switch."""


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
    baseline: NDArray
    """Per group: the most that frequency, priming and context could give with no input at all."""
    from_phonemes: NDArray
    """A row per phoneme, and then their total."""
    rivalry: Rivalry


@step
def _unprompted(rules: Program, traits: NDArray, row: int, k: Constants) -> float:
    """Where a word settles by itself, found by bisection; or 0 if that is lower."""
    net = word_net(rules, 0.0, 0.0, 0.0, (traits, row))
    rest = lane_max(resting_level(rules, (traits, row)))
    low, high, tried = rest, k.ceiling, rest
    while high - low > 1e-10:
        if any_above(update(rules, tried, net, k.word_decay, rest, 1.0), tried):
            low = tried
        else:
            high = tried
        tried = (low + high) / 2
    return high + 1e-9 if high > 0 else 0.0


@setup
def new_words(
    rules: Program, words: Words, to_phonemes: NDArray, grid: Grid, k: Constants
) -> WordLayer:
    count, groups, block_count = len(words.unit), len(words.length), blocks(grid.positions)
    layer = WordLayer(
        zeros(block_count * count, WIDTH),
        np.zeros(block_count, np.int64),
        np.zeros((block_count, count + 1), np.int64),
        np.zeros((block_count, groups + 1), np.int64),
        np.zeros(len(words.phonemes) + len(grid.slots), np.uint32),
        np.zeros(len(to_phonemes), np.int64),
        np.zeros(count, np.uint64),
        np.zeros(groups),
        zeros(len(to_phonemes) + 1, grid.columns),
        new_rivalry(len(grid.slots) - 1, grid.columns),
    )
    link = 0
    for group in range(groups):
        first, end, length = words.first[group], words.first[group + 1], words.length[group]
        for index in range((end - first) * length):
            phoneme = words.phonemes[link + index]
            layer.links[link + index] = phoneme * grid.columns + 2 * (index % length)
            layer.divides[phoneme] |= length > 1
        rest = resting_level(rules, (words.traits, first))
        layer.baseline[group] = _unprompted(rules, words.traits, first, k)
        for block in range(block_count):
            store(layer.activation, (block * count + first, 0), rest)
            at = MARGIN + block * WIDTH
            if any_above(rest, k.words_silent_up_to):
                cohort, exists = (first, end - first, link, length), load(grid.exists, at)
                _send(rules, layer, words, cohort, rest, exists, at, to_phonemes)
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
        total, dividing = splat(0.0), splat(0.0)
        for phoneme in range(len(phonemes)):
            unit = phoneme * grid.columns + at
            excitation = linked(phonemes, unit, k)
            store(layer.from_phonemes, unit, excitation)
            total += excitation
            if layer.divides[phoneme]:
                dividing += abs(excitation)
        store(layer.from_phonemes, (len(phonemes), at), total)
        if any_positive(dividing):
            last = at + WIDTH - 1
    for column in range(last, MARGIN - 1, -1):
        for phoneme in range(len(phonemes)):
            if layer.divides[phoneme] and item(layer.from_phonemes, (phoneme, column)) != 0:
                return column - MARGIN
    return -1


@inline
def _send(
    rules: Program,
    layer: WordLayer,
    words: Words,
    cohort: tuple[int, int, int, int],
    now: Lanes,
    exists: Lanes,
    at: int,
    to_phonemes: NDArray,
) -> None:
    """Add an active cohort's output to the next cycle's inhibition and feedback."""
    (row, members, link, length), output = cohort, output_of(rules, now)
    rivalry = if_positive(exists, word_rivalry(rules, output, (words.traits, row)), 0.0)
    add_to(layer.rivalry.sent, (length, at), rivalry * float(members))
    if not is_weighted_down(rules):
        sent = if_positive(exists, word_feedback(rules, output, (words.traits, row)), 0.0)
        end = link + members * length
        while link < end:
            add_to(to_phonemes, at + np.int64(item(layer.links, link)), sent)
            link = following(link)
        return
    for member in range(row, row + members):
        sent = if_positive(exists, word_feedback(rules, output, (words.traits, member)), 0.0)
        end = link + length
        while link < end:
            add_to(
                to_phonemes, at + np.int64(item(layer.links, link)), sent * item(words.down, link)
            )
            link = following(link)


@inline
def _support(
    rules: Program, excitation: NDArray, links: NDArray, weights: NDArray, link: int, heard: int
) -> tuple[Lanes, Lanes]:
    """The input from a word's phonemes, with its weights and without."""
    total, end = load(excitation, item(links, link)), link + heard
    if is_weighted_up(rules):
        weighted, link = total * item(weights, link), link + 1
        while link < end:
            each = load(excitation, item(links, link))
            weighted, total = multiply_add(each, item(weights, link), weighted), total + each
            link = following(link)
        return weighted, total
    for index in range(1, UNROLLED):  # a fixed bound lets the compiler write the loop out in full
        if index >= heard:
            return total, total
        total += load(excitation, item(links, link + index))
    link += UNROLLED
    while link < end:
        total, link = total + load(excitation, item(links, link)), following(link)
    return total, total


@step
def update_words(
    rules: Program,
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
        row, link, everything, spanned = 0, 0, splat(0.0), 0
        for group in range(len(words.length)):
            length, word = item(words.length, group), (words.traits, row)
            while spanned < length:  # groups come in order of length
                everything += load(layer.from_phonemes, (len(to_phonemes), at + 2 * spanned))
                spanned += 1
            received = load(layer.rivalry.received, (length, at))
            slots, rest = load(grid.slots, (length, at)), resting_level(rules, word)
            phonemes = min(length, heard)
            support, own = _support(rules, excitation, layer.links, words.up, link, phonemes)
            for cohort in range(item(first_cohort, group), item(first_cohort, group + 1)):
                now, rivals = load(activation, row * WIDTH), received
                if any_above(now, k.words_silent_up_to):  # a word does not inhibit itself
                    rivals = received - slots * word_rivalry(rules, output_of(rules, now), word)
                mismatching = (everything - own) * takes_input
                net = word_net(rules, support * takes_input, mismatching, rivals, word)
                # The processor can fetch the next cohort's input while it updates this one.
                members = item(heads, cohort + 1) - row
                next_link = link + members * length
                support, own = _support(
                    rules, excitation, layer.links, words.up, next_link, phonemes
                )
                if noisy:
                    draw = noise.normal(normals, block_key, item(layer.labels, row))
                    net = multiply_add(draw, spread, net)
                now = update(rules, now, net, k.word_decay, rest, size)
                store(activation, row * WIDTH, now)
                if any_above(now, k.words_silent_up_to):
                    sender = (row, members, link, length)
                    _send(rules, layer, words, sender, now, exists, at, to_phonemes)
                row, link = row + members, next_link
