"""A path: one unbroken run of cubic Béziers."""

from typing import Final, Self

import numpy as np

from sketchkin.geometry import bezier
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import Floats, Points


class Path:
    """Anchors with handles, which are relative to their anchor. A single anchor is a dot.

    A closed path does not repeat its first anchor. A place on a path is the number of a cubic
    plus the parameter t on it, so anchor 2 is at place 2.0.
    """

    # Not a dataclass: msgspec would encode one field by field, past the codec's compact form.
    __slots__ = ("anchors", "closed", "handles_in", "handles_out", "pressure")

    def __init__(
        self,
        anchors: Points,
        handles_in: Points,
        handles_out: Points,
        closed: bool = False,
        pressure: Floats | None = None,  # 0 to 1 at each anchor; None for a constant width
    ) -> None:
        self.anchors: Final = anchors
        self.handles_in: Final = handles_in
        self.handles_out: Final = handles_out
        self.closed: Final = closed
        self.pressure: Final = pressure

    @classmethod
    def from_cubics(
        cls, cubics: Points, closed: bool = False, pressure: Floats | None = None
    ) -> Self:
        """Join cubics that run end to end. `pressure` has one value more than there are cubics."""
        leaving, arriving = cubics[:, 1] - cubics[:, 0], cubics[:, 2] - cubics[:, 3]
        if closed:
            pressure = None if pressure is None else pressure[:-1]
            return cls(cubics[:, 0], np.roll(arriving, 1), leaving, True, pressure)
        anchors = np.append(cubics[:, 0], cubics[-1, 3])
        return cls(anchors, np.append(0, arriving), np.append(leaving, 0), False, pressure)

    @classmethod
    def from_corners(
        cls, corners: Points, closed: bool = False, pressure: Floats | None = None
    ) -> Self:
        """Join points with straight lines."""
        anchors = np.asarray(corners, dtype=np.complex128)
        return cls(anchors, np.zeros_like(anchors), np.zeros_like(anchors), closed, pressure)

    @property
    def cubics(self) -> Points:
        """The (n, 4) control points. A dot has none."""
        ends, arriving = np.roll(self.anchors, -1), np.roll(self.handles_in, -1)
        rows = [self.anchors, self.anchors + self.handles_out, ends + arriving, ends]
        return np.stack(rows, axis=1)[: self.span]

    @property
    def span(self) -> int:
        """The number of cubics, which is also the place of the path's end."""
        return len(self.anchors) - (not self.closed)

    def points_at(self, places: Floats) -> Points:
        if not self.span:
            return np.repeat(self.anchors, len(places))
        index = np.minimum(places.astype(np.intp), self.span - 1)
        return bezier.evaluate(self.cubics[index], places - index)

    def pressure_at(self, places: Floats) -> Floats | None:
        if self.pressure is None:
            return None
        values = np.append(self.pressure, self.pressure[0])
        return np.asarray(np.interp(places, np.arange(len(values)), values))

    def flat_places(self, tolerance: float) -> Floats:
        """The places, from start to end, of a polyline within `tolerance` of the path."""
        cubics = self.cubics
        straight = (cubics[:, 0] == cubics[:, 1]) & (cubics[:, 2] == cubics[:, 3])
        steps = np.where(straight, 1, bezier.steps_within(cubics, tolerance))
        index, step = bezier.ragged_range(steps)
        return np.append(index + step / steps[index], self.span)

    def flatten(self, tolerance: float) -> Points:
        """A polyline within `tolerance` of the path. A closed one repeats its first point."""
        return self.points_at(self.flat_places(tolerance))

    def section(self, start: float, stop: float) -> Path:
        """The open piece between two places. On a closed path `stop` may run past the seam."""
        index = np.arange(int(start), max(int(np.ceil(stop)), int(start) + 1))
        t0, t1 = np.clip(start - index, 0, 1), np.clip(stop - index, 0, 1)
        pieces = bezier.section(self.cubics[index % self.span], t0, t1)
        places = np.append(index + t0, stop)
        pressure = self.pressure_at(places % self.span if self.closed else places)
        return Path.from_cubics(pieces, pressure=pressure)

    def reversed(self) -> Path:
        pressure = None if self.pressure is None else self.pressure[::-1]
        handles = self.handles_out[::-1], self.handles_in[::-1]
        return Path(self.anchors[::-1], *handles, self.closed, pressure)

    def transformed(self, affine: Affine) -> Path:
        handles = affine.map_vectors(self.handles_in), affine.map_vectors(self.handles_out)
        return Path(affine.map_points(self.anchors), *handles, self.closed, self.pressure)
