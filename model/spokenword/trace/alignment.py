"""Where to read each word, of all the positions at which it has a unit.

A word that was not said is highest far from the speech, where nothing inhibits it. Read there, an
unrelated word would stand above a rhyme. So by default the input decides, unless the network
clearly hears a word somewhere else.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from spokenword.phonemes import SILENCE
from spokenword.phonology import Phonology
from spokenword.trace.speech import SLICES_PER_SEGMENT, Speech

Alignment = int | Literal["input", "best", "cycle"]
CLEAR_LEAD = 0.1
"""How much higher a word must peak elsewhere to be read there. Chance matches stay below it."""


def aligned(history: NDArray, align: Alignment, places: NDArray) -> NDArray:
    """(cycle, word) from (cycle, word, position), preferring each word's `places`."""
    if align == "cycle":
        return history.max(2)
    if not isinstance(align, str):
        return history[:, :, int(align) // 3]
    peaks = history.max(0) + CLEAR_LEAD * places
    return history[:, np.arange(history.shape[1]), peaks.argmax(1)]


def places_in_input(
    speech: Speech, phonology: Phonology, codes: NDArray, positions: int
) -> NDArray:
    """(word, position): where the input has most of each word's phonemes, if that is over half.

    Any other word competes with the one that the input fits best, at that one's onset.
    codes: (word, offset), each phoneme's index in the phonology and -1 past the word's end.
    """
    segments, lengths = len(speech.segments), (codes >= 0).sum(1)
    if not segments or not len(codes):  # raw features name no phonemes
        return np.ones((len(codes), positions), bool)
    sounds = {each: _nearest_phonemes(phonology, each) for each in set(speech.segments)}
    heard = np.array([sounds[each] for each in speech.segments]).T
    heard = np.pad(heard, [(0, 1), (0, codes.shape[1])])
    matches = np.zeros((len(codes), segments), np.int16)
    for offset, phonemes in enumerate(codes.T):
        matches += heard[phonemes, offset : offset + segments]
    most = matches.max(1)
    is_said = 2 * most > lengths

    # A word's length is fixed, so in slow or fast speech it is centred on its segments.
    beyond = speech.peaks[-1] + SLICES_PER_SEGMENT * np.arange(1, codes.shape[1])
    totals = np.cumsum([0, *speech.peaks, *beyond])
    word, start = np.nonzero((matches == most[:, None]) & is_said[:, None])
    length = lengths[word]
    middle = (totals[start + length] - totals[start]) / length
    onset = np.rint((middle - SLICES_PER_SEGMENT * (length - 1) / 2) / 3).astype(int)
    onset = onset.clip(0, positions - 1)
    places = np.zeros((len(codes), positions), bool)
    places[word, onset] = True

    fit = (2 * most - lengths)[word] * (codes[word, 0] != phonology.phonemes.index(SILENCE))
    first = next((at for at, each in enumerate(speech.segments) if each != SILENCE), 0)
    shared = onset[fit.argmax()] if fit.any() else round(speech.peaks[first] / 3)
    places[~is_said, min(shared, positions - 1)] = True
    return places


def _nearest_phonemes(phonology: Phonology, segment: str) -> NDArray:
    distances = ((phonology.weights - phonology.pattern(segment)) ** 2).sum((1, 2))
    return distances <= distances.min() + 1e-9
