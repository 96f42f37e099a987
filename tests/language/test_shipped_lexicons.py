"""The shipped lexicons and English feature patterns, read as plain files."""

import csv
import re
from functools import cache
from itertools import combinations
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "model" / "spokenword" / "data"
CONSONANTS = "p b t d k g tʃ dʒ f v θ ð s z ʃ ʒ h m n ŋ l r w j"
BRITISH = f"{CONSONANTS} iː i ɪ ɛ æ ɑː ɒ ɔː ʊ uː u ə ɜː ʌ eɪ aɪ ɔɪ əʊ aʊ ɪə ɛə ʊə l̩"
INVENTORIES = {
    "trace": "p b t d k g s S r l a i u ^ -",
    "british6k": BRITISH,
    "british26k": BRITISH,
    "english": f"{CONSONANTS} iː ɪ ɛ æ ɑː ɔː ʊ uː ʌ ə ɜː eɪ aɪ ɔɪ aʊ oʊ",
}
LARGE = ["british6k", "british26k", "english"]


@cache
def rows(name):
    with open(DATA / "lexicons" / f"{name}.tsv", encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def marked(name):
    return {word: pronunciation for word, pronunciation, _ in rows(name)[1:]}


def plain(name):
    return {word: phonemes.replace("ˈ", "") for word, phonemes in marked(name).items()}


@cache
def patterns():
    found = {}
    with open(DATA / "features" / "english.csv", encoding="utf-8", newline="") as file:
        for segment, _, *weights in list(csv.reader(file))[1:]:
            found.setdefault(segment, []).append([float(weight) for weight in weights])
    return found


def distance(first, second):
    return sum(a != b for a, b in zip(patterns()[first], patterns()[second], strict=True))


@pytest.mark.parametrize("name", INVENTORIES)
def test_rows_are_alphabetical_with_one_row_a_spelling(name):
    header, *entries = rows(name)
    words = [word for word, _, _ in entries]
    assert header == ["word", "pronunciation", "frequency"]
    assert words == sorted(set(words))
    assert all(re.fullmatch("[a-z']+|-", word) for word in words)


@pytest.mark.parametrize("name", INVENTORIES)
def test_frequencies_are_per_million_to_three_digits(name):
    frequency = {word: float(value) for word, _, value in rows(name)[1:]}
    assert all(0 < value == float(f"{value:.3g}") for value in frequency.values())
    assert 20_000 < frequency["a"] < 25_000


@pytest.mark.parametrize("name", INVENTORIES)
def test_pronunciations_use_exactly_the_inventory(name):
    used = {phoneme for phonemes in plain(name).values() for phoneme in phonemes.split(" ")}
    assert used == set(INVENTORIES[name].split())


def test_sizes():
    assert len(marked("british6k")) == 6000
    assert len(marked("british26k")) == 26000
    assert len(set(plain("english").values())) == 20000


def test_the_small_british_lexicon_is_part_of_the_large():
    assert set(map(tuple, rows("british6k"))) < set(map(tuple, rows("british26k")))


def test_trace_has_the_chapters_words_and_silence():
    named = (
        "pl^g pl^s bl^S bl^d sikr^t slip slit truli lig^l rig^l r^g^d prad^kt pradus pragr^s "
        "prist pas^b^l trat parti par ti bar art park ki b^s stap tap br^S Sap targ^t tar baks "
        "g^tar Si S^t ^ -"
    )
    assert set(named.split()) <= {p.replace(" ", "") for p in marked("trace").values()}


def test_trace_has_no_names_interjections_letters_or_inflections():
    assert not marked("trace").keys() & {"carl", "greek", "ah", "pa", "b", "parts", "stopped"}


@pytest.mark.parametrize("name", LARGE)
def test_large_lexicons_have_the_words_of_norris(name):
    named = (
        "a apricot battle cap captain cat catalog catalyst cattle cigarette conductor deride "
        "domestic holiday inquiry log mess mint ride riding ship shipping tiptoe weekend"
    )
    assert set(named.split()) <= marked(name).keys()
    assert {word for word in marked(name) if len(word) == 1} == {"a", "i"}


@pytest.mark.parametrize(
    ("word", "pronunciation"),
    [
        ("a", "ə"),
        ("catalog", "ˈk æ t ə ˈl ɒ g"),
        ("cattle", "ˈk æ t l̩"),
        ("cigarette", "ˈs ɪ g ə ˈr ɛ t"),
        ("domestic", "d ə ˈm ɛ s t ɪ k"),
        ("inquiry", "ɪ ŋ ˈk w aɪ ə r i"),
        ("shipping", "ˈʃ ɪ p ɪ ŋ"),
        ("bath", "ˈb ɑː θ"),
        ("extreme", "ɛ k ˈs t r iː m"),
    ],
)
def test_british_transcriptions(word, pronunciation):
    assert marked("british6k")[word] == pronunciation


@pytest.mark.parametrize("name", LARGE)
def test_a_strong_syllable_starts_at_its_onset(name):
    consonant = "|".join(CONSONANTS.replace(" ŋ", "").split())
    onset_left_outside = re.compile(f"(^| )({consonant}) ˈ(?!({consonant})( |$))")
    assert not [word for word, p in marked(name).items() if onset_left_outside.search(p)]


def test_only_english_has_inflections_and_contractions():
    forms = {"is", "was", "cats", "walked", "children", "don't"}
    assert forms <= marked("english").keys()
    assert not forms & marked("british26k").keys()


def test_features_cover_every_large_lexicon():
    assert {p for name in LARGE for p in INVENTORIES[name].split()} <= patterns().keys()


def test_patterns_are_equally_strong_and_only_silence_has_value_nine():
    for segment, pattern in patterns().items():
        assert [sorted(weights) for weights in pattern] == [[0] * 8 + [1]] * 8
        assert {weights[8] for weights in pattern} == {segment == "-"}


def test_every_two_patterns_differ():
    assert all(distance(*pair) > 0 for pair in combinations(patterns(), 2))


@pytest.mark.parametrize(
    "from_near_to_far", ["p b m ɑː", "s ʃ k uː", "m n t æ", "iː ɪ ɒ t", "l̩ l r p", "əʊ oʊ ɛ s"]
)
def test_similar_phonemes_have_similar_patterns(from_near_to_far):
    phoneme, *others = from_near_to_far.split()
    near, middle, far = (distance(phoneme, other) for other in others)
    assert near < middle < far
