"""Verdicts under many changes to a model, as HTML tables."""

from collections.abc import Iterator
from html import escape
from typing import Any
from urllib.parse import quote

import pandas as pd

from spokenword.errors import unknown
from spokenword.study.cards import MARKS, STYLE, badge
from spokenword.study.claims import INCONCLUSIVE, NOT_REPLICATED, PARTLY, REPLICATED

_WORST_FIRST = [NOT_REPLICATED, PARTLY, INCONCLUSIVE, REPLICATED]


def one_to_a_cell(cells: pd.DataFrame) -> pd.DataFrame:
    """An experiment that varies two models of one kind has two verdicts. The worse counts."""
    cells = cells.dropna(subset="verdict").reset_index(drop=True)
    for stranger in set(cells["verdict"]) - set(MARKS):
        raise unknown("verdict", stranger, MARKS)
    ranked = cells.sort_values("verdict", key=lambda v: v.map(_WORST_FIRST.index), kind="stable")
    kept = ranked.drop_duplicates(["model", "id", "setting", "factor"]).sort_index()
    return kept.assign(column=list(map(_column, kept["setting"], kept["factor"])))


def _column(setting: str, factor: float) -> str:
    return str(setting) if pd.isna(factor) else f"{setting} × {factor:g}"


def _cell(cell: Any, usual: str, is_last: bool) -> str:
    """There are thousands, so only one that differs from the unchanged model says what it found."""
    attributes = " data-last" * is_last
    if cell is None:
        return f"<td{attributes}></td>"
    if cell.verdict != REPLICATED:
        attributes += f" class={cell.verdict[0]}"
    if cell.verdict != usual:
        attributes += f' title="{escape(f"{cell.column}: {cell.measured}")}"'
    return f"<td{attributes}>{MARKS[cell.verdict]}"


def _table(cells: pd.DataFrame, model: str) -> Iterator[str]:
    groups = {
        setting: sorted(factors.drop_duplicates())
        for setting, factors in cells.groupby("setting", sort=False)["factor"]
    }
    is_map = cells["factor"].notna().any()
    yield f"<thead><tr><th rowspan={1 + is_map}>Claim"
    for setting, factors in groups.items():
        yield f"<th colspan={len(factors)}>{escape(str(setting)).replace('_', '_<wbr>')}"
    if is_map:
        yield "<tr>"
        yield from (f"<th><span>{each:g}×</span>" for group in groups.values() for each in group)
    yield "<tbody>"
    for name, row in cells.groupby("id", sort=False):
        found = {cell.column: cell for cell in row.itertuples()}
        usual = [*row.loc[row["factor"] == 1, "verdict"], *row["verdict"]][0]
        yield f'<tr id="{escape(f"map:{model}:{name}")}">' if is_map else "<tr>"
        yield f'<th scope=row><a href="#{quote(name)}">{escape(name)}</a>'
        yield "&nbsp;*" * bool(row["quantitative"].any())
        yield f'<a href="#score:{quote(name)}" title="On the scoreboard">≡</a>'
        for setting, factors in groups.items():
            for place, factor in enumerate(factors, 1):
                yield _cell(found.get(_column(setting, factor)), usual, 1 < place == len(factors))


def grid(cells: pd.DataFrame, caption: str) -> str:
    """cells: as `one_to_a_cell` gives them. caption: a figcaption element."""
    key = " ".join(badge(verdict) for verdict in MARKS)
    if cells["quantitative"].any():
        key += " <span>* Its criterion names a published number.</span>"
    several = cells["model"].nunique() > 1
    tables = [
        f"<div tabindex=0><table>{f'<caption>{escape(model)}</caption>' * several}"
        f"{''.join(_table(rows, model))}</table></div>"
        for model, rows in cells.groupby("model", sort=False)
    ]
    return f'{STYLE}<figure class="sw grid"><small>{key}</small>{"".join(tables)}{caption}</figure>'
