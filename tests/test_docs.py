"""The documentation's code runs, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

import spokenword as sw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def run_code(page):
    names = {"sw": sw}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL):
        exec(block, names)
    return names


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_readme():
    names = run_code("README.md")
    assert [pick.word for pick in names["run"].parse()] == ["plug"]
    assert names["heard"].parse.tolist() == ["ship inquiry"]


def test_the_quickstart():
    names = run_code("docs/quickstart.md")
    assert names["decision"].choice == "plug"
    midpoint = names["table"].query("step == 10").value
    assert midpoint.iloc[0] == pytest.approx(0.5)
    assert midpoint.is_monotonic_increasing and midpoint.is_unique
    assert Path("plug.svg").exists() and Path("ganong.svg").exists()


def test_the_references_visual_world():
    target, cohort, rhyme, unrelated = run_code("docs/reference.md")["looks"].mean("cycle").values
    assert target > max(cohort, rhyme) and min(cohort, rhyme) > unrelated


def test_the_cohort_page():
    assert run_code("docs/cohort.md")["run"].winner().word == "cigarette"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_names_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert set(re.findall(r"\bsw\.(\w+)", text)) <= set(dir(sw))
