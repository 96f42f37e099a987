"""The stimulus notation that every model shares.

Phonemes are separated by spaces or run together, when the longest symbol wins. `-` or `#` is
silence, `?` is noise, `[b/p]` is halfway between two phonemes, `[b/p 0.3]` is 30% of the way from
/b/ to /p/, and `<nasal>` is a mid-class. `ˈ` starts a strong syllable.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spokenword import limits
from spokenword.errors import InputError, unknown
from spokenword.parameters import check_number, check_whole
from spokenword.phonemes import (
    MID_CLASSES,
    SILENCE,
    STRESS_MARKS,
    longest_first,
    normalize,
    other_forms,
)

NOISE = "?"
RESERVED = "#?[]<>/"
_BLEND = re.compile(r"\[\s*([^\s/]+)\s*/\s*([^\s/]+?)(?:\s+(\d+\.?\d*|\.\d+))?\s*\]")


class Blend(NamedTuple):
    """An ambiguous segment, `share` of the way from the first sound to the second."""

    first: str
    second: str
    share: float


class Stimulus(NamedTuple):
    segments: list[str]
    """Each is a phoneme, silence, noise, a mid-class or a blend, in the notation."""
    strong: list[int]
    """The segments at which a strong syllable starts."""


class Notation:
    """Reads stimuli over one set of phonemes.

    `spare` symbols are valid too, but never win a match over the phonemes themselves.
    """

    def __init__(self, phonemes: Iterable[str], spare: Iterable[str] = ()) -> None:
        self.symbols = tuple(dict.fromkeys([*(own := list(phonemes)), *spare]))
        known = [*reversed(self.symbols), *MID_CLASSES, SILENCE, NOISE]
        # Plain letters that are no phonemes are more likely a spelling.
        forms = {a: b for a, b in other_forms(own).items() if a in self.symbols or not a.isascii()}
        self._plain = {normalize(symbol): symbol for symbol in known} | forms | {"#": SILENCE}
        # A spare symbol may be tried first unless the phonemes could spell it themselves.
        spelt = re.compile(f"(?:{'|'.join(longest_first(own))})+")
        tried = [
            symbol
            for symbol in (*self.symbols, *forms)
            if symbol in own or not spelt.fullmatch(symbol)
        ]
        brackets = [r"\[[^\[\]]{0,80}\]", r"<[^<>]{0,80}>"]
        self._token = re.compile(
            "|".join([*brackets, *longest_first(map(normalize, tried)), r"\S"])
        )

    def read(self, text: str) -> Stimulus:
        if not isinstance(text, str):
            raise InputError(f"A stimulus is text, such as '-pl^g-', not {text!r:.60}.")
        limits.check_count("characters in the stimulus", len(text), limits.STIMULUS_LENGTH)
        stimulus = Stimulus([], [])
        for match in self._token.finditer(normalize(text)):
            token = match[0]
            if token in self._plain:
                stimulus.segments.append(self._plain[token])
            elif token in STRESS_MARKS:
                stimulus.strong.append(len(stimulus.segments))
            elif token[0] == "<":
                raise unknown("mid-class", token, MID_CLASSES)
            elif token[0] == "[":
                self.blend(token)
                stimulus.segments.append(token)
            else:
                error = unknown("phoneme", token, self.symbols, f"the stimulus {text[:60]!r}")
                advice = (
                    ". A spelling must be transcribed first." * token.isascii() * token.isalpha()
                )
                raise InputError(f"{error}{advice}")
        if not stimulus.segments:
            raise InputError(
                "The stimulus is empty. Give at least one phoneme, or '-' for silence."
            )
        return stimulus

    def blend(self, segment: str) -> Blend:
        match = _BLEND.fullmatch(segment)
        if not match:
            raise InputError(f"Cannot read the segment {segment!r}. Write [b/p] or [b/p 0.3].")
        for sound in match.group(1, 2):
            if sound not in self._plain:
                raise unknown("phoneme", sound, self.symbols, repr(segment))
        share = check_number(f"The share in {segment}", float(match[3] or 0.5), 0, 1)
        return Blend(self._plain[match[1]], self._plain[match[2]], share)

    def replace(self, text: str, index: int, segment: str = NOISE) -> str:
        """The stimulus with one segment, counted from 0, replaced; by noise unless told."""
        segments, strong = self.read(text)
        segments[check_whole("index", index, -len(segments), len(segments) - 1)] = segment
        return write(segments, strong)

    def gates(self, text: str) -> list[str]:
        """The stimulus cut after each of its segments in turn."""
        marked = list(_with_stress(*self.read(text)))
        return [" ".join(marked[: end + 1]) for end in range(len(marked))]


def _with_stress(segments: Iterable[str], strong: Iterable[int]) -> Iterator[str]:
    starts = set(strong)
    return ("ˈ" * (index in starts) + segment for index, segment in enumerate(segments))


def write(segments: Iterable[str], strong: Iterable[int] = ()) -> str:
    """Segments as a stimulus, spaced so that it reads back the same."""
    return " ".join(_with_stress(segments, strong))


def between_silences(stimulus: str) -> str:
    """The stimulus with one silence at each end, so that its first sound is always segment 1."""
    if not isinstance(stimulus, str):
        raise InputError(f"A stimulus is text, such as '-pl^g-', not {stimulus!r:.60}.")
    return f"{SILENCE}{stimulus.strip('-# ')}{SILENCE}"


def continuum(stimulus: str, steps: int = 9) -> list[str]:
    """Stimuli in equal steps from the first phoneme of `[b/p]` to the second."""
    steps = check_whole("steps", steps, 2, 10_000)
    if not _BLEND.search(stimulus):
        raise InputError(f"A continuum needs a segment such as [b/p], and {stimulus!r} has none.")
    shares = [f"{step / (steps - 1):.6f}".rstrip("0").rstrip(".") for step in range(steps)]
    return [_BLEND.sub(rf"[\1/\2 {share}]", stimulus) for share in shares]
