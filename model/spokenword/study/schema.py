"""Check what a YAML file holds against a type, and say in words what is wrong."""

from dataclasses import fields
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, StrictBool, TypeAdapter, ValidationError

from spokenword.errors import InputError, unknown
from spokenword.parameters import check_whole
from spokenword.study.choice import from_text

Switch = Annotated[StrictBool, BeforeValidator(from_text)]
_NEEDS = {
    "string_type": "must be a name",
    "bool_type": "must be true or false",
    **dict.fromkeys(["dict_type", "dataclass_type"], "must be a mapping, such as {name: value}"),
    **dict.fromkeys(["list_type", "too_short"], "needs a list, such as [0, 0.5]"),
}
"""For each of pydantic's kinds of error."""


class Keys:
    """A dataclass whose fields are all the keys that a file may have."""

    __pydantic_config__ = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


def whole(low: int, high: int) -> BeforeValidator:
    return BeforeValidator(
        lambda value, info: check_whole(info.field_name, from_text(value), low, high)
    )


def validated(kind: Any, given: Any, where: str) -> Any:
    try:
        return TypeAdapter(kind).validate_python(given)
    except ValidationError as failure:
        error = failure.errors()[0]
    if error["type"] == "value_error":
        raise error["ctx"]["error"]
    if error["type"] in ("unexpected_keyword_argument", "invalid_key"):
        raise unknown("key", error["loc"][0], [each.name for each in fields(kind)], where)
    key = ": ".join(part for part in error["loc"] if isinstance(part, str)) or where.capitalize()
    need = _NEEDS.get(error["type"], error["msg"].removeprefix("Input "))
    raise InputError(f"{key} {need}, not {error['input']!r:.60}.")
