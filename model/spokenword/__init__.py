"""TRACE, Shortlist and their relatives: exact, fast models of spoken word recognition."""

from importlib import import_module
from typing import Any

from spokenword.engine import sources  # noqa: F401  It must see the files before any is loaded.
from spokenword.registry import MODELS

# Names load on first use, so that the command line need not wait for pandas or Matplotlib.
_HOMES = {
    **{name: f"{folder}.model" for folder, name in MODELS.items()},
    "InputError": "errors",
    "OscillationWarning": "errors",
    "Entry": "language.entry",
    "Lexicon": "language.lexicon",
    "Phonology": "language.phonology",
    "read_lexicon": "files",
    "read_phonology": "files",
    "read_parameters": "files",
    "write_lexicon": "files",
    "continuum": "language.stimulus",
    "between_silences": "language.stimulus",
    "Model": "base.model",
    "WordModel": "base.model",
    "WordRun": "base.words",
    "Pick": "base.run",
    "Parameters": "parameters",
    "TraceParameters": "trace.parameters",
    "Speech": "trace.speech",
    "ShortlistParameters": "shortlist.parameters",
    "race": "shortlist.decisions",
    "mispronunciations": "shortlist.decisions",
    "PhonemeRecurrent": "recurrent.model",
    "TraceIParameters": "trace1.parameters",
    "read_recordings": "trace1.recordings",
    "sweep": "analysis.sweeps",
    "means_by": "analysis.groups",
    "proportions_by": "analysis.groups",
    "activations_by": "analysis.groups",
    "run_past": "analysis.timing",
    "settling_time": "analysis.timing",
    "onset_slips": "analysis.slips",
    "competitors": "language.neighbours",
    "competitor_courses": "analysis.courses",
    "luce": "base.choice",
    "time_to_threshold": "analysis.readout",
    "decide": "analysis.readout",
    "fixations": "analysis.readout",
    "mean_interval": "analysis.intervals",
    "proportion_interval": "analysis.intervals",
    "Claim": "study.claims",
    "Control": "study.claims",
    "Study": "study.notebook",
}
_MODULES = ("plot", "phonemes")
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f"{__name__}.{name}")
    if name in _HOMES:
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
