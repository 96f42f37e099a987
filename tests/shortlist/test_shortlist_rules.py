"""Changed rules, against the literal implementation with the same changes."""

import itertools

import numpy as np
import pytest

import spokenword as sw
from reference import literal
from reference.edits import expression

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # oscillation, and no stress
PHONEMES = ["p", "t", "k", "m", "n", "æ", "ɪ"]


def compare(rng, form):
    """The search gets random tables, and each compiled rule a random term with a random gain."""
    symbols = [*PHONEMES, "?", "<nasal>", "-"]
    fit = {(a, b): 1 if a == b else rng.uniform(-3, 0.9) for a in symbols for b in PHONEMES}
    stress = {key: rng.uniform(-1, 1) for key in itertools.product([False, True], repeat=2)}
    entry = rng.uniform(-1.5, 2.5, 7)
    gains = rng.uniform(-0.03, 0.03, 3) * (rng.random(3) < 0.6)
    output_term, net_term, update_term = (
        eval(f"lambda {', '.join(names)}: np.tanh({expression(form, names, 3)})")
        for names in (["a"], ["score", "rivals", "length", "frequency"], ["a", "net"])
    )

    class Ours(sw.Shortlist.Rules):
        def score(self, heard, phoneme, its_class):
            return fit.get((heard, phoneme), 0)

        def stress_score(self, at_onset, word_is_strong):
            return stress[at_onset, word_is_strong]

        def may_enter(self, score, length):
            return score > entry[length]

        def output(self, activation):
            return super().output(activation) + gains[0] * output_term(activation)

        def word_net(self, score, rivals, word):
            term = net_term(score, rivals, word.length, word.frequency)
            return super().word_net(score, rivals, word) + gains[1] * term

        def update(self, activation, net, step):
            return super().update(activation, net + gains[2] * update_term(activation, net), step)

    class Theirs(literal.Shortlist):
        def score(self, word, onset):
            heard = self.input[onset : onset + len(word.phones)]
            at = [each - onset for each in self.strong if 0 <= each - onset < len(heard)]
            metre = sum(stress[offset == 0, offset in word.strong] for offset in at)
            return round(
                10 * (sum(map(fit.get, zip(heard, word.phones, strict=False))) + metre), 11
            )

        def may_enter(self, word, onset, score):
            return score / 10 > entry[len(word.phones)]

        def output(self, a):
            return super().output(a) + gains[0] * output_term(a)

        def net(self, c, rivals):
            term = net_term(c.score / 10, rivals, c.length, c.word.zipf)
            return super().net(c, rivals) + gains[1] * term

        def update(self, a, net):
            return super().update(a, net + gains[2] * update_term(a, net))

    drawn = (tuple(rng.choice(PHONEMES, rng.integers(1, 7)).tolist()) for _ in range(40))
    entries = [
        sw.Entry(f"w{i}", said, rng.uniform(0, 3), (0, int(rng.integers(len(said))))[i % 2 :])
        for i, said in enumerate(dict.fromkeys(drawn))
    ]
    room, reset, freeze = int(rng.choice([2, 5, 9])), rng.random() < 0.5, rng.random() < 0.5
    k = {"reset": reset, "freeze": freeze, "substeps": 4, "iterations": 3}
    segments = [*entries[0].phonemes, *rng.choice(symbols, 4).tolist(), *entries[1].phonemes]
    strong = np.flatnonzero(rng.random(len(segments)) < 0.3).tolist()
    words = [literal.Word(w.word, w.phonemes, w.frequency, frozenset(w.strong)) for w in entries]
    expected = Theirs(words, literal.Params(max_candidates=room, **k)).run(segments, strong)

    model = sw.Shortlist(entries, rules=Ours, candidates=room, **k)
    run = model.run(" ".join("ˈ" * (i in strong) + each for i, each in enumerate(segments)))
    ours = [{} for _ in segments]
    for row in run.to_frame().itertuples():
        ours[row.segment][row.word, row.onset] = row.activation
    assert any(ours)
    assert ours == [pytest.approx(each, rel=0, abs=1e-9) for each in expected]


@pytest.mark.parametrize("seed", range(30))
def test_random_edits_match_the_literal_implementation(seed):
    compare(np.random.default_rng(seed), np.random.default_rng(0))


def test_a_changed_score_needs_no_compiling_and_is_recorded():
    class Lenient(sw.Shortlist.Rules):
        slip: float = 1 / 3

        def score(self, heard, phoneme, its_class):
            return (
                self.slip
                if {heard, phoneme} == {"k", "g"}
                else super().score(heard, phoneme, its_class)
            )

    usual = sw.Shortlist({"cat": "kæt", "dog": "dɒg"})
    model = usual.replace(rules=Lenient)
    assert model.equations.program._numba_type_ is usual.equations.program._numba_type_
    rows = model.run("gæt").to_frame("cat")
    assert rows.score.iloc[-1] == pytest.approx(7 / 3, abs=1e-11)
    assert rows.attrs["rules"] != model.replace(slip=0.5).attrs["rules"]
    assert not usual.run("gæt").parse()


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"may_enter": lambda self, score, length: 1 < score < 3}, "any higher score"),
        ({"may_enter": lambda self, score, length: None}, "True or False"),
        ({"score": lambda self, *_: np.random.rand()}, "another result each time"),
        ({"score": lambda self, *_: None}, "must be a finite number"),
    ],
)
def test_a_search_that_cannot_run_is_refused(members, message):
    with pytest.raises(sw.InputError, match=message):
        sw.Shortlist(rules=type("Mine", (sw.Shortlist.Rules,), members))
