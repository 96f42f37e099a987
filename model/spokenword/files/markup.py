"""XML as a tree whose elements know their lines. Entities are never expanded."""

from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError

from spokenword import limits
from spokenword.files.text import check_size, fault, read_bytes
from spokenword.phonemes import tidy

_TAGS = 10 * limits.WORDS


class _Builder(TreeBuilder):
    """Drops namespaces and the case of tags, and keeps each element's line.

    lxml has lines too, but does not count the bare CRs that end them in jTRACE's files.
    """

    def __init__(self) -> None:
        super().__init__()
        self.parser = DefusedXMLParser(target=self)
        self.expat = self.parser.parser
        self.unclosed: list[Element] = []

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        attrs = {**attrs, " line": str(self.expat.CurrentLineNumber)}
        self.unclosed.append(super().start(tag.rpartition("}")[2].lower(), attrs))
        return self.unclosed[-1]

    def end(self, tag: str, /) -> Element:
        return super().end(self.unclosed.pop().tag)


def read_xml(path: Path) -> Element:
    data, builder = read_bytes(path), _Builder()
    check_size(path, data.count(b"<"), _TAGS, "tags")
    try:
        builder.parser.feed(data)
        return builder.parser.close()
    except DefusedXmlException:
        cause = "The file declares an XML entity. Entities are not expanded: write out its text."
        raise fault(path, builder.expat.CurrentLineNumber, cause) from None
    except ParseError as error:
        cause = f"The XML is broken: {ErrorString(error.code)}."
        if builder.unclosed and ErrorString(error.code) in ("no element found", "mismatched tag"):
            tag, opened = builder.unclosed[-1].tag, line_of(builder.unclosed[-1])
            cause = f"The closing tag </{tag}> is missing: <{tag}> on line {opened} is not closed."
        raise fault(path, error.position[0], cause) from None
    except (LookupError, ValueError) as error:
        raise fault(path, 1, f"The declared encoding cannot be read ({error}).") from None


def line_of(element: Element) -> int:
    return int(element.attrib[" line"])


def text_of(element: Element | None) -> str:
    return "" if element is None else tidy(" ".join("".join(element.itertext()).split()))
