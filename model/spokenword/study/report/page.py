"""Gather a run's claims and sections, and fill in reports/template.html."""

import inspect
import re
from collections.abc import Mapping
from html import unescape
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import jinja2
from markupsafe import Markup

from spokenword.base.update import interactive_activation
from spokenword.files import SHIPPED_LEXICONS, read_lexicon
from spokenword.files.scripts import read_script
from spokenword.registry import model_type
from spokenword.study import jobs
from spokenword.study.cards import STYLE, badge
from spokenword.study.claims import VERDICTS
from spokenword.study.config import MODELS, PUBLISHED
from spokenword.study.exhibits import data_address
from spokenword.study.report.code import changed_settings
from spokenword.study.report.prose import Prose
from spokenword.study.report.results import Row, fragility, full_card, read_results
from spokenword.study.report.sections import Section, anchor_of, read_section, without_paths

REPORTS = Path("reports")
OPENING = ("trace", "shortlist", "other-systems", "robustness", "departures", "cookbook")
CLOSING = "head-to-head"


class Chapter(NamedTuple):
    name: str
    title: Markup
    text: Markup
    sections: list[Section]
    claims: list[Row]


def chapter_order(name: str) -> tuple[int, str]:
    return OPENING.index(name) if name in OPENING else len(OPENING) + (name == CLOSING), name


def load_run() -> tuple[dict[str, Any], list[jobs.Job]]:
    """The configuration of the last run, and its jobs in the order of the report."""
    config, by_name = jobs.load_plan()
    return config, sorted(by_name.values(), key=lambda job: chapter_order(job.chapter))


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


def _without_dead_links(html: str) -> str:
    """A chapter's text may link to a claim whose notebook this study lacks."""
    ids = {unescape(each) for each in re.findall(r' id="([^"]*)"', html)}
    return re.sub(
        r'<a href="#([^"]+)">(.*?)</a>',
        lambda link: link[0] if unquote(unescape(link[1])) in ids else link[2],
        html,
    )


def templates_of(
    config: Mapping[str, Any], planned: list[jobs.Job], claims: list[Row]
) -> jinja2.Environment:
    """The files in reports/, with the facts of the run that any of them may quote."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(REPORTS),
        autoescape=jinja2.select_autoescape(),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    anchors = _anchors(planned)
    models = {name: _model_facts(name, config) for name in MODELS}

    def markdown(text: str, job: jobs.Job | None = None) -> Markup:
        """job: the one that wrote it, from whose folder its links start."""
        return Markup(Prose(Path(job.notebook if job else ""), 2, anchors).to_html(str(text)))

    templates.filters.update(show=_show, markdown=markdown, badge=lambda each: Markup(badge(each)))
    templates.globals.update(
        {name: facts["parameters"] for name, facts in models.items()},
        update_rule=inspect.getsource(interactive_activation),
        models=models,
        config=config,
        settings=changed_settings(config),
        jobs=planned,
        claims=claims,
        verdicts=VERDICTS,
        findings=read_results(planned, "findings"),
        fragility=fragility(claims),
    )
    return templates


def _anchors(planned: list[jobs.Job]) -> dict[str, str]:
    return {job.notebook: anchor_of(job) for job in reversed(planned)}


def render(
    config: Mapping[str, Any], planned: list[jobs.Job], claims: list[Row], claims_csv: str
) -> str:
    templates, anchors = templates_of(config, planned, claims), _anchors(planned)
    cards, settings = {claim["id"]: full_card(claim) for claim in claims}, changed_settings(config)

    def chapter(name: str) -> Chapter:
        """Its title and opening words are in reports/text/NAME.md, if there is such a file."""
        path = REPORTS / "text" / f"{name}.md"
        text = name.replace("-", " ").capitalize()
        if path.exists():
            text = templates.get_template(f"text/{name}.md").render()
        title, _, rest = text.partition("\n")
        prose = Prose(path, 1, anchors)
        return Chapter(
            name,
            Markup(prose.inline(title.removeprefix("# "))),
            Markup(prose.to_html(rest)),
            [read_section(job, anchors, cards, settings) for job in planned if job.chapter == name],
            [claim for claim in claims if claim["job"].chapter == name],
        )

    names = {job.chapter for job in planned} - {"models"} | {"departures"}
    html = templates.get_template("template.html").render(
        chapters=[chapter(name) for name in ("models", *sorted(names, key=chapter_order))],
        credits=chapter("credits"),
        claims_address=data_address(claims_csv.encode(), "text/csv"),
        verdict_style=Markup(STYLE),
        versions=jobs.versions(),
    )
    return _without_dead_links(_styled_once(html))
