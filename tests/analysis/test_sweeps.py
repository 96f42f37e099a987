import weakref

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import spokenword as sw

STIMULI = ["-pl^g-", "-bl^d-", "-ti-"]
GRID = {"input_noise": [0.1, 0.3], "cycles": [40, 60]}


def test_each_row_is_the_run_that_it_names():
    model = sw.Trace()
    table = sw.sweep(model, STIMULI, GRID, 2, seed=1)
    assert len(table.drop_duplicates(["input_noise", "cycles", "repetition", "stimulus"])) == 24
    for row in table.itertuples():
        run = model.replace(input_noise=row.input_noise).run(
            row.stimulus, row.cycles, seed=row.seed
        )
        assert run.winner().activation == row.activation
    assert table.seed.nunique() == 6


def test_threads_and_shards_change_nothing():
    def sweep(**options):
        return sw.sweep(sw.Trace(), STIMULI, GRID, 3, seed=1, **options)

    whole = sweep(threads=1)
    assert_frame_equal(whole, sweep(threads=4), check_exact=True)
    parts = [sweep(shard=(part, 5)) for part in range(5)]
    assert_frame_equal(whole, pd.concat(parts, ignore_index=True), check_exact=True)


@pytest.mark.parametrize(
    ("measure", "columns", "rows"),
    [
        (lambda run: run.activations("plug").to_pandas(), ["cycle", "plug"], 50),
        (lambda run: len(run.parse()), ["value"], 1),
        (lambda run: sw.decide(run.choices(), 0.5), ["choice", "time"], 1),
        (lambda run: run.activations("plug")[-1, 0], ["value"], 1),
        (lambda run: run.activations(["plug", "tea"]), ["cycle", "word", "activation"], 100),
    ],
)
def test_any_measure_becomes_tidy_rows(measure, columns, rows):
    table = sw.sweep(sw.Trace(), STIMULI, measure=measure, cycles=50)
    assert list(table) == ["repetition", "stimulus", *columns]
    assert len(table) == 3 * rows


def test_runs_are_not_kept():
    alive = weakref.WeakSet()
    table = sw.sweep(
        sw.Trace(), STIMULI, {}, 50, measure=lambda r: alive.add(r) or len(alive), threads=1
    )
    assert table.value.max() <= 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"grid": {"word_decay": [0.1, 7]}}, "word_decay must be"),
        ({"grid": {"word_decai": [0.1]}}, "Did you mean 'word_decay'"),
        ({"grid": {"word_decay": []}}, "no values"),
        ({"repetitions": 10**7}, "Too many trials"),
        ({"shard": (2, 2)}, "The shard"),
        ({"shard": (0, 2)}, "Shards need a seed"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_runs(options, message):
    with pytest.raises(sw.InputError, match=message):
        sw.sweep(sw.Trace(), STIMULI, measure=pytest.fail, **options)
