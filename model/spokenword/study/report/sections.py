"""An executed notebook as a section of the report."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from html import escape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from spokenword.study import jobs
from spokenword.study.report.prose import Prose, bundled_image, highlighted
from spokenword.study.source import Cell, has_tag, text_of

_TITLE = re.compile(r"\A\s*# +(.+)")
_SETTINGS = re.compile(r"^settings = None.*\n*", re.MULTILINE)
_ANSI = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


class Section(NamedTuple):
    job: jobs.Job
    anchor: str
    title: Markup
    body: Markup


def anchor_of(job: jobs.Job) -> str:
    """Its slash keeps it apart from the ids of claims."""
    return job.name


def without_paths(text: str) -> str:
    """The text without the folders that this machine keeps the study and Python in."""
    for folder in (Path.cwd(), Path(sys.prefix), Path.home()):
        if folder != folder.parent:
            text = re.sub(rf"(?<![\w/+]){re.escape(str(folder))}/", "", text)
    return text


def _output(output: Mapping[str, Any], prose: Prose) -> str:
    data = output.get("data", {})
    if "text/html" in data:
        return f'<div class="wide">{text_of(data["text/html"])}</div>'
    if address := bundled_image(data):
        return f'<figure><img src="{address}" alt="A figure drawn by the code above"></figure>'
    if "text/markdown" in data:
        return prose.to_html(text_of(data["text/markdown"]))
    text = _ANSI.sub("", text_of(output.get("text") or data.get("text/plain", ""))).strip("\n")
    if not text.strip():
        return ""
    is_laid_out = "  " in text or "\t" in text or "text" not in output
    return f'<pre class="{"output" if is_laid_out else "said"}">{escape(text)}</pre>'


def _outputs(cell: Cell) -> Iterator[Mapping[str, Any]]:
    """The cell's outputs, with printed text joined up: the kernel sends it in arbitrary pieces."""
    # Warnings are in the notebook's log.
    shown = [each for each in cell["outputs"] if each.get("name") != "stderr"]
    for is_printed, group in groupby(shown, lambda output: "text" in output):
        run = list(group)
        yield from [{"text": "".join(text_of(each["text"]) for each in run)}] if is_printed else run


def _pieces(cells: list[Any], job: jobs.Job, prose: Prose) -> Iterator[tuple[bool, str]]:
    """Whether each piece is code, and its source or else its HTML."""
    for cell in cells:
        source = text_of(cell["source"])
        if cell["cell_type"] == "markdown":
            yield False, prose.to_html(source, cell.get("attachments"))
        elif has_tag(cell, "injected-parameters"):
            yield True, "\n".join(f"{name} = {value!r}" for name, value in job.overrides.items())
        elif cell["cell_type"] == "code":
            yield True, _SETTINGS.sub("", source)
            yield from ((False, _output(output, prose)) for output in _outputs(cell))


def _fold(sources: list[str]) -> str:
    code = highlighted("\n\n".join(sources))
    return f'<details class="code"><summary>Code</summary><pre>{code}</pre></details>'


def read_section(job: jobs.Job, anchors: Mapping[str, str]) -> Section:
    cells = json.loads(jobs.executed(job.name).read_bytes())["cells"]
    prose = Prose(Path(job.notebook), 2, anchors)
    title = escape(Path(job.notebook).stem)
    for cell in cells:
        if cell["cell_type"] == "markdown" and (found := _TITLE.match(text_of(cell["source"]))):
            title, cell["source"] = prose.inline(found[1]), found.string[found.end() :]
            break
    if job.label:
        title += f" ({escape(job.label)})"
    pieces = [piece for piece in _pieces(cells, job, prose) if piece[1].strip()]
    html: list[str] = []
    for is_code, group in groupby(pieces, lambda piece: piece[0]):
        texts = [without_paths(text) for _, text in group]
        html += [_fold(texts)] if is_code else texts
    return Section(job, anchor_of(job), Markup(without_paths(title)), Markup("\n".join(html)))
