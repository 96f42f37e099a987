"""The real workflow, in real processes."""

import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import spokenword as sw
from spokenword.cli.shards.launch import claim

STIMULI = ["-pl^g-", "-bl^d-", "-bar-"]
GATED = """
import os, pathlib, time

def gated(run):
    with open("ran.txt", "a") as log:
        print(run.stimulus, file=log)
    if run.stimulus == "-bar-" and os.path.exists("fail"):
        raise ValueError("not today")
    while run.stimulus == "-bar-" and os.path.exists("hold"):
        pathlib.Path("held").touch()
        time.sleep(0.05)
    return run.summary()
"""


def command(path, *options):
    return [sys.executable, "-m", "spokenword.cli", "sweep", str(path), "--", *options]


def sweep(path, *options):
    return subprocess.run(command(path, *options), capture_output=True, text=True, timeout=300)


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_free(root):
    with suppress(sw.InputError), claim(root):
        return True
    return False


def finished(path):
    return {file: file.stat().st_mtime_ns for file in path.parent.glob("out.shards/*/shards/*.gz")}


def test_a_killed_sweep_resumes_but_not_while_it_is_alive(spec, assert_holds):
    files = {"m.py": GATED, "hold": "", "out.csv": "old"}
    noise = {"parameters": {"input_noise": 0.4}, "seed": 7}
    path = spec(files, stimuli=STIMULI, measure="m.py:gated", **noise)
    home, output = path.parent, path.with_name("out.csv")
    first = subprocess.Popen(
        command(path, "-c3"), start_new_session=True, stderr=subprocess.DEVNULL
    )
    try:
        wait_for(lambda: (home / "held").exists() and len(finished(path)) == 2)
        first.kill()  # Snakemake and its job live on
        first.wait()
        refused = sweep(path)
        assert refused.returncode == 1
        assert refused.stderr.startswith("Error: Another run")
    finally:
        os.killpg(first.pid, signal.SIGKILL)
    wait_for(lambda: is_free(home / "out.shards"))
    assert output.read_text() == "old"

    before = finished(path)
    half_written = next(iter(before)).with_name(".2.csv.gz.draft-x")
    half_written.mkdir()
    (half_written / "2.csv.gz").write_bytes(b"\x1f\x8b")
    for name in ("hold", "ran.txt"):
        (home / name).unlink()
    resumed = sweep(path)
    assert resumed.returncode == 0, resumed.stderr
    assert "3 shards, 2 done" in resumed.stderr
    assert (home / "ran.txt").read_text().split() == ["-pl^g-", "-bar-"]  # the rehearsal, and one
    assert before.items() < finished(path).items()
    assert not half_written.exists()
    assert_holds(output, sw.sweep(sw.Trace(input_noise=0.4), STIMULI, seed=7))


def test_a_failed_shard_is_named_and_an_edited_lexicon_starts_afresh(spec, assert_holds):
    words = "word,pronunciation\nplug,pl^g\nbar,bar\n"
    files = {"m.py": GATED, "fail": "", "out.csv": "old", "words.csv": words}
    path = spec(files, stimuli=STIMULI, lexicon="words.csv", measure="m.py:gated", shards=2)
    output, lexicon = path.with_name("out.csv"), path.with_name("words.csv")
    failed = sweep(path, "--keep-going")
    assert failed.returncode == 1
    assert "Traceback" not in failed.stderr
    assert failed.stderr.splitlines()[-1].startswith("Error: Shard 1 failed: ")
    assert "ValueError: not today" in failed.stderr.splitlines()[-1]
    assert (output.read_text(), len(finished(path))) == ("old", 1)

    path.with_name("fail").unlink()
    lexicon.write_text(words.replace("plug", "PLUG"))
    dry = sweep(path, "--dry-run")
    assert (dry.returncode, output.read_text()) == (0, "old")
    assert "Wrote" not in dry.stdout
    assert sweep(path).stdout == f"Wrote {output}\n"
    assert_holds(output, sw.sweep(sw.Trace(lexicon), STIMULI))


def test_shards_go_to_a_cluster_executor(spec, assert_holds):
    pytest.importorskip("snakemake_executor_plugin_cluster_generic")
    submit = 'echo "$1" >> "$(dirname "$0")/submitted.txt"\nsh "$1" > /dev/null 2>&1 &\necho $!\n'
    grid = {"processing_noise": [0, 0.02]}
    path = spec({"submit.sh": submit}, grid=grid, repetitions=2, shards=2, seed=1)
    script = shlex.join(["sh", str(path.with_name("submit.sh"))])
    executor = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", script]
    done = sweep(path, *executor, "--jobs", "2", "--seconds-between-status-checks", "1")
    assert done.returncode == 0, done.stderr
    assert len(path.with_name("submitted.txt").read_text().splitlines()) == 2
    whole = sw.sweep(sw.Trace(), ["-pl^g-", "-bl^d-"], grid, 2, seed=1)
    assert_holds(path.with_name("out.csv"), whole)


def test_a_waiting_snakemake_keeps_out_another_run(spec):
    pytest.importorskip("snakemake_executor_plugin_cluster_generic")
    path = spec({"submit.sh": 'touch "$(dirname "$0")/queued"\necho 1\n'})
    script = shlex.join(["sh", str(path.with_name("submit.sh"))])
    executor = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", script, "-j1"]
    first = subprocess.Popen(
        command(path, *executor), start_new_session=True, stderr=subprocess.DEVNULL
    )
    try:
        wait_for(path.with_name("queued").exists)
        first.kill()  # Snakemake lives on, with no job running
        first.wait()
        assert sweep(path).stderr.startswith("Error: Another run")
    finally:
        os.killpg(first.pid, signal.SIGKILL)
    wait_for(lambda: is_free(path.with_name("out.shards")))


def test_changed_rules_are_compiled_before_the_jobs(spec, biased, tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("NUMBA_DEBUG_CACHE", "1")
    path = spec({"r.py": biased}, grid={"rules": [None, "r.py:Biased"]}, shards=2)
    done = sweep(path)
    assert done.returncode == 0, done.stderr
    logs = "".join(log.read_text() for log in path.parent.glob("out.shards/*/logs/*.log"))
    assert "data loaded" in logs
    assert "data saved" not in logs


def test_a_shards_warning_reaches_the_user_once(spec):
    keys = {"model": "shortlist", "spelled": True, "stimuli": ["constitution ###"], "shards": 2}
    done = sweep(spec(grid={"substeps": [None, 1], "iterations": [15, 16]}, **keys))
    assert done.returncode == 0
    assert done.stderr.count("Warning: Shortlist oscillates") == 1
