import pandas as pd
import pytest

import spokenword as sw


def test_homophones_share_a_unit_that_all_their_spellings_find():
    lexicon = sw.Lexicon([sw.Entry("tea", ("t", "i"), 5), "bar", sw.Entry("tee", ("t", "i"), 2)])
    assert lexicon.to_frame().values.tolist() == [
        ["tea", "t i", 5],
        ["bar", "b a r", 1],
        ["tee", "t i", 2],
    ]
    assert (len(lexicon), len(lexicon.units), lexicon.units[0].frequency) == (3, 2, 7)
    assert {lexicon.find(name) for name in ("tea", "Tee", "ti", "t i")} == {0}


def test_homophones_take_the_most_frequent_spelling():
    rows = [("buy", 5), ("by", 3), ("bye", 1), ("by", 3)]
    assert sw.Lexicon([sw.Entry(word, ("b", "aɪ"), n) for word, n in rows]).units[0][::2] == (
        "by",
        12,
    )
    assert sw.Shortlist("english").run("baɪ###").winner().word == "by"


def test_a_spelling_with_two_pronunciations_warns_wherever_it_is_used():
    lexicon = sw.Lexicon([sw.Entry("lead", ("l", "iː", "d")), sw.Entry("lead", ("l", "ɛ", "d"))])
    for use in (lexicon.transcribe, lexicon.find):
        with pytest.warns(UserWarning, match="taken to be /l iː d/.*'/lɛd/'"):
            use("lead")
    assert lexicon.transcribe("/lɛd/") == "l ɛ d"


def test_every_competitor_can_be_looked_up():
    lexicon = sw.read_lexicon("trace")
    for word in lexicon.words:
        for rival in sw.competitors(lexicon, word.name).neighbours:
            assert lexicon.unit(rival).word == rival


@pytest.mark.parametrize(
    ("build", "name"),
    [
        *((kind, "parameters") for kind in (sw.Trace, sw.Shortlist, sw.Cohort)),
        (sw.Trace, "word_decay"),
        (lambda: sw.Recurrent(updates=0), "lexicon"),
        (lambda: sw.Lexicon(["ba"]), "entries"),
        (lambda: sw.read_phonology("authors"), "weights"),
    ],
)
def test_models_and_their_parts_are_frozen(build, name):
    with pytest.raises(AttributeError, match=f"Cannot change {name}"):
        setattr(build(), name, None)


def test_a_name_that_could_be_two_words_offers_both_but_transcribe_reads_spellings():
    lexicon = sw.Lexicon({"but": "b^t", "boot": "but"})
    with pytest.raises(
        sw.InputError, match=r"For but, write '/b \^ t/'. For boot, write '/b u t/'"
    ):
        lexicon.unit("but")
    names = ("/b ^ t/", "b^t", "/b u t/", "/but/", "boot")
    assert [lexicon.unit(name).word for name in names] == ["but", "but", "boot", "boot", "boot"]
    assert lexicon.transcribe("- but boot ?#") == "- b ^ t b u t ? #"
    assert lexicon.transcribe("-but boot###") == "- b ^ t b u t # # #"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", [sw.Trace, sw.Shortlist, sw.Cohort])
@pytest.mark.parametrize("stimulus", ["bɪt", "lɛd"])
def test_a_picks_word_finds_that_very_word(kind, stimulus):
    entries = [("beat", "bit"), ("bit", "bɪt"), ("lead", "lid"), ("lead", "lɛd")]
    run = kind([sw.Entry(word, tuple(sounds)) for word, sounds in entries]).run(stimulus)
    assert run.activations(run.winner().word).values[-1, 0] == run.winner().activation


def test_tables_series_and_arpabet_make_lexicons():
    trace = sw.read_lexicon("trace")
    assert sw.Lexicon(trace.to_frame()).entries == trace.entries
    cat = sw.Lexicon({"cat": "k æ t"}).entries
    assert sw.Lexicon(pd.Series({"cat": "kæt"})).entries == cat
    assert sw.Lexicon(pd.Series(["kæt"])).entries[0].word == "kæt"
    assert sw.Lexicon({"cat": "K AE1 T"}).phonemes == ("AE", "K", "T")


def test_transcribes_english_with_or_without_stress():
    british = sw.read_lexicon("british6k")
    assert british.transcribe("Ship inquiry") == "ʃ ɪ p ɪ ŋ k w aɪ ə r i"
    assert british.transcribe("inquiry", stress=True) == "ɪ ŋ ˈk w aɪ ə r i"


def test_words_can_be_added_removed_and_sampled():
    lexicon = sw.read_lexicon("trace")
    assert "lug" in lexicon.with_words({"lug": "l^g"}) and "lug" not in lexicon
    assert "plug" not in lexicon.without("plug")
    drawn = lexicon.sample(20, seed=1, length=4)
    assert drawn == lexicon.sample(20, seed=1, length=4)
    assert len(set(drawn)) == 20 and {len(word.phonemes) for word in drawn} == {4}
    assert set(lexicon.sample(9999)) == set(lexicon.words)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"empty": ""}, "'empty' has no pronunciation"),
        ({"what": "w?t"}, "cannot be a phoneme"),
        (["a" * 65], "at most 64"),
        ([sw.Entry("a", ("a",), -1)], "frequency of 'a'"),
        ("trace", "use read_lexicon"),
    ],
)
def test_bad_words_are_named(words, message):
    with pytest.raises(sw.InputError, match=message):
        sw.Lexicon(words)
