"""Find, read and check config.yaml."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator

from spokenword.engine.sources import PACKAGE
from spokenword.errors import InputError, unknown
from spokenword.files import SHIPPED_LEXICONS
from spokenword.registry import model_type
from spokenword.study.choice import Choice, from_text
from spokenword.study.schema import Keys, Switch, validated, whole

PUBLISHED: dict[str, dict[str, str]] = {"trace": {}, "shortlist": {"preset": "1994"}}
"""What makes each model that of its paper's figures, which the study runs unless told otherwise."""
MODELS = tuple(PUBLISHED)
TEMPLATE = PACKAGE / "study" / "template"
SHIPPED = TEMPLATE if TEMPLATE.exists() else PACKAGE.parents[1]
"""The study as it is installed: a wheel's copy, or the checkout."""

_may_be_blank = BeforeValidator(lambda value: {} if value is None else value)
_may_be_one = BeforeValidator(lambda runs: runs if isinstance(runs, list) and runs else [runs])
Settings = Annotated[dict[str, Any], _may_be_blank]
Runs = Annotated[list[Settings], _may_be_one]


@dataclass
class Config(Keys):
    seed: Annotated[int, whole(0, 2**31 - 1)] = 1986  # Study.seeds adds 32 bits to it
    trace_lexicon: str = "trace"
    shortlist_lexicon: str = "british6k"
    trace: Settings = field(default_factory=dict)
    shortlist: Settings = field(default_factory=dict)
    repeats: Annotated[int, whole(1, 1000)] = 5
    robustness: Switch = True
    notebooks: Annotated[dict[str, Runs], _may_be_blank] = field(default_factory=dict)
    """The plan checks these overrides against the notebooks."""


def _checked_model(name: str, lexicon: str, settings: dict[str, Any], root: Path) -> dict[str, Any]:
    given = PUBLISHED[name] | from_text(settings)
    if given == PUBLISHED[name]:  # which spares Snakemake the import of the model
        return given
    if isinstance(given.get("preset"), int):
        given["preset"] = str(given["preset"])
    if (phonology := given.get("phonology")) and (root / str(phonology)).is_file():
        given["phonology"] = str(root / str(phonology))
    accepted = inspect.signature(model_type(name)).parameters
    named = {
        key: given[key]
        for key in ("phonology", "preset", "rules")
        if key in given and key in accepted
    }
    values = {key: each for key, each in given.items() if key not in named}
    chosen = {"model": name, "lexicon": lexicon, "parameters": values, **named}
    setup = validated(Choice, chosen, name).set_up(root)
    setup.model.parameter_type(setup.arguments.get("rules")).create(given.get("preset"), **values)
    if given.get("rules"):
        setup.build()  # which is when their methods are first called
    return given


def check_config(config: Any, root: Path) -> dict[str, Any]:
    """The configuration with every key, and every value checked and of its proper type."""
    checked = vars(validated(Config, {} if config is None else config, "the configuration"))
    for name in MODELS:
        lexicon = checked[key := f"{name}_lexicon"]
        if lexicon not in SHIPPED_LEXICONS and not (root / lexicon).is_file():
            hint = unknown("lexicon", lexicon, SHIPPED_LEXICONS)
            raise InputError(f"{key}: there is no file {root / lexicon}. {hint}")
        try:
            checked[name] = _checked_model(name, lexicon, checked[name], root)
        except InputError as error:
            raise InputError(f"{name}: {error}") from None
    return checked


def find_root() -> Path:
    """The nearest folder, from the working one up, with a config.yaml; else the shipped study."""
    found = (each for each in (Path.cwd(), *Path.cwd().parents) if (each / "config.yaml").exists())
    return next(found, SHIPPED)


def read_config(root: Path, changes: Mapping[str, Any] | None = None) -> dict[str, Any]:
    try:
        config = yaml.safe_load((root / "config.yaml").read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{root / 'config.yaml'} is not valid YAML: {error}") from None
    return check_config({**(config or {}), **changes} if changes else config, root)
