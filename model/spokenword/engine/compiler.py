"""Numba compilation, with a disk cache that notices every edit, into kernels that can stop."""

import inspect
import logging
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

from spokenword.engine import sources, threads

Function = TypeVar("Function", bound=Callable[..., Any])
_BRIEF_WORK = 20_000_000
"""Updates of a unit that take well under a second, and far longer than starting a thread does."""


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


@cache
def _say_uncached() -> None:
    logging.getLogger(__name__).warning(
        "Compiling the models for this process alone, as there is nowhere to keep them. "
        "To compile only once, set NUMBA_CACHE_DIR to a folder that you can write to."
    )


class BriefKernel:
    """A compiled function so quick that handing over to another thread would cost more.

    It may return only numbers: Numba crashes if Ctrl-C comes while it is returning an array.
    """

    _lets_threads_run = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._name, self._is_compiled = function, function.__qualname__, False

    @cached_property
    def dispatcher(self) -> Any:
        # Numba checks only the function's own file for edits, and would go on running an old copy
        # of anything called from there. It names its cache after the function, so this renews it.
        folder = Path(inspect.getfile(self._function)).parent
        options: Any = {"no_cfunc_wrapper": True, "error_model": "numpy"}
        dispatcher = numba.njit(nogil=self._lets_threads_run, **options)(self._function)
        if not sources.is_edited(folder):  # or the digest might not be of the code in memory
            parts = (self._name, type(self).__name__, sources.source_digest(folder))
            self._function.__qualname__ = "_".join(parts)
            try:
                dispatcher.enable_caching()
            except RuntimeError:
                _say_uncached()
        return dispatcher

    def __call__(self, *arguments: Any) -> Any:
        if self._is_compiled:
            return self.dispatcher(*arguments)
        return self._in_background(lambda: self.dispatcher(*arguments))

    def _in_background(self, call: Callable[[], Any]) -> Any:
        result = threads.in_background(call)
        self._is_compiled = True
        return result


class Kernel(BriefKernel):
    """A compiled function that lets other threads run, and may take long.

    Its first argument is a flag, which this supplies: it must return soon once `is_raised(flag)`.
    `work` is a rough count of the updates that the call will make.
    """

    _lets_threads_run = True

    def __call__(self, *arguments: Any, work: float = float("inf")) -> Any:
        if work > _BRIEF_WORK or not self._is_compiled:
            return self._in_background(lambda: self.dispatcher(threads.own.flag, *arguments))
        result = threads.uninterrupted(self.dispatcher, threads.own.flag, *arguments)
        threads.stop_if_asked()
        return result
