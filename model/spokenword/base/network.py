"""What TRACE and Shortlist share: rules that a user can change, and kernels that run them."""

import hashlib
import warnings
from abc import abstractmethod
from functools import cached_property
from typing import Any

from spokenword.base.engine.oscillation import OSCILLATES, UNDEFINED
from spokenword.base.model import WordModel
from spokenword.base.rules import rule_names
from spokenword.errors import InputError, OscillationWarning


class NetworkModel(WordModel):
    """A word model whose kernels run its rules, which a user can change."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if strays := vars(cls).keys() & rule_names(cls.Rules):
            raise InputError(
                f"{strays.pop()} is a rule, which would do nothing here. Put it in a subclass of "
                f"sw.{cls.__mro__[1].__name__}.Rules, and pass that as rules=."
            )

    @property
    @abstractmethod
    def _theory(self) -> Any:
        """Plain data that differs whenever the rules compute something else."""

    @cached_property
    def _rules_name(self) -> str:
        rules = type(self.parameters)
        return "published" if rules is self.Rules else f"{rules.__name__} {digest(self._theory)}"

    @property
    def attrs(self) -> dict[str, Any]:
        return super().attrs | {"rules": self._rules_name}

    def _oscillates(self, status: int) -> bool:
        if status == UNDEFINED:
            raise InputError(
                f"The rules {type(self.parameters).__name__} gave an activation that is not a "
                "finite number. Do they divide by 0, or take the log or a root of a number below "
                "it? Inputs are 0 at first, and activations and net inputs can be negative."
            )
        return status == OSCILLATES

    def _warn_of_oscillation(self, name: str, substeps: int | None, remedy: str) -> None:
        message = (
            f"{name} oscillates with these settings (substeps={substeps}): its steps overshoot, so "
            f"time courses zigzag and the parse may depend on when it is read. {remedy}"
        )
        warnings.warn(message, OscillationWarning, stacklevel=2)


def digest(contents: Any) -> str:
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:8]
