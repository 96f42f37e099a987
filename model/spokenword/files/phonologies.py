"""Read a phonology by its name or its path, and choose one for a lexicon."""

from os import PathLike

from spokenword.errors import InputError
from spokenword.files import shipped
from spokenword.files.phonology_tables import read_patterns
from spokenword.files.text import is_xml, locate
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.phonemes import ARPABET, IPA, SILENCE, VARIANTS, alphabet_of

PhonologySource = Phonology | str | PathLike[str]
_ACCENTS = (set(ARPABET.values()), set(IPA) - {"oʊ"}, set(ARPABET) - {"AX"})


def read_phonology(
    source: PhonologySource, *, sheet: str | None = None, encoding: str | None = None
) -> Phonology:
    """The phonology at a path, or one of "authors", "table1", "chapter", "gk" and "english".

    The file may be jTRACE's (.jt, .xml), or a table (CSV, TSV, text, .xlsx) with the columns
    segment, dimension, 1, 2, 3 and so on. `sheet` names a sheet in a workbook, and `encoding`
    that of text which is not UTF-8.
    """
    if isinstance(source, Phonology):
        return source
    if isinstance(source, str) and source in shipped.PHONOLOGIES:
        return shipped.phonology(source)
    path = locate(source, shipped.PHONOLOGIES)
    if not is_xml(path):
        return read_patterns(path, sheet, encoding)

    from spokenword.files import jtrace, markup

    return jtrace.phonology_in(path, markup.read_xml(path))


def default_phonology(lexicon: Lexicon) -> Phonology:
    """The lexicon's own, else the authors' if it has every phoneme, else one from "english"."""
    if lexicon.phonology:
        return lexicon.phonology
    used = set(lexicon.phonemes) - {SILENCE}
    if used <= set(shipped.phonology("authors").phonemes):
        return shipped.phonology("authors")
    english = shipped.phonology("english")
    ipa = {symbol: symbol for symbol in english.phonemes}
    ipa |= {symbol: usual for symbol, usual in VARIANTS.items() if symbol not in ipa}
    if alphabet_of(used) is ARPABET:
        ipa = ARPABET
    elif not used <= ipa.keys() and used <= set(map(str.lower, ARPABET)):
        ipa = {symbol.lower(): usual for symbol, usual in ARPABET.items()}
    if not used <= ipa.keys():
        # Blame the strays from the alphabet that the lexicon comes nearest to.
        alphabets = (shipped.phonology("authors").phonemes, ipa, ARPABET)
        nearest = min(alphabets, key=lambda symbols: len(used.difference(symbols)))
        missing = sorted(used.difference(nearest))
        word = next(entry.word for entry in lexicon if missing[0] in entry.phonemes)
        raise InputError(
            f"TRACE has no features for {' '.join(missing[:20])}, as in {word!r}. "
            f"Pass phonology=, or use these phonemes: {' '.join(nearest)}"
        )
    # A unit for a phoneme of another accent would only take activation from its near twin.
    accent = next((each for each in _ACCENTS if used <= each), used)
    units = {symbol: english.patterns[ipa[symbol]] for symbol in ipa if symbol in accent}
    units[SILENCE] = english.patterns[SILENCE]
    return Phonology(units, english.dimensions, name="english")
