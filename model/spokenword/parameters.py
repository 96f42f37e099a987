"""Frozen, checked parameters: the base that each model's dataclass builds on."""

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, ClassVar, Self

import numpy as np

from spokenword.errors import InputError, unknown

FLOOR, CEILING = -0.3, 1.0
"""The range of activation in both papers."""


def check_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """The value as a finite float within [low, high], or an error that names it."""
    real = isinstance(value, float | int | Real) and not isinstance(value, bool)
    if real and abs(value) <= sys.float_info.max and low <= value <= high:
        return float(value)
    bounds = f" from {low:g} to {high:g}" if math.isfinite(low) or math.isfinite(high) else ""
    raise InputError(f"{name} must be a finite number{bounds}, not {value!r:.60}.")


def check_whole(name: str, value: Any, low: int, high: int) -> int:
    """The value as an int within [low, high], or an error that names it."""
    whole = isinstance(value, int | Integral) or (isinstance(value, float) and value.is_integer())
    if whole and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}.")


def check_switch(name: str, value: Any) -> bool:
    if isinstance(value, bool | np.bool_):
        return bool(value)
    raise InputError(f"{name} must be True or False, not {value!r}.")


def checked(default: Any, check: Callable[[str, Any], Any]) -> Any:
    """A field whose value passes through check(name, value)."""
    return field(default=default, metadata={"check": check})


def _bounded(within: Callable[..., float], default: float | None, low: float, high: float) -> Any:
    """A parameter accepts None only if that is its default."""

    def check(name: str, value: Any) -> float | None:
        return None if value is None and default is None else within(name, value, low, high)

    return checked(default, check)


def number(default: float | None, low: float, high: float) -> Any:
    return _bounded(check_number, default, low, high)


def whole(default: int | None, low: int, high: int) -> Any:
    return _bounded(check_whole, default, low, high)


def switch(default: bool = False) -> Any:
    return checked(default, check_switch)


@dataclass(frozen=True)
class Parameters:
    """A model's parameters. Every field is declared with one of this module's functions."""

    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    scalable: ClassVar[tuple[str, ...]] = ()
    """The parameters that the robustness map scales."""

    def __post_init__(self) -> None:
        for each in fields(self):
            object.__setattr__(self, each.name, self.check(each.name, getattr(self, each.name)))

    @classmethod
    def check(cls, name: str, value: Any) -> Any:
        """The value as the parameter would hold it, or an error if it is out of range."""
        return cls.__dataclass_fields__[name].metadata["check"](name, value)

    @classmethod
    def create(cls, preset: str | None = None, **values: Any) -> Self:
        """The defaults, overridden by the preset, overridden by the values."""
        preset = None if preset is None else str(preset)  # 1994 may come as a number
        if preset is not None and preset not in cls.presets:
            raise unknown("preset", preset, cls.presets)
        names = [each.name for each in fields(cls)]
        for name in values:
            if name not in names:
                raise unknown("parameter", name, names)
        return cls(**{**(cls.presets[preset] if preset else {}), **values})

    def replace(self, **changes: Any) -> Self:
        return self.create(**self.to_dict() | changes)

    def to_dict(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self)}
