import math

import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose

import spokenword as sw


def courses(**words):
    values = np.column_stack(list(words.values()))
    return xr.DataArray(values, {"cycle": np.arange(1, len(values) + 1), "word": list(words)})


def test_luce_for_two_is_the_logistic_of_their_difference():
    pair = courses(a=[0.5, 0.1, 1.0], b=[0.18, 0.1, -0.3])
    expected = 1 / (1 + np.exp(-10 * np.array([0.32, 0, 1.3])))
    assert_allclose(sw.luce(pair).sel(word="a"), expected)
    assert_allclose(sw.luce(pair.T).sel(word="a"), expected)
    assert_allclose(sw.luce(pair, k=1000).sum("word"), 1)
    assert pair.values[0, 0] == 0.5


def test_time_to_threshold_is_the_first_crossing():
    course = courses(a=[0.1, 0.9, 0.2, 0.95]).sel(word="a")
    assert sw.time_to_threshold(course, 0.9) == 2
    assert math.isnan(sw.time_to_threshold(course, 0.99))


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ({"threshold": 0.4}, ("a", 2)),
        ({"threshold": 0.6}, ("b", 4)),
        ({"lead": 0}, ("a", 2)),
        ({"lead": 0.25}, ("a", 2)),
        ({"lead": 0.25, "hold": 2}, ("b", 4)),
        ({"lead": 0.25, "threshold": 0.75}, ("b", 5)),
    ],
)
def test_decisions_by_threshold_lead_and_held_lead(rule, expected):
    race = courses(a=[0, 0.5, 0.1, 0.1, 0], b=[0, 0.1, 0.5, 0.7, 0.8], **{"-": [1] * 5})
    assert sw.decide(race, **rule) == expected


def test_no_decision_is_made_between_equals():
    assert sw.decide(courses(a=[0.9], b=[0.9]), threshold=0.5).choice is None


def test_fixations_start_at_nothing_and_end_as_luce_shares():
    shown = courses(a=[-0.01, 0.3, 0.6], b=[-0.01, 0.3, 0.0])
    share = 1 / (1 + math.exp(-7 * 0.6))
    assert_allclose(sw.fixations(shown), [[0, 0], [0.25, 0.25], [share, 1 - share]])


def test_intervals_match_the_tables():
    assert sw.mean_interval([1, 2, 3, 4, 5]) == pytest.approx((3, 1.0368, 4.9632), abs=1e-4)
    assert sw.mean_interval([2, 2, 2]) == (2, 2, 2)
    assert sw.proportion_interval([True] * 10) == pytest.approx((1, 0.025**0.1, 1))
    assert f"{sw.proportion_interval([1] * 5 + [0] * 5):.1%}" == "50.0% (95% CI 18.7% to 81.3%)"


def displays(lexicon, count):
    """A target, a word of its cohort, a rhyme, and a short word that is unrelated."""
    for target in lexicon.sample(count, seed=0):
        near = sw.competitors(lexicon, target.name)
        cohort = [word for word in near.cohort if word not in near.embeddings]
        unrelated = [w for w in lexicon.sample(99, 1, 3) if not {*w.phonemes} & {*target.phonemes}]
        if len(target.phonemes) > 3 and cohort and near.rhymes and unrelated:
            yield target.pronunciation, [target.name, cohort[0], near.rhymes[0], unrelated[0].name]


@pytest.mark.parametrize("carrier", ["", "s i ^"])
def test_trace_reads_the_pictured_words_at_the_targets_onset(carrier):
    model, means = sw.Trace(), []
    for spoken, pictured in displays(model.lexicon, 250):
        run = model.run(f"- {carrier} {spoken} -")
        onset = 12 + 6 * len(carrier.split())
        shown = run.activations(pictured)
        assert_allclose(shown[:, [0, 2]], run.activations(pictured, onset)[:, [0, 2]])
        means.append(sw.fixations(shown).mean("cycle").values)
    target, cohort, rhyme, unrelated = np.mean(means, 0)
    assert target > cohort > rhyme > unrelated


@pytest.mark.parametrize("cycles", [95, None])
def test_a_pictured_word_is_not_read_where_the_carrier_phrase_resembles_it(cycles):
    model = sw.Trace("english")
    for target in ("cap", "cat"):
        run = model.run(model.lexicon.transcribe(f"- look at the {target} -"), cycles)
        pictured = ["cap", "cat", "map", "table"]
        assert_allclose(run.activations(pictured), run.activations(pictured, 54))


def test_looks_do_not_depend_on_the_length_of_the_run():
    model = sw.Trace()
    for spoken, pictured in displays(model.lexicon, 60):
        short, long = (model.run(f"- {spoken} -", n).activations(pictured) for n in (28, 120))
        assert_allclose(sw.fixations(short), sw.fixations(long)[:28])


def test_in_shortlist_a_word_that_was_never_a_candidate_draws_the_fewest_looks():
    model = sw.Shortlist()
    for spoken, pictured in displays(model.lexicon, 300):
        looks = sw.fixations(model.run(f"{spoken} # # #").activations(pictured))
        assert (looks[:, 3] <= looks.min("word")).all()
        assert looks[-1].argmax("word") == 0
