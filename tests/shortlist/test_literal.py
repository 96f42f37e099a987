"""Shortlist against the literal implementation and against closed forms."""

import itertools
import random

import pytest

import spokenword as sw
from reference import literal

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")  # oscillation, and no stress


def compare(model, segments, strong=(), kind=literal.Shortlist):
    k = model.parameters
    entries = list(model.lexicon.words)
    if k.entry_by_frequency:
        entries.sort(key=lambda entry: -entry.frequency)
    words = [literal.Word(w.word, w.phonemes, strong=frozenset(w.strong)) for w in entries]
    params = literal.Params(
        mismatch=-round(10 * k.mismatch),
        mid=round(10 * k.mid_class),
        max_candidates=k.candidates,
        mss_boost=round(10 * k.metrical_boost),
        mss_penalty=round(10 * k.metrical_penalty),
        **{name: getattr(k, name) for name in ("excitation", "inhibition", "decay", "iterations")},
        substeps=k.substeps,
        a_min=k.floor,
        a_max=k.ceiling,
        reset=k.reset,
        freeze=k.freeze,
    )
    reference = kind(words, params)
    expected = reference.run(segments, strong)
    run = model.run(" ".join("ˈ" * (i in strong) + each for i, each in enumerate(segments)))
    ours = [{} for _ in segments]
    for row in run.to_frame().itertuples():
        ours[row.segment][row.word, row.onset] = row.activation
    assert ours == expected  # bit for bit, so the oscillations agree too

    picks = []
    nodes = [node for node in reference.retired + reference.candidates() if node.act > 0]
    for node in sorted(
        nodes, key=lambda c: (-c.act, c.onset, model.lexicon.find(entries[c.index].pronunciation))
    ):
        if all(
            min(c.onset + c.length, node.onset + node.length) <= max(c.onset, node.onset)
            for c in picks
        ):
            picks.append(node)
    in_order = [(c.word.text, c.onset) for c in sorted(picks, key=lambda c: c.onset)]
    assert [pick[:2] for pick in run.parse()] == in_order


@pytest.mark.parametrize("stimulus", ["ʃɪpɪŋkwaɪəri###", "? ɪ g ə r ɛ <voiceless-stop> ###"])
def test_the_published_model_on_a_real_lexicon(stimulus):
    model = sw.Shortlist("british6k", preset="1994", substeps=1)
    compare(model, ["#" if s == "-" else s for s in model.lexicon.notation.read(stimulus).segments])


@pytest.mark.parametrize("seed", range(150))
def test_random_lexicons_stimuli_and_options(seed):
    rng = random.Random(seed)
    many = [f"x{index}" for index in range(90)]
    phonemes = rng.choice([["p", "t", "æ"], ["p", "t", "k", "m", "n", "æ", "ɪ"], ["m", *many]])
    markers, metrical = seed % 5 == 0, seed % 5 == 1
    longest = rng.choice([2, 5, 14])
    forms = {
        tuple(rng.choices(phonemes, k=rng.randint(1, longest))): None
        for _ in range(rng.randint(2, 120))
    }
    entries = [
        sw.Entry(
            f"w{i}",
            form,
            rng.randint(1, 9),
            tuple(n for n in range(len(form)) if i == 0 or rng.random() < 0.4),
        )
        for i, form in enumerate(forms)
    ]
    odd = ["?", "#", "<nasal>", "<voiceless-stop>", *rng.choice(entries).phonemes]
    clear = [p for entry in rng.choices(entries, k=4) for p in entry.phonemes]
    segments = [rng.choice(odd) if rng.random() < 0.15 else p for p in clear] + ["#"] * (seed % 3)
    model = sw.Shortlist(
        entries,
        candidates=rng.choice([1, 2, 5, 8, 30]),
        mismatch=rng.choice([0, 0.5, 1, 3, 5]),
        mid_class=rng.choice([0, 0.7, 1.4]),
        inhibition=rng.uniform(0, 0.3),
        excitation=rng.uniform(0.02, 0.1),
        decay=rng.uniform(0.1, 0.6),
        iterations=rng.randint(1, 8),
        substeps=[1, 1, 2, 4][seed % 4],  # a division by these is exact
        reset=rng.random() < 0.3,
        freeze=rng.random() < 0.4,
        entry_by_frequency=rng.random() < 0.3,
        floor=rng.choice([-0.3, -0.1]),
        ceiling=rng.choice([1, 2]),
        cohort_markers=markers,
        metrical_boost=metrical * rng.choice([0, 1, 2]),
        metrical_penalty=metrical * 0.7,
    )
    strong = {i for i in range(len(segments)) if rng.random() < 0.3}
    compare(model, segments, strong, literal.CohortShortlist if markers else literal.Shortlist)


@pytest.mark.parametrize(("stimulus", "score"), [("sɪgərɛt", 7), ("?ɪgərɛt", 6), ("ʃɪgərɛt", 3)])
@pytest.mark.parametrize("plausibility", [0, -0.05])
def test_a_word_with_no_rival_settles_at_the_closed_form(stimulus, score, plausibility):
    model = sw.Shortlist({"cigarette": "sɪgərɛt", "long": "m" * 12}, preset="1994")
    run, net = (
        model.run(stimulus + "###", context={"cigarette": plausibility}),
        0.05 * score + plausibility,
    )
    assert run.winner().activation == pytest.approx(net / (net + 0.3), abs=1e-9)


@pytest.mark.parametrize("seed", range(30))
def test_the_best_path_beats_every_other(seed):
    rng = random.Random(seed)
    words = {"".join(rng.choices("ptk", k=rng.randint(1, 4))): None for _ in range(9)}
    stimulus = "".join(rng.choices("ptk", k=7))
    spans = [(i, j) for i, j in itertools.combinations(range(8), 2) if stimulus[i:j] in words]

    def paths(start):
        yield 0, 0
        for first, end in spans:
            if first >= start:
                yield from ((score + end - first, count - 1) for score, count in paths(end))

    path = sw.Shortlist(list(words), best_path=True).run(stimulus).parse()
    assert path == sw.Shortlist(list(words)).run(stimulus).best_path()
    assert (sum(len(pick.word) for pick in path), -len(path)) == max(paths(0))
    assert all(a.onset + len(a.word) <= b.onset for a, b in itertools.pairwise(path))
