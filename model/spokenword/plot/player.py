"""A self-contained HTML player of boxes that rise and fall. Python lays out; the script shows."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from html import escape
from importlib.resources import files
from os import PathLike
from pathlib import Path
from typing import NamedTuple

import numpy as np

from spokenword.plot.layout import place_boxes, text_width
from spokenword.plot.state import Box, Scale, colour_of, reading_note
from spokenword.plot.theme import FAINT, INK, MUTED, shade

_FONT = 11
_LEFT, _RIGHT, _BETWEEN, _BELOW = 46, 8, 6, 30
_NARROWEST, _SEGMENT_WIDTH = 400, 22
_ALT = "A box for each active unit, at the height of its activation"
_SVG = "http://www.w3.org/2000/svg"
_DOT = "m-1 0a1 1 0 1 0 0-.1"


class Frame(NamedTuple):
    caption: str
    now: float
    boxes: list[Box]


class Player:
    """Shows itself as the last expression of a notebook's cell."""

    def __init__(self, html: str, title: str) -> None:
        self.html, self.title = html, title

    def __repr__(self) -> str:
        return f"<Player: {self.title}>"

    def _repr_html_(self) -> str:
        return self.html

    def save(self, path: str | PathLike[str]) -> None:
        """Write a page that works offline."""
        Path(path).write_text(
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{escape(self.title)}</title>{self.html}</html>",
            encoding="utf-8",
        )


class Stage:
    """The picture: a band per layer, each with the highest activation in it, over the input."""

    def __init__(
        self, layers: Mapping[str, float], span: tuple[float, float], heard: Mapping[float, str]
    ) -> None:
        self.layers, self.span, self.heard = layers, span, heard
        self.width = max(_NARROWEST, _SEGMENT_WIDTH * (len(heard) + 2))
        heights = [190, 110] if len(layers) > 1 else [200]
        self.heights = dict(zip(layers, heights, strict=True))
        self.tops = dict(zip(layers, [2, 2 + heights[0] + _BETWEEN], strict=False))
        self.bottom = 2 + sum(heights) + _BETWEEN * (len(layers) - 1)
        self.shapes: dict[str, int] = {}
        """Each distinct box's SVG, and its number."""

    def x(self, time: float) -> int:
        first, last = self.span
        return round(self.width * (min(max(time, first), last) - first) / (last - first))

    def y(self, layer: str, height: float) -> int:
        """From a height within the layer's band."""
        return round(self.tops[layer] + self.heights[layer] - height)

    def height(self, layer: str, activation: float) -> float:
        return self.heights[layer] * Scale(layer, self.layers[layer]).height(activation)

    def arrange(self, boxes: Sequence[Box]) -> list[list[int]]:
        """For each box [shape, y], and then the ends of its pointer if it has one."""
        entries = []
        for layer, room in self.heights.items():
            shown = [box for box in boxes if box.layer == layer]
            units = [
                (box.names, self.x(box.start), self.x(box.end), self.height(layer, box.activation))
                for box in shown
            ]
            for index, label, frame, pointer in place_boxes(
                units, _FONT, np.array([self.width, room])
            ):
                shape = self.shapes.setdefault(_shape(shown[index], frame, label), len(self.shapes))
                ends = [each for x, height in pointer for each in (round(x), self.y(layer, height))]
                entries.append([shape, self.y(layer, frame[1]), *ends])
        return entries

    def still(self, entries: list[list[int]]) -> str:
        """One frame as SVG, for print and for readers without JavaScript."""
        shapes = list(self.shapes)
        boxes = (f'<g transform="translate(0 {y})">{shapes[shape]}</g>' for shape, y, *_ in entries)
        ends = (" ".join(map(str, entry[2:])) for entry in entries if entry[2:])
        pointers = "".join(f"M{each}{_DOT}" for each in ends)
        style = f'class="player-pointers" stroke="{MUTED}" stroke-width=".6"'
        return f'{"".join(boxes)}<path {style} d="{pointers}"/>'

    def background(self) -> str:
        parts, frame = [], f'fill="none" stroke="{FAINT}"'
        for layer, highest in self.layers.items():
            top, height = self.tops[layer], self.heights[layer]
            parts.append(f'<rect y="{top}" width="{self.width}" height="{height}" {frame}/>')
            for tick in Scale(layer, highest).ticks:
                y = self.y(layer, self.height(layer, tick))
                parts.append(f'<path d="M0 {y}h{self.width}" stroke="#ececec"/>')
                parts.append(f'<text x="-4" y="{y + 4}" text-anchor="end">{tick:g}</text>')
            turned = f'transform="rotate(-90)" x="{-top - height // 2}" y="{12 - _LEFT}"'
            parts.append(f"<text {turned}>{layer.capitalize()}s</text>")
        room = min(np.diff([self.x(time) for time in self.heard]), default=self.width)
        for time, segment in self.heard.items():
            size = min(_FONT + 2, (room - 2) / max(text_width(segment), 0.1))
            place = f'x="{self.x(time)}" y="{self.bottom + 22}" font-size="{size:.0f}"'
            parts.append(f"<text {place}>{escape(segment)}</text>")
        return "".join(parts)

    def marker(self, time: float) -> str:
        place = f'transform="translate({self.x(time)})" stroke="#b0b0b0"'
        return f'<path class="player-now" {place} d="M0 2V{self.bottom}l5 8h-10l5-8"/>'


def _shape(box: Box, frame: np.ndarray, label: str) -> str:
    x, _, width, height = frame
    colour, lines = colour_of(box), label.split("\n")
    first = 4 - 6.5 * (len(lines) - 1)
    rest = (f'<tspan x="{x:g}" dy="13">{escape(line)}</tspan>' for line in lines[1:])
    return (
        f'<rect x="{x - width / 2:g}" y="{-height / 2:g}" width="{width:g}" height="{height:g}" '
        f'fill="{shade(colour, 0.85)}" stroke="{colour}"/>'
        f'<text x="{x:g}" y="{first:g}">{escape(lines[0])}{"".join(rest)}</text>'
    )


def _asset(name: str) -> str:
    lines = (files("spokenword.plot") / name).read_text(encoding="utf-8").splitlines()
    return "\n".join(line.strip() for line in lines if line)


def build(stage: Stage, frames: Sequence[Frame], title: str, step: str, pause: int) -> Player:
    """A player that moves on by one `step`, such as a cycle, every `pause` milliseconds."""
    arranged = [stage.arrange(frame.boxes) for frame in frames]
    data = [[f.caption, stage.x(f.now), each] for f, each in zip(frames, arranged, strict=True)]
    packed = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    width, last = stage.width + _LEFT + _RIGHT, frames[-1]
    shapes = "".join(f"<g>{shape}</g>" for shape in stage.shapes)
    height = stage.bottom + _BELOW
    view = (
        f'viewBox="{-_LEFT} 0 {width} {height}" font-size="{_FONT}" fill="{INK}" '
        'font-family="DejaVu Sans,Verdana,sans-serif" text-anchor="middle"'
    )
    still = (
        f'<rect x="{-_LEFT}" width="{width}" height="{height}" fill="#fff"/>{stage.background()}'
        f'<g class="player-still">{stage.marker(last.now)}{stage.still(arranged[-1])}</g>'
    )
    picture = b64encode(f'<svg xmlns="{_SVG}" {view}>{still}</svg>'.encode()).decode()
    # An untrusted notebook loses its style, script and SVG. Then only the picture is left in view.
    # The "ignore" classes and "suppress" stop JupyterLab typesetting $ and taking the arrow keys.
    html = f"""<div class="player mathjax_ignore tex2jax_ignore" role="group" \
aria-label="{escape(title)}">
<style>{_asset("player.css")}</style>
<div class="player-picture"><img alt="{_ALT}" width="{width}" \
src="data:image/svg+xml;base64,{picture}"><br>{escape(title)}. {escape(last.caption)}. \
To play it, run the cell or trust the notebook.</div>
<div class="player-body" style="display:none;--width:{width}px">
<div class="player-title">{escape(title)}<span class="player-still">. {escape(last.caption)}\
</span></div>
<div class="player-view" tabindex="0"><svg role="img" aria-label="{_ALT}" {view}>{still}
<g class="player-live"></g><defs>{shapes}</defs></svg></div>
<div class="player-note">{reading_note(stage.layers)}</div>
<div class="player-controls" hidden data-lm-suppress-shortcuts="true">
<button type="button">Play</button>
<input type="range" aria-label="{step}" min="0" max="{len(frames) - 1}" value="{len(frames) - 1}" \
autocomplete="off"><span></span></div>
<script type="application/json" data-pause="{pause}" data-dot="{_DOT}">{packed}</script></div>
<script>{_asset("player.js")}</script></div>"""
    return Player(html, title)
