"""python -m spokenword.study.report PAGE CLAIMS ROBUSTNESS: write these three files."""

import sys
from pathlib import Path

import pandas as pd

from spokenword.errors import InputError
from spokenword.files.spreadsheet import to_csv
from spokenword.study import robustness
from spokenword.study.claims import COLUMNS
from spokenword.study.report import page
from spokenword.study.report.results import read_claims, read_results


def write_report(page_path: str, claims_path: str, robustness_path: str) -> None:
    config, planned = page.load_run()
    claims, repeats = read_claims(config, planned), read_results(planned, "robustness")
    remarks = ("measured", "seeds", "inconclusive")
    rows = [row | {"measured": ". ".join(filter(None, map(row.get, remarks)))} for row in claims]
    claims_csv = to_csv(pd.DataFrame(rows, columns=list(COLUMNS)))
    texts = {
        claims_path: claims_csv,
        robustness_path: to_csv(pd.DataFrame(repeats, columns=list(robustness.COLUMNS)), "%.6g"),
        page_path: page.render(config, planned, claims, claims_csv),
    }
    for path, text in texts.items():
        Path(path).write_bytes(text.encode())


if __name__ == "__main__":
    try:
        write_report(*sys.argv[1:])
    except InputError as error:
        sys.exit(str(error))
