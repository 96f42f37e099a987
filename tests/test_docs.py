"""The documentation's code runs, and its links lead somewhere."""

import re
import shutil
from contextlib import chdir
from functools import cache
from pathlib import Path

import matplotlib
import pytest

import spokenword as sw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES_WITH_CODE = [page for page in PAGES if "```python" in page.read_text("utf-8")]


@pytest.fixture(scope="module")
def run_code(tmp_path_factory):
    """Runs a page's blocks once, in a folder with the files that the manual names."""
    folder = tmp_path_factory.mktemp("manual")
    (folder / "stimuli").symlink_to(ROOT / "stimuli")
    (folder / "config.yaml").touch()
    (folder / "stimuli.txt").write_text("-pl^g-\n")
    lexemes = "".join(f"<lexeme><phonology>{w}</phonology></lexeme>" for w in ("^br^pt", "^p"))
    (folder / "experiment.jt").write_text(f"<parameters><lexicon>{lexemes}</lexicon></parameters>")
    shutil.copy(ROOT / "model/spokenword/data/features/authors.csv", folder / "sounds.csv")
    sw.write_lexicon("trace", folder / "words.csv")
    sw.write_lexicon(["^br^pt", "^p"], folder / "slex.jt")
    sw.read_lexicon("trace").to_frame().to_excel(folder / "words.xlsx", index=False)

    @cache
    def names_after(page):
        names = {"sw": sw, "folder": folder}
        blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
        with chdir(folder), matplotlib.rc_context():
            for block in blocks:
                exec(block, names)
        return names

    return lambda page: names_after(ROOT / page)


@pytest.mark.parametrize("page", PAGES_WITH_CODE, ids=lambda page: page.name)
def test_every_block_runs(run_code, page):
    assert run_code(page).keys() > {"sw", "folder", "__builtins__"}


def test_each_change_to_a_model_does_what_its_page_says(run_code):
    names = run_code("docs/changing-a-model.md")
    published, inhibited = names["slips"].activation
    assert inhibited < published
    near, far = (names[run].activations("cigarette")[-1] for run in ("near", "far"))
    assert near > far
    assert (names["lesioned"].links_up.sum() / sw.Trace().links_up.sum()).round(1) == 0.8
    assert (names["trace"].feature_weights - sw.Trace().feature_weights).sum() > 0


def test_the_readme(run_code):
    names = run_code("README.md")
    assert [pick.word for pick in names["run"].parse()] == ["plug"]
    assert names["heard"].parse.tolist() == ["ship inquiry"]


def test_the_quickstart(run_code):
    names = run_code("docs/quickstart.md")
    midpoint = names["table"].query("step == 10").value
    assert midpoint.iloc[0] == pytest.approx(0.5)
    assert midpoint.is_monotonic_increasing and midpoint.is_unique


def test_the_references_visual_world(run_code):
    target, cohort, rhyme, unrelated = run_code("docs/reference.md")["looks"].mean("cycle").values
    assert target > max(cohort, rhyme) and min(cohort, rhyme) > unrelated


def test_the_cohort_page(run_code):
    assert run_code("docs/cohort.md")["run"].winner().word == "cigarette"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_names_exist(page):
    text = page.read_text("utf-8")
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", text):
        assert (page.parent / target).exists(), target
    assert set(re.findall(r"\bsw\.(\w+)", text)) <= set(dir(sw))
