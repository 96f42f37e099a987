"""The network of Figure 1, and back-propagation through time."""

from collections.abc import Iterable
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from spokenword.engine.threads import stop_if_asked

_MOMENTUM, _MEMORY, _TINY = 0.9, 0.99, 1e-8  # Adam's constants


class Lesson(NamedTuple):
    """The utterances behind one update of the weights."""

    features: NDArray
    """(step, utterance, feature)"""
    targets: NDArray
    """(bank, step, utterance): which unit should be on in each equal bank of `units`."""
    units: NDArray | slice = slice(None)
    """The output units that take part."""
    log_chance: NDArray | float = 0.0
    """If `units` is a sample, the log of each one's chance of being in it."""


class Network(NamedTuple):
    """The weights. Features feed the hidden units, which feed the outputs and each other."""

    input: NDArray
    """(feature, hidden)"""
    delayed: NDArray
    """(hidden one step ago, hidden)"""
    hidden_bias: NDArray
    output: NDArray
    """(output, hidden)"""
    output_bias: NDArray

    @classmethod
    def random(cls, features: int, hidden: int, outputs: int, rng: np.random.Generator) -> Self:
        def draw(rows: int, spread: float) -> NDArray:
            return spread * rng.standard_normal((rows, hidden), np.float32)

        return cls(
            input=draw(features, features**-0.5),
            delayed=draw(hidden, 0.5 * hidden**-0.5),
            hidden_bias=np.zeros(hidden, np.float32),
            output=draw(outputs, 0.1 * hidden**-0.5),
            output_bias=np.zeros(outputs, np.float32),
        )

    def hear(self, features: NDArray) -> NDArray:
        """The hidden units at each step of (step, ..., feature), starting from 0."""
        hidden = (_rows(features) @ self.input + self.hidden_bias).reshape(*features.shape[:-1], -1)
        previous = np.zeros_like(hidden[0])
        for now in hidden:
            now += previous @ self.delayed
            previous = np.tanh(now, out=now)
        return hidden

    def respond(
        self,
        hidden: NDArray,
        banks: int,
        units: NDArray | slice = slice(None),
        log_chance: NDArray | float = 0.0,
    ) -> NDArray:
        """(bank, unit, step): the outputs for (step, hidden). Those in a bank sum to 1."""
        net = self.output[units] @ hidden.T
        net += (self.output_bias[units] - log_chance)[:, None]
        net = net.reshape(banks, -1, len(hidden))
        net -= net.max(1, keepdims=True)
        # The floor keeps clear of subnormal numbers, which are very slow.
        np.exp(np.maximum(net, -40, out=net), out=net)
        net /= net.sum(1, keepdims=True)
        return net

    def gradient(self, lesson: Lesson) -> tuple[float, "Network"]:
        """The cross-entropy per step, and its slope for each weight (of the lesson's outputs)."""
        features, targets, units, log_chance = lesson
        hidden, banks = self.hear(features), len(targets)
        error = self.respond(_rows(hidden), banks, units, log_chance)
        steps = error.shape[-1]
        wanted = np.arange(banks)[:, None], targets.reshape(banks, steps), np.arange(steps)
        loss = -np.log(error[wanted]).sum() / steps
        error[wanted] -= 1
        error = _rows(error)

        blame = (error.T @ self.output[units]).reshape(hidden.shape)
        slope, backwards = 1 - hidden**2, self.delayed.T.copy()
        later = np.zeros_like(blame[0])
        for step in reversed(range(len(blame))):
            later = blame[step] = (blame[step] + later @ backwards) * slope[step]
        return float(loss), Network(
            input=_rows(features).T @ _rows(blame) / steps,
            delayed=_rows(hidden[:-1]).T @ _rows(blame[1:]) / steps,
            hidden_bias=_rows(blame).sum(0) / steps,
            output=error @ _rows(hidden) / steps,
            output_bias=error.sum(1) / steps,
        )

    def train(self, lessons: Iterable[Lesson], updates: int, learning_rate: float) -> NDArray:
        """Change the weights in place by Adam, at a rate that falls to 0. Returns each loss."""
        means, squares = ([np.zeros_like(weights) for weights in self] for _ in range(2))
        losses = np.zeros(updates)
        # Hidden units hear one another at every step, so their weights must move more gently.
        # If all are 0 the links are absent, and must not grow.
        gently = min(1, 16 / len(self.delayed)) if self.delayed.any() else 0
        for done, lesson in zip(range(updates), lessons, strict=False):
            stop_if_asked()
            losses[done], slopes = self.gradient(lesson)
            unbiased = (1 - _MEMORY ** (done + 1)) ** 0.5 / (1 - _MOMENTUM ** (done + 1))
            pace = learning_rate * (1 - done / updates) * unbiased
            rows = [slice(None)] * 3 + [lesson.units] * 2
            paces = [pace, pace * gently, pace, pace, pace]
            for weights, slope, mean, square, at, size in zip(
                self, slopes, means, squares, rows, paces, strict=True
            ):
                trend = mean[at] = _MOMENTUM * mean[at] + (1 - _MOMENTUM) * slope
                power = square[at] = _MEMORY * square[at] + (1 - _MEMORY) * (slope**2 + _TINY**2)
                weights[at] -= size * trend / np.sqrt(power)
        return losses


def _rows(array: NDArray) -> NDArray:
    return array.reshape(-1, array.shape[-1])
