"""By default Shortlist follows its equations with no artefact of the steps, and hears rightly."""

import numpy as np
import pytest

import spokenword as sw

pytestmark = pytest.mark.filterwarnings("error::spokenword.OscillationWarning")
LARGE = ["british6k", "british26k", "english"]


def spoken(words, silences=3):
    return [word.pronunciation + " #" * silences for word in words]


@pytest.mark.parametrize("preset", [None, "1994"])
@pytest.mark.parametrize("lexicon", LARGE)
def test_every_candidates_course_is_close_to_that_of_tiny_steps(lexicon, preset):
    model = sw.Shortlist(lexicon, preset=preset)
    fine = model.replace(substeps=100)  # which matches the literal implementation
    errors = [
        (model.run(each).to_frame().activation - fine.run(each).to_frame().activation).abs().max()
        for each in spoken(model.lexicon.sample(100, seed=0))
    ]
    assert np.mean(np.nan_to_num(errors) < 0.03) >= 0.95


@pytest.mark.parametrize("lexicon", ["trace", *LARGE])
def test_clear_words_are_heard_whatever_the_number_of_silences(lexicon):
    model = sw.Shortlist(lexicon)
    words = model.lexicon.sample(2000, seed=0)
    three, four = (model.recognize(spoken(words, n), threads=2).parse for n in (3, 4))
    assert (three == [word.word for word in words]).mean() >= 0.995
    assert (three != four).mean() <= 0.001


def test_an_early_leader_locks_in_without_the_reset():
    model = sw.Shortlist("english")
    stimulus = model.lexicon.transcribe("refugees ###")
    assert model.run(stimulus).summary()["parse"] == "refugees"
    assert model.replace(preset="1994").run(stimulus).parse()[0].word.startswith("refuge")
    assert model.replace(preset="1994").run(stimulus).winner().word != "refugees"
    assert model.parameters == sw.Shortlist("english", preset="recognizer").parameters


def test_the_papers_arithmetic_says_that_it_oscillates():
    model = sw.Shortlist("english", preset="1994", substeps=1)
    stimulus = model.lexicon.transcribe("constitution ######")
    for present in (model.run, model.recognize, lambda each: sw.sweep(model, each)):
        with pytest.warns(sw.OscillationWarning, match="Leave substeps out"):
            present(stimulus)
    settled = model.replace(substeps=None).run(stimulus).activations("constitution")[-3:]
    assert np.ptp(settled.values) < 0.001


@pytest.mark.parametrize(
    "extreme", [{"mismatch": 1000}, {"inhibition": 1, "candidates": 300}, {"excitation": 1}]
)
def test_steps_adapt_to_extreme_parameters(extreme):
    model = sw.Shortlist(**extreme)
    ours, fine = (m.run("kætəlɒg###").to_frame() for m in (model, model.replace(substeps=1000)))
    assert (ours.activation - fine.activation).abs().max() < 0.03


def test_the_metrical_strategy_says_when_a_stimulus_has_no_stress():
    with pytest.warns(UserWarning, match="stress=True"):
        sw.Shortlist(preset="metrical").run("mɪnt")
