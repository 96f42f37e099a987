"""TRACE I: train it on recordings of syllables, and present others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from spokenword.base.model import LARGEST_SEED, spawn_seeds
from spokenword.engine.threads import in_batches
from spokenword.errors import InputError
from spokenword.language.frozen import Frozen
from spokenword.parameters import check_whole
from spokenword.trace1 import network
from spokenword.trace1.learning import learn
from spokenword.trace1.parameters import TraceIParameters
from spokenword.trace1.recordings import Recording, Source, Sources, as_recordings
from spokenword.trace1.run import TraceIRun

if TYPE_CHECKING:
    import pandas as pd

_BATCH = 16
_LEARNING = {"learning_rate", "spill", "epochs"}
CONDITIONS = {"invariant": {"modulation": False}, "modulated": {"modulation": True}}


class TraceI(Frozen):
    """A network trained on `recordings`: a folder, files, or recordings already read.

    The seed orders the training tokens. Other keywords are those of `TraceIParameters`.
    """

    def __init__(self, recordings: Sources, seed: int = 0, **parameters: Any) -> None:
        self.parameters = TraceIParameters.create(**parameters)
        self.seed = check_whole("seed", seed, 0, LARGEST_SEED)
        self.recordings = as_recordings(recordings)
        self.knowledge = learn(self.recordings, self.parameters, self.seed)

    def replace(self, **changes: Any) -> Self:
        """The same model with other parameters. It is trained again only if learning changes."""
        if changes.keys() & {"recordings", "seed", *_LEARNING}:
            kept = {"recordings": self.recordings, "seed": self.seed, **self.parameters.to_dict()}
            return type(self)(**kept | changes)
        changed = copy(self)
        vars(changed)["parameters"] = self.parameters.replace(**changes)
        return changed

    def _run_batch(self, recordings: list[Recording]) -> list[TraceIRun]:
        known, parameters = self.knowledge, self.parameters
        acoustics = np.array([recording.acoustics for recording in recordings])
        detected = network.detect(acoustics, known.boundaries)
        histories = network.simulate(detected, known.invariant, known.by_vowel, parameters)
        pairs = zip(recordings, histories, strict=True)
        return [TraceIRun(each, known, parameters, history) for each, history in pairs]

    def run(self, recording: Source) -> TraceIRun:
        """Present one recording or audio file."""
        recordings = as_recordings(recording)
        if len(recordings) != 1:
            raise InputError(f"run takes one recording, not {len(recordings)}. Use recognize.")
        return self._run_batch(recordings)[0]

    def recognize(self, recordings: Sources, threads: int = 1) -> pd.DataFrame:
        """A row per recording: stimulus, winner (the consonant), the parse and the score."""
        import pandas as pd

        tokens = as_recordings(recordings)
        starts = range(0, len(tokens), _BATCH)

        def summarize(some: range) -> list[dict[str, Any]]:
            runs = (run for at in some for run in self._run_batch(tokens[at : at + _BATCH]))
            return [{"stimulus": run.stimulus, **run.summary()} for run in runs]

        rows = [row for done in in_batches(summarize, starts, threads, largest=1) for row in done]
        return pd.DataFrame(rows, columns=None if rows else ["stimulus", "winner", "parse"])

    def compare(
        self, recordings: Sources, conditions: Mapping[str, Mapping[str, Any]] = CONDITIONS
    ) -> pd.DataFrame:
        """`recognize` under each named change of parameters, with a column `condition`."""
        import pandas as pd

        tokens = as_recordings(recordings)
        frames = [
            self.replace(**changes).recognize(tokens).assign(condition=name)
            for name, changes in conditions.items()
        ]
        return pd.concat(frames, ignore_index=True)

    @classmethod
    def cross_validate(
        cls,
        recordings: Sources,
        folds: int = 5,
        seed: int = 0,
        conditions: Mapping[str, Mapping[str, Any]] = CONDITIONS,
        **parameters: Any,
    ) -> pd.DataFrame:
        """`compare`, with each token scored by a model that was fitted to the other folds alone."""
        import pandas as pd

        tokens, folds = as_recordings(recordings), check_whole("folds", folds, 2, 1000)
        dealing, *seeds = spawn_seeds(seed, 1 + folds)
        frames = []
        for fold, held_out in enumerate(deal(tokens, folds, dealing)):
            training = [token for token in tokens if token not in held_out]
            model = cls(training, seeds[fold], **parameters)
            frames.append(model.compare(held_out, conditions).assign(fold=fold))
        return pd.concat(frames, ignore_index=True)

    def __repr__(self) -> str:
        phonemes = " ".join(self.knowledge.consonants + self.knowledge.vowels)
        return f"<TraceI of /{phonemes}/, trained on {len(self.recordings)} tokens>"


def deal(recordings: Iterable[Recording], folds: int, seed: int) -> list[list[Recording]]:
    """Shuffle each syllable's tokens and deal them round the folds, like cards."""
    rng, by_syllable = np.random.default_rng(seed), dict[str, list[Recording]]()
    for recording in dict.fromkeys(recordings):
        by_syllable.setdefault(recording.syllable, []).append(recording)
    lone = [syllable for syllable, tokens in by_syllable.items() if len(tokens) < 2]
    if lone or not by_syllable:
        raise InputError(
            "Cross-validation needs two or more tokens of each syllable, "
            f"and there is {'only one of ' + ', '.join(lone) if lone else 'none'}."
        )
    piles = list(by_syllable.values())
    deck = [
        piles[p][t] for p in rng.permutation(len(piles)) for t in rng.permutation(len(piles[p]))
    ]
    return [deck[fold::folds] for fold in range(min(folds, len(deck)))]
