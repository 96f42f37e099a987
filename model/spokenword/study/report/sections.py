"""An executed notebook as a section of the report."""

import json
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from html import escape, unescape
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from spokenword.study import jobs
from spokenword.study.exhibits import data_address
from spokenword.study.report.code import notebook_file, with_values
from spokenword.study.report.prose import Prose, bundled_image, highlighted
from spokenword.study.source import Cell, text_of

_TITLE = re.compile(r"\A\s*# +(.+)")
_FIGURE = re.compile(r'<figure>(<img [^>]*>)<figcaption>([^<]*) <a download="([^"]*)\.csv"')
_ANSI = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


class Section(NamedTuple):
    job: jobs.Job
    anchor: str
    title: Markup
    body: Markup
    figures: dict[str, tuple[Markup, Markup]]
    """The picture and caption of each, by the name that the notebook gave it."""
    download: str
    """The address of its notebook."""


def anchor_of(job: jobs.Job) -> str:
    """Its slash keeps it apart from the ids of claims."""
    return job.name


def without_paths(text: str) -> str:
    """The text without the folders that this machine keeps the study and Python in."""
    for folder in (Path.cwd(), Path(sys.prefix), Path.home()):
        if folder != folder.parent:
            text = re.sub(rf"(?<![\w/+]){re.escape(str(folder))}/", "", text)
    return text


def _cells(job: jobs.Job) -> list[Cell]:
    return json.loads(jobs.executed(job.name).read_bytes())["cells"]


def _html(cells: list[Cell]) -> str:
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return "".join(text_of(output.get("data", {}).get("text/html", "")) for output in outputs)


def map_rows(planned: Iterable[jobs.Job]) -> set[str]:
    """The anchors of the rows of any maps that the notebooks drew."""
    found = (re.findall(r'<tr id="(map:.*?)"', _html(_cells(job))) for job in planned)
    return {unescape(anchor) for anchors in found for anchor in anchors}


def _output(output: Mapping[str, Any], prose: Prose, cards: Mapping[str, str]) -> str:
    data = output.get("data", {})
    if (claim := output.get("metadata", {}).get("claim")) in cards:
        return cards[claim]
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


def _pieces(
    cells: list[Cell], prose: Prose, cards: Mapping[str, str]
) -> Iterator[tuple[bool, str]]:
    """Whether each piece is code, and its source or else its HTML."""
    for cell in cells:
        source = text_of(cell["source"])
        if cell["cell_type"] == "markdown":
            yield False, prose.to_html(source, cell.get("attachments"))
        elif cell["cell_type"] == "code":
            yield True, source
            yield from ((False, _output(output, prose, cards)) for output in _outputs(cell))


def _body(pieces: Iterable[tuple[bool, str]]) -> Iterator[str]:
    """Code is folded away, in numbered parts, as each needs the ones before it."""
    shown = [(is_code, without_paths(text)) for is_code, text in pieces if text.strip()]
    groups = [(key, [text for _, text in run]) for key, run in groupby(shown, lambda each: each[0])]
    number, count = 0, sum(is_code for is_code, _ in groups)
    for is_code, texts in groups:
        number += is_code
        label = "Code" + f", part {number} of {count}" * (count > 1)
        if is_code:
            code = highlighted("\n\n".join(texts))
            yield f'<details class="code"><summary>{label}</summary><pre>{code}</pre></details>'
        else:
            yield from texts


def read_section(
    job: jobs.Job, anchors: Mapping[str, str], cards: Mapping[str, str], settings: Mapping[str, Any]
) -> Section:
    """cards: each claim's, by its id. settings: the run's changes to the configuration."""
    cells = with_values(_cells(job), settings, job.overrides)
    download = data_address(without_paths(notebook_file(cells)).encode(), "application/json")
    prose = Prose(Path(job.notebook), 2, anchors)
    title = escape(Path(job.notebook).stem)
    for place, cell in enumerate(cells):
        if cell["cell_type"] == "markdown" and (found := _TITLE.match(text_of(cell["source"]))):
            title = prose.inline(found[1])
            cells[place] = {**cell, "source": found.string[found.end() :]}
            break
    if job.label:
        title += f" ({escape(job.label)})"
    body = "\n".join(_body(_pieces(cells, prose, cards)))
    figures = {name: (Markup(image), Markup(text)) for image, text, name in _FIGURE.findall(body)}
    # Notebooks may use the same name for a figure, and a reader's downloads share one folder.
    body = body.replace('<a download="', f'<a download="{job.name.replace("/", "-")}_')
    heading = Markup(without_paths(title))
    return Section(job, anchor_of(job), heading, Markup(body), figures, download)
