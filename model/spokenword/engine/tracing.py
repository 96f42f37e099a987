"""Turn a rule, in ordinary Python, into a graph of arithmetic, by calling it with symbols.

Whatever is not a symbol (a parameter, a global, a helper function) is worked out by Python itself,
so the graph holds all that the rule depends on. Where the rule asks a symbol for a truth value, as
`if` and `max` do, it is called again for each answer, and the results are merged.
"""

import math
from collections.abc import Callable
from functools import reduce
from numbers import Real
from typing import Any, NoReturn

import numpy as np

Node = tuple[Any, ...]
"""A NumPy function's name and the indices of its operands; or a leaf's kind and its label."""
INPUT, WORD, NUMBER = LEAVES = ("input", "word", "number")
_MOST_DECISIONS, _MOST_PATHS = 40, 4000


class _Undecided(BaseException):
    """Not an Exception, so that a rule's own handlers let it pass."""


class Graph:
    """Nodes, each after its operands and each only once."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self.inputs: list[frozenset[str]] = []
        """The inputs below each node. One with none keeps its value through a run."""
        self.decided: dict[int, bool] = {}
        self._index: dict[Node, int] = {}
        self._paths = 0

    def add(self, *node: Any) -> int:
        if node[0] == "where" and self.nodes[node[1]] == ("greater", node[2], node[3]):
            node = ("maximum", node[3], node[2])
        elif node[0] == "where" and self.nodes[node[1]] == ("greater", node[3], node[2]):
            node = ("minimum", node[3], node[2])
        if node not in self._index:
            self._index[node] = len(self.nodes)
            self.nodes.append(node)
            below = () if node[0] in LEAVES else (self.inputs[each] for each in node[1:])
            self.inputs.append(frozenset(node[1:] if node[0] == INPUT else ()).union(*below))
        return self._index[node]

    def index(self, value: Any) -> int:
        if isinstance(value, Symbol):
            return value.index
        if isinstance(value, float | Real | np.bool_) or getattr(value, "shape", None) == ():
            return self.add(NUMBER, float(value))
        if value is None:
            raise TypeError("it gives None in place of a number. Is a return missing?")
        raise TypeError(f"a rule works on one unit's numbers, not on a {type(value).__name__}")

    def trace(self, call: Callable[[], Any]) -> int:
        """The node of a call's result."""
        self._paths = 0
        return self._explore(call, {})

    def _explore(self, call: Callable[[], Any], decided: dict[int, bool]) -> int:
        self.decided, self._paths = decided, self._paths + 1
        try:
            return self.index(call())
        except _Undecided as fork:
            [test] = fork.args
        then, otherwise = (self._explore(call, decided | {test: each}) for each in (True, False))
        return self._merge(test, then, otherwise, {})

    def decide(self, test: int) -> bool:
        if self.nodes[test][0] == "logical_not":
            return not self.decide(self.nodes[test][1])
        if test in self.decided:
            return self.decided[test]
        if len(self.decided) > _MOST_DECISIONS or self._paths > _MOST_PATHS:
            raise TypeError("it branches too often. Use np.where, and loops of a fixed length")
        raise _Undecided(test)

    def _merge(self, test: int, then: int, otherwise: int, done: dict[tuple[int, int], int]) -> int:
        """Choose as early as possible, so that what the two branches share is worked out once."""
        if then == otherwise:
            return then
        if (then, otherwise) not in done:
            (kind, *first), (other, *second) = self.nodes[then], self.nodes[otherwise]
            if kind == other != INPUT and self.inputs[then] and self.inputs[otherwise]:
                pairs = zip(first, second, strict=True)
                merged = self.add(kind, *(self._merge(test, *pair, done) for pair in pairs))
            else:
                merged = self.add("where", test, then, otherwise)
            done[then, otherwise] = merged
        return done[then, otherwise]


def _primitive(name: str) -> Callable[..., "Symbol"]:
    def apply(*operands: Any) -> "Symbol":
        graph = next(each.graph for each in operands if isinstance(each, Symbol))
        return Symbol(graph, graph.add(name, *map(graph.index, operands)))

    return apply


_where, _greater, _not = map(_primitive, ("where", "greater", "logical_not"))


def _power(base: Any, exponent: Any) -> Any:
    if isinstance(exponent, int) and 0 < exponent <= 8:
        return reduce(lambda product, _: product * base, range(exponent - 1), base)
    return _primitive("power")(base, exponent)


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{
        name: _primitive(name)
        for name in (
            *("add", "subtract", "multiply", "divide", "negative", "absolute", "floor", "sqrt"),
            *("exp", "log", "maximum", "minimum", "greater", "equal", "logical_not", "where"),
        )
    },
    "power": _power,
    "square": lambda a: a * a,
    "positive": lambda a: a,
    "sign": lambda a: (a > 0) - (a < 0),
    "log2": lambda a: np.log(a) / math.log(2),
    "log10": lambda a: np.log(a) / math.log(10),
    "log1p": lambda a: np.log(1 + a),
    "expm1": lambda a: np.exp(a) - 1,
    "tanh": lambda a: 1 - 2 / (np.exp(2 * a) + 1),
    "clip": lambda a, low, high: np.minimum(
        a if low is None else np.maximum(a, low), math.inf if high is None else high
    ),
    "less": lambda a, b: _greater(b, a),
    "less_equal": lambda a, b: _not(_greater(a, b)),
    "greater_equal": lambda a, b: _not(_greater(b, a)),
    "not_equal": lambda a, b: _not(np.equal(a, b)),
    "bitwise_and": lambda a, b: _where(a, b, 0),
    "bitwise_or": lambda a, b: _where(a, 1, b),
    "invert": _not,
}


class Symbol(np.lib.mixins.NDArrayOperatorsMixin):
    """A number that is not known until the model runs."""

    def __init__(self, graph: Graph, index: int) -> None:
        self.graph, self.index = graph, index

    def __array_ufunc__(self, function: Any, method: Any, *operands: Any, **options: Any) -> Any:
        if function.__name__ not in _FUNCTIONS:
            raise TypeError(
                f"a rule cannot use np.{function.__name__}. It can use arithmetic, comparisons, "
                "if, Python's max, min and abs, and NumPy's exp, log, sqrt, tanh, where and clip"
            )
        return _FUNCTIONS[function.__name__](*operands)  # `a += b` makes a new symbol

    def __array_function__(self, function: Any, kinds: Any, operands: Any, options: Any) -> Any:
        if options:
            raise TypeError(f"a rule must give the arguments of {function.__name__} by position")
        return self.__array_ufunc__(function, None, *operands)

    def __bool__(self) -> bool:
        return self.graph.decide(self.index)

    def __float__(self, *_: Any) -> NoReturn:
        raise TypeError(
            "it needs a value that is not known until the model runs. Use NumPy's functions, "
            "such as np.exp for math.exp, and choose between values with if"
        )

    __index__ = __hash__ = __round__ = __float__

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a rule's argument is one unit's number, and has no {name}")

    def __repr__(self) -> str:
        return "<a number that is not known until the model runs>"
