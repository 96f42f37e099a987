"""Short vectors for kernels: WIDTH floats that the processor works on at once.

The models' inner loops are too short for the compiler to vectorise well, so kernels `load` WIDTH
neighbouring units, write ordinary arithmetic on them, and `store` the result. A float mixes with
lanes as it does with a NumPy array. LLVM picks the instructions, so this runs on any processor.
Indices are neither checked nor wrapped: callers pad their arrays.
"""

import operator
from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any, TypeAlias

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8
Lanes: TypeAlias = Any
VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
ZERO = ir.Constant(VECTOR, None)
_BITS = ir.VectorType(ir.IntType(64), WIDTH)
_MANTISSA = _BITS([52] * WIDTH)


class _LanesType(types.Type):
    pass


LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def _pack(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(VECTOR, ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, cgutils.int32_t(lane))
    return vector


def as_vector(builder: Any, value: Any) -> Any:
    return value if value.type == VECTOR else _pack(builder, [value] * WIDTH)


def _define(arity: int, emit: Callable[..., Any], result: Any = LANES, known: Any = None) -> Any:
    """A function of lanes and floats for kernels, or a `known` one's meaning for lanes.

    emit(builder, *vectors) writes its code.
    """

    def function(*arguments: Any) -> Any:
        raise TypeError("Only compiled code has lanes.")

    signatures = [
        kinds
        for kinds in product((LANES, types.float64), repeat=arity)
        if LANES in kinds or not known
    ]

    def accept(*kinds: Any) -> Any:
        return result if kinds in signatures else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, *(as_vector(builder, value) for value in values))

    typers: Any = [lambda a: accept(a), lambda a, b: accept(a, b), lambda a, b, c: accept(a, b, c)]
    type_callable(known or function)(lambda context: typers[arity - 1])
    for kinds in signatures:
        lower_builtin(known or function, *kinds)(lower)
    return function


def llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        kind = ir.FunctionType(VECTOR, [VECTOR] * len(vectors))
        callee = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
        return builder.call(callee, vectors)

    return emit


def _any_above(builder: Any, a: Any, b: Any = ZERO) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", a, b), ir.IntType(WIDTH))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _across(combine: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, a: Any) -> Any:
        values = [builder.extract_element(a, cgutils.int32_t(lane)) for lane in range(WIDTH)]
        while len(values) > 1:  # in pairs, which the processor can work on at once
            values = list(map(partial(combine, builder), values[::2], values[1::2]))
        return values[0]

    return emit


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _two_to_the(builder: Any, whole: Any) -> Any:
    """Adding 2**52 leaves a whole number in a float's lowest bits."""
    biased = builder.fadd(whole, VECTOR([2.0**52 + 1023] * WIDTH))
    return builder.bitcast(builder.shl(builder.bitcast(biased, _BITS), _MANTISSA), VECTOR)


def _binary_exponent(builder: Any, positive: Any) -> Any:
    biased = builder.lshr(builder.bitcast(positive, _BITS), _MANTISSA)
    return builder.fsub(builder.sitofp(biased, VECTOR), VECTOR([1023.0] * WIDTH))


_define(2, ir.IRBuilder.fadd, known=operator.add)
_define(2, ir.IRBuilder.fadd, known=operator.iadd)
_define(2, ir.IRBuilder.fsub, known=operator.sub)
_define(2, ir.IRBuilder.fmul, known=operator.mul)
_define(2, ir.IRBuilder.fdiv, known=operator.truediv)
_define(1, llvm("fabs"), known=abs)
maximum = _define(2, _larger)
minimum = _define(2, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
if_positive = _define(3, lambda b, test, x, y: b.select(b.fcmp_ordered(">", test, ZERO), x, y))
any_above = _define(2, _any_above, types.boolean)
any_positive = _define(1, _any_above, types.boolean)
lane_sum = _define(1, _across(ir.IRBuilder.fadd), types.float64)
lane_max = _define(1, _across(_larger), types.float64)
multiply_add = _define(3, llvm("fmuladd"))
round_down = _define(1, llvm("floor"))
splat = _define(1, lambda builder, vector: vector)
two_to_the, binary_exponent = _define(1, _two_to_the), _define(1, _binary_exponent)


def _intrinsic(define: Callable[..., Any]) -> Callable[..., Any]:
    """Kernels call the result without its first argument, which is Numba's typing context."""
    return extending.intrinsic(define)


def _address(context: Any, builder: Any, kinds: Any, values: Any) -> Any:
    """The address of array[index], for the first two arguments. A lone index is a flat one."""
    array = context.make_array(kinds[0])(context, builder, values[0])
    if not isinstance(kinds[1], types.BaseTuple):
        return builder.gep(array.data, [context.cast(builder, values[1], kinds[1], types.intp)])
    parts = zip(cgutils.unpack_tuple(builder, values[1]), kinds[1].types, strict=True)  # type: ignore[attr-defined]
    index = [context.cast(builder, value, kind, types.intp) for value, kind in parts]
    return cgutils.get_item_pointer(context, builder, kinds[0], array, index)


def vector_address(*arguments: Any) -> Any:
    return arguments[1].bitcast(_address(*arguments), VECTOR.as_pointer())


@_intrinsic
def item(typing: Any, array: Any, index: Any) -> Any:
    """array[index], without the test for a negative index."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature.args, values))

    return array.dtype(array, index), emit


@_intrinsic
def following(typing: Any, index: Any) -> Any:
    """index + 1, hidden from LLVM, which would otherwise unroll a short loop and slow it down."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [index] = values
        kind, later = ir.FunctionType(index.type, [index.type]), builder.add(index, index.type(1))
        return builder.asm(kind, "", "=r,0", [later], side_effect=False)

    return types.int64(types.int64), emit


@_intrinsic
def is_raised(typing: Any, flag: Any) -> Any:
    """Whether another thread has set flag[0]. A plain read could be moved out of its loop."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        data = context.make_array(flag)(context, builder, values[0]).data
        return cgutils.is_not_null(builder, builder.load_atomic(data, "monotonic", 8))

    return types.boolean(flag), emit


@_intrinsic
def load(typing: Any, array: Any, index: Any) -> Any:
    """The WIDTH floats that start at array[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(vector_address(context, builder, signature.args, values), align=8)

    return LANES(array, index), emit


@_intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Write lanes to the WIDTH floats that start at array[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], vector_address(context, builder, signature.args, values), align=8)

    return types.none(array, index, LANES), emit


@_intrinsic
def add_to(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Add lanes to the WIDTH floats that start at array[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = vector_address(context, builder, signature.args, values)
        builder.store(builder.fadd(builder.load(address, align=8), values[2]), address, align=8)

    return types.none(array, index, LANES), emit


@_intrinsic
def gather(typing: Any, indices: Any, index: Any, table: Any) -> Any:
    """The table's entries at the WIDTH indices that start at indices[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, signature.args, values)
        rows = [builder.load(builder.gep(first, [cgutils.intp_t(i)])) for i in range(WIDTH)]
        places = [_address(context, builder, (table, indices.dtype), (values[2], r)) for r in rows]
        return _pack(builder, [builder.load(place) for place in places])

    return LANES(indices, index, table), emit
