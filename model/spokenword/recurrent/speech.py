"""What the network hears: features step by step, and random utterances to learn from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.phonemes import SILENCE
from spokenword.recurrent.parameters import RecurrentParameters


def articulate(patterns: NDArray, silence: NDArray, coarticulation: float, rate: int) -> NDArray:
    """(segment, ..., feature) as time steps, each segment coloured by the one before it."""
    if coarticulation:
        before = np.roll(patterns, 1, axis=0)
        before[0] = silence
        patterns = (1 - coarticulation) * patterns + coarticulation * before
    return patterns.repeat(rate, axis=0)


class Utterances(NamedTuple):
    """Running speech with its labels. Each starts with (step, utterance)."""

    features: NDArray
    word: NDArray
    phoneme: NDArray
    next_phoneme: NDArray


class Talker:
    """Says a lexicon's words in random order, with pauses but no other mark of a word's edge."""

    def __init__(self, lexicon: Lexicon, phonology: Phonology, k: RecurrentParameters) -> None:
        self.lexicon, self.parameters = lexicon.with_silence, k
        if missing := [each for each in self.lexicon.phonemes if each not in phonology.patterns]:
            raise InputError(
                f"The phonology has no features for {' '.join(missing[:20])}, which the lexicon "
                f"uses. It has: {' '.join(phonology.phonemes)}"
            )
        self.patterns = phonology.weights.reshape(len(phonology.phonemes), -1).astype(np.float32)
        self.silence = self.patterns[phonology.phonemes.index(SILENCE)]
        index = np.array([phonology.phonemes.index(each) for each in self.lexicon.phonemes])
        self._phonemes = index[self.lexicon.codes]

        pause = self.lexicon.find(SILENCE)
        weights = self.lexicon.frequencies**k.frequency_power
        weights[pause] = 0
        if not weights.any():
            raise InputError("Every word has frequency 0, so frequency_power must be 0.")
        self.chances = (1 - k.pauses) * weights / weights.sum()
        """The chance that each unit of the lexicon is the next to be said."""
        self.chances[pause] = k.pauses
        self._cumulative = self.chances.cumsum()[:-1]
        self.mean_length = float(self.chances @ self.lexicon.lengths)
        self.segments = int(self.lexicon.lengths.max() + 2 * np.ceil(self.mean_length))
        """The length of an utterance: room for the longest word after two others."""

    def say(self, count: int, rate: int, rng: np.random.Generator) -> Utterances:
        """`count` utterances. Each starts at a word's onset, and is cut off after `segments`."""
        k, heard = self.parameters, self.segments + 1  # one more, for the last to predict
        said = self._cumulative.searchsorted(rng.random((heard, count)), "right")
        lengths = self.lexicon.lengths[said]
        onsets, time = lengths.cumsum(0) - lengths, np.arange(heard)[:, None]
        current = (onsets <= time[:, None]).sum(1) - 1, np.arange(count)
        word = said[current]
        phoneme = self._phonemes[word, time - onsets[current]]

        features = articulate(self.patterns[phoneme[:-1]], self.silence, k.coarticulation, rate)
        if k.noise:
            features += k.noise * rng.standard_normal(features.shape, np.float32)
        labels = word[:-1], phoneme[:-1], phoneme[1:]
        return Utterances(features, *(each.repeat(rate, axis=0) for each in labels))
