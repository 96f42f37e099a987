"""One of the workflow's jobs: `SHARD THREADS` or `join`, in the folder that `launch` prepared."""

import csv
import gzip
import pickle
import sys
import warnings
import zlib
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
from filelock import FileLock

from spokenword.cli.messages import errors_as_one_line, warn
from spokenword.errors import InputError
from spokenword.files.output import replacing
from spokenword.files.spreadsheet import table_rows, write_csv


def write_shard(frame: pd.DataFrame, path: Path) -> None:
    """Compressed, which also gives it a checksum."""
    with replacing(path) as draft, gzip.open(draft, "wt", 1, "utf-8", newline="") as file:
        csv.writer(file).writerows(table_rows(frame))


def _read_shard(path: Path) -> Iterator[list[str]]:
    try:
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            rows = csv.reader(file)
            yield next(rows)
            yield from rows
    except (EOFError, StopIteration, UnicodeError, gzip.BadGzipFile, zlib.error, csv.Error):
        path.unlink()
        raise InputError(f"{path.name} was damaged. Run the sweep again to redo it.") from None


def joined_rows(shards: list[Path]) -> Iterator[list[str]]:
    """Shards may differ in their columns: only noisy runs have a seed."""
    csv.field_size_limit(2**31 - 1)  # a stimulus may be hours of running speech
    columns = list(dict.fromkeys(name for shard in shards for name in next(_read_shard(shard))))
    yield columns
    for rows in map(_read_shard, shards):
        header = next(rows)
        for row in rows:
            cells = dict(zip(header, row, strict=False))
            yield [cells.get(name, "") for name in columns]


def main(task: str, threads: str = "1") -> None:
    warnings.showwarning = lambda message, *_, **__: warn(message)
    with errors_as_one_line(), FileLock(f"../locks/{task}"):
        plan = pickle.loads(Path("plan.pickle").read_bytes())
        shards = [Path(f"shards/{shard}.csv.gz") for shard in range(plan.shards)]
        if task == "join":
            write_csv(joined_rows(shards), plan.output)
        elif plan.digest() != Path.cwd().name:
            raise InputError("This job's spokenword is not the version that started the sweep.")
        else:
            write_shard(plan.run(int(task), int(threads)), shards[int(task)])


if __name__ == "__main__":
    main(*sys.argv[1:])
