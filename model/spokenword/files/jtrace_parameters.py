"""jTRACE's settings as keyword arguments for Trace. Each is used, or named to the user."""

from pathlib import Path
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from spokenword.errors import InputError
from spokenword.files import jtrace
from spokenword.files.jtrace_scripts import stimuli_in
from spokenword.files.markup import line_of, read_xml, text_of
from spokenword.files.numbers import read_numbers
from spokenword.files.text import fault, warn

RENAMED = {
    "alpha.fp": "feature_to_phoneme",
    "alpha.pw": "phoneme_to_word",
    "alpha.wp": "word_to_phoneme",
    "alpha.pf": "phoneme_to_feature",
    **{
        f"{theirs}.{layer[0]}": f"{layer}_{ours}"
        for theirs, ours in (("gamma", "inhibition"), ("decay", "decay"), ("rest", "rest"))
        for layer in ("feature", "phoneme", "word")
    },
    "min": "floor",
    "max": "ceiling",
    "noisesd": "input_noise",
    "stochasticity": "processing_noise",
    "atten": "attention_gain",
    "bias": "attention_bias",
}
_FIXED = {
    "alpha.if": 1,
    "spreadscale": 1,
    "deltaslices": 6,
    "deltainput": 6,
    "slicesperphon": 3,
    "nreps": 1,
    "learningrate": 0,
    **{f"lambda.{layer}": 0 for layer in "fpw"},
}
_ELSEWHERE = {
    "fslices": "slices= of model.run",
    "set-cycles-per-sim": "cycles= of model.run",
    "set-k-value": "k= of run.choices",
    "set-choice-type": "words= of run.choices",
    "set-content-type": "run.activations or run.choices",
    "set-graph-domain": "run.activations or run.phonemes",
    "set-analysis-type": "align= of run.activations",
    "set-alignment": "align= of run.activations",
    "set-watch-type": "words= of run.activations",
    "set-watch-items": "words= of run.activations",
    "set-watch-top-n": "words= of run.activations",
    "new-window": "run.plot",
    "decision-rule-report": "sw.decide",
    "iterate": "sw.sweep",
}
_NOTES = ("user", "datetime", "comment")
_STIMULI = ("modelinput", "continuumspec", "add-silence-to-input-edges")


class _Setting(NamedTuple):
    name: str
    line: int
    values: list[str]

    def __str__(self) -> str:
        return f"{self.name} = {' '.join(self.values)[:60]}"


class _Settings:
    """The settings that have not been taken yet, by their names in lower case."""

    def __init__(self, path: Path, block: Element) -> None:
        self.path = path
        self.left: dict[str, _Setting] = {}
        for element in block:
            if element.tag in ("lexicon", "phonology"):
                continue
            name = text_of(element.find("name")) or element.tag
            values = [text_of(child) for child in element if child.tag != "name"]
            setting = _Setting(
                name, line_of(element), values if len(element) else [text_of(element)]
            )
            earlier = self.left.setdefault(name.lower(), setting)
            if earlier.values != setting.values:
                raise fault(path, setting.line, f"{setting} contradicts line {earlier.line}.")

    def numbers(self, name: str) -> list[float]:
        label, line, values = self.left.pop(name)
        cells = " ".join(values).split() or [""]
        return read_numbers(self.path, [line] * len(cells), cells, f"value of {label}")

    def number(self, name: str, default: float = 0) -> float:
        if name not in self.left:
            return default
        setting, values = self.left[name], self.numbers(name)
        if len(values) > 1:
            raise fault(self.path, setting.line, f"{setting} must be one number.")
        return values[0]

    def switch(self, name: str) -> bool:
        setting = self.left.pop(name, _Setting(name, 0, ["false"]))
        value = " ".join(setting.values).lower()
        if value not in ("true", "false", "1", "0"):
            raise fault(self.path, setting.line, f"{setting} must be true or false.")
        return value in ("true", "1")


def read_settings(path: Path) -> dict[str, Any]:
    root = read_xml(path)
    block = jtrace.only(path, root, "parameters")
    settings = _Settings(path, block)
    given = dict(settings.left)
    arguments: dict[str, Any] = {"preset": "jtrace"}
    arguments |= {ours: settings.number(name) for name, ours in RENAMED.items() if name in given}
    for name in {"fetspread", "spread"} & given.keys():
        spread = settings.numbers(name)
        arguments["spread"] = spread[0] if len(set(spread)) == 1 else tuple(spread)
    if "lengthnormalization" in given:
        arguments["length_normalization"] = settings.switch("lengthnormalization")
    are_copies = _drop_copied_primes(settings)
    biases, notes, refused = _biases(settings, dict(settings.left))
    if are_copies and any(biases.values()):
        notes.append("The primes' settings are not applied: jTRACE saves frequency's as those.")
    arguments |= biases
    if arguments.get("phoneme_to_feature"):
        notes.append(f"{given['alpha.pf']} takes effect here, but does nothing in jTRACE.")

    for name, fixed in _FIXED.items():
        if name in given and set(settings.numbers(name)) != {fixed}:
            refused[name] = f"only {fixed}"
    elsewhere = {}
    for name, setting in settings.left.items():
        if name not in _ELSEWHERE and name not in (*_NOTES, *_STIMULI):
            refused[name] = "an unknown setting"
        elif name in _ELSEWHERE and setting.values not in ([""], ["null"]):
            elsewhere[str(setting)] = _ELSEWHERE[name]
    if refused:
        listed = "; ".join(f"{given[name]} ({why})" for name, why in refused.items())
        raise fault(path, given[next(iter(refused))].line, f"Not supported: {listed}.")

    arguments |= _vocabulary(path, block)
    if elsewhere := _stimuli(path, root) | elsewhere | _script(root, block):
        listed = "; ".join(f"{name} ({home})" for name, home in elsewhere.items())
        notes.insert(0, f"These belong to a run or a read-out, and are not applied: {listed}.")
    if notes:
        warn(path, " ".join(notes))
    return arguments


def _drop_copied_primes(settings: _Settings) -> bool:
    """jTRACE saves the frequency settings a second time, under the names of those for primes."""
    left = settings.left
    twins = {name: left.get(name.replace("_prim_", "_frq_")) for name in left if "_prim_" in name}
    if not twins or any(
        not twin or twin.values != left[name].values for name, twin in twins.items()
    ):
        return False
    for name in twins:
        del left[name]
    return True


def _biases(
    settings: _Settings, given: dict[str, _Setting]
) -> tuple[dict[str, Any], list[str], dict[str, str]]:
    """Frequency and priming: the arguments, notes for the user, and the settings refused."""
    arguments: dict[str, Any] = {}
    notes, refused = [], {}
    for theirs, ours in (("frq", "frequency"), ("prim", "prime")):
        for place, effect in (("resting", "rest"), ("weight", "weight"), ("post", "decision")):
            stem = f"{place}_{theirs}"
            if not any(name.startswith(stem) for name in given):
                continue
            on, decides = settings.switch(f"{stem}_on"), effect == "decision"
            strength = f"{stem}_constant" if decides else f"{stem}_scale"
            value, constant = settings.number(strength), settings.number(f"{stem}_constant", 1)
            arguments[f"{ours}_{effect}"] = value if on else None if decides else 0.0
            if not on:
                if value:
                    notes.append(f"{given[strength]} is not applied, because {stem}_on is false.")
            elif decides and value < 1:
                refused[strength if strength in given else f"{stem}_on"] = (
                    "the constant is 1 or more"
                )
            elif effect == "weight" and constant != 1:
                refused[f"{stem}_constant"] = "only 1"
            elif effect == "rest" and arguments.setdefault("rest_constant", constant) != constant:
                name = next(n for n in (f"{stem}_constant", "resting_frq_constant") if n in given)
                refused[name] = "frequency and priming share one constant"
    return arguments, notes, refused


def _vocabulary(path: Path, block: Element) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    if block.find("phonology") is not None:
        arguments["phonology"] = jtrace.phonology_in(path, block)
    if block.find("lexicon") is not None:
        arguments["lexicon"], primes = jtrace.lexicon_in(path, block, arguments.get("phonology"))
        if not any(entry.is_silence for entry in arguments["lexicon"]):
            arguments["silence_word"] = False  # jTRACE adds none
        jtrace.name_primes(path, primes)
    return arguments


def _stimuli(path: Path, root: Element) -> dict[str, str]:
    try:
        said = stimuli_in(path, root)
    except InputError:
        return {"the stimuli": "write them for model.run"}
    listed = ", ".join(said[:6]) + ", ..." * (len(said) > 6)
    return {f"modelInput = {listed}": "spokenword.files.read_stimuli"} if said else {}


def _script(root: Element, block: Element) -> dict[str, str]:
    """The steps of the script around the parameters, and where each goes."""
    frame = ("jt", "script", "instruction", "action", "query", "set-parameters", "description")
    steps, waiting = {}, [root]
    while waiting:
        element = waiting.pop()
        if element.tag in frame:
            waiting += reversed(element)
        elif element is not block and element.tag not in _STIMULI:
            waiting += reversed(element.findall("instruction"))
            value = text_of(element) if len(list(element.iter())) == 2 else ""
            step = f"<{element.tag}> {value[:40]}".removesuffix("n/a").strip()
            steps[step] = _ELSEWHERE.get(element.tag, "a step of the script: write it in Python")
            if element.tag == "set-alignment" and value.isdecimal():  # it counts positions
                steps[step] = f"align={3 * int(value)} of run.activations"
    return steps
