"""Read and check a sweep's spec. Its paths are relative to its own folder."""

from dataclasses import dataclass, field, fields, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import yaml
from annotated_types import MinLen

from spokenword import files, limits
from spokenword.cli.models import read_lexicon, set_up, transcribe
from spokenword.cli.shards.plan import Measure, Plan
from spokenword.errors import InputError
from spokenword.files.output import check_output
from spokenword.files.scripts import read_script
from spokenword.files.text import FilePath, as_path, fault, locate, read_text
from spokenword.parameters import LARGEST_SEED
from spokenword.registry import model_type
from spokenword.study.choice import NAMED, Choice, as_values, source
from spokenword.study.schema import Keys, Switch, validated, whole

_NOTHING = ("", "~", "null")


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
        if not isinstance(given, dict):
            raise InputError("A spec has lines of `key: value`. See `spokenword sweep --help`.")
        # A blank key takes its default, but a misspelt one is still refused.
        given = {k: v for k, v in given.items() if v not in _NOTHING or k not in _KEYS}
        return validated(Spec, given, "the spec").plan(path)
    except InputError as error:
        raise fault(path, None, error) from None


@dataclass(kw_only=True)
class Spec(Choice, Keys):
    stimuli: Any = None
    output: str = ""
    spelled: Switch = False
    grid: dict[str, Annotated[list[Any], MinLen(1)]] = field(default_factory=dict)
    repetitions: Annotated[int, whole(1, limits.TRIALS)] = 1
    seed: Annotated[int, whole(0, LARGEST_SEED)] = 0
    shards: Annotated[int, whole(1, 10_000)] = 8
    measure: Any = "summary"

    def plan(self, path: Path) -> Plan:
        home = path.parent
        for key, example in (("stimuli", '["-pl^g-"]'), ("output", "results.csv")):
            if not getattr(self, key):
                raise InputError(f"The spec needs {key}, such as `{key}: {example}`.")
        fixed = {*self.parameters, *(key for key in NAMED if getattr(self, key))}
        if both := sorted(self.grid.keys() & fixed):
            raise InputError(f"{both[0]} is both fixed and in the grid. Keep one of the two.")
        if self.spelled and "lexicon" in self.grid:
            raise InputError("Spelled stimuli need one lexicon, not a grid of them.")
        named = {key: values for key, values in self.grid.items() if key in NAMED}
        labels = validated(dict[str, list[str]], named, "the grid")

        setup = set_up(replace(self, rules=self._base_rules(home)), home)
        phonology = setup.arguments["lexicon"].phonology
        grid = as_values(self.grid)
        for key, names in labels.items():
            grid[key] = [_read(key, name, home, phonology) for name in names]
        model, stimuli, measure = setup.build(), self._stimuli(home), self._measure(home)
        if self.spelled:
            stimuli = transcribe(model, stimuli, grid)
            if isinstance(measure, list):
                measure = [model.lexicon.spelt(word).name for word in measure]
        names = [self.lexicon, self.phonology, self.parameter_file, self.stimuli]
        names += chain.from_iterable(labels.values())
        inputs = [home / as_path(name) for name in names if isinstance(name, str)]
        output = check_output(home / as_path(self.output), [".csv"], [path, *inputs])
        counts, places = (self.repetitions, self.seed, self.shards), (home, output)
        plan = Plan(setup, stimuli, grid, labels, *counts, measure, *map(Path.absolute, places))
        plan.rehearse(model)
        return replace(plan, shards=min(self.shards, plan.trials))

    def _base_rules(self, home: Path) -> str | None:
        """Of a grid's rules, the sweep starts from those that have the fixed parameters."""

        def known(name: str) -> int:
            kind = model_type(self.model.lower()).parameter_type(read_script(name, home))
            return len(self.parameters.keys() & kind.names())

        changed = [name for name in self.grid.get("rules", []) if name not in _NOTHING]
        return max(changed, key=known, default=self.rules)

    def _stimuli(self, home: Path) -> list[str]:
        if not isinstance(self.stimuli, list):
            return files.read_stimuli(home / as_path(self.stimuli))
        for place, stimulus in enumerate(self.stimuli, 1):
            if not isinstance(stimulus, str) or not stimulus:
                raise InputError(f"Stimulus {place} reads as {stimulus!r:.60}. Quote it.")
        return self.stimuli

    def _measure(self, home: Path) -> Measure:
        match self.measure:
            case "summary":
                return None
            case [_, *_]:
                return validated(list[str], self.measure, "each word of the measure")
            case str() if ".py" in self.measure:
                return read_script(self.measure, home)
        forms = "summary, a list of words such as [plug, blood], or file.py:function"
        raise InputError(f"measure must be {forms}, not {self.measure!r:.60}.")


_KEYS = [each.name for each in fields(Spec)]


def _read(key: str, name: str, home: Path, phonology: Any) -> Any:
    """What a name in the grid stands for."""
    if key == "lexicon":
        return read_lexicon(source(key, name, home), phonology)
    if key == "phonology":
        return files.read_phonology(source(key, name, home))
    if name in _NOTHING:
        return None
    return read_script(name, home) if key == "rules" else name
