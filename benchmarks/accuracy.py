"""How close the default steps come to far smaller ones, and how many clear words are heard."""

import numpy as np
from numpy.typing import NDArray

import spokenword as sw
from benchmarks.timing import Setup, Table, say
from reference.courses import zigzags

LEXICONS = ("british6k", "british26k", "english")


def _heard(model: sw.Trace | sw.Shortlist, words: list[sw.Entry], *frame: str) -> NDArray:
    return model.recognize([say([word], *frame) for word in words], threads=2).parse.to_numpy()


def _right(parses: NDArray, words: list[sw.Entry]) -> str:
    return f"{np.mean(parses == [word.word for word in words]):.1%}"


def _trace_column(lexicon: str, seed: int) -> dict[str, str]:
    model = sw.Trace(lexicon)
    words, frequent = model.lexicon.sample(500, seed), model.replace(preset="frequency")

    def courses(variant: sw.Trace) -> list[NDArray]:
        return [variant.run(say([w])).activations(w.name, 12).values[:, 0] for w in words[:100]]

    ours, coarse, fine = (courses(model.replace(substeps=n)) for n in (None, 1, 8))
    biased, control = courses(frequent), courses(frequent.replace(frequency_weight=0))
    gains = [(a - b).mean() for a, b in zip(biased, control, strict=True)]
    errors = [abs(a - b).max() for a, b in zip(ours, fine, strict=True)]
    effect = np.corrcoef(np.log([word.frequency for word in words[:100]]), gains)[0, 1]
    return {
        "Targets that zigzag, of 100": str(sum(map(zigzags, ours))),
        "The same at `substeps=1`": str(sum(map(zigzags, coarse))),
        "Their largest difference from `substeps=8`": f"{max(errors):.3f}",
        "Clear words parsed, of 500": _right(_heard(model, words), words),
        'The same with `preset="frequency"`': _right(_heard(frequent, words), words),
        "Correlation of its effect on a word with log frequency": f"{effect:.2f}",
    }


def _shortlist_column(lexicon: str, seed: int) -> dict[str, str]:
    column = {}
    for label, preset in (("Default", None), ("`1994`", "1994")):
        model = sw.Shortlist(lexicon, preset=preset)
        fine, words = model.replace(substeps=100), list(model.lexicon.words)
        stimuli = [say([word], "", "# # #") for word in model.lexicon.sample(500, seed)]
        pairs = ([m.run(each).to_frame().activation for m in (model, fine)] for each in stimuli)
        close = np.mean([((ours - limit).abs() < 0.03).all() for ours, limit in pairs])
        three, four = (_heard(model, words, "", "# " * count) for count in (3, 4))
        column |= {
            f"{label}: every candidate within 0.03 of `substeps=100`, in 500 words": f"{close:.1%}",
            f"{label}: clear words parsed, of all": _right(three, words),
            f"{label}: parses that a fourth silence changes": f"{np.mean(three != four):.2%}",
        }
    return column


def defaults(setup: Setup) -> Table:
    yield "Model", "Measure", *(f"`{name}`" for name in LEXICONS)
    for model, measure in (("TRACE", _trace_column), ("Shortlist", _shortlist_column)):
        columns = [measure(lexicon, setup.seed) for lexicon in LEXICONS]
        for row in columns[0]:
            yield model, row, *(column[row] for column in columns)
