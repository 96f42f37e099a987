"""A claim's verdict as a card, the same in a notebook and in the report."""

from collections.abc import Mapping
from html import escape
from typing import Any

from spokenword.study.claims import KINDS


def _mark(holds: bool) -> str:
    return f'<b class="{"holds" if holds else "fails"}">{"✓ holds" if holds else "✗ fails"}</b>'


def card(row: Mapping[str, Any]) -> str:
    """row: as `Claim.to_row` gives it."""
    parts = "".join(f"<li>{_mark(each['holds'])} {escape(each['text'])}" for each in row["parts"])
    facts = {
        "Published": escape(row["published"]),
        "Criterion": f"{escape(row['setting'])}<ul>{parts}</ul>",
        **{name.capitalize(): escape(row[name]) for name in ("measured", "control", "seeds")},
        "Too weak": escape(row["inconclusive"]),
    }
    listed = "".join(f"<dt>{name}</dt><dd>{fact}</dd>" for name, fact in facts.items() if fact)
    origin = " · ".join([KINDS[row["kind"]], row["source"], row["id"]])
    return (
        f'<div class="claim {row["verdict"].replace(" ", "-")}" id="{escape(row["id"])}">'
        f'<p><strong class="verdict">{row["verdict"].capitalize()}</strong> '
        f"{escape(row['claim'])} <small>{escape(origin)}</small></p><dl>{listed}</dl></div>"
    )
