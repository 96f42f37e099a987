"""The models over which an experiment is repeated, to find out how fragile its claims are."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from spokenword.base.model import Model
from spokenword.errors import InputError

FACTORS = (0.5, 0.75, 1.0, 1.33, 2.0)
_RESTS = {"feature_rest": 0.0, "phoneme_rest": 0.0, "word_rest": 0.0}
_LINEAR, _UNCAPPED = {"linear_word_inhibition": True}, {"word_inhibition_cap": math.inf}
_ONE_VALUE, _NORMALIZED = {"phonology": "chapter"}, {"normalize_phoneme_input": True}
VARIANTS: dict[str, dict[str, dict[str, Any]]] = {
    "trace": {
        "rests of 0": _RESTS,
        "linear inhibition": _LINEAR,
        "uncapped inhibition": _UNCAPPED,
        "linear and uncapped": _LINEAR | _UNCAPPED,
        "one value per dimension": _ONE_VALUE,
        "normalised input": _NORMALIZED,
        "all together": _RESTS | _LINEAR | _UNCAPPED | _ONE_VALUE | _NORMALIZED,
    },
    "shortlist": {
        **{name: {"lexicon": name} for name in ("british6k", "british26k")},
        "one step an iteration": {"substeps": 1},
    },
}
"""TRACE as the chapter prints it, one difference at a time. Shortlist at both lexicon sizes, and
with the paper's own arithmetic."""


class Condition(NamedTuple):
    kind: str
    """Either "parameter", for a cell of the map, or "variant"."""
    setting: str
    factor: float
    value: float
    model: Model


def family(model: Model) -> str:
    return type(model).__name__.lower()


def conditions(model: Model) -> Iterator[Condition]:
    """Each parameter scaled by each factor, then the variants. An unchanged model is itself."""
    for name in model.parameters.scalable:
        usual = getattr(model.parameters, name)
        for factor in FACTORS:
            value = max(1, round(usual * factor)) if isinstance(usual, int) else usual * factor
            try:
                scaled = model if value == usual else model.replace(**{name: value})
            except InputError:  # past the parameter's range: the map leaves this cell empty
                continue
            yield Condition("parameter", name, factor, value, scaled)
    for name, changes in VARIANTS.get(family(model), {}).items():
        # Table 1 has nothing to say about other phonologies, such as the /g/-/k/ set.
        if "phonology" in changes and model.phonology.name != "authors":  # type: ignore[attr-defined]
            changes = {key: value for key, value in changes.items() if key != "phonology"}
        unchanged = changes in ({}, {"lexicon": model.lexicon.name})
        varied = model if unchanged else model.replace(**changes)
        yield Condition("variant", name, math.nan, math.nan, varied)
