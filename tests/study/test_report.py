"""The text of the small study's report."""

import re
import sys


def test_report_has_every_notebook_in_order(finished):
    page = finished.read("reports/index.html")
    assert re.findall(r'id="chapter-([\w-]+)"', page) == (
        ["models", "trace", "shortlist", "robustness", "departures", "more", "head-to-head"]
    )
    assert "2 replicated, 0 held in part and 1 did not" in " ".join(page.split())
    for expected in (
        "<h3>The word <em>plug</em></h3>",
        "<h4>Try this</h4>",
        "<h3>Twice (word = cat)</h3>",
        "<h3>Twice (word = dog)</h3>",
        "<h3>loose one</h3>",
        f"Ran {sys.version}",
        "Joined cat dog plug",
    ):
        assert expected in page


def test_report_keeps_words_as_text_and_hides_the_machine(finished):
    page = finished.read("reports/index.html")
    for word in ("<nasal>", "<b>A word", "<i>printed"):
        assert word not in page
        assert word.replace("<", "&lt;").replace(">", "&gt;") in page
    for private in (str(finished.root), sys.prefix, "build/results"):
        assert private not in page
