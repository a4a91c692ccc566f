"""The area that a pattern covers."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sketchkin.errors import InputError
from sketchkin.geometry import region
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke
from sketchkin.pattern.design import MAX_MOTIFS, Design

FLATNESS_MM = 0.01
TOUCH_MM = 1e-4  # nearer than the spacing by less than this is rounding
BLEED = 1.2  # motif sizes beyond the edge, so that none which would show is missing
NEARLY_CLOSED = 0.15  # of its size: ends this near were meant to meet
GRADIENT_STEPS = 8  # each step is a batch for the model
NEIGHBOURS = np.array([x + 1j * y for x in (0, -1, 1) for y in (0, -1, 1)])


class Field:
    def __init__(self, design: Design, guides: Sequence[Stroke] = ()) -> None:
        if design.on_page and not guides:
            thing = "a closed shape to fill" if design.area == "fill" else "a path to follow"
            raise InputError(f"Select {thing} on the page.")
        self.design = design
        self.guides = guides
        self.wraps = design.area == "tile"
        self.bleeds = design.bleed and design.area in ("sheet", "fill")

    @cached_property
    def region(self) -> BaseGeometry:
        """What shows. For a border it is only the ground that the path passes over."""
        if self.design.area == "fill":
            return _inside(self.guides)
        if self.design.area == "border":
            lines = Bundle.of([path for stroke in self.guides for path in stroke.paths])
            return shapely.box(*Box.around(lines.cubics).padded(self.design.size))
        return shapely.box(0, 0, self.design.width, self.design.height)

    @cached_property
    def box(self) -> Box:
        return Box(*self.region.bounds)

    @cached_property
    def room(self) -> BaseGeometry | None:
        """Where ink may lie, if it has an edge to keep within."""
        if self.design.area in ("tile", "border"):
            return None
        grow = BLEED * self.design.size if self.bleeds else -self.design.spacing / 2
        room = self.region.buffer(grow + TOUCH_MM)  # a lattice's outer cells just touch it
        shapely.prepare(room)
        return room

    @cached_property
    def reach(self) -> Box:
        """The box for a layout to cover."""
        return self.box.padded(BLEED * self.design.size) if self.bleeds else self.box

    @property
    def repeats(self) -> Points:
        """The shifts to this tile and to the eight around it."""
        shifts = NEIGHBOURS.real * self.box.width + 1j * NEIGHBOURS.imag * self.box.height
        return np.asarray(shifts if self.wraps else shifts[:1])

    @cached_property
    def all_deviations(self) -> list[float]:
        """One for each step of the gradient."""
        design = self.design
        start = design.deviation if design.gradient == "none" else design.gradient_start
        return list(np.linspace(start, design.deviation, GRADIENT_STEPS + 1).round(4).tolist())

    def deviations(self, points: Points) -> Floats:
        """At each point. In a tile a gradient goes there and back, to hide the seam."""
        design, box = self.design, self.box
        x, y = (points.real - box.left) / box.width, (points.imag - box.top) / box.height
        if design.gradient == "outward":
            share = np.hypot(2 * x - 1, 2 * y - 1)
        else:
            share = x if design.gradient == "across" else y
            share = 1 - np.abs(2 * share - 1) if self.wraps else share
        steps = np.rint(share.clip(0, 1) * GRADIENT_STEPS).astype(int)
        return np.asarray(np.take(self.all_deviations, steps))


def check_count(count: float) -> None:
    if count > MAX_MOTIFS:
        raise InputError(
            f"That would take about {count:,.0f} motifs, and the limit is {MAX_MOTIFS:,}. "
            "Make the motifs larger, or the area smaller."
        )


def _inside(strokes: Sequence[Stroke]) -> BaseGeometry:
    """What the strokes enclose. One that lies wholly inside another is a hole in it."""
    shapes = sorted(filter(None, map(_enclosed, strokes)), key=lambda shape: -shape.area)
    if not shapes:
        raise InputError("Only a closed shape can be filled. Select one whose ends meet.")
    inside = shapes[0]
    for shape in shapes[1:]:
        inside = inside.difference(shape) if inside.contains(shape) else inside.union(shape)
    return inside


def _enclosed(stroke: Stroke) -> BaseGeometry | None:
    bundle = Bundle.of(stroke.paths)
    boxes, (start, end) = bundle.boxes(), bundle.ends.T
    meets = np.abs(end - start) <= NEARLY_CLOSED * (boxes[:, 2:] - boxes[:, :2]).max(axis=1)
    loops = meets | bool(stroke.style.fill)
    if not loops.any():
        return None
    # With no fill to go by, rings within rings look like holes whichever way they turn.
    rule = stroke.style.fill_rule if stroke.style.fill else "evenodd"
    return region.filled(bundle.take(loops), rule, FLATNESS_MM)
