"""TRACE's weights, as labelled arrays that a user can read and replace.

A replacement is matched by its labels, so it keeps its meaning with another lexicon or phonology.
What it does not label keeps its usual weight.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.phonemes import SILENCE

if TYPE_CHECKING:
    import xarray as xr

LARGEST_WEIGHT = 1000


def usual(name: str, lexicon: Lexicon, phonology: Phonology) -> xr.DataArray:
    import xarray as xr

    coords: dict[str, Any]
    if name == "feature_weights":
        values = np.arange(1, phonology.weights.shape[2] + 1)
        coords = {"phoneme": list(phonology.phonemes), "dimension": list(phonology.dimensions)}
        return xr.DataArray(phonology.weights, coords | {"value": values}, [*coords, "value"], name)
    coords = {"word": lexicon.spellings, "place": np.arange(lexicon.codes.shape[1])}
    said = {"pronunciation": ("word", lexicon.pronunciations)}
    return xr.DataArray(_read_only(1.0 * (lexicon.codes >= 0)), coords | said, list(coords), name)


def replaced(given: Any, standard: xr.DataArray) -> xr.DataArray:
    """The standard weights, with the given ones in their places."""
    name, weights = standard.name, standard.to_numpy().copy()
    is_labelled = hasattr(given, "coords")
    if is_labelled:
        keys = ["pronunciation" if each == "word" else each for each in standard.dims]
        if set(given.dims) != set(standard.dims) or any(key not in given.coords for key in keys):
            raise InputError(f"{name} needs the dimensions and labels of model.{name}, or none.")
        given = given.transpose(*standard.dims)
    try:
        values = np.asarray(given, float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be an array of numbers, not {given!r:.60}.") from None
    if not (abs(values) <= LARGEST_WEIGHT).all():
        raise InputError(
            f"{name} must hold numbers from {-LARGEST_WEIGHT} to {LARGEST_WEIGHT}, and no NaN."
        )
    if is_labelled:
        ours, theirs = zip(*(_common(standard[key], given[key]) for key in keys), strict=True)
        found = (standard[key].values[at] for key, at in zip(keys, ours, strict=True))
        if any(set(labels) <= {SILENCE} for labels in found):
            raise InputError(
                f"{name} labels no weight that this lexicon and phonology have. "
                f"For the usual weights, pass {name}=None."
            )
        weights[np.ix_(*ours)] = values[np.ix_(*theirs)]
    elif values.shape == weights.shape:
        weights[...] = values
    else:
        raise InputError(
            f"{name} must have the shape {weights.shape} of model.{name}, not {values.shape}."
        )
    if "place" in standard.dims:
        weights *= standard.to_numpy()  # there is no link past a word's end
    return standard.copy(deep=False, data=_read_only(weights))


def _common(ours: xr.DataArray, theirs: xr.DataArray) -> tuple[NDArray, NDArray]:
    """The places in each of the labels that both have."""
    place_of = {label: place for place, label in enumerate(theirs.values.tolist())}
    places = np.array([place_of.get(label, -1) for label in ours.values.tolist()])
    return np.flatnonzero(places >= 0), places[places >= 0]


def _read_only(weights: NDArray) -> NDArray:
    weights.flags.writeable = False  # or an edit would seem to work, and change nothing
    return weights
