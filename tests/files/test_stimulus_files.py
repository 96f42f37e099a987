import pytest

import spokenword as sw
from spokenword.files import read_stimuli

STIMULI = ["# b a t #", "-pl^g-", "-[b/p 0.3]l^g-", "-pl^g-"]


@pytest.mark.parametrize(
    "content",
    [
        "\n".join(STIMULI),
        "\r\n\r\n".join(STIMULI).encode("utf-16"),
        "\n".join(["Stimulus", *STIMULI]),
        "Study 1\nitem;STIMULUS\n" + "".join(f"{n};{text}\n" for n, text in enumerate(STIMULI)),
        "stimulus,note\n# b a t #,\n'-pl^g-,a\n'-[b/p 0.3]l^g-,b\n-pl^g-\n",
    ],
)
def test_stimuli_keep_their_order_and_their_silences(saved, content):
    assert read_stimuli(saved(content)) == STIMULI


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n", "no rows"),
        ("a,b\n-bat-,-pat-", "line 1: .*none is named 'stimulus'"),
        ("stimulus,note\n-a-,x\n,y", "line 3: The row has no stimulus"),
        ("stimulus\n#NAME?", "line 2: A spreadsheet"),
    ],
)
def test_a_broken_list(saved, content, message):
    with pytest.raises(sw.InputError, match=message):
        read_stimuli(saved(content))


def test_in_a_plain_list_only_the_first_line_can_be_a_header(saved):
    words = ["ship", "dog", "stimulus", "cat"]
    assert read_stimuli(saved("\n".join(words))) == words
    assert read_stimuli(saved("\n".join(["stimulus", *words]))) == words
    assert read_stimuli(saved("My study\n\nstimulus\nship\ndog")) == ["ship", "dog"]
