import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import spokenword as sw


@pytest.fixture(scope="module")
def player(trace):
    return trace.run("-[b/p]l^g-").play()


@pytest.fixture
def visit(browser):
    """Opens HTML at a phone's width. The test fails on any script error or network request."""
    problems = []

    def open_page(html, **options):
        page = browser.new_page(viewport={"width": 360, "height": 700}, **options)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("request", lambda request: problems.append(request.url))
        page.set_content(f"<!doctype html>{html}")
        return page

    yield open_page
    assert not problems


def labels(page, group="live"):
    return page.locator(f"g.player-{group} text").all_text_contents()


def test_a_player_is_small_and_deterministic(trace, player, tmp_path):
    assert player._repr_html_() == trace.run("-[b/p]l^g-").play().html
    player.save(tmp_path / "player.html")
    saved = (tmp_path / "player.html").read_bytes()
    assert player.html.encode() in saved and len(saved) < 40_000


def test_identical_players_answer_the_keyboard_separately(visit, player):
    page = visit(player.html * 2)
    first, second = page.locator(".player").all()
    second.get_by_role("slider").press("Home")
    page.keyboard.press("ArrowRight")
    expect(second.get_by_role("slider")).to_have_attribute("aria-valuetext", "Cycle 2")
    assert "plug" in labels(first) and "plug" not in labels(second)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_play_runs_from_the_start_and_pauses(visit, player):
    page = visit(player.html)
    page.clock.install()
    page.clock.pause_at(4e9)
    button, slider = page.get_by_role("button"), page.get_by_role("slider")
    button.press("Enter")
    page.clock.run_for(1250)
    expect(slider).to_have_value("10")
    button.press("Space")
    page.clock.run_for(1250)
    expect(slider).to_have_value("10")
    button.click()
    page.clock.run_for(60_000)
    expect(slider).to_have_value("65")
    expect(button).to_have_text("Play")


@pytest.mark.parametrize("printed", [False, True])
def test_print_and_no_javascript_show_the_last_state(visit, player, printed):
    page = visit(player.html, java_script_enabled=printed)
    if printed:
        assert labels(page) == labels(page, "still")
        page.get_by_role("slider").fill("20")
        page.emulate_media(media="print")
    expect(page.locator("g.player-still").get_by_text("plug")).to_be_visible()
    expect(page.locator(".player-live")).to_be_hidden()
    expect(page.locator(".player-controls")).to_be_hidden()


@pytest.mark.parametrize("theme", ["light", "dark", "forced"])
def test_a_player_is_legible_in_any_theme(visit, player, theme):
    dark = "<style>:root { color-scheme: dark; color: #eee }</style>" * (theme == "dark")
    page = visit(dark + player.html)
    if theme == "forced":
        session = page.context.new_cdp_session(page)
        session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})

    def greys(locator):
        return np.array(Image.open(io.BytesIO(locator.screenshot())).convert("L"))

    assert (greys(page.locator("html"))[0, 0] > 200) == (theme == "light")
    for part in (page.locator("svg").get_by_text("Phonemes"), page.get_by_role("button")):
        assert abs(greys(part) - np.median(greys(part))).max() > 150


def test_without_its_style_and_script_a_player_is_a_picture(visit, player):
    stripped = re.sub(r"(?s)<(style|script)\b.*?</\1>", "", player.html)
    page = visit(stripped)
    assert page.locator("img").evaluate("image => image.naturalWidth") > 0
    assert page.inner_text("body").strip().endswith("run the cell or trust the notebook.")
    expect(visit(player.html).locator("img")).to_be_hidden()


def test_shortlist_boxes_span_their_segments_and_words_stay_text(visit):
    name = "</script><b>$&"
    run = sw.Shortlist({"cat": "kæt", name: "kætəlɒg"}).run("kætəlɒg")
    page = visit(run.play(title=name).html)
    assert labels(page) == [name] and page.locator("b").count() == 0
    page.get_by_role("slider").fill("2")
    boxes = page.locator(".player-live rect").all()
    short, long = sorted(float(box.get_attribute("width")) for box in boxes)
    assert short / long == pytest.approx(3 / 7, abs=0.01)


def test_retired_words_stay_in_the_player(visit):
    run = sw.Shortlist({"cat": "kæt", "log": "lɒg"}).run("kæt lɒg lɒg lɒg")
    assert sorted(labels(visit(run.play().html))) == ["cat", "log", "log", "log"]


def test_a_run_that_is_too_long_is_refused(trace):
    with pytest.raises(sw.InputError, match="limit is 300"):
        trace.run("-pl^g-", cycles=301).play()


def test_compact_svg_looks_like_the_original(visit, trace):
    figure, original = trace.run("-pl^g-").plot(), io.StringIO()
    figure.savefig(original, format="svg")
    figure.set_layout_engine("none")
    shots = [
        visit(svg).locator("svg").screenshot()
        for svg in (original.getvalue(), sw.plot.to_svg(figure).decode())
    ]
    before, after = (np.array(Image.open(io.BytesIO(shot)), int) for shot in shots)
    assert before.std() > 10 and abs(before - after).mean() < 0.5
