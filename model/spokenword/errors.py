"""The error that bad input raises, the wording that goes with it, and a run's warning."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 60


class InputError(ValueError):
    """A stimulus, word, parameter or file that cannot be used. The message says what would do."""


class OscillationWarning(UserWarning):
    """A run's activations zigzag, which is an artefact of the size of its steps."""


class Misread(InputError):
    """A fault in one row of a list. Whoever knows its line or its word says so."""

    def __init__(self, row: int, cause: str) -> None:
        super().__init__(row, cause)
        self.row, self.cause = row, cause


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
