"""The notations that stand for phonemes by other characters: ARPAbet, X-SAMPA and DISC."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from spokenword.errors import unknown
from spokenword.language.transcription.stress import STRONG
from spokenword.phonemes import ARPABET, SILENCE, longest_first

NAMED = ("x-sampa", "disc")
"""These use ordinary letters for other sounds, so only their user can tell them apart."""
_ARPABET_VOWEL = re.compile(r"([AEIOU][A-Z]{1,2})([012]?)")
# In SHH, the H belongs to HH.
_ARPABET_SYMBOL = re.compile(rf"(?:{'|'.join(longest_first(ARPABET))})[012]?(?=(?:HH)*+(?!H))|\S")


@cache
def _to_ipa(notation: str) -> dict[str, str]:
    from phonecodes import phonecode_tables as tables

    if notation == "disc":
        # Where the library's table departs from CELEX. R is a linking /r/, silent in a lone word.
        celex = {"J": "tʃ", "R": "", "y": "yː", "M": "ɑu", '"': "ˌ"}
        return {code: f" {ipa} " for code, ipa in (tables._disc2ipa | celex).items()}
    table = {code: ipa.strip() for code, ipa in tables._xsampa_and_diac2ipa.items()}
    table |= {"-": ".", "_": "\u0361", "@`": "ɚ", "3`": "ɝ"}
    return {code: ipa for code, ipa in table.items() if code not in ("#", "*", "/", "|", "||")}


@cache
def _codes(notation: str) -> re.Pattern[str]:
    return re.compile("|".join(longest_first(_to_ipa(notation))))


def check_name(notation: object) -> str | None:
    if notation is None:
        return None
    name = str(notation).lower().replace("xsampa", "x-sampa")
    if name not in NAMED:
        raise unknown("notation", notation, NAMED)
    return name


def strays(text: str, notation: str) -> str:
    """The characters that the notation has no meaning for."""
    return "".join(_codes(notation).sub("", text).split())


def to_ipa(text: str, notation: str) -> str:
    """DISC comes out spaced, as each of its characters is one phoneme."""
    if notation == "x-sampa" and re.search("(?m)^'", text):
        text = text.replace("'", '"')  # no word starts with palatalisation, so this is stress
    table, codes = _to_ipa(notation), _codes(notation)
    lines = text.split("\n")
    return "\n".join(
        line if line == SILENCE else codes.sub(lambda code: table[code[0]], line) for line in lines
    )


def advice(cells: Iterable[str]) -> str:
    """The notations to try for these pronunciations, if any fits them all."""
    text = " ".join(cell.strip("/[]") for cell in cells)
    fitting = [f"notation={name!r}" for name in NAMED if not strays(text, name)]
    return f" If this is another notation, pass {' or '.join(fitting)}." if fitting else ""


def _is_symbol(token: str) -> bool:
    """Only a vowel may have a stress digit."""
    vowel = _ARPABET_VOWEL.fullmatch(token)
    return (vowel[1] if vowel else token) in ARPABET or token == SILENCE


def _is_arpabet(tokens: Collection[str]) -> bool:
    """All are ARPAbet and one is a vowel; or most are, and the only digits are a vowel's stress."""
    known = list(filter(_is_symbol, tokens))
    vowels = [token for token in known if _ARPABET_VOWEL.fullmatch(token)]
    if len(known) == len(tokens):
        return bool(vowels)
    numbered = [token for token in tokens if token[-1].isdigit()]
    is_stress = bool(numbered) and all(map(_ARPABET_VOWEL.fullmatch, numbered))
    return is_stress and 2 * len(known) >= len(tokens)


def _has_stress_digits(text: str) -> bool:
    """Digits may be tones, but nearly every word with a secondary stress has a primary one."""
    secondary = [line for line in text.split("\n") if "2" in line]
    alone = sum("1" not in line for line in secondary)
    return bool(re.search("[01]", text)) and 5 * alone <= len(secondary)


def from_arpabet(text: str, tokens: set[str], said_to_be_spaced: bool) -> str | None:
    """ARPAbet, spaced, in upper case and with marks for its digits. None if it is not ARPAbet.

    Symbols in lower case are the user's own, unless all are ARPAbet and stress is marked on them.
    """
    if not text.isascii():
        return None
    if any(map(str.islower, tokens)):
        all_known = all(_is_symbol(token.upper()) for token in tokens)
        if said_to_be_spaced or not all_known or not _has_stress_digits(text):
            return None
    elif not _is_arpabet(tokens):
        pieces = set(_ARPABET_SYMBOL.findall(" ".join(tokens))) if " " not in text else {""}
        if "" in pieces or any(map(str.isdigit, pieces)) or not _is_arpabet(pieces):
            return None
        text = _ARPABET_SYMBOL.sub(r"\g<0> ", text)
    text = text.upper()
    for vowel, digit in set(_ARPABET_VOWEL.findall(text)):
        if digit:
            text = text.replace(vowel + digit, vowel if digit == "0" else STRONG + vowel)
    return text
