"""Work on other threads: in order, in bounded memory, and stopped at once by Ctrl-C.

Python sees a signal only in its main thread, and only between its own instructions. So the main
thread waits while others do any long work, and raises a flag for them if it is interrupted.
"""

import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Result = TypeVar("Result")
_LARGEST_BATCH = 64
_SECONDS_BETWEEN_CHECKS = 0.05


def new_flag() -> NDArray[np.int64]:
    return np.zeros(1, np.int64)


class _Own(threading.local):
    flag = new_flag()


own = _Own()
"""`own.flag` is raised when nobody is waiting for this thread's work any more."""


def stop_if_asked() -> None:
    if own.flag[0]:
        raise KeyboardInterrupt


def _result(future: Future[Result]) -> Result:
    while not future.done():
        wait([future], _SECONDS_BETWEEN_CHECKS)
        stop_if_asked()
    return future.result()


def in_background(call: Callable[[], Result]) -> Result:
    """call() on another thread, which an interrupt leaves behind with its flag raised."""
    future, flag = Future[Result](), new_flag()

    def work() -> None:
        own.flag = flag
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=work, daemon=True).start()
        return _result(future)
    finally:
        flag[0] = 1


def uninterrupted(call: Callable[..., Result], *arguments: Any) -> Result:
    """A brief call, with any Ctrl-C held back until it returns."""
    if threading.current_thread() is not threading.main_thread():
        return call(*arguments)
    held = []
    usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        return call(*arguments)
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL if usual is None else usual)
        if held:
            signal.raise_signal(signal.SIGINT)


def in_batches(
    work: Callable[[range], Result], trials: range, threads: int, size: int | None = None
) -> Iterator[Result]:
    """work(batch) for successive batches of the trials. The kernels let threads run at once."""
    size = size or min(_LARGEST_BATCH, 1 + len(trials) // (16 * threads))
    batches = (trials[start : start + size] for start in range(0, len(trials), size))
    if threads == 1:
        yield from map(work, batches)
        return
    flag = new_flag()
    pool = ThreadPoolExecutor(threads, initializer=setattr, initargs=(own, "flag", flag))
    pending: deque[Future[Result]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(work, batch))
            if len(pending) > 4 * threads:
                yield _result(pending.popleft())
        while pending:
            yield _result(pending.popleft())
    finally:
        flag[0] = 1
        pool.shutdown(wait=False, cancel_futures=True)
