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
    for score in (run.wins, run.parses_as, run.settles_on, run.favours):
        with pytest.raises(sw.InputError, match="sleep"):
            score("sleeb")


def test_settling_needs_competition():
    model, said = sw.Shortlist(WORDS | {"lip": "l i p"}, inhibition=0.3), "t i s l i p -"
    run = model.run(said)
    assert run.settles_on(["tea", "sleep"]) and run.settles_on(["tee", "s l i p"])
    assert not any(map(run.settles_on, (["sleep", "tea"], "sleep", [], ["tea", "sleep", "lip"])))
    assert run.settles_on("tea", 1)
    assert not model.replace(inhibition=0).run(said).settles_on(["tea", "sleep"])


def test_a_right_parse_can_leave_a_rival_active():
    run = sw.Shortlist({"cat": "k a t", "at": "a t"}, inhibition=0).run("k a t -")
    assert run.parses_as("cat") and not run.settles_on("cat")
    assert run.settles_on(["cat", "at"]) and not run.settles_on(["at", "cat"])


def test_a_word_that_has_retired_is_still_settled_on():
    words = ["bar", "sleep", "tea"] * 4
    model = sw.Shortlist(WORDS)
    assert model.run(" ".join(WORDS[word] for word in words) + " -").settles_on(words)


@pytest.mark.parametrize("kind", [sw.Trace, sw.Shortlist])
def test_favours_wants_each_word_in_its_place(kind):
    run = kind(WORDS).run("- s l i p t i - - -")
    assert run.favours(["sleep", "tee"])
    assert not run.favours(["tea", "sleep"]) and not run.favours(["sleep", "bar"])


def test_favours_measures_the_margin():
    """With no inhibition, three matches settle at 1/3 and two at 1/4."""
    run = sw.Shortlist({"cat": "k a t", "at": "a t"}, inhibition=0).run("k a t -")
    assert run.favours("cat", ratio=1.3) and not run.favours("cat", ratio=1.4)


def test_favours_reads_a_word_before_its_rivals_revive():
    words = {"sleep": "s l i p", "lip": "l i p", "long": "b a r b a r b a"}
    run = sw.Shortlist(words, preset="1994", inhibition=0.3).run("s l i p" + " -" * 9)
    assert run.favours("sleep", delay=3) and not run.favours("sleep", delay=9)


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
