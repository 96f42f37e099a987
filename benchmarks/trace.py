"""TRACE against the plain equations and the authors' C program, and the cost of its options."""

import subprocess
import tempfile
from collections import deque
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import spokenword as sw
from benchmarks.timing import Setup, Table, duration, ratio, say, seconds
from reference import equations

SIZE = {"cycles": 99, "slices": 99}
_NEAREST = (
    "p:p f;b:b v m;t:t θ;d:d ð n;k:k h;g:g ŋ;s:s z;S:ʃ ʒ tʃ dʒ;r:r ɜː;l:l l̩;"
    "i:iː i ɪ ɛ eɪ j;u:uː u ʊ w oʊ əʊ;^:ə ʌ"
)
_LETTER = {p: part[0] for part in _NEAREST.split(";") for p in part[2:].split()}
_C_PARAMETERS = (
    "1 -0.3 3 0 0.3 0.1 1 1 15  1 1 1 1 1 1 1  -0.1 -0.1 -0.01  0.01 0.03 0.05  0 0 0.04 "
    "1 0 0.02 0 0.05 0 {gain} 0 0  0.04 0.04 0.03"
)


def model_of(size: int, seed: int) -> sw.Trace:
    """The shipped words, and past those real words respelt with their nearest TRACE phonemes.

    The arithmetic is the C program's at every size.
    """
    rng = np.random.default_rng(seed)
    forms: dict[str, None] = {}
    for name in ("trace", "english", "british26k"):
        for word in sw.read_lexicon(name).sample(10**6, int(rng.integers(10**9))):
            letters = (
                word.phonemes if name == "trace" else (_LETTER.get(p, "a") for p in word.phonemes)
            )
            if len(word.phonemes) < 10:  # the C program's limit
                forms["".join(letters)] = None
    counts = rng.zipf(1.5, size).clip(max=10**4)
    words = [
        sw.Entry(form, tuple(form), float(n))
        for form, n in zip(list(forms)[: size - 1], counts, strict=False)
    ]
    gain = 0.03 if size <= 1000 else 0.0015
    return sw.Trace(words, word_to_phoneme=gain, word_inhibition=0.03, substeps=1)


def _time_equations(model: sw.Trace, stimulus: str) -> float:
    patterns, words = model.phonology.patterns, [unit.phonemes for unit in model.lexicon.units]
    speech = equations.mock_speech([patterns[each] for each in stimulus.split()], 99)
    gain, last = model.parameters.word_to_phoneme, deque[Any](maxlen=1)
    time = seconds(
        lambda: last.extend(equations.simulate(speech, patterns, words, 99, word_to_phoneme=gain)),
        1 if len(words) > 1000 else 3,
    )
    ours = [pick.activation for pick in model.run(stimulus, **SIZE).leaders()]
    np.testing.assert_allclose(ours, np.sort(last[0][2][last[0][2] > 0])[::-1], rtol=0, atol=1e-9)
    return time


def _time_c(program: Path, model: sw.Trace, spoken: list[str]) -> float:
    """Seconds a run, less start-up. The program puts two silences on each side of its input."""
    with tempfile.TemporaryDirectory() as folder:
        lexicon, parameters = Path(folder, "lexicon"), Path(folder, "parameters")
        lexicon.write_text("".join(f"{unit.word} 1\n" for unit in model.lexicon.units))
        parameters.write_text(_C_PARAMETERS.format(gain=model.parameters.word_to_phoneme))

        def run(inputs: list[str]) -> None:
            script = " ".join(
                ["nreps 99 sumopt 0", *(f"test {each}" for each in inputs), "quit q\n"]
            )
            command = [program.resolve(), "-b", "-p", parameters, "-l", lexicon]
            subprocess.run(command, input=script, text=True, check=True, capture_output=True)

        return (seconds(lambda: run(spoken), 3) - seconds(lambda: run([]), 3)) / len(spoken)


def _parse_each(model: sw.Trace, stimuli: list[str]) -> None:
    for stimulus in stimuli:
        model.run(stimulus, **SIZE).parse()


def against_baselines(setup: Setup) -> Table:
    yield (
        "Words",
        "Input",
        "`recognize`, a run",
        "Against the equations",
        "Against C",
        "`run` and `parse` against C",
        "Two threads",
    )
    for size, count in ((215, 200), (900, 60), (20_000, 10)):
        model = model_of(size, setup.seed)
        sequences = model.lexicon.sample_sequences(count, 12, setup.seed)
        inputs = {
            "One word": [words[0].word for words in sequences],
            "Filling the Trace": ["".join(word.word for word in words)[:12] for words in sequences],
        }
        for name, spoken in inputs.items():
            stimuli = [" ".join(f"--{each}--") for each in spoken]
            ours = seconds(partial(model.recognize, stimuli, **SIZE)) / count
            single = seconds(partial(_parse_each, model, stimuli)) / count
            two = seconds(partial(model.recognize, stimuli * 4, threads=2, **SIZE)) / (4 * count)
            against_c = ["–", "–"]
            if setup.c_trace:
                peer = _time_c(setup.c_trace, model, spoken)
                against_c = [ratio(peer / ours), ratio(peer / single)]
            plain = ratio(_time_equations(model, stimuli[0]) / ours)
            yield f"{size:,}", name, duration(ours), plain, *against_c, ratio(ours / two)


def options(setup: Setup) -> Table:
    """Each option's time as a multiple of the plain model's, on Traces of the default size."""
    yield "Option", "215 words", "20,000 words"
    cases = []
    for size, count in ((215, 100), (20_000, 8)):
        model = model_of(size, setup.seed)
        stimuli = [say(words) for words in model.lexicon.sample_sequences(count, 2, setup.seed)]
        cases.append((model, stimuli, seconds(partial(model.recognize, stimuli))))
    yield "None: a pair of words", *(duration(time / len(stimuli)) for _, stimuli, time in cases)

    changes: list[dict[str, Any]] = [
        {"substeps": None},
        {"input_noise": 0.3},
        {"processing_noise": 0.02},
        {"phoneme_to_feature": 0.05},
        {"frequency_rest": 0.06},
        {"frequency_weight": 0.13},
        {"attention_gain": 0.8},
        {"length_normalization": True},
        {"spread": 12},
        {"preset": "chapter"},
    ]
    for change in changes:
        times = (seconds(partial(m.replace(**change).recognize, s), 3) / t for m, s, t in cases)
        yield f"`{next(iter(change))}={next(iter(change.values()))!r}`", *map(ratio, times)
    for name, value in (("primes", 100), ("context", 0.01)):
        times = (
            seconds(partial(m.recognize, s, **{name: {m.lexicon.words[0].word: value}}), 3) / t
            for m, s, t in cases
        )
        yield f"`{name}`", *map(ratio, times)
    times = (seconds(partial(sw.sweep, m, s, threads=1, progress=False)) / t for m, s, t in cases)
    yield "Through `sweep`", *map(ratio, times)
    yield "Building the model", *(duration(seconds(m.replace, 3)) for m, _, _ in cases)
