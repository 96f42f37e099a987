import pytest
from pandas.testing import assert_frame_equal

import spokenword as sw


@pytest.fixture(scope="module")
def shortlist():
    return sw.Shortlist("british6k")


@pytest.mark.parametrize(
    ("stimulus", "words"),
    [
        ("kætəlɒg###", ["catalog"]),
        ("kætlɒg###", ["cat", "log"]),
        ("ʃɪpɪŋkwaɪəri###", ["ship", "inquiry"]),
    ],
)
def test_parses_the_papers_examples(shortlist, stimulus, words):
    assert [pick.word for pick in shortlist.run(stimulus).parse()] == words


def test_scores_and_final_activations_are_the_papers(shortlist):
    scores = shortlist.run("kæt").to_frame(["cat", "cap"]).query("segment == 2")
    assert dict(zip(scores.word, scores.score, strict=True)) == {"cap": -1, "cat": 3}
    heard = shortlist.recognize(["sɪgərɛt###", "?ɪgərɛt###", "ʃɪgərɛt###"])
    assert heard.activation.round(2).tolist() == [0.54, 0.50, 0.33]


def test_an_earlier_parse_is_that_of_the_input_so_far(shortlist):
    assert shortlist.run("ʃɪpɪŋkwaɪəri###").parse(4) == shortlist.run("ʃɪpɪŋ").parse()


def test_time_courses_follow_the_frame_and_outlast_retirement(shortlist):
    run = shortlist.run("#kæt" + "#" * 30)
    course = run.activations(["cat", "holiday"])
    rows = run.to_frame("cat").query("onset == 1")
    assert (
        course.sel(word="cat", segment=rows.segment.values).values.tolist()
        == rows.activation.tolist()
    )
    assert course.sel(word="cat").values[[0, -1]].tolist() == [0, run.winner().activation]
    assert rows.segment.max() < 30
    assert not course.sel(word="holiday").any()
    assert (run.activations().sel(word="cat") == course.sel(word="cat")).all()


def test_the_recognizer_parses_running_speech_at_26000_words():
    model = sw.Shortlist("british26k", preset="recognizer")
    sequences = model.lexicon.sample_sequences(500, 5, seed=1)
    stimuli = [" ".join(word.pronunciation for word in words) + " # # #" for words in sequences]
    heard = model.recognize(stimuli, threads=2)
    assert (heard.parse == [" ".join(w.word for w in words) for words in sequences]).mean() >= 0.98
    assert_frame_equal(heard[:50], model.recognize(stimuli[:50]), check_exact=True)


def test_the_silence_word_is_ignored_and_nothing_may_win():
    run = sw.Shortlist(["-", "ba"]).run("---")
    assert (run.parse(), run.winner(), len(run.to_frame())) == ([], None, 0)
    assert run.activations().shape == (3, 0)
    assert sw.Shortlist(["ba"]).recognize(["---"]).winner.isna().all()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.run("k[æ/ɛ]t"), r"no meaning for the ambiguous segment \[æ/ɛ\]"),
        (lambda m: m.run("kQt"), "phoneme 'Q'"),
        (lambda m: m.run(""), "empty"),
        (lambda m: m.run("kæt").to_frame(["catt"]), "Did you mean 'cat'"),
        (lambda m: m.run("kæt").parse(3), "from 0 to 2"),
        (lambda m: m.replace(candidates=0), "candidates must be a whole number from 1"),
        (lambda m: m.replace(mismatch=-3), "mismatch must be.*from 0"),
        (lambda m: m.replace(reset="yes"), "reset must be True or False"),
        (lambda m: m.replace(lexicon=[]), "at least one word"),
        (lambda m: m.replace(lexicon="trace", preset="metrical"), "needs stress"),
    ],
)
def test_bad_input_is_named(shortlist, call, message):
    with pytest.raises(sw.InputError, match=message):
        call(shortlist)


@pytest.mark.parametrize("markers", [False, True])
def test_a_words_history_is_the_same_after_every_words_has_been_read(markers):
    run = sw.Shortlist(cohort_markers=markers).run("kəndʌktə#")
    before = run.to_frame(["conduct", "conductor"])
    run.activations()
    assert len(before) and run.to_frame(["conduct", "conductor"]).equals(before)
