"""exp, log and powers of lanes. LLVM would call the C library for each lane, ten times slower."""

import math

from numba.extending import register_jitable

from spokenword.engine.lanes import (
    Lanes,
    binary_exponent,
    if_positive,
    maximum,
    minimum,
    multiply_add,
    round_down,
    splat,
    two_to_the,
)

_LOG_2 = math.log(2)
_EXP_SERIES = tuple(1 / math.factorial(n) for n in reversed(range(13)))
_LOG_SERIES = tuple(2 / n for n in reversed(range(1, 22, 2)))
_WIDEST, _TINY, _HUGE = 708.0, 1e-307, 1e307


@register_jitable
def _polynomial(x: Lanes, coefficients: tuple[float, ...]) -> Lanes:
    total = splat(0.0)
    for coefficient in coefficients:
        total = multiply_add(total, x, coefficient)
    return total


@register_jitable
def exp(x: Lanes) -> Lanes:
    inside = minimum(_WIDEST, maximum(-_WIDEST, x))
    doublings = round_down(multiply_add(inside, 1 / _LOG_2, 0.5))
    value = _polynomial(multiply_add(doublings, -_LOG_2, inside), _EXP_SERIES)
    value = if_positive(x - _WIDEST, math.inf, value * two_to_the(doublings))
    return if_positive(-_WIDEST - x, 0.0, value)


@register_jitable
def log(x: Lanes) -> Lanes:
    doublings = binary_exponent(x * 2**0.5)
    near_one = x * two_to_the(0.0 - doublings)
    ratio = (near_one - 1.0) / (near_one + 1.0)
    value = multiply_add(doublings, _LOG_2, ratio * _polynomial(ratio * ratio, _LOG_SERIES))
    value = if_positive(x - _HUGE, math.inf, if_positive(_TINY - x, -math.inf, value))
    return if_positive(0.0 - x, math.nan, value)


@register_jitable
def power(x: Lanes, y: Lanes) -> Lanes:
    size = if_positive(abs(y), exp(y * log(abs(x))), 1.0)
    odd = y - 2.0 * round_down(y * 0.5)
    sign = if_positive(y - round_down(y), math.nan, 1.0 - 2.0 * odd)
    return if_positive(0.0 - x, sign * size, size)
