import random

import pytest
from numpy.testing import assert_allclose

import spokenword as sw


def one_edit_apart(a, b):
    def deletions(word):
        return {word[:i] + word[i + 1 :] for i in range(len(word))}

    replaced = len(a) == len(b) and sum(x != y for x, y in zip(a, b, strict=True)) == 1
    return replaced or a in deletions(b) or b in deletions(a)


@pytest.mark.parametrize("seed", range(10))
def test_competitors_match_their_definitions(seed):
    rng = random.Random(seed)
    words = list({"".join(rng.choices("bat", k=rng.randint(1, 6))): None for _ in range(80)})
    lexicon = sw.Lexicon([*words, "-"])
    for word in words[:15]:
        others = [other for other in words if other != word]
        sharing = [n for n in range(len(word) + 1) if any(o.startswith(word[:n]) for o in others)]
        assert sw.competitors(lexicon, word) == (
            [o for o in others if o.startswith(word[:2])],
            [o for o in others if len(word) > 1 and o[1:] == word[1:]],
            [o for o in others if one_edit_apart(word, o)],
            [o for o in others if o in word],
            max(sharing) + 1,
        )


def test_mean_courses_average_each_type():
    model = sw.Trace(["bik^r", "bit^l", "bist", "sik^r", "dal"])
    means = sw.competitor_courses(model, ["bik^r"])
    words = model.run("-bik^r-").activations()
    assert_allclose(means.sel(type="cohort"), words.sel(word=["bit^l", "bist"]).mean("word"))
    assert_allclose(means.sel(type="rhyme"), words.sel(word="sik^r"))
    assert_allclose(means.sel(type="unrelated"), words.sel(word="dal"))
    assert sw.competitor_courses(sw.Shortlist(), ["cat", "catalog"]).dims == ("segment", "type")
