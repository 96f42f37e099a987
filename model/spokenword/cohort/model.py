"""The COHORT model: words drop out, for good, at the first segment that they do not match."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

from spokenword import files
from spokenword.base.model import WordModel
from spokenword.cohort.run import CohortRun, State
from spokenword.engine.threads import stop_if_asked
from spokenword.errors import InputError
from spokenword.language.entry import Entry
from spokenword.language.lexicon import as_list
from spokenword.language.stimulus import NOISE
from spokenword.parameters import (
    Parameters,
    between,
)
from spokenword.phonemes import SILENCE


class CohortParameters(Parameters):
    initial_segments: Annotated[int, between(1, 64)] = 1
    """How many segments set up the cohort by sound alone, before context or recognition can act."""


class Cohort(WordModel):
    """COHORT. Keyword arguments are those of `CohortParameters`.

    A word starts after silence, or where the last recognised word ends. After a nonword the model
    cannot tell where that is, and waits for silence.
    """

    Rules = CohortParameters
    parameters: CohortParameters

    def __init__(self, lexicon: files.LexiconSource = "british6k", **parameters: Any) -> None:
        self.parameters = CohortParameters.create(**parameters)
        self.lexicon = files.as_lexicon(lexicon)
        self._arguments = {"lexicon": self.lexicon, **parameters}
        # In this order, the words that share a beginning are a range.
        self._words = sorted(self.lexicon.words, key=lambda word: word.phonemes)

    def run(self, stimulus: str, *, implausible: Iterable[str] = ()) -> CohortRun:
        """Present a stimulus. The `implausible` words leave a cohort once it has been set up."""
        segments = self.lexicon.notation.read(stimulus).segments
        self.lexicon.warn_if_spelt(stimulus)
        if vague := next((segment for segment in segments if segment[0] in "[<"), None):
            raise InputError(
                f"COHORT has no meaning for {vague}: a segment either matches or does not. "
                "Use a phoneme, or ? for noise."
            )
        barred = {self.lexicon.unit(word).phonemes for word in as_list(implausible)}
        plausible = [w for w in self._words if w.phonemes not in barred] if barred else self._words
        states = list(self._listen(segments, plausible))
        return CohortRun(self, stimulus, segments, states)

    def _listen(self, segments: list[str], plausible: list[Entry]) -> Iterator[State]:
        """The state after each segment, and then one for the end of the input."""
        last = State(0, (), [], range(0), None, None)
        for now, segment in enumerate([*segments, SILENCE]):
            stop_if_asked()
            heard = segment
            if segment == NOISE and last.recognized and not last.complete:
                heard = last.recognized.phonemes[len(last.heard)]  # only now can the word help
            state = self._narrow(last.onset, (*last.heard, heard), plausible)
            if not state.members:
                if last.complete or not last.heard or segment == SILENCE:
                    start = () if segment == SILENCE else (segment,)
                    state = self._narrow(now, start, plausible)._replace(ended=last.complete)
                else:  # the nonword's start is enough to keep the cohort empty
                    state = state._replace(heard=state.heard[: 1 + self.lexicon.codes.shape[1]])
            yield (last := state)

    def _narrow(self, onset: int, heard: tuple[str, ...], plausible: list[Entry]) -> State:
        words = plausible if len(heard) > self.parameters.initial_segments else self._words

        def beginning(word: Entry) -> tuple[str, ...]:
            return word.phonemes[: len(heard)]

        first = bisect_left(words, heard, key=beginning)
        members = range(first, bisect_right(words, heard, first, key=beginning) if heard else first)
        alone = len(members) == 1 and len(heard) >= self.parameters.initial_segments
        return State(onset, heard, words, members, words[first] if alone else None, None)
