"""Checked values: a function's arguments, and the frozen parameters of a model."""

import math
import sys
from collections.abc import Mapping
from copy import copy
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from functools import cache
from numbers import Integral, Real
from typing import Annotated, Any, ClassVar, NoReturn, Self, dataclass_transform, get_type_hints

from annotated_types import Interval

from spokenword.errors import InputError, unknown

FLOOR, CEILING = -0.3, 1.0
"""The range of activation in both papers."""
LARGEST_SEED = 2**63 - 1


def between(low: float, high: float) -> Interval:
    return Interval(ge=low, le=high)


Share = Annotated[float, between(0, 1)]
Seed = Annotated[int, between(0, LARGEST_SEED)]


def expected(schema: Mapping[str, Any]) -> str:
    """What a JSON schema allows, in words."""
    low, high = schema.get("minimum", -math.inf), schema.get("maximum", math.inf)
    match schema:
        case {"anyOf": choices}:
            return ", or ".join(expected(each) for each in choices if each.get("type") != "null")
        case {"enum": choices}:
            return " or ".join(map(repr, choices))
        case {"type": "array", "items": each}:
            return f"a list of at least one value, each {expected(each)}"
        case {"type": "integer"}:
            return "a whole number" + f" from {low:,} to {high:,}" * (high - low < math.inf)
        case {"type": "number"} if low == -math.inf and high == math.inf:
            return "a finite number"
        case {"type": "number"}:
            return f"a {'finite ' * (high < math.inf)}number from {low:g} to {high:g}"
    return {"boolean": "True or False", "string": "text"}.get(schema.get("type", ""), "its type")


def _refusal(name: str, value: Any, schema: Mapping[str, Any]) -> InputError:
    return InputError(f"{name} must be {expected(schema)}, not {value!r:.60}.")


@cache
def _adapter(kind: Any) -> Any:
    from pydantic import TypeAdapter  # a run that changes no default need not wait for it

    return TypeAdapter(kind)


def check(name: str, value: Any, kind: Any) -> Any:
    """The value as this type holds it. A conversion may not change it: 3.0 is 3, but "3" is not."""
    given = value.tolist() if hasattr(value, "tolist") else value
    given = tuple(given) if isinstance(given, list | range) else given
    try:
        valid = _adapter(kind).validate_python(given)
        if valid == given and isinstance(valid, bool) == isinstance(given, bool):
            return valid
    except ValueError:
        pass
    raise _refusal(name, value, _adapter(kind).json_schema())


def check_number(name: str, value: Any, low: float = -math.inf, high: float = math.inf) -> float:
    """`check` for a finite float, quick enough for every run and every word."""
    real = isinstance(value, float | int | Real) and not isinstance(value, bool)
    if real and abs(value) <= sys.float_info.max and low <= value <= high:
        return float(value)
    raise _refusal(name, value, {"type": "number", "minimum": low, "maximum": high})


def check_whole(name: str, value: Any, low: int, high: int) -> int:
    """`check` for an int, as quick."""
    if isinstance(value, Integral) and not isinstance(value, bool) and low <= int(value) <= high:
        return int(value)
    return check(name, value, Annotated[int, between(low, high)])


@cache
def _kinds(owner: type) -> dict[str, Any]:
    """Each parameter's type as first declared, so that a new default keeps its range."""
    kinds: dict[str, Any] = {}
    for each in owner.__mro__:
        kinds |= get_type_hints(each, include_extras=True)
    return {each.name: kinds[each.name] for each in fields(owner)}


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
class Parameters:
    """A subclass is a frozen dataclass, whose values are checked against their annotations."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    scalable: ClassVar[tuple[str, ...]] = ()
    """The parameters that the robustness map scales."""
    variants: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Named changes to the model, under which the study repeats each claim."""

    def __init_subclass__(cls) -> None:
        for name in vars(cls).keys() & getattr(cls, "__dataclass_fields__", {}):
            cls.__annotations__.setdefault(name, Any)  # or a new default would be ignored
        dataclass(frozen=True, kw_only=True, eq=False)(cls)
        del cls.__setattr__, cls.__delattr__  # ours say what to do instead
        for each in fields(cls):
            if each.default is MISSING:
                raise InputError(f"The parameter {each.name} needs a default value.")

    def __post_init__(self) -> None:
        for each in fields(self):
            if (value := getattr(self, each.name)) is not each.default:
                vars(self)[each.name] = self.check(each.name, value)

    def __setattr__(self, name: str, value: Any = None) -> NoReturn:
        raise FrozenInstanceError(f"Cannot change {name}. Use model.replace({name}=...).")

    __delattr__ = __setattr__

    @property
    def _identity(self) -> tuple[Any, ...]:
        """A user's class may have other rules, so its values are not all that matters."""
        is_ours = str(self.__module__).startswith("spokenword.")
        return None if is_ours else type(self), *self.to_dict().items()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Parameters) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @classmethod
    def names(cls) -> list[str]:
        return [each.name for each in fields(cls)]

    @classmethod
    def check(cls, name: str, value: Any) -> Any:
        """The value as the parameter would hold it, or an error if it is out of range."""
        if value is None and cls.__dataclass_fields__[name].default is None:
            return None
        return check(name, value, _kinds(cls)[name])  # type: ignore[arg-type]

    @classmethod
    def create(cls, preset: str | None = None, **values: Any) -> Self:
        """The defaults, overridden by the preset, overridden by the values."""
        preset = None if preset is None else str(preset)  # 1994 may come as a number
        if preset is not None and preset not in cls.presets:
            raise unknown("preset", preset, cls.presets)
        if strangers := [name for name in values if name not in cls.names()]:
            if isinstance(getattr(cls, name := strangers[0], None), int | float):
                raise InputError(f"To make {name} a parameter, give it a type: {name}: float = ...")
            raise unknown("parameter", name, cls.names())
        return cls(**{**(cls.presets[preset] if preset else {}), **values})

    def replace(self, **changes: Any) -> Self:
        return self.create(**self.to_dict() | changes)

    def where_unset(self, **defaults: Any) -> Self:
        """A copy with these values, which the model has worked out, in place of None."""
        filled = copy(self)
        vars(filled).update({k: v for k, v in defaults.items() if getattr(self, k) is None})
        return filled

    def to_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.names()}
