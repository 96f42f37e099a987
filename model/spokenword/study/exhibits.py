"""Figures, tables and verdicts as HTML, the same in a notebook and in the report."""

from __future__ import annotations

import io
from base64 import b64encode
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from numbers import Real
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pandas as pd

from spokenword.files.spreadsheet import to_csv
from spokenword.plot import to_svg
from spokenword.study.grid import grid, one_to_a_cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Exhibit(NamedTuple):
    html: str
    files: dict[str, bytes]
    """The content to save under each suffix."""


def _header(label: Any, names: Sequence[Any]) -> str:
    """A column's label as words. A bare number needs the name of what it counts."""
    parts = zip_longest(label if isinstance(label, tuple) else [label], names)
    words = (
        f"{name or 'column'} {part:g}" if isinstance(part, Real) else str(part)
        for part, name in parts
    )
    return " ".join(filter(None, words)) or "value"


def _tidy(data: Any) -> pd.DataFrame:
    """A frame with one row of headers, and its row labels as columns."""
    if hasattr(data, "to_dataframe"):
        data = data if hasattr(data, "data_vars") else data.to_dataset(name=data.name or "value")
        data = data.to_dataframe() if data.dims else data.to_pandas().to_frame().T
    if isinstance(data, pd.Series):
        data = data.to_frame("value" if data.name is None else data.name)
    frame = pd.DataFrame(data)
    headers = [_header(label, frame.columns.names) for label in frame.columns]
    tidy = frame.set_axis(headers, axis=1).reset_index(drop=True)
    levels = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    for place, labels in reversed(list(enumerate(levels))):
        name = _header(labels.name, []) if labels.name else "item" + f" {place + 1}" * bool(place)
        is_count = not labels.name and labels.dtype.kind in "iu"
        if not is_count and not (name in headers and labels.equals(pd.Index(tidy[name]))):
            tidy.insert(0, name, labels, allow_duplicates=True)
    return tidy


def data_address(content: bytes, kind: str) -> str:
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _caption(caption: str, name: str, csv: bytes) -> str:
    link = f'<a download="{escape(name)}.csv" href="{data_address(csv, "text/csv")}">Data (CSV)</a>'
    return f"<figcaption>{escape(caption)} {link}</figcaption>"


def figure(drawing: Figure, data: Any, name: str, caption: str, alt: str, png: bool) -> Exhibit:
    files = {".csv": to_csv(_tidy(data), "%.5g").encode()}
    files[".svg"] = to_svg(drawing)
    if png:
        drawing.set_layout_engine("none")  # the SVG's layout holds, and finding it again is slow
        drawing.savefig(buffer := io.BytesIO(), format="png", dpi=150)
        files[".png"] = buffer.getvalue()
    image = f'<img src="{data_address(files[".svg"], "image/svg+xml")}" alt="{escape(alt)}">'
    return Exhibit(f"<figure>{image}{_caption(caption, name, files['.csv'])}</figure>", files)


def table(frame: pd.DataFrame, name: str, caption: str) -> Exhibit:
    tidy = _tidy(frame)
    csv = to_csv(tidy, "%.5g").encode()
    with pd.option_context("display.max_colwidth", None):
        cells = tidy.astype(object).map(_cell).to_html(index=False, border=0)
    inside = f'<div class="wide">{cells}</div>{_caption(caption, name, csv)}'
    return Exhibit(f'<figure class="table">{inside}</figure>', {".csv": csv})


def verdict_grid(cells: pd.DataFrame, name: str, caption: str) -> Exhibit:
    """cells: id, model, setting, factor (NaN for a variant), verdict, measured, quantitative."""
    cells = one_to_a_cell(cells)
    wide = cells.pivot(index=["id", "model"], columns="column", values="verdict")
    csv = to_csv(wide[cells["column"].unique()].reset_index()).encode()
    return Exhibit(grid(cells, _caption(caption, name, csv)), {".csv": csv})


def _cell(value: Any) -> str:
    if pd.isna(value) is True:
        return "–"
    if not isinstance(value, float | np.floating):
        return str(value)
    return f"{value:,.0f}" if abs(float(value)) >= 1000 else f"{value:.3g}"
