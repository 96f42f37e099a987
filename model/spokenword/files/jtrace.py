"""jTRACE's lexicons and phonologies, alone in a file or inside a script."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from string import printable
from xml.etree.ElementTree import Element

import numpy as np

from spokenword import limits
from spokenword.files import shipped
from spokenword.files.entries import Columns, build_lexicon
from spokenword.files.markup import line_of, text_of
from spokenword.files.numbers import read_numbers
from spokenword.files.text import check_size, check_words, fault, warn
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.language.transcription.reading import Style
from spokenword.language.transcription.symbols import is_placeholder, reserved_fault
from spokenword.phonemes import SILENCE, TRACE_LETTERS, normalize, split_symbols

DIMENSIONS = ("power", "vocalic", "diffuse", "acute", "consonantal", "voiced", "burst")
VALUES = 9
_LITERAL = "-'"
"""To jTRACE, these are phonemes like any other character."""
_LEXEME = {"phons": "phonology", "freq": "frequency"} | {
    tag: tag for tag in ("phonology", "frequency", "label", "prime")
}
_PHONEME = {tag: tag for tag in ("symbol", "features", "durationscalar", "allophonicrelations")}


def only(path: Path, root: Element, tag: str) -> Element:
    """The one element with this tag."""
    found = list(root.iter(tag))
    if not found:
        raise fault(path, line_of(root), f"This <{root.tag}> holds no <{tag}>.")
    if len(found) > 1:
        cause = f"A second <{tag}> follows that on line {line_of(found[0])}."
        raise fault(path, line_of(found[1]), f"{cause} Give each its own file.")
    return found[0]


def _records(
    path: Path, parent: Element, tag: str, tags: Mapping[str, str]
) -> list[tuple[int, dict[str, str]]]:
    """The line and the fields of each child. No unknown tag is passed over."""
    records = []
    for element in parent:
        if element.tag == "lexicon-name":
            continue
        if element.tag != tag:
            raise fault(path, line_of(element), f"Expected <{tag}>, not <{element.tag}>.")
        fields = {}
        for child in element:
            if child.tag not in tags:
                cause = f"<{child.tag}> is not supported in a <{tag}>. Valid: {', '.join(tags)}"
                raise fault(path, line_of(child), cause)
            if tags[child.tag] in fields:
                raise fault(path, line_of(child), f"This <{tag}> has a second <{child.tag}>.")
            fields[tags[child.tag]] = text_of(child)
        records.append((line_of(element), fields))
    if not records:
        raise fault(path, line_of(parent), f"<{parent.tag}> holds no <{tag}>.")
    return records


def lexicon_in(
    path: Path, root: Element, phonology: Phonology | None = None
) -> tuple[Lexicon, dict[str, float]]:
    """The lexicon and its primes. A script's stimuli are lexemes too, but lie outside it."""
    element = only(path, root, "lexicon")
    check_words(path, len(element))
    if phonology is None and root.find(".//phonemes") is not None:
        phonology = phonology_in(path, root)
    lines, lexemes = zip(*_records(path, element, "lexeme", _LEXEME), strict=True)

    def numbers(tag: str, absent: str) -> list[float]:
        return read_numbers(path, lines, [each.get(tag) or absent for each in lexemes], tag)

    written = [lexeme.get("phonology", "") for lexeme in lexemes]
    if phonology:
        style = Style(phonology.phonemes, literal=_LITERAL)
    else:
        style = Style(spaced=True, declared=True, literal=_LITERAL)
        if 2 * sum(" " in text for text in written) <= len(written):
            written = list(map(_letter_by_letter, written))
    # jtracer labels every word with a dash, and jTRACE leaves out a frequency of 0.
    labels = ["" if each.get("label") == SILENCE else each.get("label", "") for each in lexemes]
    counted = any("frequency" in lexeme for lexeme in lexemes)
    columns = Columns(lines, labels, written, numbers("frequency", "0" if counted else "1"), style)
    lexicon = build_lexicon(path, columns, phonology)
    letters = set(lexicon.phonemes) - {SILENCE}
    if not phonology and letters - TRACE_LETTERS.keys() and letters <= set(printable):
        # These letters are jTRACE's, however like IPA they look, so TRACE must not guess at one.
        lexicon = Lexicon(lexicon, lexicon.name, shipped.phonology("authors"))
    primes = zip(lexicon, numbers("prime", "0"), strict=False)
    return lexicon, {_spoken_name(entry): prime for entry, prime in primes if prime}


def _letter_by_letter(text: str) -> str:
    return text if is_placeholder(text, "") else " ".join(split_symbols(text, ()))


def _spoken_name(entry: Entry) -> str:
    return entry._replace(word="".join(entry.phonemes)).name


def name_primes(path: Path, primes: Mapping[str, float]) -> None:
    if primes:
        advice = "Pass model.run(..., primes=spokenword.files.read_primes(path))."
        warn(path, f"The primes of {', '.join(list(primes)[:10])} belong to a run. {advice}")


def phonology_in(path: Path, root: Element) -> Phonology:
    element = only(path, root, "phonemes")
    check_size(path, len(element), limits.PHONEMES, "phonemes")
    records = _records(path, element, "phoneme", _PHONEME)
    symbols = [normalize(fields.get("symbol", "")) for _, fields in records]
    numbered = len(symbols) > 1 and symbols == [str(row + 1) for row in range(len(symbols))]
    patterns = {}
    for symbol, (line, fields) in zip(symbols, records, strict=True):
        weights = _list(path, line, fields.get("features", ""), "feature value")
        causes = [reserved_fault(symbol), *_unsupported(path, line, fields)]
        if len(weights) != len(DIMENSIONS) * VALUES:
            causes.append(f"It has {len(weights)} feature values, not 63 (7 dimensions of 9).")
        if not all(0 <= weight <= 1 for weight in weights):
            causes.append("It has a feature value outside 0 to 1.")
        if numbered:
            causes.append(f"The symbols are the row numbers 1 to {len(symbols)}, not phonemes.")
        if symbol in patterns:
            causes.append("It is defined twice.")
        if any(causes):
            raise fault(path, line, f"Phoneme {symbol!r}: {' '.join(filter(None, causes))}")
        # jTRACE lists values 8 to 1, then silence.
        patterns[symbol] = np.reshape(weights, (-1, VALUES))[:, [*range(7, -1, -1), 8]]
    return Phonology(patterns, DIMENSIONS, name=path.stem)


def _list(path: Path, line: int, text: str, what: str) -> Sequence[float]:
    cells = text.split()
    return read_numbers(path, [line] * len(cells), cells, what)


def _unsupported(path: Path, line: int, fields: Mapping[str, str]) -> list[str]:
    causes = []
    if set(_list(path, line, fields.get("durationscalar", ""), "durationScalar")) - {1}:
        causes.append("A durationScalar other than 1 is not supported: pass durations= to run.")
    if set(fields.get("allophonicrelations", "").lower().split()) - {"false"}:
        causes.append("allophonicRelations other than false are not supported.")
    return causes
