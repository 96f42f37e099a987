"""Run TRACE's layers cycle after cycle, and replay one layer from a run's history.

A history holds only the phoneme layer and the word inhibition per slot. Any word's or feature's
activations follow from those, by the same steps that the run itself took.

A cycle is cut into `substeps` equal steps, through which its input and its noise are held.
"""

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine import oscillation
from spokenword.base.engine.parsing import CANDIDATE
from spokenword.engine.compiler import Kernel, step
from spokenword.engine.lanes import WIDTH, if_positive, is_raised, item, lane_sum, load, splat
from spokenword.engine.program import Program
from spokenword.trace.engine import noise
from spokenword.trace.engine.feature_layer import (
    FeatureLinks,
    new_features,
    send_features,
    take_feedback,
    update_features,
)
from spokenword.trace.engine.grid import (
    MARGIN,
    Grid,
    blocks,
    new_grid,
    set_output,
    share_inhibition,
    sum_slots,
)
from spokenword.trace.engine.leaders import LAST_READING, read_words
from spokenword.trace.engine.phoneme_layer import Phonemes, new_phonemes, update_phonemes
from spokenword.trace.engine.rules import Constants
from spokenword.trace.engine.word_layer import Words, excite_words, new_words, update_words

FEATURE_NOISE, PHONEME_NOISE, WORD_NOISE = range(3)
_VISIBLE_SWING = 0.03


@step
def _key(seed: int, cycle: int, layer: int) -> np.uint64:
    return noise.mix(np.uint64(seed), 3 * cycle + layer)


@step
def _total_inhibition(word_load: NDArray, phoneme_load: NDArray, grid: Grid, k: Constants) -> float:
    total = splat(0.0)
    for at in range(MARGIN, MARGIN + grid.positions, WIDTH):
        total += load(word_load, at) * k.word_inhibition
        total += load(phoneme_load, at) * k.phoneme_inhibition
    return lane_sum(total)


@step
def _total(phonemes: NDArray, words: NDArray, grid: Grid) -> float:
    """Of the activations. Once one is not a number, it stays so."""
    total, count = splat(0.0), len(words) // blocks(grid.positions)
    for block in range(blocks(grid.positions)):
        at, some = MARGIN + block * WIDTH, splat(0.0)
        for phoneme in range(len(phonemes)):
            some += load(phonemes, (phoneme, at))
        for row in range(block * count, (block + 1) * count):
            some += load(words, (row, 0))
        total += if_positive(load(grid.exists, at), some, 0.0)
    return lane_sum(total)


@Kernel
def simulate(
    stop: NDArray,
    rules: Program,
    speech: NDArray,
    slices: int,
    cycles: int,
    reported: int,
    phoneme_count: int,
    constants: tuple,
    feature_arrays: tuple,
    word_arrays: tuple,
    normals: NDArray,
    seed: int,
    silence: int,
    record: bool,
) -> tuple[list[NDArray], int, NDArray, NDArray]:
    """The leading word units after each of the last `reported` cycles, the run's status,
    and any recorded history: (step, phoneme, position) activations and (step, slot) inhibition.
    """
    k, links, words = Constants(*constants), FeatureLinks(*feature_arrays), Words(*word_arrays)
    grid = new_grid(slices, words.length[-1] if len(words.length) else 1)
    features = new_features(rules, speech, links, grid, k, False)
    phonemes = new_phonemes(rules, phoneme_count, grid, k)
    layer = new_words(rules, words, phonemes.from_words, grid, k)
    substeps = int(k.substeps)
    phoneme_history = np.zeros((cycles * substeps * record, phoneme_count, grid.positions))
    load_history = np.zeros((cycles * substeps * record, grid.positions))

    span = grid.positions * (not k.skips_phonemes)
    leaders, watch = [], oscillation.new_watch()
    rows, past = np.empty(256, CANDIDATE), 0
    for now in range(cycles * substeps):
        if is_raised(stop):
            break
        cycle = now // substeps
        # Every layer takes its input before any layer moves, so the update is synchronous.
        send_features(features, links, cycle, phonemes.from_features)
        if k.feeds_features:
            take_feedback(features, links, phonemes.output)
        reached = excite_words(layer, phonemes.output, span, grid, k)
        share_inhibition(rules, layer.rivalry, grid, True)

        update_features(
            rules, features, speech, cycle, k, normals, _key(seed, cycle, FEATURE_NOISE)
        )
        span = update_phonemes(
            rules, phonemes, span, grid, k, normals, _key(seed, cycle, PHONEME_NOISE)
        )
        key = _key(seed, cycle, WORD_NOISE)
        update_words(rules, layer, words, reached, phonemes.from_words, grid, k, normals, key)

        for position in range(grid.positions * record):
            at = MARGIN + position
            load_history[now, position] = item(layer.rivalry.slot_load, at)
            for phoneme in range(phoneme_count):
                phoneme_history[now, phoneme, position] = item(phonemes.activation, (phoneme, at))
        inhibition = _total_inhibition(layer.rivalry.slot_load, phonemes.rivalry.slot_load, grid, k)
        watch = oscillation.observe(watch, inhibition / substeps, _VISIBLE_SWING)
        if now % substeps < substeps - 1:
            continue
        done = cycle + 1
        if done >= LAST_READING and done % 3 == 0:
            rows, past = read_words(layer, words, grid.positions, done, True, silence, rows, past)
        if done > cycles - reported:
            rows, used = read_words(layer, words, grid.positions, done, False, silence, rows, past)
            leaders.append(rows[:used].copy())
    status = oscillation.status(watch, _total(phonemes.activation, layer.activation, grid))
    return leaders, status, phoneme_history, load_history


@step
def _recall(rules: Program, recorded: NDArray, phonemes: Phonemes, grid: Grid) -> None:
    """Set the phonemes to what they were after a step."""
    for phoneme in range(len(recorded)):
        for position in range(grid.positions):
            phonemes.activation[phoneme, MARGIN + position] = recorded[phoneme, position]
    set_output(rules, phonemes.activation, grid.exists, phonemes.output)


@Kernel
def replay_words(
    stop: NDArray,
    rules: Program,
    phoneme_history: NDArray,
    load_history: NDArray,
    slices: int,
    constants: tuple,
    word_arrays: tuple,
    normals: NDArray,
    seed: int,
    places: NDArray,
    history: NDArray,
) -> None:
    """Fill history[cycle, places[row], position] for each row of some words."""
    k, words = Constants(*constants), Words(*word_arrays)
    grid = new_grid(slices, words.length[-1])
    phonemes = new_phonemes(rules, phoneme_history.shape[1], grid, k)
    layer = new_words(rules, words, phonemes.from_words, grid, k)
    substeps = int(k.substeps)
    for now in range(len(phoneme_history)):
        if is_raised(stop):
            break
        cycle = now // substeps
        reached = excite_words(layer, phonemes.output, grid.positions, grid, k)
        for position in range(grid.positions):
            layer.rivalry.slot_load[0, MARGIN + position] = load_history[now, position]
        sum_slots(layer.rivalry.slot_load, grid.positions, layer.rivalry.received)
        key = _key(seed, cycle, WORD_NOISE)
        update_words(rules, layer, words, reached, phonemes.from_words, grid, k, normals, key)
        for block in range(len(layer.depth) * (now % substeps == substeps - 1)):
            start = block * WIDTH
            for cohort in range(layer.first_cohort[block, len(words.length)]):
                lanes = layer.activation[block * len(places) + layer.heads[block, cohort]]
                for row in range(layer.heads[block, cohort], layer.heads[block, cohort + 1]):
                    course = history[cycle, places[row], start:]
                    for lane in range(min(WIDTH, len(course))):
                        course[lane] = lanes[lane]
        _recall(rules, phoneme_history[now], phonemes, grid)


@Kernel
def replay_features(
    stop: NDArray,
    rules: Program,
    phoneme_history: NDArray,
    speech: NDArray,
    slices: int,
    constants: tuple,
    feature_arrays: tuple,
    normals: NDArray,
    seed: int,
) -> NDArray:
    """(cycle, feature, slice) activations."""
    k, links, grid = Constants(*constants), FeatureLinks(*feature_arrays), new_grid(slices, 1)
    features = new_features(rules, speech, links, grid, k, True)
    phonemes = new_phonemes(rules, phoneme_history.shape[1], grid, k)
    substeps = int(k.substeps)
    history = np.zeros((len(phoneme_history) // substeps, len(features.output) // 3, slices))
    for now in range(len(phoneme_history)):
        if is_raised(stop):
            break
        cycle = now // substeps
        send_features(features, links, cycle, phonemes.from_features)
        if k.feeds_features:
            take_feedback(features, links, phonemes.output)
        update_features(
            rules, features, speech, cycle, k, normals, _key(seed, cycle, FEATURE_NOISE)
        )
        for feature in range(history.shape[1]):
            for index in range(slices):
                unit = (3 * feature + index % 3, MARGIN + index // 3)
                history[cycle, feature, index] = item(features.activation, unit)
        _recall(rules, phoneme_history[now], phonemes, grid)
    return history
