"""The lexicons and phonologies that come with the package."""

import csv
from functools import cache
from pathlib import Path

import numpy as np

from spokenword.files.phonology_tables import read_patterns
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.language.transcription.stress import STRONG, cut

DATA = Path(__file__).parents[1] / "data"
LEXICONS = ("trace", "british6k", "british26k", "english")
PHONOLOGIES = ("authors", "table1", "chapter", "gk", "english")


@cache
def lexicon(name: str) -> Lexicon:
    """These files are clean, and every model waits for one, so nothing is checked or guessed."""
    text = (
        (DATA / f"lexicons/{name}.tsv").read_text("utf-8").replace("ˈ", STRONG).replace("ˌ", STRONG)
    )
    entries = []
    for word, pronunciation, frequency in csv.reader(text.splitlines()[1:], delimiter="\t"):
        phonemes, strong = cut(pronunciation, STRONG)
        entries.append(Entry(word, phonemes, float(frequency), strong))
    return Lexicon(entries, name)


@cache
def phonology(name: str) -> Phonology:
    if name != "chapter":
        return read_patterns(DATA / f"features/{name}.csv")
    graded = phonology("table1")
    peaks = {symbol: np.floor(pattern) for symbol, pattern in graded.patterns.items()}
    return Phonology(peaks, graded.dimensions, name=name)
