import math
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spokenword as sw
from spokenword.study.choice import from_text
from spokenword.study.config import check_config, read_config
from spokenword.study.plan import Plan


@pytest.fixture
def small(empty):
    parameters = "cycles = 60\nword = 'cat'\nrates: list[float] = [0.1]\nfolder = 'stimuli/a'"
    empty.notebook("trace/ganong", "study.trace()", parameters=parameters)
    empty.notebook("robustness/map", "study.results('claims')")
    return empty


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"trace_lexcon": "trace"}, "Did you mean 'trace_lexicon'"),
        ({"trace": {"word_inhibiton": 0}}, "Did you mean 'word_inhibition'"),
        ({"trace": {"phonolgy": "gk"}}, "Did you mean 'phonology'"),
        ({"trace": {"phonology": "absent.csv"}}, "absent.csv"),
        ({"trace": {"word_decay": 2}}, "word_decay must be a finite number from 0 to 1"),
        ({"trace": {"rules": "absent.py:Mine"}}, "trace: There is no file .*absent.py"),
        ({"shortlist": {"rules": ["a"]}}, "rules must be a name"),
        ({"trace": {"cycles": 9}}, "Unknown parameter 'cycles'"),
        ({"trace": 3}, "trace must be a mapping"),
        ({"shortlist": {"preset": "recogniser"}}, "Did you mean 'recognizer'"),
        ({"shortlist": {"preset": ["a"]}}, "preset must be a name"),
        ({"shortlist": {"phonology": "gk"}}, "Unknown parameter 'phonology'"),
        ({"shortlist_lexicon": "british6"}, "no file .*british6.*Did you mean 'british6k'"),
        ({"trace_lexicon": "absent.tsv"}, "trace_lexicon: there is no file .*absent.tsv"),
        ({"seed": -1}, "seed must be a whole number"),
        ({"robustness": "maybe"}, "robustness must be true or false"),
        ({"notebooks": {"trace/gannong": {}}}, "Did you mean 'trace/ganong'"),
        (
            {"notebooks": {"trace/gone": {}}},
            "notebooks/trace/gone.ipynb, and there is no such file",
        ),
        ({"repeats": 0}, "repeats must be a whole number"),
        ({"notebooks": {"trace/ganong": {"cycle": 1}}}, "Did you mean 'cycles'"),
        ({"notebooks": {"trace/ganong": {"settings": {}}}}, "Unknown parameter 'settings'"),
        ({"notebooks": {"trace/ganong": [3]}}, "trace/ganong must be a mapping"),
        ({"notebooks": {"trace/ganong": [{}, {}]}}, "would share the folder"),
    ],
)
def test_a_mistake_is_named(small, config, message):
    with pytest.raises(sw.InputError, match=message):
        Plan(config)


def test_text_from_the_command_line_becomes_values(small):
    trace = {"word_to_phoneme": "0", "word_inhibition_cap": ".inf", "spread": ["6"] * 7}
    overrides = {"cycles": "30", "word": "null", "rates": ["1e-3"]}
    plan = Plan(
        {
            "trace": trace,
            "shortlist": {"reset": "true", "preset": "metrical"},
            "robustness": "false",
            "notebooks": {"trace/ganong": overrides},
        }
    )
    assert plan.config["trace"] == {
        "word_to_phoneme": 0,
        "word_inhibition_cap": math.inf,
        "spread": [6] * 7,
    }
    assert plan.config["shortlist"] == {"reset": True, "preset": "metrical"}
    assert list(plan.jobs) == ["trace/ganong"]
    assert plan.jobs["trace/ganong"].overrides == {"cycles": 30, "word": "null", "rates": [0.001]}


@settings(derandomize=True, deadline=None)
@given(st.one_of(st.integers(), st.floats(allow_nan=False), st.booleans(), st.none()))
def test_a_value_survives_being_written_as_text(value):
    assert repr(from_text(str(value))) == repr(value)


def test_jupyterlab_gets_the_same_checks(empty):
    empty.write("config.yaml", "trace: {word_decay: 1e-3}\nshortlist:\n")
    assert sw.Study().trace().parameters.word_decay == 0.001
    for text, message in [("sede: 1", "Did you mean 'seed'"), ("seed: [", "not valid YAML")]:
        empty.write("config.yaml", text)
        with pytest.raises(sw.InputError, match=message):
            sw.Study()


def test_the_shipped_configuration_is_the_default_one_and_fits_its_notebooks(monkeypatch):
    root = Path(__file__).parents[2]
    monkeypatch.chdir(root)
    config = read_config(root)
    assert config | {"notebooks": {}} == check_config({}, root)
    assert all(f"\n{key}:" in (root / "config.yaml").read_text() for key in config)
    assert Plan(config).config == config


@pytest.mark.parametrize("cells", [None, [], [""], [" \n", ""]])
def test_an_empty_notebook_is_no_job(small, cells):
    small.write("notebooks/Untitled.ipynb", "")
    if cells is not None:
        small.notebook("Untitled", *cells, parameters=None)
    assert list(Plan({}).jobs) == ["robustness/map", "trace/ganong"]


def test_configured_rules_are_found_from_a_subfolder(small, biased, monkeypatch):
    small.write("my_rules.py", biased)
    small.write("config.yaml", "trace: {rules: my_rules.py:Biased, bias: 2e-2}")
    models = [sw.Trace(rules="my_rules.py:Biased", bias=0.02), sw.Trace()]
    monkeypatch.chdir("notebooks/trace")
    study = sw.Study()
    assert study.settings["trace"] == {"rules": "my_rules.py:Biased", "bias": 0.02}
    changed, usual = (model.run("-pl^g-").winner() for model in models)
    assert study.trace().run("-pl^g-").winner() == changed != usual
    assert study.trace(rules=None).run("-pl^g-").winner() == usual


def test_rules_are_checked(small, biased):
    small.write("a.py", biased)
    small.write("b.py", "import spokenword as sw\nclass Mine(sw.Shortlist.Rules): gain: int = 1")
    assert Plan({"shortlist": {"rules": "b.py:Mine", "gain": 2}}).config["shortlist"]["gain"] == 2
    for added, message in [({"bais": 0}, "Did you mean 'bias'"), ({"bias": "x"}, "bias must")]:
        with pytest.raises(sw.InputError, match=message):
            Plan({"trace": {"rules": "a.py:Biased", **added}})
    small.write("a.py", biased.replace("self.bias", "self.bais"))
    with pytest.raises(sw.InputError, match=r"trace: .*bais"):
        Plan({"trace": {"rules": "a.py:Biased"}})


def test_a_broken_notebook_is_named(small):
    small.write("notebooks/cut.ipynb", '{"cells": [')
    with pytest.raises(sw.InputError, match=r"cut\.ipynb is not a notebook"):
        Plan({})


@pytest.mark.parametrize(
    ("settings", "resets"),
    [
        ("{}", False),
        ("{preset: 1994}", False),
        ("{preset: recognizer}", True),
        ("{reset: true}", True),
    ],
)
def test_the_studys_shortlist_is_the_papers_unless_told(tmp_path, monkeypatch, settings, resets):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").write_text(f"shortlist: {settings}")
    assert sw.Study().shortlist().parameters.reset is resets


def test_an_experiments_words_are_read_as_a_lexicons_are(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config.yaml").touch()
    assert sw.Study().trace({"lug": "/l^.g/"}).lexicon.unit("lug").pronunciation == "l ^ g"
    with pytest.raises(sw.InputError, match="'I' is not IPA"):
        sw.Study().shortlist({"blick": "blIk"})
