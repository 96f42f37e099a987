"""A model's rules as traced arithmetic, which both the kernels and NumPy can run."""

import inspect
import linecache
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import FrozenInstanceError
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spokenword.base.rules import Word
from spokenword.engine.program import TRAIT, Code, Program
from spokenword.engine.tracing import INPUT, LEAVES, NUMBER, WORD, Graph, Node, Symbol
from spokenword.errors import InputError, is_users
from spokenword.parameters import Parameters

Signatures = Mapping[str, tuple[str, ...]]
"""The arguments of each rule. One that is called `word` is a `Word`, and comes last."""


class RuleError(InputError):
    def _render_traceback_(self) -> list[str]:
        """For Jupyter: the message has the user's line, and the other frames are all ours."""
        return f"InputError: {self}".splitlines()


@contextmanager
def blaming(rules: Parameters, name: str) -> Iterator[None]:
    """Any error in a rule becomes a short one, at the last line that the user wrote."""
    try:
        yield
    except Exception as error:
        code = getattr(inspect.unwrap(getattr(rules, name)), "__code__", None)
        places = [(code.co_filename, code.co_firstlineno)] if code else [("", 0)]
        for frame in traceback.extract_tb(error.__traceback__):
            if frame.filename == places[0][0] or is_users(frame.filename):
                places.append((frame.filename, frame.lineno or 0))
        file, line = places[-1]
        cause = f"{type(error).__name__}: " * (not isinstance(error, TypeError)) + str(error)
        if isinstance(error, FrozenInstanceError):
            cause = "it may not change its parameters, or remember anything"
        raise RuleError(
            f"The rule {type(rules).__name__}.{name} cannot run: {cause.rstrip('.')}.\n"
            f"  {Path(file).name}, line {line}: {linecache.getline(file, line).strip()}"
        ) from None


def repeatably(rule: Any, call: Callable[[], Any]) -> Any:
    """The result of a call that runs a rule. A user's is tried twice."""
    result = call()
    if not str(rule.__module__).startswith("spokenword.") and call() != result:
        raise TypeError("it gives another result each time, but may not draw or remember")
    return result


class Equations:
    """`value` runs a rule on arrays. A kernel runs it from `program`, with a table of `traits`.

    A trait is a part of a rule that depends on the word alone, and so is worked out only once.
    """

    def __init__(self, rules: Parameters, signatures: Signatures, fused: bool) -> None:
        self._signatures, self._graph = signatures, Graph()
        self._roots = {name: self._trace(rules, name) for name in signatures}
        self._traits: list[int] = []
        self._columns: dict[str, range] = {}
        numbers: list[float] = []
        code = tuple((name, self._linearize(name, numbers)) for name in signatures)
        self.program = Program(Code(code, fused), numbers)

    def _trace(self, rules: Parameters, name: str) -> int:
        graph = self._graph
        word: Any = (Symbol(graph, graph.add(WORD, field)) for field in Word.__annotations__)
        arguments = [
            Word(*word) if each == "word" else Symbol(graph, graph.add(INPUT, each))
            for each in self._signatures[name]
        ]
        with blaming(rules, name):
            call = partial(getattr(rules, name), *arguments)
            root = repeatably(call.func, lambda: graph.trace(call))
            if "step" in self._signatures[name] and "step" not in graph.inputs[root]:
                raise TypeError("it must scale its change by step, the share of a cycle to take")
        return root

    def _linearize(self, name: str, numbers: list[float]) -> tuple[Node, ...]:
        """Each use of a number gets its own place, so that equal ones do not change the form."""
        nodes: list[Node] = []
        placed: dict[int, int] = {}

        def place(index: int) -> int:
            kind, *operands = self._graph.nodes[index]
            if kind == NUMBER:
                nodes.append((NUMBER, len(numbers)))
                numbers.extend(operands)
            elif not self._graph.inputs[index]:
                nodes.append((TRAIT, len(self._traits)))
                self._traits.append(index)
            elif index in placed:
                return placed[index]
            elif kind == INPUT:
                nodes.append((INPUT, self._signatures[name].index(*operands)))
            else:
                nodes.append((kind, *[place(each) for each in operands]))
            placed[index] = len(nodes) - 1
            return placed[index]

        first = len(self._traits)
        place(self._roots[name])
        self._columns[name] = range(first, len(self._traits))
        return tuple(nodes)

    def _evaluate(self, roots: Iterable[int], leaves: Mapping[Node, Any], values: Any) -> list[Any]:
        """values: those of the nodes that are known already."""

        def value(index: int) -> Any:
            if index not in values:
                kind, *operands = node = self._graph.nodes[index]
                if kind in LEAVES:
                    found = operands[0] if kind == NUMBER else leaves[node]
                else:
                    found = getattr(np, kind)(*map(value, operands))
                values[index] = np.asarray(found, float)
            return values[index]

        with np.errstate(all="ignore"):  # both sides of a branch are worked out
            return [value(root) for root in roots]

    def value(self, name: str, *arguments: Any) -> NDArray[np.float64]:
        """A word is given as its row of `traits`, or words as their rows."""
        given = dict(zip(self._signatures[name], arguments, strict=True))
        known = dict(zip(self._traits, given.pop("word").T, strict=True)) if "word" in given else {}
        leaves = {(INPUT, label): value for label, value in given.items()}
        return self._evaluate([self._roots[name]], leaves, known)[0]

    def traits(self, words: Word) -> NDArray[np.float64]:
        """(word, trait), from a `Word` whose fields are arrays."""
        table = np.empty((np.size(words.length), len(self._traits)))
        leaves = {(WORD, field): value for field, value in vars(words).items()}
        for column, values in enumerate(self._evaluate(self._traits, leaves, {})):
            table[:, column] = values
        return table

    def columns(self, *names: str) -> list[int]:
        """The traits that these rules read."""
        return [column for name in names for column in self._columns[name]]

    def heeds(self, name: str, argument: str) -> bool:
        """Whether an argument reaches a rule's result, other than through a gain of 0."""
        reaches: list[bool] = []
        for kind, *operands in self._graph.nodes[: self._roots[name] + 1]:
            if kind in LEAVES:
                reaches.append([kind, *operands] == [INPUT, argument])
            else:
                is_zero = kind == "multiply" and (NUMBER, 0) in (
                    self._graph.nodes[each] for each in operands
                )
                reaches.append(not is_zero and any(reaches[each] for each in operands))
        return reaches[-1]

    @property
    def contents(self) -> list[Any]:
        """All that decides what the rules compute."""
        return [self._graph.nodes, self._roots]
