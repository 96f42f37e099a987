"""The stimuli that a jTRACE script presents, in this package's notation."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from spokenword.files.markup import line_of, text_of
from spokenword.files.text import fault
from spokenword.language.stimulus import continuum
from spokenword.phonemes import SILENCE

_CONTINUUM = re.compile(r"(\S)(\S)([2-9])")


def stimuli_in(path: Path, root: Element) -> list[str]:
    """Each stimulus once for each step that names it. Other loops only repeat them."""
    said = list(_inputs(path, root))
    if continua := list(root.iter("over-phoneme-continuum")):
        said = [step for loop in continua for each in said for step in _steps(path, loop, each)]
    if root.find(".//add-silence-to-input-edges") is not None:
        said = [SILENCE + each + SILENCE for each in said]
    spec = _CONTINUUM.fullmatch([*_values(root, "continuumspec"), ""][0])

    def blend(digit: re.Match[str]) -> str:
        if not spec or int(digit[0]) >= int(spec[3]):
            raise fault(path, None, f"{digit.string!r} has a step that no continuumSpec gives.")
        return continuum(f"[{spec[1]}/{spec[2]}]", int(spec[3]))[int(digit[0])]

    for each in said:
        if "{" in each:
            raise fault(path, None, f"{each!r} is a splice. Make it with Speech.splice.")
    return said if continua else [re.sub(r"\d", blend, each) for each in said]


def _values(root: Element, parameter: str) -> list[str]:
    """What a parameter is set to, the latest setting first."""
    found = []
    for element in root.iter():
        names = [element.find("name"), element.find("parameter-name")]
        if element.tag == parameter:
            found.append(text_of(element))
        elif any(text_of(name).lower() == parameter for name in names):
            found += [text_of(child) for child in element if child not in names]
    return [value for value in reversed(found) if value not in ("", "null")]


def _inputs(path: Path, root: Element) -> Iterator[str]:
    """A script's own inputs. The one in its parameters is a leftover, unless there is no other."""
    for loop in root.iter("over-eye-tracking-four-tuples"):
        raise fault(path, line_of(loop), "Eye-tracking displays cannot be read as stimuli.")
    steps = [
        element
        for element in root.iter()
        if element.tag == "set-input"
        or text_of(element.find("target-parameter")).lower() == "modelinput"
        or text_of(element.find("parameter-name")).lower() == "modelinput"
    ]
    for step in steps:
        source = root.find(".//lexicon") if step.tag == "use-the-current-lexicon" else step
        if source is None or step.tag == "use-a-saved-lexicon" or step.find(".//query") is not None:
            cause = "The stimuli come from outside this file. Read that lexicon, and use its words."
            raise fault(path, line_of(step), cause)
        tags = ("phonology", "phons", "text", "input")
        yield from (text_of(each) for each in source.iter() if each.tag in tags and not len(each))
    if not steps:
        yield from _values(root, "modelinput")[:1]


def _steps(path: Path, loop: Element, stimulus: str) -> list[str]:
    first, last, steps = (text_of(loop.find(tag)) for tag in ("from", "to", "number-of-steps"))
    if "?" not in stimulus or not steps.isdecimal():
        cause = f"A continuum needs a number of steps, and a ? in the input {stimulus!r}."
        raise fault(path, line_of(loop), cause)
    return continuum(stimulus.replace("?", f"[{first}/{last}]"), int(steps))
