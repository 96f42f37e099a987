"""Mispronunciations to present to a model."""

from spokenword.errors import require
from spokenword.language.lexicon import Lexicon
from spokenword.phonemes import MID_CLASSES, mid_class_members


def onset_slips(lexicon: Lexicon, word: str) -> list[str]:
    """The phonemes of its first phoneme's mid-class that, in its place, make a word a nonword."""
    require(lexicon, "unit", "lexicon", "a lexicon, such as model.lexicon")
    first, *rest = lexicon.unit(word).phonemes
    classes = (mid_class_members(name, lexicon.phonemes) for name in MID_CLASSES)
    near = [phoneme for members in classes if first in members for phoneme in members]
    return [phoneme for phoneme in near if " ".join([phoneme, *rest]) not in lexicon]
