"""Lexicons, phonologies, parameters and stimuli in the files that people have."""

from spokenword.files.lexicons import LexiconSource, as_lexicon, read_lexicon, read_primes
from spokenword.files.parameters import read_parameters
from spokenword.files.phonologies import PhonologySource, default_phonology, read_phonology
from spokenword.files.shipped import LEXICONS as SHIPPED_LEXICONS
from spokenword.files.stimuli import read_stimuli
from spokenword.files.text import FileWarning
from spokenword.files.writing import write_lexicon

__all__ = [
    "SHIPPED_LEXICONS",
    "FileWarning",
    "LexiconSource",
    "PhonologySource",
    "as_lexicon",
    "default_phonology",
    "read_lexicon",
    "read_parameters",
    "read_phonology",
    "read_primes",
    "read_stimuli",
    "write_lexicon",
]
