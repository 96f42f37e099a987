"""Read-outs, the other models, files and plots, each on a small and a large input."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import spokenword as sw
from benchmarks import ROOT
from benchmarks.timing import Setup, Table, duration, say, seconds
from benchmarks.trace import model_of

Case = Callable[[Any, str, list[str]], object]
"""Takes a model, a stimulus and ten of the model's words."""


def _on_two_lexicons(
    kind: Any, lexicons: tuple[str, str], cases: dict[str, Case], seed: int
) -> Table:
    inputs = []
    for model in map(kind, lexicons):
        words = model.lexicon.sample(10, seed)
        inputs.append((model, say(words[:2]), [word.name for word in words]))
    for name, case in cases.items():
        times = (seconds(partial(case, *each), 3) for each in inputs)
        yield f"{kind.__name__}: {name}", *map(duration, times)


def read_outs(setup: Setup) -> Table:
    yield "A run of two words, and then", "`trace` or `british6k`", "`english` or `british26k`"
    trace: dict[str, Case] = {
        "`parse`": lambda m, s, _: m.run(s).parse(),
        "`phonemes`": lambda m, s, _: m.run(s).phonemes(),
        "`features`": lambda m, s, _: m.run(s).features(),
        "`words`, ten": lambda m, s, words: m.run(s).words(words),
        "`fixations`, four words": lambda m, s, words: sw.fixations(
            m.run(s).activations(words[:4])
        ),
        "`choices` among all, `decide`": lambda m, s, _: sw.decide(m.run(s).choices(), 0.9),
        "`competitor_courses`, one target": lambda m, _, words: sw.competitor_courses(m, words[0]),
    }
    shortlist: dict[str, Case] = {
        "`parse`": lambda m, s, _: m.run(s).parse(),
        "`to_frame`": lambda m, s, _: m.run(s).to_frame(),
        "`activations`, ten": lambda m, s, words: m.run(s).activations(words),
        "`race`": lambda m, s, _: sw.race(m.run(s), 2),
    }
    yield from _on_two_lexicons(sw.Trace, ("trace", "english"), trace, setup.seed)
    yield from _on_two_lexicons(sw.Shortlist, ("british6k", "british26k"), shortlist, setup.seed)


def other_models(setup: Setup) -> Table:
    yield "Task", "Small", "Large"
    cohort: dict[str, Case] = {"a run, 6,000 and 26,000 words": lambda m, s, _: m.run(s).parse()}
    yield from _on_two_lexicons(sw.Cohort, ("british6k", "british26k"), cohort, setup.seed)

    lexicons = [sw.read_lexicon("trace").sample(size, setup.seed) for size in (40, 250)]
    for kind in (sw.Recurrent, sw.PhonemeRecurrent):
        times = (seconds(partial(kind, words), 1) for words in lexicons)
        yield f"{kind.__name__}: training, 40 and 250 words", *map(duration, times)
    runs = (partial(sw.Recurrent(words).run, say(words[:2])) for words in lexicons)
    yield "Recurrent: a run", *(duration(seconds(run)) for run in runs)

    folders = [ROOT / "stimuli/recordings" / name for name in ("malayalam-ptk", "synthetic-ptk")]
    tokens = list(map(sw.read_recordings, folders))
    sizes = " and ".join(str(len(each)) for each in tokens)
    models = [sw.TraceI(each) for each in tokens]
    for name, tasks in {
        f"reading {sizes} recordings": [partial(sw.read_recordings, each) for each in folders],
        "training on them": [partial(sw.TraceI, each) for each in tokens],
        "recognising them": [partial(m.recognize, m.recordings) for m in models],
    }.items():
        yield f"TRACE I: {name}", *(duration(seconds(task, 2)) for task in tasks)


def files(setup: Setup) -> Table:
    yield "Task", "250 words", "20,000 words"
    lexicons = [model_of(size, setup.seed).lexicon for size in (250, 20_000)]
    with tempfile.TemporaryDirectory() as folder:
        for suffix in (".csv", ".jt", ".xlsx"):
            paths = [Path(folder, f"{len(lexicon)}{suffix}") for lexicon in lexicons]
            pairs = list(zip(lexicons, paths, strict=True))
            if suffix == ".xlsx":
                for lexicon, path in pairs:
                    lexicon.to_frame().to_excel(path, index=False)
            else:
                times = (seconds(partial(sw.write_lexicon, *pair), 2) for pair in pairs)
                yield f"Writing {suffix}", *map(duration, times)
            yield (
                f"Reading {suffix}",
                *(duration(seconds(partial(sw.read_lexicon, p), 3)) for p in paths),
            )


def plots(setup: Setup) -> Table:
    yield "A run of two words, and then", "`trace` or `british6k`", "`english` or `british26k`"
    cases: dict[str, Case] = {
        "`plot`, saved as SVG": lambda m, s, _: sw.plot.to_svg(m.run(s).plot()),
        "`play`": lambda m, s, _: m.run(s).play(),
    }
    yield from _on_two_lexicons(sw.Trace, ("trace", "english"), cases, setup.seed)
    yield from _on_two_lexicons(sw.Shortlist, ("british6k", "british26k"), cases, setup.seed)
