"""A traced rule computes what Python does, in a kernel and in NumPy, or says briefly why not."""

import math
import pickle
import sys
from dataclasses import dataclass

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose

import spokenword as sw
from reference.edits import edited, expression
from spokenword.base.equations import Equations
from spokenword.engine.lanes import WIDTH, load, store
from spokenword.engine.program import rule

compiled = rule("f")
VALUES = [-40, -3, -2, -1, -0.3, -1e-9, 0, 1e-300, 1e-9, 0.3, 0.5, 1, 1.5, 2, 3, 40]
A, B = (each.ravel() for each in np.meshgrid(VALUES, VALUES))


@numba.njit
def apply(rules, a, b):
    results = np.empty(len(a))
    for at in range(0, len(a), WIDTH):
        store(results, at, compiled(rules, load(a, at), load(b, at)))
    return results


@pytest.mark.parametrize(
    "body",
    [
        "a ** b",
        "np.exp(20 * a) + np.log(b)",
        "np.log10(a) - np.log2(b) + np.log1p(a) * np.expm1(b / 9)",
        "a / b",
        "(a if a > b else -b) * (2 if 0 <= a < 1 or b == 3 else a ** 3)",
        "max(a, b, 0.4) - min([a * b, 1]) + (not a) + np.sign(b)",
        "np.where((a > 0) & ~(b >= 1) | (a != b), np.floor(a), +b)",
        "sum(n * np.square(a) for n in range(3)) + np.clip(b, None, 1) + np.float32(0.5) * a",
        *(expression(np.random.default_rng(seed), ["a", "b"], 5) for seed in range(8)),
    ],
)
def test_a_rule_computes_what_python_does(body):
    rules = edited(sw.Parameters, {"f(a, b)": body}, {"np": np})()
    equations = Equations(rules, {"f": ("a", "b")}, fused=True)
    with np.errstate(all="ignore"):
        expected = [float(rules.f(a, b)) for a, b in zip(A, B, strict=True)]
    for found in (apply(equations.program, A, B), equations.value("f", A, B)):
        assert_allclose(found, expected, rtol=1e-12, atol=1e-14)


def with_load(function):
    return sw.Trace(rules=type("Mine", (sw.Trace.Rules,), {"word_load": function}))


def endless(self, total):
    while total > 1:
        total = total / 2
    return total


def forgetful(self, total):
    total += 1


@pytest.mark.parametrize(
    ("function", "cause", "line"),
    [
        (lambda self, total: math.exp(total), "np.exp for math.exp", "math.exp(total)"),
        (lambda self, total: [1, 2][total], "not known until", "[1, 2][total]"),
        (lambda self, total: np.sin(total), "cannot use np.sin", "np.sin(total)"),
        (lambda self, total: total.mean(), "one unit's number", "total.mean()"),
        (lambda self, total: total * np.ones(3), "not on a ndarray", "np.ones(3)"),
        (lambda self, total: total * self.gian, "no attribute 'gian'", "self.gian"),
        (lambda self, total: total + np.random.rand(), "another result each time", "rand()"),
        (endless, "branches too often", "while total > 1:"),
        (forgetful, "return missing", "def forgetful"),
    ],
)
def test_a_rule_that_cannot_run_gets_two_lines(function, cause, line):
    with pytest.raises(sw.InputError) as caught:
        with_load(function)
    first, second = str(caught.value).splitlines()
    assert "Mine.word_load" in first and cause in first
    assert "test_tracing.py, line" in second and line in second


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"phoneme_nett": lambda self, a, b, c: a}, "Did you mean 'phoneme_net'"),
        ({"phoneme_output": lambda self, activation: 0}, "Unknown rule 'phoneme_output'"),
        ({"word_load": lambda self: 1}, r"method of \(self, total\)"),
        ({"word_rivalry": lambda self, word, output: 0}, r"method of \(self, output, word\)"),
        ({"word_rivalry": lambda self, output, word: len(word)}, "has no len"),
        ({"word_rivalry": lambda self, output, word: word == "plug"}, "which word"),
        ({"word_rivalry": lambda self, output, word: word.freq}, "only length, .*frequency"),
        ({"word_load": lambda self, total: setattr(self, "last", total)}, "or remember"),
        ({"cycles": 5, "__annotations__": {"cycles": int}}, "cycles is a rule or an argument"),
        ({"word_decay": 7}, "word_decay must be a finite number from 0 to 1"),
        ({"link": 0.5, "__annotations__": {"link": float}}, "link is a rule"),
        ({"update": lambda self, activation, net, decay, rest, step: net}, "by step"),
        ({"link": lambda self, distance: math.nan}, "finite number"),
    ],
)
def test_a_slip_in_a_subclass_is_named(members, message):
    with pytest.raises(sw.InputError, match=message):
        sw.Trace(rules=type("Mine", (sw.Trace.Rules,), members))


@pytest.mark.parametrize("rules", [sw.Shortlist.Rules, sw.Trace.Rules(), 3, "rules.py"])
def test_rules_must_be_a_subclass(rules):
    with pytest.raises(sw.InputError, match=r"file\.py:"):
        sw.Trace(rules=rules)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"word_decy": 0.1}, "Did you mean 'word_decay'"),
        ({"gain": 0.1, "__annotations__": {"gain": float}}, "No rule of Mine reads gain"),
    ],
)
def test_a_number_that_no_rule_reads_gives_a_warning(members, message):
    with pytest.warns(UserWarning, match=message):
        sw.Trace(rules=type("Mine", (sw.Trace.Rules,), members))


def test_a_rule_in_a_subclass_of_the_model_is_refused():
    with pytest.raises(sw.InputError, match=r"subclass of sw\.Trace\.Rules"):
        type("Mine", (sw.Trace,), {"word_load": lambda self, total: 0})


@pytest.mark.filterwarnings("error")
def test_a_file_of_rules_may_have_helpers_and_import_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", list(sys.path))
    (tmp_path / "my_costs.py").write_text("COST = 2")
    (tmp_path / "mine.py").write_text(
        "import spokenword as sw\nfrom my_costs import COST\n"
        "class Mine(sw.Shortlist.Rules):\n"
        "    gain: float = 0.5\n"
        "    @property\n"
        "    def half(self): return self.gain\n"
        "    def cost(self): return COST * self.half\n"
        "    def score(self, heard, *_): return sum(self.cost() for _ in 'ab')\n"
    )
    run = sw.Shortlist(["bit"], rules=f"{tmp_path / 'mine.py'}:Mine").run("bi")
    assert run.to_frame().score.max() == 4


@pytest.mark.filterwarnings("ignore::UserWarning")  # no rule reads these
def test_a_subclass_declares_parameters_in_any_usual_way():
    @dataclass(frozen=True)
    class Mine(sw.Trace.Rules):
        word_decay = 0.1
        gain: float = 2
        mode: str = "a"
        constant = 3

    k = sw.Trace(rules=Mine, gain=np.float32(0.5), mode="b", phoneme_decay=0.2).parameters
    assert (k.word_decay, k.gain, k.mode, k.phoneme_decay) == (0.1, 0.5, "b", 0.2)
    for changes, message in [({"constant": 1}, "give it a type"), ({"gain": "1"}, "a finite")]:
        with pytest.raises(sw.InputError, match=message):
            sw.Trace(rules=Mine, **changes)


def test_an_activation_that_is_no_number_is_an_error():
    class Mine(sw.Trace.Rules):
        def phoneme_net(self, from_features, from_words, rivals):
            return super().phoneme_net(from_features, from_words, rivals) + math.nan

    with pytest.raises(sw.InputError, match="Mine gave an activation that is not a finite"):
        sw.Trace(rules=Mine).run("-bi-")


@pytest.mark.parametrize("model", [sw.Trace, sw.Shortlist])
def test_a_model_can_go_to_another_process(model):
    model = model(["bit", "bid"])
    assert pickle.loads(pickle.dumps(model)).run("-bit-").winner() == model.run("-bit-").winner()
