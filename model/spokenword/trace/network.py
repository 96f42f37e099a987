"""TRACE's connections, as the arrays that the kernels read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.trace.parameters import TraceParameters


class Constants(NamedTuple):
    feature_to_phoneme: float
    phoneme_to_word: float
    word_to_phoneme: float
    phoneme_to_feature: float
    feature_inhibition: float
    phoneme_inhibition: float
    feature_decay: float
    phoneme_decay: float
    word_decay: float
    feature_rest: float
    phoneme_rest: float
    word_inhibition_cap: float
    linear_word_inhibition: float
    floor: float
    ceiling: float
    processing_noise: float
    word_inhibition: float
    substeps: float


_SUBSTEPS = Constants._fields.index("substeps")


class FeatureLinks(NamedTuple):
    """Feature f links to phoneme[first[f]:first[f + 1]]; most patterns are nearly all zero."""

    first: NDArray
    phoneme: NDArray
    upward: NDArray
    downward: NDArray
    window: NDArray
    """(dimension, offset): the triangle, centred on the middle offset."""


class Words(NamedTuple):
    """Word units, sorted into groups that differ only in their phonemes.

    Group g holds the rows first[g]:first[g + 1], and its values are traits[g].
    """

    unit: NDArray
    """Each row's index among the lexicon's units."""
    phonemes: NDArray
    """Every row's phonemes, end to end."""
    shared: NDArray
    """How many phonemes each row starts with in common with the one before; -1 starts a group."""
    first: NDArray
    length: NDArray
    traits: NDArray


class Wiring(NamedTuple):
    """What all the runs of one model share."""

    constants: tuple[float, ...]
    features: FeatureLinks
    codes: NDArray
    """(unit, offset): each word's phonemes, and -1 past its end."""
    silence: int
    """The silence word's unit, or -1."""

    @property
    def substeps(self) -> int:
        return int(self.constants[_SUBSTEPS])


REST, GAIN, INHIBITION, OFFSET, WEIGHT = range(5)


def constants(parameters: TraceParameters, substeps: int) -> tuple[float, ...]:
    values = parameters.to_dict() | {"substeps": substeps}
    return tuple(float(values[name]) for name in Constants._fields)


def link_features(phonology: Phonology, spread: NDArray, normalize: bool) -> FeatureLinks:
    reach = int(np.ceil(spread.max())) - 1
    window = np.maximum(0, 1 - np.abs(np.arange(-reach, reach + 1)) / spread[:, None])
    weights = phonology.weights
    upward = weights / (window**2).sum(1)[:, None]
    if normalize:
        own_input = (weights**2).sum((1, 2), keepdims=True)
        upward = upward * own_input.mean() / np.where(own_input > 0, own_input, 1)
    upward, downward = (each.reshape(len(weights), -1).T for each in (upward, weights))
    feature, phoneme = np.nonzero(downward)
    first = np.searchsorted(feature, np.arange(len(downward) + 1))
    return FeatureLinks(
        first, phoneme.copy(), upward[feature, phoneme], downward[feature, phoneme], window
    )


def word_traits(
    lexicon: Lexicon, k: TraceParameters, primes: NDArray | None, context: NDArray | None
) -> NDArray[np.float64]:
    """(unit, trait): where frequency, priming, context, attention and length take effect."""
    traits = np.zeros((len(lexicon.units), 5))
    traits[:, REST], traits[:, WEIGHT] = k.word_rest, 1
    biases = [(lexicon.frequencies, k.frequency_rest, k.frequency_weight)]
    if primes is not None:
        biases.append((primes, k.prime_rest, k.prime_weight))
    for values, on_rest, on_weight in biases:
        traits[:, REST] += on_rest * np.log10(k.rest_constant + values)
        traits[:, WEIGHT] += on_weight * np.log10(np.where(values, values, 1))
    traits[:, WEIGHT] = traits[:, WEIGHT].clip(min=0)
    outside = (traits[:, REST] < k.floor) | (traits[:, REST] > k.ceiling)
    if outside.any():
        raise InputError(
            f"{lexicon.units[outside.argmax()].word!r} would rest outside {k.floor:g} to "
            f"{k.ceiling:g}. Lower frequency_rest or prime_rest."
        )
    traits[:, GAIN] = k.attention_gain * traits[:, WEIGHT]
    traits[:, INHIBITION] = k.attention_gain * k.word_inhibition
    if k.length_normalization and lexicon.units:
        traits[:, INHIBITION] *= np.minimum(1, lexicon.lengths.mean() / lexicon.lengths)
    traits[:, OFFSET] = k.attention_gain * (0 if context is None else context) - k.attention_bias
    return traits


def group_words(units: NDArray, codes: NDArray, traits: NDArray) -> tuple[Words, NDArray]:
    """Lay out some of a lexicon's units. Also returns each row's place in `units`."""
    codes = codes[units]
    lengths = (codes >= 0).sum(1)
    # One-phoneme words stand alone, so that silence, which is in no longer word, splits no group.
    keys = np.column_stack([lengths, codes[:, 0] * (lengths == 1), traits[units]])
    order = np.lexsort([*codes.T[::-1], *keys.T[::-1]])
    keys, codes = keys[order], codes[order]
    first = np.flatnonzero(np.diff(keys, axis=0, prepend=np.nan).any(1))
    shared = np.zeros(len(units), np.int64)
    shared[1:] = (codes[1:] == codes[:-1]).cumprod(1).sum(1)
    shared[first] = -1
    words = Words(
        units[order],
        codes[codes >= 0].astype(np.uint16),
        shared,
        np.append(first, len(units)),
        keys[first, 0].astype(np.int64),
        np.ascontiguousarray(keys[first, 2:]),
    )
    return words, order
