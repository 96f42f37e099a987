"""A model's rules are the methods of its parameters, so a subclass can change both."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, fields
from inspect import isfunction, signature, unwrap
from typing import Any, NoReturn

from spokenword.errors import InputError, unknown, warn
from spokenword.files.scripts import Script, read_script
from spokenword.language.lexicon import Lexicon
from spokenword.parameters import Parameters

RulesSource = type[Parameters] | str | Script | None


@dataclass(frozen=True, eq=False)
class Word:
    """What a rule can know of a word. Outside a rule, a field may be an array for many words."""

    length: Any
    """In phonemes."""
    mean_length: Any
    """Of all the words in the lexicon."""
    frequency: Any
    context: Any = 0.0
    """Its value in the run's `context`, or 0."""
    prime: Any = 0.0
    """Its value in the run's `primes`, or 0."""
    in_primed_run: Any = False

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a word has no {name}, but only {', '.join(self.__annotations__)}")

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("it cannot know which word it has. Single words out by context or weights")


def words_of(lexicon: Lexicon, context: Any = None, primes: Any = None) -> Word:
    """All of a lexicon's units at once."""
    mean = lexicon.lengths.mean() if lexicon.units else 1.0
    context, prime = (0.0 if each is None else each for each in (context, primes))
    return Word(lexicon.lengths, mean, lexicon.frequencies, context, prime, primes is not None)


def rule_names(published: type) -> list[str]:
    return [name for name, each in vars(published).items() if isfunction(each) and name[0] != "_"]


def choose_rules(source: RulesSource, published: Any, model: str, taken: Collection[str]) -> Any:
    """The subclass that `rules=` names, checked for slips that would look like a null result.

    taken: the names of the model's other arguments and options.
    """
    rules: Any = read_script(source) if isinstance(source, str) else source
    rules = rules.load() if isinstance(rules, Script) else rules
    if published not in getattr(rules, "__mro__", ()):
        raise InputError(
            f"rules must be a class that derives from sw.{model}.Rules, or name one as "
            f"file.py:Class, unlike {rules!r:.60}."
        )
    added = [each for each in reversed(rules.__mro__) if each not in published.__mro__]
    own = {name: value for each in added for name, value in vars(each).items() if name[:2] != "__"}
    mentioned = {name for value in own.values() for name in _mentions(value)}
    known, parameters = rule_names(published), {each.name: each for each in fields(rules)}
    for name, value in own.items():
        is_unused = name not in mentioned and name[0] != "_" and not hasattr(published, name)
        if name in parameters:
            if name in known or name in taken:
                raise InputError(
                    f"{name} is a rule or an argument. Give the parameter another name."
                )
            rules.check(name, parameters[name].default)
            if is_unused:
                warn(f"No rule of {rules.__name__} reads {name}.")
        elif name in known:
            _check_arguments(f"{rules.__name__}.{name}", value, getattr(published, name))
        elif is_unused and isfunction(value):
            error = unknown("rule", name, known, rules.__name__)
            raise InputError(f"{error}. If it is a helper, start its name with _.")
        elif is_unused and isinstance(value, int | float):
            warn(str(unknown("parameter", name, parameters, rules.__name__)))
    return rules


def _mentions(member: Any) -> Iterator[str]:
    """The names and text in a method's code."""
    function = unwrap(getattr(member, "fget", None) or getattr(member, "func", member))
    code = getattr(function, "__code__", member)
    if hasattr(code, "co_names"):
        yield from code.co_names
        for each in code.co_consts:
            yield from [each] if isinstance(each, str) else _mentions(each)


def _check_arguments(name: str, ours: Any, published: Any) -> None:
    """Arguments go by position, so one may have another name, but not another's."""
    usual = list(signature(published).parameters)
    try:
        given = signature(ours).bind(*usual).arguments
    except TypeError:
        given = {}
    if not given or any(key in usual and key != value for key, value in given.items()):
        raise InputError(f"The rule {name} must be a method of ({', '.join(usual)}).")
