"""The Shortlist model: a lexicon and parameters, ready to run."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spokenword import files
from spokenword.base.equations import Equations
from spokenword.base.network import NetworkModel
from spokenword.base.rules import RulesSource, Word, words_of
from spokenword.errors import InputError, warn
from spokenword.language.stimulus import NOISE
from spokenword.phonemes import MID_CLASSES, SILENCE
from spokenword.shortlist.engine import kernels
from spokenword.shortlist.engine.competition import SIGNATURES, Settings
from spokenword.shortlist.rules import Rules
from spokenword.shortlist.run import Hearing, ShortlistRun, listen
from spokenword.shortlist.scoring import scoring_of, stress_scores
from spokenword.shortlist.trie import build_trie

_NO_STRESS = (
    "The metrical strategy does nothing for a stimulus with no strong syllable. Write ˈ before "
    "each, or use lexicon.transcribe(text, stress=True)."
)


class Shortlist(NetworkModel):
    """Shortlist. Keyword arguments are those of `ShortlistParameters`.

    lexicon: a `Lexicon`, a shipped lexicon's name, a path, or a list or mapping of words.
    preset: "1994" for the model of the paper's figures, which has no reset; "metrical" for the
    Metrical Segmentation Strategy; or "recognizer", which names the defaults.
    rules: a subclass of `Shortlist.Rules`, or "file.py:Class". Its parameters are keywords too.
    """

    Rules = Rules
    parameters: Any

    def __init__(
        self,
        lexicon: files.LexiconSource = "british6k",
        *,
        preset: str | None = None,
        rules: RulesSource = None,
        **parameters: Any,
    ) -> None:
        kind = self.parameter_type(rules)
        k = self.parameters = kind.create(preset, **parameters)
        self.lexicon = files.as_lexicon(lexicon)
        self._arguments = {"lexicon": self.lexicon, "preset": preset, "rules": kind, **parameters}
        if not self.lexicon.words:
            raise InputError("Shortlist needs a lexicon with at least one word.")
        stress = stress_scores(k)
        self.is_metrical = bool(stress.any())
        """Whether it attends to strong syllables."""
        if self.is_metrical and not any(word.strong for word in self.lexicon.words):
            raise InputError(
                "The metrical strategy needs stress in the lexicon: ˈ before each strong syllable."
            )
        self._trie = build_trie(self.lexicon, k.entry_by_frequency, self.is_metrical)
        symbols = dict.fromkeys([*self.lexicon.notation.symbols, SILENCE, NOISE, *MID_CLASSES])
        self._symbols = {symbol: code for code, symbol in enumerate(symbols)}
        self._scoring = tuple(scoring_of(k, self.lexicon, list(symbols), stress))
        self.equations = Equations(k, SIGNATURES, fused=False)  # so that it equals plain Python
        self._unbiased = self._traits(None)
        values = k.to_dict() | {"substeps": k.substeps or 0}
        self._settings = tuple(values[name] for name in Settings._fields)
        # A generous guess, so that even a stiff or unpruned run is left to another thread in time.
        updates = k.iterations * (k.substeps or 60) * min(k.candidates, len(self.lexicon.words))
        self._work = len(self.lexicon.words) + updates * int(self.lexicon.lengths.max()) // 4

    @property
    def _theory(self) -> Any:
        return self.equations.contents, [table.tolist() for table in self._scoring]

    def _traits(self, context: NDArray | None) -> NDArray:
        """A row per unit, and then one for a cohort marker of each length, the longest first."""
        words = words_of(self.lexicon, context)
        lengths: Any = np.arange(self.lexicon.lengths.max(), 0, -1)
        markers = Word(lengths, words.mean_length, 1.0)
        traits = np.vstack([self.equations.traits(words), self.equations.traits(markers)])
        return traits if (traits != traits[0]).any() else traits[:1]

    def run(self, stimulus: str, *, context: Mapping[str, float] | None = None) -> ShortlistRun:
        """Present a stimulus, one segment at a time.

        context: words and their plausibility, from -1 to 1, which is added to their net input.
        """
        return self._runs([self._present(stimulus)], context=context)[0]

    def _present(self, stimulus: Any, **options: Any) -> tuple[Any, ...]:
        """The start of a `Hearing`."""
        segments, strong = self.lexicon.notation.read(stimulus)
        self.lexicon.warn_if_spelt(stimulus)
        if not strong and self.is_metrical:
            warn(_NO_STRESS)
        try:
            symbols = [self._symbols[segment] for segment in segments]
        except KeyError as blend:
            raise InputError(
                f"Shortlist has no meaning for the ambiguous segment {blend.args[0]}. "
                "Use a mid-class such as <nasal>, or ? for noise."
            ) from None
        return stimulus, segments, symbols, strong

    def _runs(self, presented: Iterable[Any], **options: Any) -> list[ShortlistRun]:
        """In one call, as a short run takes less time than handing over to another thread does."""
        k, traits = self.parameters, self._unbiased
        if (context := options.get("context")) is not None:
            traits = self._traits(self.lexicon.per_unit("context", context, -1, 1))
        wiring = (self.equations.program, self._scoring, traits, tuple(self._trie), self._settings)
        hearings = [Hearing._make((*each, wiring, self._work)) for each in presented]
        keep = kernels.SCORING if k.best_path else kernels.ACTIVE
        states = zip(hearings, listen(hearings, keep), strict=True)
        runs = [
            ShortlistRun(self, hearing, keep, rows, self._oscillates(status))
            for hearing, (rows, status) in states
        ]
        if any(run.oscillates for run in runs):
            remedy = "Leave substeps out, and each step will be as short as it needs to be."
            self._warn_of_oscillation("Shortlist", k.substeps, remedy)
        return runs
