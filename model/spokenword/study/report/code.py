"""A section's code as a reader can run it: its own cells, with this run's values written in."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from pprint import pformat
from typing import Any

from spokenword.study.config import check_config
from spokenword.study.source import Cell, has_tag, parameters_cell, text_of

_INJECTED = "injected-parameters"
"""Papermill's tag. It replaces such a cell, so the notebook can join a study as it is."""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def changed_settings(config: Mapping[str, Any]) -> dict[str, Any]:
    """What `Study` must be told, to give a notebook this configuration in place of the default."""
    usual = check_config({}, Path.cwd())
    workflow_only = ("notebooks", "robustness")
    return {
        key: each for key, each in config.items() if each != usual[key] and key not in workflow_only
    }


def with_values(
    cells: list[Cell], settings: Mapping[str, Any], overrides: Mapping[str, Any]
) -> list[Cell]:
    """An executed notebook's cells, without what the workflow alone can use."""
    cells = [cell for cell in cells if not has_tag(cell, _INJECTED)]
    code = "\n".join(text_of(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    values = dict(overrides)
    if re.search(r"\bsettings\b", code) and (settings or not re.search(r"(?m)^settings\b", code)):
        values = {"settings": settings or None, **values}
    if values:
        lines = [f"{name} = {pformat(value, sort_dicts=False)}" for name, value in values.items()]
        source = "\n".join(["# This run's values", *lines])
        added = {"cell_type": "code", "source": source, "metadata": {"tags": [_INJECTED]}}
        first = parameters_cell(cells)
        cells.insert(cells.index(first) + 1 if first else 0, added | {"outputs": []})
    return cells


def notebook_file(cells: list[Cell]) -> str:
    """The cells as a notebook that has not been run."""

    def cleared(cell: Cell) -> Cell:
        kept = {key: cell[key] for key in ("cell_type", "source", "attachments") if key in cell}
        tags = cell["metadata"].get("tags")
        if cell["cell_type"] == "code":
            kept |= {"outputs": [], "execution_count": None}
        return kept | {"metadata": {"tags": tags} if tags else {}}

    notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": _KERNEL}}
    return json.dumps(notebook | {"cells": list(map(cleared, cells))}, ensure_ascii=False)
