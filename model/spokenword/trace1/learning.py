"""Value ranges, and feature-to-phoneme weights from the perceptron convergence procedure."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.trace1.network import CONSONANT_SLICE, SPAN, VALUES, detect, windows
from spokenword.trace1.parameters import TraceIParameters
from spokenword.trace1.recordings import Recording

# The centres of the windows that a token teaches: before the stop, on it, and after it.
_TAUGHT = np.array([0, 12, *(CONSONANT_SLICE + np.arange(-1, 2)), *range(36, 100, 9)])
_ON_STOP = np.abs(_TAUGHT - CONSONANT_SLICE) <= 1
_AFTER_STOP = _TAUGHT - CONSONANT_SLICE > 1
_VOWEL_DB = -10.0


class Knowledge(NamedTuple):
    """Everything that is fitted to the training tokens."""

    consonants: tuple[str, ...]
    vowels: tuple[str, ...]
    boundaries: NDArray
    """(boundary, dimension): the 7 values that divide each dimension into 8 ranges."""
    invariant: NDArray
    """(phoneme, offset, dimension, value): the consonants, then the vowels."""
    by_vowel: NDArray
    """(vowel, consonant, offset, dimension, value)."""
    converged: bool


def perceptron(
    patterns: NDArray,
    targets: NDArray,
    parameters: TraceIParameters,
    rng: np.random.Generator,
    margins: NDArray | float = 1.0,
) -> tuple[NDArray, bool]:
    """(unit, feature) weights, and whether every response came to meet its margin.

    patterns: (token, window, feature). targets: (token, window, unit), +1, -1, or 0 for either.
    Where target × response is below its margin, the pattern is added to the weights or taken away.
    """
    distance = np.abs(np.subtract.outer(np.arange(VALUES), np.arange(VALUES)))
    # Weights are whole numbers until the end: exact sums make learning the same on any machine.
    spill = (parameters.spill + 1 - distance).clip(min=0).astype(np.float32)
    scale = spill.max().item() * patterns.shape[-1] / VALUES / parameters.learning_rate
    patterns, targets = patterns.astype(np.float32), targets.astype(np.float32)
    least = np.broadcast_to(scale * margins, targets.shape)
    corrections = (patterns.reshape(-1, VALUES) @ spill).reshape(patterns.shape)
    weights = np.zeros((targets.shape[-1], patterns.shape[-1]), np.float32)
    for _ in range(parameters.epochs):
        converged = True
        for token in rng.permutation(len(patterns)):
            responses = targets[token] * (patterns[token] @ weights.T)
            errors = targets[token] * (responses < least[token])
            if errors.any():
                weights += errors.T @ corrections[token]
                converged = False
        if converged:
            break
    return weights.astype(float) / scale, converged


def _inventory(recordings: Sequence[Recording]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    syllables = sorted({recording.syllable for recording in recordings})
    consonants = tuple(sorted({str(recording.consonant) for recording in recordings}))
    if len(consonants) < 2:
        raise InputError(
            "Training needs syllables with at least two different consonants, "
            f"and these have {', '.join(syllables) or 'none'}."
        )
    return consonants, tuple(sorted({str(recording.vowel) for recording in recordings}))


def learn(recordings: Sequence[Recording], parameters: TraceIParameters, seed: int) -> Knowledge:
    """Fit the value ranges, the invariant weights, and each consonant's weights for each vowel."""
    consonants, vowels = _inventory(recordings)
    acoustics = np.array([recording.acoustics for recording in recordings])
    # Silence added to a short file would take up most of the ranges, so it is left out.
    sounding = acoustics[acoustics[..., 1:].any(-1)]
    boundaries = np.quantile(sounding, np.arange(1, VALUES) / VALUES, axis=0)
    patterns = windows(detect(acoustics, boundaries), _TAUGHT)
    patterns = patterns.reshape(*patterns.shape[:2], -1)

    has_consonant = np.array([[each.consonant == c for c in consonants] for each in recordings])
    has_vowel = np.array([[each.vowel == v for v in vowels] for each in recordings])
    is_loud = acoustics[:, _TAUGHT, 0, None] >= _VOWEL_DB
    consonant_targets = np.where(has_consonant[:, None] & _ON_STOP[:, None], 1.0, -1.0)
    vowel_targets = np.where(has_vowel[:, None] & _AFTER_STOP[:, None], is_loud, -1.0)
    targets = np.concatenate([consonant_targets, vowel_targets], axis=-1)
    margins = np.ones(targets.shape)
    margins[..., len(consonants) :][vowel_targets < 0] = parameters.vowel_margin

    rng = np.random.default_rng(seed)
    invariant, converged = perceptron(patterns, targets, parameters, rng, margins)
    by_vowel = []
    for tokens in has_vowel.T:
        weights, done = perceptron(patterns[tokens], consonant_targets[tokens], parameters, rng)
        # A consonant never heard before this vowel keeps its invariant weights. Otherwise
        # modulation would gain from gaps in the corpus, such as Mandarin's lack of /gi/.
        was_heard = has_consonant[tokens].any(0)[:, None]
        by_vowel.append(np.where(was_heard, weights, invariant[: len(consonants)]))
        converged &= done
    shape = (-1, SPAN, acoustics.shape[-1], VALUES)
    by_vowel_weights = np.reshape(by_vowel, (len(vowels), *shape))
    return Knowledge(
        consonants, vowels, boundaries, invariant.reshape(shape), by_vowel_weights, converged
    )
