"""What every word model offers: run one stimulus, or recognise many."""

from __future__ import annotations

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from spokenword.base.engine.parsing import EVERY_SLOT, Pick, most_active_path
from spokenword.engine.threads import in_batches, stop_if_asked
from spokenword.errors import InputError, unknown
from spokenword.language.frozen import Frozen
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.parameters import Parameters, check_whole

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

LARGEST_SEED = 2**63 - 1
_COLUMNS = ["stimulus", "winner", "onset", "activation", "parse"]
_NOTHING = (None, np.nan, np.nan)


class Run(ABC):
    """A model's response to one stimulus. A `cycle` of None means the last."""

    stimulus: str
    parameters: Parameters
    oscillates = False
    """Whether its steps overshot, so that its activations zigzag."""

    @abstractmethod
    def parse(self, cycle: int | None = None) -> list[Pick]:
        """The winning words in order, without silence."""

    @abstractmethod
    def winner(self, cycle: int | None = None) -> Pick | None:
        """The most active word, never silence. None if there is no word to choose."""

    @abstractmethod
    def plot(self) -> Figure:
        """A finished figure."""

    @property
    def attrs(self) -> dict[str, Any]:
        """What made this run, as each of its tables and arrays carries it."""
        return {"stimulus": self.stimulus, "parameters": self.parameters.to_dict()}

    def _decide(self, cycle: int | None) -> tuple[Pick | None, list[Pick]]:
        return self.winner(cycle), self.parse(cycle)

    def summary(self) -> dict[str, Any]:
        """This run's row in `recognize`."""
        best, picks = self._decide(None)
        word, onset, activation = (str(best.word), *best[1:3]) if best else _NOTHING
        parse = " ".join([pick.word for pick in picks])
        return {"winner": word, "onset": onset, "activation": activation, "parse": parse}

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {self.stimulus[:60]!r}: {self.summary()['parse'][:200]}>"


class CompetitionRun(Run):
    """A run whose word units stand at places in time, and compete for them."""

    _shared_slots = 0
    _silence = -1

    @abstractmethod
    def _candidates(self, cycle: int | None) -> NDArray:
        """Rows of CANDIDATE that include every unit that a read-out could pick."""

    @abstractmethod
    def _pick(self, row: tuple) -> Pick: ...

    def _speech_slots(self, cycle: int | None) -> NDArray:
        """Which slots hold speech, for a model whose words can be active where none was heard."""
        return EVERY_SLOT

    def _decide(self, cycle: int | None) -> tuple[Pick | None, list[Pick]]:
        return self._decide_among(self._candidates(cycle), self._speech_slots(cycle))

    def _decide_among(self, rows: NDArray, speech: NDArray) -> tuple[Pick | None, list[Pick]]:
        best, path = most_active_path(rows, self._shared_slots, self._silence, speech)
        winner = self._pick(rows.item(best)) if best >= 0 else None
        return winner, [self._pick(rows.item(index)) for index in path.tolist()]

    def parse(self, cycle: int | None = None) -> list[Pick]:
        return self._decide(cycle)[1]

    def winner(self, cycle: int | None = None) -> Pick | None:
        return self._decide(cycle)[0]


class Model(Frozen):
    """A lexicon and frozen parameters, ready to run stimuli."""

    lexicon: Lexicon
    parameters: Parameters
    _arguments: dict[str, Any]
    """The arguments that built this model."""

    @property
    def is_noisy(self) -> bool:
        """Whether `run` draws random numbers, and so takes a seed."""
        return False

    @abstractmethod
    def run(self, stimulus: str) -> Run:
        """Present one stimulus."""

    @classmethod
    def run_options(cls) -> list[str]:
        """The names of `run`'s options, other than the seed."""
        names = inspect.signature(cls.run).parameters
        return [name for name in names if name not in ("self", "stimulus", "seed")]

    def replace(self, **changes: Any) -> Self:
        """The same model with other parameters, or another lexicon."""
        return type(self)(**self._arguments | changes)

    def check_options(self, options: Iterable[str]) -> None:
        """Refuse any name that `run` does not take."""
        for name in set(options) - {"seed", *self.run_options()}:
            if name in self.parameters.to_dict():
                raise InputError(f"{name} is a parameter. Set it with model.replace({name}=...).")
            raise unknown("option", name, [*self.run_options(), "seed"])

    def _present(self, stimulus: Any, **options: Any) -> Run:
        """A run that may put off its work until `_finish` does it."""
        return self.run(stimulus, **options)

    def _finish(self, runs: list[Any]) -> None:
        """Do together the work that some runs with the same options have put off."""

    def trial(
        self, stimuli: list[Any], place: int, seed: int, options: dict[str, Any]
    ) -> tuple[Run, dict[str, int]]:
        """Run one of a list of stimuli. Also returns {"seed": seed} if that was used."""
        run, noise = self._start(stimuli, place, seed, options)
        self._finish([run])
        return run, noise

    def _start(
        self, stimuli: list[Any], place: int, seed: int, options: dict[str, Any]
    ) -> tuple[Run, dict[str, int]]:
        stop_if_asked()
        noise = {"seed": seed} if self.is_noisy else {}
        try:
            return self._present(stimuli[place], **options, **noise), noise
        except InputError as error:
            raise InputError(f"Stimulus {place + 1} of {len(stimuli)}: {error}") from None

    def recognize(self, stimuli: Iterable[Any], threads: int = 1, **options: Any) -> pd.DataFrame:
        """A row per stimulus: stimulus, winner, its onset and activation, and the parse.

        `options` go to `run`. A noisy model gives each row a seed of its own, drawn from `seed`.
        """
        import pandas as pd

        self.check_options(options)
        stimuli = as_stimuli(stimuli)
        seeds = spawn_seeds(options.pop("seed", None), len(stimuli))

        def summarize(batch: range) -> list[dict[str, Any]]:
            trials = [self._start(stimuli, place, seeds[place], options) for place in batch]
            self._finish([run for run, _ in trials])
            return [{"stimulus": run.stimulus, **run.summary(), **seed} for run, seed in trials]

        rows = [row for done in in_batches(summarize, range(len(stimuli)), threads) for row in done]
        frame = pd.DataFrame(rows, columns=None if rows else _COLUMNS)
        frame.attrs["parameters"] = self.parameters.to_dict()
        return frame

    def __repr__(self) -> str:
        shown = {"preset", *self.parameters.to_dict()}
        changed = [f"{k}={v!r}" for k, v in self._arguments.items() if k in shown and v is not None]
        return f"{type(self).__name__}({', '.join([repr(self.lexicon.name), *changed])})"


def as_stimuli(stimuli: Iterable[Any]) -> list[Any]:
    if isinstance(stimuli, Mapping):
        raise InputError("Give a list, not a dict: either its keys or its values could be meant.")
    return as_list(stimuli)


def spawn_seeds(seed: int | None, count: int) -> list[int]:
    """Independent seeds from one, or from fresh entropy if it is None."""
    if seed is not None:
        seed = check_whole("seed", seed, 0, LARGEST_SEED)
    # Below 2**49, a seed survives a float column and a spreadsheet's 15 digits.
    return np.random.default_rng(seed).integers(2**49, size=count).tolist()
