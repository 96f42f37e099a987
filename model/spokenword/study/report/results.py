"""A run's claims, each with what the other notebooks found out about it."""

import csv
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from spokenword.errors import InputError
from spokenword.files.spreadsheet import unprotect
from spokenword.study import jobs
from spokenword.study.cards import badge, card
from spokenword.study.claims import NOT_REPLICATED, PARTLY, REPLICATED
from spokenword.study.config import Config
from spokenword.study.grid import one_to_a_cell
from spokenword.study.report.sections import map_rows, without_paths

AUTHORS = Path("reports/authors-lexicon.csv")
"""Rows of claims.csv from a separate run of TRACE, on a lexicon that we may not ship."""
_BROKEN = (PARTLY, NOT_REPLICATED)
Row = dict[str, Any]


def read_results(planned: Iterable[jobs.Job], name: str) -> list[Row]:
    """Every job's rows of one of `jobs.RESULTS`, each with the job that gave it."""
    paths = [(job, jobs.results_of(job.name) / f"{name}.json") for job in planned]
    return [
        {key: without_paths(each) if isinstance(each, str) else each for key, each in row.items()}
        | {"job": job}
        for job, path in paths
        if path.exists()
        for row in json.loads(path.read_bytes())
    ]


def _separate_run(config: Mapping[str, Any]) -> dict[tuple[str, str], Row]:
    """By id and criterion. It says nothing about a changed TRACE."""
    if config["trace"] or config["trace_lexicon"] != Config.trace_lexicon or not AUTHORS.exists():
        return {}
    with AUTHORS.open(encoding="utf-8-sig", newline="") as file:
        rows = [{key: unprotect(each) for key, each in row.items()} for row in csv.DictReader(file)]
    return {(row["id"], row["criterion"]): row for row in rows}


def read_claims(config: Mapping[str, Any], planned: list[jobs.Job]) -> list[Row]:
    """As `Claim.to_row` gives them, with their cells of the map and their row in `AUTHORS`."""
    claims = read_results(planned, "claims")
    for name, count in Counter(claim["id"] for claim in claims).items():
        if count > 1:
            runs = " and ".join(claim["job"].name for claim in claims if claim["id"] == name)
            raise InputError(f"The claim id {name!r} is used by {runs}. Give each its own.")
    cells = [row for row in read_results(planned, "robustness") if row["kind"] == "parameter"]
    cells = one_to_a_cell(pd.DataFrame(cells)).to_dict("records") if cells else []
    drawn, separate = map_rows(planned), _separate_run(config)
    for claim in claims:
        claim["cells"] = [cell for cell in cells if cell["id"] == claim["id"]]
        rows = {cell["model"]: f"map:{cell['model']}:{claim['id']}" for cell in claim["cells"]}
        claim["map_rows"] = {model: anchor for model, anchor in rows.items() if anchor in drawn}
        claim["authors"] = separate.get((claim["id"], claim["criterion"]))
    return claims


def _broken_by(claim: Row) -> str:
    usual = [cell for cell in claim["cells"] if cell["factor"] == 1]
    if not usual:
        return ""
    subsample = usual[0]["subsample"] and f" (on a subsample: {escape(usual[0]['subsample'])})"
    if any(cell["verdict"] != REPLICATED for cell in usual):
        unknown = f"Not known, as the map does not replicate it with no change{subsample}"
        return unknown * (claim["verdict"] == REPLICATED)
    several = len({cell["model"] for cell in usual}) > 1
    factors: dict[str, list[str]] = {}
    for cell in claim["cells"]:
        if cell["verdict"] in _BROKEN:
            name = f"{cell['model']}: " * several + cell["setting"]
            factors.setdefault(name, []).append(f"{cell['factor']:g}×")
    found = (f"<code>{escape(name)}</code> at {', '.join(at)}" for name, at in factors.items())
    return ("; ".join(found) or "None of the map’s changes") + subsample


def _further_facts(claim: Row) -> Iterator[tuple[str, str]]:
    yield "Broken by", _broken_by(claim)
    if (other := claim["authors"]) and other["verdict"] != claim["verdict"]:
        found = f"{badge(other['verdict'])} {escape(other['measured'])}"
        found += f". Controls: {escape(other['control'])}" * ("survives" in other["control"])
        yield "Separate run", f"With the authors’ own lexicon: {found}"
    places = {"Scoreboard": f"score:{claim['id']}"}
    for model, anchor in claim["map_rows"].items():
        places["Map" + f" ({model})" * (len(claim["map_rows"]) > 1)] = anchor
    links = (f'<a href="#{quote(at, ":")}">{escape(name)}</a>' for name, at in places.items())
    yield "Also on", " · ".join(links)


def full_card(claim: Row) -> str:
    return card(claim, _further_facts(claim))


def fragility(claims: list[Row]) -> Row:
    """Of the claims that the map replicates too, those that no change of one parameter upsets."""
    upset = [
        {cell["factor"] for cell in claim["cells"] if cell["verdict"] in _BROKEN}
        for claim in claims
        if claim["verdict"] == REPLICATED and claim["cells"]
    ]
    upset = [factors for factors in upset if 1 not in factors]
    near = sum(not any(0.5 < factor < 2 for factor in factors) for factors in upset)
    return {"claims": len(upset), "near": near, "far": upset.count(set())}
