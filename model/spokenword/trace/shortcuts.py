"""The work that the engine may skip. Each shortcut is taken only if the rules pass its test."""

import numpy as np
from numpy.typing import NDArray

from spokenword.base.equations import Equations
from spokenword.trace.parameters import TraceParameters

_SHARES = np.append(0, np.append(np.geomspace(1e-9, 1 / 64, 8), np.linspace(0, 1, 49)[1:]))
"""Where a range is tried."""


class Shortcuts:
    def __init__(self, equations: Equations, k: TraceParameters, values: int) -> None:
        """values: how many features a dimension has."""
        self._value, self._k = equations.value, k
        self._inactive = k.floor * _SHARES
        self._inactive_are_silent = not self._value("output", [self._inactive, -9 * _SHARES]).any()
        self.feeds_features = equations.heeds("feature_net", "from_phonemes")
        self.skips_phonemes = self._stays_at_rest("phoneme")
        self.skips_features = (
            self._stays_at_rest("feature")
            and not self.feeds_features
            and self._unheard_features_are_silent(values)
        )
        self.input_is_shunted = self._input_is_shunted()

    def _stays_at_rest(self, layer: str) -> bool:
        """Until it gets some input, a unit need not be updated."""
        decay, rest = (getattr(self._k, f"{layer}_{name}") for name in ("decay", "rest"))
        after = self._value("update", rest, self._value(f"{layer}_net", 0, 0, 0), decay, rest, 1)
        return after == rest and not self._value("output", rest) and not self._k.processing_noise

    def _unheard_features_are_silent(self, values: int) -> bool:
        """However it is inhibited, a feature that is not in the input affects nothing."""
        k = self._k
        outputs = self._value("output", k.ceiling * _SHARES)
        net = self._value("feature_net", 0, 0, values * outputs.max() * _SHARES)
        after = self._value(
            "update", self._inactive[:, None], net, k.feature_decay, k.feature_rest, 1
        )
        is_inhibited = outputs.min() >= 0 and k.floor <= after.min() <= after.max() <= 0
        return bool(self._inactive_are_silent and k.feature_rest <= 0 and is_inhibited)

    def _input_is_shunted(self) -> bool:
        """Whether the input drives a feature as its exact integral over a step assumes."""
        k, step = self._k, 1e-3
        before, heard = k.ceiling * np.array([[0.1], [0.6]]), np.array([0.5, 1.0, 2.0])
        net = self._value("feature_net", heard, 0, 0)
        after = self._value("update", before, net, k.feature_decay, k.feature_rest, step)
        gained = np.diff(after + np.zeros((2, 3))) / np.diff(heard) / step
        return bool((abs(gained / (k.ceiling - before) - 1) < 0.05).all())

    def words_silent_up_to(self, traits: NDArray) -> float:
        """The activation at or below which a word sends nothing."""
        sent: list[NDArray] = [
            self._value(name, 0, traits) for name in ("word_feedback", "word_rivalry")
        ]
        return 0.0 if self._inactive_are_silent and not any(map(np.any, sent)) else -np.inf
