"""Shortlist's theory: the rules that the engine runs. Subclass them to change it.

At each segment, every word is scored against the input since each recent onset. The best of those
that may enter are that onset's candidates. Then all candidates are updated together, `iterations`
times, and a candidate's rivals are the others that claim any of its segments.
"""

from spokenword.base.rules import Word
from spokenword.base.update import interactive_activation
from spokenword.shortlist.parameters import ShortlistParameters


class Rules(ShortlistParameters):
    """Each rule is about one word."""

    # The search (§5). A word's score is the sum over the segments that have been heard.

    def score(self, heard: str, phoneme: str, its_class: str | None) -> float:
        """For one phoneme of a word. What is heard may be a mid-class, noise (?) or silence (-)."""
        if heard == "?":
            return 0
        if heard == phoneme and heard != "-":
            return 1
        if heard == its_class:
            return self.mid_class
        return -self.mismatch

    def stress_score(self, at_onset: bool, word_is_strong: bool) -> float:
        """Added wherever the input starts a strong syllable: the metrical strategy (§20)."""
        if not word_is_strong:
            return -self.metrical_penalty
        return self.metrical_boost if at_onset else 0

    def may_enter(self, score: float, length: int) -> bool:
        """A word must match more than one phoneme, unless it has only one."""
        return score > 1 or (length == 1 and score == 1)

    # The competition (§6)

    def output(self, activation: float) -> float:
        return max(activation, 0)

    def word_net(self, score: float, rivals: float, word: Word) -> float:
        """`rivals` is the sum of each rival's output times the segments that it shares."""
        return self.excitation * score + word.context - self.inhibition * rivals

    def update(self, activation: float, net: float, step: float) -> float:
        return interactive_activation(
            activation, net, self.decay, 0, self.floor, self.ceiling, step
        )
