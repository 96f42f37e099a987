"""Gather a run's claims and sections, and fill in reports/template.html."""

import inspect
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from spokenword.base.update import interactive_activation
from spokenword.errors import InputError
from spokenword.files import SHIPPED_LEXICONS, read_lexicon
from spokenword.files.scripts import read_script
from spokenword.registry import model_type
from spokenword.study import jobs
from spokenword.study.claims import REPLICATED
from spokenword.study.config import MODELS, PUBLISHED
from spokenword.study.exhibits import data_address
from spokenword.study.report.prose import Prose
from spokenword.study.report.sections import Section, anchor_of, read_section, without_paths

REPORTS = Path("reports")
OPENING = ("trace", "shortlist", "other-systems", "robustness", "departures", "cookbook")
CLOSING = "head-to-head"
Row = dict[str, Any]


class Chapter(NamedTuple):
    name: str
    title: Markup
    text: Markup
    sections: list[Section]
    claims: list[Row]


def read_results(planned: Iterable[jobs.Job], name: str) -> list[Row]:
    """Every job's "claims" or "robustness" rows, each with the job that gave it."""
    paths = [(job, jobs.results_of(job.name) / f"{name}.json") for job in planned]
    return [
        {key: without_paths(each) if isinstance(each, str) else each for key, each in row.items()}
        | {"job": job}
        for job, path in paths
        if path.exists()
        for row in json.loads(path.read_bytes())
    ]


def check_ids(claims: list[Row]) -> None:
    for name, count in Counter(claim["id"] for claim in claims).items():
        if count > 1:
            runs = " and ".join(claim["job"].name for claim in claims if claim["id"] == name)
            raise InputError(f"The claim id {name!r} is used by {runs}. Give each its own.")


def chapter_order(name: str) -> tuple[int, str]:
    return OPENING.index(name) if name in OPENING else len(OPENING) + (name == CLOSING), name


def _model_facts(name: str, config: Mapping[str, Any]) -> Row:
    source = config[f"{name}_lexicon"]
    build, lexicon = model_type(name), read_lexicon(source)
    changed = config[name].get("rules")
    files = {key: value for key, value in config[name].items() if key in ("phonology", "rules")}
    settings = (config[name], files | PUBLISHED[name])
    parameters, usual = (build(lexicon, **each).parameters.to_dict() for each in settings)
    return {
        "lexicon": source if source in SHIPPED_LEXICONS else Path(source).name,
        "words": len(lexicon.words),
        "rules": Path(inspect.getfile(build.Rules)).read_text("utf-8"),
        "changed_rules": changed and without_paths(decode_source(read_script(changed).source)),
        "parameters": parameters,
        "usual": usual,
        "changes": {
            key: Path(value).name if key in files and value else value
            for key, value in config[name].items()
            if (key, value) not in PUBLISHED[name].items()
        },
    }


def _fragility(claims: list[Row], repeats: list[Row]) -> Row:
    """Of the replicated claims in the map, those that no change of one parameter upsets."""
    cells = [row for row in repeats if row["kind"] == "parameter"]
    held = {claim["id"] for claim in claims if claim["verdict"] == REPLICATED}
    held &= {row["id"] for row in cells}
    upset = [row for row in cells if row["verdict"] != REPLICATED]
    return {
        "claims": len(held),
        "near": len(held - {row["id"] for row in upset if 0.5 < row["factor"] < 2}),
        "far": len(held - {row["id"] for row in upset}),
    }


def _show(value: Any) -> str:
    if value is None or isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}".replace("-", "−", value < 0) if isinstance(value, float) else str(value)


def _styled_once(html: str) -> str:
    """Every card, grid and player brings its style along, and a page needs only the first."""
    first: dict[str, int] = {}
    return re.sub(
        r"(?s)<style>.*?</style>",
        lambda style: style[0] * (first.setdefault(style[0], style.start()) == style.start()),
        html,
    )


def render(
    config: Mapping[str, Any],
    planned: list[jobs.Job],
    claims: list[Row],
    repeats: list[Row],
    claims_csv: str,
) -> str:
    anchors = {job.notebook: anchor_of(job) for job in reversed(planned)}
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(REPORTS),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["show"] = _show
    templates.globals["update_rule"] = inspect.getsource(interactive_activation)
    models = {name: _model_facts(name, config) for name in MODELS}

    def chapter(name: str) -> Chapter:
        """Its title and opening words are in reports/text/NAME.md, if there is such a file."""
        path = REPORTS / "text" / f"{name}.md"
        text = name.replace("-", " ").capitalize()
        if path.exists():
            values = {model: facts["parameters"] for model, facts in models.items()}
            text = templates.get_template(f"text/{name}.md").render(values, models=models)
        title, _, rest = text.partition("\n")
        prose = Prose(path, 1, anchors)
        return Chapter(
            name,
            Markup(prose.inline(title.removeprefix("# "))),
            Markup(prose.to_html(rest)),
            [read_section(job, anchors) for job in planned if job.chapter == name],
            [claim for claim in claims if claim["job"].chapter == name],
        )

    names = {job.chapter for job in planned} - {"models"} | {"departures"}
    html = templates.get_template("template.html").render(
        chapters=[chapter(name) for name in ("models", *sorted(names, key=chapter_order))],
        credits=chapter("credits"),
        claims=claims,
        claims_address=data_address(claims_csv.encode(), "text/csv"),
        fragility=_fragility(claims, repeats),
        models=models,
        config=config,
        jobs=planned,
        versions=jobs.versions(),
    )
    return _styled_once(html)
