"""How a file's pronunciations become phonemes and strong syllables."""

import unicodedata

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import spokenword as sw
from spokenword import files
from spokenword.language.stimulus import write

CASES = {
    "IPA, run together": ("tʃeɪn|aɪs kriːm|kɑ:", "tʃ eɪ n|aɪ s k r iː m|k ɑː"),
    "compounds": ("aɪs kriːm|aɪs|kriːm|kɪ-tən", "aɪ s k r iː m|aɪ s|k r iː m|k ɪ t ə n"),
    "silence is no part of a word": ("-pl^g-|b a - t|b a # t|-", "p l ^ g|b a t|b a t|-"),
    "nothing invisible": ("k\u200cæ\u2060t\u202c|d\ufe0fɒ\u00adg", "k æ t|d ɒ g"),
    "look-alikes": ("ʧεk|ʤәm|bα꞉|haɪ̯", "tʃ ɛ k|dʒ ə m|b ɑː|h aɪ"),
    "a comma for secondary stress": (",ʌn'duː", "ˈʌ n ˈd uː"),
    "tone marks": ("ma˥|ma˧˥|ma²¹⁴", "m a˥|m a˧˥|m a²¹⁴"),
    "own letters": ("blIk|größe", "b l I k|g r ö ß e"),
    "a stray dot": ("lʌ.g|bʌt.n", "l ʌ g|b ʌ t n"),
    "a dot divides symbols": ("nʌt.ʃɛl", "n ʌ t ʃ ɛ l"),
    "a tie bar joins them": ("t͡saɪt|tʰaːɡ|sˤa", "ts aɪ t|tʰ aː g|sˤ a"),
    "TRACE's letters": ("Sip|^p", "S i p|^ p"),
    "own symbols": ("sh aa p|aa|k' a1", "sh aa p|aa|k' a1"),
    "one row run together": ("k æ t|d ɒ g|meɪt", "k æ t|d ɒ g|m eɪ t"),
    "marks on syllables": ("əˈbaʊt|ˌɪnˈækt", "ə ˈb aʊ t|ˈɪ n ˈæ k t"),
    "apostrophes": ("/ə'baʊt/|'kæt|’dɒg", "ə ˈb aʊ t|ˈk æ t|ˈd ɒ g"),
    "marks on vowels": (
        "s t ɹ ˈɪ p|ə b s t ɹ ˈæ k t|ə t l ˈɑː s|l ɒ ŋ ˈɪ ʃ",
        "ˈs t ɹ ɪ p|ə b ˈs t ɹ æ k t|ə t ˈl ɑː s|l ɒ ŋ ˈɪ ʃ",
    ),
    "dots outrank onsets": ("stˈɒp|mɪs.tˈeɪk|ɪn.ˈækt", "ˈs t ɒ p|m ɪ s ˈt eɪ k|ɪ n ˈæ k t"),
    "ARPAbet": ("P L EY1|AH0 P L AY1|Y UW2", "ˈP L EY|AH ˈP L AY|ˈY UW"),
    "lower-case ARPAbet": ("k ae1 t|sh ih p", "ˈK AE T|SH IH P"),
    "run-together ARPAbet": ("KAE1T|MIHSHHAEP", "ˈK AE T|M IH S HH AE P"),
    "extended ARPAbet": ("B AH1 DX AXR0", "ˈB AH DX AXR"),
}


def read(saved, cells, **options):
    path = saved("pronunciation\n" + cells.replace("|", "\n"))
    return "|".join(write(e.phonemes, e.strong) for e in sw.read_lexicon(path, **options))


@pytest.mark.parametrize(("cells", "expected"), CASES.values(), ids=CASES)
def test_phonemes_and_stress(saved, cells, expected):
    assert read(saved, cells) == expected


@pytest.mark.parametrize(("cells", "expected"), CASES.values(), ids=CASES)
def test_a_list_follows_the_rules_of_a_file(cells, expected):
    lexicon = sw.Lexicon(cells.split("|"))
    assert "|".join(write(e.phonemes, e.strong) for e in lexicon) == expected


@pytest.mark.parametrize(
    "cell",
    [
        *("NA", "N/A", "NULL", "None", "nan", "-", "--", ".", "???", "***", "<U+0283>ip"),
        *("kæt!", "kæt*", "k_æt", "“kæt”", "kæt…", "kæt2", "kæ(t)", "kæt, kat", "kæt/kat"),
        *("k æ t !", "k æ + t", "k | æ t", "k æ ː t", "k @ t %", "Kæt", "\u0303a"),
    ],
)
def test_nothing_but_a_letter_or_a_spaced_symbol_becomes_a_phoneme(saved, cell):
    with pytest.raises(sw.InputError, match="line 3"):
        sw.read_lexicon(saved(f"word\tipa\ndog\tdɒg\nblick\t{cell}"))
    with pytest.raises(sw.InputError, match="blick"):
        sw.Lexicon({"dog": "dɒg", "blick": cell})
    with pytest.raises(sw.InputError, match="blick"):
        sw.read_lexicon("british6k").with_words({"blick": cell})


@pytest.mark.parametrize(
    ("lexicon", "cell"),
    [("british6k", "blIk"), ("british6k", "B L IH1 K"), ("trace", "blɪk"), (["K AE1 T"], "blik")],
)
def test_an_added_word_must_be_in_the_lexicons_notation(lexicon, cell):
    with pytest.raises(sw.InputError, match=r"'blick'.*(not IPA|is IPA|not ARPAbet)"):
        files.as_lexicon(lexicon).with_words({"blick": cell})


def test_an_added_word_takes_the_lexicons_forms_of_its_symbols():
    british = sw.read_lexicon("british6k")
    added = british.with_words({"nutshell": "nʌt.ʃɛl", "rare": "/ɹeə/", "fetch": "feʧ"})
    assert [e.pronunciation for e in added.entries[-3:]] == ["n ʌ t ʃ ɛ l", "r ɛə", "f ɛ tʃ"]
    assert added.phonemes == british.phonemes


def test_a_phonology_guides_the_split_and_goes_with_the_lexicon(saved):
    symbols = ["s", "sh", "aa", "k'", "a."]
    phonology = sw.Phonology(dict(zip(symbols, np.eye(5)[:, None], strict=True)))
    assert read(saved, "shaak'|k'a.s|s aa", phonology=phonology) == "sh aa k'|k' a. s|s aa"
    assert sw.read_lexicon(saved("shaa 1"), phonology=phonology).phonology is phonology
    with pytest.raises(sw.InputError, match=r"line 3: .*no 'x'"):
        read(saved, "shaa|saax", phonology=phonology)


def test_spaced_can_be_stated(saved):
    assert read(saved, "sh i p|ng", spaced=True) == "sh i p|ng"
    assert read(saved, "ə baʊt|ɪn tu", spaced=False) == "ə b aʊ t|ɪ n t u"


def test_trace_has_features_for_a_dictionary_that_writes_a_turned_r(saved):
    phonology = files.default_phonology(sw.read_lexicon(saved("RUN, ɹ ˈɐ n\n")))
    assert (phonology.patterns["ɹ"] == sw.read_phonology("english").patterns["r"]).all()


def test_other_accents_vowels_become_the_lexicons_own_and_a_new_phoneme_is_named():
    english = sw.read_lexicon("english")
    assert english.with_words({"beaker": "ˈbikɚ"}).unit("beaker").pronunciation == "b iː k ɜː"
    assert sw.Shortlist(english).run("ɹid###").winner().pronunciation == "r iː d"
    with pytest.warns(UserWarning, match="no other word has x"):
        english.with_words({"loch": "lɒx"})


CLUTTER = st.text(st.characters(categories=["P", "Cf", "Sm", "So", "Nd"]), max_size=2)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.tuples(st.sampled_from(["k", "æ", "tʃ", "aɪ", "iː"]), CLUTTER), min_size=1))
@example([("k", "0")])
def test_clutter_among_phonemes_is_dropped_or_refused(parts):
    try:
        lexicon = sw.Lexicon(
            {"word": "".join(sound + clutter for sound, clutter in parts[:9])}, spaced=False
        )
    except sw.InputError:
        return
    assert {unicodedata.category(each)[0] for each in "".join(lexicon.phonemes)} == {"L"}
