"""TRACE I: train it on recordings of syllables, and present others."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from spokenword.base.model import Model, spawn_seeds
from spokenword.errors import InputError
from spokenword.parameters import LARGEST_SEED, check_whole
from spokenword.trace1 import network
from spokenword.trace1.learning import learn
from spokenword.trace1.parameters import TraceIParameters
from spokenword.trace1.recordings import Recording, Source, Sources, as_recordings
from spokenword.trace1.run import TraceIRun

if TYPE_CHECKING:
    import pandas as pd

_LEARNING = {"learning_rate", "vowel_margin", "spill", "epochs"}
CONDITIONS = {"invariant": {"modulation": False}, "modulated": {"modulation": True}}


class TraceI(Model):
    """A network trained on `recordings`: a folder, files, or recordings already read.

    The seed orders the training tokens. Other keywords are those of `TraceIParameters`.
    """

    Rules = TraceIParameters
    batch_size = 16
    parameters: TraceIParameters

    def __init__(self, recordings: Sources, seed: int = 0, **parameters: Any) -> None:
        self.parameters = TraceIParameters.create(**parameters)
        self.seed = check_whole("seed", seed, 0, LARGEST_SEED)
        self.recordings = as_recordings(recordings)
        self.knowledge = learn(self.recordings, self.parameters, self.seed)
        self._arguments = {"recordings": self.recordings, "seed": seed, **parameters}

    def replace(self, **changes: Any) -> Self:
        """The same model with other parameters. It is trained again only if learning changes."""
        if changes.keys() & {"recordings", "seed", *_LEARNING}:
            return super().replace(**changes)
        changed = copy(self)
        vars(changed)["parameters"] = self.parameters.replace(**changes)
        vars(changed)["_arguments"] = self._arguments | changes
        return changed

    def as_stimuli(self, stimuli: Sources) -> list[Recording]:
        return as_recordings(stimuli)

    def _present(self, stimulus: Recording, **options: Any) -> Recording:
        return stimulus

    def _runs(self, presented: Iterable[Recording], **options: Any) -> list[TraceIRun]:
        recordings, known, parameters = list(presented), self.knowledge, self.parameters
        acoustics = np.array([recording.acoustics for recording in recordings])
        detected = network.detect(acoustics, known.boundaries)
        cycles = network.simulate(detected, known.invariant, known.by_vowel, parameters)
        histories = np.array([phonemes for phonemes, _ in cycles]).transpose(1, 0, 3, 2)
        pairs = zip(recordings, histories, strict=True)
        return [TraceIRun(self, each, known, history) for each, history in pairs]

    def run(self, recording: Source) -> TraceIRun:
        """Present one recording or audio file."""
        recordings = as_recordings(recording)
        if len(recordings) != 1:
            raise InputError(f"run takes one recording, not {len(recordings)}. Use recognize.")
        return self._runs(recordings)[0]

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
