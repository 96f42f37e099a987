"""Traced rules inside a kernel.

To Numba, a program's arithmetic is a type and its numbers are a value. So a kernel is compiled once
for each form of the rules, and another parameter or constant needs no compiling.
"""

import hashlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import NativeValue, intrinsic, models, register_model, unbox
from numpy.typing import ArrayLike

from spokenword.engine import elementary, lanes
from spokenword.engine.tracing import INPUT, NUMBER, Node

TRAIT = "trait"
"""A leaf for a column of the table of what each word brings to the rules."""
_POINTER = ir.DoubleType().as_pointer()


class Code(NamedTuple):
    rules: tuple[tuple[str, tuple[Node, ...]], ...]
    """Each rule's name and nodes, whose leaves are numbered. The last node is its result."""
    fused: bool
    """Whether a product and a sum may be rounded once, which is quicker."""
    switches: tuple[str, ...] = ()
    """The optional parts of the kernel that are needed. Merely testing for one would slow it."""


class _ProgramType(types.Type):
    def __init__(self, code: Code) -> None:
        self.code = code
        super().__init__("rules" + hashlib.sha256(repr(code).encode()).hexdigest()[:16])


_type_of = cache(_ProgramType)
register_model(_ProgramType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _POINTER))


class Program:
    """What a kernel takes as its `rules`."""

    def __init__(self, code: Code, numbers: ArrayLike) -> None:
        self._numba_type_, self.numbers = _type_of(code), np.array(numbers)

    def with_switches(self, **switches: bool) -> "Program":
        code = self._numba_type_.code._replace(switches=tuple(filter(switches.get, switches)))
        return Program(code, self.numbers)

    @property
    def address(self) -> int:
        return self.numbers.ctypes.data


@unbox(_ProgramType)
def _unbox(kind: Any, program: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(program, "address")
    numbers = c.builder.bitcast(c.pyapi.long_as_voidptr(address), _POINTER)
    c.pyapi.decref(address)
    return NativeValue(numbers)


def _constant(builder: Any, numbers: Any, place: int) -> Any:
    """A load that LLVM may move out of a loop."""
    value = builder.load(builder.gep(numbers, [cgutils.intp_t(place)]))
    value.set_metadata("invariant.load", builder.module.add_metadata([]))
    return lanes.as_vector(builder, value)


def _trait(context: Any, builder: Any, kind: Any, word: Any, column: int) -> Any:
    """A word is (table, row). Lanes of words are (array, flat index, distance between traits)."""
    array, index, *stride = cgutils.unpack_tuple(builder, word)
    if stride:
        index = builder.add(index, builder.mul(stride[0], cgutils.intp_t(column)))
        return builder.load(lanes.vector_address(context, builder, kind, (array, index)), align=8)
    table = context.make_array(kind[0])(context, builder, array)
    row = cgutils.get_item_pointer(context, builder, kind[0], table, [index, index.type(0)])
    return _constant(builder, row, column)


def _operation(context: Any, builder: Any, name: str, fused: bool, *operands: Any) -> Any:
    def truth(bits: Any) -> Any:
        return builder.uitofp(bits, lanes.VECTOR)

    arithmetic = {"add": "fadd", "subtract": "fsub", "multiply": "fmul", "divide": "fdiv"}
    match name:
        case _ if name in arithmetic:
            return getattr(builder, arithmetic[name])(*operands, flags=["contract"] * fused)
        case "negative":
            return builder.fneg(*operands)
        case "absolute" | "floor" | "sqrt":
            return lanes.llvm(name.replace("absolute", "fabs"))(builder, *operands)
        case "greater" | "equal":
            return truth(builder.fcmp_ordered(">" if name == "greater" else "==", *operands))
        case "maximum" | "minimum":  # as in Python, a NaN that comes first is kept
            beats = builder.fcmp_ordered("<" if name == "maximum" else ">", *operands)
            return builder.select(beats, *reversed(operands))
        case "logical_not":
            return truth(builder.fcmp_ordered("==", *operands, lanes.ZERO))
        case "where":
            test, then, otherwise = operands
            return builder.select(builder.fcmp_unordered("!=", test, lanes.ZERO), then, otherwise)
    signature = lanes.LANES(*[lanes.LANES] * len(operands))
    return context.compile_internal(builder, getattr(elementary, name), signature, operands)


def _emit(name: str, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    (program, kinds), numbers = signature.args, arguments[0]
    given, values = cgutils.unpack_tuple(builder, arguments[1]), list[Any]()
    for kind, *operands in dict(program.code.rules)[name]:
        if kind == INPUT:
            value = lanes.as_vector(builder, given[operands[0]])
        elif kind == NUMBER:
            value = _constant(builder, numbers, *operands)
        elif kind == TRAIT:
            value = _trait(context, builder, kinds[-1], given[-1], *operands)
        else:
            vectors = (values[each] for each in operands)
            value = _operation(context, builder, kind, program.code.fused, *vectors)
        values.append(value)
    return values[-1]


def rule(name: str) -> Callable[..., Any]:
    """What a kernel calls, with its `rules` and then the rule's arguments, as lanes or floats."""

    def typed(typing: Any, program: Any, *arguments: Any) -> Any:
        signature = lanes.LANES(program, types.StarArgTuple.from_types(arguments))
        return signature, partial(_emit, name)

    return intrinsic(typed)


def switch(name: str) -> Callable[..., Any]:
    """What a kernel calls with its `rules`, for a truth value that is fixed as it compiles."""

    def typed(typing: Any, program: Any) -> Any:
        return types.boolean(program), lambda *_: cgutils.bool_t(name in program.code.switches)

    return intrinsic(typed)
