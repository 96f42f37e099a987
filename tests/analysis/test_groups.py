import numpy as np
import pandas as pd
import pytest
from scipy import stats

import spokenword as sw

TRIALS = pd.DataFrame(
    {
        "model": ["b", "a", "b", "a", "b", "a", "b"],
        "noise": [1, 1, 1, 1, 1, 1, 0],
        "time": [3.0, 10.0, 4.0, 14.0, 8.0, 12.0, 5.0],
        "right": [True, False, True, False, False, False, True],
    }
)
WORDS = {"cat": "kæt", "cap": "kæp"}


def test_means_have_students_intervals_in_order_of_appearance():
    means = sw.means_by(TRIALS, ["model", "noise"], "time")
    assert list(means) == ["model", "noise", "time", "low", "high"]
    assert means.values[:, :3].tolist() == [["b", 1, 5], ["a", 1, 12], ["b", 0, 5]]
    expected = stats.ttest_1samp([3, 4, 8], 0).confidence_interval()
    assert means.loc[0, ["low", "high"]].tolist() == pytest.approx(expected)
    assert means.loc[2, ["low", "high"]].isna().all()


def test_proportions_have_exact_intervals():
    shares = sw.proportions_by(TRIALS, "model", "right").set_index("model")
    for model, hits, count in [("b", 3, 4), ("a", 0, 3)]:
        expected = [hits / count, *stats.binomtest(hits, count).proportion_ci()]
        assert shares.loc[model].tolist() == pytest.approx(expected)


def test_nothing_missing_is_dropped_in_silence():
    trials = pd.DataFrame({"heard": ["a", "a", None], "time": [1, np.nan, 2]})
    with pytest.warns(UserWarning, match="1 of 2 values are NaN"):
        means = sw.means_by(trials, "heard", "time")
    assert means.time.tolist() == pytest.approx([np.nan, 2], nan_ok=True)
    assert list(sw.means_by(trials[:0], "heard", "time")) == ["heard", "time", "low", "high"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((TRIALS, "modle", "right"), "model"),
        ((TRIALS, [], "right"), "one or more columns"),
        ((TRIALS, "right", "right"), "other than 'right'"),
        ((TRIALS, "model", "time"), "true or false"),
        ((TRIALS.right, "model", "right"), "not a Series"),
    ],
)
def test_bad_groups(arguments, message):
    with pytest.raises(sw.InputError, match=message):
        sw.proportions_by(*arguments)


def test_activations_by_run():
    runs = {(word, 1): sw.Cohort(WORDS).run(sounds) for word, sounds in WORDS.items()}
    table = sw.activations_by(runs, ["said", "take"], iter(["cat"]))
    assert list(table) == ["said", "take", "segment", "word", "activation"]
    assert table.said.tolist() == ["cat"] * 3 + ["cap"] * 3
    assert table.activation.tolist() == [1, 1, 1, 1, 1, 0]


def test_bad_runs():
    run = sw.Cohort(WORDS).run("kæt")
    for runs in ([run], {}, {"cat": run.activations()}):
        with pytest.raises(sw.InputError, match="dict of word models' runs"):
            sw.activations_by(runs, "said")
    with pytest.raises(sw.InputError, match="each part of the keys"):
        sw.activations_by({("cat", 1): run}, "said")
    with pytest.raises(sw.InputError, match="count different things"):
        sw.activations_by({"COHORT": run, "TRACE": sw.Trace(["ti"]).run("ti")}, "model")
