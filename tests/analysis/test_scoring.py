"""What an experiment asks of a lexicon and of a run."""

import pytest

import spokenword as sw

WORDS = {"tea": "t i", "tee": "t i", "bar": "b a r", "sleep": "s l i p"}


@pytest.mark.parametrize("kind", [sw.Trace, sw.Shortlist, sw.Cohort])
def test_words_are_scored_by_their_sound(kind):
    model = kind(WORDS)
    run = model.run("- b a r t i - - -")
    assert run.parses_as(["bar", "tea"]) and run.parses_as(["b a r", "tee"])
    assert not any(map(run.parses_as, (["tea", "bar"], "bar", ["bar", "tea", "tea"], [])))
    assert run.parses_as([], run.ends[0])
    alone = model.run("- t i - - -")
    assert alone.wins("tea") and alone.wins("tee")
    assert not alone.wins("bar") and not alone.wins("tea", alone.ends[0])
    for score in (run.wins, run.parses_as):
        with pytest.raises(sw.InputError, match="sleep"):
            score("sleeb")


def test_ends():
    assert sw.Trace(WORDS).run("-ti").ends == [9, 15, 21]
    assert sw.Shortlist(WORDS).run("-ti").ends == [0, 1, 2]


def test_shuffled_keeps_one_order_for_any_lengths():
    lexicon = sw.read_lexicon("trace")
    every = lexicon.shuffled(1)
    assert sorted(every) == sorted(lexicon.words) and every != lexicon.shuffled(2)
    assert lexicon.shuffled(1, 3, 4) == [word for word in every if len(word.phonemes) in (3, 4)]
    with pytest.raises(sw.InputError, match="longest"):
        lexicon.shuffled(1, shortest=4, longest=3)


def test_a_retired_candidate_keeps_its_last_row():
    run = sw.Shortlist(WORDS).run("b a r t i - - - -")
    live, every = run.to_frame(), run.to_frame(retired=True)
    assert len(live.merge(every)) == len(live)
    # The longest word has four phonemes, so bar is in the network up to segment 3.
    last = live[live.word == "bar"].iloc[-1]
    later = every[(every.word == "bar") & (every.segment > 3)]
    assert last.segment == 3 and later.segment.tolist() == [4, 5, 6, 7, 8]
    assert (later.activation == last.activation).all()
    final = every[(every.segment == 8) & (every.activation > 0)]
    assert final.activation.tolist() == [pick.activation for pick in run.parse()]
