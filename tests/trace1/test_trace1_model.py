import dataclasses
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import spokenword as sw
from spokenword.trace1 import learning, network
from spokenword.trace1 import model as model_module
from spokenword.trace1.power import ceiling, doubt, power
from spokenword.trace1.recordings import Recording

RECORDINGS = Path(__file__).parents[2] / "stimuli/recordings"


@pytest.fixture(scope="module")
def tokens():
    return sw.read_recordings(RECORDINGS / "malayalam-ptk")


@pytest.fixture(scope="module")
def model(tokens):
    return sw.TraceI(tokens)


def step(activation, net, decay):
    room = np.where(net > 0, 1 - activation, activation + 0.3)
    return np.clip(activation + net * room - decay * activation, -0.3, 1)


def excitatory(weights):
    return weights.clip(min=0) / weights.max((-3, -2, -1), keepdims=True)


def literal_run(model, recording):
    """The chapter's description with no short cuts: every detector runs, and weights are mixed."""
    p, known = model.parameters, model.knowledge
    stops, centres = len(known.consonants), np.arange(0, 100, 3)
    features, phonemes = np.zeros((100, 15, 8)), np.zeros((len(known.invariant), 34))
    for cycle in range(p.cycles):
        sent, active = features.clip(min=0), phonemes.clip(min=0)
        feature_net = -p.feature_inhibition * (sent.sum(2, keepdims=True) - sent)
        for dimension in range(15 if cycle < 100 else 0):
            value = recording.acoustics[cycle, dimension]
            feature_net[cycle, dimension, sum(value > known.boundaries[:, dimension])] += 1
        padded, net = np.pad(sent, [(7, 7), (0, 0), (0, 0)]), np.zeros_like(phonemes)
        fed_back = np.zeros_like(padded)
        for unit, centre in enumerate(centres):
            weights, back = known.invariant.copy(), excitatory(known.invariant)
            if p.modulation:
                near = [other for other in range(34) if 0 < abs(other - unit) <= p.context_reach]
                context = (phonemes if p.signed_context else active)[stops:, near]
                strengths = np.exp(p.context_gain * context.sum(1))
                weights[:stops] = np.average(known.by_vowel, 0, strengths)
                back[:stops] = np.average(excitatory(known.by_vowel), 0, strengths)
            fed_back[centre : centre + 15] += np.tensordot(active[:, unit], back, 1)
            support = (weights * padded[centre : centre + 15]).sum((1, 2, 3))
            load = active @ (np.maximum(15 - abs(centres - centre), 0) / 15)
            rivals = load.sum() - load
            net[:, unit] = p.feature_to_phoneme * support - p.phoneme_inhibition * rivals
        feature_net += p.phoneme_to_feature * fed_back[7:-7]
        features = step(features, feature_net, p.feature_decay)
        phonemes = step(phonemes, net, p.phoneme_decay)
    return features, phonemes


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"modulation": False, "cycles": 60},
        {"phoneme_to_feature": 0.1, "feature_inhibition": 0, "cycles": 60},
        {"signed_context": True, "context_reach": 5, "feature_decay": 0.05, "cycles": 60},
    ],
)
def test_the_network_equals_a_literal_one(model, changes):
    model = model.replace(**changes)
    run = model.run(RECORDINGS / "malayalam-ptk/ka-2.flac")
    features, phonemes = literal_run(model, run.recording)
    assert phonemes.max() > 0.1
    np.testing.assert_allclose(run.phonemes()[-1], phonemes, atol=1e-12)
    np.testing.assert_allclose(run.features()[-1], features.transpose(1, 2, 0), atol=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_the_perceptron_meets_its_margin_on_separable_patterns(seed):
    rng = np.random.default_rng(seed)
    patterns = np.eye(8)[rng.integers(8, size=(6, 4, 30))].reshape(6, 4, -1)
    targets = rng.choice([-1, 1], (6, 4, 3))
    weights, converged = learning.perceptron(patterns, targets, sw.TraceIParameters(), rng)
    assert converged
    assert (targets * (patterns @ weights.T)).min() >= 1 - 1e-9


def test_the_perceptron_cannot_learn_exclusive_or():
    patterns = np.eye(8)[[[0, 0], [0, 7], [7, 0], [7, 7]]].reshape(4, 1, -1)
    targets = np.reshape([-1, 1, 1, -1], (4, 1, 1))
    rng = np.random.default_rng(0)
    assert not learning.perceptron(patterns, targets, sw.TraceIParameters(), rng)[1]


def test_modulation_solves_a_cue_that_reverses_with_the_vowel():
    """As in Liberman's /pi/ and /ka/: one burst, whose stop depends on the vowel that follows."""
    rng, tokens = np.random.default_rng(0), []
    for name, burst, vowel in 6 * [("pi", 9, 9), ("ka", 9, -9), ("ki", -9, 9), ("pa", -9, -9)]:
        acoustics = rng.normal(size=(100, 15))
        acoustics[19:28, 1:] += burst
        acoustics[36:, 1:] += vowel
        tokens.append(Recording(name, *name, acoustics))
    scores = sw.TraceI.cross_validate(tokens, folds=3).groupby("condition").correct.mean()
    assert scores["modulated"] == 1
    assert scores["invariant"] <= 0.75


def test_training_tokens_are_parsed_as_their_syllables(model, tokens):
    frame = model.recognize(tokens, threads=2)
    assert list(frame.stimulus) == [token.name for token in tokens]
    assert list(frame.winner) == [token.name[0] for token in tokens]
    assert list(frame.parse) == [" ".join(token.name[:2]) for token in tokens]
    assert frame.correct.all()
    assert frame.activation[17] == pytest.approx(model.run(tokens[17]).winner().activation)


def test_feedback_slows_the_decay_of_the_features_that_were_heard(model, tokens):
    alone = model.replace(phoneme_to_feature=0).run(tokens[0]).features()[-1]
    fed = model.run(tokens[0]).features()[-1]
    assert np.allclose(alone.max("value"), 0.998 ** (119 - np.arange(100)))
    assert fed.max("value").mean() > alone.max("value").mean() + 0.005
    assert fed.argmax("value").equals(alone.argmax("value"))


def test_an_untrained_vowel_activates_the_trained_ones():
    spanish = sw.read_recordings(RECORDINGS / "spanish-bdg")
    new = [token for token in spanish if token.vowel == "e"]
    model = sw.TraceI([token for token in spanish if token not in new])
    assert model.recognize(new).vowel_heard.notna().all()
    assert model.replace(vowel_margin=1).recognize(new).vowel_heard.isna().all()


def test_the_vowel_that_is_heard_gets_most_of_the_weights(model, tokens):
    frame = model.recognize(tokens)
    assert frame.vowel_active.all()
    assert frame.vowel_share.min() > 0.9
    np.testing.assert_allclose(model.replace(context_gain=0).recognize(tokens).vowel_share, 1 / 3)


def test_no_sample_can_find_a_gain_that_would_pass_100_percent():
    assert ceiling([1] * 79 + [0] * 21) == ""
    assert "90% right" in ceiling([1] * 9000 + [0] * 1000)


def test_power_is_the_share_of_simulated_studies_that_find_the_gain():
    studies = np.random.default_rng(0).choice([1, -1, 0], (1000, 100), p=[0.16, 0.05, 0.79])
    found = np.mean([sw.mean_interval(gains).low > 0 for gains in studies])
    assert power(np.repeat([1, -1, 0], [16, 5, 79])) == pytest.approx(found, abs=0.04)


@pytest.mark.parametrize(
    ("counts", "reason"),
    [
        ([8, 5, 37], "holds both"),
        ([0, 0, 20], "only a 35% chance"),
        ([20, 20, 460], "^$"),
        ([0, 10, 10], "^$"),
    ],
)
def test_a_comparison_is_in_doubt_only_if_it_cannot_tell(counts, reason):
    gains = np.repeat([1, -1, 0], counts)
    assert re.search(reason, doubt(gains, *sw.mean_interval(gains)[1:]))


def test_a_label_plays_no_part_in_recognition(model, tokens):
    unnamed = dataclasses.replace(tokens[0], consonant=None, vowel=None)
    assert model.run(unnamed).phonemes().equals(model.run(tokens[0]).phonemes())
    assert model.recognize(unnamed).correct[0] is None


def test_nothing_wins_before_the_speech_arrives(model, tokens):
    run = model.run(tokens[0])
    assert run.winner(cycle=1) is None
    assert run.parse(cycle=1) == []
    # Feedback reaches ahead of the speech, but only faintly.
    assert run.features().sel(cycle=30, slice=slice(30, None)).max() < 0.05


def test_a_missing_syllable_keeps_the_invariant_weights(tokens):
    known = sw.TraceI([token for token in tokens if token.syllable != "ki"]).knowledge
    k, i, a = known.consonants.index("k"), known.vowels.index("i"), known.vowels.index("a")
    np.testing.assert_array_equal(known.by_vowel[i, k], known.invariant[k])
    assert not np.allclose(known.by_vowel[a, k], known.invariant[k])


def test_value_ranges_hold_equal_shares_of_the_training_slices(model, tokens):
    detected = network.detect(np.array([t.acoustics for t in tokens]), model.knowledge.boundaries)
    np.testing.assert_allclose(detected.mean((0, 1)), 1 / 8, atol=0.01)


def test_each_token_is_scored_once_by_a_model_that_never_met_it(tokens, monkeypatch):
    trained = []

    def spy(recordings, *rest):
        trained.append({recording.name for recording in recordings})
        return learning.learn(recordings, *rest)

    monkeypatch.setattr(model_module, "learn", spy)
    frame = sw.TraceI.cross_validate(tokens, folds=3, seed=4)
    names = {token.name for token in tokens}
    assert Counter(frame.stimulus) == dict.fromkeys(names, 2)
    assert trained == [names - set(group.stimulus) for _, group in frame.groupby("fold")]
    assert all(len({name[:2] for name in fold}) == 9 for fold in trained)
    pd.testing.assert_frame_equal(frame, sw.TraceI.cross_validate(tokens, folds=3, seed=4))


def test_replace_trains_again_only_if_learning_changes(model, tokens):
    assert model.replace(modulation=False).knowledge is model.knowledge
    assert model.parameters.modulation
    fresh = sw.TraceI(tokens, spill=0).knowledge.invariant
    np.testing.assert_array_equal(model.replace(spill=0).knowledge.invariant, fresh)


def test_the_plot_has_a_letter_for_each_active_unit(model, tokens):
    run = model.run(tokens[0])
    letters = Counter(text.get_text() for text in run.plot().axes[0].texts)
    active = (run.phonemes()[-1] > 0).sum("slice").to_series()
    assert letters == active[active > 0].to_dict()


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda m, t: m.replace(context_gain=-1), "context_gain must be"),
        (lambda m, t: m.replace(modulaton=False), "Did you mean 'modulation'"),
        (lambda m, t: m.run(t), "one recording, not 18"),
        (lambda m, t: m.run(3), "takes recordings"),
        (lambda m, t: m.run(np.zeros(800)), "takes recordings"),
        (lambda m, t: m.run(t[0]).phonemes("z"), "Unknown phoneme 'z'"),
        (lambda m, t: m.run(t[0]).parse(121), "cycle must be"),
        (lambda m, t: sw.TraceI(t[:6]), "two different consonants"),
        (lambda m, t: sw.TraceI.cross_validate(t[1:]), "only one of ka"),
    ],
)
def test_bad_input_is_explained(model, tokens, act, message):
    with pytest.raises(sw.InputError, match=message):
        act(model, tokens)


def test_the_example_in_the_docs_runs(monkeypatch):
    monkeypatch.chdir(RECORDINGS.parents[1])
    page, names = Path("docs/trace1.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["run"].features().shape == (120, 15, 8, 100)
    assert names["scores"].correct.mean() > 0.5


def test_it_can_be_swept_and_keeps_time_from_the_release(model, tokens):
    table = sw.sweep(model, tokens, {"modulation": [False, True]}, threads=2)
    expected = model.compare(tokens)
    assert table.winner.tolist() == expected.winner.tolist()
    np.testing.assert_allclose(table.lead, expected.lead, atol=1e-12)
    run = model.run(tokens[0])
    assert run.in_ms(run.phonemes()).ms.values[[18, 19]].tolist() == [0, 5]
