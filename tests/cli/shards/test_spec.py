import pickle
import shutil

import pandas as pd
import pytest

import spokenword as sw
from spokenword.cli.shards.job import joined_rows, write_shard
from spokenword.cli.shards.spec import read_spec
from spokenword.files.spreadsheet import write_csv

WORDS = "word,pronunciation\nplug,pl^g\nblood,bl^d\nnull,blis\n"
ODD = "def odd(run):\n    return {'a': 1} if run.stimulus == '-pl^g-' else {'b': True, 'a': 0.5}\n"


def run_here(path):
    """The workflow's steps without Snakemake."""
    plan = pickle.loads(pickle.dumps(read_spec(path)))
    shards = [path.with_name(f"{shard}.gz") for shard in range(plan.shards)]
    for shard, file in enumerate(shards):
        write_shard(plan.run(shard, 1), file)
    write_csv(joined_rows(shards), plan.output)
    return plan.output


def test_any_number_of_shards_gives_the_unsharded_sweep(spec, assert_holds):
    # Only noisy rows have a seed, and one parameter may be None, so shards differ in their columns.
    grid = {"input_noise": [0, 0.5], "frequency_decision": [None, 15], "cycles": [1, 60]}
    stimuli = ["-pl^g-", "-[b/p]l^d-", "---"]
    whole = sw.sweep(sw.Trace(word_decay=0.04), stimuli, grid, 2, seed=3, durations=1.5)
    fixed = {"word_decay": "4e-2", "durations": 1.5}
    keys = {"stimuli": stimuli, "grid": grid, "repetitions": 2, "seed": 3, "parameters": fixed}
    written = set()
    for shards in (1, 2, 5, 7, 48, 1000):
        output = run_here(spec(shards=shards, **keys))
        assert_holds(output, whole)
        written.add(output.read_bytes())
    assert len(written) == 1


def test_time_courses_over_a_grid_of_lexicons(spec, assert_holds, monkeypatch):
    grid = {"lexicon": ["words.csv", "trace"]}
    keys = {"model": "shortlist", "stimuli": "list.txt", "grid": grid, "measure": ["plug", "blood"]}
    path = spec({"words.csv": WORDS, "list.txt": "pl^g\nbl^d-\n"}, **keys)
    output = run_here(path)
    monkeypatch.chdir(path.parent)
    whole = sw.sweep(
        sw.Shortlist(), ["pl^g", "bl^d-"], grid, measure=lambda r: r.activations(["plug", "blood"])
    )
    assert_holds(output, whole)


def test_fixed_rules_may_have_their_parameters_in_the_grid(spec, assert_holds, biased):
    grid = {"bias": [0, 0.02]}
    path = spec({"my_rules.py": biased}, rules="my_rules.py:Biased", grid=grid)
    model = sw.Trace(rules=f"{path.parent}/my_rules.py:Biased")
    whole = sw.sweep(model, ["-pl^g-", "-bl^d-"], grid)
    assert whole.activation.nunique() == 4
    assert_holds(run_here(path), whole)


def test_shortlists_rules_can_be_changed_too(spec):
    rules = """import spokenword as sw
class Halved(sw.Shortlist.Rules):
    def word_net(self, score, rivals, word):
        return super().word_net(score / 2, rivals, word)
"""
    keys = {"model": "shortlist", "stimuli": ["kæt#"], "grid": {"rules": [None, "r.py:Halved"]}}
    table = pd.read_csv(run_here(spec({"r.py": rules}, **keys)))
    expected = [sw.Shortlist(excitation=each).run("kæt#").winner() for each in (0.05, 0.025)]
    assert list(table.activation) == pytest.approx([each.activation for each in expected])


def test_a_grid_of_rules_is_labelled_and_outlives_its_file(spec, biased):
    grid = {"rules": [None, "my_rules.py:Plain", "my_rules.py:Biased"]}
    files = {"my_rules.py": f"{biased}\nclass Plain(sw.Trace.Rules): ..."}
    path = spec(files, stimuli=["-pl^g-"], grid=grid, parameters={"bias": 0.02}, shards=1)
    changed = sw.Trace(rules=f"{path.parent}/my_rules.py:Biased", bias=0.02)
    plan = pickle.loads(pickle.dumps(read_spec(path)))
    path.with_name("my_rules.py").unlink()
    table = plan.run(0, 1)
    assert list(table.rules) == ["published", *grid["rules"][1:]]
    usual, own = (model.run("-pl^g-").winner().activation for model in (sw.Trace(), changed))
    assert list(table.activation) == [usual, usual, own]
    assert usual != own


@pytest.mark.parametrize("keys", [{"rules": "r.py:Biased"}, {"grid": {"rules": ["r.py:Biased"]}}])
def test_the_digest_follows_the_rules_source_but_not_its_folder(spec, biased, tmp_path, keys):
    edited = read_spec(spec({"r.py": biased.replace("0.01", "0.02")}, **keys)).digest()
    path = spec({"r.py": biased}, **keys)
    moved = shutil.copytree(path.parent, tmp_path / "moved") / path.name
    assert read_spec(path).digest() == read_spec(moved).digest() != edited


def test_a_function_may_give_each_row_its_own_columns(spec):
    output = run_here(spec({"m.py": ODD}, measure="m.py:odd"))
    assert output.read_text("utf-8-sig").splitlines() == [
        "repetition,stimulus,a,b",
        "0,'-pl^g-,1,",
        "0,'-bl^d-,0.5,True",
    ]


@pytest.mark.parametrize("grid", [{"metrical_boost": [0, 1]}, {"preset": [1994, "metrical"]}])
def test_spelled_stimuli_keep_their_stress_for_any_metrical_point(spec, grid):
    path = spec(model="shortlist", spelled=True, stimuli=["cigarette ###"], grid=grid)
    plain, metrical = pd.read_csv(run_here(path)).activation
    assert metrical > plain + 0.02


def test_a_spelled_sweep_measures_spelled_words(spec):
    table = pd.read_csv(run_here(spec(spelled=True, stimuli=["- but -"], measure=["but"])))
    assert table.activation.iloc[-1] == pytest.approx(sw.Trace().run("-b^t-").winner().activation)
    with pytest.raises(
        sw.InputError, match="both the spelling of but and the pronunciation of boot"
    ):
        read_spec(spec(measure=["but"]))


def test_words_that_yaml_would_convert_stay_words(spec):
    path = spec({"words.csv": WORDS})
    path.write_text(
        "lexicon: words.csv\nstimuli: [null]\nspelled: true\nmeasure: [null]\noutput: o.csv"
    )
    plan = read_spec(path)
    assert (plan.stimuli, plan.measure) == (["b l i s"], ["null"])


def test_the_digest_follows_contents_and_nothing_else(spec):
    files = {"words.csv": WORDS, "list.txt": "-pl^g-\n-bl^d-\n", "m.py": ODD}
    keys = {"lexicon": "words.csv", "stimuli": "list.txt", "measure": "m.py:odd"}

    def digest(edits=None, **changes):
        return read_spec(spec(files | (edits or {}), **keys | changes)).digest()

    same = [digest(), digest({"words.csv": WORDS.replace(",", ";")}), digest(output="other.csv")]
    assert len(set(same)) == 1
    different = [
        digest({"words.csv": WORDS + "plus,pl^s\n"}),
        digest({"list.txt": "-bl^d-\n-pl^g-\n"}),
        digest({"m.py": ODD.replace("0.5", "0.6")}),
        *(digest(**{key: 1 + (key == "repetitions")}) for key in ("seed", "shards", "repetitions")),
        digest(phonology="table1"),
        digest(phonology="chapter"),
        digest(model="shortlist"),
        digest(parameters={"cycles": 50}),
        digest(grid={"word_decay": [0.04]}),
    ]
    assert len({same[0], *different}) == 1 + len(different)


def test_a_damaged_shard_is_removed_and_never_joined(spec):
    path = spec()
    output = run_here(path)
    before, shard = output.read_bytes(), path.with_name("1.gz")
    whole = shard.read_bytes()
    for length in (0, 20, len(whole) - 3):
        shard.write_bytes(whole[:length])
        with pytest.raises(sw.InputError, match=r"1\.gz was damaged"):
            write_csv(joined_rows([path.with_name("0.gz"), shard]), output)
        assert not shard.exists()
        assert output.read_bytes() == before


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"repetition": 2}, "Did you mean 'repetitions'"),
        ({"model": "Trace2"}, "Did you mean 'trace'"),
        ({"lexicon": "word.csv"}, "words.csv'"),
        ({"lexicon": ["trace"]}, "lexicon must be a name"),
        ({"output": None}, "needs output"),
        ({"output": "words.csv", "lexicon": "words.csv"}, "one of the inputs"),
        ({"output": "words.csv", "grid": {"lexicon": ["words.csv"]}}, "one of the inputs"),
        ({"stimuli": []}, "needs stimuli"),
        ({"stimuli": ["-pl^g-", ["b/p"]]}, "Stimulus 2 .* Quote it"),
        ({"stimuli": ["-pl^g-", "-x-", "-bl^d-"]}, "Stimulus 2 of 3: Unknown phoneme 'x'"),
        ({"model": "cohort", "stimuli": ["kætəlɒg", "[b/p]"]}, "Stimulus 2 of 2: COHORT"),
        ({"parameters": {"word_decy": 0.1}}, "Did you mean 'word_decay'"),
        ({"parameters": [1]}, "must be a mapping"),
        ({"grid": {"word_decy": [0.1]}}, "Did you mean 'word_decay'"),
        ({"grid": {"word_decay": [0.1, 7]}}, "from 0 to 1, not 7"),
        ({"grid": {"word_decay": "0.1, 0.2"}}, "needs a list"),
        ({"grid": {"cycles": [9, 0], "word_decay": [0.1, 0.2]}}, "cycles must be"),
        ({"grid": {"preset": ["jtrace", "chaptr"]}}, "Did you mean 'chapter'"),
        ({"grid": {"cycles": [9]}, "parameters": {"cycles": 8}}, "both fixed and in the grid"),
        ({"model": "trace1"}, "takes recordings"),
        ({"rules": "m.py:odd"}, "must be a class that derives"),
        ({"grid": {"rules": [None, "mm.py:Mine"]}}, "no file .*Did you mean .*m.py"),
        ({"grid": {"rules": [["m.py"]]}}, "rules must be a name"),
        ({"rules": "m.py:A", "grid": {"rules": ["m.py:B"]}}, "both fixed and in the grid"),
        ({"shards": 0}, "shards must be a whole number"),
        ({"repetitions": 20_000_000}, "Too many trials"),
        ({"spelled": "maybe"}, "true or false"),
        ({"measure": "plug"}, "a list of words"),
        ({"measure": ["plugg"]}, "Did you mean 'plug'"),
        ({"measure": "m.py:od"}, "Did you mean 'odd'"),
        ({"measure": "m.py:bad"}, r"m\.py, line 4: ZeroDivisionError"),
        ({"measure": "broken.py:f"}, r"broken\.py, line 1: SyntaxError"),
    ],
)
def test_a_mistake_is_found_at_once(spec, keys, message):
    files = {"words.csv": WORDS, "m.py": ODD + "def bad(run):\n    1 / 0\n", "broken.py": "def"}
    with pytest.raises(sw.InputError, match=rf"spec\.yaml: .*{message}"):
        read_spec(spec(files, **keys))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "key: value"),
        ("seed: 1\nseed: 2\n", "line 2: .*seed is given twice"),
        ("output: o.csv\nstimuli: [-[b/p]l^g-]\n", "line 2: .*quote any stimulus"),
        ("seed: &a 1\nshards: *a\n", "line 2: .*aliases"),
        ("[" * 5000, "Cannot read the YAML"),
    ],
    ids=["empty", "twice", "unquoted", "alias", "deep"],
)
def test_broken_yaml(spec, text, message):
    path = spec()
    path.write_text(text)
    with pytest.raises(sw.InputError, match=message):
        read_spec(path)
