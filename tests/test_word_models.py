"""Every word model's run has the same read-outs, and knows its time."""

import inspect

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spokenword as sw
from spokenword.registry import WORD_MODELS, model_type

WORDS = {"plug": "pl^g", "plus": "pl^s", "blood": "bl^d", "lug": "l^g"}


@pytest.fixture(scope="module", params=WORD_MODELS)
def run(request):
    return model_type(request.param)(WORDS).run("--pl^g-")


def test_the_read_outs_take_the_same_arguments(run):
    for name in ("activations", "choices", "leaders", "winner", "plot"):
        ours, shared = (inspect.signature(getattr(each, name)) for each in (type(run), sw.WordRun))
        assert list(ours.parameters) == list(shared.parameters)


def test_the_read_outs_agree(run):
    end = run.ends[5]
    leader, *others = (pick for pick in run.leaders(end) if pick.word != "-")
    assert leader.word == "plug" == run.winner(end).word and run.parses_as(["plug"])
    assert all(0 < pick.activation <= leader.activation for pick in others)
    assert run.activations("plug", "cycle").loc[end].item() == pytest.approx(leader.activation)
    assert_array_equal(run.activations("plug", onset=2), run.activations("plug", run.peaks[2]))
    pair = run.activations(["plug", "plus"])
    strengths = np.exp(7 * pair.clip(min=pair.attrs.get("absent", -1)))
    assert_allclose(run.choices(["plug", "plus"], k=7), strengths / strengths.sum("word"))
    assert run.choices().word.values.tolist() == list(WORDS)


def test_time_runs_from_the_onset_of_speech(run):
    timeline = run.timeline()
    assert timeline.sound.tolist() == list("--pl^g-")
    assert timeline.start_ms.tolist() == list(range(-300, 750, 150))
    assert timeline.end_ms.tolist() == list(range(-150, 900, 150))
    faster = run.at_rate(ms_per_segment=90)
    assert faster.ms(run.ends[5]) == pytest.approx(360) and run.ms(run.ends[5]) == 600
    courses = faster.in_ms(faster.activations("plug"))
    assert sw.activations_by({"a": faster}, "run", "plug", ms=True).ms.tolist() == list(courses.ms)
    assert courses.dims == ("ms", "word")
    assert courses.sel(ms=360).item() == run.activations("plug").loc[run.ends[5]].item()


def test_slow_speech_and_raw_features_have_their_own_times():
    trace = sw.Trace(WORDS)
    timeline = trace.run("-pl^g-", durations=2).timeline()
    assert timeline.start_ms.tolist() == list(range(-300, 1500, 300))
    uneven = trace.run("-pl^g-", durations=[2, 1, 1, 2, 1, 1]).timeline()
    assert uneven.start_ms.tolist() == [-300, 0, 150, 300, 600, 750]
    raw = trace.run(trace.speech("--pl^g-").values)
    assert raw.timeline().empty and raw.ms(15) == 0
    assert trace.run("-pl^g-").at_rate(ms_per_cycle=10).ms(19) == 100


@pytest.mark.parametrize("words", [None, ["plug", "lug"]])
def test_a_plot_takes_a_moment_a_title_axes_and_ms(run, words):
    figure, ax = sw.plot.figure()
    assert run.plot(words, run.ends[5], ax=ax, title="Mine", ms=True, top=2) is figure
    assert ax.get_title("left") == "Mine" and "(ms)" in ax.get_xlabel()
    assert max(line.get_xdata()[-1] for line in ax.lines) >= 600
    assert {("p", 75), ("g", 525)} <= {(t.get_text(), t.get_position()[0]) for t in ax.texts}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda run: run.activations(align="first"), "align must be"),
        (lambda run: run.activations(align="best", onset=1), "either align or onset"),
        (lambda run: run.choices(onset=7), "onset must be a whole number from 0 to 6"),
        (lambda run: run.leaders(999), "cycle must be"),
        (lambda run: run.at_rate(), "either ms_per_cycle or ms_per_segment"),
        (lambda run: run.at_rate(ms_per_cycle=0), "ms_per_cycle must be"),
        (lambda run: run.in_ms([1, 2]), "in_ms needs an array"),
    ],
)
def test_bad_arguments_are_named(run, call, message):
    with pytest.raises(sw.InputError, match=message):
        call(run)
