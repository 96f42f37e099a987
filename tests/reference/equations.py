"""TRACE II as plain array equations: slow, literal, and the definition of "correct"."""

import csv

import numpy as np

FLOOR, CEILING = -0.3, 1.0
DEFAULTS = {
    "feature_to_phoneme": 0.02,
    "phoneme_to_word": 0.05,
    "word_to_phoneme": 0.03,
    "phoneme_to_feature": 0.0,
    "feature_inhibition": 0.04,
    "phoneme_inhibition": 0.04,
    "word_inhibition": 0.03,
    "feature_decay": 0.01,
    "phoneme_decay": 0.03,
    "word_decay": 0.05,
    "feature_rest": -0.1,
    "phoneme_rest": -0.1,
    "word_rest": -0.01,
    "word_inhibition_cap": 3.0,
    "substeps": 1,  # more cuts each cycle into smaller steps, with the input held
}


def read_patterns(path):
    """Map each segment of a features file to its (dimension, value) pattern."""
    patterns = {}
    with open(path, newline="", encoding="utf-8") as file:
        for segment, _dimension, *weights in list(csv.reader(file))[1:]:
            patterns.setdefault(segment, []).append([float(w) for w in weights])
    return {segment: np.array(rows) for segment, rows in patterns.items()}


def triangle(distance):
    return np.maximum(0.0, 1.0 - np.abs(distance) / 6)


def mock_speech(segments, slices):
    """Input of shape (slice, dimension, value): segment i peaks at slice 6(i + 1)."""
    peaks = 6 * np.arange(1, len(segments) + 1)
    return np.einsum("ti,idv->tdv", triangle(np.arange(slices)[:, None] - peaks), segments)


def step(activation, net, decay, rest, substeps):
    room = np.where(net > 0, CEILING - activation, activation - FLOOR)
    change = room * net - decay * (activation - rest)
    return np.clip(activation + change / substeps, FLOOR, CEILING)


def simulate(speech, patterns, words, cycles, **overrides):
    """Yield (features, phonemes, words) after each cycle.

    Shapes: (dimension, value, slice), (phoneme, position), (word, position).
    Position p is centred on slice 3p; a word's position is that of its first phoneme.
    """
    k = DEFAULTS | overrides
    symbols, weights = list(patterns), np.array(list(patterns.values()))
    slices = len(speech)
    count = slices // 3
    position = np.arange(count)
    not_last = position < count - 1

    window = triangle(np.arange(slices) - 3 * position[:, None])  # (position, slice)

    def covers(length):  # (position, slot): the slots that a unit competes for
        start = position[:, None]
        return ((position >= start - 1) & (position < start + 2 * length - 1) & not_last) * 1.0

    def links(index):  # (word position, phoneme position) for a word's index-th phoneme
        distance = np.abs(position - position[:, None] - 2 * index)
        return np.select([distance == 0, distance == 1], [1.0, 0.75]) / 2.625

    lengths = np.array([len(word) for word in words], int)
    longest = lengths.max(initial=0)
    cover = {n: covers(n) for n in {1, *lengths}}
    link = [links(i) for i in range(longest)]
    holds = np.zeros((longest, len(words), len(symbols)))
    for row, word in enumerate(words):
        for index, phoneme in enumerate(word):
            holds[index, row, symbols.index(phoneme)] = 1

    f = np.full((*speech.shape[1:], slices), k["feature_rest"])
    p = np.full((len(symbols), count), k["phoneme_rest"])
    w = np.full((len(words), count), k["word_rest"])
    substeps = k["substeps"]
    for cycle, substep in np.ndindex(cycles, substeps):
        f_out, p_out, w_out = (np.maximum(a, 0) for a in (f, p, w))

        f_net = -k["feature_inhibition"] * (f_out.sum(1, keepdims=True) - f_out)
        if cycle < slices:
            f_net[..., cycle] += speech[cycle]
        feedback = np.tensordot(weights, p_out @ window, (0, 0))
        f_net[..., :-1] += k["phoneme_to_feature"] * feedback[..., :-1]

        p_net = k["feature_to_phoneme"] * np.tensordot(weights, f_out) @ window.T / (146 / 36)
        rivals = cover[1] @ (p_out.sum(0) @ cover[1]) - cover[1].sum(1) * p_out
        p_net -= k["phoneme_inhibition"] * rivals

        w_net = np.zeros_like(w)
        for i in range(longest):
            p_net += k["word_to_phoneme"] * (holds[i].T @ w_out @ link[i]) * not_last
            w_net += 2 * k["phoneme_to_word"] * holds[i] @ (p_out @ link[i].T) * not_last
        squared = w_out**2
        load = sum(squared[lengths == n].sum(0) @ cover[n] for n in cover)
        load = np.minimum(load, k["word_inhibition_cap"])
        for n in cover:
            rivals = cover[n] @ load - cover[n].sum(1) * squared[lengths == n]
            w_net[lengths == n] -= k["word_inhibition"] * rivals

        f = step(f, f_net, k["feature_decay"], k["feature_rest"], substeps)
        p = step(p, p_net, k["phoneme_decay"], k["phoneme_rest"], substeps)
        w = step(w, w_net, k["word_decay"], k["word_rest"], substeps)
        if substep == substeps - 1:
            yield f, p, w
