"""Shortlist (Norris 1994) written literally: slow, and the definition of "correct".

Input is a list of symbols: phonemes, mid-class names ("<nasal>"), "?" (noise), "#" (silence).
Scores are whole tenths (match = 10), so that ties and the entry criterion are exact.
"""

from dataclasses import dataclass
from math import floor
from typing import NamedTuple

MID_CLASSES = {
    name: set(members.split())
    for name, members in {
        "<voiced-stop>": "b d g",
        "<voiceless-stop>": "p t k",
        "<strong-voiceless-fricative>": "s ʃ tʃ",
        "<weak-voiceless-fricative>": "f θ h v ð",
        "<strong-voiced-fricative>": "z ʒ dʒ",
        "<front-vowel>": "iː i ɪ ɛ æ",
        "<back-vowel>": "ɑː ɒ ɔː ʊ uː u",
        "<central-vowel>": "ə ɜː ʌ",
        "<diphthong>": "eɪ aɪ ɔɪ əʊ aʊ ɪə ɛə ʊə",
        "<nasal>": "m n ŋ",
        "<liquid>": "l r",
        "<glide>": "w j",
    }.items()
}
CLASS_OF = {p: name for name, members in MID_CLASSES.items() for p in members}


class Word(NamedTuple):
    text: str
    phones: tuple
    zipf: float = 0.0
    strong: frozenset = frozenset()  # offsets at which a strong syllable starts (MSS only)


@dataclass(frozen=True)
class Params:
    # The paper's values.
    match: int = 10
    mismatch: int = -30
    mid: int = 7
    excitation: float = 0.05
    inhibition: float = 0.12
    decay: float = 0.3
    a_min: float = -0.3
    a_max: float = 1.0
    iterations: int = 15
    max_candidates: int = 30
    reset: bool = False
    # Choices that the paper leaves open.
    overlap: str = "full"  # "full": whole word; "heard": only the phonemes heard so far
    update: str = "sync"  # "sync" or "seq" (in place, by onset and slot)
    clip: bool = True
    entry: int = 11  # least score (tenths) at which a word of 2+ phonemes enters
    min_heard: int = 1  # phonemes that must be heard before a word of 2+ phonemes enters
    substeps: int = 1  # >1 cuts every iteration into smaller steps (same fixed points)
    freeze: bool = False  # unwired words keep inhibiting with their last activation
    mss_boost: int = 0  # tenths; the paper gives no values
    mss_penalty: int = 0


@dataclass
class Candidate:
    index: int  # place in the lexicon; the lexicon's order breaks ties
    word: Word
    onset: int
    score: int
    length: int
    act: float = 0.0


class Shortlist:
    def __init__(self, lexicon, params=None):
        self.lexicon, self.p = lexicon, params or Params()
        self.window = max(len(w.phones) for w in lexicon)
        self.input, self.strong = [], set()
        self.sets = {}  # onset -> candidates wired in
        self.retired = []  # candidates that left the window, with their last activation
        self.log = None  # set to [] to record every iteration

    def fit(self, symbol, phoneme):
        if symbol == phoneme:
            return self.p.match
        if symbol == "?":
            return 0
        if symbol == CLASS_OF.get(phoneme):
            return self.p.mid
        return self.p.mismatch

    def score(self, word, onset):
        heard = self.input[onset : onset + len(word.phones)]
        total = sum(map(self.fit, heard, word.phones))
        for position in self.strong:  # Metrical Segmentation Strategy
            k = position - onset
            if k == 0 and 0 in word.strong:
                total += self.p.mss_boost
            elif 0 <= k < len(heard) and k not in word.strong:
                total -= self.p.mss_penalty
        return total

    def may_enter(self, word, onset, score):
        if len(word.phones) == 1:
            return score >= self.p.match
        return score >= self.p.entry and len(self.input) - onset >= self.p.min_heard

    def search(self, onset):
        members = self.sets[onset]
        for c in members:
            c.score = self.score(c.word, onset)
        present = {c.index for c in members}
        for index, word in enumerate(self.lexicon):
            score = self.score(word, onset)
            if index in present or not self.may_enter(word, onset, score):
                continue
            new = Candidate(index, word, onset, score, len(word.phones))
            if len(members) < self.p.max_candidates:
                members.append(new)
                continue
            worst = min(range(len(members)), key=lambda i: (members[i].score, -members[i].index))
            if score > members[worst].score:
                members[worst] = new

    def end(self, c):
        end = c.onset + c.length
        return end if self.p.overlap == "full" else min(end, len(self.input))

    def output(self, activation):
        return max(activation, 0)

    def net(self, c, rivals):
        return self.p.excitation * (c.score / 10) - self.p.inhibition * rivals

    def update(self, a, net):
        p = self.p
        effect = net * (p.a_max - a) if net > 0 else net * (a - p.a_min)
        a += (effect - p.decay * a) / p.substeps
        return min(p.a_max, max(p.a_min, a)) if p.clip else a

    def compete(self):
        p, nodes = self.p, self.candidates()
        frozen = self.retired if p.freeze else []
        links = [
            [
                (j, n)
                for j, d in enumerate(nodes + frozen)
                if d is not c and (n := min(self.end(c), self.end(d)) - max(c.onset, d.onset)) > 0
            ]
            for c in nodes
        ]
        act = [0.0 if p.reset else c.act for c in nodes] + [c.act for c in frozen]
        for _ in range(p.iterations * p.substeps):
            seen = list(act) if p.update == "sync" else act
            for i, c in enumerate(nodes):
                # Whole units of 2**-40: the sum is exact, so its order cannot break a tie.
                rivals = sum(n * floor(self.output(seen[j]) * 2**40) for j, n in links[i]) / 2**40
                act[i] = self.update(act[i], self.net(c, rivals))
            if self.log is not None:
                self.log.append(
                    {(c.word.text, c.onset): a for c, a in zip(nodes, act, strict=False)}
                )
        for c, a in zip(nodes, act, strict=False):
            c.act = a

    def candidates(self):
        return [c for members in self.sets.values() for c in members]

    def step(self, symbol, strong=False):
        now = len(self.input)
        self.input.append(symbol)
        if strong:
            self.strong.add(now)
        self.sets[now] = []
        self.retired += self.sets.pop(now - self.window, [])
        for onset in self.sets:
            self.search(onset)
        self.compete()

    def run(self, symbols, strong=()):
        """One {(word, onset): activation} per segment."""
        history = []
        for i, symbol in enumerate(symbols):
            self.step(symbol, i in strong)
            history.append({(c.word.text, c.onset): c.act for c in self.candidates()})
        return history


class CohortShortlist(Shortlist):
    """Section 17: unfinished words that agree so far share a node as long as the shortest."""

    def __init__(self, *args):
        super().__init__(*args)
        self.owner = {}  # onset -> {lexicon index: the node that stands for it}

    def search(self, onset):
        heard, old = len(self.input) - onset, self.owner.get(onset, {})
        groups = {}
        for index, word in enumerate(self.lexicon):
            if index in old or self.may_enter(word, onset, self.score(word, onset)):
                key = word.phones[:heard] if len(word.phones) > heard else index
                groups.setdefault(key, []).append(index)
        nodes = []
        for group in groups.values():
            first = self.lexicon[group[0]]
            word = first if len(group) == 1 else Word("".join(first.phones[:heard]) + "...", ())
            act = next((old[i].act for i in group if i in old), 0.0)
            length = min(len(self.lexicon[i].phones) for i in group)
            nodes.append(
                (Candidate(group[0], word, onset, self.score(first, onset), length, act), group)
            )
        nodes.sort(key=lambda n: (-n[0].score, n[0].index not in old, n[0].index))
        nodes = nodes[: self.p.max_candidates]
        self.sets[onset] = [c for c, _ in nodes]
        self.owner[onset] = {i: c for c, group in nodes for i in group}
