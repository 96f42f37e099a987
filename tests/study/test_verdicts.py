"""The real notebooks lose their verdicts when the configuration turns the mechanism off."""

import json
from pathlib import Path

import nbformat
import pytest

from spokenword.study import config, notebook

REPOSITORY = Path(__file__).parents[2]
USUAL = {
    "trace_lexicon": "trace",
    "shortlist_lexicon": "british6k",
    "trace": {},
    "shortlist": {},
    "repeats": 1,
    "robustness": False,
}
NO_FEEDBACK = {"trace": {"word_to_phoneme": 0}}
# With feedback left on, TRACE would run away and lose every claim for that reason alone.
NO_COMPETITION = {"trace": {"word_inhibition": 0, "word_to_phoneme": 0}}
NO_INHIBITION = {"shortlist": {"inhibition": 0}}
CASES = [
    ("trace/05-ganong", "trace-ganong", NO_FEEDBACK),
    ("trace/06-lexical-limits", "trace-lexical-limits", NO_FEEDBACK),
    ("trace/07-word-final", "trace-word-position", NO_FEEDBACK),
    ("trace/08-conspiracy", "trace-conspiracy", NO_FEEDBACK),
    ("trace/09-near-word", "trace-near-word", NO_FEEDBACK),
    ("other-systems/06-cohort-immediacy", "cohort-immediacy", NO_COMPETITION),
    ("shortlist/03-catalog", "shortlist-catalog", NO_INHIBITION),
    ("shortlist/07-holiday", "shortlist-holiday", NO_INHIBITION),
    ("shortlist/08-candidate-set-size", "shortlist-ship-inquiry", NO_INHIBITION),
]


@pytest.fixture
def verdicts(tmp_path, monkeypatch):
    """Run a notebook's cells on the shipped lexicons, with one seed, no map and no figure files."""
    monkeypatch.setattr(notebook.Study, "show", lambda *_, **__: None)

    def run(name, changes):
        path = REPOSITORY / "notebooks" / f"{name}.ipynb"
        monkeypatch.chdir(path.parent)
        output = {"root": str(REPOSITORY), "figures": str(tmp_path), "results": str(tmp_path)}
        settings = config.read_config(REPOSITORY, USUAL | changes) | {"output": output}
        names = {}
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
                names["settings"] = settings  # as the workflow does after the parameters
        rows = json.loads((tmp_path / "claims.json").read_text())
        return {row["id"]: row["verdict"] for row in rows}

    return run


@pytest.mark.parametrize(("name", "claim", "lesion"), CASES, ids=[case[1] for case in CASES])
def test_a_claim_holds_with_its_mechanism_and_not_even_partly_without(
    verdicts, name, claim, lesion
):
    assert verdicts(name, {})[claim] == "replicated"
    assert verdicts(name, lesion)[claim] == "not replicated"
