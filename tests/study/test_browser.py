"""The report in Chromium: the small study's, or the one that SPOKENWORD_REPORT names."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def report(browser, request):
    named = os.environ.get("SPOKENWORD_REPORT")
    return Path(named or request.getfixturevalue("finished").root / "reports/index.html").resolve()


@pytest.fixture
def visit(browser, report):
    @contextmanager
    def opened(width=1280, **options):
        """Any request, script error or load that the page's own policy blocks is a failure."""
        faults = []
        size = {"width": width, "height": 800}
        with browser.new_context(viewport=size, offline=True, **options) as context:
            page = context.new_page()
            page.on("request", lambda sent: sent.url[:5] == "data:" or faults.append(sent.url))
            page.on("pageerror", faults.append)
            page.on("console", lambda said: said.type != "error" or faults.append(said.text))
            page.goto(report.as_uri())
            yield page
        assert faults == [report.as_uri()]

    return opened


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
        assert {link[1:] for link in links if link[0] == "#"} <= set(ids)
        assert all(link.startswith(("#", "data:", "https://", "http://")) for link in links)

        claim = page.locator(".scoreboard a").last
        claim.click()
        expect(page.locator(".claim:target")).to_be_in_viewport()
        expect(page.locator(".claim:target")).to_contain_text(claim.inner_text())
        with page.expect_download() as download:
            page.locator("#report-scoreboard a[download]").click()
        assert download.value.path().read_bytes().startswith(b"id,source,claim,")


def test_a_phone_never_scrolls_sideways(visit):
    with visit(width=360) as page:
        page.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_player_scrubs_and_plays(visit):
    with visit() as page:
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
        fold = page.locator("details.code").first
        expect(fold.locator("pre")).to_be_hidden()
        fold.locator("summary").click()
        expect(fold.locator("pre")).to_be_visible()
