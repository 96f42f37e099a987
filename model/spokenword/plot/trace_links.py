"""A subset of TRACE's units, and the weights that join them to one chosen unit."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from spokenword import limits
from spokenword.base.words import Names
from spokenword.errors import InputError, require, unknown
from spokenword.language.lexicon import as_list
from spokenword.parameters import check_whole
from spokenword.phonemes import SILENCE
from spokenword.plot.state import SEGMENT, unit_span

if TYPE_CHECKING:
    from spokenword.trace.model import Trace

MOST_SEGMENTS, MOST_UNITS = 12, 20
_CHAPTER_DIMENSIONS = ("vocalic", "diffuse", "acute")
_USAGE = '("phoneme", "k", 24), ("word", "k^p", 24) or ("feature", "vocalic", 8, 9)'


class Node(NamedTuple):
    layer: str
    kind: int
    """Its index among the dimensions, the phonemes or the lexicon's units."""
    slice: int
    value: int = 0
    """A feature's, counted from 1."""


class Subset:
    """The units to draw: some dimensions, phonemes and words, at every position in the input."""

    def __init__(
        self,
        model: Trace,
        stimulus: str,
        unit: tuple[Any, ...] | None,
        dimensions: Names = None,
        phonemes: Names = None,
        words: Names = None,
    ) -> None:
        require(model, "links_up", "model", "a TRACE model, such as sw.Trace()")
        self.model, self.speech = model, model.speech(stimulus)
        heard, phonology = self.speech.segments, model.phonology
        limits.check_count("segments for a network diagram", len(heard), MOST_SEGMENTS)
        self.slices = self.speech.last_peak + SEGMENT
        self.network, self._traits = model.network, model.network.usual_traits

        if dimensions is None:
            usual = set(_CHAPTER_DIMENSIONS) <= set(phonology.dimensions)
            dimensions = _CHAPTER_DIMENSIONS if usual else phonology.dimensions[:3]
        if phonemes is None:
            phonemes = [p for p in heard if p in phonology.phonemes and p != SILENCE]
        named = {"word": [] if words is None else words, "phoneme": phonemes, "feature": dimensions}
        self.kinds = {
            layer: [self._find(layer, name) for name in as_list(names)]
            for layer, names in named.items()
        }
        if words is None:
            picks = model.run(stimulus, seed=0).parse()
            self.kinds["word"] = [model.lexicon.find(pick.word) for pick in picks]
        self.chosen = None if unit is None else self._read(unit)
        if self.chosen:
            self.kinds[self.chosen.layer].append(self.chosen.kind)
        for layer, indices in self.kinds.items():
            self.kinds[layer] = list(dict.fromkeys(indices))
            limits.check_count(f"{layer}s for a network diagram", len(set(indices)), MOST_UNITS)

    def _find(self, layer: str, name: str) -> int:
        if layer == "word":
            return self.model.lexicon.find(name)
        phonology = self.model.phonology
        valid = phonology.phonemes if layer == "phoneme" else phonology.dimensions
        if name not in valid:
            raise unknown("phoneme" if layer == "phoneme" else "dimension", name, valid)
        return valid.index(name)

    def _read(self, unit: Any) -> Node:
        match unit:
            case ["feature", name, value, at]:
                value = check_whole("The value", value, 1, self.values)
                at = check_whole("The slice", at, 0, self.slices - 1)
                return Node("feature", self._find("feature", name), at, value)
            case ["phoneme" | "word" as layer, name, at]:
                if at not in range(3, self.slices - 2, 3):
                    raise InputError(
                        f"A {layer} unit is centred on slice 3, 6, ... {self.slices - 3}, "
                        f"not on {at!r}."
                    )
                node = Node(layer, self._find(layer, name), int(at))
                self.slices = max(self.slices, self.span(node)[1])
                return node
        raise InputError(f"unit must be like {_USAGE}, not {unit!r:.60}.")

    @property
    def values(self) -> int:
        return self.model.phonology.weights.shape[2]

    def name(self, layer: str, index: int) -> str:
        if layer == "word":
            return self.model.lexicon.units[index].word
        phonology = self.model.phonology
        return (phonology.phonemes if layer == "phoneme" else phonology.dimensions)[index]

    def span(self, node: Node) -> tuple[int, int]:
        if node.layer == "feature":
            return node.slice, node.slice + 1
        length = self.model.lexicon.lengths[node.kind] if node.layer == "word" else 1
        return unit_span(node.slice, int(length))

    def nodes(self, layer: str, index: int) -> Iterator[Node]:
        if layer == "feature":
            for value in range(1, self.values + 1):
                yield from (Node(layer, index, at, value) for at in range(self.slices))
        else:
            placed = (Node(layer, index, at) for at in range(3, self.slices, 3))
            yield from (node for node in placed if self.span(node)[1] <= self.slices)

    def heard(self, node: Node) -> float:
        if node.layer != "feature" or node.slice >= len(self.speech.values):
            return 0.0
        return float(self.speech.values[node.slice, node.kind, node.value - 1])

    def link(self, sender: Node, receiver: Node) -> float:
        """How the receiver's net input changes if the sender alone has an output of 1."""
        rule, sums = self.network.equations.value, self._sums(sender, receiver)
        if not any(sums):
            return 0.0
        if sender.layer == "word":
            sent = "word_rivalry" if receiver.layer == "word" else "word_feedback"
            sums = [each * rule(sent, 1, self._traits[sender.kind]) for each in sums]
        name = f"{receiver.layer}_net"
        word = [self._traits[receiver.kind]] if receiver.layer == "word" else []
        return float(rule(name, *sums, *word) - rule(name, 0, 0, 0, *word))

    def _sums(self, sender: Node, receiver: Node) -> list[Any]:
        """What the sender adds to each argument of the receiver's rule."""
        match sender.layer, receiver.layer:
            case "feature", "phoneme":
                return [self._feature_link(sender, receiver, "upward"), 0, 0]
            case "phoneme", "feature":
                return [0, self._feature_link(receiver, sender, "downward"), 0]
            case "phoneme", "word":
                return [*self._word_links(sender, receiver, self.network.up), 0]
            case "word", "phoneme":
                return [0, self._word_links(receiver, sender, self.network.down)[0], 0]
        if sender.layer != receiver.layer or sender == receiver:
            return []
        if sender.layer == "feature":
            return [0, 0, sender[:3] == receiver[:3]]
        starts, ends = zip(self.span(sender), self.span(receiver), strict=True)
        return [0, 0, max(0, min(ends) - max(starts)) / 3]

    def _feature_link(self, feature: Node, phoneme: Node, direction: str) -> float:
        links = self.network.features
        window, cell = links.window[feature.kind], feature.kind * self.values + feature.value
        offset = feature.slice - phoneme.slice + len(window) // 2
        own = slice(links.first[cell - 1], links.first[cell])
        weights = getattr(links, direction)[own][links.phoneme[own] == phoneme.kind]
        return weights.sum() * window[offset] if 0 <= offset < len(window) else 0.0

    def _word_links(self, phoneme: Node, word: Node, weights: Any) -> tuple[float, float]:
        """From the places where the word has this phoneme, and from those where it has another."""
        matching = mismatching = 0.0
        for place, code in enumerate(self.network.codes[word.kind]):
            apart = abs(phoneme.slice - word.slice - SEGMENT * place) // 3
            link = self.network.links[apart] if apart < 2 and code >= 0 else 0.0
            if code == phoneme.kind:
                matching += link * (1 if weights is None else weights[word.kind, place])
            else:
                mismatching += link
        return matching, mismatching

    def weights(self, node: Node) -> tuple[float, float]:
        """To the node from the chosen unit, and back."""
        if self.chosen is None:
            return 0.0, 0.0
        return self.link(self.chosen, node) + 0.0, self.link(node, self.chosen) + 0.0


def trace_network_data(
    model: Trace,
    stimulus: str,
    unit: tuple[Any, ...] | None = None,
    *,
    dimensions: Names = None,
    phonemes: Names = None,
    words: Names = None,
) -> pd.DataFrame:
    """A row per unit that `trace_network` draws, less the features with no input or link.

    `from_chosen` and `to_chosen` are the weights between it and `unit`. Inhibition is negative.
    """
    subset = Subset(model, stimulus, unit, dimensions, phonemes, words)
    rows = []
    for layer, indices in subset.kinds.items():
        for node in (node for index in indices for node in subset.nodes(layer, index)):
            numbers = (subset.heard(node), *subset.weights(node))
            if layer != "feature" or any(numbers) or node == subset.chosen:
                where = (node.value or None, node.slice, *subset.span(node))
                rows.append((layer, subset.name(*node[:2]), *where, *numbers))
    place = ["layer", "unit", "value", "slice", "start", "end"]
    frame = pd.DataFrame(rows, columns=[*place, "input", "from_chosen", "to_chosen"])
    return frame.astype({"value": "Int64"})
