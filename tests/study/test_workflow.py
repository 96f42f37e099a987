import csv
import shutil
from pathlib import Path

import pytest

import spokenword

TRACE, JOIN = "trace/plug", "robustness/map"
SHORTLIST = {"shortlist/twice-word-cat", "shortlist/twice-word-dog"}
LAST, BESIDE = "head-to-head/deep-last", "notebooks/head-to-head/deep"
EVERYTHING = {TRACE, JOIN, *SHORTLIST, "more/loose_one", LAST, "report"}


def rows(study, name):
    return list(csv.DictReader(study.read(f"reports/{name}.csv").splitlines()))


def test_claims_of_every_run_are_gathered_in_the_order_of_the_report(finished):
    claims = rows(finished, "claims")
    assert (
        ",".join(claims[0]) == "id,source,claim,published,measured,criterion,verdict,kind,control"
    )
    assert [(row["id"], row["verdict"]) for row in claims] == [
        ("plug", "replicated"),
        ("cat", "replicated"),
        ("dog", "not replicated"),
    ]
    assert claims[0]["published"] == "'=1+1"
    assert {row["id"] for row in rows(finished, "robustness")} == {"plug", "cat", "dog"}
    saved = {path.name for path in (finished.root / "figures" / TRACE).glob("line.*")}
    assert saved == {"line.svg", "line.png", "line.csv"}


def test_nothing_reruns_without_a_change(study):
    assert study.pending() == set()


@pytest.mark.parametrize(
    ("path", "reruns"),
    [
        ("notebooks/trace/plug.ipynb", {TRACE, JOIN, "report"}),
        ("stimuli/items.txt", {TRACE, JOIN, "report"}),
        ("words.tsv", {TRACE, JOIN, "report"}),
        (f"{BESIDE}/words.csv", {LAST, JOIN, "report"}),
        (f"{BESIDE}/helper.py", {LAST, JOIN, "report"}),
        ("stimuli/items/new.txt", {LAST, JOIN, "report"}),
        ("stimuli/optional.txt", {LAST, JOIN, "report"}),
        (f"{BESIDE}/written.txt", set()),
        (f"{BESIDE}/notes.txt", set()),
        ("words.csv", set()),
        ("stimuli/unused.txt", set()),
        ("config.yaml", set()),
        ("reports/text/models.md", {"report"}),
    ],
)
def test_an_edit_reruns_what_depends_on_it(study, path, reruns):
    with (study.root / path).open("a") as file:
        file.write("\n")
    assert study.pending() == reruns


def test_a_notebook_reads_what_is_beside_it_and_an_edit_reruns_it_once(study):
    assert "Read beside beside" in study.read("reports/index.html")
    study.write(f"{BESIDE}/words.csv", "edited")
    study.snakemake()
    assert "Read edited beside" in study.read("reports/index.html")
    assert study.pending() == set()
    study.write(f"{BESIDE}/helper.py", "WORD = 'new'")  # that run had only its bytecode to read
    assert study.pending() == {LAST, JOIN, "report"}


@pytest.mark.parametrize(
    "path", [f"figures/{TRACE}/line.svg", f"build/results/{TRACE}/claims.json"]
)
def test_a_deleted_output_is_made_again(study, path):
    (study.root / path).unlink()
    assert study.pending() == {TRACE, JOIN, "report"}


@pytest.mark.parametrize(
    ("setting", "reruns"),
    [
        ("shortlist={candidates: 2}", {*SHORTLIST, JOIN, "report"}),
        ("trace={word_to_phoneme: 0}", {TRACE, JOIN, "report"}),
        ("seed=2", {LAST, JOIN, "report"}),
    ],
)
def test_a_setting_reruns_what_depends_on_it(study, setting, reruns):
    assert study.pending("--config", setting) == reruns


@pytest.mark.parametrize("edited", ["dynamics.py", "data/lexicons/trace.tsv"])
def test_editing_the_installed_model_reruns_everything(study, tmp_path, edited):
    package = shutil.copytree(Path(spokenword.__file__).parent, tmp_path / "site" / "spokenword")
    assert study.pending(PYTHONPATH=str(package.parent)) == set()
    with (package / edited).open("a") as file:
        file.write("\n")
    assert study.pending(PYTHONPATH=str(package.parent)) == EVERYTHING


def test_a_deleted_notebook_leaves_nothing_behind(study):
    (study.root / "notebooks/trace/plug.ipynb").unlink()
    study.snakemake()
    assert [row["id"] for row in rows(study, "claims")] == ["cat", "dog"]
    assert "Joined cat dog<" in study.read("reports/index.html")
    assert not list(study.root.glob("figures/trace/*")) + list(study.root.glob("build/*/*/plug"))


def test_a_second_run_elsewhere_gives_the_same_bytes(finished, study):
    study.write(f"figures/{TRACE}/stale.svg", "")
    study.snakemake("--forcerun", "run_notebook")
    for name in ("reports/claims.csv", "reports/robustness.csv", "reports/index.html"):
        assert (study.root / name).read_bytes() == (finished.root / name).read_bytes()
    assert not (study.root / "figures" / TRACE / "stale.svg").exists()


def test_a_failure_names_the_notebook_and_the_cell(study):
    study.notebook("trace/broken", "x = 1", "y = 1 / x", "x = 0", "y = 1 / x", text="# Broken")
    printed = study.snakemake(succeeds=False)
    assert "notebooks/trace/broken.ipynb failed in cell 6:\n\ny = 1 / x" in printed
    assert "ZeroDivisionError" in printed


def test_a_path_from_the_studys_folder_gets_the_remedy(study):
    study.notebook("trace/lost", "x = 1", "open('stimuli/items.txt')", parameters="n = 1")
    printed = study.snakemake("--config", "notebooks={trace/lost: {n: 2}}", succeeds=False)
    assert "lost.ipynb (n = 2) failed in cell 3:" in printed
    assert "write study.path(" in printed


def test_a_claim_id_may_be_used_once_and_a_failure_leaves_the_last_report(finished, study):
    (study.root / "notebooks/robustness/map.ipynb").unlink()
    shutil.copy(
        study.root / "notebooks/trace/plug.ipynb", study.root / "notebooks/trace/copy.ipynb"
    )
    printed = study.snakemake(succeeds=False)
    assert "The claim id 'plug' is used by trace/copy and trace/plug" in printed
    for name in ("reports/index.html", "reports/claims.csv"):
        assert study.read(name) == finished.read(name)


def test_a_misspelt_setting_stops_the_run_at_once(study):
    printed = study.snakemake("--config", "sede=1", succeeds=False)
    assert "Did you mean 'seed'?" in printed
    assert "Building DAG" not in printed
    assert "plan.py" not in printed


def test_changed_rules_reach_the_notebooks_and_an_edit_reruns_them(study, biased):
    study.write("my_rules.py", biased)
    changed = ["--config", "trace={rules: my_rules.py:Biased, bias: 0.02}"]
    assert study.pending(*changed) == {TRACE, JOIN, "report"}
    study.snakemake(*changed)
    assert "bias" in {row["setting"] for row in rows(study, "robustness")}
    assert str(study.root) not in study.read("reports/index.html")
    assert study.pending(*changed) == set()
    study.write("my_rules.py", biased.replace("+ self.bias", "- self.bias"))
    assert study.pending(*changed) == {TRACE, JOIN, "report"}
