"""The lexicon: words, their pronunciations and their frequencies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from spokenword import limits
from spokenword.errors import InputError, unknown, warn
from spokenword.language import stimulus
from spokenword.language.entry import Entry, Name, Words, as_entries
from spokenword.language.frozen import Frozen
from spokenword.language.transcription import notations
from spokenword.language.transcription.reading import Style
from spokenword.language.transcription.symbols import reserved_fault
from spokenword.parameters import LARGEST_SEED, check_number, check_whole
from spokenword.phonemes import (
    SILENCE,
    STRESS_MARKS,
    alphabet_of,
    is_whole_english,
    normalize,
    split_symbols,
)

if TYPE_CHECKING:
    import pandas as pd

    from spokenword.language.phonology import Phonology


class Lexicon(Frozen):
    """An ordered list of entries. Entries that share a pronunciation share a unit.

    Build one from entries, pronunciations, a mapping of spelling to pronunciation, or a table;
    `read_lexicon` reads one from a file. `phonology` gives TRACE the features of its phonemes.
    `spaced` and `notation` are as in `read_lexicon`.
    """

    _remedy = "Make a changed copy with with_words, without or sw.Lexicon."

    def __init__(
        self,
        words: Words = (),
        name: str = "",
        phonology: Phonology | None = None,
        *,
        spaced: bool | None = None,
        notation: str | None = None,
    ) -> None:
        self.name, self.phonology = name, phonology
        notation = notations.check_name(notation)
        style = Style(phonology.phonemes if phonology else (), spaced=spaced, notation=notation)
        self.entries = tuple(as_entries(words, style))
        spoken = sum([entry.phonemes != (SILENCE,) for entry in self.entries])
        limits.check_count("words in the lexicon", spoken, limits.WORDS)
        self._unit_of: dict[tuple[str, ...], int] = {}
        units: list[Entry] = []
        homophones: dict[int, list[Entry]] = {}
        for entry in self.entries:
            unit = self._unit_of.setdefault(entry.phonemes, len(units))
            if unit == len(units):
                units.append(entry)
            else:
                homophones.setdefault(unit, [units[unit]]).append(entry)
        self.phonemes = tuple(sorted(set(chain.from_iterable(self._unit_of))))
        self._check()
        for unit, entries in homophones.items():
            units[unit] = _merged(entries)
        self.units = tuple(units)
        """One entry per pronunciation, with its commonest spelling and its summed frequency."""

    def _check(self) -> None:
        limits.check_count("different phonemes", len(self.phonemes), limits.PHONEMES)
        for phoneme in self.phonemes:
            if cause := reserved_fault(phoneme):
                word = next(entry.word for entry in self.entries if phoneme in entry.phonemes)
                raise InputError(f"The word {word[:60]!r}: {cause}")
        for word, phonemes, frequency, _ in self.entries:
            if not phonemes:
                raise InputError(f"The word {word!r} has no pronunciation.")
            if len(phonemes) > limits.WORD_LENGTH:
                limits.check_count(f"phonemes in {word[:30]!r}", len(phonemes), limits.WORD_LENGTH)
            if not isinstance(frequency, float) or not 0 <= frequency < np.inf:
                check_number(f"The frequency of {word!r}", frequency, 0)

    def __len__(self) -> int:
        return len(self.entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and (
            self._by_sound(word) is not None or bool(self._by_spelling(word))
        )

    def __repr__(self) -> str:
        return f"<Lexicon {self.name}: {len(self):,} entries, {len(self.phonemes)} phonemes>"

    @cached_property
    def words(self) -> tuple[Entry, ...]:
        """The units, without the silence word."""
        return tuple(unit for unit in self.units if not unit.is_silence)

    @cached_property
    def notation(self) -> stimulus.Notation:
        """Stimuli may use any phoneme of the lexicon's alphabet, whether or not a word has it."""
        return stimulus.Notation(self.phonemes, alphabet_of(self.phonemes))

    @cached_property
    def lengths(self) -> NDArray[np.int64]:
        """Each unit's length in phonemes."""
        return np.array([len(unit.phonemes) for unit in self.units], np.int64)

    @cached_property
    def spellings(self) -> NDArray[np.object_]:
        return np.array([unit.word for unit in self.units], object)

    @cached_property
    def pronunciations(self) -> NDArray[np.object_]:
        return np.array([unit.pronunciation for unit in self.units], object)

    @cached_property
    def frequencies(self) -> NDArray[np.float64]:
        return np.array([unit.frequency for unit in self.units], float)

    @cached_property
    def codes(self) -> NDArray[np.int64]:
        """(unit, offset): each phoneme's index in `phonemes`, and -1 past the word's end."""
        index = {phoneme: code for code, phoneme in enumerate(self.phonemes)}
        codes = np.full((len(self.units), self.lengths.max(initial=1)), -1)
        inside = np.arange(codes.shape[1]) < self.lengths[:, None]
        codes[inside] = list(map(index.__getitem__, chain.from_iterable(self._unit_of)))
        return codes

    @cached_property
    def _spelt(self) -> dict[str, Entry]:
        exact = {entry.word: entry for entry in reversed(self.entries)}
        return {word.casefold(): entry for word, entry in exact.items()} | exact

    @cached_property
    def _run_together(self) -> dict[str, int]:
        return {
            normalize("".join(phonemes)): unit for phonemes, unit in reversed(self._unit_of.items())
        }

    def _by_spelling(self, word: str) -> Entry | None:
        return self._spelt.get(word) or self._spelt.get(word.casefold())

    @cached_property
    def _homographs(self) -> dict[str, list[Entry]]:
        """The other entries with a spelling, after its first, where they sound different."""
        others: dict[str, list[Entry]] = {}
        for entry in self.entries:
            if entry.phonemes != self._spelt[entry.word].phonemes:
                others.setdefault(entry.word, []).append(entry)
        return others

    def _by_sound(self, word: str) -> int | None:
        if isinstance(word, Name):
            return self._unit_of.get(word.phonemes)
        text = normalize(word).replace("#", SILENCE).strip("/ ")
        text = text.translate(dict.fromkeys(map(ord, STRESS_MARKS)))
        heard = tuple(text.split() if " " in text else split_symbols(text, self.phonemes))
        return self._unit_of.get(heard, self._run_together.get("".join(heard)))

    def find(self, word: str) -> int:
        """The index in `units` of a pronunciation or a spelling. It may not be one of each."""
        unit = self._by_sound(word) if isinstance(word, str) else None
        if unit is None:
            if not isinstance(word, str) or not self._by_spelling(word):
                raise unknown("word", word, self._spelt, f"the lexicon {self.name}".strip())
            return self._unit_of[self.spelt(word).phonemes]
        said = self.units[unit]
        if word in self._spelt and not isinstance(word, Name):
            spelt = [self._spelt[word], *self._homographs.get(word, [])]
            if all(each.phonemes != said.phonemes for each in spelt):
                raise InputError(
                    f"{word!r} is both the spelling of {word} and the pronunciation of "
                    f"{said.word}. For {word}, write '/{spelt[0].pronunciation}/'. "
                    f"For {said.word}, write '/{said.pronunciation}/'."
                )
        return unit

    def spelt(self, word: str) -> Entry:
        """The first entry with this spelling or, failing that, the unit with this pronunciation."""
        entry = self._by_spelling(word)
        if entry is None or (isinstance(word, Name) and word.phonemes in self._unit_of):
            return self.unit(word)
        if others := self._homographs.get(entry.word):
            warn(
                f"{word!r} is taken to be /{entry.pronunciation}/. For the other word that is "
                f"spelt so, write '/{''.join(others[0].phonemes)}/'."
            )
        return entry

    def unit(self, word: str) -> Entry:
        return self.units[self.find(word)]

    def per_unit(self, name: str, values: Mapping[str, float], low: float, high: float) -> NDArray:
        """A value for each unit from a mapping of words to numbers; 0 for words left out."""
        if not hasattr(values, "items"):
            raise InputError(f"{name} must map words to numbers, not be {values!r:.60}.")
        spread = np.zeros(len(self.units))
        for word, value in values.items():
            spread[self.find(word)] = check_number(f"{name} of {word!r}", value, low, high)
        return spread

    def transcribe(self, text: str, stress: bool = False) -> str:
        """The stimulus for words separated by spaces. Silence and a lone `?` pass through."""
        if not isinstance(text, str):
            raise InputError(
                f"transcribe takes one text, such as 'ship inquiry', not {text!r:.60}."
            )
        parts: list[str] = []
        for token in text.split():
            word = token if self._by_spelling(token) else token.strip("-#")
            if set(token) <= set("-#?"):
                parts += token
            else:
                before, _, after = token.partition(word)
                entry = self.spelt(word)
                spoken = stimulus.write(entry.phonemes, entry.strong if stress else ())
                parts += [*before, spoken, *after]
        return " ".join(parts)

    def warn_if_spelt(self, text: object) -> None:
        """A spelling whose letters are all phonemes would be heard as some other sound."""
        word = text.strip("-# ") if isinstance(text, str) else ""
        if len(word) > 1 and word in self._spelt and self._by_sound(word) is None:
            warn(
                f"{word!r} is read as phonemes, but the word spelt so is "
                f"/{self._spelt[word].pronunciation}/. For the word, run "
                f"model.lexicon.transcribe({text!r}). For these phonemes, put spaces between them."
            )

    def sample(self, count: int, seed: int | None = None, length: int | None = None) -> list[Entry]:
        """Different words drawn at random, of one length if given. All of them, if too few."""
        pool = self.words
        if length is not None:
            length = check_whole("length", length, 1, limits.WORD_LENGTH)
            pool = self._of_lengths(pool, length, length)
        count = min(check_whole("count", count, 0, 10**9), len(pool))
        return [pool[i] for i in _generator(seed).choice(len(pool), count, replace=False)]

    def shuffled(
        self, seed: int | None = None, shortest: int = 1, longest: int = limits.WORD_LENGTH
    ) -> list[Entry]:
        """The words of so many phonemes, in a random order that is the same whatever the limits."""
        shortest = check_whole("shortest", shortest, 1, 10**9)
        longest = check_whole("longest", longest, shortest, 10**9)
        return list(self._of_lengths(self.sample(len(self), seed), shortest, longest))

    def _of_lengths(self, words: Iterable[Entry], shortest: int, longest: int) -> tuple[Entry, ...]:
        kept = tuple(word for word in words if shortest <= len(word.phonemes) <= longest)
        if self.words and not kept:
            wanted = f"{shortest} to {longest}" if shortest < longest else shortest
            lengths = ", ".join(map(str, sorted({len(word.phonemes) for word in self.words})))
            raise InputError(
                f"No word in the lexicon has {wanted} phonemes. "
                f"Ask for one of its lengths ({lengths}), or use a larger lexicon."
            )
        return kept

    def sample_sequences(
        self, count: int, words: int, seed: int | None = None
    ) -> list[list[Entry]]:
        """Sequences of so many words, each drawn at random from the whole lexicon."""
        shape = check_whole("count", count, 0, 10**7), check_whole("words", words, 1, 10**7)
        limits.check_count("words to draw", shape[0] * shape[1], limits.TRIALS)
        if not self.words:
            raise InputError("The lexicon has no words to draw from.")
        drawn = _generator(seed).integers(len(self.words), size=shape)
        return [[self.words[index] for index in row] for row in drawn]

    def as_own(self, words: Words) -> list[Entry]:
        """Entries for words, in this lexicon's symbols. Another notation is an error."""
        return as_entries(
            words, Style(self.phonology.phonemes if self.phonology else (), self.phonemes)
        )

    def with_words(self, words: Words) -> Lexicon:
        """A lexicon with these words added at the end."""
        added = self.as_own(words)
        for entry in added if is_whole_english(self.phonemes) else ():
            if new := set(entry.phonemes) - {*self.phonemes, SILENCE}:
                said = f"{entry.word!r} is /{entry.pronunciation}/"
                warn(f"{said}, and no other word has {' '.join(sorted(new))}.")
        return Lexicon([*self.entries, *added], self.name, self.phonology)

    @cached_property
    def with_silence(self) -> Lexicon:
        """This lexicon, with the silence word at the end unless it has one."""
        return (
            self if (SILENCE,) in self._unit_of else self.with_words([Entry(SILENCE, (SILENCE,))])
        )

    def without(self, words: Iterable[str]) -> Lexicon:
        """A lexicon without these words and their homophones."""
        dropped = {self.unit(word).phonemes for word in as_list(words)}
        kept = [entry for entry in self.entries if entry.phonemes not in dropped]
        return Lexicon(kept, self.name, self.phonology)

    def to_frame(self) -> pd.DataFrame:
        """A row per entry: word, pronunciation (phonemes separated by spaces), frequency."""
        import pandas as pd

        rows = [(entry.word, entry.pronunciation, entry.frequency) for entry in self.entries]
        return pd.DataFrame(rows, columns=["word", "pronunciation", "frequency"])


def _generator(seed: Any) -> np.random.Generator:
    try:
        return np.random.default_rng(seed)
    except (TypeError, ValueError):
        return np.random.default_rng(check_whole("seed", seed, 0, LARGEST_SEED))


def _merged(homophones: list[Entry]) -> Entry:
    by_spelling: dict[str, float] = {}
    for entry in homophones:
        by_spelling[entry.word] = by_spelling.get(entry.word, 0) + entry.frequency
    commonest = max(homophones, key=lambda entry: by_spelling[entry.word])
    return commonest._replace(frequency=sum(by_spelling.values()))


def as_list(names: str | Iterable[Any]) -> list[Any]:
    """Names or stimuli as a list, so that one alone is not taken for its letters."""
    if hasattr(names, "columns") or not isinstance(names, Iterable):
        raise InputError(f"Give a list or a table's column, not a {type(names).__name__}.")
    return [names] if isinstance(names, str) else list(names)
