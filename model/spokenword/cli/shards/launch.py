"""Prepare a sweep's folder, and run Snakemake in it."""

import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import click

from spokenword.cli.messages import ERROR, WARNING
from spokenword.cli.shards.folder import JOB_LOCK, PLAN, RUN_LOCK, locked, shard_path
from spokenword.cli.shards.plan import Plan
from spokenword.errors import InputError
from spokenword.files.output import remove_drafts, replacing

SNAKEFILE = Path(__file__).with_name("Snakefile")
# A shard appears whole or not at all, and our own lock cannot go stale as Snakemake's does.
_OPTIONS = ["--rerun-triggers", "mtime", "--ignore-incomplete", "--nolock"]
_QUIET = ["--quiet", "host", "rules", "reason"]
_SAYS_WHERE = ("-c", "--cores", "-j", "--jobs", "-e", "--executor", "--profile")


def launch(plan: Plan, options: Sequence[str] = ()) -> Path | None:
    """Run the missing shards and join them. Returns the output, or None after a dry run."""
    root, digest = plan.output.with_suffix(".shards"), plan.digest()
    folder = root / digest
    root.mkdir(exist_ok=True)
    with locked(root / RUN_LOCK) as lock:
        with locked(root / JOB_LOCK):
            _prepare(plan, folder)
        done = sum(shard_path(folder, shard).exists() for shard in range(plan.shards))
        click.echo(f"{plan.trials:,} runs in {plan.shards:,} shards, {done:,} done.", err=True)
        status = _snakemake(folder, options, lock)
        logs = _read_logs(folder)
        for line in dict.fromkeys(chain.from_iterable(logs.values())):
            if line.startswith(WARNING):  # nobody reads the logs of shards that succeed
                click.echo(line, err=True)
        if status:
            raise InputError(f"{_cause(logs, status)} Finished shards are kept in {folder}.")
        return plan.output if (folder / "logs" / "join.log").exists() else None


def _prepare(plan: Plan, folder: Path) -> None:
    (folder / "shards").mkdir(parents=True, exist_ok=True)
    remove_drafts(plan.output)
    for remains in [*folder.glob("logs"), *folder.glob("shards/.*.draft-*")]:
        shutil.rmtree(remains)
    (folder / "workflow.json").write_text(json.dumps({"shards": plan.shards}))
    with replacing(folder / PLAN) as draft:
        draft.write_bytes(pickle.dumps((folder.name, plan)))


def _snakemake(folder: Path, options: Sequence[str], lock: int) -> int:
    placed = "SNAKEMAKE_PROFILE" in os.environ or any(o.startswith(_SAYS_WHERE) for o in options)
    command = [sys.executable, "-m", "snakemake", *([] if placed else ["--cores", "all"])]
    command += ["--snakefile", str(SNAKEFILE), "--directory", str(folder)]
    command += [*_QUIET, *_OPTIONS, *options]
    # Snakemake shares the lock, which therefore holds even if this process alone is killed.
    with subprocess.Popen(command, pass_fds=[lock]) as process:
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
