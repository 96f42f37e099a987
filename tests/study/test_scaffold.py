from pathlib import Path

import pytest

import spokenword as sw
from spokenword.study.config import read_config
from spokenword.study.plan import Plan
from spokenword.study.scaffold import init

REPOSITORY = Path(__file__).parents[2]


def files(folder):
    return {path for path in folder.rglob("*") if path.is_file()}


def test_a_new_study_plans_the_same_work_and_holds_no_results(empty, monkeypatch):
    assert set(init(empty.root)) == files(empty.root)
    assert (empty.root / "reports/template.html").exists()
    for generated in (
        "reports/index.html",
        "reports/claims.csv",
        "figures/*/*",
        "**/.ipynb_check*",
    ):
        assert not list(empty.root.glob(generated))

    def work(root):
        monkeypatch.chdir(root)
        plan = Plan(read_config(root))
        return {
            name: (job._replace(version=""), plan.data(name)) for name, job in plan.jobs.items()
        }

    assert work(empty.root) == work(REPOSITORY) != {}


@pytest.mark.parametrize("mine", ["reports/style.css", "notebooks"])
def test_nothing_is_written_if_a_file_is_in_the_way(empty, mine):
    empty.write(mine, "mine")
    with pytest.raises(sw.InputError, match=mine):
        init(empty.root)
    assert files(empty.root) == {empty.root / mine}
    assert empty.read(mine) == "mine"


def test_other_files_may_be_there_already(empty):
    empty.write("notebooks/notes.txt", "mine")
    assert empty.root / "Snakefile" in init(empty.root)
    assert empty.read("notebooks/notes.txt") == "mine"
