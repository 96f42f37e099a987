"""Two uses of Shortlist's stored forms: to name phonemes (§8) and to spot errors (§18)."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.base.model import spawn_seeds
from spokenword.errors import InputError, unknown
from spokenword.language.stimulus import NOISE
from spokenword.parameters import (
    LARGEST_SEED,
    Parameters,
    Share,
    between,
    check_whole,
)
from spokenword.phonemes import MID_CLASSES, SILENCE, mid_class_members, normalize
from spokenword.shortlist.run import ShortlistRun

if TYPE_CHECKING:
    import pandas as pd


class RaceParameters(Parameters):
    """Times are in segments. Norris gives no values, so these are all ours."""

    threshold: Annotated[float, between(0.001, 1)] = 0.2
    """The activation at which the leading candidate is recognised."""
    phonemic_time: Annotated[float, between(0.001, 1000)] = 2.0
    """The mean time that the phonemic route takes, once the segment has been heard."""
    lexical_time: Annotated[float, between(0.001, 1000)] = 2.0
    """The mean time to read a phoneme from a stored form, once its word is recognised."""
    variability: Annotated[float, between(0, 2)] = 0.5
    """The standard deviation of each of those gamma-distributed times, over its mean."""
    guess_delay: Annotated[float, between(0, 1000)] = 2.0
    """How much longer the phonemic route takes over a mid-class or noise, which it must guess."""
    attention: Share = 1.0
    """The share of trials on which the listener attends to the lexical route as well."""


class Mispronunciation(NamedTuple):
    segment: int
    word: str
    expected: str
    heard: str


def race(
    run: ShortlistRun,
    segment: int,
    target: str | None = None,
    *,
    trials: int = 1000,
    seed: int | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """Decide which phoneme a segment is, by a race between the phonemic and the lexical route.

    target: a phoneme to monitor for. A route that finds any other phoneme makes no response.
    Other keyword arguments are those of `RaceParameters`.

    Returns a row per trial: the winning route, its phoneme, the word that this was read from, and
    the time in segments from the end of the segment. All are missing if neither route responds.
    """
    import pandas as pd

    k = RaceParameters.create(**parameters)
    _check_run("race", run)
    segment = check_whole("segment", segment, 0, len(run.segments) - 1)
    trials = check_whole("trials", trials, 1, limits.TRIALS)
    seed = spawn_seeds(None, 1)[0] if seed is None else check_whole("seed", seed, 0, LARGEST_SEED)
    heard = run.segments[segment]
    if heard == SILENCE or not (readings := _readings(run, heard)):
        raise InputError(f"Segment {segment}, {heard}, is no phoneme. Segments count from 0.")
    if target is not None:
        phonemes = [symbol for symbol in run.lexicon.notation.symbols if symbol != SILENCE]
        if (target := normalize(str(target))) not in phonemes:
            raise unknown("phoneme", target, phonemes)

    # The draws never depend on the input, so one seed gives two stimuli the same luck.
    rng = np.random.default_rng(seed)
    phonemic = _durations(rng, k.phonemic_time, k.variability, trials)
    lexical = _durations(rng, k.lexical_time, k.variability, trials)
    attended = rng.random(trials) < k.attention
    analysed = rng.choice(readings, trials)
    word, stored, wait = _recognition(run, segment, k.threshold)
    phonemic += k.guess_delay * (readings != [heard])
    lexical += np.where(attended, wait, math.inf)
    if target is not None:
        phonemic[analysed != target] = math.inf
        lexical += 0 if stored == target else math.inf

    by_word, time = lexical < phonemic, np.minimum(lexical, phonemic)
    columns = {
        "route": np.where(by_word, "lexical", "phonemic"),
        "phoneme": np.where(by_word, stored, analysed),
        "word": pd.Series(word, range(trials)).where(by_word),
        "time": time,
    }
    frame = pd.DataFrame(columns)[np.isfinite(time)].reindex(range(trials))
    frame.attrs = {"stimulus": run.stimulus, "parameters": k.to_dict(), "seed": seed}
    return frame


def mispronunciations(run: ShortlistRun, cycle: int | None = None) -> list[Mispronunciation]:
    """Where the parse's stored forms contradict the input, after segment `cycle` or at the end.

    Noise, a mid-class that holds the stored phoneme and input yet to come contradict nothing.
    """
    _check_run("mispronunciations", run)
    picks = run.parse(cycle)
    heard = run.segments if cycle is None else run.segments[: int(cycle) + 1]
    return [
        Mispronunciation(segment, pick.word, expected, heard[segment])
        for pick in picks
        for segment, expected in enumerate(pick.pronunciation.split(), pick.onset)
        if segment < len(heard) and expected not in _readings(run, heard[segment])
    ]


def _check_run(name: str, run: object) -> None:
    if not isinstance(run, ShortlistRun):
        raise InputError(f"{name} needs a run from sw.Shortlist().run(...), not {run!r:.60}.")


def _readings(run: ShortlistRun, heard: str) -> list[str]:
    """The phonemes that a segment could be."""
    if heard == NOISE:
        return [phoneme for phoneme in run.lexicon.phonemes if phoneme != SILENCE]
    if heard in MID_CLASSES:
        return mid_class_members(heard, run.lexicon.phonemes)
    return [heard]


def _durations(rng: np.random.Generator, mean: float, variability: float, count: int) -> NDArray:
    if variability < 1e-9:
        return np.full(count, mean)
    return rng.gamma(variability**-2, mean * variability**2, count)


def _recognition(run: ShortlistRun, segment: int, threshold: float) -> tuple[str, str, float]:
    """The first word recognised over a segment, its phoneme there, and how many segments later.

    It must reach the threshold and top every other candidate that covers the segment.
    """
    retired = segment + int(run.lexicon.lengths.max())
    for now in range(segment, min(retired, len(run.segments))):
        rows = run._candidates(now)
        rows = rows[(rows["onset"] <= segment) & (segment < rows["onset"] + rows["length"])]
        leaders = rows[rows["activation"] >= rows["activation"].max(initial=threshold)]
        if len(leaders) == 1:
            pick = run._pick(leaders.item(0))
            return pick.word, pick.pronunciation.split()[segment - pick.onset], now - segment
    return "", "", math.inf
