"""Imports run one way, and a new model needs only its folder and a line in the registry."""

import ast
import graphlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import spokenword
from spokenword.registry import MODELS

PACKAGE = Path(spokenword.__file__).parent
LAYERS = [
    {"errors", "limits", "parameters", "phonemes", "registry"},
    *({name} for name in ("engine", "language", "files", "base")),
    set(MODELS),
    *({name} for name in ("analysis", "plot", "study", "cli")),
]
RANK = {name: rank for rank, layer in enumerate(LAYERS) for name in layer}
MODULES = {
    ".".join(path.relative_to(PACKAGE).with_suffix("").parts).removesuffix(".__init__"): path
    for path in PACKAGE.rglob("*.py")
    if path != PACKAGE / "__init__.py"
}


def imported(node):
    """The package's modules that some code imports, apart from a run's `plot` and `play`."""
    if isinstance(node, ast.ImportFrom | ast.Import):
        prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
        for name in (prefix + alias.name for alias in node.names):
            if name.startswith("spokenword."):
                name = name.removeprefix("spokenword.")
                yield name if name in MODULES else name.rpartition(".")[0]
    elif getattr(node, "name", None) not in ("plot", "play"):
        for child in ast.iter_child_nodes(node):
            yield from imported(child)


IMPORTS = {
    name: set(imported(ast.parse(path.read_bytes()))) - {""} for name, path in MODULES.items()
}


def test_a_module_imports_only_from_earlier_layers():
    assert IMPORTS["trace.model"] >= {"files", "trace.run"}
    wrong = [
        (module, other)
        for module, others in IMPORTS.items()
        for other in others
        for ours, theirs in [(module.split(".")[0], other.split(".")[0])]
        if RANK[theirs] > RANK[ours] or (ours != theirs and {ours, theirs} <= set(MODELS))
    ]
    assert set(wrong) == {("recurrent.diagram", "plot.theme")}  # the manual names that module


def test_no_imports_form_a_circle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) == len(MODULES)


def test_the_engines_import_nothing_whose_edit_their_caches_would_miss():
    for module, others in IMPORTS.items():
        if "engine" in module.split("."):
            assert all("engine" in other.split(".") for other in others), module


def test_the_manuals_new_model_works_from_the_command(tmp_path):
    package = tmp_path / "spokenword"
    shutil.copytree(PACKAGE, package, ignore=shutil.ignore_patterns("__pycache__"))
    page = (Path(__file__).parents[1] / "docs/adding-a-model.md").read_text("utf-8")
    (package / "echo").mkdir()
    (package / "echo/__init__.py").touch()
    (package / "echo/model.py").write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
    registry = package / "registry.py"
    registry.write_text(registry.read_text().replace('"TraceI",', '"TraceI", "echo": "Echo",'))
    options = "--model echo --set power=1 --plot echo.png --csv echo.csv --watch plug"
    command = [sys.executable, "-m", "spokenword.cli", "run", "-pl^g-", *options.split()]
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.stdout == "a plug\n", done.stderr
    rows = (tmp_path / "echo.csv").read_text("utf-8-sig").split()[1:]
    assert [float(row.split(",")[-1]) for row in rows] == [0, 0.25, 0.5, 0.75, 1, 0]
    assert (tmp_path / "echo.png").stat().st_size
