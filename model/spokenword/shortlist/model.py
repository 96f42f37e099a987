"""The Shortlist model: a lexicon and parameters, ready to run."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from spokenword import files
from spokenword.base.engine import oscillation
from spokenword.base.model import WordModel
from spokenword.base.rules import RulesSource, choose_rules
from spokenword.errors import InputError
from spokenword.language.stimulus import NOISE
from spokenword.phonemes import MID_CLASSES, SILENCE, mid_class_members
from spokenword.shortlist.engine import kernels
from spokenword.shortlist.engine.competition import Settings
from spokenword.shortlist.parameters import ShortlistParameters
from spokenword.shortlist.run import Hearing, ShortlistRun, listen
from spokenword.shortlist.trie import MATCH, build_trie, phoneme_bits

_NO_CONTEXT = np.zeros(0)
_NO_STRESS = (
    "The metrical strategy does nothing for a stimulus with no strong syllable. Write ˈ before "
    "each, or use lexicon.transcribe(text, stress=True)."
)


def _outlook(fit: NDArray) -> NDArray[np.int64]:
    """Per symbol: its best score, the phonemes that beat its worst, and the gap between the two."""
    best, worst = fit.max(1), fit.min(1)
    bits = phoneme_bits(np.arange(fit.shape[1])) * (fit > worst[:, None])
    return np.column_stack([best, np.bitwise_or.reduce(bits, 1), best - worst])


class Shortlist(WordModel):
    """Shortlist. Keyword arguments are those of `ShortlistParameters`.

    lexicon: a `Lexicon`, a shipped lexicon's name, a path, or a list or mapping of words.
    preset: "1994" for the model of the paper's figures, which has no reset; "metrical" for the
    Metrical Segmentation Strategy; or "recognizer", which names the defaults.
    """

    Rules = ShortlistParameters
    parameters: ShortlistParameters

    def __init__(
        self,
        lexicon: files.LexiconSource = "british6k",
        *,
        preset: str | None = None,
        rules: RulesSource = None,
        **parameters: Any,
    ) -> None:
        rules = choose_rules(rules, self.Rules)
        k = self.parameters = rules.create(preset, **parameters)
        self.lexicon = files.as_lexicon(lexicon)
        self._arguments = {"lexicon": self.lexicon, "preset": preset, "rules": rules, **parameters}
        if not self.lexicon.words:
            raise InputError("Shortlist needs a lexicon with at least one word.")
        if k.is_metrical and not any(word.strong for word in self.lexicon.words):
            raise InputError(
                "The metrical strategy needs stress in the lexicon: ˈ before each strong syllable."
            )
        self._trie = build_trie(self.lexicon, k.entry_by_frequency, k.is_metrical)
        symbols = dict.fromkeys([*self.lexicon.notation.symbols, SILENCE, NOISE, *MID_CLASSES])
        self._symbols = {symbol: code for code, symbol in enumerate(symbols)}
        self._gains = self._score_edges()
        self._outlook = _outlook(self._gains[kernels.WEAK, :, :-1:2])
        values = k.to_dict() | {"substeps": k.substeps or 0}
        self._settings = tuple(values[name] for name in Settings._fields)
        # A generous guess, so that even a stiff or unpruned run is left to another thread in time.
        updates = k.iterations * (k.substeps or 60) * min(k.candidates, len(self.lexicon.words))
        self._work = len(self.lexicon.words) + updates * int(self.lexicon.lengths.max()) // 4

    def _score_edges(self) -> NDArray[np.int32]:
        """(stress, symbol, edge): what hearing each symbol adds to the score of a word."""
        k, phonemes = self.parameters, self.lexicon.phonemes
        fit = np.full((len(self._symbols), len(phonemes)), -k.mismatch)
        for code, phoneme in enumerate(phonemes):
            if phoneme != SILENCE:
                fit[self._symbols[phoneme], code] = 1
        for name in MID_CLASSES:
            members = [phonemes.index(member) for member in mid_class_members(name, phonemes)]
            fit[self._symbols[name], members] = k.mid_class
        fit[self._symbols[NOISE]] = 0
        metre = np.zeros((3, 2))  # (the input's stress, whether the word is strong here)
        metre[kernels.STRONG_ONSET] = -k.metrical_penalty, k.metrical_boost
        metre[kernels.STRONG_INSIDE] = -k.metrical_penalty, 0
        gains = (fit[:, :, None] + metre[:, None, None, :]).reshape(3, len(fit), -1)
        return np.pad(np.rint(MATCH * gains), [(0, 0), (0, 0), (0, 1)]).astype(np.int32)

    def run(self, stimulus: str, *, context: Mapping[str, float] | None = None) -> ShortlistRun:
        """Present a stimulus, one segment at a time.

        context: words and their plausibility, from -1 to 1, which is added to their net input.
        """
        return self._runs([self._present(stimulus, context=context)])[0]

    def _present(self, stimulus: Any, **options: Any) -> Hearing:
        segments, strong = self.lexicon.notation.read(stimulus)
        if not strong and self.parameters.is_metrical:
            warnings.warn(_NO_STRESS, stacklevel=3)
        try:
            symbols = [self._symbols[segment] for segment in segments]
        except KeyError as blend:
            raise InputError(
                f"Shortlist has no meaning for the ambiguous segment {blend.args[0]}. "
                "Use a mid-class such as <nasal>, or ? for noise."
            ) from None
        context = options.get("context")
        bias = _NO_CONTEXT if context is None else self.lexicon.per_unit("context", context, -1, 1)
        wiring = (self._gains, self._outlook, bias, tuple(self._trie), self._settings)
        return Hearing(stimulus, segments, symbols, strong, wiring, self._work)

    def _runs(self, presented: Iterable[Hearing]) -> list[ShortlistRun]:
        """In one call, as a short run takes less time than handing over to another thread does."""
        hearings, k = list(presented), self.parameters
        keep = kernels.SCORING if k.best_path else kernels.ACTIVE
        states = zip(hearings, listen(hearings, keep), strict=True)
        runs = [ShortlistRun(self, hearing, keep, *state) for hearing, state in states]
        if any(run.oscillates for run in runs):
            remedy = "Leave substeps out, and each step will be as short as it needs to be."
            oscillation.warn("Shortlist", k.substeps, remedy)
        return runs
