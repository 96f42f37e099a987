"""A model's rules are the methods of its parameters, so a subclass can change both."""

from dataclasses import fields
from difflib import get_close_matches
from inspect import isfunction
from typing import Any, NamedTuple, TypeVar

from spokenword.errors import InputError, unknown
from spokenword.files.scripts import Script, read_script
from spokenword.parameters import Parameters

Chosen = TypeVar("Chosen", bound=Parameters)
RulesSource = type[Parameters] | str | Script | None


class Word(NamedTuple):
    """What a rule can know of a word."""

    length: float
    """In phonemes."""
    mean_length: float
    """Of all the words in the lexicon."""
    frequency: float
    context: float = 0.0
    """Its value in the run's `context`, or 0."""
    prime: float = 0.0
    """Its value in the run's `primes`, or 0."""
    in_primed_run: bool = False


def choose_rules(source: RulesSource, published: type[Chosen]) -> type[Chosen]:
    """The subclass that `rules=` names, checked for slips that would otherwise pass unseen."""
    rules: Any = read_script(source) if isinstance(source, str) else source
    rules = rules.load() if isinstance(rules, Script) else rules
    if rules is None or rules is published:
        return published
    if not isinstance(rules, type) or not issubclass(rules, published):
        raise InputError(
            f"rules must be a subclass of the model's Rules, or name one as file.py:Class. "
            f"Give the class itself, not {rules!r:.60}."
        )
    own = {
        name: value
        for each in reversed(rules.__mro__)
        if each not in published.__mro__
        for name, value in vars(each).items()
    }
    called = {name for each in own.values() if isfunction(each) for name in each.__code__.co_names}
    known = [name for name, each in vars(published).items() if isfunction(each) and name[0] != "_"]
    for name in own.keys() - called - set(dir(published)):
        valid = known if isfunction(own[name]) else published.names()
        if name not in rules.names() and get_close_matches(name, valid):
            raise unknown("rule" if valid is known else "parameter", name, valid, rules.__name__)
    for each in fields(rules):
        if each.name in known:
            raise InputError(f"{each.name} is a rule. Give the parameter another name.")
        if each.name in own and each.default is not None:
            rules.check(each.name, each.default)
    return rules
