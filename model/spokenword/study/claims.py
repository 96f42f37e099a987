"""A claim, its controls, and the verdict that a run gives it."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, NamedTuple, Self

import numpy as np

from spokenword.errors import InputError, unknown

VERDICTS = ("replicated", "partly", "not replicated", "inconclusive")
REPLICATED, PARTLY, NOT_REPLICATED, INCONCLUSIVE = VERDICTS
KINDS = {
    "simulation": "Published simulation",
    "prose": "Statement in the paper's prose",
    "ours": "Our own test",
    "check": "Check",
    "user": "Your own claim",
}
COLUMNS = (
    *("id", "source", "claim", "published", "measured", "criterion"),
    *("verdict", "kind", "control"),
)
_TEXTS = ("id", "source", "claim", "published", "criterion", "measured", "no_control")


class Control:
    """A lesion or contrast under which a claim's effect must vanish.

    Each change goes to the experiment, if that takes a keyword of its name, or else to every
    model that has such a parameter.
    """

    def __init__(self, name: str, /, **changes: Any) -> None:
        if not isinstance(name, str) or not changes:
            raise InputError(
                'A control has a name and a change: sw.Control("No feedback", word_to_phoneme=0).'
            )
        self.name, self.changes = name, changes


class Outcome(NamedTuple):
    """What became of a claim under one of its controls."""

    name: str
    measured: str
    holds: list[bool]
    survives: bool
    """Whether all that held without the control holds with it."""

    def __str__(self) -> str:
        failed = "the claim survives" if self.survives else "the claim fails"
        return f"{self.name} ({failed}): {self.measured}"


def _truth(value: Any, where: str) -> bool:
    """None is what `winner and ...` gives when no word wins."""
    if value is None:
        return False
    is_one = not isinstance(value, list | tuple) and np.ndim(value) == 0
    if not is_one or np.asarray(value).dtype.kind not in "biu":
        remedy = "Compare it, as in `x > 0`" if is_one else "Reduce it with all(...) or any(...)"
        raise InputError(f"{where} is {value!r:.60}, which is neither true nor false. {remedy}.")
    return bool(value)


@dataclass(frozen=True)
class Claim:
    """What a paper says, what the model did, and whether each part of the criterion holds."""

    id: str
    """Empty for a draft, which is shown and not recorded."""
    source: str
    """Where the paper says it, such as "Fig 5"."""
    claim: str
    published: str
    criterion: str = ""
    """The whole criterion or, if `holds` names its parts, what they have in common."""
    measured: str = ""
    holds: Mapping[str, Any] | Sequence[Any] = ()
    """A truth value for each part of the criterion, by itself or under that part's wording."""
    quantitative: bool = False
    """Whether the criterion names a published number, which any change of parameters may miss."""
    _: KW_ONLY
    kind: str = "user"
    control: Control | Sequence[Control] = ()
    no_control: str = ""
    """Why a claim needs none."""
    inconclusive: str = ""
    """Why the test was too weak to tell, if it was."""
    outcomes: Sequence[Outcome] = ()
    """`Study.check` fills in these, one for each control."""
    reseeded: Sequence[str] = ()
    """And these, if the experiment samples: its verdict with each seed."""

    def __new__(cls, *_: Any, **named: Any) -> Self:
        valid = [each.name for each in fields(cls)]
        for name in named.keys() - valid:
            raise unknown("argument", name, valid, "sw.Claim")
        return super().__new__(cls)

    @property
    def _name(self) -> str:
        return self.id or "sw.Claim"

    def __post_init__(self) -> None:
        for name in (*_TEXTS, "inconclusive"):
            if not isinstance(value := getattr(self, name), str):
                example = ', such as f"{value:.2f}"' * (name == "measured")
                raise InputError(f"{self._name}: {name} must be text{example}, not {value!r:.60}.")
        if not isinstance(self.holds, Mapping | list | tuple) or not self.holds:
            raise InputError(
                f"{self._name}: holds needs a truth value for each part of the criterion, "
                'as in holds={"plug wins": run.wins("plug")}.'
            )
        if not self.measured or not self.full_criterion:
            raise InputError(f"{self._name}: say what the criterion is, and what was measured.")
        if self.kind not in KINDS:
            raise unknown("kind", self.kind, KINDS, self._name)
        if not all(isinstance(each, Control) for each in self.controls):
            raise InputError(
                f'{self._name}: give a control as sw.Control("No feedback", word_to_phoneme=0).'
            )
        self.parts  # noqa: B018  It refuses what is no truth value.

    @property
    def controls(self) -> list[Control]:
        return list(self.control) if isinstance(self.control, list | tuple) else [self.control]  # type: ignore[list-item]

    @property
    def parts(self) -> dict[str, bool]:
        """Whether each part of the criterion holds. Parts with no wording are numbered."""
        named = self.holds
        if not isinstance(named, Mapping):
            named = {f"Part {number}": each for number, each in enumerate(named, 1)}
        return {str(part): _truth(each, f"{self._name}: {part!r}") for part, each in named.items()}

    @property
    def full_criterion(self) -> str:
        worded = "; ".join(self.parts) if isinstance(self.holds, Mapping) else ""
        return ": ".join(filter(None, [self.criterion, worded]))

    def under(self, control: Control, repeated: Claim) -> Outcome:
        """Compare this claim with itself as a control left it."""
        usual, left = list(self.parts.values()), list(repeated.parts.values())
        if len(usual) != len(left):
            raise InputError(f"{self._name}: its criterion has other parts under {control.name!r}.")
        survives = any(usual) and all(
            after for before, after in zip(usual, left, strict=True) if before
        )
        return Outcome(control.name, repeated.measured, left, survives)

    @property
    def verdict(self) -> str:
        if self.inconclusive or len(set(self.reseeded)) > 1:
            return INCONCLUSIVE
        held = self.parts.values()
        if not any(held) or any(outcome.survives for outcome in self.outcomes):
            return NOT_REPLICATED
        return REPLICATED if all(held) else PARTLY

    @property
    def seeds(self) -> str:
        """Whether the verdict is the same with every seed. Empty if nothing was sampled."""
        counts = {each: self.reseeded.count(each) for each in VERDICTS if each in self.reseeded}
        if len(counts) < 2:
            return f"The verdict is the same with all {len(self.reseeded)} seeds" * len(counts)
        tally = ", ".join(f"{verdict} with {count}" for verdict, count in counts.items())
        return f"The verdict depends on the seed: {tally}"

    def to_row(self) -> dict[str, Any]:
        """The columns of claims.csv, and then what else a card shows."""
        controls = " | ".join(map(str, self.outcomes)) or (
            self.no_control and f"None: {self.no_control}"
        )
        given = {"criterion": self.full_criterion, "control": controls}
        return {name: given[name] if name in given else getattr(self, name) for name in COLUMNS} | {
            "setting": self.criterion,
            "parts": [{"text": text, "holds": holds} for text, holds in self.parts.items()],
            "controls": [outcome._asdict() for outcome in self.outcomes],
            "no_control": self.no_control,
            "inconclusive": self.inconclusive,
            "seeds": self.seeds,
            "quantitative": bool(self.quantitative),
        }


Claim.__signature__ = inspect.signature(Claim.__init__.__get__(Claim))  # type: ignore[attr-defined]
"""What `help` shows, which would otherwise be that of `__new__`."""
