"""TRACE against the authors' program, the plain equations and a unit-by-unit network."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import spokenword as sw
from reference import equations, units
from reference.edits import random_world

ROOT = Path(__file__).parents[2]
SMALL, SLEX = ROOT / "tests/data/expected-small.npz", ROOT.parent / "shared/trace/expected-slex.npz"
pytestmark = pytest.mark.filterwarnings("ignore::spokenword.OscillationWarning")
LAYERS = ("features", "phonemes", "words")


def cases(path):
    return json.loads(str(np.load(path)["cases"])) if path.exists() else {}


@pytest.mark.parametrize(("path", "name"), [(p, name) for p in (SMALL, SLEX) for name in cases(p)])
def test_matches_the_authors_program(path, name):
    stored, case = np.load(path), cases(path)[name]
    phonology = sw.read_phonology(case["features"].removeprefix("features-").removesuffix(".csv"))
    phonology = phonology.with_sounds(equations.read_patterns(ROOT / "stimuli/continuum-gk.csv"))
    model = sw.Trace(case["words"], phonology=phonology, silence_word=False, **case["parameters"])
    stimulus = " ".join(f"[{each}]" if "/" in each else each for each in case["segments"])
    run = model.run(stimulus, case["cycles"][-1], case["slices"])
    layers = [layer for layer in LAYERS if f"{name}.{layer}" in stored]
    assert layers
    for layer in layers:
        ours = getattr(run, layer)().sel(cycle=case["cycles"])
        assert_allclose(ours, stored[f"{name}.{layer}"], rtol=0, atol=1e-9)


def test_the_jtrace_preset_gives_the_numbers_of_tracejs():
    expected = pd.read_csv(ROOT / "tests/data/expected-tracejs.csv", keep_default_na=False)
    run = sw.Trace(expected.word.unique(), preset="jtrace").run("-l^g^d-", 90, 99)
    ours = (
        run.words().sel(slice=12).to_series()[list(zip(expected.cycle, expected.word, strict=True))]
    )
    assert_allclose(ours, expected.activation, atol=0.001)


@pytest.mark.parametrize("seed", range(40))
def test_matches_the_equations_on_random_models(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers([2, 1, 2, 1, 1], [20, 10, 12, 150, 16])
    patterns, words, segments = random_world(rng, *sizes)
    k = {name: value * rng.uniform(0.5, 1.5) for name, value in equations.DEFAULTS.items()}
    k["substeps"] = [1, 1, 2, 3][seed % 4]
    k["phoneme_to_feature"] = rng.choice([0, 0.04])
    for name in ("feature_rest", "phoneme_rest", "word_rest"):
        k[name] = rng.choice([k[name], k[name], 0, 0.02])
    slices, cycles = 6 * len(segments) + rng.integers(1, 40), rng.integers(1, 90)

    lexicon = [sw.Entry(f"w{index}", word) for index, word in enumerate(words)]
    model = sw.Trace(lexicon, phonology=sw.Phonology(patterns), silence_word=False, **k)
    run = model.run(" ".join(segments), cycles, slices)
    speech = equations.mock_speech([patterns[each] for each in segments], slices)
    expected = zip(*equations.simulate(speech, patterns, words, cycles, **k), strict=True)
    for layer, states in zip(LAYERS, expected, strict=True):
        assert_allclose(getattr(run, layer)(), states, rtol=0, atol=1e-9)
    # The run's own final state, and not only its replay.
    positive = np.sort(states[-1][states[-1] > 0])[::-1]
    assert_allclose([pick.activation for pick in run.leaders()], positive, rtol=0, atol=1e-9)


def test_matches_the_equations_on_a_large_lexicon():
    rng, patterns = np.random.default_rng(0), sw.read_phonology("authors").patterns
    drawn = ("".join(rng.choice(list(patterns)[:-1], rng.integers(3, 10))) for _ in range(5000))
    words = [*dict.fromkeys(drawn), "-"]
    published = {"word_inhibition": 0.03, "substeps": 1}
    run = sw.Trace(words, word_to_phoneme=0.0015, **published).run(f"-{words[0]}-", 80, 99)
    speech = equations.mock_speech([patterns[each] for each in f"-{words[0]}-"], 99)
    *_, last = equations.simulate(speech, patterns, words, 80, word_to_phoneme=0.0015)
    assert_allclose(run.phonemes()[-1], last[1], rtol=0, atol=1e-9)
    assert_allclose(run.words(words[:50])[-1], last[2][:50], rtol=0, atol=1e-9)


OPTIONS = {
    "linear_word_inhibition": True,
    "word_inhibition_cap": np.inf,
    "normalize_phoneme_input": True,
    "floor": -0.2,
    "ceiling": 1.5,
    "spread": (3, 8.5, 24),
    "frequency_rest": 0.02,
    "frequency_weight": 0.13,
    "prime_weight": 0.1,
    "rest_constant": 2,
    "attention_gain": 0.7,
    "attention_bias": -0.003,
    "length_normalization": True,
    "phoneme_to_feature": 0.03,
}


@pytest.mark.parametrize("chosen", [*([name] for name in OPTIONS), list(OPTIONS)], ids="+".join)
def test_each_option_follows_its_rule(chosen):
    rng = np.random.default_rng(len("".join(chosen)))
    patterns, words, _ = random_world(rng, 5, 3, 4, 9, 4)
    frequency, prime = rng.uniform(1, 300, len(words)), np.zeros(len(words))
    context = np.zeros(len(words))
    if "prime_weight" in chosen:
        prime[1], context[2] = 40, 0.01
    lexicon = [sw.Entry(f"w{i}", word, frequency[i]) for i, word in enumerate(words)]
    options = {name: OPTIONS[name] for name in chosen}
    model = sw.Trace(lexicon, phonology=sw.Phonology(patterns), silence_word=False, **options)
    segments, k = ["-", *words[0], "-"], model.parameters
    biases = {"primes": {"w1": 40}, "context": {"w2": 0.01}} if prime.any() else {}
    run = model.run(" ".join(segments), 50, 53, **biases)

    distance = abs(np.arange(53)[:, None, None] - 6 * np.arange(1, len(segments) + 1)[:, None])
    heights = np.maximum(0, 1 - distance / (np.ones(3) * k.spread))
    speech = np.einsum("tsd,sdv->tdv", heights, [patterns[each] for each in segments])
    rests = k.word_rest + k.frequency_rest * np.log10(k.rest_constant + frequency)
    rests += k.prime_rest * np.log10(k.rest_constant + prime) * prime.any()
    weights = 1 + k.frequency_weight * np.log10(frequency)
    weights += k.prime_weight * np.log10(np.maximum(prime, 1))
    expected = units.simulate(speech, patterns, words, 50, k, rests, weights, context)
    for layer, state in zip(LAYERS, expected, strict=True):
        assert_allclose(getattr(run, layer)()[-1], state, rtol=0, atol=1e-9)
