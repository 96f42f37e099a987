"""Split pronunciations into phonemes. The list as a whole decides how."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from spokenword import limits
from spokenword.errors import InputError
from spokenword.phonemes import IPA, SILENCE, VARIANTS, normalize, split_symbols, tied_symbols
from spokenword.transcription import notations, symbols
from spokenword.transcription.stress import (
    BREAK,
    STRONG,
    Offsets,
    Phonemes,
    is_consonant,
    split_marked,
)

_LONGEST_CELL = 20 * limits.WORD_LENGTH
_TOO_LONG = f"A word may have at most {limits.WORD_LENGTH} phonemes."
_MARKS = {**dict.fromkeys("ˈˌ'’‘′´ʹ", STRONG), **dict.fromkeys(".·[]‿‐‑–", BREAK)}
_ENCLOSED = r"/[^/]+/|\[[^\[\]]+\]"
_SEVERAL = re.compile(rf"(?:{_ENCLOSED})(?: *(?:[,;~]|or) *(?:{_ENCLOSED}))+")
_INNER_SILENCE = re.compile(r"(?<=[^\n])-|-(?=[^\n])|(?<!\S)#(?= )|(?<= )#(?!\S)")
_GLIDES = set("jwɥrɹ")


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
    verbatim: bool = False
    """Whether it does so even of an apostrophe, and of silence inside a word."""


class Pronunciation(NamedTuple):
    row: int
    phonemes: Phonemes
    strong: Offsets


class Misread(InputError):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(row, cause)
        self.row, self.cause = row, cause


def read_pronunciations(
    cells: Sequence[str], words: Sequence[str], style: Style
) -> list[Pronunciation]:
    """One for each cell, or several for a cell such as `/a/, /b/`. Raises `Misread` at a fault."""
    if not cells:
        return []
    rows, written = zip(*_alternatives(cells, words, style), strict=True)
    try:
        text, spaced = _divide(_mark(written, style), style)
        read = _in_familiar_symbols(split_marked(text.split("\n")), style)
        _check(read, written, spaced, style)
    except Misread as error:
        raise Misread(rows[error.row], error.cause) from None
    for row, (phonemes, _) in zip(rows, read, strict=True):
        if not phonemes:
            raise _missing(row, words[row])
    return [Pronunciation(row, *each) for row, each in zip(rows, read, strict=True)]


def _missing(row: int, word: str, cell: str = "") -> Misread:
    why = f": {cell!r} marks a missing value" if cell else ""
    return Misread(row, f"{repr(word[:60]) if word else 'This'} has no pronunciation{why}.")


def _alternatives(
    cells: Sequence[str], words: Sequence[str], style: Style
) -> Iterator[tuple[int, str]]:
    for row, (cell, word) in enumerate(zip(cells, words, strict=True)):
        if len(cell) > _LONGEST_CELL:
            raise Misread(row, _TOO_LONG)
        if "\n" in cell or "\t" in cell:
            raise Misread(row, f"The pronunciation {cell[:60]!r} holds a line break or a tab.")
        if len(cell) < 5 and symbols.is_placeholder(cell, "" if style.declared else word):
            raise _missing(row, word, cell)
        if cell[:1] in "/[" and _SEVERAL.fullmatch(cell):
            yield from ((row, each[1:-1]) for each in re.findall(_ENCLOSED, cell))
        elif cell[:1] + cell[-1:] in ("//", "[]", "()" * (not style.notation)):
            yield row, cell[1:-1]
        else:
            yield row, SILENCE if cell == "#" and not style.notation else cell


def _mark(cells: Sequence[str], style: Style) -> str:
    """The cells as lines, which are far quicker to work on, with STRONG and BREAK for any mark."""
    text = "\n".join(cells)
    if style.notation:
        if notations.strays(text, style.notation):
            found = (notations.strays(cell, style.notation) for cell in cells)
            row, stray = next((row, each) for row, each in enumerate(found) if each)
            raise Misread(row, f"In {cells[row][:80]!r}: {stray[0]!r} is not {style.notation}.")
        text = notations.to_ipa(text, style.notation)
    if not style.verbatim and not any(SILENCE in each != SILENCE for each in style.own):
        text = _INNER_SILENCE.sub(BREAK, text)
    symbols_in_use = "".join(style.own) + "'" * style.verbatim
    for mark, meaning in _MARKS.items():
        if mark in text and mark not in symbols_in_use:
            # An apostrophe that ends a spaced symbol, as in k', is part of it.
            attached = r"(?<!\S)'|'(?=\S)" if mark == "'" else re.escape(mark)
            text = re.sub(attached, meaning, text)
    return re.sub("(?m)^,(?=\\w)", STRONG, text) if "," in text else text


def _divide(text: str, style: Style) -> tuple[str, bool]:
    """The text with spaces between all its symbols, and whether it had those already."""
    known = tuple(map(normalize, style.own or (*IPA, *style.beside, *tied_symbols(text))))
    text = normalize(text)
    tokens = set(_tokens(text))
    spaced = True if style.notation == "disc" else style.spaced
    # Symbols that are said to be spaced stay as they are, unless stress digits show ARPAbet.
    as_written = tokens <= set(style.own) or (spaced and not any(t[-1] in "012" for t in tokens))
    if not as_written and (arpabet := notations.from_arpabet(text, tokens)):
        return arpabet, True
    if spaced is None and not style.own:
        if _dots_divide_phonemes(text):
            return text.replace(BREAK, " "), True
        spaced = _is_spaced(text, tokens, lambda token: split_symbols(token, known))
    return (text, True) if spaced else (" ".join(split_symbols(text, known)), False)


def _tokens(text: str) -> list[str]:
    return text.replace(STRONG, " ").replace(BREAK, " ").split()


def _dots_divide_phonemes(text: str) -> bool:
    """They may divide syllables, but a syllable has a vowel."""
    if BREAK not in text or " " in text:
        return False
    pieces = _tokens(text)
    consonants = sum(len(piece) < 3 and all(map(is_consonant, piece)) for piece in pieces)
    undivided = (line for line in text.split("\n") if BREAK not in line)
    return 3 * consonants > len(pieces) and all(len(line) < 4 for line in undivided)


def _is_spaced(text: str, tokens: set[str], split: Callable[[str], list[str]]) -> bool:
    """Whether spaces alone divide the phonemes, so that "sh" in "sh i p" is one."""
    if " " not in text:
        return False
    long = {token for token in tokens if len(split(token)) > 1}
    if not long:
        return True
    spaced: dict[int, list[str]] = {}
    solid: dict[int, list[str]] = {}
    for row, cell in enumerate(text.split("\n")):
        (spaced if " " in cell.strip() else solid)[row] = _tokens(cell)
    between_spaces = list(chain.from_iterable(spaced.values()))
    whole_words = {token for token in long if _is_a_word(split(token))}
    if 2 * sum(token in whole_words for token in between_spaces) > len(between_spaces):
        return False
    elsewhere = long.difference(between_spaces)
    run_together = [row for row, parts in solid.items() if not elsewhere.isdisjoint(parts)]
    if long != elsewhere and 0 < len(run_together) <= len(spaced):
        cause = (
            f"The phonemes seem to be run together here, but spaced elsewhere. Is "
            f"{min(long - elsewhere)!r} one phoneme? Write all rows alike, or pass spaced=."
        )
        raise Misread(run_together[0], cause)
    return not run_together


def _is_a_word(parts: list[str]) -> bool:
    """Whether these are too many for one symbol, or else an IPA vowel and a full consonant."""
    kinds = {is_consonant(part) for part in parts if part not in _GLIDES}
    return len(parts) > 3 or (len(kinds) == 2 and bool(symbols.IPA_LETTER.search("".join(parts))))


def _in_familiar_symbols(
    read: list[tuple[Phonemes, Offsets]], style: Style
) -> list[tuple[Phonemes, Offsets]]:
    """Where the phonology or the lexicon has one form of a symbol, that form is used."""
    familiar = set(style.own or style.beside)
    twins = {broad: narrow for narrow, broad in VARIANTS.items()} | VARIANTS
    forms = {form: twin for form, twin in twins.items() if twin in familiar and not style.own}
    forms |= {normalize(symbol): symbol for symbol in familiar}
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
        cause = symbols.reserved_fault(symbol)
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
