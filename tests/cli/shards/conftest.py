from pathlib import Path

import pandas as pd
import pytest
import yaml

from spokenword.files.spreadsheet import unprotect


@pytest.fixture
def spec(tmp_path):
    """Writes a spec in a folder whose name has a space, and returns its path."""
    home = tmp_path / "my sweep"
    home.mkdir()

    def write(files=None, **keys):
        for name, text in (files or {}).items():
            Path(home, name).write_text(text, "utf-8")
        given = {"stimuli": ["-pl^g-", "-bl^d-"], "output": "out.csv"} | keys
        Path(home, "spec.yaml").write_text(yaml.safe_dump(given, sort_keys=False))
        return home / "spec.yaml"

    return write


@pytest.fixture
def assert_holds():
    """Asserts that a CSV file has exactly a frame's columns and values."""

    def value(cell):
        try:
            return float(cell)
        except ValueError:
            return unprotect(cell)

    def check(path, frame):
        table = pd.read_csv(path, dtype=str, keep_default_na=False)
        assert list(table.columns) == list(frame.columns)
        expected = frame.astype(object).where(frame.notna(), "").to_numpy().tolist()
        assert [list(map(value, row)) for row in table.to_numpy()] == expected

    return check
