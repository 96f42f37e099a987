"""Whatever needs a fresh process: memory, the command line, compiling and the workflow."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.timing import Setup, Table, duration, seconds
from spokenword.study.scaffold import init

BIN = Path(sys.executable).parent
_PEAK = """
import re, sys, spokenword as sw
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1000
sw.Trace().run("-a-").words("a"), sw.Shortlist(["a"]).run("a").parse()
exec(sys.argv[1])
open("/proc/self/clear_refs", "w").write("5")
idle = peak()
exec(sys.argv[2])
print(f"{peak() - idle:.0f} MB")
"""
_EVERY_KERNEL = """
import spokenword as sw
run = sw.Trace().run("-bi-")
run.parse(), run.words(), run.features(), sw.Shortlist().run("kæt#").best_path()
"""


def _run(*command: str | Path, folder: str | None = None, cache: str | None = None) -> str:
    environment = os.environ | ({"NUMBA_CACHE_DIR": cache} if cache else {})
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return done.stdout.decode().strip()


def memory(setup: Setup) -> Table:
    """Linux only, since it reads and resets the peak resident size through /proc."""
    yield "Task", "Peak above the idle process"
    english = (
        "model = sw.Trace('english');"
        f"words = [w.name for w in model.lexicon.sample(10, {setup.seed})];"
        "model.run(model.lexicon.transcribe(f'- {words[0]} {words[1]} -')).words(words)"
    )
    yield (
        "TRACE: load `english`, run two words, read out ten",
        _run(sys.executable, "-c", _PEAK, "", english),
    )
    for words in (1_800, 18_000, 180_000):
        speech = (
            "model = sw.Shortlist('british26k');"
            f"words = model.lexicon.sample_sequences(1, {words}, {setup.seed})[0];"
            "stimulus = ' '.join(word.pronunciation for word in words)"
        )
        peak = _run(sys.executable, "-c", _PEAK, speech, "model.run(stimulus).parse()")
        yield f"Shortlist: run and parse {words:,} words of running speech", peak


def commands(setup: Setup) -> Table:
    yield "Command", "Time"
    with tempfile.TemporaryDirectory() as folder:
        compiling = partial(_run, sys.executable, "-c", _EVERY_KERNEL, cache=folder)
        yield (
            "Compiling every kernel from a cold cache, on one core",
            duration(seconds(compiling, 1)),
        )
        Path(folder, "list.txt").write_text("-pl^g-\n" * 1000)
        for arguments in (
            "--help",
            "run -pl^g-",
            "run --model shortlist --lexicon british26k ʃɪpɪŋkwaɪəri###",
            "run --lexicon english -ʃɪp-",
            "check british26k",
            "recognize list.txt",
        ):
            command = partial(
                _run, BIN / "spokenword", *arguments.split(), folder=folder, cache=folder
            )
            yield f"`spokenword {arguments}`", duration(seconds(command, 3))


def workflow(setup: Setup) -> Table:
    yield "`snakemake --cores 2`", "Time"
    with tempfile.TemporaryDirectory() as folder:
        init(folder)
        run = partial(
            _run, BIN / "snakemake", "--cores", "2", folder=folder, cache=f"{folder}/cache"
        )
        yield "From clean, compiling included", duration(seconds(run, 1))
        for name in ("trace/05-ganong", "shortlist/03-catalog"):
            with Path(folder, f"notebooks/{name}.ipynb").open("a") as notebook:
                notebook.write("\n")
            yield f"After editing `{name}`", duration(seconds(run, 1))
