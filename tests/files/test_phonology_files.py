"""Phonologies in tables and in jTRACE's XML."""

import numpy as np
import pytest

import spokenword as sw
from spokenword import files

CLEAN = "segment,dimension,1,2\ngː,manner,1,0.5\ngː,place,0,1\naa,manner,0,1\naa,place,1,0\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        ("My sounds\r\n\r\n" + CLEAN.replace(",", ";").replace(".", ",")).encode("utf-16"),
        CLEAN.replace("gː", "/ɡ:/").replace("1,2", "low,high"),
        "2,Note,Feature,1,Phoneme\n.5,x,manner,1,gː\n1,,place,,gː\n,,place,1,aa\n1,,manner,,aa",
    ],
)
def test_a_saved_table_is_the_clean_one(saved, content):
    phonology = sw.read_phonology(saved(content))
    assert (phonology.phonemes, phonology.dimensions) == (("gː", "aa", "-"), ("manner", "place"))
    assert phonology.weights[:2, :, :2].tolist() == [[[1, 0.5], [0, 1]], [[0, 1], [1, 0]]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("aa,place,1,0\n", ""), "line 4: 'aa' has no row for 'place'"),
        (CLEAN + "aa,place,0,0", "line 6: 'aa' has a second row"),
        (CLEAN.replace("0.5", "5"), "line 2: .*outside 0 to 1"),
        (CLEAN.replace("0.5", "half"), "line 2: .*not a number"),
        (CLEAN.replace("aa", "a a"), "line 4: .*cannot be a phoneme"),
        ("phoneme,power,voiced\np,4,1", "line 1: The columns are"),
    ],
)
def test_a_broken_table(saved, content, message):
    with pytest.raises(sw.InputError, match=message):
        sw.read_phonology(saved(content))


def xml(*phonemes):
    rows = [
        f"<phoneme><symbol>{symbol}</symbol><features>{' '.join(map(str, values))} </features>"
        f"{extra}</phoneme>"
        for symbol, values, extra in phonemes
    ]
    return "\n".join(["<phonology><phonemes>", *rows, "</phonemes></phonology>"])


def test_jtrace_lists_values_from_8_down_and_then_silence(saved):
    defaults = "<durationScalar>1.0 1.0</durationScalar><allophonicRelations>false"
    content = xml(
        ("p", [1, 0.2, 0, 0, 0, 0, 0, 0, 0] * 7, defaults + "</allophonicRelations>"),
        ("-", [0, 0, 0, 0, 0, 0, 0, 0, 1] * 7, ""),
    )
    phonology, table1 = sw.read_phonology(saved(content, "a.jt")), sw.read_phonology("table1")
    assert phonology.dimensions == table1.dimensions
    np.testing.assert_array_equal(phonology.patterns["p"][-1], table1.patterns["p"][-1])
    np.testing.assert_array_equal(phonology.patterns["-"], table1.patterns["-"])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (xml(("1", [0] * 72, ""), ("2", [0] * 72, "")), "72 feature values.*row numbers"),
        (xml(("p", [0] * 63, "<durationScalar>1 2</durationScalar>")), "durationScalar"),
        (xml(("p", [0] * 63, "<allophonicRelations>true</allophonicRelations>")), "allophonic"),
        (xml(("p", [0] * 63, ""), ("p", [0] * 63, "")), "twice"),
    ],
)
def test_a_jtrace_phonology_that_cannot_be_used(saved, content, message):
    with pytest.raises(sw.InputError, match=rf"line \d: .*{message}"):
        sw.read_phonology(saved(content, "a.xml"))


def test_a_stray_letter_is_blamed_and_not_the_alphabet_around_it():
    with pytest.raises(sw.InputError, match=r"no features for n, as in 'S\^n'"):
        files.default_phonology(sw.Lexicon(["Sip", "S^n"]))


def test_a_phonology_may_declare_brackets_as_disc_does(saved):
    phonology = sw.read_phonology(saved("segment,dimension,1,2\n(,a,1,0\nb,a,0,1\n"))
    assert sw.Lexicon({"bu": "b("}, phonology=phonology).words[0].phonemes == ("b", "(")
