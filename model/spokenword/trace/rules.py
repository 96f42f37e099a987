"""TRACE's theory: the rules that the engine runs. Subclass them to change it.

Feature units stand at every slice, and phoneme and word units at every third, a position. A unit of
n phonemes fills 2n slots, one to a position, and its rivals are the other units of its level that
fill them too. In each cycle, every unit is updated at once from the outputs of the cycle before.
"""

from typing import Any

import numpy as np

from spokenword.base.rules import Word
from spokenword.base.update import interactive_activation
from spokenword.trace.parameters import TraceParameters


class Rules(TraceParameters):
    """Each rule is about one unit. An argument such as `from_words` is a sum before its gain."""

    # Every unit

    def output(self, activation: float) -> float:
        return max(activation, 0)

    def update(
        self, activation: float, net: float, decay: float, rest: float, step: float
    ) -> float:
        return interactive_activation(activation, net, decay, rest, self.floor, self.ceiling, step)

    # Features

    def feature_net(self, heard: float, from_phonemes: float, rivals: float) -> float:
        """Its rivals are the other values of its dimension in its slice."""
        return heard + self.phoneme_to_feature * from_phonemes - self.feature_inhibition * rivals

    def window(self, distance: int, spread: float) -> float:
        """The link between a phoneme and its features, up to 23 slices from its centre."""
        return max(0, 1 - distance / spread)

    # Phonemes

    def phoneme_net(self, from_features: float, from_words: float, rivals: float) -> float:
        return (
            self.feature_to_phoneme * from_features
            + self.word_to_phoneme * from_words
            - self.phoneme_inhibition * rivals
        )

    def link(self, distance: int) -> float:
        """The link between a word and one of its phonemes, 0 or 1 position out of place."""
        return (1 if distance == 0 else 0.75) / 2.625

    # Words

    def word_net(
        self, from_phonemes: float, mismatching: float, rivals: float, word: Word
    ) -> float:
        """`mismatching` is from the other phonemes where its own should be. TRACE ignores them."""
        bias, up, across = self.attention(word)  # 0, 1 and 1 in the paper
        return (
            bias
            - across * self.word_inhibition * rivals
            + up * 2 * self.phoneme_to_word * from_phonemes
        )

    def word_feedback(self, output: float, word: Word) -> float:
        """What it sends down to its phonemes."""
        return self.familiarity(word) * output

    def word_rivalry(self, output: float, word: Word) -> float:
        """What it sends into each of its slots."""
        linear = self.linear_word_inhibition
        return linear * output + (1 - linear) * output**2

    def word_load(self, total: float) -> float:
        """What a slot passes on, of all that the words sent into it."""
        return min(total, self.word_inhibition_cap)

    # Frequency, priming, attention and length, which do nothing unless you ask for them

    def resting_level(self, word: Word) -> float:
        rest = self.word_rest + self.frequency_rest * np.log10(self.rest_constant + word.frequency)
        if word.in_primed_run:
            rest += self.prime_rest * np.log10(self.rest_constant + word.prime)
        return rest

    def familiarity(self, word: Word) -> Any:
        """The strength of a word's links, both ways."""
        frequency, prime = (np.where(each > 0, each, 1) for each in (word.frequency, word.prime))
        gain = self.frequency_weight * np.log10(frequency) + self.prime_weight * np.log10(prime)
        return np.maximum(1 + gain, 0)

    def attention(self, word: Word) -> tuple[float, float, float]:
        """A word's constant input, and the gains on its excitation and its inhibition."""
        gain, shortness = self.attention_gain, np.minimum(word.mean_length / word.length, 1)
        share: Any = np.where(self.length_normalization, shortness, 1)
        bias = gain * word.context - self.attention_bias
        return bias, gain * self.familiarity(word), gain * share
