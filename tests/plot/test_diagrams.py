import numpy as np
import pandas as pd
import pytest

import spokenword as sw

TEA_CUP = "-tik^p-"


def links(model, unit):
    frame = sw.plot.trace_network_data(model, TEA_CUP, unit).fillna({"value": 0})
    return frame.set_index(["layer", "unit", "value", "slice"]).sort_index()


def test_a_phonemes_links_follow_the_equations(trace):
    frame = links(trace, ("phoneme", "k", 24))
    weights = frame[["from_chosen", "to_chosen"]].apply(tuple, axis=1)
    assert weights["word", "cup", 0, 24] == pytest.approx((0.1 / 2.625, 0.03 / 2.625))
    assert weights["word", "cup", 0, 21] == pytest.approx((0.075 / 2.625, 0.0225 / 2.625))
    assert weights["feature", "vocalic", 1, 27] == pytest.approx((0, 0.02 * 0.5 / (146 / 36)))
    rivals = frame["to_chosen"]["phoneme", "t", 0][[18, 21, 24, 27, 30]]
    assert rivals.tolist() == pytest.approx([0, -0.04, -0.08, -0.04, 0])
    assert weights["phoneme", "k", 0, 24] == weights["word", "tea", 0, 24] == (0, 0)


def test_word_and_feature_links_follow_the_live_parameters(trace):
    model = trace.replace(word_inhibition=0.05, feature_inhibition=0.01, phoneme_to_feature=0.2)
    word = links(model, ("word", "k^p", 24))["to_chosen"]
    assert word["word", "tea", 0][[12, 15, 24]].tolist() == pytest.approx([0, -0.05, -0.2])
    feature = links(model, ("feature", "vocalic", 8, 9))["to_chosen"]
    assert feature[feature < 0].tolist() == [-0.01] * 8
    assert feature["phoneme", "i", 0, 12] == pytest.approx(0.1)


def test_the_input_is_the_models_speech(trace):
    heard = links(trace, None)["input"]["feature", "vocalic", 8]
    assert heard[18] == 1 and heard[15] == pytest.approx(0.5)


@pytest.mark.parametrize("unit", [None, ("word", "product", 24), ("feature", "burst", 8, 9)])
def test_the_trace_diagram_is_legible(trace, legible, unit):
    assert {"tea", "cup", "vocalic"} <= set(legible(sw.plot.trace_network(trace, TEA_CUP, unit)))


def test_a_link_shades_its_whole_unit_and_has_a_key(trace, legible):
    figure = sw.plot.trace_network(trace, TEA_CUP, ("phoneme", "k", 24))
    assert {"Excitation", "Inhibition", "−0.08"} <= set(legible(figure))
    [shaded] = figure.axes[1].collections
    assert set(shaded.get_array().round(9)) == {-0.04, -0.08}
    assert {round(path.get_extents().width) for path in shaded.get_paths()} == {6}


@pytest.mark.parametrize(
    ("unit", "message"),
    [(("phoneme", "k", 25), "3, 6"), (("phoneme", "x", 24), "Unknown"), ("k", "must be like")],
)
def test_a_bad_unit_is_named(trace, unit, message):
    with pytest.raises(sw.InputError, match=message):
        sw.plot.trace_network(trace, TEA_CUP, unit)


def test_shortlist_links_are_the_overlaps_of_full_matches(legible):
    words = {"cat": "kæt", "at": "æt", "log": "lɒg", "catalog": "kætəlɒg", "battle": "bætəl"}
    run = sw.Shortlist(words).run("kætəlɒg")
    frame = sw.plot.shortlist_network_data(run).set_index(["word", "rival"])
    overlaps = {
        ("cat", "catalog"): 3,
        ("cat", "at"): 2,
        ("catalog", "at"): 2,
        ("catalog", "log"): 3,
    }
    assert frame["overlap"].to_dict() == overlaps
    np.testing.assert_allclose(frame["weight"], -0.12 * frame["overlap"])
    assert set(words) - set(legible(sw.plot.shortlist_network(run))) == {"battle"}


def test_verdicts_land_in_their_cells_and_the_rest_are_blank():
    rows = [("a", "x", 2, "partly"), ("a", "x", 1, "replicated"), ("b", "y", 2, "not replicated")]
    frame = pd.DataFrame(rows, columns=["id", "setting", "factor", "verdict"])
    [ax] = sw.plot.verdict_map(frame, "id", ["setting", "factor"]).axes
    assert ax.images[0].get_array().tolist() == [[0, 1, *[None] * 3], [*[None] * 4, 2]]
    assert len({ax.images[0].to_rgba(code) for code in range(4)}) == 4
    assert [line.get_xydata().tolist() for line in ax.lines] == [[[1, 0]], [[4, 1]], []]
    with pytest.raises(sw.InputError, match="more than one verdict"):
        sw.plot.verdict_map(frame, "id", "setting")
    with pytest.raises(sw.InputError, match="Unknown verdict"):
        sw.plot.verdict_map(frame.assign(verdict="yes"), "id", "setting")


def test_a_full_size_map_is_legible(trace, legible):
    claims = [f"$claim_{number}$ with a long name" for number in range(35)]
    levels = [claims, trace.parameters.scalable, [0.5, 0.75, 1, 1.33, 2]]
    frame = pd.MultiIndex.from_product(levels, names=["id", "setting", "factor"]).to_frame()
    figure = sw.plot.verdict_map(frame.assign(verdict="replicated"), "id", ["setting", "factor"])
    assert {*claims, *trace.parameters.scalable} <= set(legible(figure))
