"""Read and check a sweep's spec. Its paths are relative to its own folder."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from spokenword import files, limits
from spokenword.cli.models import as_value, read_lexicon, set_up, transcribe
from spokenword.cli.shards.measures import Measure, Script
from spokenword.cli.shards.plan import Plan
from spokenword.errors import InputError, unknown
from spokenword.files import phonologies
from spokenword.files.output import check_output
from spokenword.files.text import FilePath, as_path, fault, locate, read_bytes, read_text
from spokenword.parameters import LARGEST_SEED, check_whole

KEYS = (
    *("model", "lexicon", "phonology", "preset", "parameter_file", "parameters"),
    *("stimuli", "spelled", "grid", "repetitions", "seed", "shards", "measure", "output"),
)
USUAL_SHARDS, MOST_SHARDS = 8, 10_000
_SHIPPED = {"lexicon": files.SHIPPED_LEXICONS, "phonology": phonologies.SHIPPED}


class _Loader(yaml.BaseLoader):
    """Every value stays text, so that `no` and `null` can be words, and no key may come twice."""

    def compose_node(self, parent: Any, index: Any) -> Any:
        if self.check_event(yaml.AliasEvent):
            mark = self.get_mark()
            raise yaml.MarkedYAMLError(problem="aliases are not supported", problem_mark=mark)
        return super().compose_node(parent, index)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        mapping, seen = super().construct_mapping(node, deep), set()
        for key, _ in node.value:
            if key.value in seen:
                problem = f"{key.value} is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return mapping


def read_spec(source: FilePath) -> Plan:
    """The sweep that a YAML file describes, after a rehearsal."""
    path = locate(source)
    try:
        given = yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        advice = "Indent with spaces, and quote any stimulus that has [, ? or #."
        cause = f"Cannot read the YAML: {error.problem}. {advice if error.context else ''}"
        raise fault(path, line, cause.strip()) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise fault(path, None, f"Cannot read the YAML: {error}") from None
    try:
        return _Spec(path, given).plan()
    except InputError as error:
        raise fault(path, None, error) from None


class _Spec:
    def __init__(self, path: Path, given: Any) -> None:
        if not isinstance(given, dict):
            raise InputError("A spec has lines of `key: value`. See `spokenword sweep --help`.")
        for key in given:
            if key not in KEYS:
                raise unknown("key", key, KEYS)
        self.given = {key: value for key, value in given.items() if value not in ("", "~", "null")}
        for key, example in (("stimuli", '["-pl^g-"]'), ("output", "results.csv")):
            if not self.given.get(key):
                raise InputError(f"The spec needs {key}, such as `{key}: {example}`.")
        self.home, self.inputs = path.parent, [path]

    def plan(self) -> Plan:
        seed = self.whole("seed", 0, 0, LARGEST_SEED)
        settings = {key: as_value(key, each) for key, each in self.mapping("parameters").items()}
        sources = {
            key: self.source(key, self.given[key])
            for key in ("lexicon", "phonology", "parameter_file")
            if key in self.given
        }
        name, preset = (self.text("model") or "trace").lower(), self.text("preset")
        setup = set_up(name, settings, preset=preset, seed=seed, **sources)
        grid, labels = self.grid(setup.arguments["lexicon"].phonology)
        if both := sorted(grid.keys() & {*settings, *sources, *(["preset"] if preset else [])}):
            raise InputError(f"{both[0]} is both fixed and in the grid. Keep one of the two.")
        stimuli, measure = self.stimuli(), self.measure()
        repetitions = self.whole("repetitions", 1, 1, limits.TRIALS)
        shards = self.whole("shards", USUAL_SHARDS, 1, MOST_SHARDS)
        output = check_output(self.home / as_path(self.text("output") or ""), [".csv"], self.inputs)

        model = setup.build()
        spelled = as_value("spelled", self.given.get("spelled", "false"))
        if not isinstance(spelled, bool):
            raise InputError(f"spelled must be true or false, not {spelled!r}.")
        if spelled and "lexicon" in grid:
            raise InputError("Spelled stimuli need one lexicon, not a grid of them.")
        if spelled:
            stimuli = transcribe(model, stimuli, grid)
            if isinstance(measure, list):
                measure = [model.lexicon.spelt(word).name for word in measure]
        places = self.home.absolute(), output.absolute()
        plan = Plan(setup, stimuli, grid, labels, repetitions, seed, shards, measure, *places)
        plan.rehearse(model)
        return replace(plan, shards=min(shards, plan.trials))

    def text(self, key: str) -> str | None:
        return _text(key, self.given[key]) if key in self.given else None

    def whole(self, key: str, default: int, low: int, high: int) -> int:
        return check_whole(key, as_value(key, self.given.get(key, default)), low, high)

    def mapping(self, key: str) -> dict[str, Any]:
        if not isinstance(value := self.given.get(key, {}), dict):
            raise InputError(
                f"{key} must be a mapping, such as {{name: value}}, not {value!r:.60}."
            )
        return value

    def source(self, key: str, value: Any) -> str:
        """A shipped name, or the path of a file."""
        if _text(key, value) in (shipped := _SHIPPED.get(key, ())):
            return value
        self.inputs.append(locate(self.home / as_path(value), shipped))
        return os.path.join(self.home, as_path(value))  # keeps the ./ that makes "./trace" a file

    def stimuli(self) -> list[str]:
        if isinstance(listed := self.given["stimuli"], list):
            for place, stimulus in enumerate(listed, 1):
                if not isinstance(stimulus, str) or not stimulus:
                    raise InputError(f"Stimulus {place} reads as {stimulus!r:.60}. Quote it.")
            return listed
        return files.read_stimuli(self.source("stimuli", listed))

    def grid(self, phonology: Any) -> tuple[dict[str, list[Any]], dict[str, list[str]]]:
        grid: dict[str, list[Any]] = {}
        labels = {}
        for name, listed in self.mapping("grid").items():
            if not isinstance(listed, list) or not listed:
                example = f"`{name}: [0, 0.5]`"
                raise InputError(f"The grid needs a list, such as {example}, not {listed!r:.60}.")
            if name in _SHIPPED:
                labels[name], paths = listed, [self.source(name, each) for each in listed]
                grid[name] = [
                    read_lexicon(path, phonology)
                    if name == "lexicon"
                    else files.read_phonology(path)
                    for path in paths
                ]
            elif name == "preset":
                grid[name] = [None if each == "null" else _text(name, each) for each in listed]
            else:
                grid[name] = as_value(name, listed)
        return grid, labels

    def measure(self) -> Measure:
        value = self.given.get("measure", "summary")
        if value == "summary":
            return None
        if isinstance(value, list) and value:
            return [_text("Each word of the measure", word) for word in value]
        file, _, function = str(value).rpartition(":")
        if not file.endswith(".py"):
            forms = "summary, a list of words such as [plug, blood], or file.py:function"
            raise InputError(f"measure must be {forms}, not {value!r:.60}.")
        path = Path(self.source("measure", file))
        return Script(path.absolute(), function, read_bytes(path))


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str):
        raise InputError(f"{key} must be a name, not {value!r:.60}.")
    return value
