"""What may be a phoneme's symbol, and what may stand beside which."""

import re
import unicodedata
from collections.abc import Collection

from spokenword.language.stimulus import RESERVED
from spokenword.phonemes import ARPABET, SILENCE, alphabet_of

IPA_LETTER = re.compile("[\u0250-\u02afæðŋθː]")
"""A letter that shows a transcription to be IPA."""
_OWN_SYMBOL = re.compile(r"(?!_\Z)[\w@{}&$^=][\w@{}&$^=+~*`'\\]*")
_TONES = "˥˦˧˨˩"
MISSING = {"NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "NULL", "None", "\\N", "n.a."}
_MISSING_OR_SAID = {"nan", "null", "none"}
_SILENCE_NAME = re.compile(r"[-#]*|.*(sil|pau).*|sp", re.IGNORECASE)


def is_placeholder(cell: str, word: str) -> bool:
    """Whether a cell stands for a missing value, as R, pandas, databases and people write one."""
    if cell in _MISSING_OR_SAID:
        return word[:1] not in "nN"  # or it may be how "naan" is said
    return cell in MISSING or (cell == SILENCE and not _SILENCE_NAME.fullmatch(word))


def reserved_fault(symbol: str) -> str | None:
    """Why not even a declared symbol can be this, if it cannot."""
    if "?" in symbol:
        return (
            "'?' is noise, and cannot be a phoneme. Saving as other than UTF-8 turns IPA into '?'."
        )
    if symbol.split() != [symbol] or set(symbol) & set(RESERVED):
        return f"{symbol!r} cannot be a phoneme: stimuli reserve spaces, {' '.join(RESERVED)}."
    return None


def list_fault(symbol: str) -> str | None:
    """Unless a phonology has them, these show several pronunciations in one."""
    if set(symbol) & set(",;()"):
        return f"{symbol!r} is not a phoneme. Give each pronunciation a row of its own."
    return None


def undeclared_fault(symbol: str, spaced: bool) -> str | None:
    """Run together, a symbol is a letter. Between spaces it may have digits and SAMPA's signs."""
    kind = unicodedata.category(symbol[0])
    if kind == "Mn" or symbol[0] in "ːˑ":
        return f"The mark {symbol!r} belongs to no letter."
    if spaced:
        bare = "".join(each for each in symbol if unicodedata.category(each)[0] != "M")
        is_valid = bool(_OWN_SYMBOL.fullmatch(re.sub(f"[{_TONES}˞]", "x", bare)))
    else:
        is_valid = kind[0] in "LM" or symbol[0] == "^"
    if is_valid or symbol == SILENCE:
        return None
    remedy = "" if spaced else " To use symbols of your own, put a space between each two."
    return f"{symbol!r} is not a phoneme.{remedy}"


def mixture_fault(symbol: str, others: Collection[str]) -> str | None:
    """Why this symbol is out of place beside a lexicon's others, if it is."""
    if alphabet_of(others) is ARPABET and not symbol.isupper() and symbol != SILENCE:
        return f"{symbol!r} is not ARPAbet, in which the other words are."
    if _is_never_ipa(symbol) and IPA_LETTER.search("".join(others)):
        return f"{symbol!r} is not IPA, in which the other phonemes are."
    if IPA_LETTER.search(symbol) and (stray := next(filter(_is_never_ipa, others), None)):
        return f"{symbol!r} is IPA, and the other phonemes, such as {stray!r}, are not."
    return None


def _is_never_ipa(symbol: str) -> bool:
    return symbol[0].isupper() or symbol[0] == "^"
