"""The report in Chromium: the small study's, or the one that SPOKENWORD_REPORT names."""

import base64
import csv
import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote
from zlib import decompress

import nbformat
import pytest
from playwright.sync_api import expect

from spokenword.plot import theme
from study.varied import varied

NAMED = os.environ.get("SPOKENWORD_REPORT")
NO_HEADER = re.compile(r"[-\d.]*|level_\d|None|\(.*")
WHITE = "rgb(255, 255, 255)"
# The ratio of the luminances of an element's text and of what lies behind it, as in WCAG.
CONTRAST = """element => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d");
  const paint = (colour) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => (v / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (each) => (each ? [...behind(each.parentElement), each] : []);
  const ground = behind(element).map((each) => paint(getComputedStyle(each).backgroundColor)).pop();
  const ink = paint(getComputedStyle(element).color);
  return ink / ground;
}"""

expect.set_options(timeout=30_000)  # the whole report is slow to draw on a busy machine


@pytest.fixture(scope="module")
def report(browser, request):
    if NAMED:
        return Path(NAMED).resolve()
    return varied(request.getfixturevalue("finished")).root / "reports/index.html"


@pytest.fixture
def visit(browser, report):
    @contextmanager
    def opened(at="", width=1280, **options):
        """Any request, script error or load that the page's own policy blocks is a failure."""
        faults = []
        size = {"width": width, "height": 800}
        with browser.new_context(viewport=size, offline=True, **options) as context:
            page = context.new_page()
            page.on("request", lambda sent: sent.url[:5] == "data:" or faults.append(sent.url))
            page.on("pageerror", faults.append)
            page.on("console", lambda said: said.type != "error" or faults.append(said.text))
            page.goto(report.as_uri() + at)
            yield page
        assert {str(fault).partition("#")[0] for fault in faults} == {report.as_uri()}

    return opened


def show_everything(page):
    page.evaluate("document.querySelector('#report-whole').checked = true")
    page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")


def downloads(page, suffix):
    """The name and text of each."""
    links = page.locator(f"a[download$='{suffix}']")
    found = links.evaluate_all("links => links.map(a => [a.download, a.href])")
    return [(name, base64.b64decode(address.partition(",")[2]).decode()) for name, address in found]


def hidden(page, selector):
    return page.locator(selector).evaluate_all(
        "all => all.filter(e => !e.checkVisibility()).length"
    )


def shown_claims(page):
    return page.locator(".scoreboard [id]:visible").evaluate_all("r => r.map(e => e.id.slice(6))")


def test_it_is_one_small_file_whose_pictures_all_show(visit, report):
    assert report.stat().st_size < 15e6
    with visit() as page:
        pictures = page.evaluate("[...document.images].map(i => [i.naturalWidth, i.alt])")
        assert pictures
        assert all(width and alt for width, alt in pictures)
        assert page.locator("h1").count() == 1


def test_links_lead_somewhere(visit):
    with visit() as page:
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
        links = page.evaluate("[...document.links].map(a => a.getAttribute('href').slice(0, 300))")
        assert len(ids) == len(set(ids))
        assert {unquote(link[1:]) for link in links if link[0] == "#"} <= set(ids)
        assert all(link.startswith(("#", "data:", "https://", "http://")) for link in links)


def test_downloads_have_their_own_names_and_real_headers(visit):
    with visit("#report-scoreboard") as page:
        tables, notebooks = downloads(page, ".csv"), downloads(page, ".ipynb")
        assert len(dict(tables + notebooks)) == len(tables + notebooks)
        assert len(notebooks) == page.locator(".notebook").count()
        headers = [(name, next(csv.reader(io.StringIO(text)))) for name, text in tables]
        assert not [name for name, header in headers if any(map(NO_HEADER.fullmatch, header))]
        for _, text in notebooks:
            nbformat.validate(nbformat.reads(text, 4))
        cells = page.locator("td, figcaption, .claim").all_text_contents()
        assert not [text for text in cells if re.search(r"\b(nan|NaN)\b", text)]
        with page.expect_download() as download:
            page.locator("#report-scoreboard a[download]").click()
        assert download.value.path().read_bytes().startswith(b"id,source,claim,")


def test_the_filters_agree_with_the_data(visit):
    with visit("#report-scoreboard") as page:
        rows = list(csv.DictReader(io.StringIO(dict(downloads(page, ".csv"))["claims.csv"])))

        def having(**values):
            return [row["id"] for row in rows if values.items() <= row.items()]

        simulations = having(kind="simulation")
        assert len(shown_claims(page)) == len(rows)
        assert shown_claims(page)[: len(simulations)] == simulations
        page.get_by_role("combobox", name="Paper").select_option("Norris")
        cited = {row["id"] for row in rows if row["source"].startswith("Norris")}
        own = {name for name in having() if name.startswith(("shortlist-", "recurrent-"))}
        assert set(shown_claims(page)) == cited | own
        page.get_by_role("combobox", name="Kind").select_option("simulation")
        page.get_by_role("combobox", name="Verdict").select_option("not replicated")
        failed = having(kind="simulation", verdict="not replicated")
        assert set(shown_claims(page)) == (cited | own).intersection(failed)

        page.locator("nav").get_by_role("link", name="Findings").click()
        tallied = page.locator(".tally [data-kind=simulation][data-verdict='not replicated']")
        expect(tallied).to_have_text(str(len(failed)))
        tallied.click()
        expect(page.locator(".filters output")).to_have_text(f"{len(failed)} of {len(rows)} claims")
        expect(page.locator(".scoreboard")).to_be_visible()
        assert shown_claims(page) == failed


@pytest.mark.parametrize("width", [1280, 390])
def test_a_claims_row_card_and_map_row_link_to_each_other_past_a_filter(visit, width):
    with visit("#report-scoreboard", width) as page:
        page.get_by_role("combobox", name="Verdict").select_option("inconclusive")
        page.evaluate("location.hash = 'trace-ganong'")
        card, row, on_map = "trace-ganong", "score:trace-ganong", "map:trace:trace-ganong"
        for here, there in pairwise([card, row, on_map, card, on_map, row, card]):
            page.locator(f"[id='{here}'] a[href='#{there}']").click()
            target = page.locator(f"[id='{there}']:target")
            expect(target).to_be_in_viewport()
            expect(target).to_be_focused()
            expect(page.locator(".chapter:visible")).to_have_count(1)


def test_back_and_forward_return_to_the_same_place(visit):
    with visit("#trace-ganong") as page:
        expect(page.locator("#trace-ganong")).to_be_in_viewport()
        expect(page.locator("nav [aria-current]")).to_have_text("TRACE")
        page.evaluate("scrollBy(0, -123)")
        place = page.evaluate("scrollY")
        page.locator("nav").get_by_role("link", name="The two models").click()
        expect(page.locator("#chapter-trace")).to_be_hidden()
        assert page.evaluate("scrollY") == 0
        page.go_back()
        expect(page.locator("#chapter-trace")).to_be_visible()
        assert page.evaluate("scrollY") == place
        page.go_forward()
        page.get_by_role("link", name="Previous: Scoreboard").click()
        expect(page.locator(".scoreboard")).to_be_visible()
        page.evaluate("location.hash = '%nowhere'")
        expect(page.locator("h1")).to_be_in_viewport()


def test_a_phone_has_the_contents_in_reach_and_never_scrolls_sideways(visit):
    with visit("#trace-ganong", width=360) as page:
        expect(page.get_by_role("button", name="Contents")).to_be_in_viewport()
        page.get_by_role("button", name="Contents").click()
        page.locator("nav").get_by_role("link", name="Scoreboard").click()
        expect(page.locator("nav")).to_be_hidden()
        expect(page.locator(".filters")).to_be_in_viewport()
        show_everything(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_map_keeps_its_names_in_view_on_a_phone(visit):
    with visit("#map:trace:trace-ganong", width=390) as page:
        row = page.locator("tr:target")
        expect(page.locator("table:has(:target) th").first).to_be_in_viewport(ratio=0.9)
        row.locator("td").last.scroll_into_view_if_needed()
        for part in (row.locator("td").last, row.locator("th")):
            expect(part).to_be_in_viewport(ratio=0.8)
            assert part.evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 12


def test_a_figure_enlarges_by_keyboard_until_its_labels_can_be_read(visit):
    with visit(width=390) as page:
        button = page.locator(".main-figure button").first
        button.press("Enter")
        picture = page.get_by_role("dialog").get_by_role("img")
        assert picture.bounding_box()["width"] * theme.SMALL / (72 * theme.WIDTH) >= 12
        page.keyboard.press("ArrowRight")
        expect(page.locator("dialog div")).not_to_have_js_property("scrollLeft", 0)
        page.keyboard.press("Escape")
        expect(picture).to_be_hidden()
        expect(button).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_stands_out_in_either_theme(visit, scheme):
    with visit(color_scheme=scheme) as page:
        show_everything(page)
        marks = [".tally .replicated", ".tally .partly", ".tally .not-replicated", ".inconclusive"]
        for part in ("h1", "main a", "figcaption", ".holds", ".fails", ".grid .n", ".k", *marks):
            ratio = page.locator(part).first.evaluate(CONTRAST)
            assert (ratio if scheme == "dark" else 1 / ratio) >= 4.5, part
        if scheme == "dark":
            expect(page.locator("figure img").first).to_have_css("background-color", WHITE)


def test_print_has_every_chapter_and_claim_on_numbered_pages(visit):
    with visit("#report-scoreboard", color_scheme="dark") as page:
        page.get_by_role("combobox", name="Verdict").select_option("inconclusive")
        page.emulate_media(media="print")
        assert not hidden(page, ".chapter, .scoreboard tr, .failures")
        expect(page.locator("body")).to_have_css("background-color", WHITE)
        page.set_viewport_size({"width": 980, "height": 660})  # A4 on its side, inside its margins
        assert page.locator(".grid table").evaluate_all("t => t.every(e => e.offsetWidth <= 980)")
        # With the text hidden, the PDF's table of characters has only those in the margin.
        page.add_style_tag(content="body { visibility: hidden }")
        streams = re.findall(rb"(?s)>> stream\n(x.*?)\nendstream", page.pdf(page_ranges="7"))
        drawn = re.findall(rb"bfchar\n<\w+> <(\w+)>\nendbfchar", b"".join(map(decompress, streams)))
        assert [chr(int(code, 16)) for code in drawn] == ["7"]


def test_copied_code_runs_in_an_empty_folder(visit, tmp_path):
    section = "shortlist/05-mid-class-phonemes-6" if NAMED else "shortlist/twice-word-dog"
    with visit(f"#{section}", permissions=["clipboard-read", "clipboard-write"]) as page:
        page.locator(":target").get_by_role("button", name="Copy").click()
        expect(page.locator(":target .copy")).to_have_text("Copied")
        code = page.evaluate("navigator.clipboard.readText()")
        text = dict(downloads(page, ".ipynb"))[section.replace("/", "-") + ".ipynb"]
    cells = [cell.source for cell in nbformat.reads(text, 4).cells if cell.cell_type == "code"]
    assert "\n".join(cells).split() == code.split()
    check = "assert phonemes == 6"
    if not NAMED:  # which has its own lexicon
        (tmp_path / "config.yaml").touch()
        (tmp_path / "words.tsv").write_text("word\tpronunciation\nplug\tp l ^ g\n")
        check = "assert claims[0].id == 'dog' and len(study.trace().lexicon.words) == 1"
    subprocess.run([sys.executable, "-c", f"{code}\n{check}"], cwd=tmp_path, check=True)


def test_a_player_scrubs_and_plays(visit):
    with visit() as page:
        show_everything(page)
        player = page.locator(".player").first
        slider, picture = player.get_by_role("slider"), player.get_by_role("img")
        last = picture.inner_html()
        slider.fill("0")
        assert picture.inner_html() != last
        player.get_by_role("button", name="Play").click()
        expect(slider).not_to_have_value("0")


def test_it_reads_without_javascript(visit):
    with visit(java_script_enabled=False) as page:
        for part in (".scoreboard", ".claim", "figure img", ".player svg"):
            expect(page.locator(part).first).to_be_visible()
        assert not hidden(page, ".chapter") + page.locator(".scripted:visible").count()
        fold = page.locator("details.code").first
        expect(fold.locator("pre")).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("pre")).to_be_visible()
