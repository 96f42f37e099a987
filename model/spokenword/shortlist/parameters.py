"""Shortlist's parameters. The values are the paper's, with the reset of its §20."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from spokenword.parameters import (
    CEILING,
    FLOOR,
    Parameters,
    Share,
    between,
)


class ShortlistParameters(Parameters):
    """Scores are in matches: a matching phoneme scores 1."""

    candidates: Annotated[int, between(1, 10_000)] = 30
    """The most words that may start at one segment."""
    mismatch: Annotated[float, between(0, 1000)] = 3.0
    """The penalty for a phoneme that does not match, or for silence."""
    mid_class: Annotated[float, between(0, 1.4)] = 0.7
    """The score for a phoneme in the input's mid-class. The robustness map goes to 2 × 0.7."""
    excitation: Share = 0.05
    """Net input per unit of score."""
    inhibition: Share = 0.12
    """Net input lost per segment of overlap and unit of a rival's activation."""
    decay: Share = 0.3
    floor: Annotated[float, between(-1, 0)] = FLOOR
    ceiling: Annotated[float, between(0.01, 2)] = CEILING
    iterations: Annotated[int, between(1, 10_000)] = 15
    """Updates of the network per segment."""
    substeps: Annotated[int, between(1, 1000)] | None = None
    """Equal steps in an iteration: 1 is the paper's arithmetic. Left unset, as many as it needs."""
    reset: bool = True
    """Activations start again from 0 at each segment (§20)."""
    freeze: bool = True
    """Retired candidates go on inhibiting, so that words inside them cannot revive."""
    cohort_markers: bool = False
    """Unfinished words that agree so far share one candidate (§17)."""
    entry_by_frequency: bool = False
    """Frequent words fill a candidate set first, in place of the lexicon's order (§17)."""
    metrical_boost: Annotated[float, between(0, 1000)] = 0.0
    """Score gained by starting with a strong syllable where the input does (§20)."""
    metrical_penalty: Annotated[float, between(0, 1000)] = 0.0
    """Score lost where the input starts a strong syllable and the word does not (§20)."""
    best_path: bool = False
    """`parse` finds the best-scoring path by dynamic programming, ignoring activations (§3)."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "recognizer": {"reset": True, "freeze": True},
        "1994": {"reset": False, "freeze": False},
        "metrical": {"metrical_boost": 1.0, "metrical_penalty": 1.0},
    }
    scalable: ClassVar[tuple[str, ...]] = (
        "candidates",
        "mismatch",
        "mid_class",
        "excitation",
        "inhibition",
        "decay",
        "iterations",
    )
    variants: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        **{name: {"lexicon": name} for name in ("british6k", "british26k")},
        "one step an iteration": {"substeps": 1},
    }
