"""Markdown as HTML that fits the report, needs no network, and keeps people's words as text."""

import mimetypes
import os
import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import mistune
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from spokenword.study.exhibits import data_address
from spokenword.study.source import text_of

_WEB = re.compile(r"https?://|mailto:")
_PYTHON, _SPANS = PythonLexer(), HtmlFormatter(nowrap=True)
_PLAIN_TOKEN = re.compile(r'<span class="(?:n|nn|p|o|w)">([^<]*)</span>')


def highlighted(code: str) -> str:
    return _PLAIN_TOKEN.sub(r"\1", highlight(code, _PYTHON, _SPANS))


def bundled_image(bundle: Mapping[str, Any]) -> str | None:
    """The address of the picture in a notebook's output or attachment, if it has one."""
    if svg := bundle.get("image/svg+xml"):
        return data_address(text_of(svg).encode(), "image/svg+xml")
    kind = next((kind for kind in ("image/png", "image/jpeg", "image/gif") if kind in bundle), None)
    return kind and f"data:{kind};base64,{''.join(text_of(bundle[kind]).split())}"


class Prose(mistune.HTMLRenderer):
    """Renders the Markdown of one file, with its headings `demotion` levels lower.

    `anchors` gives the place in the report of each notebook that a link may name.
    """

    def __init__(self, path: Path, demotion: int, anchors: Mapping[str, str]) -> None:
        super().__init__(escape=True)
        self._folder, self._demotion, self._anchors = path.parent, demotion, anchors
        self._attachments: Mapping[str, Any] = {}
        self._markdown = mistune.create_markdown(renderer=self, plugins=["table", "strikethrough"])

    def to_html(self, text: str, attachments: Mapping[str, Any] | None = None) -> str:
        self._attachments = attachments or {}
        html = str(self._markdown(text))
        return html.replace("<table>", '<div class="wide"><table>').replace(
            "</table>", "</table></div>"
        )

    def inline(self, text: str) -> str:
        """A title's markup, without the heading round it."""
        return re.sub(r"</?h\d>", "", self.to_html(f"# {text}")).strip()

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        return super().heading(text, min(6, level + self._demotion))

    def block_code(self, code: str, info: str | None = None) -> str:
        if info != "python":
            return super().block_code(code, info)
        return f'<div class="code"><pre>{highlighted(code)}</pre></div>'

    def link(self, text: str, url: str, title: str | None = None) -> str:
        target = os.path.normpath(self._folder / unquote(url.partition("#")[0]))
        if target in self._anchors:
            url = f"#{self._anchors[target]}"
        # Any other file is not there for someone who was sent the report.
        return super().link(text, url, title) if _WEB.match(url) or url[:1] == "#" else text

    def image(self, text: str, url: str, title: str | None = None) -> str:
        name = unquote(url)
        address = bundled_image(self._attachments.get(name.removeprefix("attachment:"), {}))
        kind = mimetypes.guess_type(name)[0] or ""
        if url.startswith("data:image/"):
            address = url
        elif kind.startswith("image/") and os.path.isfile(self._folder / name):
            address = data_address((self._folder / name).read_bytes(), kind)
        if not address:
            return self.link(text or escape(url), url)
        return f'<img src="{escape(address)}" alt="{mistune.util.striptags(text)}">'
