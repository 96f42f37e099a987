"""Run an experiment, and then again under each control that its claims name."""

import inspect
import io
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from spokenword.base.model import Model
from spokenword.errors import InputError, OscillationWarning
from spokenword.study.claims import Claim, Control

Experiment = Callable[..., Claim | Sequence[Claim]]


@contextmanager
def quietly() -> Iterator[None]:
    """For repeats, which would say all over again what the first run said."""
    with (
        warnings.catch_warnings(action="ignore", category=OscillationWarning),
        redirect_stdout(io.StringIO()),
    ):
        yield


def _claims(experiment: Experiment, models: Sequence[Model], options: Any) -> dict[str, Claim]:
    result = experiment(*models, **options)
    claims: list[Any] = list(result) if isinstance(result, list | tuple) else [result]
    if not claims or not all(isinstance(claim, Claim) for claim in claims):
        raise InputError(f"An experiment returns a Claim or a list of them, not {result!r:.80}.")
    by_id = {claim.id: claim for claim in claims}
    if len(by_id) < len(claims):
        raise InputError(f"Two claims share an id: {', '.join(claim.id for claim in claims)}.")
    return by_id


def _settable(model: Model) -> list[str]:
    return [*model.parameters.names(), *inspect.signature(type(model)).parameters]


def _under(
    control: Control, experiment: Experiment, models: Sequence[Model], options: Mapping[str, Any]
) -> dict[str, Claim]:
    keywords = list(inspect.signature(experiment).parameters)[len(models) :]
    valid = [*keywords, *(name for model in models for name in _settable(model))]
    for name in control.changes.keys() - valid:
        close = "".join(f" Did you mean {each!r}?" for each in get_close_matches(name, valid, 1))
        raise InputError(
            f"The control {control.name!r} changes {name}, which no model has.{close} To change "
            f"the experiment itself, give it that keyword: def experiment(model, {name}={name})."
        )
    given = {name: each for name, each in control.changes.items() if name in keywords}

    def lesioned(model: Model) -> Model:
        names = (control.changes.keys() - given).intersection(_settable(model))
        return model.replace(**{name: control.changes[name] for name in names}) if names else model

    with quietly():
        return _claims(experiment, [lesioned(model) for model in models], {**options, **given})


def controlled(
    experiment: Experiment,
    models: Sequence[Model],
    options: Mapping[str, Any] | None = None,
    every_control: bool = False,
) -> list[Claim]:
    """The experiment's claims, each with the outcomes of its controls.

    A claim of which no part holds is not put through them, unless `every_control` is asked for.
    """
    options = options or {}
    repeats: dict[str, dict[str, Claim]] = {}

    def with_outcomes(claim: Claim) -> Claim:
        outcomes = []
        for control in claim.controls if every_control or any(claim.parts.values()) else ():
            if (key := f"{control.name} {control.changes}") not in repeats:
                repeats[key] = _under(control, experiment, models, options)
            if claim.id not in repeats[key]:
                raise InputError(f"Under {control.name!r}, the experiment gives no {claim.id}.")
            outcomes.append(claim.under(control, repeats[key][claim.id]))
        return replace(claim, outcomes=outcomes)

    return [with_outcomes(claim) for claim in _claims(experiment, models, options).values()]
