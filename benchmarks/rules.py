"""What changed rules and connections cost, to run and to compile."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from typing import Any

import numpy as np

import spokenword as sw
from benchmarks import ROOT
from benchmarks.timing import Setup, Table, duration, ratio, say, seconds

_SOUNDS = sw.read_phonology("english")


class Mismatch(sw.Trace.Rules):
    def word_net(self, from_phonemes: float, mismatching: float, *others: Any) -> float:
        return super().word_net(from_phonemes, mismatching, *others) - 0.02 * mismatching


class FrequentFeedback(sw.Trace.Rules):
    def word_feedback(self, output: float, word: Any) -> float:
        return output * np.log10(1 + word.frequency)


class Biased(sw.Trace.Rules):
    def phoneme_net(self, *sums: float) -> float:
        return super().phoneme_net(*sums) + 0.002


class Saturating(sw.Trace.Rules):
    def word_net(self, *arguments: Any) -> float:
        return 0.2 * np.tanh(super().word_net(*arguments) / 0.2)


class PowerRivalry(sw.Trace.Rules):
    def word_rivalry(self, output: float, word: Any) -> float:
        return output**1.8


class RestlessFeatures(sw.Trace.Rules):
    def feature_net(self, *sums: float) -> float:
        return super().feature_net(*sums) + 0.0015


class Similar(sw.Shortlist.Rules):
    def score(self, heard: str, phoneme: str, its_class: str | None) -> float:
        usual = super().score(heard, phoneme, its_class)
        if usual >= 0 or heard not in _SOUNDS.patterns:
            return usual
        one, other = _SOUNDS.pattern(heard), _SOUNDS.pattern(phoneme)
        return usual * abs(one - other).sum() / (one + other).sum()


class Compressed(sw.Shortlist.Rules):
    def word_net(self, score: float, rivals: float, word: Any) -> float:
        return super().word_net(4 * np.tanh(score / 4), rivals, word)


def changed(model: Any, name: str) -> Any:
    if name in globals():
        return model.replace(rules=globals()[name])
    rng, links = np.random.default_rng(0), (model.links_up, model.links_down)
    up, down = (each * (rng.random(each.shape) > 0.2) for each in links)
    return model.replace(links_up=up, links_down=down)


def _compiling(kind: Any, name: str) -> float:
    """A first run and its time courses, in a process with an empty cache."""
    code = (
        "import spokenword as sw; from benchmarks.rules import changed; "
        f"changed(sw.{kind.__name__}(), {name!r}).run('-bi-').activations()"
    )
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"NUMBA_CACHE_DIR": cache, "PYTHONWARNINGS": "ignore"}
        run = partial(subprocess.run, [sys.executable, "-c", code], check=True, cwd=ROOT)
        return seconds(partial(run, env=environment), 1)


def changes(setup: Setup) -> Table:
    yield "Change", "`trace` or `british6k`", "`english` or `british26k`", "From an empty cache"
    trace = {
        "Mismatch": "Mismatch inhibition",
        "FrequentFeedback": "Feedback by frequency",
        "lesion": "A lesion of 20% of the links",
        "Biased": "A bias on phonemes",
        "RestlessFeatures": "A bias on features",
        "Saturating": "tanh of a word's net input",
        "PowerRivalry": "Inhibition by output to the power 1.8",
    }
    shortlist = {"Similar": "A score from features", "Compressed": "tanh of the score"}
    for kind, lexicons, cases in (
        (sw.Trace, {"trace": 60, "english": 4}, trace),
        (sw.Shortlist, {"british6k": 200, "british26k": 200}, shortlist),
    ):
        inputs = []
        for lexicon, count in lexicons.items():
            model = kind(lexicon)
            stimuli = list(map(say, model.lexicon.sample_sequences(count, 2, setup.seed)))
            inputs.append((model, stimuli, seconds(partial(model.recognize, stimuli))))
        for name, label in cases.items():
            times = (seconds(partial(changed(m, name).recognize, s), 3) / t for m, s, t in inputs)
            yield f"{kind.__name__}: {label}", *map(ratio, times), duration(_compiling(kind, name))
