import pytest

import spokenword as sw


def test_onset_slips_stay_in_the_class_and_make_no_word():
    lexicon = sw.Lexicon({"pat": "pæt", "cat": "kæt", "bad": "bæd", "tip": "tɪp"})
    assert sw.onset_slips(lexicon, "pat") == ["t"]
    assert sw.onset_slips(lexicon, "tip") == ["k", "p"]
    with pytest.raises(sw.InputError, match="dog"):
        sw.onset_slips(lexicon, "dog")


def test_onset_slips_in_traces_letters():
    assert sw.onset_slips(sw.read_lexicon("trace"), "/r^g^d/") == ["l"]
