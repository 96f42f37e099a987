"""Tidy tables with a part for each group of trials, or for each run."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

import pandas as pd

from spokenword.analysis.intervals import mean_interval, proportion_interval
from spokenword.base.words import Names, WordRun
from spokenword.errors import InputError, unknown
from spokenword.language.lexicon import as_list

Columns = str | Sequence[str]


def means_by(trials: pd.DataFrame, by: Columns, value: str) -> pd.DataFrame:
    """A row per group, in order of appearance: its columns `by`, its mean `value`, `low`, `high`.

    The 95% interval takes the rows of a group to be independent. A NaN makes its group's mean NaN.
    """
    return _intervals(mean_interval, trials, as_list(by), value)


def proportions_by(trials: pd.DataFrame, by: Columns, value: str) -> pd.DataFrame:
    """As `means_by`, for the share of trials whose `value` is true, with its exact interval."""
    return _intervals(proportion_interval, trials, as_list(by), value)


def _intervals(interval: Callable, trials: pd.DataFrame, by: list[str], value: str) -> pd.DataFrame:
    if not isinstance(trials, pd.DataFrame):
        raise InputError(f"Give a DataFrame with a row per trial, not a {type(trials).__name__}.")
    for name in (*by, value):
        if not isinstance(name, Hashable) or name not in trials.columns:
            raise unknown("column", name, map(str, trials.columns))
    columns = [*by, value, "low", "high"]
    if not by or len(set(columns)) < len(columns):
        raise InputError(f"Group by one or more columns other than {value!r}, 'low' and 'high'.")
    groups = trials.groupby(by, sort=False, observed=True, dropna=False)[value]
    return pd.DataFrame([(*key, *interval(values)) for key, values in groups], columns=columns)


def activations_by(
    runs: Mapping[Any, WordRun], by: Columns, words: Names = None, ms: bool = False
) -> pd.DataFrame:
    """The words' time courses in several runs: a row per run, cycle or segment, and word.

    by: the name of the column that holds each run's key, or a name for each part of a tuple.
    ms: whether time is in ms from the onset of speech, which lets models share a table.
    """
    given = list(runs.values()) if isinstance(runs, Mapping) else []
    if not given or not all(isinstance(run, WordRun) for run in given):
        raise InputError("Give a dict of word models' runs, such as {'clear': model.run(...)}.")
    if len({(ms or run.time_dimension, run.label_dimension) for run in given}) > 1:
        raise InputError(
            "These runs count different things. Pass ms=True, or make a table for each."
        )
    by, words = as_list(by), None if words is None else as_list(words)
    if any(len(by) != (len(key) if isinstance(key, tuple) else 1) for key in runs):
        raise InputError(f"by must name each part of the keys, such as {next(iter(runs))!r}.")
    courses = {key: run.activations(words) for key, run in runs.items()}
    timed = {key: runs[key].in_ms(each) if ms else each for key, each in courses.items()}
    return pd.concat({key: each.to_series() for key, each in timed.items()}, names=by).reset_index()
