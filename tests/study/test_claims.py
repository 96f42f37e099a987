"""Verdicts: their parts, controls and seeds."""

import json
import math
from functools import cache

import numpy as np
import pandas as pd
import pytest
import xarray as xr
from hypothesis import given, settings
from hypothesis import strategies as st

import spokenword as sw

NO_FEEDBACK = sw.Control("No feedback", word_to_phoneme=0)


def claim(holds, **more):
    return sw.Claim("mine", "Fig 1", "A claim", "So it says", "It holds", "0.3", holds, **more)


@pytest.fixture
def notebook(empty):
    """A study as the workflow sets it up, and a reader of the rows that it records."""

    def build(**changes):
        empty.write("config.yaml", "")
        folders = {"root": empty.root, "figures": "", "results": ""}
        return sw.Study({**sw.Study({"robustness": False, **changes}).settings, "output": folders})

    build.rows = lambda name: pd.DataFrame(json.loads(empty.read(f"{name}.json")))
    return build


@pytest.mark.parametrize(
    ("holds", "verdict"),
    [
        ([True, np.True_, 1, xr.DataArray(True)], "replicated"),
        ({"a": True, "b": None}, "partly"),
        ((False, np.float64(1) > 2, math.nan > 0), "not replicated"),
    ],
)
def test_parts_give_the_verdict(holds, verdict):
    assert claim(holds).verdict == verdict
    assert claim(holds, inconclusive="Too few words").verdict == "inconclusive"


@pytest.mark.parametrize(
    "part",
    [
        math.nan,
        np.float32("nan"),
        pd.NA,
        0.3,
        "no",
        [False],
        [],
        (False,),
        {False},
        {"a": False},
        np.array([False]),
        pd.Series([False, False]),
        (each for each in [False]),
        all,
    ],
    ids=lambda part: type(part).__name__,
)
def test_what_is_no_truth_value_is_refused(part):
    for holds in ([True, part], {"wins": part}):
        with pytest.raises(sw.InputError, match="neither true nor false"):
            claim(holds)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"measured": 0.3}, 'measured must be text, such as f"'),
        ({"holds": True}, "holds needs a truth value for each part"),
        ({"criterion": ""}, "say what the criterion is"),
        ({"criteria": "x"}, "Did you mean 'criterion'"),
        ({"kind": "simulaton"}, "Did you mean 'simulation'"),
        ({"control": "No feedback"}, r"give a control as sw\.Control"),
    ],
)
def test_a_slip_gets_its_remedy(change, message):
    usual = dict.fromkeys(["id", "source", "claim", "published", "criterion", "measured"], "x")
    with pytest.raises(sw.InputError, match=message):
        sw.Claim(**usual | {"holds": [True]} | change)


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=4))
def test_a_verdict_counts_only_if_its_control_takes_something_away(parts):
    def experiment(lesion=False):
        return claim([pair[lesion] for pair in parts], control=sw.Control("Lesion", lesion=True))

    (judged,) = sw.Study().check(experiment)
    if (True, False) in parts:
        assert judged.verdict == ("replicated" if all(a for a, _ in parts) else "partly")
    else:
        assert judged.verdict == "not replicated"


def test_a_control_lesions_the_model_that_has_the_parameter(notebook):
    def experiment(trace, shortlist):
        run = trace.run("-[b/p]l^g-", cycles=60)
        p, b = run.phonemes(["p", "b"]).sel(slice=12).values[-1]
        facts = "Fig 5", "A claim", "So it says", "", f"{p - b:.2f}"
        return [
            sw.Claim("bias", *facts, {"/p/ leads": p > b + 0.01}, control=NO_FEEDBACK),
            sw.Claim("word", *facts, {"plug wins": run.wins("plug")}, control=NO_FEEDBACK),
        ]

    study = notebook()
    study.check(experiment, study.trace(), study.shortlist())
    bias, word = notebook.rows("claims").itertuples()
    assert (bias.verdict, word.verdict) == ("replicated", "not replicated")
    assert bias.control == "No feedback (the claim fails): 0.00"
    assert word.control == "No feedback (the claim survives): 0.00"
    assert (bias.criterion, bias.kind) == ("/p/ leads", "user")


def test_a_control_that_changes_nothing_is_refused():
    with pytest.raises(sw.InputError, match="Did you mean 'word_to_phoneme'"):
        control = sw.Control("No feedback", word_to_phonme=0)
        sw.Study().check(lambda model: claim([True], control=control), sw.Trace())
    with pytest.raises(sw.InputError, match="a name and a change"):
        sw.Control("No feedback")


def test_a_sampled_claim_is_judged_with_each_seed(notebook):
    study, drawn = notebook(seed=7, repeats=3), []
    expected = [notebook(seed=seed).seeds("words", 1) for seed in (7, 8, 9)]

    def experiment():
        drawn.append(study.seeds("words", 1))
        return claim([drawn[-1] != expected[2]])

    (unsteady,) = study.check(experiment)
    assert drawn == expected and study.seeds("words", 1) == expected[0]
    assert unsteady.verdict == "inconclusive"
    assert unsteady.seeds.endswith("replicated with 2, not replicated with 1")
    (steady,) = study.check(lambda: claim([study.seeds("words", 1)[0] >= 0]))
    assert (steady.verdict, steady.seeds[-16:]) == ("replicated", "with all 3 seeds")
    assert study.check(lambda: claim([True]))[0].seeds == ""
    kept = cache(lambda: study.seeds("words", 1))
    assert study.check(lambda: claim([kept()[0] >= 0]))[0].seeds == ""


def test_variants_swap_only_the_configured_lexicon_and_keep_added_words(notebook):
    def experiment(name):
        def measure(model):
            found = f"{model.lexicon.name} {'blick' in model.lexicon}"
            return sw.Claim(name, "", "", "", "Any", found, [True])

        return measure

    study = notebook(robustness=True)
    own = sw.Lexicon({"cat": "k æ t"}, name="own")
    study.check(experiment("configured"), study.shortlist({"blick": "b l ɪ k"}))
    study.check(experiment("given"), study.shortlist(lexicon=own))
    study.check(experiment("replaced"), study.shortlist().replace(lexicon=own))
    study.shortlist()
    study.check(experiment("shipped"), study.shortlist(lexicon="british6k"))
    study.check(experiment("borrowed"), study.shortlist(lexicon=study.trace().lexicon))
    rows = notebook.rows("robustness").query("setting == 'british26k'")
    kept = [f"{name} False" for name in ("own", "own", "british6k", "trace")]
    assert rows["measured"].tolist() == ["british26k True", *kept]


def test_an_experiments_homophone_is_added_and_changes_no_activation(notebook, capsys):
    study = notebook()
    plain, added = study.trace(), study.trace({"salad": "sal^d"})
    assert "salad sounds the same as solid" in capsys.readouterr().out
    assert added.lexicon.units == plain.lexicon.units
    assert added.run("-sal^d-").wins("salad")


def test_a_second_pronunciation_from_a_file_is_added_with_a_notice(notebook, empty, capsys):
    empty.write("words.csv", "word,pronunciation\nrocket,rakit\n")
    assert "r a k i t" in notebook().trace(sw.read_lexicon("words.csv")).lexicon
    assert "The lexicon has rocket as /r a k ^ t/" in capsys.readouterr().out


def test_an_experiments_words_may_be_a_list(notebook):
    study = notebook()
    assert study.trace(["plug", "blush"]).lexicon.units == study.trace().lexicon.units
    with pytest.raises(sw.InputError, match=r"lacks 'lug'.*words=\{'lug': "):
        study.trace(["plug", "lug"])


def test_code_from_the_report_runs_outside_any_study(empty):
    study = sw.Study({"trace": {"word_decay": 0.04}})
    assert study.trace().parameters.word_decay == 0.04
    assert study.path("stimuli/continuum-gk.csv").exists()


def test_a_draft_is_judged_but_not_recorded(notebook):
    study = notebook(robustness=True)
    (draft,) = study.check(lambda _: sw.Claim("", "", "", "", "Any", "1", [True]), study.trace())
    assert draft.verdict == "replicated" and notebook.rows("claims").empty


def test_a_script_prints_its_verdicts_in_words(capsys):
    sw.Study().check(lambda: claim([True]))
    assert "A claim: replicated. 0.3" in capsys.readouterr().out
