"""The disk cache is used, is safe to fill from several processes, and never outlives an edit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import spokenword

PROBE = """
import numpy as np
from spokenword.compiler import BriefKernel
from spokenword.dynamics import update
from spokenword.lanes import WIDTH, load, splat, store

@BriefKernel
def once(units):
    store(units, 0, update(load(units, 0), splat(0.5), 0.0, 0.0))

def main():
    units = np.zeros(WIDTH)
    once(units)
    print(units[0], sum(once.dispatcher.stats.cache_hits.values()))
"""


def test_an_edit_to_the_shared_rule_reaches_a_cached_kernel(tmp_path):
    package = tmp_path / "spokenword"
    shutil.copytree(
        Path(spokenword.__file__).parent,
        package,
        ignore=shutil.ignore_patterns("data", "__pycache__"),
    )
    (package / "trace/probe.py").write_text(PROBE)
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(tmp_path / "cache"),
        "PYTHONDONTWRITEBYTECODE": "1",
    }

    def start():
        command = [sys.executable, "-c", "from spokenword.trace.probe import main; main()"]
        return subprocess.Popen(
            command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
        )

    together = [start() for _ in range(3)]
    assert [process.communicate()[0].split()[0] for process in together] == ["0.5"] * 3
    assert start().communicate()[0].split() == ["0.5", "1"]
    rule = package / "dynamics.py"
    rule.write_text(rule.read_text().replace("room * net", "room * net * 0.5"))
    assert start().communicate()[0].split() == ["0.25", "0"]
