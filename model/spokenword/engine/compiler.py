"""Numba compilation, with a disk cache that notices every edit, into kernels that can stop."""

import inspect
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from spokenword.engine import sources, threads
from spokenword.engine.program import Program

Function = TypeVar("Function", bound=Callable[..., Any])
_BRIEF_WORK = 20_000_000
"""Updates of a unit that take well under a second, and far longer than starting a thread does."""
_MOST_CACHED = 200
"""Files in one model's cache: enough for about 30 forms of its rules."""


def _helper(function: Function, **options: Any) -> Function:
    options |= {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "error_model": "numpy"}
    return cast(Function, register_jitable(**options)(function))


def setup(function: Function) -> Function:
    """Compile a function that only kernels call, and that allocates arrays."""
    return _helper(function)


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It may not allocate arrays.

    That lets it skip reference counting, which would cost more than most steps do.
    """
    return _helper(function, _nrt=False)


def inline(function: Function) -> Function:
    """A step of an inner loop, which is too large for LLVM to write in place unasked."""
    return _helper(function, _nrt=False, forceinline=True)


@cache
def _say_uncached() -> None:
    logging.getLogger(__name__).warning(
        "Compiling the models for this process alone, as there is nowhere to keep them. "
        "To compile only once, set NUMBA_CACHE_DIR to a folder that you can write to."
    )


def _prune(folder: Path, digest: str) -> None:
    """Delete what was compiled from older source, and for all but the latest changes of rules."""
    with suppress(OSError):  # another process may be doing the same
        cached = sorted(folder.glob("*.nb[ic]"), key=lambda path: -path.stat().st_mtime)
        current = [path for path in cached if digest in path.name]
        for path in set(cached) - set(current[:_MOST_CACHED]):
            path.unlink(missing_ok=True)


class BriefKernel:
    """A compiled function so quick that handing over to another thread would cost more.

    It may return only numbers: Numba crashes if Ctrl-C comes while it is returning an array.
    """

    _lets_threads_run = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self.dispatchers: dict[str, Any] = {}
        """One for each form of the rules, which come first among the arguments if there are any."""

    def _dispatcher(self, arguments: tuple[Any, ...]) -> Any:
        form = arguments[0]._numba_type_.name if isinstance(arguments[0], Program) else ""
        return self.dispatchers.get(form) or self.dispatchers.setdefault(form, self._new(form))

    def _new(self, form: str) -> Any:
        # Numba checks only the function's own file for edits, and would go on running an old copy
        # of anything called from there. It names its cache after the function, so this renews it.
        # Processes that compile different rules at once must not share a cache's index, either.
        function = FunctionType(self._function.__code__, self._function.__globals__)
        folder = Path(inspect.getfile(function)).parent
        options: Any = {"no_cfunc_wrapper": True, "error_model": "numpy"}
        dispatcher = numba.njit(nogil=self._lets_threads_run, **options)(function)
        if not sources.is_edited(folder):  # or the digest might not be of the code in memory
            digest = sources.source_digest(folder)
            function.__qualname__ = "_".join((function.__name__, type(self).__name__, digest, form))
            try:
                dispatcher.enable_caching()
                _prune(Path(dispatcher.stats.cache_path), digest)
            except RuntimeError:
                _say_uncached()
        return dispatcher

    def __call__(self, *arguments: Any) -> Any:
        dispatcher = self._dispatcher(arguments)
        if dispatcher.overloads:
            return dispatcher(*arguments)
        return threads.in_background(lambda: dispatcher(*arguments))


class Kernel(BriefKernel):
    """A compiled function that lets other threads run, and may take long.

    Its first argument is a flag, which this supplies: it must return soon once `is_raised(flag)`.
    `work` is a rough count of the updates that the call will make.
    """

    _lets_threads_run = True

    def __call__(self, *arguments: Any, work: float = float("inf")) -> Any:
        dispatcher = self._dispatcher(arguments)
        if work > _BRIEF_WORK or not dispatcher.overloads:
            return threads.in_background(lambda: dispatcher(threads.own.flag, *arguments))
        result = threads.uninterrupted(dispatcher, threads.own.flag, *arguments)
        threads.stop_if_asked()
        return result
