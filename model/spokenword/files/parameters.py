"""Read TRACE's parameters from a file of jTRACE's or of the authors' C program."""

import math
from typing import Any

from spokenword.files.numbers import read_numbers
from spokenword.files.text import FilePath, fault, is_xml, locate, read_text, warn

_LAYERS = ("feature", "phoneme", "word")
_WEIGHTS = [f"feature weight {dimension}" for dimension in range(1, 8)]
_THRESHOLDS = [f"{layer} display threshold" for layer in _LAYERS]
_ORDER = [
    *("ceiling", "floor", "word_inhibition_cap", "frequency_rest", *["unused"] * 4, "Luce k"),
    *_WEIGHTS,
    *(f"{layer}_{kind}" for kind in ("rest", "decay") for layer in _LAYERS),
    *_THRESHOLDS,
    *("gain IF", "gain FF", "feature_to_phoneme", "gain PP", "phoneme_to_word", "gain WW"),
    *("word_to_phoneme", "phoneme_to_feature", "gain PFC"),
    *(f"{layer}_inhibition" for layer in _LAYERS),
]
_FIXED = dict.fromkeys([*_WEIGHTS, "gain IF"], 1) | {
    f"gain {name}": 0 for name in ("FF", "PP", "WW", "PFC")
}


def read_parameters(source: FilePath) -> dict[str, Any]:
    """Keyword arguments for `Trace`, from jTRACE's .jt or .xml, or the C program's file.

    A setting that TRACE does not support here is an error. Those that belong to a run or a
    read-out are named in a `FileWarning`, with where each goes.
    """
    path = locate(source)
    if is_xml(path):
        from spokenword.files.jtrace_parameters import read_settings

        return read_settings(path)

    rows = enumerate(read_text(path).split("\n"), 1)
    placed = [(line, cell) for line, row in rows for cell in row.split()[: len(_ORDER) + 1]]
    lines, cells = [line for line, _ in placed], [cell for _, cell in placed]
    numbers = read_numbers(path, lines, cells, "parameter")
    if len(numbers) != len(_ORDER):
        cause = f"The C program's parameter file has {len(_ORDER)} numbers, not {len(numbers)}."
        raise fault(path, max(lines, default=1), cause)
    values = dict(zip(_ORDER, numbers, strict=True))
    if changed := [name for name, fixed in _FIXED.items() if values[name] != fixed]:
        listed = ", ".join(f"{name} = {values[name]:g} (only {_FIXED[name]})" for name in changed)
        raise fault(path, lines[_ORDER.index(changed[0])], f"Not supported: {listed}.")
    warn(
        path,
        f"These settings are not parameters of the model. Luce k = {values['Luce k']:g}: pass k= "
        f"to run.choices. Display thresholds {', '.join(f'{values[n]:g}' for n in _THRESHOLDS)}: "
        "choose what to show when you plot.",
    )
    values["frequency_rest"] *= math.log(10)  # the program takes natural logarithms
    others = {*_FIXED, *_THRESHOLDS, "Luce k", "unused"}
    return {name: value for name, value in values.items() if name not in others} | {"substeps": 1}
