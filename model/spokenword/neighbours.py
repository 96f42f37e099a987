"""A word's competitors in a lexicon, and how active each kind becomes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword.errors import InputError
from spokenword.lexicon import Lexicon, as_list
from spokenword.model import Model, spawn_seeds
from spokenword.readout import comparable

if TYPE_CHECKING:
    import xarray as xr

_UNRELATED_SAMPLE = 20


class Competitors(NamedTuple):
    """The words that sound like a word. One word can be of several kinds."""

    cohort: list[str]
    """They have the same first two phonemes."""
    rhymes: list[str]
    """They differ only in the first phoneme."""
    neighbours: list[str]
    """They differ by one phoneme added, deleted or replaced."""
    embeddings: list[str]
    """They lie wholly inside it."""
    uniqueness_point: int
    """How many phonemes rule out every other word; its length + 1 if it starts a longer one."""


def _kinds(lexicon: Lexicon, unit: int) -> tuple[dict[str, NDArray], int]:
    """Masks over the lexicon's units, and the uniqueness point."""
    lengths, length = lexicon.lengths, lexicon.lengths[unit]
    codes, word = lexicon.codes[:, :length], lexicon.codes[unit, :length]
    others = np.array([not entry.is_silence for entry in lexicon.units])
    others[unit] = False
    ends = lengths[:, None] - np.arange(1, length + 1)
    backwards = (np.take_along_axis(lexicon.codes, ends.clip(0), 1) == word[::-1]) & (ends >= 0)
    head, tail = (codes == word).cumprod(1).sum(1), backwards.cumprod(1).sum(1)
    embedded = np.zeros(len(lengths), bool)
    for start in range(length):
        embedded |= (codes[:, : length - start] == word[start:]).cumprod(1).sum(1) == lengths
    kinds = {
        "cohort": head >= min(2, length),
        "rhyme": (lengths == length) & (tail == length - 1) & (length > 1),
        "neighbour": (abs(lengths - length) <= 1)
        & (head + tail >= np.maximum(lengths, length) - 1),
        "embedding": embedded,
    }
    kinds["unrelated"] = (head == 0) & (tail == 0) & ~np.any(list(kinds.values()), 0)
    return {name: mask & others for name, mask in kinds.items()}, head[others].max(initial=0) + 1


def competitors(lexicon: Lexicon, word: str) -> Competitors:
    """A word's cohort, rhymes, neighbours, embeddings and uniqueness point."""
    kinds, unique_at = _kinds(lexicon, lexicon.find(word))

    def names(kind: str) -> list[str]:
        return [lexicon.units[unit].name for unit in np.flatnonzero(kinds[kind])]

    return Competitors(
        names("cohort"), names("rhyme"), names("neighbour"), names("embedding"), int(unique_at)
    )


def competitor_courses(
    model: Model, targets: Iterable[str], align: Any = None, **options: Any
) -> xr.DataArray:
    """(time, type): mean activations of the target and of each type of competitor.

    Each target is presented between silences, and counts equally towards each type that it has.
    Unrelated words share neither its first nor its last phoneme; 20 of them stand for the rest.
    `align` is for TRACE's `activations`, and `options` go to `run`. Courses shorter than the
    longest are held at their last value.
    """
    import xarray as xr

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
        members |= {kind: np.flatnonzero(mask) for kind, mask in _kinds(lexicon, unit)[0].items()}
        members["unrelated"] = members["unrelated"][
            :: 1 + len(members["unrelated"]) // _UNRELATED_SAMPLE
        ]
        run: Any = model.trial(stimuli, place, seeds[place], options)[0]
        names = [lexicon.units[each].name for each in np.concatenate(list(members.values()))]
        heard = run.activations(names) if align is None else run.activations(names, align=align)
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
