import dataclasses
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

import spokenword as sw


@pytest.fixture(scope="module")
def trace():
    return sw.Trace()


@pytest.mark.parametrize(
    ("stimulus", "words"),
    [
        ("-parti-", "party"),
        ("-par-ti-", "par tea"),
        ("-barti-", "bar tea"),
        ("-br^Sap-", "brush shop"),
        ("-SiS^t^baks-", "she shut a box"),
        ("-prad^kt-", "product"),
        ("-targ^t-", "target"),
        ("-^-", "a"),
        ("---", ""),
    ],
)
def test_parses_the_chapters_examples(trace, stimulus, words):
    assert " ".join(pick.word for pick in trace.run(stimulus).parse()) == words


@pytest.mark.parametrize(
    ("parameters", "options"),
    [
        ({"frequency_rest": 0.06}, {}),
        ({"attention_bias": -0.002}, {}),
        ({"processing_noise": 0.005}, {"seed": 1}),
        ({}, {"primes": {"plug": 100}}),
        ({}, {"context": {"tea": 0.01}}),
    ],
)
def test_a_parse_has_no_word_that_only_a_bias_has_raised(trace, parameters, options):
    assert [pick.word for pick in trace.replace(**parameters).run("-pl^g-", **options).parse()] == [
        "plug"
    ]


@pytest.mark.parametrize("frame", ["{}", "- {}", "{} -"])
def test_a_parse_holds_no_word_from_beyond_the_edges_of_the_speech(trace, frame):
    heard = trace.recognize([frame.format(word.pronunciation) for word in trace.lexicon.words])
    wrong = heard[heard.parse != [word.word for word in trace.lexicon.words]]
    assert set(wrong.parse) <= {"poor", "proper tea", "utterly"}  # the network's own mistakes


def test_a_huge_network_is_parsed_as_a_small_one_is(trace, monkeypatch):
    run = trace.run("-SiS^t^baks-")
    usual = run.parse()
    monkeypatch.setattr("spokenword.base.engine.parsing._MANY_ROWS", 0)
    assert run.parse() == usual


def test_raw_features_and_slow_speech_parse_as_text_does(trace):
    for run in (trace.run(trace.speech("pl^g").values), trace.run("pl^g", durations=1.1)):
        assert [pick.word for pick in run.parse()] == ["plug"]


@pytest.mark.parametrize("length", [5, 30, 120])
def test_a_parse_has_the_whole_utterance(trace, length):
    found = []
    for words in trace.lexicon.sample_sequences(240 // length, length, seed=0):
        run = trace.run(f"- {' '.join(word.pronunciation for word in words)} -")
        onsets = 12 + 6 * np.cumsum([0, *(len(word.phonemes) for word in words[:-1])])
        picks = {(pick.word, 6 * (pick.onset // 6)) for pick in run.parse()}
        found += [(word.word, at) in picks for word, at in zip(words, onsets, strict=True)]
        assert run.summary()["parse"] == " ".join(pick.word for pick in run.parse())
    assert np.mean(found) > 0.88


def test_a_parse_reads_the_cycle_asked_for(trace):
    run = trace.run("-parti-")
    assert run.parse(36) == trace.run("-parti-", cycles=36).parse() != run.parse()
    assert run.winner(36).activation == run.words().drop_sel(word="-").sel(cycle=36).max()


def test_stepping_through_the_cycles_gives_each_ones_winner(trace):
    run = trace.run("-parti-")
    best = run.words().drop_sel(word="-").max(["word", "slice"])
    assert [run.winner(cycle).activation for cycle in best.cycle.values] == best.values.tolist()


def test_the_winner_is_never_silence(trace):
    run = trace.run("----")
    assert run.leaders()[0].word == "-"
    assert run.winner().activation == run.words().drop_sel(word="-")[-1].max()
    assert sw.Trace([]).run("-a-").winner() is None


def test_arrays_are_labelled(trace):
    run = trace.run("-[b/p]l^g-", cycles=99, slices=99)
    assert run.words(["plug", "bl^d"]).sizes == {"cycle": 99, "word": 2, "slice": 33}
    assert run.phonemes().sizes == {"cycle": 99, "phoneme": 15, "slice": 33}
    assert run.features().sizes == {"cycle": 99, "dimension": 7, "value": 9, "slice": 99}
    assert run.words("plug").cycle[0] == 1
    assert run.words("plug").attrs["parameters"] == trace.parameters.to_dict()
    assert (run.words(["pl^g", "plug"]).diff("word") == 0).all()


def test_alignments(trace):
    run = trace.run("-barti-")
    words = run.words(["bar", "tea"])
    assert_allclose(run.activations(["bar", "tea"], 12), words.sel(slice=12))
    assert_allclose(run.activations(["bar", "tea"], "cycle"), words.max("slice"))
    assert_allclose(run.activations("tea")[:, 0], words.sel(word="tea", slice=30))
    assert_allclose(run.activations(["tea", "luck"])[:, 1], run.activations("luck", 30)[:, 0])
    assert_allclose(run.activations(align="best").max("cycle"), run.words().max(["cycle", "slice"]))
    assert_allclose(run.activations(align="cycle"), run.words().max("slice"))


@pytest.mark.filterwarnings("ignore::spokenword.OscillationWarning")
def test_a_winner_is_read_where_it_won_even_off_the_inputs_place():
    run = sw.Trace(preset="chapter").run("-targ^t", 48, 60)
    assert run.winner().onset != 12
    assert run.activations("target")[-1, 0] == run.winner().activation


def test_frequency_at_the_decision_scales_response_strengths():
    entries = [sw.Entry("sleep", tuple("slip"), 985), sw.Entry("sleet", tuple("slit"), 85)]
    run = sw.Trace(entries, frequency_decision=15).run("-sli-")
    assert_allclose(run.choices(["sleep", "sleet"])[-1], [3 / 5, 2 / 5])
    assert_allclose(run.choices(), run.choices(["sleep", "sleet"]))


def test_the_default_size_is_as_good_as_a_far_larger_one(trace):
    for word in trace.lexicon.sample(30, seed=0):
        stimulus = f"- {word.pronunciation} -"
        fitted, roomy = trace.run(stimulus).winner(), trace.run(stimulus, slices=240).winner()
        assert fitted.word == roomy.word
        assert fitted.activation == pytest.approx(roomy.activation, abs=0.002)


def test_a_long_utterance_fits(trace):
    run = trace.run("-" + "baks-" * 60)
    assert [pick[:2] for pick in run.parse(120)[:2]] == [("box", 12), ("box", 42)]
    assert [pick[:2] for pick in run.parse()] == [("box", 12 + 30 * n) for n in range(60)]
    assert run.leaders()[0].onset > 1500


def test_the_silence_word_is_added_unless_told():
    assert sw.Trace(["ba"]).run("-ba-").words().word.values.tolist() == ["ba", "-"]
    assert sw.Trace(["-", "ba"]).run("-ba-").words().word.values.tolist() == ["-", "ba"]
    assert sw.Trace(["ba"], silence_word=False).run("-ba-").words().sizes["word"] == 1


@pytest.mark.filterwarnings("ignore::spokenword.OscillationWarning")
@pytest.mark.parametrize("lexicon", [["ba"], {"ship": "ʃɪp"}])
def test_noise_excites_every_phoneme_alike(lexicon):
    phonemes = sw.Trace(lexicon, word_to_phoneme=0).run("?").phonemes().drop_sel(phoneme="-")
    assert phonemes.max() > -0.1
    assert phonemes.std("phoneme").max() < 1e-12


def test_blends_and_mid_classes_are_means_of_patterns(trace):
    b, p, d, g = (trace.speech(each).values for each in "bpdg")
    assert_allclose(trace.speech("[b/p 0.3]").values, 0.7 * b + 0.3 * p)
    assert_allclose(trace.speech("<voiced-stop>").values, (b + d + g) / 3)


def test_durations_stretch_triangles_and_move_peaks(trace):
    speech = trace.speech("-ba", durations=[1, 2, 0.5])
    assert speech.peaks == (6, 15, 22.5)
    assert_allclose(speech.values[[3, 9, 15, 27], 0, 3], [0, 0.5, 1, 0])


def test_gates_splices_and_raw_arrays(trace):
    plug, blush = trace.speech("-pl^g-"), trace.speech("-bl^S-")
    assert_allclose(plug.splice(blush, 18).values, trace.speech("-pl^S-").values)
    gated = plug.gate(20).values
    assert (gated[:21] == plug.values[:21]).all()
    assert not gated[21:].any()
    assert trace.run(plug.values, 60, 60).winner() == trace.run("-pl^g-", 60, 60).winner()


def numbered(count, symbols="pbtdkgsrla"):
    return [" ".join(symbols[int(digit)] for digit in f"{n:05}") for n in range(count)]


def test_the_default_gain_is_published_up_to_1000_words_and_then_falls_smoothly():
    models = [sw.Trace(numbered(count)) for count in (10, 1000, 1001, 4000)]
    gains = [model.parameters.word_to_phoneme for model in models]
    assert gains[:2] == [0.03, 0.03]
    assert gains[2:] == pytest.approx([30 / 1001, 30 / 4000])
    inhibitions = [model.parameters.word_inhibition for model in models]
    assert inhibitions == pytest.approx([0.03, 0.03, 0.03 / 1.001**0.25, 0.03 / 2**0.5])
    assert [model.parameters.substeps for model in models] == [1, 1, None, None]
    assert models[0].replace(lexicon=models[3].lexicon).parameters == models[3].parameters


def test_a_value_that_is_set_is_used_as_given():
    k = sw.Trace("british6k", word_to_phoneme=0.03, word_inhibition=0.03).parameters
    assert (k.word_to_phoneme, k.word_inhibition) == (0.03, 0.03)


def test_english_is_recognised_with_nothing_set():
    model = sw.Trace("english")
    words = model.lexicon.sample(200, seed=2027)
    heard = model.recognize([f"- {word.pronunciation} -" for word in words], threads=2)
    assert len(model.lexicon.words) >= 20_000
    assert (heard.winner == [word.word for word in words]).mean() >= 0.98


def test_reading_out_a_few_words_does_not_store_them_all():
    model = sw.Trace("english")
    stimulus = model.lexicon.transcribe("- ship inquiry -")
    model.run(stimulus).words("ship")
    tracemalloc.start()
    model.run(stimulus).words(["ship", "inquiry"])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50e6


def test_a_language_of_ones_own():
    phonology = sw.Phonology({"kʷʰ": [[1, 0], [1, 0]] * 4, "aa": [[0, 1], [0, 1]] * 4})
    model = sw.Trace({"one": "kʷʰaa", "two": "aa kʷʰ"}, phonology=phonology)
    assert list(model.recognize(["-kʷʰaa-", "-aakʷʰ-"]).winner) == ["one", "two"]


def test_parameters_are_frozen(trace):
    with pytest.raises(dataclasses.FrozenInstanceError):
        trace.parameters.word_decay = 0


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.run("-plxg-"), "'x'.*Valid: p, b"),
        (lambda m: m.run(" "), "empty"),
        (lambda m: m.run("-<nasal>-"), "<nasal> has no meaning"),
        (lambda m: m.run("-pl^g-", slices=36), "36 slices is too short.*at least 37"),
        (lambda m: m.run("-a-", cycles=0), "cycles must be a whole number from 1"),
        (lambda m: m.run("-a-", cycles=10**9), "cycles"),
        (lambda m: m.run("a" * 5000), "Too many slices"),
        (lambda m: m.run("-a-", durations=[1, 2]), "3 segments"),
        (lambda m: m.run(np.zeros((9, 3, 3))), r"shape \(slices, 7, 9\)"),
        (lambda m: m.run(np.full((9, 7, 9), np.nan)), "Feature input"),
        (lambda m: m.run("-a-").words(["plugg"]), "'plugg'.*Did you mean 'plug'"),
        (lambda m: m.run("-a-").phonemes(["x"]), "phoneme 'x'"),
        (lambda m: m.run("-a-").activations(align=13), "align must be"),
        (lambda m: m.run("-a-").parse(999), "cycle must be"),
        (lambda m: m.run("-a-", primes={"zebra": 1}), "'zebra'"),
        (lambda m: m.run("a" * 600).words(), "would take.*Name the words"),
        (lambda m: m.replace(word_decay=2), "word_decay must be.*from 0 to 1, not 2"),
        (lambda m: m.replace(word_decay=float("nan")), "word_decay"),
        (lambda m: m.replace(word_decay=10**400), "word_decay"),
        (lambda m: m.replace(silence_word="no"), "silence_word must be True or False"),
        (lambda m: m.run("-a-").choices(["plug", "pl^g"]), "the same word"),
        (lambda m: m.recognize({"plug": "-pl^g-"}), "Give a list, not a dict"),
        (lambda m: m.recognize(["-a-"], input_noise=1), "input_noise is a parameter"),
        (lambda m: m.recognize(["-a-"], cycle=9), "Did you mean 'cycles'"),
        (lambda m: sw.luce([0.1, 0.5]), "labelled array"),
        (lambda m: m.replace(word_rest=-0.5), "word_rest must lie from the floor"),
        (lambda m: m.replace(word_inhibiton=0.1), "Did you mean 'word_inhibition'"),
        (lambda m: m.replace(spread=(6, 6)), "one for each of power"),
        (lambda m: m.replace(preset="jtrase"), "Did you mean 'jtrace'"),
        (lambda m: m.replace(phonology="gk"), "no features for"),
        (lambda m: m.recognize(["-a-", "-x-"], threads=2), "Stimulus 2 of 2"),
    ],
)
def test_bad_input_is_named(trace, call, message):
    with pytest.raises(sw.InputError, match=message):
        call(trace)


def test_a_run_is_not_biased_by_the_one_before():
    model = sw.Trace(prime_rest=0.06)
    for bias in ("context", "context", "primes", "context"):
        for word in ("plug", "plug", "blush"):
            options = {bias: {word: 0.01 if bias == "context" else 1}}
            again, fresh = (each.run("-[b/p]l^-", **options) for each in (model, model.replace()))
            assert again.leaders() == fresh.leaders()
