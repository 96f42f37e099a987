"""Stimuli × parameter grid × repetitions, into one tidy table."""

import inspect
import math
import os
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import groupby
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from spokenword import limits
from spokenword.base.model import Model, spawn_seeds
from spokenword.engine.threads import in_batches
from spokenword.errors import InputError, require, unknown
from spokenword.parameters import check_whole

_SUMMARY = methodcaller("summary")


def sweep(
    model: Model,
    stimuli: Iterable[Any],
    grid: Mapping[str, Iterable[Any]] | None = None,
    repetitions: int = 1,
    *,
    measure: Callable[[Any], Any] = _SUMMARY,
    seed: int | None = None,
    threads: int | None = None,
    progress: bool = True,
    shard: tuple[int, int] = (0, 1),
    **options: Any,
) -> pd.DataFrame:
    """Run every stimulus at every combination of the grid's values, `repetitions` times.

    grid: values to try for the model's arguments or for `run`'s options, by name.
    measure: what to keep of a run: a number, a mapping, a DataFrame or a labelled array. By default
        it is the run's row in `recognize`. The runs themselves are not kept.
    seed: for noise. A stimulus and repetition gets the same noise at every point of the grid.
    threads: all cores by default. The result does not depend on it.
    shard: (i, n) runs only the i-th of n equal parts, counted from 0. It needs a seed.
    options: go to `run`.
    """
    require(model, "trials", "model", "a model, such as sw.Trace()")
    require(grid or {}, "items", "grid", "a dict, such as {'word_to_phoneme': [0, 0.03]}")
    stimuli, axes = model.as_stimuli(stimuli), _checked_grid(model, grid or {})
    model.check_options(options)
    if not callable(measure):
        raise InputError(f"measure must be a function that takes a run, not {measure!r:.60}.")
    if not stimuli:
        raise InputError("A sweep needs at least one stimulus.")
    per_point = check_whole("repetitions", repetitions, 1, limits.TRIALS) * len(stimuli)
    shape = [len(values) for values in axes.values()]
    total = math.prod(shape) * per_point
    limits.check_count("trials in the sweep", total, limits.TRIALS)
    parts = check_whole("The number of shards", shard[1], 1, limits.TRIALS)
    part = check_whole("The shard", shard[0], 0, parts - 1)
    if parts > 1 and seed is None:
        raise InputError("Shards need a seed, so that each stimulus gets the same noise in all.")
    trials = range(total * part // parts, total * (part + 1) // parts)
    seeds, run_options = spawn_seeds(seed, per_point), model.run_options()
    threads = check_whole("threads", (os.cpu_count() or 1) if threads is None else threads, 1, 1024)

    shown = {name: _labels(name, values) for name, values in axes.items()}
    if type(model.parameters) is not model.Rules and axes.keys() - run_options:
        model = model.replace()  # so that the record is of the rules as each point will see them

    @lru_cache(maxsize=2 * threads)
    def setting(point: int) -> tuple[dict[str, Any], Model, dict[str, Any]]:
        places = np.unravel_index(point, shape) if shape else ()
        values = {name: axes[name][place] for name, place in zip(axes, places, strict=True)}
        chosen = {name: value for name, value in values.items() if name in run_options}
        changes = {name: value for name, value in values.items() if name not in chosen}
        varied = model.replace(**changes) if changes else model
        labels = {name: shown[name][place] for name, place in zip(axes, places, strict=True)}
        return labels, varied, options | chosen

    def work(batch: range) -> tuple[int, pd.DataFrame]:
        rows = []
        for point, group in groupby(batch, lambda trial: trial // per_point):
            values, varied, chosen = setting(point)
            within = [trial % per_point for trial in group]
            places = [each % len(stimuli) for each in within]
            runs = varied.trials(stimuli, places, [seeds[each] for each in within], **chosen)
            for each, (run, noise) in zip(within, runs, strict=True):
                labels = {**values, "repetition": each // len(stimuli), "stimulus": run.stimulus}
                rows += [labels | row | noise for row in _as_rows(measure(run), labels)]
        return len(batch), pd.DataFrame(rows)

    frames = []
    with tqdm(total=len(trials), unit="run", disable=not progress, delay=1) as bar:
        for done, frame in in_batches(work, trials, threads, model.batch_size):
            frames.append(frame)
            bar.update(done)
    frames = frames or [pd.DataFrame(columns=[*axes, "repetition", "stimulus"])]
    table = pd.concat(frames, ignore_index=True).infer_objects()
    table.attrs.update(model.attrs, grid=list(axes))
    if "value" in table and getattr(measure, "__name__", "").isidentifier():
        table.attrs["value"] = measure.__name__  # for a plot's axis
    if "rules" in axes:
        table.attrs["rules"] = [model.replace(rules=each).attrs["rules"] for each in axes["rules"]]
    return table


def _labels(name: str, values: list[Any]) -> list[Any]:
    """What the table shows. Arrays go by their place in the grid, and rules by their name."""
    if any(getattr(value, "ndim", 0) > 1 for value in values):
        return list(range(len(values)))
    if name != "rules":
        return values
    names = ["published" if each is None else getattr(each, "__name__", each) for each in values]
    return [f"{each} {at}" if names.count(each) > 1 else each for at, each in enumerate(names)]


def _checked_grid(model: Model, grid: Mapping[str, Iterable[Any]]) -> dict[str, list[Any]]:
    """A mistake in the last value should not wait for the runs before it."""
    kinds = [type(model.parameters)]
    if "rules" in grid and "rules" in inspect.signature(type(model)).parameters:
        kinds = [model.parameter_type(each) for each in _listed(grid["rules"])] or kinds
    parameters = [name for name in kinds[0].names() if all(name in each.names() for each in kinds)]
    arguments = set(inspect.signature(type(model)).parameters) - {"parameters"}
    valid, axes = [*parameters, *sorted(arguments), *model.run_options()], {}
    for name, values in grid.items():
        if name not in valid:
            raise unknown("parameter", name, valid, "the grid")
        axes[name] = _listed(values)
        if not axes[name]:
            raise InputError(f"The grid has no values for {name}.")
        if name in parameters:
            for value in axes[name]:
                kinds[0].check(name, value)
    return axes


def _listed(values: Any) -> list[Any]:
    is_one = not isinstance(values, Iterable) or isinstance(values, str | Mapping)
    return [values] if is_one or (hasattr(values, "coords") and values.ndim > 1) else list(values)


def _as_rows(result: Any, labels: Mapping[str, Any]) -> list[dict[Any, Any]]:
    if callable(result):
        raise InputError("The measure returned a function. Call it, as in run.winner().")
    if hasattr(result, "to_dataframe"):
        result = (
            result.to_dataframe(result.name or "value").reset_index()
            if result.ndim
            else result.item()
        )
    rows: list[dict[Any, Any]]
    if isinstance(result, pd.DataFrame):
        rows = result.reset_index(drop=not any(result.index.names)).to_dict("records")
    elif hasattr(result, "_asdict"):
        rows = [result._asdict()]
    else:
        rows = [dict(result) if isinstance(result, dict | pd.Series) else {"value": result}]
    if rows and (clash := labels.keys() & rows[0].keys()):
        raise InputError(f"The measure may not return {clash.pop()!r}: the sweep has that column.")
    return rows
