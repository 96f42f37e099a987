"""The text of the small study's report."""

import csv
import json
import re
import shutil
import sys
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest

from spokenword.errors import InputError
from spokenword.study import jobs
from spokenword.study.report.__main__ import write_report
from spokenword.study.report.readme import write_findings
from study.varied import varied

RELEASED = Path(__file__).parents[1] / "data" / "template-0.1.0.html"


@pytest.fixture
def run(finished, tmp_path, monkeypatch):
    """A copy of the varied study, as the working folder."""
    monkeypatch.chdir(shutil.copytree(varied(finished).root, tmp_path / "it"))


def rendered():
    write_report("page.html", "claims.csv", "robustness.csv")
    return Path("page.html").read_text("utf-8")


def words(page, start, end):
    """The text from one piece of markup to the next."""
    part = page[page.index(start) :]
    part = re.sub(r"</?(?:a|em|strong|b|code)\b[^>]*>", "", part[: part.index(end)])
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", part)).split())


def findings(page):
    return words(page, "<h1>", '<section id="report-scoreboard"')


def card(page, name):
    return words(page, f'id="{name}"', "</dl>")


def replan(**changes):
    plan = json.loads(jobs.PLAN.read_bytes())
    plan["config"] |= changes.pop("config", {})
    jobs.PLAN.write_text(json.dumps(plan | changes))


def test_report_has_every_notebook_in_order(finished):
    page = finished.read("reports/index.html")
    assert re.findall(r'id="chapter-([\w-]+)"', page) == (
        ["models", "trace", "shortlist", "robustness", "departures", "more", "head-to-head"]
    )
    assert "Of 3 claims tested, 2 replicated and 1 did not replicate." in findings(page)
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


def test_the_findings_name_what_holds_and_say_why_the_rest_does_not(run):
    text = findings(rendered())
    expected = [
        "Of 3 published simulation results tested, 1 replicated and 2 did not replicate.",
        "Published simulations 1 0 2 0",
        "Your own claims 2 0 1 0",
        "In TRACE, a word decides how its ambiguous first sound is heard.",
        "It survives its control (No feedback).",
        "The cat was too strong.",
        "Not met: right. Measured: 0.5.",
        "Too weak to tell: only 3 words.",
        "depends on the seed: replicated with 2, not replicated with 3.",
        "What the papers leave out Printed, it loses 8.",
        "The shortlist-catalog. The experiment ✗ Not replicated Claim shortlist-catalog",
    ]
    assert re.search(".*".join(map(re.escape, expected)), text), text
    for unearned in ("one cue trades", "In Shortlist", "categorical", "separate run"):
        assert unearned not in text


def test_a_card_shows_its_controls_and_what_breaks_it(run):
    page = rendered()
    ganong = card(page, "trace-ganong")
    assert re.search("Criterion ✓ Holds strong .* Control No feedback.* ✗ Fails strong", ganong)
    assert "Broken by word_to_phoneme at 0.5× Also on" in ganong  # 0.015 is under 0.02
    assert "The claim survives this control" in card(page, "trace-trading")
    assert "Broken by" not in card(page, "trace-trading")
    assert "✓ Holds left ✗ Fails right" in card(page, "trace-rate")
    assert page.count(".sw.claim dt, .sw.claim dd") == 1


def test_a_separate_run_counts_only_for_the_same_criterion_and_model(run):
    rendered()
    rows = list(csv.DictReader(Path("claims.csv").read_text("utf-8").splitlines()))
    by_id = {row["id"]: row for row in rows}
    by_id["trace-ganong"] |= {"verdict": "partly", "measured": "0.7"}
    by_id["trace-trading"] |= {"verdict": "replicated", "criterion": "another"}
    with open("reports/authors-lexicon.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert "eparate run" not in findings(rendered())  # the small study has a lexicon of its own
    replan(config={"trace_lexicon": "trace"})
    page = rendered()
    assert "another verdict for 1 of 8 claims: trace-ganong (partly there)" in findings(page)
    assert "the authors’ own lexicon: ◐ Partly 0.7" in card(page, "trace-ganong")
    assert "Separate run" not in card(page, "trace-trading") + card(page, "trace-rate")
    replan(config={"trace": {"word_decay": 0.1}})
    assert "eparate run" not in rendered()


def test_a_study_with_no_notebooks_claims_nothing(run):
    replan(jobs=[], config={"robustness": False})
    assert findings(rendered()).endswith("This run tested no claims.")


def test_the_first_releases_template_still_renders(run):
    shutil.copy(RELEASED, "reports/template.html")
    for newer in ("text/findings.md", "page.js"):
        Path("reports", newer).unlink()
    page = rendered()
    assert "3 replicated, 1 held in part and 3 did not" in " ".join(page.split())
    assert page.count(".sw.claim dt, .sw.claim dd") == 1


def test_only_the_readmes_block_is_rewritten(run):
    readme, picture = Path("README.md"), Path("verdicts.svg")
    readme.write_text("Before\n<!-- findings -->\nStale\n<!-- end of findings -->\nAfter\n")
    write_findings(readme, picture)
    text = readme.read_text("utf-8")
    assert text.startswith("Before\n<!-- findings -->\nOf 3 published")
    assert text.endswith("Printed, it loses 8.\n<!-- end of findings -->\nAfter\n")
    assert re.findall(r"\]\((.*?)\)", text) == ["verdicts.svg"]
    write_findings(readme, picture)
    assert readme.read_text("utf-8") == text
    marks = [each.text for each in ElementTree.parse(picture).iter() if each.get("text-anchor")]
    assert "".join(marks) == "✓✗✗" + "◐" + "?" + "?" + "✓✓✗" + "✓◐✗?"
    readme.write_text("No block")
    with pytest.raises(InputError, match="needs the lines"):
        write_findings(readme, picture)
