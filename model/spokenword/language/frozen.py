"""Objects that are wired as they are built, so that a later assignment could only mislead."""

import inspect
from abc import ABCMeta
from dataclasses import FrozenInstanceError
from typing import Any, ClassVar, NoReturn


class _FreezesOnceBuilt(ABCMeta):
    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        built = super().__call__(*arguments, **keywords)
        vars(built)["_is_frozen"] = True
        return built

    @property
    def __signature__(cls) -> Any:
        """What `help` shows, which would otherwise be that of `__call__`."""
        return inspect.signature(cls.__init__.__get__(cls))  # type: ignore[misc]


class Frozen(metaclass=_FreezesOnceBuilt):
    _is_frozen = False
    _remedy: ClassVar[str] = "Make a changed copy with model.replace(name=value)."

    def __setattr__(self, name: str, value: Any) -> None:
        if self._is_frozen:
            self._refuse(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse(name)

    def _refuse(self, name: str) -> NoReturn:
        kind = type(self).__name__
        raise FrozenInstanceError(f"Cannot change {name}: a {kind} is frozen. {self._remedy}")
