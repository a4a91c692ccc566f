"""The geometry of SVG's shape elements, in their own user units."""

import math
import re
from contextlib import suppress
from typing import NamedTuple

from sketchkin.files.reading import values
from sketchkin.files.reading.cascade import Look
from sketchkin.files.reading.commands import Pen, follow
from sketchkin.files.reading.markup import Element, name_of
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bundle import Bundle

SHAPES = frozenset({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"})

_HORIZONTAL = frozenset({"x", "x1", "x2", "cx", "rx", "width"})
_VERTICAL = frozenset({"y", "y1", "y2", "cy", "ry", "height"})
_CSS_PATH = re.compile(r"""^path\(\s*["']|["']\s*\)$|^none$""")


def diagonal(viewport: Box) -> float:
    """What 100% means for a length that is neither across nor down."""
    return math.hypot(viewport.width, viewport.height) / math.sqrt(2)


class Measures(NamedTuple):
    """An element's lengths in user units."""

    element: Element
    look: Look
    viewport: Box

    def get(self, name: str) -> float | None:
        """None if the length is absent, automatic or unreadable."""
        if (text := self.look.text(self.element, name)) is not None:
            box = self.viewport
            whole = box.width if name in _HORIZONTAL else box.height if name in _VERTICAL else None
            with suppress(ValueError):
                return values.length(text).px(whole or diagonal(box), self.look.font_size)
        return None

    def point(self, x: str, y: str) -> complex:
        return complex(self.get(x) or 0, self.get(y) or 0)

    def radii(self) -> tuple[float, float]:
        """rx and ry, each standing in for the other."""
        given = [r for r in (self.get("rx"), self.get("ry")) if r is not None and r >= 0] or [0]
        return given[0], given[-1]


def geometry(measures: Measures) -> tuple[Bundle, bool]:
    """A shape's paths, and whether all of its data could be read."""
    element, pen, complete = measures.element, Pen(), True
    match name := name_of(element):
        case "path":
            complete = follow(
                _CSS_PATH.sub("", measures.look["d"] or "") or element.get("d", ""), pen
            )
        case "polyline" | "polygon":
            if points := element.get("points", "").strip():
                complete = follow(f"M{points}{'Z' * (name == 'polygon')}", pen)
        case "line":
            pen.move(measures.point("x1", "y1"))
            pen.lines([measures.point("x2", "y2")])
        case "rect":
            _rectangle(pen, measures)
        case _:
            rx, ry = measures.radii() if name == "ellipse" else [measures.get("r") or 0] * 2
            ellipse(pen, measures.point("cx", "cy"), rx, ry)
    return pen.bundle(), complete


def ellipse(pen: Pen, centre: complex, rx: float, ry: float) -> None:
    if rx > 0 and ry > 0:
        pen.move(centre + rx)
        for spoke in (1j * ry, -rx, -1j * ry, rx):
            pen.arc(rx, ry, 0, False, True, centre + spoke)
        pen.close()


def _rectangle(pen: Pen, measures: Measures) -> None:
    origin, size = measures.point("x", "y"), measures.point("width", "height")
    if size.real <= 0 or size.imag <= 0:
        return
    rx, ry = measures.radii()
    rx, ry = (min(rx, size.real / 2), min(ry, size.imag / 2)) if rx and ry else (0, 0)
    corners = [origin + offset for offset in (size.real, size, 1j * size.imag, 0)]
    sides = [rx, 1j * ry, -rx, -1j * ry, rx]
    pen.move(origin + rx)
    for corner, arriving, leaving in zip(corners, sides, sides[1:], strict=False):
        if corner - arriving != pen.at:
            pen.lines([corner - arriving])
        pen.arc(rx, ry, 0, False, True, corner + leaving)
    pen.close()
