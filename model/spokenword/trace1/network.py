"""The feature and phoneme levels of TRACE I, run on a batch of tokens at once."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from spokenword.base.update import interactive_activation
from spokenword.engine.lanes import WIDTH
from spokenword.parameters import CEILING, FLOOR
from spokenword.trace1.acoustics import RELEASE, SLICES
from spokenword.trace1.engine.features import advance
from spokenword.trace1.parameters import TraceIParameters

VALUES = 8
SPAN = 15
"""The slices in a phoneme unit's window."""
SPACING = 3
CENTRES = np.arange(0, SLICES, SPACING)
CONSONANT_SLICE = RELEASE + 5
"""The centre of the unit whose window opens 10 ms before the release."""

_OFFSETS = np.arange(SPAN)
_APART = np.abs(np.subtract.outer(CENTRES, CENTRES))
_OVERLAP = (1 - _APART / SPAN).clip(min=0)
_update = partial(interactive_activation, rest=0.0, floor=FLOOR, ceiling=CEILING, step=1.0)


def detect(acoustics: NDArray, boundaries: NDArray) -> NDArray:
    """(..., slice, dimension, value): True for the range in which each parameter falls."""
    ranges = np.sum([acoustics > boundary for boundary in boundaries], axis=0)
    return ranges[..., None] == np.arange(VALUES)


def windows(slices: NDArray, centres: NDArray) -> NDArray:
    """(n, slice, ...) as (n, centre, offset, ...), with zeros past either end of the Trace."""
    padding = [(0, 0), (SPAN // 2, SPAN // 2), *[(0, 0)] * (slices.ndim - 2)]
    return np.pad(slices, padding)[:, centres[:, None] + _OFFSETS]


def _connections(weights: NDArray) -> tuple[NDArray, NDArray]:
    """Each set of weights as the engine takes it: from the features, and back to them.

    Feedback is excitatory, and its strongest connection is 1, as in TRACE II.
    """
    weights = weights.reshape(len(weights), SPAN, -1)
    upward = np.pad(weights.transpose(1, 2, 0), [(0, 0), (0, 0), (0, -len(weights) % WIDTH)])
    strongest = weights.max((1, 2), keepdims=True, initial=np.finfo(float).tiny)
    return np.ascontiguousarray(upward), weights.clip(min=0) / strongest


def vowel_shares(vowels: NDArray, parameters: TraceIParameters) -> NDArray:
    """From the vowels' (token, unit, vowel) activations, their shares of each unit's weights."""
    adjacent = (_APART > 0) & (parameters.context_reach >= _APART // SPACING)
    sent = vowels if parameters.signed_context else np.maximum(vowels, 0)
    return softmax(parameters.context_gain * adjacent @ sent, axis=-1)


def simulate(
    detected: NDArray, invariant: NDArray, by_vowel: NDArray, parameters: TraceIParameters
) -> Iterator[tuple[NDArray, NDArray]]:
    """After each cycle, the (token, unit, phoneme) and (token, slice, detector) activations.

    The consonants come first, then the vowels. The next cycle overwrites the features.
    """
    consonants, vowels = by_vowel.shape[1], len(by_vowel)
    contexts = by_vowel if parameters.modulation else [invariant[:consonants]]
    upward, downward = _connections(np.concatenate([invariant[consonants:], *contexts]))
    speech = detected.reshape(*detected.shape[:2], -1)
    features, shape = np.zeros(speech.shape), (len(speech), len(CENTRES))
    phonemes, shares = np.zeros((*shape, len(invariant))), np.ones((*shape, 1))
    settings = SPACING, float(parameters.feature_inhibition), float(parameters.feature_decay)
    for cycle in range(parameters.cycles):
        output = np.maximum(phonemes, 0)
        if parameters.modulation:
            shares = vowel_shares(phonemes[..., consonants:], parameters)
        # Input is linear in the weights, so mixing the inputs is mixing the weights.
        retuned = (shares[..., None] * output[..., None, :consonants]).reshape(*shape, -1)
        senders = parameters.phoneme_to_feature * np.dstack([output[..., consonants:], retuned])
        arriving = speech[:, cycle % SLICES].astype(float)
        inputs = np.zeros((*shape, upward.shape[-1]))
        state = features, arriving, cycle, senders, upward, downward, inputs
        advance(*state, (*settings, FLOOR, CEILING), work=features.size)
        by_context = inputs[..., vowels : len(downward)].reshape(*shape, -1, consonants)
        support = np.dstack([(shares[..., None, :] @ by_context)[:, :, 0], inputs[..., :vowels]])
        rivals = _OVERLAP @ (output @ (1 - np.eye(len(invariant))))
        net = parameters.feature_to_phoneme * support - parameters.phoneme_inhibition * rivals
        phonemes = _update(phonemes, net, parameters.phoneme_decay)
        yield phonemes, features
