import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import spokenword as sw

JTRACE = """<parameters><alpha.pw>0.02</alpha.pw></parameters>"""


@pytest.mark.parametrize(
    "arguments",
    [
        ["-pl^g-"],
        ["-pl^g-", "--cycles", "70"],
        ["--cycles=70", "-[b/p]l^g-", "--preset", "jtrace"],
        ["--pl^g--"],
        ["- p l ^ g -"],
        ["--cycles", "70", "--", "-pl^g-"],
        ["--spelled", "- Plug -"],
        ["-plug-", "--spelled", "--model", "TRACE"],
    ],
)
def test_a_stimulus_may_begin_with_silence(cli, arguments):
    assert cli("run", *arguments) == (0, "plug\n", "")


def test_a_stimulus_may_begin_like_the_help_option(cli):
    assert cli("run", "-hæt-", "--model", "cohort").out == "hat\n"


@pytest.mark.parametrize("model", ["trace", "shortlist", "cohort", "recurrent"])
def test_every_model_gives_a_parse_courses_and_a_plot(cli, model):
    Path("words.csv").write_text("word,pronunciation\nbat,bat\nsleep,slip\ndrug,dr^g\n")
    outputs = ["--csv", "out.csv", "--plot", "out.png", "--watch", "sleep"]
    result = cli("run", "-slip-", "--model", model, "--lexicon", "words.csv", *outputs)
    assert result == (0, "sleep\n", "")
    expected = getattr(sw, model.capitalize())("words.csv").run("-slip-").activations("sleep")
    np.testing.assert_allclose(pd.read_csv("out.csv")["activation"], expected[:, 0], atol=1e-12)
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")


def test_without_named_words_the_courses_are_of_the_most_active(cli):
    table = pd.read_csv(io.StringIO(cli("run", "-pl^g-", "--csv", "-").out), keep_default_na=False)
    peaks = sw.Trace().run("-pl^g-").activations().max("cycle").to_series().drop("-")
    assert list(table.columns) == ["cycle", "word", "activation"]
    assert list(table["word"].unique()) == list(peaks.nlargest(10).index)


def test_settings_reach_the_model_and_win_over_the_parameter_file(cli):
    Path("p.jt").write_text(JTRACE)
    settings = ["spread=[6,6,6,6,6,6,5]", "word_decay=4e-2", "primes={plug: 100}", "durations=1.5"]
    options = [part for each in settings for part in ("--set", each)]
    for more, gain in (([], 0.02), (["--set", "phoneme_to_word=0.06"], 0.06)):
        out = cli("run", "-pl^g-", "--parameter-file", "p.jt", "--details", *options, *more).out
        changes = {"spread": [6] * 6 + [5], "word_decay": 0.04, "phoneme_to_word": gain}
        run = sw.Trace(preset="jtrace", **changes).run(
            "-pl^g-", durations=1.5, primes={"plug": 100}
        )
        [pick, *_] = run.parse()
        expected = [pick.word, str(pick.onset), f"{pick.activation:.3f}"]
        assert out.splitlines()[1].split()[:3] == expected


def test_changed_rules_give_what_they_give_in_python(cli, biased):
    Path("my_rules.py").write_text(biased)
    Path("list.txt").write_text("-pl^g-")
    options = ["--rules", "my_rules.py:Biased", "--set", "bias=0.002"]
    run = sw.Trace(rules="my_rules.py:Biased", bias=0.002).run("-pl^g-")
    assert abs(run.winner().activation - sw.Trace().run("-pl^g-").winner().activation) > 0.002
    assert f"{run.parse()[0].activation:.3f}" in cli("run", "-pl^g-", "--details", *options).out
    assert repr(run.winner().activation) in cli("recognize", "list.txt", *options).out
    assert "Did you mean 'bias'" in cli("run", "-pl^g-", *options, "--set", "bais=0").error


def test_a_noisy_run_says_how_to_repeat_it(cli):
    noisy = ["run", "-pl^g-", "--set", "input_noise=0.5", "--csv", "-"]
    first = cli(*noisy)
    assert cli(*noisy, "--seed", re.search(r"--seed (\d+)", first.err)[1]) == (0, first.out, "")
    assert cli(*noisy, "--seed", "1").out != first.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-pl^g-", "--lexcon", "x"], "Did you mean"),
        (["--cycle=3", "-pl^g-"], "--cycles"),
        (["-pl^g-", "-cycles", "3"], "give an option two dashes"),
        (["-pl^g-", "--lexicon"], "--lexicon needs a value"),
        (["-pl^g-", "--csv", "--details"], "--csv needs a value"),
        ([], "Missing argument 'STIMULUS'"),
        ([""], "empty"),
        (["-plxg-"], "Unknown phoneme 'x'"),
        (["--spelled", "plugg"], "Did you mean 'plug'"),
        (["-pl^g-", "--model", "tracey"], "'trace'"),
        (["-pl^g-", "--lexicon", "englsh"], "Did you mean 'english'"),
        (["-pl^g-", "--set", "word_decy=1"], "Did you mean 'word_decay'"),
        (["-pl^g-", "--set", "word_decay=0,5"], "word_decay must be a finite number"),
        (["-pl^g-", "--set", "word_decay"], "NAME=VALUE"),
        (["-pl^g-", "--set", "spread=[1,"], "Cannot read the value"),
        (["-pl^g-", "--set", "seed=1"], "seed is not a parameter"),
        (["-pl^g-", "--set", "silence_word=no"], "True or False"),
        (["-pl^g-", "--cycles", "0"], "cycles must be a whole number"),
        (["kæt", "--model", "shortlist", "--cycles", "9"], "--cycles is for the model trace"),
        (["kæt", "--model", "cohort", "--preset", "jtrace"], "no presets"),
        (["kæt", "--model", "cohort", "--parameter-file", "p.jt"], "is for the model trace"),
        (["kæt", "--model", "cohort", "--rules", "r.py:Mine"], "cannot be changed"),
        (["kæt", "--model", "trace1"], "takes recordings"),
        (["-pl^g-", "--rules", "r.py"], "as file.py:Name"),
        (["-pl^g-", "--rules", "r.py:Mine"], "no file r.py"),
        (["-pl^g-", "--set", "rules=r.py:Mine"], "rules is not a parameter"),
        (["-pl^g-", "--watch", "plug"], "--csv or --plot"),
        (["-pl^g-", "--csv", "no/out.csv"], "there is no folder"),
        (["-pl^g-", "--csv", "out.xlsx"], "must end in .csv"),
        (["-pl^g-", "--plot", "out.doc"], "must end in .png"),
        (["-pl^g-", "--plot", "."], "it is a folder"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, message):
    assert message in cli("run", *arguments).error
    assert not list(Path().iterdir())
