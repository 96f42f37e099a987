"""Open a user's file, within limits, and say where it is at fault."""

import codecs
import os
import re
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from os import PathLike
from pathlib import Path

import webencodings

from spokenword import limits
from spokenword.errors import InputError
from spokenword.phonemes import tidy

FilePath = str | PathLike[str]
FILE_BYTES = 64_000_000
"""The most that a file may hold, and the most that a workbook may unpack to."""
LINES = 1_100_000
LINE_LENGTH = 100_000
COLUMNS = 1_000

_SAVE_AS = (
    'Save it as UTF-8 text ("CSV UTF-8" in Excel) or as .xlsx, or name its encoding: '
    "encoding='latin-1' for an old dictionary, or encoding='cp1252' for Western Windows."
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19\x1b-\x1f\ufffd]")


class FileWarning(UserWarning):
    """Something in a file is not in what was read from it."""


def fault(path: Path, line: int | None, cause: object) -> InputError:
    return InputError(f"{path}{f', line {line}' if line else ''}: {cause}")


def warn(path: Path, message: str) -> None:
    warnings.warn(f"{path}: {message}", FileWarning, stacklevel=3)


def as_path(source: FilePath) -> Path:
    if not isinstance(source, str | PathLike) or "\0" in str(source):
        raise InputError(f"Give the path of a file, not {source!r:.60}.")
    return Path(os.path.expanduser(source))


def locate(source: FilePath, shipped: Iterable[str] = ()) -> Path:
    """The path of a file that exists, or an error that suggests a file or a shipped name."""
    path, names = as_path(source), list(shipped)
    try:
        if path.exists() and not path.is_dir():
            return path
        message = f"{path} is a folder." if path.is_dir() else f"There is no file {path}."
        beside = [file.name for file in path.parent.glob("*") if file.is_file()]
    except OSError as error:
        raise fault(path, None, f"{error.strerror}.") from None
    close = get_close_matches(path.stem.lower(), names, 1)
    close += [str(path.parent / name) for name in get_close_matches(path.name, beside, 1, 0.7)]
    if close:
        message += f" Did you mean {' or '.join(map(repr, close))}?"
    raise InputError(message + (f" The shipped ones are {', '.join(names)}." if names else ""))


def check_size(path: Path, size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise fault(path, None, f"The file is too large. The limit is {limit:,} {unit}.")


def check_words(path: Path, rows: int) -> None:
    """Refuse a huge file before any work. Silence and a title are no words, so Lexicon is exact."""
    check_size(path, rows - 2, limits.WORDS, "words")


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise fault(path, None, f"{error.strerror}.") from None
    check_size(path, len(data), FILE_BYTES, "bytes")
    return data


def _codec(encoding: str) -> webencodings.Encoding:
    try:
        "".encode(encoding)  # refuses a codec that is not for text
        return webencodings.Encoding(encoding, codecs.lookup(encoding))
    except (LookupError, TypeError, ValueError):
        raise InputError(f"Unknown encoding {encoding!r}. Try 'latin-1' or 'cp1252'.") from None


def read_text(path: Path) -> str:
    return decode(path, read_bytes(path), None)


def decode(path: Path, data: bytes, encoding: str | None) -> str:
    """As its byte-order mark or `encoding` says, or else UTF-8. A guess could misread IPA."""
    try:
        text, _ = webencodings.decode(data, _codec(encoding or "utf-8"), "strict")
    except UnicodeDecodeError as error:
        line = len((error.object[: error.start] + b".").splitlines())
        raise fault(path, line, f"This is not {error.encoding.upper()} text. {_SAVE_AS}") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    check_size(path, text.count("\n"), LINES, "lines")
    if damage := _CONTROL.search(text):
        line = text.count("\n", 0, damage.start()) + 1
        raise fault(path, line, f"The character {damage[0]!r} is not text. {_SAVE_AS}")
    return tidy(text)


def is_xml(path: Path) -> bool:
    return path.suffix.lower() in (".jt", ".xml")
