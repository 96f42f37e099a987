"""A claim's verdict as a card, the same in a notebook and in the report."""

from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from spokenword.study.claims import KINDS, VERDICTS

STYLE = f"<style>{Path(__file__).with_name('verdicts.css').read_text('utf-8')}</style>"
MARKS = dict(zip(VERDICTS, "✓◐✗?", strict=True))


def badge(verdict: str) -> str:
    return (
        f'<strong class="verdict {verdict.replace(" ", "-")}">'
        f"{MARKS[verdict]} {verdict.capitalize()}</strong>"
    )


def _parts(texts: Iterable[str], truths: Iterable[bool]) -> str:
    marks = {True: '<b class="holds">✓ Holds</b>', False: '<b class="fails">✗ Fails</b>'}
    items = (f"<li>{marks[held]} {escape(text)}" for text, held in zip(texts, truths, strict=True))
    return f"<ul>{''.join(items)}</ul>"


def _facts(row: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    texts = [part["text"] for part in row["parts"]]
    truths = [part["holds"] for part in row["parts"]]
    if texts == ["Part 1"]:  # which has no wording but the criterion's
        texts = [""]
    yield "Published", escape(row["published"])
    yield "Criterion", escape(row["setting"]) + _parts(texts, truths)
    yield "Measured", escape(row["measured"])
    for control in row["controls"]:
        outcome = "The claim fails, as it should" * any(truths)
        if control["survives"]:
            held = "The claim" if all(truths) else "The part that holds"
            outcome = f'<b class="fails">{held} survives this control</b>'
        elif all(control["holds"]):
            outcome = "The criterion is met only under this control"
        heading = ". ".join(filter(None, [f"<b>{escape(control['name'])}</b>", outcome]))
        is_idle = control["measured"] == row["measured"]
        found = "it changes nothing that is measured" if is_idle else escape(control["measured"])
        yield "Control", f"{heading}: {found}{_parts(texts, control['holds'])}"
    if not row["controls"]:
        yield "No control", escape(row["no_control"])
    yield "Seeds", escape(row["seeds"])
    yield "Too weak", escape(row["inconclusive"])


def card(row: Mapping[str, Any], more: Iterable[tuple[str, str]] = ()) -> str:
    """row: as `Claim.to_row` gives it. more: the names and HTML of further facts."""
    listed = "".join(f"<dt>{name}<dd>{fact}" for name, fact in [*_facts(row), *more] if fact)
    origin = " · ".join([KINDS[row["kind"]], row["source"], row["id"] or "draft"])
    anchor = f' id="{escape(row["id"])}"' if row["id"] else ""
    return (
        f'{STYLE}<div class="sw claim {row["verdict"].replace(" ", "-")}"{anchor}>'
        f"<p>{badge(row['verdict'])} {escape(row['claim'])} <small>{escape(origin)}</small></p>"
        f"<dl>{listed}</dl></div>"
    )
