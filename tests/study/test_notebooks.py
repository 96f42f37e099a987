"""The shape that every notebook of the study keeps."""

import csv
import os
import re
from pathlib import Path

import nbformat
import pytest

from spokenword.study.plan import files_under

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = [path for path in files_under(FOLDER) if path.suffix == ".ipynb"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: str(path.relative_to(FOLDER)))
def test_shape(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert not any(cell.outputs or cell.execution_count for cell in code), "clear the outputs"
    assert [cell for cell in code if "parameters" in cell.metadata.get("tags", [])] == code[:1]
    assert code[0].source.startswith("settings = None")

    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ .*", re.sub(r"```.*?```", "", prose, flags=re.S), re.M)
    assert notebook.cells[0].source.startswith("# ")
    assert [heading for heading in headings if heading.startswith("# ")] == headings[:1]
    assert headings[-1] == "## Try this"


def test_the_reports_text_links_only_to_claims_that_notebooks_make():
    code = "".join(path.read_text("utf-8") for path in NOTEBOOKS)
    text = (FOLDER.parent / "reports/text/departures.md").read_text("utf-8")
    linked = set(re.findall(r"\]\(#([\w-]+)\)", text))
    made = set(re.findall(r'\\"([\w-]+)\\"', code)) | {"shortlist-midclass-three"}  # built by name
    assert linked and linked <= made


@pytest.mark.skipif("SPOKENWORD_REPORT" not in os.environ, reason="needs a run of the workflow")
def test_every_claim_has_a_kind_and_a_control_or_a_reason_for_none():
    text = Path(os.environ["SPOKENWORD_REPORT"]).with_name("claims.csv").read_text("utf-8-sig")
    claims = list(csv.DictReader(text.splitlines()))
    assert claims
    assert [row["id"] for row in claims if row["kind"] == "user" or not row["control"]] == []
