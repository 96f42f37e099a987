"""How active each kind of competitor becomes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spokenword.base.choice import comparable
from spokenword.base.model import WordModel, spawn_seeds
from spokenword.errors import InputError, require
from spokenword.language.lexicon import as_list
from spokenword.language.neighbours import kinds_of

if TYPE_CHECKING:
    import xarray as xr

_UNRELATED_SAMPLE = 20


def competitor_courses(
    model: WordModel, targets: Iterable[str], align: Any = None, **options: Any
) -> xr.DataArray:
    """(time, type): mean activations of the target and of each type of competitor.

    Each target is presented between silences, and counts equally towards each type that it has.
    Unrelated words share neither its first nor its last phoneme; 20 of them stand for the rest.
    `align` is for `activations`, and `options` go to `run`. Courses shorter than the
    longest are held at their last value.
    """
    import xarray as xr

    require(model, "trials", "model", "a model, such as sw.Trace()")
    lexicon, targets = model.lexicon, as_list(targets)
    if not targets:
        raise InputError("Give at least one target word.")
    units = [lexicon.find(target) for target in targets]
    stimuli = [f"- {lexicon.units[unit].pronunciation} -" for unit in units]
    seeds = spawn_seeds(options.pop("seed", None), len(units))
    courses: dict[str, list[NDArray]] = {}
    longest = None
    for place, unit in enumerate(units):
        members = {"target": np.array([unit])}
        members |= {kind: np.flatnonzero(mask) for kind, mask in kinds_of(lexicon, unit)[0].items()}
        members["unrelated"] = members["unrelated"][
            :: 1 + len(members["unrelated"]) // _UNRELATED_SAMPLE
        ]
        run: Any = next(model.trials(stimuli, [place], [seeds[place]], **options))[0]
        names = [lexicon.units[each].name for each in np.concatenate(list(members.values()))]
        heard = run.activations(names, "input" if align is None else align)
        values = comparable(heard)
        parts = np.split(values, np.cumsum([len(each) for each in members.values()]), 1)
        for kind, part in zip(members, parts, strict=False):
            courses.setdefault(kind, []).extend([part.mean(1)] if part.size else [])
        if longest is None or len(heard) > len(longest):
            longest = heard[heard.dims[0]]

    assert longest is not None
    means = {
        kind: np.mean([np.pad(each, (0, len(longest) - len(each)), "edge") for each in found], 0)
        for kind, found in courses.items()
        if found
    }
    coords = {longest.name: longest.to_numpy(), "type": list(means)}
    return xr.DataArray(np.column_stack(list(means.values())), coords, list(coords), "activation")
