"""The models. A line here gives one its name in `sw`, on the command line and in sweeps' specs."""

from importlib import import_module
from typing import Any

from spokenword.errors import unknown

MODELS = {
    "trace": "Trace",
    "shortlist": "Shortlist",
    "cohort": "Cohort",
    "recurrent": "Recurrent",
    "trace1": "TraceI",
}
"""Each folder, and the class in its model.py."""
WORD_MODELS = [name for name in MODELS if name != "trace1"]
"""Those that take text, known without importing any. The first is the default."""


def model_type(name: str) -> Any:
    if name not in MODELS:
        raise unknown("model", name, MODELS)
    return getattr(import_module(f"spokenword.{name}.model"), MODELS[name])
