"""Where to read each word, of all the positions at which it has a unit.

A word that was not said is highest far from the speech, where nothing inhibits it, or on a chance
likeness to the carrier phrase. Read there, an unrelated word would stand above a rhyme. So by
default words are read where they compete with those among them that were recognised: the targets.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from spokenword.language.phonology import Phonology
from spokenword.phonemes import SILENCE
from spokenword.trace.speech import SLICES_PER_SEGMENT, Speech


def places_in_input(
    speech: Speech,
    phonology: Phonology,
    codes: NDArray,
    targets: Sequence[tuple[int, int]],
    positions: int,
) -> NDArray:
    """(word, position): the places at which each word may be read.

    A target's are where it was recognised. Another word's are where the input has most of its
    phonemes, if that is over half and overlaps a target; or else the first target's onset.
    codes: (word, offset), each phoneme's index in the phonology and -1 past the word's end.
    targets: each one's row in `codes`, and its position.
    """
    lengths, places = (codes >= 0).sum(1), np.zeros((len(codes), positions), bool)
    word, onset, matches = _likenesses(speech, phonology, codes, positions)
    is_silence = codes[word, 0] == phonology.phonemes.index(SILENCE)
    if targets:
        covered = np.zeros(positions + 2 * codes.shape[1], int)
        for row, position in targets:
            covered[position + 1 : position + 1 + 2 * lengths[row]] = 1
        before = covered.cumsum()
        matches *= (before[onset + 2 * lengths[word]] > before[onset]) | is_silence
    most = np.ones(len(codes), int)
    np.maximum.at(most, word, matches)
    is_best = matches == most[word]
    places[word[is_best], onset[is_best]] = True

    if targets:
        rows, onsets = np.transpose(targets)
        places[rows], places[rows, onsets], shared = False, True, onsets[0]
    elif (fit := (2 * matches - lengths[word]) * ~is_silence).any():
        shared = onset[fit.argmax()]  # the word that the input fits best stands in for a target
    else:
        shared = speech.slots(phonology.patterns[SILENCE]).argmax()  # where the speech starts
    places[~places.any(1), min(shared, positions - 1)] = True
    return places


def _likenesses(
    speech: Speech, phonology: Phonology, codes: NDArray, positions: int
) -> tuple[NDArray, NDArray, NDArray]:
    """Wherever the input has over half of a word's phonemes: the word, the position, how many."""
    if not speech.segments:  # raw features name no phonemes
        return np.zeros(0, int), np.zeros(0, int), np.zeros(0, int)
    segments, lengths = len(speech.segments), (codes >= 0).sum(1)
    sounds = {each: _nearest_phonemes(phonology, each) for each in set(speech.segments)}
    heard = np.zeros((len(phonology.phonemes) + 1, segments + codes.shape[1]), np.int16)
    heard[:-1, :segments] = np.transpose([sounds[each] for each in speech.segments])
    matches = np.zeros((len(codes), segments), np.int16)
    for offset in range(lengths.max(initial=0)):
        matches += heard[codes[:, offset], offset : offset + segments]
    word, start = np.nonzero(2 * matches > lengths[:, None])

    # A word's length is fixed, so in slow or fast speech it is centred on its segments.
    beyond = speech.peaks[-1] + SLICES_PER_SEGMENT * np.arange(1, codes.shape[1])
    totals, length = np.cumsum([0, *speech.peaks, *beyond]), lengths[word]
    middle = (totals[start + length] - totals[start]) / length
    onset = np.rint((middle - SLICES_PER_SEGMENT * (length - 1) / 2) / 3).astype(int)
    return word, onset.clip(0, positions - 1), matches[word, start]


def _nearest_phonemes(phonology: Phonology, segment: str) -> NDArray:
    distances = ((phonology.weights - phonology.pattern(segment)) ** 2).sum((1, 2))
    return distances <= distances.min() + 1e-9
