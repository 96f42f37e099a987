"""The disk cache is used, is safe to fill from several processes, and never outlives an edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import spokenword

PROBE = """
import numpy as np
from spokenword.engine.compiler import BriefKernel
from spokenword.engine.arrays import fill
from spokenword.engine.lanes import WIDTH

@BriefKernel
def once(units):
    fill(units, 0.5)

def main():
    units = np.zeros(WIDTH)
    once(units)
    print(units[0], sum(once.dispatchers[""].stats.cache_hits.values()))
"""


EDIT = """
import pathlib, spokenword.engine.arrays as helper
path = pathlib.Path(helper.__file__)
path.write_text(path.read_text().replace("splat(value)", "splat(value / 2)"))
"""
MAIN = "from spokenword.trace.engine.probe import main; main()"


@pytest.fixture
def start(tmp_path):
    """Starts Python on a copy of the package, which has a small kernel."""
    package = tmp_path / "spokenword"
    shutil.copytree(
        Path(spokenword.__file__).parent,
        package,
        ignore=shutil.ignore_patterns("data", "__pycache__"),
    )
    (package / "trace/engine/probe.py").write_text(PROBE)
    usual = {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}

    def started(code, **environment):
        return subprocess.Popen(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ | usual | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )

    return started


def printed(process):
    """The kernel's result, and whether it came from the cache."""
    return process.communicate()[0].split()


def test_an_edit_to_a_helper_reaches_a_cached_kernel_and_deletes_the_old(start, tmp_path):
    together = [start(MAIN) for _ in range(3)]
    assert [printed(process)[0] for process in together] == ["0.5"] * 3
    assert printed(start(MAIN)) == ["0.5", "1"]
    printed(start(EDIT))
    assert printed(start(MAIN)) == ["0.25", "0"]
    assert len(list(tmp_path.glob("cache/*/*.nbi"))) == 1


def test_an_edit_outside_the_engine_compiles_nothing(start, tmp_path):
    printed(start(MAIN))
    for name in ("errors.py", "trace/run.py", "trace/rules.py", "base/model.py"):
        with (tmp_path / "spokenword" / name).open("a") as file:
            file.write("# An edit\n")
    assert printed(start(MAIN)) == ["0.5", "1"]


def test_a_helper_edited_after_its_import_is_not_cached_as_the_new_one(start):
    assert printed(start(EDIT + MAIN)) == ["0.5", "0"]
    assert printed(start(MAIN)) == ["0.25", "0"]


def test_a_kernel_runs_where_nothing_can_be_written(start, tmp_path):
    # Not even root can make a folder where a file stands.
    (blocked := tmp_path / "spokenword/trace/engine/__pycache__").touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    out, err = start(MAIN, **nowhere).communicate()
    assert out.split() == ["0.5", "0"]
    assert "set NUMBA_CACHE_DIR" in err
