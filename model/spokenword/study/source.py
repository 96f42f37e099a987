"""What the workflow can tell about a notebook without running it."""

import ast
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from spokenword.errors import InputError

Cell = Mapping[str, Any]


def text_of(source: str | list[str]) -> str:
    return "".join(source)


def has_tag(cell: Cell, tag: str) -> bool:
    return tag in cell.get("metadata", {}).get("tags", [])


def parameters_cell(cells: list[Any]) -> Any:
    """The cell tagged "parameters", else the one that starts with `settings = None`, else None."""
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    tagged = [cell for cell in code if has_tag(cell, "parameters")]
    untagged = [cell for cell in code if text_of(cell["source"]).startswith("settings = None")]
    return next(iter(tagged + untagged), None)


class Source:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.cells: list[Cell] = json.loads(path.read_bytes() or '{"cells": []}')["cells"]
            code = [text_of(cell["source"]) for cell in self.cells if cell["cell_type"] == "code"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{path} is not a notebook that Jupyter saved: {error}") from None
        self.code = "\n".join(code)

    @property
    def joins(self) -> bool:
        """Whether it reads the other notebooks' results."""
        return "study.results(" in self.code

    @property
    def is_empty(self) -> bool:
        return not any(text_of(cell["source"]).strip() for cell in self.cells)

    def parameters(self) -> dict[str, Any]:
        """The names that its parameters cell sets, with their values where these are literals."""
        cell = parameters_cell(self.cells)
        try:
            statements = ast.parse(text_of(cell["source"]) if cell else "").body
        except SyntaxError as error:
            raise InputError(f"{self.path}, parameters cell: {error}") from None
        found: dict[str, Any] = {}
        for statement in statements:
            match statement:
                case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                    found[name] = None
                    with suppress(ValueError):
                        found[name] = ast.literal_eval(value or "None")
        found.pop("settings", None)
        return found
