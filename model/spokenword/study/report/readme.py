"""python -m spokenword.study.report.readme README PICTURE: put the last run's findings in both.

Only the README's marked block changes. The picture is made of verdicts and whole numbers alone, so
every machine writes the same bytes.
"""

import os
import re
import sys
from pathlib import Path

from spokenword.errors import InputError
from spokenword.study.cards import MARKS
from spokenword.study.claims import KINDS
from spokenword.study.report import page
from spokenword.study.report.results import Row, read_claims

_BLOCK = re.compile(r"(?s)(<!-- findings\b[^>]*-->\n).*?(<!-- end of findings -->)")
_COLOURS = dict(zip(MARKS, ("#a9d3f0", "#f5cf6b", "#f29a70", "#cfc9e0"), strict=True))
_WIDTH, _LEFT, _STEP, _IN_A_ROW = 720, 16, 23, 30


def _square(x: int, y: int, verdict: str) -> str:
    return (
        f'<rect x="{x}" y="{y}" width="20" height="20" rx="3" fill="{_COLOURS[verdict]}"/>'
        f'<text x="{x + 10}" y="{y + 15}" text-anchor="middle">{MARKS[verdict]}</text>'
    )


def picture(claims: list[Row]) -> str:
    """A square for each claim, in rows by kind."""
    shapes, y = [], 0
    for kind, name in KINDS.items():
        found = sorted(
            (claim["verdict"] for claim in claims if claim["kind"] == kind), key=[*MARKS].index
        )
        if found:
            shapes.append(f'<text x="{_LEFT}" y="{y + 28}">{name} ({len(found)})</text>')
            for place, verdict in enumerate(found):
                row, column = divmod(place, _IN_A_ROW)
                shapes.append(_square(_LEFT + column * _STEP, y + 36 + row * _STEP, verdict))
            y += 36 + (row + 1) * _STEP
    for place, verdict in enumerate(MARKS):
        x = _LEFT + 160 * place
        label = f'<text x="{x + 26}" y="{y + 39}">{verdict.capitalize()}</text>'
        shapes.append(_square(x, y + 24, verdict) + label)
    size = f'width="{_WIDTH}" height="{y + 60}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {_WIDTH} {y + 60}" '
        'font-family="sans-serif" font-size="14" fill="#1d2329">'
    )
    return "\n".join([opening, f'<rect {size} rx="6" fill="#fff"/>', *shapes, "</svg>\n"])


def write_findings(readme: Path, drawing: Path) -> None:
    config, planned = page.load_run()
    claims = read_claims(config, planned)
    text = readme.read_bytes().decode()
    if not (block := _BLOCK.search(text)):
        raise InputError(
            f"{readme} needs the lines <!-- findings --> and <!-- end of findings -->."
        )
    words = page.templates_of(config, planned, claims).get_template("text/findings.md").module
    brief = words.brief(Path(os.path.relpath(drawing, readme.parent)).as_posix())  # type: ignore[attr-defined]
    brief = re.sub(r"(?<!!)\[([^][]*)\]\((?!https?:)[^)]*\)", r"\1", brief)  # links in the report
    brief = re.sub(r"\n{3,}", "\n\n", brief.strip())
    readme.write_bytes(f"{text[: block.end(1)]}{brief}\n{text[block.start(2) :]}".encode())
    drawing.write_bytes(picture(claims).encode())


if __name__ == "__main__":
    try:
        write_findings(*map(Path, sys.argv[1:]))
    except InputError as error:
        sys.exit(str(error))
