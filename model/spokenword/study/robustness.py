"""The models over which an experiment is repeated, to find out how fragile its claims are."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from spokenword.base.model import Model, WordModel
from spokenword.errors import InputError

FACTORS = (0.5, 0.75, 1.0, 1.33, 2.0)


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
    for name, changes in model.parameters.variants.items():
        # Table 1 has nothing to say about other phonologies, such as the /g/-/k/ set.
        if "phonology" in changes and model.phonology.name != "authors":  # type: ignore[attr-defined]
            changes = {key: value for key, value in changes.items() if key != "phonology"}
        unchanged = not changes or (
            isinstance(model, WordModel) and changes == {"lexicon": model.lexicon.name}
        )
        varied = model if unchanged else model.replace(**changes)
        yield Condition("variant", name, math.nan, math.nan, varied)
