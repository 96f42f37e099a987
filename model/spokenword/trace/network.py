"""TRACE's rules and connections, laid out as the kernels read them."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from spokenword.base.equations import Equations, blaming
from spokenword.base.rules import Word, words_of
from spokenword.errors import InputError
from spokenword.language.lexicon import Lexicon
from spokenword.language.phonology import Phonology
from spokenword.parameters import check_number
from spokenword.trace.engine.feature_layer import FeatureLinks
from spokenword.trace.engine.rules import SIGNATURES, Constants
from spokenword.trace.engine.word_layer import Words
from spokenword.trace.parameters import WIDEST_SPREAD
from spokenword.trace.rules import Rules
from spokenword.trace.shortcuts import Shortcuts


class Network:
    """What all the runs of one model share. `weights` has the connections that were replaced."""

    def __init__(
        self, k: Rules, lexicon: Lexicon, phonology: Phonology, weights: Mapping[str, NDArray]
    ) -> None:
        self._k, self._lexicon = k, lexicon
        self.equations = Equations(k, SIGNATURES, fused=True)
        self.shortcuts = Shortcuts(self.equations, k, phonology.weights.shape[2])
        spreads = (np.ones(len(phonology.dimensions)) * k.spread).tolist()
        self.links = _table(k, "link", 2)
        sides = {each: _table(k, "window", WIDEST_SPREAD, each) for each in set(spreads)}
        upward = weights.get("feature_weights", phonology.weights)
        self.features = _link_features(k, phonology, upward, np.array([*map(sides.get, spreads)]))
        index = [phonology.phonemes.index(phoneme) for phoneme in lexicon.phonemes]
        self.codes = np.array([*index, -1], np.int16)[lexicon.codes]
        """(unit, offset): each word's phonemes, and -1 past its end."""
        self.silence = next((i for i, unit in enumerate(lexicon.units) if unit.is_silence), -1)
        self.up, self.down = weights.get("links_up"), weights.get("links_down")
        self.usual_traits = traits = self.traits(words_of(lexicon))
        self._alike = self.equations.columns("resting_level", "word_net", "word_rivalry")
        feedback = self.equations.columns("word_feedback")
        # Feedback does not act on the word itself, so words that differ only in that can share a
        # unit, and send one by one.
        if _varying(traits, feedback).size and not _varying(traits, self._alike).size:
            self.down = np.ones(self.codes.shape) if self.down is None else self.down
        if self.down is None:
            self._alike += feedback
        switches = {"up": self.up is not None, "down": self.down is not None}
        self.program = self.equations.program.with_switches(**switches)

    def constants(self, traits: NDArray) -> tuple[float, ...]:
        """The kernels' `Constants`, after the number of steps, which each run chooses."""
        values = vars(self._k) | vars(self.shortcuts)
        values["direct_link"], values["adjacent_link"] = self.links
        values["words_silent_up_to"] = self.shortcuts.words_silent_up_to(traits)
        return tuple(float(values[name]) for name in Constants._fields[1:])

    def traits(self, words: Word) -> NDArray:
        """(unit, trait): what each word brings to the rules."""
        k, table = self._k, self.equations.traits(words)
        rests = self.equations.value("resting_level", table) + np.zeros(len(table))
        if (outside := ~((k.floor <= rests) & (rests <= k.ceiling))).any():
            raise InputError(
                f"{self._lexicon.units[outside.argmax()].word!r} would rest outside {k.floor:g} to "
                f"{k.ceiling:g}. Lower frequency_rest or prime_rest."
            )
        return table

    def group_words(self, units: NDArray, traits: NDArray) -> tuple[Words, NDArray]:
        """Lay out some of the lexicon's units. Also returns each row's place in `units`."""
        codes, traits = self.codes[units], traits[units]
        lengths = (codes >= 0).sum(1)
        # One-phoneme words stand alone, so that silence, in no longer word, splits no group.
        keys = np.column_stack(
            [lengths, codes[:, 0] * (lengths == 1), _varying(traits, self._alike)]
        )
        inputs = codes[:, :, None] if self.up is None else np.dstack([codes, self.up[units]])
        order = np.lexsort([*inputs.reshape(len(units), inputs[:1].size).T[::-1], *keys.T[::-1]])
        keys, codes, inputs, units = keys[order], codes[order], inputs[order], units[order]
        first = np.flatnonzero(np.diff(keys, axis=0, prepend=np.nan).any(1))
        shared = np.zeros(len(units), np.int64)
        shared[1:] = (inputs[1:] == inputs[:-1]).all(2).cumprod(1).sum(1)
        shared[first] = -1
        words = Words(
            units,
            codes[codes >= 0].astype(np.uint16),
            shared,
            np.append(first, len(units)),
            keys[first, 0].astype(np.int64),
            traits[order],
            *(_flat(each, units, codes) for each in (self.up, self.down)),
        )
        return words, order


def _varying(traits: NDArray, columns: list[int]) -> NDArray:
    chosen = traits.take(columns, 1)
    return chosen.compress((chosen != chosen[:1]).any(0), 1)


def _flat(weights: NDArray | None, units: NDArray, codes: NDArray) -> NDArray:
    """The kernel reads ahead by one word."""
    if weights is None:
        return np.zeros(0)
    return np.append(weights[units][codes >= 0], np.zeros(codes.shape[1]))


def _table(k: Rules, name: str, distances: int, *arguments: float) -> list[float]:
    with blaming(k, name):
        values = [getattr(k, name)(distance, *arguments) for distance in range(distances)]
        return [check_number("its result", value) for value in values]


def _link_features(k: Rules, phonology: Phonology, upward: NDArray, sides: NDArray) -> FeatureLinks:
    """sides: (dimension, distance), the window on either side of its centre."""
    reach = int(np.flatnonzero(sides.any(0)).max(initial=0))
    window = sides.take(abs(np.arange(-reach, reach + 1)), 1)
    energy, patterns = (window**2).sum(1)[:, None], phonology.weights
    upward = upward / np.where(energy > 0, energy, 1)
    if k.normalize_phoneme_input:
        own_input = (patterns**2).sum((1, 2), keepdims=True)
        upward = upward * own_input.mean() / np.where(own_input > 0, own_input, 1)
    upward, downward = (each.reshape(len(patterns), -1).T for each in (upward, patterns))
    feature, phoneme = np.nonzero((upward != 0) | (downward != 0))
    first = np.searchsorted(feature, np.arange(len(downward) + 1))
    return FeatureLinks(
        first, phoneme.copy(), upward[feature, phoneme], downward[feature, phoneme], window
    )
