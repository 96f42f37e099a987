"""The error that bad input raises, the wording that goes with it, and a run's warning."""

import linecache
import sys
import traceback
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

_MOST_LISTED = 60
_LIBRARIES = (Path(__file__).parent, Path(traceback.__file__).parent)


def is_users(file: str) -> bool:
    """Whether code is not the package's, Python's or an installed library's."""
    path = Path(file)
    is_installed = {"site-packages", "dist-packages"} & set(path.parts)
    return not is_installed and not any(map(path.is_relative_to, _LIBRARIES))


class InputError(ValueError):
    """A stimulus, word, parameter or file that cannot be used. The message says what would do."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of the traceback: the user's own line, and the message."""
        places = []
        for frame, number in traceback.walk_tb(self.__traceback__):
            file = frame.f_code.co_filename
            if is_users(file) and (line := linecache.getline(file, number).strip()):
                shell = sys.modules["IPython"].get_ipython()
                name = " ".join(shell.compile.format_code_name(file) or [file])
                places.append(f"{name}, line {number}\n    {line}")
        return [*places[-1:], f"InputError: {self}", *getattr(self, "__notes__", ())]


class OscillationWarning(UserWarning):
    """A run's activations zigzag, which is an artefact of the size of its steps."""


class Misread(InputError):
    """A fault in one row of a list. Whoever knows its line or its word says so."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(row, cause)
        self.row, self.cause = row, cause


def warn(message: str) -> None:
    """A warning that points to the user's own line, however deep the call."""
    files = (frame.f_code.co_filename for frame, _ in traceback.walk_stack(sys._getframe()))
    level = next((level for level, file in enumerate(files, 1) if is_users(file)), 2)
    warnings.warn(message, stacklevel=level)


def warn_of_nan(count: int, total: int, name: str, outcome: str) -> None:
    if count:
        warn(
            f"{count} of {total} {name} are NaN, {outcome}. A time is NaN if its threshold was "
            "never reached: lower the threshold or run more cycles. Or else drop those trials "
            "with .dropna(), and report how many there were."
        )


def require(value: object, attribute: str, name: str, wanted: str) -> None:
    """Refuse an argument of the wrong kind, which is known by an attribute that it lacks."""
    if isinstance(value, type) or not hasattr(value, attribute):
        raise InputError(f"{name} must be {wanted}, not {_kind(value)}.")


def _kind(value: object) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__}"
    return f"{value!r:.60}" if isinstance(value, str | list) else f"this {type(value).__name__}"


def unknown(kind: str, name: object, valid: Iterable[str], where: str = "") -> InputError:
    """The error for a name that is not among the valid ones, with the likeliest of them."""
    valid = list(valid)
    message = f"Unknown {kind} {name!r}{f' in {where}' if where else ''}."
    if close := get_close_matches(str(name), valid):
        message += f" Did you mean {' or '.join(map(repr, close))}?"
    if 0 < len(valid) <= _MOST_LISTED:
        message += f" Valid: {', '.join(valid)}"
    elif valid and not close:
        message += f" Valid ones include {', '.join(valid[:8])} and {len(valid) - 8:,} more."
    return InputError(message)
