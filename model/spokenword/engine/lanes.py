"""Short vectors for kernels: WIDTH floats that the processor works on at once.

The models' inner loops are too short for the compiler to vectorise well, so kernels `load` WIDTH
neighbouring units, write ordinary arithmetic on them, and `store` the result. A float mixes with
lanes as it does with a NumPy array. LLVM picks the instructions, so this runs on any processor.
Indices are neither checked nor wrapped: callers pad their arrays.
"""

import operator
from collections.abc import Callable
from functools import partial, reduce
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

WIDTH = 8
Lanes: TypeAlias = Any
_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_ZERO = ir.Constant(_VECTOR, None)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


# In Python these work on NumPy arrays, so a rule written with them runs compiled or not.
def maximum(a: Lanes, b: Lanes) -> Lanes:
    return np.maximum(a, b)


def minimum(a: Lanes, b: Lanes) -> Lanes:
    return np.minimum(a, b)


def if_positive(test: Lanes, then: Lanes, otherwise: Lanes) -> Lanes:
    return np.where(test > 0, then, otherwise)


def any_positive(a: Lanes) -> bool:
    return bool(np.any(a > 0))


def lane_sum(a: Lanes) -> float:
    return float(np.sum(a))


def lane_max(a: Lanes) -> float:
    return float(np.max(a))


def multiply_add(a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return a * b + c


def round_down(a: Lanes) -> Lanes:
    return np.floor(a)


def splat(value: float) -> Lanes:
    return np.full(WIDTH, value)


def _pack(builder: Any, values: list[Any]) -> Any:
    vector = ir.Constant(_VECTOR, ir.Undefined)
    for lane, value in enumerate(values):
        vector = builder.insert_element(vector, value, cgutils.int32_t(lane))
    return vector


def _define(
    function: Callable[..., Any], arity: int, emit: Callable[..., Any], result: Any = _lanes
) -> None:
    """Teach Numba a function of lanes and floats. emit(builder, *vectors) writes its code."""
    signatures = [
        kinds
        for kinds in product((_lanes, types.float64), repeat=arity)
        if _lanes in kinds or function is splat
    ]

    def accept(*kinds: Any) -> Any:
        return result if kinds in signatures else None

    typers: Any = [lambda a: accept(a), lambda a, b: accept(a, b), lambda a, b, c: accept(a, b, c)]
    type_callable(function)(lambda context: typers[arity - 1])

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        vectors = [v if v.type == _VECTOR else _pack(builder, [v] * WIDTH) for v in values]
        return emit(builder, *vectors)

    for kinds in signatures:
        lower_builtin(function, *kinds)(lower)


def _llvm(name: str) -> Callable[..., Any]:
    def emit(builder: Any, *vectors: Any) -> Any:
        kind = ir.FunctionType(_VECTOR, [_VECTOR] * len(vectors))
        callee = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{WIDTH}f64")
        return builder.call(callee, vectors)

    return emit


def _any_positive(builder: Any, a: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered(">", a, _ZERO), ir.IntType(WIDTH))
    return builder.icmp_unsigned("!=", bits, bits.type(0))


def _across(combine: Callable[..., Any]) -> Callable[..., Any]:
    def emit(builder: Any, a: Any) -> Any:
        values = [builder.extract_element(a, cgutils.int32_t(lane)) for lane in range(WIDTH)]
        return reduce(partial(combine, builder), values)

    return emit


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


for _operator in (operator.add, operator.iadd):
    _define(_operator, 2, ir.IRBuilder.fadd)
_define(operator.sub, 2, ir.IRBuilder.fsub)
_define(operator.mul, 2, ir.IRBuilder.fmul)
_define(maximum, 2, _larger)
_define(minimum, 2, lambda b, x, y: b.select(b.fcmp_ordered("<", x, y), x, y))
_define(if_positive, 3, lambda b, test, x, y: b.select(b.fcmp_ordered(">", test, _ZERO), x, y))
_define(any_positive, 1, _any_positive, types.boolean)
_define(lane_sum, 1, _across(ir.IRBuilder.fadd), types.float64)
_define(lane_max, 1, _across(_larger), types.float64)
_define(multiply_add, 3, _llvm("fmuladd"))
_define(round_down, 1, _llvm("floor"))
_define(splat, 1, lambda builder, vector: vector)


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


def _vector_address(*arguments: Any) -> Any:
    return arguments[1].bitcast(_address(*arguments), _VECTOR.as_pointer())


@_intrinsic
def item(typing: Any, array: Any, index: Any) -> Any:
    """array[index], without the test for a negative index."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_address(context, builder, signature.args, values))

    return array.dtype(array, index), emit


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
        return builder.load(_vector_address(context, builder, signature.args, values), align=8)

    return _lanes(array, index), emit


@_intrinsic
def store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Write lanes to the WIDTH floats that start at array[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        builder.store(values[2], _vector_address(context, builder, signature.args, values), align=8)

    return types.none(array, index, _lanes), emit


@_intrinsic
def add_to(typing: Any, array: Any, index: Any, value: Any) -> Any:
    """Add lanes to the WIDTH floats that start at array[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _vector_address(context, builder, signature.args, values)
        builder.store(builder.fadd(builder.load(address, align=8), values[2]), address, align=8)

    return types.none(array, index, _lanes), emit


@_intrinsic
def gather(typing: Any, indices: Any, index: Any, table: Any) -> Any:
    """The table's entries at the WIDTH indices that start at indices[index]."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, signature.args, values)
        rows = [builder.load(builder.gep(first, [cgutils.intp_t(i)])) for i in range(WIDTH)]
        places = [_address(context, builder, (table, indices.dtype), (values[2], r)) for r in rows]
        return _pack(builder, [builder.load(place) for place in places])

    return _lanes(indices, index, table), emit
