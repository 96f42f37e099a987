"""A phonology: the feature pattern of each phoneme, which is all that TRACE knows of its sound."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spokenword import limits
from spokenword.errors import InputError, unknown
from spokenword.language.frozen import Frozen
from spokenword.language.stimulus import NOISE, Notation
from spokenword.phonemes import MID_CLASSES, SILENCE, mid_class_members

NOISE_LEVEL = 0.5


class Phonology(Frozen):
    """Patterns of shape (dimension, value), with weights from 0 to 1.

    Each of `patterns` has a phoneme unit. `sounds` are further patterns that a stimulus may name,
    such as the steps of a continuum. Without a pattern for silence, every dimension gets one more
    value, which only silence has.
    """

    _remedy = "Build another from changed patterns."

    def __init__(
        self,
        patterns: Mapping[str, ArrayLike],
        dimensions: Sequence[str] | None = None,
        sounds: Mapping[str, ArrayLike] | None = None,
        name: str = "",
    ) -> None:
        if not patterns:
            raise InputError("A phonology needs at least one phoneme.")
        limits.check_count("phonemes", len(patterns), limits.PHONEMES)
        shape = np.shape(next(iter(patterns.values())))
        every = {s: _checked(s, p, shape) for s, p in {**patterns, **(sounds or {})}.items()}
        if SILENCE not in every:
            every = {symbol: np.pad(pattern, [(0, 0), (0, 1)]) for symbol, pattern in every.items()}
            every[SILENCE] = np.pad(np.ones((shape[0], 1)), [(0, 0), (shape[1], 0)])
        self.name = name
        self.phonemes = tuple(dict.fromkeys([*patterns, SILENCE]))
        self.patterns = {phoneme: every[phoneme] for phoneme in self.phonemes}
        self.sounds = {symbol: every[symbol] for symbol in sounds or {}}
        self.weights = np.array(list(self.patterns.values()))
        """(phoneme, dimension, value)"""
        self.weights.flags.writeable = False
        self.dimensions = tuple(dimensions or [f"dimension {i + 1}" for i in range(shape[0])])
        if len(set(self.dimensions)) != shape[0]:
            raise InputError(f"{shape[0]} different dimension names are needed: {dimensions!r}.")

    def __repr__(self) -> str:
        phonemes, dimensions = " ".join(self.phonemes), ", ".join(self.dimensions)
        return f"<Phonology {self.name}: {phonemes} on {dimensions}>"

    @cached_property
    def notation(self) -> Notation:
        return Notation([*self.phonemes, *self.sounds])

    def with_sounds(self, sounds: Mapping[str, ArrayLike]) -> "Phonology":
        """The same phonemes, with more patterns for stimuli to name."""
        if clash := [name for name in sounds if name in self.patterns]:
            raise InputError(f"{clash[0]!r} is a phoneme already. Give the sound another name.")
        return Phonology(self.patterns, self.dimensions, {**self.sounds, **sounds}, self.name)

    def pattern(self, segment: str) -> NDArray[np.float64]:
        """The pattern of any segment in the stimulus notation."""
        if segment in self.patterns:
            return self.patterns[segment]
        if segment in self.sounds:
            return self.sounds[segment]
        if segment == NOISE:
            return self._noise
        if segment in MID_CLASSES:
            if members := mid_class_members(segment, self.phonemes):
                return np.mean([self.patterns[member] for member in members], 0)
            raise InputError(f"{segment} has no meaning here: none of the phonemes is one.")
        if not segment.startswith("["):
            raise unknown("phoneme", segment, self.notation.symbols)
        first, second, share = self.notation.blend(segment)
        return (1 - share) * self.pattern(first) + share * self.pattern(second)

    @cached_property
    def _noise(self) -> NDArray[np.float64]:
        """Even input to the values of speech, on each dimension where that favours no phoneme."""
        speech = self.weights[[phoneme != SILENCE for phoneme in self.phonemes]]
        totals = speech.sum(2)
        fair = np.isclose(totals, totals[:1]).all(0)
        return NOISE_LEVEL * (speech.any(0) & fair[:, None])


def _checked(symbol: str, pattern: ArrayLike, shape: tuple[int, ...]) -> NDArray[np.float64]:
    weights = np.array(pattern, float)
    if weights.ndim != 2 or weights.shape != shape or not weights.size:
        raise InputError(
            f"The pattern of {symbol!r} has shape {weights.shape}. Every pattern needs the same "
            "shape, with a row per dimension and a column per value."
        )
    if not ((weights >= 0) & (weights <= 1)).all():
        raise InputError(f"The pattern of {symbol!r} has a weight outside 0 to 1.")
    weights.flags.writeable = False
    return weights
