"""From SVG's paints to a stroke's style."""

from functools import cache

import numpy as np

from sketchkin.files.reading import values
from sketchkin.files.reading.cascade import CURRENT_COLOUR, Link, Look
from sketchkin.files.reading.markup import Element, href, name_of
from sketchkin.files.reading.omissions import Omission
from sketchkin.files.reading.scene import Place, Scene
from sketchkin.files.reading.shapes import diagonal
from sketchkin.files.reading.values import MM_PER_INCH, PX_PER_INCH, Rgba
from sketchkin.geometry.drawing import MAX_REACH_MM, Style

PATTERN_GREY: Rgba = (0.5, 0.5, 0.5, 0.5)
THINNEST_MM = 0.001  # Epilog and Trotec drivers cut lines up to 0.025 mm, so hairlines are kept

_MARKERS = ("marker", "marker-start", "marker-mid", "marker-end")


class Styles:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._resolve = cache(self._style)

    def of(self, place: Place) -> Style | None:
        """The style of a shape, or None if it paints nothing."""
        look = place.look
        fixed = look["vector-effect"] == "non-scaling-stroke"
        scale = MM_PER_INCH / PX_PER_INCH if fixed else place.matrix.scale
        width = look["stroke-width"].px(diagonal(place.viewport), look.font_size) * scale
        style, omissions = self._resolve(look, place.opacity, width)
        for omission in omissions:
            self._scene.omitted[omission] += 1
        return style

    def _style(
        self, look: Look, opacity: float, width: float
    ) -> tuple[Style | None, set[Omission]]:
        omissions: set[Omission] = set()
        if look["visibility"] != "visible" or not opacity:
            return None, omissions
        fill = self._colour(look, "fill", opacity, omissions)
        line = self._colour(look, "stroke", opacity, omissions) if width > 0 else None
        if line and look["stroke-dasharray"]:
            omissions.add(Omission.DASH)
        if any(look[marker] for marker in _MARKERS):
            omissions.add(Omission.MARKER)
        width = min(max(width, THINNEST_MM), MAX_REACH_MM) if line else Style().width
        return Style(line, width, fill, look["fill-rule"]) if line or fill else None, omissions

    def _colour(
        self, look: Look, name: str, opacity: float, omissions: set[Omission]
    ) -> str | None:
        paint = look[name]
        if isinstance(paint, Link):
            server = self._scene.find(paint.url)
            kind = "" if server is None else name_of(server)
            if server is not None and kind.endswith("Gradient"):
                paint = self._mean_colour(server, omissions)
            elif kind == "pattern":
                paint = PATTERN_GREY
                omissions.add(Omission.PATTERN)
            else:
                paint = paint.fallback
        rgba = look["color"] if paint == CURRENT_COLOUR else paint
        return values.hex_colour(rgba, opacity * look[f"{name}-opacity"]) if rgba else None

    def _mean_colour(self, gradient: Element, omissions: set[Omission]) -> Rgba | None:
        source: Element | None = gradient
        seen = set()
        while source is not None and source not in seen and source.find("{*}stop") is None:
            seen.add(source)
            source = self._scene.find(href(source))
        stops = []
        for stop in () if source is None else source.iterfind("{*}stop"):
            look = self._scene.cascade.look_in_place(stop)
            *rgb, alpha = look["color" if look["stop-color"] == CURRENT_COLOUR else "stop-color"]
            stops.append((*rgb, alpha * look["stop-opacity"]))
        if len(set(stops)) > 1:  # Inkscape's swatches are gradients of one colour
            omissions.add(Omission.GRADIENT)
        if not any(stop[3] for stop in stops):
            return None
        table = np.array(stops)
        red, green, blue = np.average(table[:, :3], axis=0, weights=table[:, 3])
        return red, green, blue, table[:, 3].mean()
