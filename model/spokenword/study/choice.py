"""A model and its settings, as the command line, a sweep's spec and config.yaml all give them."""

import inspect
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from spokenword import files
from spokenword.errors import InputError, unknown
from spokenword.files import shipped
from spokenword.files.scripts import read_script
from spokenword.files.text import as_path
from spokenword.registry import WORD_MODELS, model_type

NAMED = ("lexicon", "phonology", "preset", "rules")
"""The arguments that are given by a name or a file."""
_SHIPPED = {"lexicon": shipped.LEXICONS, "phonology": shipped.PHONOLOGIES}
_WORDS = {"true": True, "false": False, "null": None, "none": None, ".inf": float("inf")}


def from_text(value: Any) -> Any:
    """The value that a setting's text stands for. Even YAML leaves 1e-3 as text."""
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


def as_values(settings: Mapping[str, Any]) -> dict[str, Any]:
    """`implausible` lists words, and `null` is one."""
    return {
        key: each if key == "implausible" else from_text(each) for key, each in settings.items()
    }


def source(key: str, name: str, folder: Path) -> str:
    """A shipped name, or a path from the folder. It keeps the ./ that makes "./trace" a file."""
    return name if name in _SHIPPED.get(key, ()) else os.path.join(folder, as_path(name))


class Setup(NamedTuple):
    """A model's class, its arguments, and the options for its `run`."""

    model: Any
    arguments: dict[str, Any]
    options: dict[str, Any]

    def build(self) -> Any:
        return self.model(**self.arguments)


@dataclass(kw_only=True)
class Choice:
    """Pydantic checks a file against these types. The command has Click, which starts sooner."""

    model: str = WORD_MODELS[0]
    lexicon: str | None = None
    phonology: str | None = None
    preset: str | None = None
    rules: str | None = None
    parameter_file: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    """With the model's other arguments and the options for `run`, as values or as text."""
    seed: int | None = None

    def set_up(self, folder: Path) -> Setup:
        """Check every name, and read every file but the lexicon, which may be large."""
        model = model_type(name := self.model.lower())
        if name not in WORD_MODELS:
            raise InputError(
                f"The model {name} takes recordings. Use sw.{model.__name__} in Python."
            )
        accepted = inspect.signature(model).parameters
        if self.preset is not None and "preset" not in accepted:
            raise InputError(f"The model {name} has no presets.")
        if self.rules is not None and "rules" not in accepted:
            raise InputError(f"The rules of the model {name} cannot be changed.")
        if self.parameter_file is not None and name != "trace":
            raise InputError(f"A parameter file is for the model trace, not {name}.")

        rules = None if self.rules is None else read_script(self.rules, folder)
        parameters = model.parameter_type(rules).names()
        run_options = [each for each in model.run_options() if each not in parameters]
        valid = [*parameters, *(each for each in accepted if each != "parameters"), *run_options]
        for key in self.parameters:
            if key not in parameters and (key == "seed" or (key in NAMED and key in valid)):
                raise InputError(f"{key} is not a parameter. It has an option or key of its own.")
            if key not in valid:
                raise unknown("parameter", key, valid, f"the model {name}")

        arguments: dict[str, Any] = {}
        if self.parameter_file is not None:  # anything else that is given wins over it
            arguments = files.read_parameters(folder / as_path(self.parameter_file))
        if self.lexicon is not None:
            arguments.pop("silence_word", None)  # that was for the parameter file's own lexicon
            arguments["lexicon"] = source("lexicon", self.lexicon, folder)
        if self.phonology is not None and "phonology" in accepted:
            arguments["phonology"] = self.read_phonology(folder)
        given = {"preset": self.preset, "rules": rules, "seed": self.seed}
        arguments |= {key: each for key, each in given.items() if each is not None and key in valid}
        arguments |= as_values(self.parameters)
        options = {key: arguments.pop(key) for key in self.parameters if key in run_options}
        return Setup(model, arguments, options)

    def read_phonology(self, folder: Path) -> Any:
        name = self.phonology
        return None if name is None else files.read_phonology(source("phonology", name, folder))
