"""Prepare a sweep's folder, and run Snakemake in it."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import chain
from pathlib import Path

import click
from filelock import FileLock, Timeout

from spokenword.cli.messages import ERROR, WARNING
from spokenword.cli.shards.plan import Plan
from spokenword.errors import InputError
from spokenword.files.output import remove_drafts, replacing

SNAKEFILE = Path(__file__).with_name("Snakefile")
# A shard appears whole or not at all, and our own locks cannot go stale as Snakemake's does.
_OPTIONS = ["--rerun-triggers", "mtime", "--ignore-incomplete", "--nolock"]
_QUIET = ["--quiet", "host", "rules", "reason"]
_SAYS_WHERE = ("-c", "--cores", "-j", "--jobs", "-e", "--executor", "--profile")


def launch(plan: Plan, options: Sequence[str] = ()) -> Path | None:
    """Run the missing shards and join them. Returns the output, or None after a dry run."""
    folder = plan.output.with_suffix(".shards") / plan.digest()
    with claim(folder.parent):
        _prepare(plan, folder)
        done = len(list(folder.glob("shards/[0-9]*.csv.gz")))
        click.echo(f"{plan.trials:,} runs in {plan.shards:,} shards, {done:,} done.", err=True)
        status = _snakemake(folder, options)
        logs = _read_logs(folder)
        for line in dict.fromkeys(chain.from_iterable(logs.values())):
            if line.startswith(WARNING):  # nobody reads the logs of shards that succeed
                click.echo(line, err=True)
        if status:
            raise InputError(f"{_cause(logs, status)} Finished shards are kept in {folder}.")
        return plan.output if (folder / "logs" / "join.log").exists() else None


def claim(root: Path) -> AbstractContextManager[object]:
    """The command's lock, if Snakemake and the jobs have let go of theirs, as they do in dying."""
    (root / "locks").mkdir(parents=True, exist_ok=True)
    try:
        for path in root.glob("locks/*"):
            with FileLock(path, timeout=0):
                pass
        return FileLock(root / "locks" / "command").acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another run, or a job that it started, is still at work in {root}. "
            "Wait for it or stop it, and then try again."
        ) from None


def _prepare(plan: Plan, folder: Path) -> None:
    (folder / "shards").mkdir(parents=True, exist_ok=True)
    remove_drafts(plan.output)
    for remains in [*folder.glob("logs"), *folder.glob("shards/.*.draft-*")]:
        shutil.rmtree(remains)
    (folder / "workflow.json").write_text(json.dumps({"shards": plan.shards}))
    with replacing(folder / "plan.pickle") as draft:
        draft.write_bytes(pickle.dumps(plan))


def _snakemake(folder: Path, options: Sequence[str]) -> int:
    placed = "SNAKEMAKE_PROFILE" in os.environ or any(o.startswith(_SAYS_WHERE) for o in options)
    command = [sys.executable, "-m", "snakemake", *([] if placed else ["--cores", "all"])]
    command += ["--snakefile", str(SNAKEFILE), "--directory", str(folder)]
    command += [*_QUIET, *_OPTIONS, *options]
    with subprocess.Popen(command) as process:
        usual = signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        try:
            return process.wait()
        except KeyboardInterrupt:
            process.wait()  # it got the Ctrl-C too, and is cancelling its jobs
            raise
        finally:
            signal.signal(signal.SIGTERM, usual)


def _read_logs(folder: Path) -> dict[str, list[str]]:
    """Each job's lines."""
    logs = sorted(folder.glob("logs/*.log"))
    return {log.stem: log.read_text("utf-8", "replace").splitlines() for log in logs}


def _cause(logs: dict[str, list[str]], status: int) -> str:
    for name, lines in logs.items():
        if lines and lines[-1].startswith(ERROR):
            job = "The join" if name == "join" else f"Shard {name}"
            return f"{job} failed: {lines[-1].removeprefix(ERROR).rstrip('.')}."
    return f"Snakemake stopped with status {status}."
