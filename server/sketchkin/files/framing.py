"""Putting chosen strokes on a page of their own."""

from collections.abc import Sequence

from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import FIRST_LAYER, Drawing, Page, Stroke, bounds
from sketchkin.geometry.outline import width_factor
from sketchkin.geometry.paint import has_pressure

MARGIN_MM = 2.0


def ink_reach(stroke: Stroke) -> float:
    """The furthest that a stroke's ink can lie from its centreline."""
    widest = float(width_factor(1)) if has_pressure(stroke) else 1
    return stroke.style.width * widest / 2 if stroke.style.colour else 0


def cropped(
    strokes: Sequence[Stroke], name: str = "Untitled", margin: float = MARGIN_MM
) -> Drawing:
    """The strokes, in the order given, on a page that fits their ink and a margin."""
    if not strokes:
        raise InputError("There is nothing to export. Draw or select something first.")
    box = bounds(strokes).padded(margin + max(map(ink_reach, strokes)))
    shift = Affine(e=-box.left, f=-box.top)
    moved = tuple(replace(stroke.transformed(shift), layer=FIRST_LAYER) for stroke in strokes)
    return Drawing(moved, Page(box.width, box.height), name=name)
