"""Figures, tables and verdicts as HTML, the same in a notebook and in the report."""

from __future__ import annotations

import io
from base64 import b64encode
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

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


def _tidy(data: Any) -> pd.DataFrame:
    if hasattr(data, "to_dataframe"):
        data = data.to_dataframe() if hasattr(data, "data_vars") else data.to_series()
    frame = pd.DataFrame(data)
    return frame.reset_index(drop=not any(frame.index.names))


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
        cells = tidy.to_html(index=False, border=0, na_rep="–", float_format=_number)
    inside = f'<div class="wide">{cells}</div>{_caption(caption, name, csv)}'
    return Exhibit(f'<figure class="table">{inside}</figure>', {".csv": csv})


def verdict_grid(cells: pd.DataFrame, name: str, caption: str) -> Exhibit:
    """cells: id, model, setting, factor (NaN for a variant), verdict, measured, quantitative."""
    cells = one_to_a_cell(cells)
    wide = cells.pivot(index=["id", "model"], columns="column", values="verdict")
    csv = to_csv(wide[cells["column"].unique()].reset_index()).encode()
    return Exhibit(grid(cells, _caption(caption, name, csv)), {".csv": csv})


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
