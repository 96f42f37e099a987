"""Write a lexicon for jTRACE or a spreadsheet. A file is replaced only by one that reads back."""

from collections.abc import Iterator
from html import escape
from pathlib import Path

import numpy as np

from spokenword.errors import InputError
from spokenword.files.lexicon_tables import WRITTEN_HEADER
from spokenword.files.lexicons import LexiconSource, as_lexicon, read_lexicon
from spokenword.files.output import replacing
from spokenword.files.spreadsheet import excel_text, protect
from spokenword.files.text import FilePath, as_path, fault, is_xml
from spokenword.language import stimulus
from spokenword.language.lexicon import Lexicon

_DELIMITERS = {".csv": ",", ".tsv": "\t", ".txt": "\t"}
_NAMESPACE = "http://xml.netbeans.org/examples/targetNS"


def write_lexicon(lexicon: LexiconSource, path: FilePath) -> None:
    """Save a lexicon in the format that the suffix names: .csv, .tsv, or jTRACE's .jt or .xml."""
    lexicon, path = as_lexicon(lexicon), as_path(path)
    if not len(lexicon):
        raise fault(path, None, "The lexicon has no words to write.")
    with replacing(path) as draft:
        for text in _drafts(lexicon, path):
            if not (loss := _loss(lexicon, text, draft)):
                return
        raise fault(path, None, f"Nothing was written: it would not read back. {loss}")


def _drafts(lexicon: Lexicon, path: Path) -> Iterator[str]:
    """The plainest form first."""
    if is_xml(path):
        yield _jtrace(lexicon, path)
    elif delimiter := _DELIMITERS.get(path.suffix.lower()):
        yield from (_table(lexicon, delimiter, explicit) for explicit in (False, True))
    else:
        raise fault(path, None, "A lexicon is written as .csv, .tsv, .txt, .jt or .xml.")


def _loss(lexicon: Lexicon, text: str, draft: Path) -> str | None:
    """Save the text as the draft, and say what reading it gets wrong, if anything."""
    own = lexicon.phonology
    covers = own is not None and set(lexicon.phonemes) <= set(own.phonemes)
    try:
        draft.write_bytes(text.encode())
        again = read_lexicon(draft, phonology=own if covers else None)
    except (InputError, UnicodeEncodeError) as error:
        return str(error).removeprefix(str(draft)).lstrip(",: ").replace("line", "Line", 1)
    kept = slice(1, 3 if is_xml(draft) else 4)
    for before, after in zip(lexicon, [*again, None], strict=False):
        if after is None or before[kept] != after[kept]:
            return f"{before.word!r}, /{before.pronunciation}/, would change."
    return None


def _number(value: float) -> str:
    return np.format_float_positional(float(value), trim="-")


def _table(lexicon: Lexicon, delimiter: str, explicit: bool) -> str:
    """`explicit` says outright where symbols and syllables start."""
    rows = [("word", "pronunciation (spaced)", "frequency") if explicit else WRITTEN_HEADER]
    for word, phonemes, frequency, strong in lexicon:
        written = stimulus.write(phonemes, strong).replace(" ˈ", " . ˈ" if explicit else " ˈ")
        rows.append((protect(word), protect(written), _number(frequency)))
    return excel_text(rows, delimiter)


def _jtrace(lexicon: Lexicon, path: Path) -> str:
    if long := [phoneme for phoneme in lexicon.phonemes if len(phoneme) > 1]:
        word = next(entry.word for entry in lexicon if long[0] in entry.phonemes)
        cause = (
            f"jTRACE has one character for each phoneme, so it cannot hold {' '.join(long[:20])}, "
            f"as in {word!r}. Give them one-letter symbols, or write a .csv file."
        )
        raise fault(path, None, cause)
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f'<lexicon xmlns="{_NAMESPACE}">']
    for word, phonemes, frequency, _ in lexicon:
        fields = {"phonology": "".join(phonemes), "frequency": _number(frequency)}
        if word != fields["phonology"]:
            fields["label"] = word
        tags = "".join(f"<{tag}>{escape(text, False)}</{tag}>" for tag, text in fields.items())
        lines.append(f"<lexeme>{tags}</lexeme>")
    return "\n".join([*lines, "</lexicon>", ""])
