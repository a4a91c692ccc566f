"""How strokes look, as SVG paths: the same on the page and in exported artwork."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.outline import outlines
from sketchkin.geometry.path_data import curve_data, polygon_data

# The attributes of one or two <path> elements, back to front. Their parent rounds caps and joins.
Paint = list[dict[str, str]]

PAGE_TOLERANCE_MM = 0.01  # under half a pixel at ten times life size


def has_pressure(stroke: Stroke) -> bool:
    """Whether the stroke has a line of varying width."""
    return bool(stroke.style.colour) and any(path.pressure is not None for path in stroke.paths)


def paint(strokes: Sequence[Stroke], tolerance: float = PAGE_TOLERANCE_MM) -> list[Paint]:
    """Each stroke's paint, true to about `tolerance`. Many strokes cost little more than one."""
    decimals = max(0, math.ceil(-math.log10(tolerance)))
    pressed = [has_pressure(stroke) for stroke in strokes]
    outlined = [stroke for stroke, varies in zip(strokes, pressed, strict=True) if varies]
    plain = [s for s, varies in zip(strokes, pressed, strict=True) if s.style.fill or not varies]
    centrelines = iter(curve_data(Bundle.of([p for s in plain for p in s.paths]), decimals))
    edges = iter(_outline_data(outlined, tolerance, decimals))

    paints = []
    for stroke, varies in zip(strokes, pressed, strict=True):
        style, elements = stroke.style, []
        if style.fill or not varies:
            element = {"d": "".join(islice(centrelines, len(stroke.paths)))}
            element |= colour_attributes("fill", style.fill)
            if style.fill and style.fill_rule == "evenodd":
                element["fill-rule"] = "evenodd"
            if style.colour and not varies:
                element |= colour_attributes("stroke", style.colour)
                element["stroke-width"] = f"{style.width:.5g}"
            elements.append(element)
        if varies:
            data = "".join(islice(edges, len(stroke.paths)))
            elements.append({"d": data, **colour_attributes("fill", style.colour)})
        paints.append(elements)
    return paints


def colour_attributes(name: str, colour: str | None) -> dict[str, str]:
    """A fill or a stroke. Alpha stands apart, since few editors read eight hex digits."""
    if colour is None:
        return {name: "none"}
    rgb, alpha = colour[:7], colour[7:]
    return {name: rgb, f"{name}-opacity": f"{int(alpha, 16) / 255:.3g}"} if alpha else {name: rgb}


def _outline_data(strokes: Sequence[Stroke], tolerance: float, decimals: int) -> list[str]:
    if not strokes:
        return []
    paths = [path for stroke in strokes for path in stroke.paths]
    widths = np.array([stroke.style.width for stroke in strokes for _ in stroke.paths])
    return polygon_data(*outlines(paths, widths, tolerance), decimals)
