import math
import re

import pandas as pd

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
