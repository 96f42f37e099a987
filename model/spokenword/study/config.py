"""Find, read and check config.yaml."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from spokenword.errors import InputError, unknown
from spokenword.files import SHIPPED_LEXICONS, read_phonology
from spokenword.parameters import Parameters, check_whole
from spokenword.shortlist.parameters import ShortlistParameters
from spokenword.trace.parameters import TraceParameters

MODELS: dict[str, type[Parameters]] = {"trace": TraceParameters, "shortlist": ShortlistParameters}
PUBLISHED: dict[str, dict[str, str]] = {"trace": {}, "shortlist": {"preset": "1994"}}
"""What makes each model that of its paper's figures, which the study runs unless told otherwise."""
_WORDS = {"true": True, "false": False, "null": None, "none": None, ".inf": float("inf")}


def from_text(value: Any) -> Any:
    """The value that some text stands for: `--config` gives nested values as text, and so does
    YAML with 1e-3."""
    if isinstance(value, list):
        return [from_text(each) for each in value]
    if isinstance(value, Mapping):
        return {key: from_text(each) for key, each in value.items()}
    if not isinstance(value, str):
        return value
    for number in (int, float):
        with suppress(ValueError):
            return number(value)
    return _WORDS.get(value.lower(), value)


def _mapping(key: str, value: Any) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"{key} must be a mapping, such as {{name: value}}, not {value!r}.")
    return {str(name): each for name, each in (value or {}).items()}


def _seed(key: str, value: Any, root: Path) -> int:
    return check_whole(key, from_text(value), 0, 2**31 - 1)  # Study.seeds adds 32 bits to it


def _switch(key: str, value: Any, root: Path) -> bool:
    if not isinstance(switch := from_text(value), bool):
        raise InputError(f"{key} must be true or false, not {value!r}.")
    return switch


def _lexicon(key: str, value: Any, root: Path) -> str:
    if value in SHIPPED_LEXICONS or (root / str(value)).is_file():
        return str(value)
    hint = unknown("lexicon", value, SHIPPED_LEXICONS)
    raise InputError(f"{key}: there is no file {root / str(value)}. {hint}")


def _model(key: str, value: Any, root: Path) -> dict[str, Any]:
    given = PUBLISHED[key] | from_text(_mapping(key, value))
    if isinstance(given.get("preset"), int):
        given["preset"] = str(given["preset"])
    options = {"preset": None, "phonology": None} if key == "trace" else {"preset": None}
    valid = [*MODELS[key]().to_dict(), *options]
    for name, each in given.items():
        if name not in valid:
            raise unknown("parameter", name, valid, f"the configuration's {key}")
        if name in options and not isinstance(each, str | None):
            raise InputError(f"{key}: {name} must be a name, not {each!r}.")
    try:
        MODELS[key].create(**{name: given[name] for name in given if name != "phonology"})
        if phonology := given.get("phonology"):
            if (root / phonology).is_file():
                given["phonology"] = str(root / phonology)
            read_phonology(given["phonology"])
    except (InputError, OSError) as error:
        raise InputError(f"{key}: {error}") from None
    return given


def _notebooks(key: str, value: Any, root: Path) -> dict[str, list[dict[str, Any]]]:
    """A list of overrides for each notebook. The plan checks them against the notebooks."""
    listed = {
        name: runs if isinstance(runs, list) and runs else [runs]
        for name, runs in _mapping(key, value).items()
    }
    return {name: [_mapping(f"{key}: {name}", run) for run in listed[name]] for name in listed}


SCHEMA: dict[str, tuple[Any, Callable[[str, Any, Path], Any]]] = {
    "seed": (1986, _seed),
    "trace_lexicon": ("trace", _lexicon),
    "shortlist_lexicon": ("british6k", _lexicon),
    "trace": ({}, _model),
    "shortlist": ({}, _model),
    "robustness": (True, _switch),
    "notebooks": ({}, _notebooks),
}
"""Each key's default, and the function that checks its value."""


def check_config(config: Any, root: Path) -> dict[str, Any]:
    """The configuration with every key, and every value checked and of its proper type."""
    given = _mapping("The configuration", config)
    for key in given:
        if key not in SCHEMA:
            raise unknown("key", key, SCHEMA, "the configuration")
    return {key: check(key, given.get(key, usual), root) for key, (usual, check) in SCHEMA.items()}


def find_root() -> Path:
    """The nearest folder, from the working one upwards, that has a config.yaml."""
    for folder in (Path.cwd(), *Path.cwd().parents):
        if (folder / "config.yaml").exists():
            return folder
    raise InputError(
        "There is no config.yaml here or above. Run `spokenword init` to make a study."
    )


def read_config(root: Path) -> dict[str, Any]:
    try:
        config = yaml.safe_load((root / "config.yaml").read_bytes())
    except yaml.YAMLError as error:
        raise InputError(f"{root / 'config.yaml'} is not valid YAML: {error}") from None
    return check_config(config, root)
