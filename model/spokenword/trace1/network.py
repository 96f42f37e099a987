"""The feature and phoneme levels of TRACE I, run on a batch of tokens at once."""

from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from spokenword.base.update import interactive_activation
from spokenword.parameters import CEILING, FLOOR
from spokenword.trace1.acoustics import RELEASE, SLICES
from spokenword.trace1.parameters import TraceIParameters

VALUES = 8
SPAN = 15
"""The slices in a phoneme unit's window."""
CENTRES = np.arange(0, SLICES, 3)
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


@lru_cache(16)
def feature_courses(parameters: TraceIParameters) -> NDArray:
    """(cycle, slice, 2): the activation of a detector that the input missed, and of one it hit.

    Slice n gets its input in cycle n + 1, and nothing feeds back to the features. So every bank
    of 8 detectors runs the same course from that cycle on, and one bank stands for them all.
    """
    bank, by_age = np.zeros(VALUES), np.zeros((parameters.cycles + 1, 2))
    for age in range(1, parameters.cycles + 1):
        output = bank.clip(min=0)
        net = -parameters.feature_inhibition * (output.sum() - output)
        net[1] += age == 1
        bank = _update(bank, net, parameters.feature_decay)
        by_age[age] = bank[:2]
    ages = np.subtract.outer(np.arange(1, parameters.cycles + 1), np.arange(SLICES))
    return by_age[ages.clip(min=0)]


def _support(detected: NDArray, weights: NDArray, parameters: TraceIParameters) -> NDArray:
    """(cycle, set of weights, token, unit): the features' input to each cycle, before its gain."""
    patterns = windows(detected, CENTRES).transpose(2, 1, 0, 3, 4)
    patterns = patterns.reshape(SPAN, len(CENTRES), len(detected), -1).astype(float)
    by_offset = patterns @ weights.reshape(len(weights), SPAN, 1, -1).transpose(1, 2, 3, 0)
    # A cycle sees the features as the cycle before left them.
    output = np.pad(feature_courses(parameters)[:-1, :, 1], [(1, 0), (0, 0)])
    heard = windows(output, CENTRES).swapaxes(0, 1)
    support = heard @ by_offset.swapaxes(0, 1).reshape(len(CENTRES), SPAN, -1)
    return support.reshape(len(CENTRES), len(output), len(detected), -1).transpose(1, 3, 2, 0)


def simulate(
    detected: NDArray, invariant: NDArray, by_vowel: NDArray, parameters: TraceIParameters
) -> NDArray:
    """(token, cycle, phoneme, unit) activations. The consonants come first, then the vowels."""
    tokens, phonemes, (vowels, consonants) = len(detected), len(invariant), by_vowel.shape[:2]
    weights = np.concatenate([invariant, *by_vowel]) if parameters.modulation else invariant
    adjacent = parameters.context_gain * ((_APART > 0) & (parameters.context_reach >= _APART // 3))
    activation, history = np.zeros((phonemes, tokens, len(CENTRES))), []
    for inputs in _support(detected, weights, parameters):
        support, output = inputs[:phonemes].copy(), np.maximum(activation, 0)
        if parameters.modulation:
            context = (activation if parameters.signed_context else output)[consonants:] @ adjacent
            shares = np.exp(context - context.max(0))[:, None]
            # Input is linear in the weights, so mixing the inputs is mixing the weights.
            retuned = inputs[phonemes:].reshape(vowels, consonants, tokens, -1)
            support[:consonants] = (shares * retuned).sum(0) / shares.sum(0)
        rivals = (output.sum(0) - output) @ _OVERLAP
        net = parameters.feature_to_phoneme * support - parameters.phoneme_inhibition * rivals
        activation = _update(activation, net, parameters.phoneme_decay)
        history.append(activation)
    return np.array(history).transpose(2, 0, 1, 3)
