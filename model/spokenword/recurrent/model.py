"""The two recurrent models. They differ only in what their outputs are trained to say."""

from abc import abstractmethod
from itertools import cycle
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from spokenword import files, limits
from spokenword.base.model import WordModel
from spokenword.errors import InputError
from spokenword.parameters import check_number, check_whole
from spokenword.recurrent.network import Lesson, Network
from spokenword.recurrent.parameters import (
    MOST_COARTICULATION,
    SLOWEST_RATE,
    PhonemeRecurrentParameters,
    RecurrentParameters,
)
from spokenword.recurrent.run import PhonemeRun, RecurrentRun
from spokenword.recurrent.speech import Talker, Utterances, articulate

SAMPLED_WORDS = 512
"""With over twice this many words, an update involves only those said and this many others."""


class RecurrentModel(WordModel):
    """A network that is trained as it is built. `losses` holds the cross-entropy at each update."""

    parameters: RecurrentParameters
    Rules: ClassVar[type[RecurrentParameters]]

    def __init__(
        self,
        lexicon: files.LexiconSource = "trace",
        *,
        phonology: files.PhonologySource | None = None,
        **parameters: Any,
    ) -> None:
        k = self.parameters = self.Rules.create(**parameters)
        self.lexicon = files.as_lexicon(lexicon, phonology)
        self._arguments = {"lexicon": self.lexicon, "phonology": phonology, **parameters}
        if not self.lexicon.words:
            raise InputError("A recurrent network needs a lexicon with at least one word.")
        source = files.default_phonology(self.lexicon) if phonology is None else phonology
        self.phonology = files.read_phonology(source)
        self._talker = talker = Talker(self.lexicon, self.phonology, k)

        hidden, updates, batch = _sizes(len(self.lexicon.words), k)
        limits.check_array("Training", (self._outputs, hidden, 2), "Use fewer hidden units.")
        rng = np.random.default_rng(k.seed)
        self.network = Network.random(len(talker.silence), hidden, self._outputs, rng)
        if not k.delayed_links:
            self.network.delayed[:] = 0
        count = max(1, batch // talker.segments)
        lessons = (self._lesson(talker.say(count, rate, rng), rng) for rate in cycle(k.rates))
        self.losses = self.network.train(lessons, updates, k.learning_rate)

    @property
    @abstractmethod
    def _outputs(self) -> int:
        """The number of output units."""

    @abstractmethod
    def _lesson(self, speech: Utterances, rng: np.random.Generator) -> Lesson:
        """What the outputs should say during this speech."""

    def _hear(
        self, stimulus: str, rate: int | None, coarticulation: float | None
    ) -> tuple[list[str], NDArray, NDArray]:
        """The segments, and the features and hidden units at the last time step of each."""
        k = self.parameters
        rate = k.rates[0] if rate is None else check_whole("rate", rate, 1, SLOWEST_RATE)
        share = k.coarticulation if coarticulation is None else coarticulation
        share = check_number("coarticulation", share, 0, MOST_COARTICULATION)
        segments = self.phonology.notation.read(stimulus).segments
        shape = (len(segments), rate, sum(self.network.input.shape))
        limits.check_array("The run", shape, "Split the stimulus.")
        patterns = np.array([self.phonology.pattern(each).ravel() for each in segments], np.float32)
        features = articulate(patterns, self._talker.silence, share, rate)
        return segments, features[::rate], self.network.hear(features)[rate - 1 :: rate]


class Recurrent(RecurrentModel):
    """The network of Figure 1, trained to name the word that it is hearing, throughout the word.

    lexicon: a `Lexicon`, a shipped lexicon's name, a path, or a list or mapping of words.
    phonology: the features of its phonemes; by default, those that TRACE would use.
    Other keyword arguments are those of `RecurrentParameters`, such as `seed`.
    """

    Rules = RecurrentParameters

    @property
    def _outputs(self) -> int:
        return len(self.lexicon.with_silence.units)

    def _lesson(self, speech: Utterances, rng: np.random.Generator) -> Lesson:
        if self._outputs <= 2 * SAMPLED_WORDS:
            return Lesson(speech.features, speech.word[None])
        # Sampled softmax: the cost of an update no longer grows with the lexicon.
        talker = self._talker
        units = np.union1d(speech.word, rng.integers(self._outputs, size=SAMPLED_WORDS))
        said = speech.word.shape[1] * talker.segments / talker.mean_length
        expected = said * talker.chances[units] + SAMPLED_WORDS / self._outputs
        log_chance = np.log(-np.expm1(-expected), dtype=np.float32)
        return Lesson(speech.features, units.searchsorted(speech.word)[None], units, log_chance)

    def run(
        self, stimulus: str, *, rate: int | None = None, coarticulation: float | None = None
    ) -> RecurrentRun:
        """Present a stimulus.

        rate: time steps per segment; by default, the first of the rates in training.
        coarticulation: by default, as in training.
        """
        return RecurrentRun(self, stimulus, *self._hear(stimulus, rate, coarticulation))


class PhonemeRecurrent(RecurrentModel):
    """The network of §9, trained to name the current phoneme and to predict the next.

    It has no word units: the lexicon only supplies the speech that it learns from. The arguments
    are those of `Recurrent`, with the defaults of `PhonemeRecurrentParameters`.
    """

    Rules = PhonemeRecurrentParameters

    @property
    def _outputs(self) -> int:
        return 2 * len(self.phonology.phonemes)

    def _lesson(self, speech: Utterances, rng: np.random.Generator) -> Lesson:
        return Lesson(speech.features, np.stack([speech.phoneme, speech.next_phoneme]))

    def run(
        self, stimulus: str, *, rate: int | None = None, coarticulation: float | None = None
    ) -> PhonemeRun:
        """As `Recurrent.run`. With coarticulation=0, a segment sounds the same in any context."""
        return PhonemeRun(self, stimulus, *self._hear(stimulus, rate, coarticulation))


def _sizes(words: int, k: RecurrentParameters) -> tuple[int, int, int]:
    """Hidden units, updates and segments per update. Each grows with the lexicon, up to a cap."""
    hidden = 16 * int(np.clip(words ** (1 / 3), 3, 16))
    batch = int(np.clip(words / 2, 256, 1024))
    updates = int(np.clip(40 * words**0.5, 500, 3000))
    return k.hidden or hidden, updates if k.updates is None else k.updates, batch
