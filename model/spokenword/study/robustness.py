"""Repeat an experiment with other models, to find out how fragile its claims are."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from spokenword.base.model import Model
from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.study.claims import Claim
from spokenword.study.experiment import Experiment, controlled, quietly

FACTORS = (0.5, 0.75, 1.0, 1.33, 2.0)
COLUMNS = (
    *("id", "model", "kind", "setting", "factor", "value"),
    *("verdict", "measured", "quantitative", "subsample"),
)
Swap = Callable[[Any, str], Lexicon]
"""Gives the lexicon that a model has in the variant that names this one."""


class Condition(NamedTuple):
    kind: str
    """Either "parameter", for a cell of the map, or "variant"."""
    setting: str
    factor: float
    value: float
    model: Model


def _scaled(model: Model) -> Iterator[Condition]:
    values = model.parameters.to_dict()
    added = [name for name in values if name not in model.Rules.names()]  # by a user's rules
    numbers = [name for name in added if type(values[name]) in (int, float)]
    for name in [*model.parameters.scalable, *numbers]:
        usual = values[name]
        for factor in FACTORS:
            value = usual * factor
            if isinstance(usual, int):
                value = round(value) or usual
            try:
                scaled = model if value == usual else model.replace(**{name: value})
            except InputError:  # past the parameter's range: the map leaves this cell empty
                continue
            yield Condition("parameter", name, factor, value, scaled)


def _variants(model: Any, swap: Swap) -> Iterator[Condition]:
    for name, given in model.parameters.variants.items():
        changes = dict(given)
        # Table 1 has nothing to say about other phonologies, such as the /g/-/k/ set.
        if "phonology" in changes and model.phonology.name != "authors":
            del changes["phonology"]
        if "lexicon" in changes:
            changes["lexicon"] = swap(model, changes["lexicon"])
            if changes["lexicon"] is model.lexicon:
                del changes["lexicon"]
        varied = model.replace(**changes) if changes else model
        yield Condition("variant", name, math.nan, math.nan, varied)


def repeat(
    experiment: Experiment,
    models: Sequence[Model],
    claims: list[Claim],
    subsample: Mapping[str, Any],
    swap: Swap,
) -> list[dict[str, Any]]:
    """A row for each claim and each change to one model: its parameters scaled, then its variants.

    claims: those of the unchanged models, with the study's own seed.
    """
    rows = []
    with quietly():
        small = controlled(experiment, models, subsample) if subsample else claims
        for place, model in enumerate(models):
            for *condition, varied in (*_scaled(model), *_variants(model, swap)):
                options, found = (subsample, small) if condition[0] == "parameter" else ({}, claims)
                if varied is not model:
                    lineup = [*models[:place], varied, *models[place + 1 :]]
                    found = controlled(experiment, lineup, options)
                stated = ", ".join(f"{name} = {value}" for name, value in options.items())
                for claim in found:
                    result = claim.verdict, claim.measured, bool(claim.quantitative), stated
                    row = claim.id, type(model).__name__.lower(), *condition, *result
                    rows.append(dict(zip(COLUMNS, row, strict=True)))
    return rows
