from itertools import combinations

import numpy as np
import pytest

import spokenword as sw


def test_the_data_are_the_runs_activations(trace):
    run = trace.run("-[b/p]l^g-")
    frame = sw.plot.trace_state_data(run, [24, 48])
    layers = {"word": run.words(), "phoneme": run.phonemes()}
    assert set(frame["layer"]) == set(layers)
    for row in frame.itertuples():
        unit = {"cycle": row.cycle, row.layer: row.unit, "slice": row.slice}
        assert row.activation == pytest.approx(layers[row.layer].sel(unit).item())
    assert (frame.query("layer == 'phoneme'")["slice"] % 6 == 0).all()
    assert frame.query("unit == 'plug'")[["start", "end"]].iloc[-1].tolist() == [9, 33]


def test_a_box_spans_its_slices_at_its_activation(legible):
    run = sw.Trace(["pl^g"]).run("-pl^g-")
    figure = sw.plot.trace_state(run)
    legible(figure)
    ax = figure.axes[0]
    box = ax.patches[0].get_window_extent()
    ends = ax.transData.inverted().transform([(x, (box.y0 + box.y1) / 2) for x in box.intervalx])
    height = run.winner().activation
    np.testing.assert_allclose(ends, [(9, height), (33, height)])


def test_crowded_boxes_move_apart_and_keep_their_activations(trace, legible):
    run = trace.run("-prad^kt-")
    words = sw.plot.trace_state_data(run, 24).query("layer == 'word'")
    figure = sw.plot.trace_state(run, 24)
    assert set(words["unit"]) <= set(", ".join(legible(figure)).split(", "))
    ax = figure.axes[0]
    boxes = [patch.get_window_extent() for patch in ax.patches]
    assert not any(one.padded(-1).overlaps(other) for one, other in combinations(boxes, 2))
    [dots] = ax.lines
    marked = dots.get_transform().transform(dots.get_xydata())[:, 1]
    units = words.drop_duplicates(["start", "end", "activation"])
    heights = ax.transData.transform(units[["start", "activation"]])[:, 1]
    assert len(marked)
    for box, height in zip(boxes, heights, strict=True):
        assert box.containsy(height) or np.isclose(marked, height).any()


def test_a_pile_taller_than_the_panel_loses_only_its_weakest(trace, legible):
    run = trace.run("-prad^kt-")
    words = sw.plot.trace_state_data(run, 24, top=200).query("layer == 'word' and unit != '-'")
    texts = ", ".join(legible(sw.plot.trace_state(run, 24, top=200))).split(", ")
    assert set(words["unit"][:6]) <= set(texts) and words["unit"].iloc[-1] not in texts


def test_identical_units_share_a_box(trace, legible):
    assert "sleep, sleet" in legible(sw.plot.trace_state(trace.run("-s[l/r]i-"), 48))


def test_crowded_panels_wrap_and_stay_legible(trace, legible):
    runs = [trace.run("-prad^kt-"), trace.run("-barti-")]
    figure = sw.plot.trace_state(runs, [18, 24, 30, 36, 48, 66], top=12)
    assert {"product", "party"} <= set(legible(figure))
    assert min(ax.bbox.width for ax in figure.axes) > 1.5 * figure.dpi


def test_a_trace_without_words_has_no_word_panel(legible):
    texts = legible(sw.Trace([]).run("-pl^g-").plot())
    assert "Phonemes" in texts and "Words" not in texts


def test_the_large_lexicon(legible):
    model = sw.Trace("english")
    assert legible(model.run(model.lexicon.transcribe("- button -")).plot()).count("button") >= 2


def test_a_long_input_shows_its_latest_slices(trace, legible):
    assert "Cycle 402, slices 144–384" in legible(trace.run(f"-{'barti' * 12}-").plot())


def test_words_are_text_and_speech_may_be_an_array(legible):
    model = sw.Trace({"$\\x$": "pl^g", "_b": "bl^S"})
    run = model.run(np.array(model.speech("-pl^g-").values))
    assert {"$\\x$", "_b"} <= set(legible(run.plot(["$\\x$", "_b"])))


def test_bad_input_is_named(trace, shortlist):
    with pytest.raises(sw.InputError, match="from 1 to 66"):
        sw.plot.trace_state(trace.run("-pl^g-"), [67])
    with pytest.raises(sw.InputError, match="TRACE run"):
        sw.plot.trace_state(shortlist.run("k æ t"))
