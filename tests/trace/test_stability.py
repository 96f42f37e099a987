"""On a large lexicon the default time courses are the equations', with no artefact of the steps."""

import numpy as np
import pytest

import spokenword as sw
from reference.courses import zigzags

pytestmark = pytest.mark.filterwarnings("error::spokenword.OscillationWarning")


def course(model, word):
    return model.run(f"- {word.pronunciation} -").activations(word.name).values[:, 0]


@pytest.mark.parametrize("lexicon", ["british6k", "british26k", "english"])
def test_default_courses_are_smooth_and_close_to_those_of_small_steps(lexicon):
    model = sw.Trace(lexicon)
    fine = model.replace(substeps=8)  # which matches the plain equations
    for word in model.lexicon.sample(6, seed=0):
        ours = course(model, word)
        assert not zigzags(ours)
        assert abs(ours - course(fine, word)).max() < 0.06


def test_default_steps_shrink_for_a_stimulus_that_needs_it():
    model = sw.Trace("english")
    run, fine = (each.run("-????-") for each in (model, model.replace(substeps=16)))
    assert not run.oscillates
    assert abs(run.activations("cat", 12) - fine.activations("cat", 12)).max() < 0.02


@pytest.mark.parametrize("settings", [{"preset": "jtrace"}, {"substeps": 1}])
def test_a_run_that_oscillates_says_so(settings):
    model = sw.Trace("english", **settings)
    with pytest.warns(sw.OscillationWarning, match="Raise substeps"):
        run = model.run(model.lexicon.transcribe("- candle -"))
    assert run.oscillates and zigzags(run.activations("candle").values[:, 0])


def test_the_published_model_and_its_noise_raise_no_alarm():
    for model in (sw.Trace(), sw.Trace(input_noise=1), sw.Trace(processing_noise=0.05)):
        words = model.lexicon.sample(40, seed=0)
        assert not any(model.run(f"- {w.pronunciation} -", seed=1).oscillates for w in words)


def test_the_frequency_preset_keeps_words_and_speeds_the_frequent_ones():
    model = sw.Trace("english", preset="frequency")
    words = model.lexicon.sample(100, seed=0)
    heard = model.recognize([f"- {word.pronunciation} -" for word in words], threads=2)
    assert (heard.winner == [word.word for word in words]).mean() >= 0.98
    control, some = model.replace(frequency_weight=0), words[:12]
    gains = [(course(model, word) - course(control, word)).mean() for word in some]
    assert np.corrcoef(np.log([word.frequency for word in some]), gains)[0, 1] > 0.7
