"""The folder beside a sweep's output, which holds its shards, and the locks on it."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from spokenword.errors import InputError

PLAN = "plan.pickle"
RUN_LOCK, JOB_LOCK = "run.lock", "jobs.lock"


def shard_path(folder: Path, shard: int) -> Path:
    return folder / "shards" / f"{shard}.csv.gz"


@contextmanager
def locked(path: Path, shared: bool = False) -> Iterator[int]:
    """Yields the lock's descriptor. The system frees it when its holders die, so none is stale."""
    with path.open("a+") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f"Another run, or a job that it started, is still at work in {path.parent}. "
                "Wait for it or stop it, and then try again."
            ) from None
        yield file.fileno()
