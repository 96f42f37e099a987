import math
import re

import pandas as pd
import pytest
import xarray as xr

from spokenword.study import exhibits

COLUMNS = ["id", "model", "setting", "factor", "verdict", "measured", "quantitative"]


def lines(exhibit):
    return exhibit.files[".csv"].decode().splitlines()


def test_a_map_has_a_cell_for_each_factor_and_the_worse_of_two_verdicts():
    cells = [
        ("a", "trace", "decay", 2, "replicated", "first model", False),
        ("a", "trace", "decay", 2, "not replicated", "<second>", False),
        ("a", "trace", "decay", 1, "replicated", "usual", False),
        ("b", "trace", "decay", 1, "inconclusive", "usual", True),
    ]
    grid = exhibits.verdict_grid(pd.DataFrame(cells, columns=COLUMNS), "map", "A map.")
    assert re.findall(r'<tr id="(.*?)"', grid.html) == ["map:trace:a", "map:trace:b"]
    assert re.findall(r"<td.*?>([^<]*)", grid.html) == ["✓", "✗", "?", ""]
    assert "decay × 2: &lt;second&gt;" in grid.html
    assert lines(grid)[1:] == ["a,trace,not replicated,replicated", "b,trace,,inconclusive"]


def test_variants_have_a_column_each_and_no_anchors():
    cells = [("a", "trace", name, math.nan, "partly", "", False) for name in ("printed", "linear")]
    grid = exhibits.verdict_grid(pd.DataFrame(cells, columns=COLUMNS), "variants", "Variants.")
    assert "<tr id" not in grid.html
    assert lines(grid) == ["id,model,printed,linear", "a,trace,partly,partly"]


LONG = pd.DataFrame({"word": ["a", "a"], "k": [0.5, 2], "p": [3, 4]})
COURSE = xr.DataArray([3, 4], {"cycle": [0, 1]})


@pytest.mark.parametrize(
    ("data", "header", "first"),
    [
        (pd.Series([3, 4]), "value", "3"),
        (pd.Series({"cat": 3}, name="score"), "item,score", "cat,3"),
        (pd.DataFrame([[3, 4]]), "column 0,column 1", "3,4"),
        (LONG[LONG["p"] > 3], "word,k,p", "a,2,4"),
        (LONG.set_index("word", drop=False), "word,k,p", "a,0.5,3"),
        (LONG.pivot(index="word", columns="k", values="p"), "word,k 0.5,k 2", "a,3,4"),
        (LONG.pivot(index="k", columns="word", values="p"), "k,a", "0.5,3"),
        (LONG.groupby("word").agg({"p": ["min", "max"]}), "word,p min,p max", "a,3,4"),
        (pd.concat({"one": LONG[["p"]]}, names=["run"]), "run,p", "one,3"),
        (COURSE, "cycle,value", "0,3"),
        (COURSE.assign_coords(ms=("cycle", [0, 25])).rename("p"), "cycle,ms,p", "0,0,3"),
        (xr.Dataset({"p": COURSE, "b": -COURSE}), "cycle,p,b", "0,3,-3"),
        (xr.Dataset({"p": 3, "b": 4}), "p,b", "3,4"),
    ],
)
def test_a_table_and_its_data_have_one_row_of_real_headers(data, header, first):
    table = exhibits.table(data, "name", "A table.")
    assert lines(table)[:2] == [header, first]
    assert re.findall(r"<th>(.*?)</th>", table.html) == header.split(",")


def test_every_kind_of_missing_value_is_a_dash():
    missing = [math.nan, None, pd.NA, pd.NaT]
    frame = pd.DataFrame({"mixed": [*missing, 0.12345], "whole": pd.array([*[None] * 4, 1234])})
    cells = re.findall(r"<td>(.*?)</td>", exhibits.table(frame, "name", "A table.").html)
    assert cells == [*"–" * 8, "0.123", "1234"]
