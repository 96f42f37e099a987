"""From names and text, on the command line or in a sweep's spec, to a model."""

from __future__ import annotations

import inspect
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import spokenword as sw
from spokenword.cli.messages import KEYWORD
from spokenword.errors import InputError, unknown

if TYPE_CHECKING:
    from spokenword.base.model import WordModel
    from spokenword.language.lexicon import Lexicon
    from spokenword.language.phonology import Phonology

MODELS = ("trace", "shortlist", "cohort", "recurrent")
_SOURCES = ("lexicon", "phonology", "preset")
"""Arguments that have an option, and a key in a spec, of their own."""


class Setup(NamedTuple):
    """A model's name, its arguments with every file already read, and the options for `run`."""

    name: str
    arguments: dict[str, Any]
    options: dict[str, Any]

    def build(self) -> WordModel:
        return model_type(self.name)(**self.arguments)


def model_type(name: str) -> type[WordModel]:
    if name not in MODELS:
        raise unknown("model", name, MODELS)
    return getattr(sw, name.capitalize())


def as_value(name: str, text: Any) -> Any:
    """What a setting's text, or its list or mapping of texts, stands for."""
    from spokenword.study.config import from_text

    return text if name in ("implausible", "preset") else from_text(text)  # `null` may be a word


def read_lexicon(source: str, phonology: Phonology | None) -> Lexicon:
    try:
        return sw.read_lexicon(source, phonology=phonology)
    except InputError as error:
        advice = " That is an option of `spokenword check`, which can --convert the file."
        raise InputError(f"{error}{advice if KEYWORD.search(str(error)) else ''}") from None


def set_up(
    name: str,
    settings: Mapping[str, Any],
    *,
    lexicon: str | None = None,
    phonology: str | None = None,
    preset: str | None = None,
    parameter_file: str | None = None,
    seed: int | None = None,
) -> Setup:
    """`settings` holds parameters and options for `run`. Anything given wins over the file."""
    model = model_type(name)
    accepted = inspect.signature(model).parameters
    parameters = model.Rules.names()
    run_options = [each for each in model.run_options() if each not in parameters]
    others = [each for each in accepted if each not in (*_SOURCES, "parameters")]
    for key in settings:
        if key in (*_SOURCES, "seed") and key not in parameters:
            raise InputError(f"{key} is not a parameter. Give it by itself, as the model is given.")
        if key not in (valid := [*parameters, *others, *run_options]):
            raise unknown("parameter", key, valid, f"the model {name}")
    if preset is not None and "preset" not in accepted:
        raise InputError(f"The model {name} has no presets.")
    if parameter_file is not None and name != "trace":
        raise InputError(f"A parameter file is for the model trace, not {name}.")

    arguments = {} if parameter_file is None else sw.read_parameters(parameter_file)
    if preset is not None:
        arguments["preset"] = preset
    if seed is not None and "seed" in parameters:
        arguments["seed"] = seed
    sounds = arguments.get("phonology") if phonology is None else sw.read_phonology(phonology)
    if sounds is not None and "phonology" in accepted:
        arguments["phonology"] = sounds
    if lexicon is not None:
        arguments.pop("silence_word", None)  # that was for the parameter file's own lexicon
    if lexicon is not None or "lexicon" not in arguments:
        source = accepted["lexicon"].default if lexicon is None else lexicon
        arguments["lexicon"] = read_lexicon(source, sounds)
    arguments |= {key: value for key, value in settings.items() if key not in run_options}
    return Setup(name, arguments, {key: settings[key] for key in settings if key in run_options})


def transcribe(
    model: WordModel, texts: list[str], grid: Mapping[str, list[Any]] | None = None
) -> list[str]:
    """Stimuli for spelled words, with stress if the model attends to it anywhere in the grid."""
    axes = (grid or {}).items()
    is_varied = any(name.startswith("metrical") or "metrical" in values for name, values in axes)
    stress = is_varied or getattr(model, "is_metrical", False)
    return [model.lexicon.transcribe(text, stress) for text in texts]
