"""The rules that the kernels call, and the settings that go with them."""

from typing import NamedTuple

from spokenword.engine.program import rule, switch

SIGNATURES = {
    "resting_level": ("word",),
    "output": ("activation",),
    "update": ("activation", "net", "decay", "rest", "step"),
    "feature_net": ("heard", "from_phonemes", "rivals"),
    "phoneme_net": ("from_features", "from_words", "rivals"),
    "word_net": ("from_phonemes", "mismatching", "rivals", "word"),
    "word_feedback": ("output", "word"),
    "word_rivalry": ("output", "word"),
    "word_load": ("total",),
}
resting_level, output_of, update, feature_net, phoneme_net, *_of_words = map(rule, SIGNATURES)
word_net, word_feedback, word_rivalry, word_load = _of_words
is_weighted_up, is_weighted_down = switch("up"), switch("down")


class Constants(NamedTuple):
    """All are floats, as a tuple of one type reaches a kernel sooner."""

    substeps: float
    feature_decay: float
    phoneme_decay: float
    word_decay: float
    feature_rest: float
    phoneme_rest: float
    ceiling: float
    processing_noise: float
    phoneme_inhibition: float
    word_inhibition: float
    """These two only scale the watch for oscillation."""
    direct_link: float
    adjacent_link: float
    # Which shortcuts the rules allow: see trace/shortcuts.py.
    feeds_features: float
    skips_features: float
    skips_phonemes: float
    words_silent_up_to: float
