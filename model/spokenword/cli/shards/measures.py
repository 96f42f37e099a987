"""What a sweep keeps of each run, in a form that can be handed to another process."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import methodcaller
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from spokenword.errors import InputError, unknown
from spokenword.files.text import fault


class Script(NamedTuple):
    """A user's function, with the source of its file as it was when the sweep started."""

    path: Path
    function: str
    source: bytes

    def load(self) -> Callable[[Any], Any]:
        module = sys.modules["spokenword_measure"] = ModuleType("spokenword_measure")
        module.__file__ = str(self.path)
        with self._blamed():
            exec(compile(self.source, self.path, "exec"), vars(module))
        functions = {name: value for name, value in vars(module).items() if callable(value)}
        if self.function not in functions:
            raise unknown("function", self.function, functions, str(self.path))

        def measure(run: Any) -> Any:
            with self._blamed():
                return functions[self.function](run)

        return measure

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except SyntaxError as error:
            raise fault(self.path, error.lineno, f"SyntaxError: {error.msg}") from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            raise fault(self.path, lines[-1] if lines else None, cause) from None


Measure = Script | list[str] | None
"""A function, the words whose time courses to keep, or None for the run's summary."""


def load(measure: Measure) -> Callable[[Any], Any]:
    if isinstance(measure, Script):
        return measure.load()
    return methodcaller("summary") if measure is None else methodcaller("activations", measure)
