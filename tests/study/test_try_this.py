"""Each notebook's "Try this" runs, and changes what the notebook finds.

They are compared with the workflow's results, so set SPOKENWORD_REPORT after a run of it.
"""

import ast
import json
import os
import re
from pathlib import Path

import matplotlib
import nbformat
import pytest

from spokenword.study import jobs
from spokenword.study.plan import files_under

REPOSITORY = Path(__file__).parents[2]
NOTEBOOKS = [
    path.relative_to(REPOSITORY)
    for path in files_under(REPOSITORY / "notebooks")
    if path.suffix == ".ipynb"
]


def edited(path):
    """The code cells, with each suggested line in place of the first that sets the same name."""
    cells = nbformat.read(REPOSITORY / path, as_version=4).cells
    trees = [ast.parse(cell.source) for cell in cells if cell.cell_type == "code"]
    (block,) = re.findall(r"```python\n(.*?)```", cells[-1].source.split("## Try this")[1], re.S)
    for new in ast.parse(block).body:
        old = next(
            each
            for tree in trees
            for each in tree.body
            if isinstance(each, ast.Assign)
            and ast.dump(each.targets[0]) == ast.dump(new.targets[0])
        )
        assert ast.dump(old.value) != ast.dump(new.value)
        old.value = new.value
    return trees


def found(figures, results):
    claims = json.loads((results / "claims.json").read_bytes())
    tables = {path.name: path.read_text("utf-8") for path in figures.glob("*.csv")}
    return tables, [(claim["criterion"], claim["measured"]) for claim in claims]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=str)
def test_it_suggests_lines_that_replace_its_own(path):
    assert edited(path)


@pytest.mark.skipif("SPOKENWORD_REPORT" not in os.environ, reason="needs a run of the workflow")
@pytest.mark.filterwarnings("ignore::spokenword.OscillationWarning")
@pytest.mark.parametrize("path", NOTEBOOKS, ids=str)
def test_the_edit_runs_and_changes_the_results(path, tmp_path, monkeypatch):
    config, planned = jobs.load_plan(REPOSITORY)
    runs = [job for job in planned.values() if job.notebook == str(path)]
    output = runs[0].folders(REPOSITORY) | {"figures": tmp_path, "results": tmp_path}
    (tmp_path / "claims.json").write_text("[]")
    monkeypatch.chdir(REPOSITORY / path.parent)
    names = {}
    with matplotlib.rc_context():
        for tree in edited(path):
            exec(compile(tree, path, "exec"), names)
            names["settings"] = config | {"robustness": False, "repeats": 1, "output": output}
    tables, claims = tried = found(tmp_path, tmp_path)
    assert tables and not re.search(r"\bnan\b", str(claims))
    for job in runs:
        usual = (REPOSITORY / folder(job.name) for folder in (jobs.figures_of, jobs.results_of))
        assert tried != found(*usual)
