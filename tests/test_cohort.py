import pytest

import spokenword as sw

WORDS = {
    "cat": "kæt",
    "cap": "kæp",
    "catalog": "kætəlɒg",
    "log": "lɒg",
    "ship": "ʃɪp",
    "shipping": "ʃɪpɪŋ",
    "inquiry": "ɪŋkwaɪəri",
}
MODEL = sw.Cohort(WORDS)


@pytest.mark.parametrize(
    ("stimulus", "parse", "uniqueness_point", "nonword_point"),
    [
        ("kætəlɒg", "catalog", 4, None),
        ("-kæt-", "cat", 4, None),
        ("kæt", "cat", 4, None),
        ("kætlɒg", "cat log", 4, None),
        ("ʃɪpɪŋkwaɪəri-lɒg", "shipping log", 4, 2),
        ("gætəlɒg", "", None, 1),
        ("?ætəlɒg", "", None, 1),
        ("kætəl?g", "catalog", 4, None),
        ("--kætəlɒd", "", 4, 7),
        ("kæ-", "", None, 3),
    ],
)
def test_decisions(stimulus, parse, uniqueness_point, nonword_point):
    run = MODEL.run(stimulus)
    assert " ".join(pick.word for pick in run.parse()) == parse
    assert (run.uniqueness_point, run.nonword_point) == (uniqueness_point, nonword_point)


def test_the_cohort_over_time():
    run = MODEL.run("kætəl?g")
    assert run.cohort(2) == ["cat", "catalog"]
    assert run.to_frame()["size"].tolist() == run.activations().sum("word").values.tolist()
    assert run.activations(["cap"]).values.ravel().tolist() == [1, 1, 0, 0, 0, 0, 0]
    assert "".join(run.to_frame().perceived) == "kætəlɒg"
    assert (run.parse(2), run.winner(3).word) == ([], "catalog")
    assert run.plot().axes[0].lines[0].get_ydata().tolist() == [3, 3, 2, 1, 1, 1, 1]


def test_context_acts_only_once_the_cohort_is_set_up():
    run = MODEL.run("kætəlɒg", implausible=["cat", "cap"])
    assert (len(run.cohort(0)), run.uniqueness_point) == (3, 2)


def test_recognition_comes_at_the_lexicons_uniqueness_point():
    model = sw.Cohort("british6k")
    for word in model.lexicon.sample(60, seed=0):
        run = model.run(f"- {word.pronunciation} -")
        assert run.uniqueness_point == sw.competitors(model.lexicon, word.name)[-1]
        assert [pick.word for pick in run.parse()] == [word.word]


def test_graded_segments_have_no_meaning():
    with pytest.raises(sw.InputError, match="COHORT has no meaning for <nasal>"):
        MODEL.run("kæ<nasal>")
