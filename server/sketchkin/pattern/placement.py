"""Where each motif went. This is saved, so a pattern reopens as it was without the model."""

import cmath
from typing import Annotated

from msgspec import Meta, Struct

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.codec import Coordinate
from sketchkin.geometry.drawing import MAX_REACH_MM, Stroke
from sketchkin.pattern.design import MAX_MOTIFS, Seed
from sketchkin.pattern.motif import Motif
from sketchkin.variation.example import MAX_DRAWINGS, Share

Factor = Annotated[float, Meta(gt=0, le=MAX_REACH_MM)]


class Placement(Struct, frozen=True, eq=False, omit_defaults=True):
    motif: Motif
    source: Annotated[int, Meta(ge=0, lt=MAX_DRAWINGS)]
    deviation: Share
    x: Coordinate
    y: Coordinate
    scale: Factor  # the millimetres in a unit that the design asked for
    turn: Coordinate = 0.0  # radians
    flipped: bool = False  # left to right, before it is turned
    fit: Factor = 1.0  # how far it had to shrink to keep the spacing
    # The stretch of a border that the motif is already turned and bent to: x, y, x, y, ...
    spine: tuple[Coordinate, ...] = ()
    id: Seed = 0
    rerolls: Seed = 0
    locked: bool = False

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)

    @property
    def affine(self) -> Affine:
        factor = cmath.rect(self.scale * self.fit, 0 if self.spine else self.turn)
        across = -factor if self.flipped else factor
        return Affine(across.real, across.imag, -factor.imag, factor.real, self.x, self.y)

    def to_page(self, points: Points) -> Points:
        return self.affine.map_points(points)

    def strokes(self) -> list[Stroke]:
        affine = self.affine
        return [stroke.transformed(affine) for stroke in self.motif.strokes()]


class Arrangement(Struct, frozen=True, eq=False):
    """`plan` and `stamp` are those of the `Brief` that it answers."""

    plan: str = ""
    stamp: str = ""
    placements: Annotated[tuple[Placement, ...], Meta(max_length=2 * MAX_MOTIFS)] = ()
    tweaked: bool = False  # by hand, so a new example must leave the motifs where they are
