"""What all the benchmarks share."""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from spokenword.language.entry import Entry

Table = Iterator[tuple[str, ...]]
"""A header, and then rows."""


class Setup(NamedTuple):
    seed: int
    c_trace: Path | None


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The shortest of several wall-clock times, since other programs can only add to one."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def duration(time: float) -> str:
    value, unit = (
        (time, "s") if time >= 1 else (time * 1e3, "ms") if time >= 1e-4 else (time * 1e6, "µs")
    )
    return f"{value:.3g} {unit}"


def ratio(value: float) -> str:
    return f"{value:,.0f}×" if value >= 100 else f"{value:.2f}×" if value < 5 else f"{value:.1f}×"


def say(words: Iterable[Entry], before: str = "-", after: str = "-") -> str:
    return " ".join([before, *(word.pronunciation for word in words), after])
