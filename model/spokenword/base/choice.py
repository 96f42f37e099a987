"""The Luce choice rule, from activations to the probability of each response."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spokenword.errors import InputError, unknown
from spokenword.parameters import check_number

if TYPE_CHECKING:
    import xarray as xr


def check_labelled(array: object) -> None:
    if not hasattr(array, "dims"):
        raise InputError(
            f"Give a labelled array such as run.activations(), not a {type(array).__name__}. "
            "xarray.DataArray(table) makes one from a table."
        )


def comparable(activations: xr.DataArray) -> NDArray:
    """Where attrs["absent"] is the level shown for a word with no unit, no word counts as lower."""
    return np.maximum(activations.to_numpy(), activations.attrs.get("absent", -np.inf))


def luce(
    activations: xr.DataArray, k: float = 10, over: str | None = None, bias: ArrayLike = 1.0
) -> xr.DataArray:
    """Choice probabilities in proportion to bias × exp(k × activation). Greater k is sharper.

    The alternatives are the words or the phonemes in the array, or its dimension `over`.
    """
    check_labelled(activations)
    if activations.name == "probability":
        raise InputError("This takes run.activations(words), not probabilities.")
    k = check_number("k", k, 0, 1000)
    dimensions = [str(name) for name in activations.dims]
    over = over or ("word" if "word" in dimensions else "phoneme")
    if over not in dimensions:
        raise unknown("dimension of alternatives", over, dimensions)
    values = np.moveaxis(comparable(activations), dimensions.index(over), -1)
    if not values.shape[-1] or not np.any(bias):
        raise InputError("The Luce rule needs at least one alternative with a bias above 0.")
    strengths = np.exp(k * (values - values.max(-1, keepdims=True))) * bias
    shares = np.moveaxis(strengths / strengths.sum(-1, keepdims=True), -1, dimensions.index(over))
    probabilities = activations.copy(deep=False, data=shares)
    probabilities.name = "probability"
    probabilities.attrs = {
        key: value for key, value in activations.attrs.items() if key != "absent"
    }
    return probabilities
