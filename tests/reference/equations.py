"""TRACE II as plain array equations: slow, literal, and the definition of "correct"."""

import csv
from types import SimpleNamespace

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


class Equations:
    """The published ones. A test changes them as it changes the package's."""

    def __init__(self, k):
        vars(self).update(k)

    def output(self, activation):
        return np.maximum(activation, 0)

    def update(self, activation, net, decay, rest, step):
        room = np.where(net > 0, CEILING - activation, activation - FLOOR)
        change = room * net - decay * (activation - rest)
        return np.clip(activation + change * step, FLOOR, CEILING)

    def feature_net(self, heard, from_phonemes, rivals):
        return heard + self.phoneme_to_feature * from_phonemes - self.feature_inhibition * rivals

    def window(self, distance, spread):
        return triangle(distance)

    def phoneme_net(self, from_features, from_words, rivals):
        excitation = self.feature_to_phoneme * from_features + self.word_to_phoneme * from_words
        return excitation - self.phoneme_inhibition * rivals

    def link(self, distance):
        return [1.0, 0.75][distance] / 2.625

    def word_net(self, from_phonemes, mismatching, rivals, word):
        return 2 * self.phoneme_to_word * from_phonemes - self.word_inhibition * rivals

    def word_feedback(self, output, word):
        return output

    def word_rivalry(self, output, word):
        return output**2

    def word_load(self, total):
        return np.minimum(total, self.word_inhibition_cap)

    def resting_level(self, word):
        return self.word_rest


def simulate(speech, patterns, words, cycles, rules=Equations, **overrides):
    """Yield (features, phonemes, words) after each cycle.

    Shapes: (dimension, value, slice), (phoneme, position), (word, position).
    Position p is centred on slice 3p; a word's position is that of its first phoneme.
    The overrides may hold frequencies, feature_weights, links_up and links_down.
    """
    k = rules(DEFAULTS | overrides)
    symbols, weights = list(patterns), np.array(list(patterns.values()))
    slices = len(speech)
    count = slices // 3
    position = np.arange(count)
    not_last = position < count - 1

    side = np.array([k.window(distance, 6.0) for distance in range(24)] + [0.0] * slices)
    window = side[abs(np.arange(slices) - 3 * position[:, None])]  # (position, slice)
    energy = 2 * (side**2).sum() - side[0] ** 2

    def covers(length):  # (position, slot): the slots that a unit competes for
        start = position[:, None]
        return ((position >= start - 1) & (position < start + 2 * length - 1) & not_last) * 1.0

    def links(index):  # (word position, phoneme position) for a word's index-th phoneme
        distance = np.abs(position - position[:, None] - 2 * index)
        return np.select([distance == 0, distance == 1], [k.link(0), k.link(1)])

    lengths = np.array([len(word) for word in words], int)
    longest = lengths.max(initial=0)
    cover = {n: covers(n) for n in {1, *lengths}}
    link = [links(i) for i in range(longest)]
    holds = np.zeros((longest, len(words), len(symbols)))
    for row, word in enumerate(words):
        for index, phoneme in enumerate(word):
            holds[index, row, symbols.index(phoneme)] = 1
    every = holds.any(2, keepdims=True)
    up, down = (
        holds * overrides[name].T[:, :, None] if name in overrides else holds
        for name in ("links_up", "links_down")
    )
    upward = overrides.get("feature_weights", weights)
    frequencies = overrides.get("frequencies", np.ones(len(words)))
    word = SimpleNamespace(length=lengths[:, None], frequency=frequencies[:, None])

    f = np.full((*speech.shape[1:], slices), k.feature_rest)
    p = np.full((len(symbols), count), k.phoneme_rest)
    w = word_rest = np.zeros((len(words), count)) + k.resting_level(word)
    for cycle, substep in np.ndindex(cycles, k.substeps):
        f_out, p_out, w_out = (k.output(a) for a in (f, p, w))

        heard = np.zeros_like(f)
        if cycle < slices:
            heard[..., cycle] = speech[cycle]
        feedback = np.tensordot(weights, p_out @ window, (0, 0)) * (np.arange(slices) < slices - 1)
        f_net = k.feature_net(heard, feedback, f_out.sum(1, keepdims=True) - f_out)

        from_words, from_phonemes, mismatching = (
            np.zeros_like(p),
            np.zeros_like(w),
            np.zeros_like(w),
        )
        fed_back = k.word_feedback(w_out, word)
        for i in range(longest):
            from_words += (down[i].T @ fed_back @ link[i]) * not_last
            from_phonemes += up[i] @ (p_out @ link[i].T) * not_last
            mismatching += (every[i] - holds[i]) @ (p_out @ link[i].T) * not_last
        rivals = cover[1] @ (p_out.sum(0) @ cover[1]) - cover[1].sum(1) * p_out
        p_net = k.phoneme_net(np.tensordot(upward, f_out) @ window.T / energy, from_words, rivals)

        sent, rivals = k.word_rivalry(w_out, word), np.zeros_like(w)
        load = k.word_load(sum(sent[lengths == n].sum(0) @ cover[n] for n in cover))
        for n in cover:
            rivals[lengths == n] = cover[n] @ load - cover[n].sum(1) * sent[lengths == n]
        w_net = k.word_net(from_phonemes, mismatching, rivals, word)

        f = k.update(f, f_net, k.feature_decay, k.feature_rest, 1 / k.substeps)
        p = k.update(p, p_net, k.phoneme_decay, k.phoneme_rest, 1 / k.substeps)
        w = k.update(w, w_net, k.word_decay, word_rest, 1 / k.substeps)
        if substep == k.substeps - 1:
            yield f, p, w
