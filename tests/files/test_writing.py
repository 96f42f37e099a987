"""A written lexicon reads back, and a failed write loses nothing."""

import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spokenword as sw
from spokenword import Entry, phonemes

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
AWKWARD = ["null", "TRUE", "word", "pronunciation", "=1+1", "'=a", "-ish", "# no", "1,5", "<&>"]
WORDS = st.sampled_from(AWKWARD) | st.text("ab é'\",;|-=+@#<", min_size=1).filter(
    lambda word: word == " ".join(word.split()) != "-"
)


@st.composite
def lexicons(draw, alphabets, stress):
    alphabet = st.sampled_from([*draw(st.sampled_from(alphabets)), "-"])
    entries = []
    for _ in range(draw(st.integers(1, 6))):
        symbols = tuple(draw(st.lists(alphabet, min_size=1, max_size=6)))
        strong = draw(st.sets(st.integers(0, len(symbols) - 1), max_size=2 * stress))
        frequency = draw(st.sampled_from([0, 1.234, 1000]) | st.floats(0, 1e12))
        entries.append(Entry(draw(WORDS), symbols, frequency, tuple(sorted(strong))))
    return sw.Lexicon(entries)


OWN = ["sh", "s", "h", "aa", "a", "k'", "tɕʰ", "ã", "@", "="]
ALPHABETS = [phonemes.IPA, phonemes.ARPABET, phonemes.TRACE_LETTERS, OWN]


@seeded
@pytest.mark.parametrize("suffix", [".csv", ".tsv"])
@given(lexicon=lexicons(ALPHABETS, stress=True))
def test_a_table_round_trips(tmp_path_factory, suffix, lexicon):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    sw.write_lexicon(lexicon, path)
    assert sw.read_lexicon(path).entries == lexicon.entries


@seeded
@given(lexicon=lexicons([phonemes.TRACE_LETTERS, "tʃæAE&'1"], stress=False))
def test_a_jtrace_lexicon_round_trips(tmp_path_factory, lexicon):
    path = tmp_path_factory.getbasetemp() / "round-trip.jt"
    sw.write_lexicon(lexicon, path)
    assert sw.read_lexicon(path).entries == lexicon.entries


def test_a_spreadsheet_sees_no_formula(tmp_path):
    sw.write_lexicon([Entry("=1+1", ("@", "a"), 2)], tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["word", "pronunciation", "frequency"],
            ["'=1+1", "'@ a", "2"],
        ]


@pytest.mark.parametrize(
    ("words", "name", "message"),
    [
        ({"chain": "tʃ eɪ n"}, "a.jt", "one character .* eɪ tʃ, as in 'chain'"),
        ({"a\0": "a"}, "a.xml", "would not read back"),
        ([Entry("a", ("a", ".b"))], "a.csv", "would not read back"),
        ({"a": "a"}, "a.json", r"\.csv, \.tsv"),
        ({}, "a.csv", "no words"),
    ],
)
def test_a_refusal_leaves_the_old_file(saved, words, name, message):
    path = saved("old", name)
    with pytest.raises(sw.InputError, match=message):
        sw.write_lexicon(words, path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    path = saved("old")

    def fill(self, data):
        self.write_text("wor")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    with pytest.raises(sw.InputError, match="No space left"):
        sw.write_lexicon("trace", path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


def test_symbols_of_ones_own_that_look_like_arpabet_stay_in_lower_case(tmp_path):
    lexicon = sw.Lexicon({"shah": "sh aa"})
    sw.write_lexicon(lexicon, tmp_path / "own.csv")
    assert sw.read_lexicon(tmp_path / "own.csv").entries == lexicon.entries
