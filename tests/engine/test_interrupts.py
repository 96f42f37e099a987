"""Ctrl-C raises KeyboardInterrupt within a second, whatever is running, and stops the work."""

import os
import signal
import subprocess
import sys
import threading
import time

import pytest
import tqdm

import spokenword as sw

LONG = "-" + "ʃɪp" * 200 + "-"


def slow_shortlist():
    return sw.Shortlist(iterations=10_000, substeps=1000)


JOBS = {
    "TRACE": lambda: sw.Trace("british6k").run(LONG, cycles=20_000),
    "Shortlist": lambda: slow_shortlist().run(LONG),
    "recognize": lambda: sw.Trace("british6k").recognize([LONG] * 8, threads=2, cycles=20_000),
    "sweep": lambda: sw.sweep(slow_shortlist(), [LONG] * 8, threads=2, progress=False),
    "training in a sweep": lambda: sw.sweep(
        sw.Recurrent(updates=0), ["-a-"], {"updates": [10**5, 10**5 + 1]}, threads=2
    ),
    "COHORT": lambda: sw.Cohort().recognize([LONG * 3000] * 8, threads=2),
    "brief runs": lambda: [model.run("-pl^g-").parse() for model in [sw.Trace()] * 10**6],
    "brief batches": lambda: sw.Shortlist().recognize(["kæt#"] * 10**6),
}


@pytest.fixture(scope="module", autouse=True)
def compiled():
    sw.Trace("british6k").run("-ʃɪp-").parse(), sw.Shortlist().run("kæt#").parse()


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_an_interrupt_raises_and_leaves_no_thread_at_work(job):
    before = set(threading.enumerate())
    threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        job()  # each would take minutes, or for ever
    for thread in set(threading.enumerate()) - before:
        if not isinstance(thread, tqdm.TMonitor):
            thread.join(20)
            assert not thread.is_alive()
    assert sw.Trace().run("-pl^g-").winner().word == "plug"
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_the_command_can_be_interrupted_while_it_compiles(tmp_path):
    command = [sys.executable, "-m", "spokenword.cli", "run", "-pl^g-"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
        while not any(tmp_path.rglob("*.nbc")) and process.poll() is None:
            time.sleep(0.05)  # the first and smallest kernel is done
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("Error: Interrupted.\n", 130)
