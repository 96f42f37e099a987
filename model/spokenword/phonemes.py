"""Phoneme symbols: the alphabets that the package knows, and how to split a transcription."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

SILENCE = "-"
STRESS_MARKS = "ˈˌ"

_MID_CLASSES = {
    "voiced-stop": "b d g",
    "voiceless-stop": "p t k",
    "strong-voiceless-fricative": "s ʃ tʃ",
    "weak-voiceless-fricative": "f θ h v ð",
    "strong-voiced-fricative": "z ʒ dʒ",
    "front-vowel": "iː i ɪ ɛ æ",
    "back-vowel": "ɑː ɒ ɔː ʊ uː u",
    "central-vowel": "ə ɜː ʌ",
    "diphthong": "eɪ aɪ ɔɪ əʊ oʊ aʊ ɪə ɛə ʊə",
    "nasal": "m n ŋ",
    "liquid": "l r",
    "glide": "w j",
}
MID_CLASSES = {f"<{name}>": tuple(members.split()) for name, members in _MID_CLASSES.items()}
"""Norris's Table 2 names the classes; their members are our choice."""

IPA = (*(phoneme for members in MID_CLASSES.values() for phoneme in members), "l̩", "n̩", "m̩")
TRACE_LETTERS = {**{letter: letter for letter in "pbtdkgsrliu"}, "S": "ʃ", "a": "ɑː", "^": "ʌ"}
_ARPABET = (
    "P p B b T t D d K k G g CH tʃ JH dʒ F f V v TH θ DH ð S s Z z SH ʃ ZH ʒ HH h M m N n NG ŋ "
    "L l R r W w Y j IY iː IH ɪ EH ɛ AE æ AA ɑː AO ɔː UH ʊ UW uː AH ʌ AX ə ER ɜː "
    "EY eɪ AY aɪ OY ɔɪ AW aʊ OW oʊ"
)
ARPABET = dict(re.findall(r"(\S+) (\S+)", _ARPABET))
_PLAIN_IPA = {phoneme: phoneme for phoneme in IPA}
VARIANTS = {"ɹ": "r", "ɫ": "l", "ɐ": "ʌ", "e": "ɛ", "eə": "ɛə", "ɑ": "ɑː", "ɔ": "ɔː"}
VARIANTS |= dict.fromkeys(["ɜ", "ɝ", "ɚ", "ɝː"], "ɜː")
"""How other dictionaries write phonemes of English. In another language the two may differ."""
_ALPHABETS: tuple[Mapping[str, str], ...] = (
    _PLAIN_IPA,
    TRACE_LETTERS,
    ARPABET,
    _PLAIN_IPA | VARIANTS,
)
_NEAREST = (
    ("i", "iː"),
    ("iː", "i"),
    ("u", "uː"),
    ("uː", "u"),
    ("ɒ", "ɑː"),
    ("oʊ", "əʊ"),
    ("əʊ", "oʊ"),
)
"""A vowel that an accent or a dictionary lacks, and the one that it has in its place."""
_TIES = "\u0361\u035c"
_LIGATURES = {"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz", "ʨ": "tɕ", "ʥ": "dʑ"}
_LOOK_ALIKES = dict(zip("ɡεαγϑәǝӡ∫ɩɷ:：꞉∶\u030d", "gɛɑɣθəəʒʃɪʊːːːː\u0329", strict=True))
_FORMS = _LIGATURES | _LOOK_ALIKES | dict.fromkeys(_TIES + "\u034f\ufe0e\ufe0f", "")
_TEXT_FORMS = {"\x1a": "", "\u200c": "\u200c", "\u200d": "\u200d"}
"""DOS's end of file goes. The joiners stay, as they are part of Persian and Indic spellings."""
_UNUSUAL = re.compile("[^ -9;-~\t\nˈ" + "".join(IPA) + "]")
_OFFGLIDE = re.compile("(?<=[aeɔ]ɪ|[aoə]ʊ)\u032f")
_MODIFIERS = "[\u0300-\u036f\u02b0-\u02b8ʼˀˁːˑ˞ˠ-˩\u1d2c-\u1d61\u1d9b-\u1dbf¹²³⁰⁴-⁹ⁿ]*"


def tidy(text: str, forms: Mapping[str, str] = _TEXT_FORMS) -> str:
    """One form for text that looks the same: composed accents, plain spaces, nothing invisible."""
    for character in set(_UNUSUAL.findall(text)):
        kind = unicodedata.category(character)
        if character in forms or kind in ("Cf", "Zs"):
            text = text.replace(character, forms.get(character, " " * (kind == "Zs")))
    return unicodedata.normalize("NFC", text)


def normalize(text: str) -> str:
    """A tidy transcription, with one form for each symbol however it was typed."""
    text = tidy(text, _FORMS)
    return _OFFGLIDE.sub("", text) if "\u032f" in text else text


def tied_symbols(text: str) -> set[str]:
    """The symbols that a tie bar or a ligature shows to be one."""
    tied = re.findall(f".[{_TIES}].", text) if any(tie in text for tie in _TIES) else []
    return {*tied, *(ligature for ligature in _LIGATURES if ligature in text)}


def alphabet_of(phonemes: Collection[str]) -> Mapping[str, str]:
    """The known alphabet that holds all these phonemes, as a map to IPA. Empty if there is none."""
    symbols = set(phonemes) - {SILENCE}
    return next((alphabet for alphabet in _ALPHABETS if symbols <= alphabet.keys()), {})


def is_whole_english(phonemes: Collection[str]) -> bool:
    """Whether these are so much of English in IPA that a near symbol is a way to write one."""
    return len(phonemes) >= 30 and "p" in alphabet_of(phonemes)


def other_forms(phonemes: Collection[str]) -> dict[str, str]:
    """For a whole English lexicon: its own symbol for each of other dictionaries' and accents'."""
    if not is_whole_english(phonemes):
        return {}
    own = {VARIANTS.get(symbol, symbol): symbol for symbol in phonemes}
    own = {symbol: own[near] for symbol, near in _NEAREST if near in own} | own
    forms = own | {form: own[usual] for form, usual in VARIANTS.items() if usual in own}
    return {form: symbol for form, symbol in forms.items() if form not in phonemes}


def mid_class_members(name: str, phonemes: Collection[str]) -> list[str]:
    """Those of the phonemes that belong to a mid-class such as "<nasal>"."""
    ipa = alphabet_of(phonemes)
    return [phoneme for phoneme in phonemes if ipa.get(phoneme, phoneme) in MID_CLASSES[name]]


def mid_class_of(phoneme: str) -> str | None:
    """The mid-class of an IPA phoneme, in stimulus notation. Syllabic consonants have none."""
    return next((name for name, members in MID_CLASSES.items() if phoneme in members), None)


def longest_first(symbols: Iterable[str]) -> list[str]:
    """Regular expressions for the symbols, in the order in which a match should try them."""
    return [re.escape(symbol) for symbol in sorted(symbols, key=len, reverse=True)]


@lru_cache(maxsize=32)
def _symbol_pattern(symbols: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(f"[\0-\x1f]|(?:{'|'.join([*longest_first(symbols), '[^ ]'])}){_MODIFIERS}")


def split_symbols(text: str, symbols: tuple[str, ...] = IPA) -> list[str]:
    """The longest known symbols in turn. Any other character, with its diacritics, is one too."""
    return _symbol_pattern(symbols).findall(text)
