import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spokenword as sw
from spokenword.language.stimulus import Notation, write

SYMBOLS = ["t", "ʃ", "tʃ", "a", "aɪ", "ɪ", "g", "iː", "b", "p"]
NOTATION = Notation(SYMBOLS)


@pytest.mark.parametrize(
    ("text", "segments"),
    [
        ("tʃaɪ", ["tʃ", "aɪ"]),
        ("t ʃ a\tɪ", ["t", "ʃ", "a", "ɪ"]),
        ("#?-", ["-", "?", "-"]),
        ("ɡi:t͡ʃ", ["g", "iː", "tʃ"]),
        ("[b/p 0.3]<nasal>a", ["[b/p 0.3]", "<nasal>", "a"]),
    ],
)
def test_reads_the_notation(text, segments):
    assert NOTATION.read(text).segments == segments


@settings(derandomize=True)
@given(
    st.lists(st.tuples(st.sampled_from([*SYMBOLS, "-", "?", "[b/p]"]), st.booleans()), min_size=1)
)
def test_what_is_written_reads_back(marked):
    segments, strong = [s for s, _ in marked], [i for i, (_, mark) in enumerate(marked) if mark]
    assert NOTATION.read(write(segments, strong)) == (segments, strong)


@settings(derandomize=True, deadline=None)
@given(
    st.text("bpa-#?[]<>/ .01ˈx", max_size=12), st.sampled_from([sw.Trace, sw.Shortlist, sw.Cohort])
)
def test_any_text_runs_or_is_refused_clearly(text, kind):
    try:
        run = kind(["ba", "pa"]).run(text)
    except sw.InputError as error:
        assert len(str(error)) > 20
    else:
        assert {pick.word for pick in run.parse()} <= {"ba", "pa"}


def test_a_spare_symbol_never_hides_the_lexicons_own():
    assert sw.Lexicon({"nutshell": "n ʌ t ʃ ɛ l"}).notation.read("tʃaɪ").segments == [
        "t",
        "ʃ",
        "aɪ",
    ]


def test_continua_gates_and_replacements():
    assert sw.continuum("-[b/p]a", 3) == ["-[b/p 0]a", "-[b/p 0.5]a", "-[b/p 1]a"]
    assert NOTATION.gates("ˈtʃaɪt") == ["ˈtʃ", "ˈtʃ aɪ", "ˈtʃ aɪ t"]
    assert NOTATION.replace("tʃaɪt", 1) == "tʃ ? t"
    assert NOTATION.replace("tʃaɪt", -1, "-") == "tʃ aɪ -"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[b/x]", "phoneme 'x'"),
        ("[b/p 1.5]", "from 0 to 1"),
        ("[b/p", r"Write \[b/p\]"),
        ("<nasel>", "Did you mean '<nasal>'"),
        (None, "is text"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(sw.InputError, match=message):
        NOTATION.read(text)
