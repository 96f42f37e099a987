"""Changed rules and weights, against the plain equations with the same changes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import spokenword as sw
from reference import equations
from reference.edits import ON_ARRAYS, edited, expression, random_world

pytestmark = pytest.mark.filterwarnings("ignore::spokenword.OscillationWarning")
LAYERS = ("features", "phonemes", "words")
RULES = {
    "output": "activation",
    "update": "activation, net, decay, rest, step",
    "feature_net": "heard, from_phonemes, rivals",
    "phoneme_net": "from_features, from_words, rivals",
    "word_net": "from_phonemes, mismatching, rivals, word",
    "word_feedback": "output, word",
    "word_rivalry": "output, word",
    "word_load": "total",
    "resting_level": "word",
}


def compare(rng, bodies=None, constants=None, weights=()):
    sizes = rng.integers([2, 1, 2, 1, 1], [12, 6, 8, 80, 15])
    patterns, words, segments = random_world(rng, *sizes)
    k = {name: value * rng.uniform(0.5, 1.5) for name, value in equations.DEFAULTS.items()}
    k["substeps"], k["phoneme_to_feature"] = rng.integers(1, 3), rng.choice([0, 0, 0.02])
    slices, cycles = 6 * len(segments) + rng.integers(1, 40), rng.integers(20, 70)
    frequencies = rng.choice([1.0, 20.0, 300.0], len(words))
    lexicon = [sw.Entry(f"w{i}", word, frequencies[i]) for i, word in enumerate(words)]
    model = sw.Trace(lexicon, phonology=sw.Phonology(patterns), silence_word=False, **k)
    changes = {
        name: rng.choice([-0.5, 0, 1, 1, 1, 1.3], getattr(model, name).shape) for name in weights
    }
    if "feature_weights" in changes:
        changes["feature_weights"] *= 0.05 + model.feature_weights.values
    ours, theirs = sw.Trace.Rules, equations.Equations
    if bodies:
        ours = edited(ours, bodies, {"np": np, **constants})
        theirs = edited(theirs, bodies, ON_ARRAYS | constants)
    run = model.replace(rules=ours, **changes).run(" ".join(segments), cycles, slices)

    speech = equations.mock_speech([patterns[each] for each in segments], slices)
    k |= changes | {"frequencies": frequencies}
    expected = zip(*equations.simulate(speech, patterns, words, cycles, theirs, **k), strict=True)
    for layer, states in zip(LAYERS, expected, strict=True):
        assert_allclose(getattr(run, layer)(), states, rtol=0, atol=1e-9, err_msg=str(bodies))
    positive = np.sort(states[-1][states[-1] > 0])[::-1]  # the run's own state, not its replay
    assert_allclose([pick.activation for pick in run.leaders()], positive, rtol=0, atol=1e-9)


def random_edit(rng, rules=RULES):
    """Each rule gains a random term, times a constant of its own."""
    bodies = {}
    for name in rules:
        names = RULES[name].replace(
            "word", "word.length / 9, np.log10(word.frequency)", name != "phoneme_net"
        )
        term = f"{name}_gain * np.tanh({expression(rng, names.split(', '), 3)})"
        term += " * step" * (name == "update")
        bodies[f"{name}({RULES[name]})"] = f"super().{name}({RULES[name]}) + {term}"
    return bodies


@pytest.mark.parametrize("seed", range(36))
def test_random_edits_match_the_equations(seed):
    """One form of the rules, compiled once, with each term on alone and then with several."""
    rng = np.random.default_rng(seed)
    bodies = random_edit(np.random.default_rng(0))
    bodies["window(distance, spread)"] = (
        "(1 + bend) * super().window(distance, spread) ** (1 + bend)"
    )
    bodies["link(distance)"] = "super().link(distance) - bend * distance"
    is_on = np.arange(9) == seed % 9 if seed < 18 else rng.random(9) < 0.5
    gains = rng.choice([-1, 1], 9) * rng.uniform(0.002, 0.01, 9) * is_on
    constants = {f"{name}_gain": gain for name, gain in zip(RULES, gains, strict=True)}
    weights = ("feature_weights", "links_up", "links_down")
    compare(rng, bodies, constants | {"bend": 0.5 * (seed % 2)}, weights)


@pytest.mark.parametrize("seed", range(6))
def test_changed_feature_weights_match_the_equations(seed):
    compare(np.random.default_rng(seed), weights=["feature_weights"])


class Biased(sw.Trace.Rules):
    bias: float = 0.01

    def phoneme_net(self, from_features, from_words, rivals):
        return super().phoneme_net(from_features, from_words, rivals) + self.bias


def test_a_unit_with_only_a_bias_settles_where_the_closed_form_says():
    model = sw.Trace([], rules=Biased, bias=0.002, phoneme_inhibition=0, silence_word=False)
    level = model.run("-", 900, 99).phonemes("p").sel(cycle=900, slice=60).item()
    assert level == pytest.approx((0.002 - 0.03 * 0.1) / (0.002 + 0.03))


def test_added_parameters_are_like_any_others():
    model = sw.Trace(rules=Biased, bias=0.002)
    run = model.run("-pl^g-")
    assert run.activations().attrs["parameters"]["bias"] == 0.002
    assert run.attrs["rules"].startswith("Biased ") and "rules=Biased" in repr(model)
    table = sw.sweep(model, ["-pl^g-"], {"bias": [0, 0.002]})
    usual = sw.Trace().run("-pl^g-").winner().activation
    assert_allclose(table.activation, [usual, run.winner().activation])
    assert usual != pytest.approx(run.winner().activation)
    table = sw.sweep(model, ["-pl^g-"], {"rules": [None, Biased]})
    assert table.rules.tolist() == ["published", "Biased"]
    assert_allclose(table.activation, [usual, run.winner().activation])
    assert run.play().html and run.plot().axes


def test_a_redefined_rule_or_constant_takes_effect():
    constants, found = {"np": np, "BIAS": 0.002}, []
    head = "phoneme_net(from_features, from_words, rivals)"
    rules = edited(sw.Trace.Rules, {head: f"super().{head} + BIAS"}, constants)
    found.append(sw.Trace(rules=rules))
    rules.phoneme_net.__globals__["BIAS"] = 0.004
    found.append(sw.Trace(rules=rules))
    again = edited(sw.Trace.Rules, {head: f"super().{head} + 3 * BIAS"}, constants)
    found.append(sw.Trace(rules=again))
    assert len({model.attrs["rules"] for model in found}) == 3
    for model, bias in zip(found, (0.002, 0.004, 0.006), strict=True):
        assert model.run("-bi-").winner() == sw.Trace(rules=Biased, bias=bias).run("-bi-").winner()


def test_a_sweep_records_the_rules_that_it_ran():
    head = "phoneme_net(from_features, from_words, rivals)"
    old, new = (edited(sw.Trace.Rules, {head: f"super().{head} + K"}, {"K": k}) for k in (0, 0.002))
    model = sw.Trace(rules=old)
    table = sw.sweep(model, ["-bi-"], {"rules": [old, new]})
    assert old() != new() and old() == old()
    assert table.rules.tolist() == ["Edited 0", "Edited 1"]
    assert table.attrs["rules"] == [sw.Trace(rules=each).attrs["rules"] for each in (old, new)]
    old.phoneme_net.__globals__["K"] = 0.002
    again = sw.sweep(model, ["-bi-"], {"word_decay": [0.05]})
    assert (again.activation[0], again.attrs["rules"]) == (
        table.activation[1],
        table.attrs["rules"][1],
    )


def test_no_value_of_a_parameter_needs_another_compilation():
    usual = sw.Trace()
    for name, value in usual.parameters.to_dict().items():
        for other in [not value] if isinstance(value, bool) else [0, 1, 0.04, -0.3]:
            try:
                changed = usual.replace(**{name: other})
            except sw.InputError:
                continue
            assert changed.network.program._numba_type_ is usual.network.program._numba_type_, name


def test_the_published_rules_allow_every_shortcut():
    assert all(
        vars(sw.Trace().network.shortcuts)[name]
        for name in ("skips_features", "skips_phonemes", "input_is_shunted")
    )
    assert not sw.Trace(rules=Biased).network.shortcuts.skips_phonemes


def test_weights_follow_their_words_through_replace_and_sweep():
    usual = sw.Trace()
    weights = usual.feature_weights.copy()
    weights.loc["p"] = 0
    deaf = usual.replace(feature_weights=weights)
    assert deaf.replace(word_decay=0.04).run("-pl^g-").phonemes("p").max() < 0
    table = sw.sweep(
        deaf, ["-pl^g-"], {"word_to_phoneme": [0]}, measure=lambda run: run.phonemes("p").max()
    )
    assert table.value.item() <= -0.1 and "feature_weights" in table.attrs["connections"]
    table = sw.sweep(usual, ["-pl^g-"], {"feature_weights": [None, weights]})
    assert table.feature_weights.tolist() == [0, 1] and table.activation.is_monotonic_decreasing

    links = usual.links_up.copy()
    links.loc["plug", 0] = 0.25
    other = usual.replace(links_up=links).replace(lexicon={"slug": "sl^g", "plug": "pl^g"})
    assert other.links_up.values.tolist() == [[1, 1, 1, 1], [0.25, 1, 1, 1], [1, 0, 0, 0]]
    assert_array_equal(other.links_down, other.links_up > 0)


def test_the_diagram_has_the_live_weights():
    usual = sw.Trace(["pl^g"])
    changed = usual.replace(links_up=usual.links_up * 0.5, links_down=usual.links_down * 0)
    data = [
        sw.plot.trace_network_data(model, "-pl^g-", ("word", "pl^g", 12), words="pl^g")
        .query("layer == 'phoneme' and unit == 'p' and slice == 12")
        .iloc[0]
        for model in (usual, changed.replace(rules=Biased))
    ]
    assert_allclose([row.to_chosen for row in data], [0.1 / 2.625, 0.05 / 2.625])
    assert_allclose([row.from_chosen for row in data], [0.03 / 2.625, 0])
    drawn = (sw.plot.trace_network(m, "-pl^g-", ("word", "pl^g", 12)) for m in (usual, changed))
    assert len(set(map(sw.plot.to_svg, drawn))) == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda links: links.values[1:], "must have the shape"),
        (lambda links: links * np.nan, "must hold numbers"),
        (lambda links: links.drop_vars("pronunciation"), "needs the dimensions and labels"),
        (lambda links: links.loc[["-"]], "labels no weight"),
        (lambda links: "half", "array of numbers"),
    ],
)
def test_bad_weights_are_named(change, message):
    with pytest.raises(sw.InputError, match=f"links_up .*{message}"):
        sw.Trace(links_up=change(sw.Trace().links_up))


def test_weights_cannot_be_edited_in_place():
    links = sw.Trace().links_up.values.copy()
    model = sw.Trace(links_up=links)
    links[:] = 0
    assert model.links_up.any()
    for array in (model.links_up, model.links_down, model.feature_weights):
        with pytest.raises(ValueError, match=r"read-only|view"):
            array[0] = 0
