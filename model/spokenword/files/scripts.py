"""A function or class in a user's Python file, named as file.py:name."""

import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from spokenword.errors import InputError, unknown
from spokenword.files.text import as_path, fault, locate, read_bytes


class Script(NamedTuple):
    """It keeps the file's source, so another process gets the same code whatever is edited."""

    path: Path
    name: str
    source: bytes

    def load(self) -> Any:
        module = sys.modules["spokenword_script"] = ModuleType("spokenword_script")
        module.__file__ = str(self.path)
        if str(self.path.parent) not in sys.path:  # for the files beside it, as with any script
            sys.path.append(str(self.path.parent))
        with self.blamed():
            exec(compile(self.source, self.path, "exec"), vars(module))
        defined = {name: value for name, value in vars(module).items() if callable(value)}
        if self.name not in defined:
            raise unknown("function or class", self.name, defined, str(self.path))
        return defined[self.name]

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Any error becomes one that names the line of the file."""
        try:
            yield
        except SyntaxError as error:
            raise fault(self.path, error.lineno, f"SyntaxError: {error.msg}") from None
        except (Exception, SystemExit) as error:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
            cause = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
            raise fault(self.path, lines[-1] if lines else None, cause) from None


def read_script(reference: str, folder: Path = Path()) -> Script:
    file, _, name = reference.rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        raise InputError(
            f"Name a file and what it defines, as file.py:Name, not {reference!r:.60}."
        )
    path = locate(folder / as_path(file))
    return Script(path.absolute(), name, read_bytes(path))
