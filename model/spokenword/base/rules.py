"""A model's rules are the methods of its parameters, so a subclass can change both."""

from dataclasses import fields
from difflib import get_close_matches
from inspect import isfunction, signature
from typing import Any, NamedTuple, TypeVar

import numpy as np

from spokenword.errors import InputError, unknown
from spokenword.files.scripts import Script, read_script
from spokenword.language.lexicon import Lexicon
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

    def at(self, units: Any) -> "Word":
        """Some of the words that `words_of` gives."""
        fields: Any = self
        return Word(*(each[units] if np.ndim(each) else each for each in fields))


def words_of(lexicon: Lexicon, context: Any = None, primes: Any = None) -> Word:
    """All of a lexicon's units at once. Each field is an array, or else the same for all."""
    lengths: Any = lexicon.lengths
    frequencies: Any = lexicon.frequencies
    biases = (0.0 if each is None else each for each in (context, primes))
    mean = lengths.mean() if len(lengths) else 1.0
    return Word(lengths, mean, frequencies, next(biases), next(biases), primes is not None)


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
        if name not in rules.names() and get_close_matches(name, valid, cutoff=0.8):
            raise unknown("rule" if valid is known else "parameter", name, valid, rules.__name__)
    for name in (own.keys() & known) - set(rules.names()):
        usual = list(signature(getattr(published, name)).parameters)
        try:
            signature(own[name]).bind(*usual)
        except TypeError:
            form = f"{name}({', '.join(usual)})"
            raise InputError(f"The rule {rules.__name__}.{name} must be a method {form}.") from None
    for each in fields(rules):
        if each.name in known:
            raise InputError(f"{each.name} is a rule. Give the parameter another name.")
        if each.name in own:
            rules.check(each.name, each.default)
    return rules
