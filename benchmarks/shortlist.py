"""Shortlist against the literal implementation, and the cost of its options."""

from functools import partial
from typing import Any

import spokenword as sw
from benchmarks.timing import Setup, Table, duration, ratio, say, seconds
from reference import literal

LEXICONS = ("british6k", "british26k")


def _stimuli(count: int, words: int, seed: int) -> list[str]:
    """Words that both lexicons have, so that the two hear the same input."""
    sequences = sw.read_lexicon(LEXICONS[0]).sample_sequences(count, words, seed)
    return [say(sequence, "", "# # #") for sequence in sequences]


def _per_segment(model: sw.Shortlist, stimuli: list[str], threads: int = 1) -> float:
    segments = sum(len(stimulus.split()) for stimulus in stimuli)
    return seconds(partial(model.recognize, stimuli, threads), 3) / segments


def against_baseline(setup: Setup) -> Table:
    yield (
        "Input",
        "Segments a second, 26,000 words",
        "At `substeps=1`, against the literal version",
        "26,000 words against 6,000",
        "Two threads",
    )
    small, large = map(sw.Shortlist, LEXICONS)
    words = [literal.Word(word.word, word.phonemes) for word in large.lexicon.words]
    for name, count, length in (
        ("One word", 4000, 1),
        ("Five words", 1000, 5),
        ("1,000 segments", 32, 180),
        ("100,000 segments", 2, 18_000),
    ):
        stimuli, against = _stimuli(count, length, setup.seed), "–"
        ours = _per_segment(large, stimuli)
        if length <= 5:
            sample = [stimulus.split() for stimulus in stimuli[: 5 // length]]
            runs = (
                literal.Shortlist(words, literal.Params(reset=True, freeze=True)) for _ in sample
            )
            plain = sum(seconds(partial(r.run, s), 1) for r, s in zip(runs, sample, strict=True))
            same_steps = _per_segment(large.replace(substeps=1), stimuli)
            against = ratio(plain / sum(map(len, sample)) / same_steps)
        growth, speed_up = (
            ours / _per_segment(small, stimuli),
            ours / _per_segment(large, stimuli, 2),
        )
        yield name, f"{round(1 / ours, -2):,.0f}", against, ratio(growth), ratio(speed_up)


def options(setup: Setup) -> Table:
    """Each option's time as a multiple of the default model's, on five-word sequences."""
    yield "Option", "6,000 words", "26,000 words"
    models, stimuli = list(map(sw.Shortlist, LEXICONS)), _stimuli(200, 5, setup.seed)
    cases = [(model, _per_segment(model, stimuli)) for model in models]
    yield "None: a segment", *(duration(time) for _, time in cases)
    changes: list[dict[str, Any]] = [
        {"substeps": 1},
        {"preset": "1994"},
        {"preset": "metrical"},
        {"cohort_markers": True},
        {"entry_by_frequency": True},
        {"best_path": True},
        {"candidates": 300},
        {"mismatch": 1},
        {"mismatch": 0},
    ]
    for change in changes:
        times = (_per_segment(model.replace(**change), stimuli) / time for model, time in cases)
        yield f"`{next(iter(change))}={next(iter(change.values()))!r}`", *map(ratio, times)
    for name, blur in (("noise", lambda _: "?"), ("a mid-class", sw.phonemes.mid_class_of)):
        blurred = [
            " ".join(p if i % 3 else blur(p) or p for i, p in enumerate(stimulus.split()))
            for stimulus in stimuli
        ]
        times = (_per_segment(model, blurred) / time for model, time in cases)
        yield f"Every third segment {name}", *map(ratio, times)
