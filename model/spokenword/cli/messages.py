"""Errors and warnings, each as one line on standard error."""

import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from spokenword.errors import InputError

ERROR, WARNING = "Error: ", "Warning: "
KEYWORD = re.compile(
    r"(?<= )(word|pronunciation|(?:missing_)?frequency|spaced|decimal|sheet|phonology|notation"
    r"|encoding)=(?=(')?)"
)
"""The file readers advise Python's keywords, which here are options."""


def one_line(message: object) -> str:
    text = " ".join(str(message).split())
    text = KEYWORD.sub(
        lambda found: f"--{found[1].replace('_', '-')}{' ' if found[2] else ''}", text
    )
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def warn(message: object) -> None:
    click.echo(WARNING + one_line(message), err=True)


def _fail(message: object, status: int = 1) -> NoReturn:
    click.echo(ERROR + one_line(message), err=True)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again as it exits, and complain
        with suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


@contextmanager
def errors_as_one_line() -> Iterator[None]:
    """With PYTHONDEVMODE=1, an error that is not the user's keeps its traceback."""
    try:
        yield
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "spokenword"
        _fail(f"{error.format_message()} See `{command} --help`.", 2)
    except InputError as error:
        _fail(error)
    except BrokenPipeError:
        _fail("The output is cut short, as the program reading it has stopped.")
    except OSError as error:
        _fail(f"{error.filename or 'Cannot go on'}: {error.strerror or error}.")
    except KeyboardInterrupt:
        _fail("Interrupted.", 130)
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        _fail(f"Unexpected {type(error).__name__}: {error}. Set PYTHONDEVMODE=1 to see where.")
