"""Shortlist's parameters. The values are the paper's, with the reset of its §20."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from spokenword.parameters import CEILING, FLOOR, Parameters, number, switch, whole


@dataclass(frozen=True)
class ShortlistParameters(Parameters):
    """Scores are in matches: a matching phoneme scores 1. They are kept to three decimals."""

    candidates: int = whole(30, 1, 10_000)
    """The most words that may start at one segment."""
    mismatch: float = number(3.0, 0, 1000)
    """The penalty for a phoneme that does not match, or for silence."""
    mid_class: float = number(0.7, 0, 1.4)
    """The score for a phoneme in the input's mid-class. The robustness map goes to 2 × 0.7."""
    excitation: float = number(0.05, 0, 1)
    """Net input per unit of score."""
    inhibition: float = number(0.12, 0, 1)
    """Net input lost per segment of overlap and unit of a rival's activation."""
    decay: float = number(0.3, 0, 1)
    floor: float = number(FLOOR, -1, 0)
    ceiling: float = number(CEILING, 0.01, 2)
    iterations: int = whole(15, 1, 10_000)
    """Updates of the network per segment."""
    substeps: int | None = whole(None, 1, 1000)
    """Equal steps in an iteration: 1 is the paper's arithmetic. Left unset, as many as it needs."""
    reset: bool = switch(True)
    """Activations start again from 0 at each segment (§20)."""
    freeze: bool = switch(True)
    """Retired candidates go on inhibiting, so that words inside them cannot revive."""
    cohort_markers: bool = switch()
    """Unfinished words that agree so far share one candidate (§17)."""
    entry_by_frequency: bool = switch()
    """Frequent words fill a candidate set first, in place of the lexicon's order (§17)."""
    metrical_boost: float = number(0.0, 0, 1000)
    """Score gained by starting with a strong syllable where the input does (§20)."""
    metrical_penalty: float = number(0.0, 0, 1000)
    """Score lost where the input starts a strong syllable and the word does not (§20)."""
    best_path: bool = switch()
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

    @property
    def is_metrical(self) -> bool:
        return self.metrical_boost > 0 or self.metrical_penalty > 0
