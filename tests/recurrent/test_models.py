import numpy as np
import pytest

import spokenword as sw
from spokenword.recurrent import diagram
from spokenword.recurrent import model as recurrent

WORDS = {"plug": "pl^g", "plus": "pl^s", "pot": "pat", "seat": "sit", "brood": "brud"}


@pytest.fixture(scope="module")
def model():
    return sw.Recurrent(WORDS, seed=1, rates=(1, 2))


@pytest.fixture(scope="module")
def phoneme_model():
    return sw.PhonemeRecurrent(["tas", "kaS", "tiS", "kis"], seed=1)


@pytest.mark.parametrize("rate", [1, 2])
def test_outputs_approach_an_ideal_listeners_probabilities(model, rate):
    courses = model.run("-pl^g-", rate=rate).activations(["plug", "plus", "pot"])
    ideal = [[0, 0, 0], [1 / 3] * 3, [0.5, 0.5, 0], [0.5, 0.5, 0], [1, 0, 0], [0, 0, 0]]
    assert courses.dims == ("segment", "word")
    np.testing.assert_allclose(courses, ideal, atol=0.08)


def test_parse_and_winner_transcribe_running_speech(model):
    run = model.run("sitbrud-sit-")
    assert [pick[:2] for pick in run.parse()] == [("seat", 0), ("brood", 3), ("seat", 8)]
    assert [pick.word for pick in run.parse(2)] == ["seat"]
    assert run.parse(threshold=1) == []
    assert run.winner(6).word == run.winner(7).word == "brood"
    assert run.winner().activation == pytest.approx(run.activations("seat")[10].item())
    assert model.run("--").winner() is None


def test_a_long_stimulus_reads_out_across_blocks(model):
    run = model.run("sitbrud" * 30)
    assert [pick.word for pick in run.parse()] == ["seat", "brood"] * 30
    np.testing.assert_allclose(run.activations([*WORDS, "-"]).sum("word"), 1, atol=1e-5)


def test_recognize_reads_the_shared_notation(model):
    stimuli = ["pl^[g/s 0.1]", "pl^[g/s 0.9]", "br?d#", "s i <voiceless-stop>"]
    winners = model.recognize(stimuli, threads=2, rate=1).winner
    assert winners.tolist() == ["plug", "plus", "brood", "seat"]


def test_the_seed_fixes_the_network(model):
    first, again, other = (model.replace(updates=5, seed=seed) for seed in (3, 3, 4))
    np.testing.assert_array_equal(first.network.delayed, again.network.delayed)
    assert not np.allclose(first.network.delayed, other.network.delayed)


def test_without_delayed_links_a_segment_is_judged_alone(model):
    forgetful = model.replace(delayed_links=False)
    after_si, after_pa = (forgetful.run(text).activations(WORDS)[-1] for text in ("sit", "pat"))
    np.testing.assert_allclose(after_si, after_pa, atol=1e-6)
    assert after_si.values == pytest.approx([0, 0, 0.5, 0.5, 0], abs=0.08)  # pot and seat have /t/


def test_sampled_outputs_keep_the_words_frequencies(monkeypatch):
    monkeypatch.setattr(recurrent, "SAMPLED_WORDS", 4)
    rare = [sw.Entry(c + v, (c, v), 1) for c in "tkbdgslr" for v in "aiu"]
    lexicon = [sw.Entry("pa", ("p", "a"), 8), sw.Entry("pi", ("p", "i"), 2), *rare]
    model = sw.Recurrent(lexicon, frequency_power=1)
    assert model.run("p").activations(["pa", "pi"])[0].values == pytest.approx([0.8, 0.2], abs=0.08)
    words = [entry.word for entry in lexicon]
    assert model.recognize(words).winner.tolist() == words


@pytest.mark.parametrize("name", ["trace", "british6k", "english"])
@pytest.mark.parametrize("kind", [sw.Recurrent, sw.PhonemeRecurrent])
def test_shipped_lexicons_train(kind, name):
    losses = kind(name, hidden=16, updates=20).losses
    assert losses[-1] < losses[0]


def test_a_given_phonology_supplies_the_features():
    phonology = sw.Phonology({"x": [[1, 0]], "y": [[0, 1]]})
    model = sw.Recurrent(["xy", "yy"], phonology=phonology, updates=100, pauses=0.5)
    assert model.run("x-").features.tolist() == [[1, 0, 0], [0, 0, 1]]
    assert model.recognize(["-xy", "-yy"]).winner.tolist() == ["xy", "yy"]


def test_phoneme_network_names_and_predicts_without_word_units(phoneme_model):
    assert len(phoneme_model.network.output) == 2 * len(phoneme_model.phonology.phonemes)
    run = phoneme_model.run("-kaS")
    assert [pick.word for pick in run.parse()] == ["k", "a", "S"]
    assert run.predictions(["a", "i"])[1].values == pytest.approx([0.5, 0.5], abs=0.1)
    assert run.predictions("S")[2].item() > 0.9


def test_coarticulation_can_be_turned_off_for_a_run(phoneme_model):
    def last(**options):
        return [phoneme_model.run(text, **options).features[-1] for text in ("st", "St")]

    assert not np.allclose(*last())
    np.testing.assert_array_equal(*last(coarticulation=0))


def test_figures_show_the_run(model, phoneme_model):
    run = model.run("sit")
    assert "seat" in [line.get_label() for line in run.plot().axes[0].lines]
    assert "k" in [line.get_label() for line in phoneme_model.run("ka").plot().axes[0].lines]
    units = diagram.network_data(run, 2).set_index("layer")
    assert units.loc["word"].iloc[0].tolist() == ["seat", pytest.approx(run.winner().activation)]
    np.testing.assert_allclose(units.loc["state"].activation, run.hidden[1, :4])
    assert "seat" in [text.get_text() for text in diagram.plot_network(run, 2).axes[1].texts]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"lexicon": ["-"]}, "at least one word"),
        ({"rates": []}, "rates must be a list of at least one"),
        ({"rates": (1, 0)}, "rates"),
        ({"hidden": 0}, "hidden"),
        ({"seed": -1}, "seed"),
        ({"hiden": 3}, "Did you mean 'hidden'"),
        ({"phonology": "gk"}, "no features for"),
        ({"lexicon": [sw.Entry("a", ("a",), 0)], "frequency_power": 1}, "frequency 0"),
    ],
)
def test_bad_arguments_are_named(model, changes, message):
    with pytest.raises(sw.InputError, match=message):
        model.replace(**changes)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.run("pz"), "Unknown phoneme 'z'"),
        (lambda m: m.run("pa", rate=1.5), "rate"),
        (lambda m: m.run("pa", coarticulation=1), "coarticulation"),
        (lambda m: m.run("pa" * 100_000, rate=20), "Split the stimulus"),
        (lambda m: m.run("pa").winner(2), "cycle"),
        (lambda m: m.run("pa").activations("dog"), "Unknown word"),
    ],
)
def test_bad_runs_are_named(model, call, message):
    with pytest.raises(sw.InputError, match=message):
        call(model)
