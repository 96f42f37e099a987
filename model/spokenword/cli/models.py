"""What the commands do with a user's choice of model: read its lexicon, and spell out stimuli."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spokenword import files
from spokenword.base.model import WordModel
from spokenword.cli.messages import KEYWORD
from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.study.choice import Choice, Setup


def read_lexicon(source: str, phonology: Phonology | None) -> Lexicon:
    try:
        return files.read_lexicon(source, phonology=phonology)
    except InputError as error:
        advice = " That is an option of `spokenword check`, which can --convert the file."
        raise InputError(f"{error}{advice if KEYWORD.search(str(error)) else ''}") from None


def set_up(choice: Choice, folder: Path) -> Setup:
    """The choice with all its files read."""
    model, arguments, _ = setup = choice.set_up(folder)
    lexicon = arguments.get("lexicon", inspect.signature(model).parameters["lexicon"].default)
    if isinstance(lexicon, str):  # a parameter file may hold the lexicon itself
        phonology = arguments.get("phonology") or choice.read_phonology(folder)
        arguments["lexicon"] = read_lexicon(lexicon, phonology)
    return setup


def transcribe(
    model: WordModel, texts: list[str], grid: Mapping[str, list[Any]] | None = None
) -> list[str]:
    """Stimuli for spelled words, with stress if the model attends to it anywhere in the grid."""
    axes = (grid or {}).items()
    is_varied = any(name.startswith("metrical") or "metrical" in values for name, values in axes)
    stress = is_varied or getattr(model, "is_metrical", False)
    return [model.lexicon.transcribe(text, stress) for text in texts]
