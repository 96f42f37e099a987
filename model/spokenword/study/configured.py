"""The models that the study's configuration describes, with the words that an experiment needs."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache
from pathlib import Path
from typing import Any

from spokenword import files
from spokenword.errors import InputError
from spokenword.files.scripts import read_script
from spokenword.language.entry import Entry
from spokenword.language.lexicon import Lexicon, as_list
from spokenword.registry import model_type

Needed = Mapping[str, str] | Lexicon | Iterable[str] | None


def _entries(lexicon: Lexicon, words: Needed) -> list[Entry]:
    if isinstance(words, Lexicon):
        words = {entry.word: entry.pronunciation for entry in words if not entry.is_silence}
    if words is None or isinstance(words, Mapping):
        return lexicon.as_own(words or {})
    if not isinstance(words, Iterable):
        raise InputError(f"words must list words, or map them to pronunciations, not be {words!r}.")
    if strangers := [word for word in as_list(words) if word not in lexicon]:
        raise InputError(
            f"The lexicon lacks {', '.join(map(repr, strangers))}. Give each word with its "
            f"pronunciation, as in words={{{strangers[0]!r}: '...'}}, and it will be added. "
            f"The phonemes are {' '.join(lexicon.phonemes)}."
        )
    return [lexicon.spelt(word) for word in as_list(words)]


def _with_entries(lexicon: Lexicon, needed: list[Entry]) -> Lexicon:
    """The lexicon itself, if it has them all. A homophone adds only its spelling."""
    if not needed:
        return lexicon
    present = {(entry.word, entry.phonemes) for entry in lexicon}
    sounds = {unit.phonemes: unit.word for unit in lexicon.units}
    spellings = {entry.word for entry in needed}
    namesakes = sorted(each for each in present if each[0] in spellings)
    said = {word: " ".join(phonemes) for word, phonemes in namesakes}
    added = []
    for entry in needed:
        if (entry.word, entry.phonemes) not in present:
            added.append(entry._replace(frequency=0.0) if entry.phonemes in sounds else entry)
            twin = sounds.setdefault(entry.phonemes, entry.word)
            if twin not in (entry.word, "".join(entry.phonemes)):
                print(f"{entry.word} sounds the same as {twin}, so the two share one unit.")
            if entry.word in said:
                print(f"The lexicon has {entry.word} as /{said[entry.word]}/, and keeps that too.")
    if added:
        print(f"Added to the lexicon for this experiment: {', '.join(e.word for e in added)}.")
    return lexicon.with_words(added) if added else lexicon


class Models:
    def __init__(self, settings: Mapping[str, Any], root: Path) -> None:
        self._settings, self._root = settings, root
        self._needs: dict[tuple[type, Lexicon], list[Entry]] = {}
        """For each model's lexicon that came from the configuration, the words asked for."""
        # A copy, to tell it from the same lexicon when an experiment names that itself.
        self._shipped = cache(lambda name: copy(files.read_lexicon(name)))

    def build(self, name: str, words: Needed, changes: dict[str, Any]) -> Any:
        model, lexicon = model_type(name), self._settings[f"{name}_lexicon"]
        is_shipped = lexicon in files.SHIPPED_LEXICONS
        source = self._shipped(lexicon) if is_shipped else self._root / lexicon
        configured = {"lexicon": source, **self._settings[name]}
        for given in (configured, changes):
            if isinstance(given.get("rules"), str):
                given["rules"] = read_script(given["rules"], self._root)
        if configured.get("rules") and "rules" in changes:  # their parameters go with them
            built = model(**configured).replace(**changes)
        else:
            built = model(**configured | changes)
        needed = _entries(built.lexicon, words)
        if (whole := _with_entries(built.lexicon, needed)) is not built.lexicon:
            built = built.replace(lexicon=whole)
        if "lexicon" not in changes:
            self._needs[model, built.lexicon] = needed
        return built

    def swap(self, model: Any, name: str) -> Lexicon:
        """A shipped lexicon in place of the configured one. An experiment's own lexicon stays."""
        is_configured = name == self._settings[f"{type(model).__name__.lower()}_lexicon"]
        needed = self._needs.get((type(model), model.lexicon))
        if is_configured or needed is None:
            return model.lexicon
        return _with_entries(files.read_lexicon(name), needed)
