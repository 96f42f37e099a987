"""python -m benchmarks [GROUP ...] [--c-trace PATH] [--seed N]"""

import argparse
import os
import secrets
import warnings
from pathlib import Path

# The baselines must have one thread, as the kernels do. BLAS reads this when NumPy loads.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")

from benchmarks import accuracy, features, programs, rules, shortlist, trace
from benchmarks.timing import Setup

GROUPS = {
    "accuracy": accuracy.defaults,
    "trace": trace.against_baselines,
    "options": trace.options,
    "shortlist": shortlist.against_baseline,
    "shortlist-options": shortlist.options,
    "rules": rules.changes,
    "read-outs": features.read_outs,
    "models": features.other_models,
    "files": features.files,
    "plots": features.plots,
    "memory": programs.memory,
    "commands": programs.commands,
    "workflow": programs.workflow,
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks", description="Print Markdown tables.")
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"of: {', '.join(GROUPS)}")
    parser.add_argument("--c-trace", type=Path, help="the authors' C program, to time as well")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6), help="for the inputs")
    arguments = parser.parse_args()
    if strangers := set(arguments.groups) - GROUPS.keys():
        parser.error(f"unknown group {strangers.pop()}")

    warnings.simplefilter("ignore")  # some baselines oscillate, or have no stress
    print(f"Seed {arguments.seed}")
    for name in arguments.groups or GROUPS:
        print(f"\n## {name}\n")
        for index, row in enumerate(GROUPS[name](Setup(arguments.seed, arguments.c_trace))):
            print("|", " | ".join(row), "|", flush=True)
            if index == 0:
                print("|---" * len(row) + "|")


main()
