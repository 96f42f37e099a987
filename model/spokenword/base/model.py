"""What every model offers: run one stimulus, or recognise many."""

from __future__ import annotations

import inspect
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self

import numpy as np

from spokenword.base.rules import RulesSource, choose_rules
from spokenword.base.run import Run
from spokenword.engine.threads import in_batches, stop_if_asked
from spokenword.errors import InputError, require, unknown
from spokenword.language.frozen import Frozen
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.parameters import LARGEST_SEED, Parameters, check_whole

if TYPE_CHECKING:
    import pandas as pd

_COLUMNS = ["stimulus", "winner", "onset", "activation", "parse"]


def _explaining_slips(run: Callable[..., Run]) -> Any:
    """A model's `run`, which looks at its keywords only once a call has failed."""

    @wraps(run)
    def explained(self: Model, *arguments: Any, **options: Any) -> Run:
        try:
            return run(self, *arguments, **options)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:  # it came from inside
                raise
            require(self, "run", "The model", "one that you have made, such as sw.Trace()")
            taken = list(inspect.signature(run).parameters)[1:]
            self.check_options(set(options) - set(taken), taken[1:])
            raise InputError(f"{error}. It takes: {', '.join(taken)}.") from None

    return explained


class Model(Frozen):
    """Frozen parameters, and all else that it takes to run stimuli."""

    Rules: ClassVar[type[Parameters]]
    """The class of its parameters. Where the model takes `rules=`, a subclass changes its rules."""
    batch_size: ClassVar[int | None] = None
    """How many stimuli to run at once, for a model to which it matters."""
    parameters: Parameters
    _arguments: dict[str, Any]
    """Those that built this model, which `replace` starts from."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "run" in vars(cls):
            cls.run = _explaining_slips(cls.run)  # type: ignore[method-assign]

    @classmethod
    def parameter_type(cls, rules: RulesSource = None) -> Any:
        """The class of a model's parameters, given its argument `rules`."""
        if rules is None or rules is cls.Rules:
            return cls.Rules
        taken = [*inspect.signature(cls).parameters, *cls.run_options(), "seed"]
        return choose_rules(rules, cls.Rules, cls.__name__, taken)

    @classmethod
    def run_options(cls) -> list[str]:
        """The names of `run`'s options, other than the seed."""
        return [name for name in list(inspect.signature(cls.run).parameters)[2:] if name != "seed"]

    @property
    def is_noisy(self) -> bool:
        """Whether `run` draws random numbers, and so takes a seed."""
        return False

    @property
    def attrs(self) -> dict[str, Any]:
        """What makes this model, as each of its tables and arrays carries it."""
        return {"parameters": self.parameters.to_dict()}

    @abstractmethod
    def run(self, stimulus: Any) -> Run:
        """Present one stimulus."""

    def replace(self, **changes: Any) -> Self:
        """The same model with other parameters, or any other of its arguments."""
        kept = self._arguments
        if "rules" in changes:  # parameters that only the old rules had go with them
            changes["rules"] = self.parameter_type(changes["rules"])
            gone = set(self.parameters.names()) - set(changes["rules"].names())
            kept = {name: value for name, value in kept.items() if name not in gone}
        return type(self)(**kept | changes)

    def check_options(self, options: Iterable[str], valid: Sequence[str] | None = None) -> None:
        """Refuse any name that is not valid: by default, `run`'s options and the seed."""
        valid = [*self.run_options(), "seed"] if valid is None else valid
        for name in set(options) - set(valid):
            if name in self.parameters.names():
                raise InputError(f"{name} is a parameter. Set it with model.replace({name}=...).")
            if name in ("cycle", "cycles") and "cycles" not in valid:
                raise InputError(
                    f"{type(self).__name__} runs to the end of its input, and takes no {name}. "
                    "To read a run at an earlier segment, use run.parse(cycle=...)."
                )
            raise unknown("option", name, valid)

    def as_stimuli(self, stimuli: Any) -> list[Any]:
        if isinstance(stimuli, Mapping):
            raise InputError(
                "Give a list, not a dict: either its keys or its values could be meant."
            )
        return as_list(stimuli)

    def _present(self, stimulus: Any, **options: Any) -> Any:
        """What `_runs` needs of a stimulus. A model that runs several at once overrides both."""
        return self.run(stimulus, **options)

    def _runs(self, presented: Iterable[Any], **options: Any) -> Iterable[Run]:
        return presented

    def trials(
        self, stimuli: list[Any], places: Sequence[int], seeds: Sequence[int], **options: Any
    ) -> Iterator[tuple[Run, dict[str, int]]]:
        """Run the stimuli at these places. Each comes with {"seed": its seed} if that was used."""
        noises = [{"seed": seed} if self.is_noisy else {} for seed in seeds]

        def present(place: int, noise: dict[str, int]) -> Any:
            stop_if_asked()
            try:
                return self._present(stimuli[place], **options, **noise)
            except InputError as error:
                raise InputError(f"Stimulus {place + 1} of {len(stimuli)}: {error}") from None

        return zip(self._runs(map(present, places, noises), **options), noises, strict=True)

    def recognize(self, stimuli: Any, threads: int = 1, **options: Any) -> pd.DataFrame:
        """A row per stimulus: stimulus, winner, its onset and activation, and the parse.

        `options` go to `run`. A noisy model gives each row a seed of its own, drawn from `seed`.
        """
        import pandas as pd

        self.check_options(options)
        stimuli, threads = self.as_stimuli(stimuli), check_whole("threads", threads, 1, 1024)
        seeds = spawn_seeds(options.pop("seed", None), len(stimuli))

        def summarize(batch: range) -> list[dict[str, Any]]:
            trials = self.trials(stimuli, batch, seeds[batch.start : batch.stop], **options)
            return [{"stimulus": run.stimulus, **run.summary(), **seed} for run, seed in trials]

        batches = in_batches(summarize, range(len(stimuli)), threads, self.batch_size)
        rows = [row for done in batches for row in done]
        frame = pd.DataFrame(rows, columns=None if rows else _COLUMNS)
        frame.attrs.update(self.attrs)
        return frame


class WordModel(Model):
    """A model with a lexicon, whose stimuli are text."""

    lexicon: Lexicon

    def __repr__(self) -> str:
        shown = {"preset", "rules", *self.parameters.names()}
        changed = [
            f"{name}={getattr(value, '__name__', None) or repr(value)}"
            for name, value in self._arguments.items()
            if name in shown and value is not None and value is not self.Rules
        ]
        changed += [f"{name}=..." for name in self.attrs.get("connections", ())]
        return f"{type(self).__name__}({', '.join([repr(self.lexicon.name), *changed])})"


def spawn_seeds(seed: int | None, count: int) -> list[int]:
    """Independent seeds from one, or from fresh entropy if it is None."""
    if seed is not None:
        seed = check_whole("seed", seed, 0, LARGEST_SEED)
    # Below 2**49, a seed survives a float column and a spreadsheet's 15 digits.
    return np.random.default_rng(seed).integers(2**49, size=count).tolist()
