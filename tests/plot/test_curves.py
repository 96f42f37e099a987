import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.colors import to_hex

import spokenword as sw
from spokenword.plot.layout import spread

AWKWARD = ["$\\frac$", "_hidden", "<b>&", "$a$ and $b$"]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.floats(0, 100), min_size=1, max_size=10))
def test_spread_keeps_labels_apart_and_in_bounds(wanted):
    placed = spread(np.sort(wanted), 10, 0, 100)
    assert (np.diff(placed) > 10 - 1e-9).all()
    assert placed[0] > -1e-9 and placed[-1] < 100 + 1e-9


def test_spread_moves_labels_no_further_than_it_must():
    assert spread(np.array([10.0, 50, 50, 90]), 10, 0, 100).tolist() == [10, 45, 55, 90]


def test_identical_lines_with_awkward_names_are_all_labelled(legible):
    names = AWKWARD + [f"word {number}" for number in range(12)]
    values = np.tile(np.linspace(0, 1, 20)[:, None], 16)
    courses = xr.DataArray(values, {"cycle": range(1, 21), "word": names})
    figure = sw.plot.time_course(courses, title=AWKWARD[0])
    assert set(names) <= set(legible(figure))
    assert (
        len({(line.get_color(), line._unscaled_dash_pattern[1]) for line in figure.axes[0].lines})
        == 16
    )


def test_lines_that_end_together_are_labelled_where_they_are_apart(legible):
    cycles = np.arange(1, 67)
    falls = {f"at {at}": 1 / (1 + np.exp((cycles - at) / 2)) for at in (12, 24, 36, 48)}
    figure = sw.plot.time_course(xr.DataArray(pd.DataFrame(falls, cycles), dims=["cycle", "word"]))
    legible(figure)
    [ax] = figure.axes
    lines = {line.get_label(): ax.transData.transform(line.get_xydata()) for line in ax.lines}
    for text in ax.texts:
        centre = ax.transAxes.transform(text.get_position())
        away = {name: np.hypot(*(points - centre).T).min() for name, points in lines.items()}
        assert 1.5 * away.pop(text.get_text()) < min(away.values())


def test_no_two_lines_share_a_style_however_they_were_drawn():
    _, ax = sw.plot.figure()
    ax.plot([0, 1], [0, 1])
    for slope in range(30):
        sw.plot.lines(pd.DataFrame({"x": [0, 1], "y": [0, slope]}), "x", "y", ax=ax)
        if slope == 2:
            ax.plot([0, 1], [1, 0])
    styles = {(to_hex(line.get_color()), line._unscaled_dash_pattern[1]) for line in ax.lines}
    assert len(styles) == 32


def test_trace_phonemes_sit_at_their_peaks(trace, legible):
    run = trace.run("-[b/p 0.3]l^g-", durations=1.5)
    courses = run.activations(["plug", "blood"])
    figure = sw.plot.time_course(courses, run)
    legible(figure)
    [ax] = figure.axes
    places = {text.get_text(): text.get_position()[0] for text in ax.texts}
    assert [places[each] for each in ("b/p", "l", "^", "g")] == [18, 27, 36, 45]
    np.testing.assert_array_equal(ax.lines[0].get_ydata(), courses.sel(word="plug"))


def test_a_second_input_shows_where_it_differs(shortlist):
    runs = [shortlist.run("k æ t"), shortlist.run("<voiceless-stop> æ t")]
    [ax] = sw.plot.time_course(runs[0].activations("cat"), runs).axes
    assert [text.get_text() for text in ax.get_xticklabels()] == ["k\nSt−", "æ", "t"]


def test_a_whole_lexicon_labels_only_its_leaders(trace, legible):
    run = trace.run("-pl^g-")
    texts = legible(sw.plot.time_course(run.activations(), run))
    assert "plug" in texts and len(texts) < 45


def test_lines_average_repeats_and_share_their_labels_across_calls(legible):
    frame = pd.DataFrame({"x": [2, 1, 1], "y": [5.0, 1, 3], "group": "one"})
    figure, ax = sw.plot.figure()
    sw.plot.lines(frame, "x", "y", "group", "y", "y", ax=ax)
    assert sw.plot.lines(frame.assign(group="two"), "x", "y", "group", ax=ax) is figure
    assert ax.lines[0].get_xydata().tolist() == [[1, 2], [2, 5]]
    assert {"one", "two"} <= set(legible(figure))


@pytest.mark.filterwarnings("ignore:2 of 4 points")
def test_lines_take_text_on_the_x_axis_and_gaps_in_the_data(legible):
    frame = pd.DataFrame({"x": AWKWARD, "y": [1, 2, np.nan, np.nan], "group": [*"aaab"]})
    assert {*AWKWARD, "a"} <= set(legible(sw.plot.lines(frame, "x", "y", "group")))


@pytest.mark.parametrize("repeats", [1, 4, 40])
def test_shortlist_runs_of_any_length_are_legible(shortlist, legible, repeats):
    run = shortlist.run("k æ t ə l ɒ g " * repeats)
    assert {"catalog", "ɒ"} <= set(legible(run.plot()))
    assert "log" in legible(run.plot(["log"]))


def test_a_run_with_no_candidates_still_shows_its_input(shortlist, legible):
    assert legible(shortlist.run("- - -").plot()).count("-") == 3


def test_bad_input_is_named(trace):
    with pytest.raises(sw.InputError, match="'slice'"):
        sw.plot.time_course(trace.run("-pl^g-").phonemes())
    with pytest.raises(sw.InputError, match="Did you mean 'step'"):
        sw.plot.lines(pd.DataFrame({"step": [1]}), "steps", "step")


def test_a_plot_shows_every_word_of_the_parse(legible):
    for model, text in (
        (sw.Shortlist("english"), "the quick brown fox jump over the lazy dog"),
        (sw.Trace(), "- she shut a box a dark party luck group -"),
    ):
        run = model.run(model.lexicon.transcribe(text))
        lines = [line.get_label() for ax in run.plot().axes for line in ax.lines]
        assert {pick.word for pick in run.parse()} == set(text.strip("- ").split()) <= set(lines)
