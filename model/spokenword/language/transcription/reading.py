"""Split pronunciations into phonemes. The list as a whole decides how."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from spokenword import limits
from spokenword.errors import Misread
from spokenword.language.transcription import notations, spacing, symbols
from spokenword.language.transcription.stress import (
    BREAK,
    STRONG,
    Offsets,
    Phonemes,
    split_marked,
)
from spokenword.phonemes import (
    IPA,
    SILENCE,
    normalize,
    other_forms,
    split_symbols,
    tied_symbols,
)

_LONGEST_CELL = 20 * limits.WORD_LENGTH
_TOO_LONG = f"A word may have at most {limits.WORD_LENGTH} phonemes."
_MARKS = {**dict.fromkeys("ˈˌ'’‘′´ʹ", STRONG), **dict.fromkeys(".·[]‿‐‑–", BREAK)}
_ENCLOSED = r"/[^/]+/|\[[^\[\]]+\]"
_SEVERAL = re.compile(rf"(?:{_ENCLOSED})(?: *(?:[,;~]|or) *(?:{_ENCLOSED}))+")
_INNER_SILENCE = re.compile(r"(?<=[^\n])-|-(?=[^\n])|(?<!\S)#(?= )|(?<= )#(?!\S)")


class Style(NamedTuple):
    """What is known of some pronunciations beforehand."""

    own: Phonemes = ()
    """The symbols of the user's phonology. Any other is an error."""
    beside: Phonemes = ()
    """The symbols of the lexicon that the words will join."""
    spaced: bool | None = None
    """Whether spaces alone divide the phonemes."""
    notation: str | None = None
    declared: bool = False
    """Whether the format makes a phoneme of any symbol, and not only of a letter."""
    literal: str = ""
    """Marks that it makes phonemes too, such as the dash for silence."""


def read_pronunciations(
    cells: Sequence[str], words: Sequence[str], style: Style
) -> Iterator[tuple[int, tuple[Phonemes, Offsets]]]:
    """Rows, with their phonemes and strong syllables. A cell such as `/a/, /b/` gives several.

    Raises `Misread` at a fault.
    """
    rows, written = list[int](), list[str]()
    for row, (cell, word) in enumerate(zip(cells, words, strict=True)):
        for each in _alternatives(row, cell, word, style):
            rows.append(row)
            written.append(each)
    forms = _familiar_forms(style)
    try:
        text, spaced = _divide(_mark(written, style), style, forms)
        read = _in_familiar_symbols(split_marked(text.split("\n"), not style.declared), forms)
        _check(read, written, spaced, style)
    except Misread as error:
        raise Misread(rows[error.row], error.cause) from None
    for row, (phonemes, _) in zip(rows, read, strict=True):
        if not phonemes:
            raise _missing(row, words[row])
    return zip(rows, read, strict=True)


def _missing(row: int, word: str, cell: str = "") -> Misread:
    why = f": {cell!r} marks a missing value" if cell else ""
    return Misread(row, f"{repr(word[:60]) if word else 'This'} has no pronunciation{why}.")


def _alternatives(row: int, cell: str, word: str, style: Style) -> Sequence[str]:
    """The pronunciations in a cell, without their slashes or brackets."""
    if len(cell) > _LONGEST_CELL:
        raise Misread(row, _TOO_LONG)
    if "\n" in cell or "\t" in cell:
        raise Misread(row, f"The pronunciation {cell[:60]!r} holds a line break or a tab.")
    if len(cell) < 5 and symbols.is_placeholder(cell, "" if style.declared else word):
        raise _missing(row, word, cell)
    is_enclosed = cell[:1] in "/[("
    if is_enclosed and _SEVERAL.fullmatch(cell):
        return [each[1:-1] for each in re.findall(_ENCLOSED, cell)]
    has_others = ", " in cell or (" or " in cell and any(map(spacing.is_ipa_word, cell.split())))
    if has_others and not style.own:
        raise Misread(row, f"In {cell[:80]!r}: Give each pronunciation a row of its own.")
    if is_enclosed and cell[:1] + cell[-1:] in ("//", "[]", "()" * (not style.notation)):
        return (cell[1:-1],)
    return (SILENCE if cell == "#" and not style.notation else cell,)


def _mark(cells: Sequence[str], style: Style) -> str:
    """The cells as lines, which are far quicker to work on, with STRONG and BREAK for any mark."""
    text = "\n".join(cells)
    if style.notation:
        if notations.strays(text, style.notation):
            found = (notations.strays(cell, style.notation) for cell in cells)
            row, stray = next((row, each) for row, each in enumerate(found) if each)
            raise Misread(row, f"In {cells[row][:80]!r}: {stray[0]!r} is not {style.notation}.")
        text = notations.to_ipa(text, style.notation)
    is_a_symbol = SILENCE in style.literal or any(SILENCE in each != SILENCE for each in style.own)
    if (SILENCE in text or "#" in text) and not is_a_symbol:
        text = _INNER_SILENCE.sub(BREAK, text)
    symbols_in_use = "".join(style.own) + style.literal
    for mark, meaning in _MARKS.items():
        if mark in text and mark not in symbols_in_use:
            # An apostrophe that ends a spaced symbol, as in k', is part of it.
            attached = r"(?<!\S)'|'(?=\S)" if mark == "'" else re.escape(mark)
            text = re.sub(attached, meaning, text)
    return re.sub("(?m)^,(?=\\w)", STRONG, text) if "," in text else text


def _divide(text: str, style: Style, forms: dict[str, str]) -> tuple[str, bool]:
    """The text with spaces between all its symbols, and whether it had those already."""
    others = () if style.own else (*IPA, *map(normalize, tied_symbols(text)))
    known = (*forms, *others)
    text = normalize(text)
    tokens = set(spacing.tokens_of(text))
    spaced = True if style.notation == "disc" else style.spaced
    # Symbols that are said to be spaced stay as they are, unless stress digits show ARPAbet.
    as_written = tokens <= set(style.own) or (spaced and not any(t[-1] in "012" for t in tokens))
    if not as_written and (arpabet := notations.from_arpabet(text, tokens, bool(spaced))):
        return arpabet, True
    if spaced is None and not style.own:
        if spacing.dots_divide_phonemes(text):
            return text.replace(BREAK, " "), True
        spaced = spacing.is_spaced(text, tokens, lambda token: split_symbols(token, known))
    return (text, True) if spaced else (" ".join(split_symbols(text, known)), False)


def _familiar_forms(style: Style) -> dict[str, str]:
    """The phonology's or the lexicon's own form of each symbol, by any of its forms."""
    forms = {} if style.own else other_forms(style.beside)
    return forms | {normalize(symbol): symbol for symbol in style.own or style.beside}


def _in_familiar_symbols(
    read: list[tuple[Phonemes, Offsets]], forms: dict[str, str]
) -> list[tuple[Phonemes, Offsets]]:
    if all(form == symbol for form, symbol in forms.items()):
        return read
    return [(tuple([forms.get(each, each) for each in word]), strong) for word, strong in read]


def _check(
    read: list[tuple[Phonemes, Offsets]], written: Sequence[str], spaced: bool, style: Style
) -> None:
    used = set(chain.from_iterable(phonemes for phonemes, _ in read))

    def objection(symbol: str) -> str | None:
        if style.own:
            return f"The phonology has no {symbol!r}. It has: {' '.join(style.own)}"
        cause = symbols.reserved_fault(symbol) or symbols.list_fault(symbol)
        if style.declared:
            return cause
        # Spaces declare a mixture of alphabets, but not for words that join a lexicon.
        others = style.beside or (() if spaced or not symbol.isascii() else used)
        cause = cause or symbols.undeclared_fault(symbol, spaced)
        return cause or symbols.mixture_fault(symbol, others)

    new = used.difference(style.own or style.beside)
    refused = {symbol: cause for symbol in new if (cause := objection(symbol))}
    for row, (phonemes, _) in enumerate(read):
        if len(phonemes) > limits.WORD_LENGTH:
            raise Misread(row, _TOO_LONG)
        if refused and (causes := [refused[symbol] for symbol in phonemes if symbol in refused]):
            is_open = not (style.notation or style.own or style.beside or style.declared)
            advice = notations.advice(written) if is_open else ""
            raise Misread(row, f"In {written[row][:80]!r}: {causes[0]}{advice}")
