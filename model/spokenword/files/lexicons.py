"""Read a lexicon by its name or its path."""

from os import PathLike
from pathlib import Path

from spokenword.files import shipped
from spokenword.files.entries import build_lexicon
from spokenword.files.lexicon_tables import Column, read_columns, roles
from spokenword.files.phonologies import PhonologySource, read_phonology
from spokenword.files.tables import read_table
from spokenword.files.text import FilePath, fault, is_xml, locate
from spokenword.language.entry import Words
from spokenword.language.lexicon import Lexicon
from spokenword.language.transcription import notations
from spokenword.language.transcription.reading import Style
from spokenword.parameters import check_number

LexiconSource = Lexicon | str | PathLike[str] | Words


def read_lexicon(
    source: FilePath,
    *,
    phonology: PhonologySource | None = None,
    word: Column = None,
    pronunciation: Column = None,
    frequency: Column = None,
    spaced: bool | None = None,
    decimal: str | None = None,
    sheet: str | None = None,
    notation: str | None = None,
    encoding: str | None = None,
    missing_frequency: float | None = None,
) -> Lexicon:
    """The lexicon at a path, or one of "trace", "british6k", "british26k" and "english".

    The file may be jTRACE's (.jt, .xml), the C program's, or a table (CSV, TSV, text, .xlsx).

    phonology: its symbols guide the split of pronunciations, and it gives TRACE their features.

    The rest are for a table that could be read in several ways:
    word, pronunciation, frequency: a column's name, its number from 1, or False for none.
    spaced: whether spaces alone divide the phonemes.
    decimal: "." or ",".
    sheet: the name of a sheet in a workbook.
    notation: "x-sampa" or "disc". The phonemes come out in IPA.
    encoding: such as "latin-1", for text that is not UTF-8.
    missing_frequency: for the words that have none.
    """
    own = None if phonology is None else read_phonology(phonology)
    given = {"word": word, "pronunciation": pronunciation, "frequency": frequency}
    is_shipped = isinstance(source, str) and source in shipped.LEXICONS
    path = Path(source) if is_shipped else locate(source, shipped.LEXICONS)
    if not is_shipped and not is_xml(path):
        if missing_frequency is not None:
            missing_frequency = check_number("missing_frequency", missing_frequency, 0)
        notation = notations.check_name(notation)
        style = Style(own.phonemes if own else (), spaced=spaced, notation=notation)
        table = read_table(path, roles(given), sheet, encoding)
        return build_lexicon(
            path, read_columns(table, given, style, decimal, missing_frequency), own
        )

    reading = {"spaced": spaced, "decimal": decimal, "sheet": sheet, "notation": notation}
    text = {"encoding": encoding, "missing_frequency": missing_frequency}
    for name, value in {**given, **reading, **text}.items():
        if value is not None:
            raise fault(path, None, f"{name}= applies only to a table of your own.")
    if is_shipped:
        lexicon = shipped.lexicon(path.name)
        return Lexicon(lexicon, lexicon.name, own) if own else lexicon

    from spokenword.files import jtrace, markup

    lexicon, primes = jtrace.lexicon_in(path, markup.read_xml(path), own)
    jtrace.name_primes(path, primes)
    return lexicon


def read_primes(source: FilePath) -> dict[str, float]:
    """The primes in a jTRACE lexicon or parameter file, for a run's `primes`."""
    from spokenword.files import jtrace, markup

    path = locate(source)
    return jtrace.lexicon_in(path, markup.read_xml(path))[1]


def as_lexicon(source: LexiconSource, phonology: PhonologySource | None = None) -> Lexicon:
    """What a model's `lexicon` argument stands for. A phonology's symbols guide the reading."""
    if isinstance(source, Lexicon):
        return source
    if isinstance(source, str) and source in shipped.LEXICONS:
        return shipped.lexicon(source)
    own = None if phonology is None else read_phonology(phonology)
    if isinstance(source, str | PathLike):
        read = read_lexicon(source, phonology=own)
    else:
        read = Lexicon(source, phonology=own)
    # The phonology is the model's, and would outlast a change of it if the lexicon kept it.
    return read if own is None else Lexicon(read, read.name)
