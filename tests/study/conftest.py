"""A small study, run once by the real workflow, and copies of it to change."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

REPOSITORY = Path(__file__).parents[2]
START = "import spokenword as sw\nstudy = sw.Study(settings)"
CHECK = """
def experiment(model):
    won = model.run({stimulus}).winner().word
    return sw.Claim({id}, "Fig 1", "<b>A word</b> wins", "=1+1", "It wins", won, [won == {word}])
claims = study.check(experiment, study.{model}())
"""
FIGURE = """
figure, ax = sw.plot.figure()
ax.plot([1, 2])
study.show(figure, {"y": [1, 2]}, "line", caption="A line.", alt="A rising line")
"""
OWN_FILES = """
import helper
import spokenword as sw

study = sw.Study(settings)
print("Read", open("words.csv").read(), helper.WORD, study.seeds("any", 1))
listed = sorted(study.path("stimuli/items").glob("*.txt"))
optional = study.path("stimuli/optional.txt").exists()
open("written.txt", "w").write("Its own")
"""


class Scratch:
    def __init__(self, root):
        self.root = root

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def notebook(self, name, *code, text="", parameters=""):
        """With parameters=None, it has no parameters cell."""
        cells = [nbformat.v4.new_markdown_cell(text)] if text else []
        if parameters is not None:
            source = f"settings = None\n{parameters}"
            cells.append(nbformat.v4.new_code_cell(source, metadata={"tags": ["parameters"]}))
        cells += [nbformat.v4.new_code_cell(source.strip()) for source in code]
        notebook = nbformat.v4.new_notebook(cells=cells)
        notebook.metadata.kernelspec = {"name": "elsewhere", "display_name": "Another machine's"}
        self.write(f"notebooks/{name}.ipynb", nbformat.writes(notebook))

    def snakemake(self, *arguments, succeeds=True, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "snakemake", "--cores", "2", *arguments],
            cwd=self.root,
            env=os.environ | {"JUPYTER_PATH": str(self.root / "jupyter")} | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == succeeds, done.stdout
        return done.stdout

    def pending(self, *arguments, **environment):
        """The notebook jobs that would run, with "report" if that would."""
        printed = self.snakemake("--dry-run", *arguments, **environment)
        report = {"report"} if "rule write_report" in printed else set()
        return set(re.findall(r"wildcards: name=(\S+)", printed)) | report


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    study = Scratch(tmp_path_factory.mktemp("finished") / "my study")
    shutil.copytree(REPOSITORY / "reports", study.root / "reports")
    shutil.copy(REPOSITORY / "Snakefile", study.root)
    study.write(
        "config.yaml",
        "trace_lexicon: words.tsv\nnotebooks: {shortlist/twice: [{word: cat}, {word: dog}]}",
    )
    study.write("words.tsv", "word\tpronunciation\nplug\tp l ^ g\nblush\tb l ^ S\n")
    study.write("stimuli/items.txt", "-pl^g-")
    study.write("stimuli/unused.txt", "")
    study.write(
        "jupyter/kernels/python3/kernel.json",
        '{"argv": ["false"], "display_name": "Broken", "language": "python"}',
    )
    stimulus = "study.path('stimuli/items.txt').read_text()"
    study.notebook(
        "trace/plug",
        START,
        CHECK.format(stimulus=stimulus, id="'plug'", word="'plug'", model="trace"),
        FIGURE,
        "print(study.path('figures'), '<i>printed</i>')",
        "study.table(study.trace().lexicon.to_frame().assign(**{'w' * 200: 1}), 'wide', 'Wide.')",
        "study.trace().run('-pl^g-').play()",
        text="# The word *plug*\n\n<nasal> [Next](../shortlist/twice.ipynb)\n\n## Try this\n\n"
        "![Not here](https://example.invalid/picture.png)",
    )
    study.notebook(
        "shortlist/twice",
        START,
        CHECK.format(stimulus="'kæt#'", id="word", word="word", model="shortlist"),
        text="# Twice",
        parameters="word = 'cot'",
    )
    study.notebook(
        "robustness/map", START, "print('Joined', *study.results('claims')['id'])", text="# Map"
    )
    study.notebook("loose one", "import sys\nprint('Ran', sys.version)", parameters=None)
    for folder, word in {"": "root", "notebooks/head-to-head/deep/": "beside"}.items():
        study.write(f"{folder}words.csv", word)
        study.write(f"{folder}helper.py", f"WORD = {word!r}")
    study.write("stimuli/items/a.txt", "")
    study.notebook("head-to-head/deep/last", OWN_FILES, text="# Last")
    study.notebook("trace/.ipynb_checkpoints/plug-checkpoint", "1 / 0")
    study.snakemake()
    return study


@pytest.fixture
def study(finished, tmp_path):
    return Scratch(shutil.copytree(finished.root, tmp_path / "my study"))


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Scratch(tmp_path)
