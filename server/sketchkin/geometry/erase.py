"""What is left of a stroke after a round eraser has passed over it."""

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from sketchkin.geometry import region
from sketchkin.geometry.bezier import Points, xy
from sketchkin.geometry.bundle import Bundle, is_straight
from sketchkin.geometry.drawing import Stroke, new_id
from sketchkin.geometry.path import Path
from sketchkin.geometry.polyline import length
from sketchkin.geometry.trim import split_at_edges

PRECISION = 0.01  # of the eraser's radius, which the user chose to suit the zoom
CRUMB = 0.1  # radii: a piece shorter than this is too small to see or to aim at


class Eraser:
    def __init__(self, trail: Points, radius: float) -> None:
        self._radius = radius
        self._tolerance = PRECISION * radius
        self._trail = _shape(trail)
        shapely.prepare(self._trail)

    def touches(self, stroke: Stroke) -> bool:
        if any(self._touches_line(path, stroke) for path in stroke.paths):
            return True
        return bool(stroke.style.fill) and self._trail.intersects(self._fill(stroke))

    def cut(self, stroke: Stroke) -> list[Stroke]:
        """Lines are cut, and keep their curves; fills lose a bite. The first piece keeps the id."""
        area = self._trail.buffer(self._reach(stroke))
        if stroke.style.fill:
            pieces = self._bite(stroke, area)
        else:
            hit = [path for path in stroke.paths if self._touches_line(path, stroke)]
            missed = tuple(path for path in stroke.paths if path not in hit)
            pieces = [missed] if missed else []
            pieces += [(piece,) for path in hit for piece in self._outside(path, area)]
        return [
            replace(stroke, paths=paths, id=new_id() if i else stroke.id)
            for i, paths in enumerate(pieces)
        ]

    def _reach(self, stroke: Stroke) -> float:
        """Measured to the centreline, so that a cut end's round cap stops at the eraser's edge."""
        return self._radius + (stroke.style.width / 2 if stroke.style.colour else 0)

    def _touches_line(self, path: Path, stroke: Stroke) -> bool:
        line = _shape(path.flatten(self._tolerance))
        return bool(shapely.dwithin(self._trail, line, self._reach(stroke)))

    def _fill(self, stroke: Stroke) -> BaseGeometry:
        return region.filled(Bundle.of(stroke.paths), stroke.style.fill_rule, self._tolerance)

    def _outside(self, path: Path, area: BaseGeometry) -> list[Path]:
        if not path.span:
            return []
        spans = split_at_edges(Bundle.of([path]), area, self._tolerance)
        kept = ~shapely.contains_xy(area, spans.middle.real, spans.middle.imag)
        if kept.all():
            return [path]
        # A cubic with no handles covers the share 3t² − 2t³ of its length by t.
        eased = 0.5 - np.sin(np.arcsin(1 - 2 * spans.start) / 3)
        starts = spans.cubic + np.where(is_straight(path.cubics)[spans.cubic], eased, spans.start)
        edges = np.flatnonzero(np.diff(kept, prepend=False, append=False))
        runs = np.append(starts.round(9), path.span)[edges].reshape(-1, 2).tolist()
        if path.closed and kept[0] and kept[-1]:
            runs[-1][1] += runs.pop(0)[1]
        pieces = (path.section(start, stop) for start, stop in runs if start < stop)
        return [p for p in pieces if length(p.flatten(self._tolerance)) > CRUMB * self._radius]

    def _bite(self, stroke: Stroke, area: BaseGeometry) -> list[tuple[Path, ...]]:
        islands = region.polygons_of(self._fill(stroke).difference(area))
        seen = islands[shapely.area(islands) > (CRUMB * self._radius) ** 2]
        edges = (region.edge_of(island, self._tolerance).paths() for island in seen)
        return [tuple(self._pressed_like(stroke.paths[0], path) for path in edge) for edge in edges]

    def _pressed_like(self, model: Path, path: Path) -> Path:
        places = model.flat_places(self._tolerance)
        pressure = model.pressure_at(places)
        if pressure is None:
            return path
        known = shapely.STRtree(region.as_points(model.points_at(places)))
        nearest = known.nearest(region.as_points(path.anchors))
        return Path(path.anchors, path.handles_in, path.handles_out, path.closed, pressure[nearest])


def _shape(line: Points) -> BaseGeometry:
    return shapely.LineString(xy(line)) if length(line) else shapely.Point(xy(line[0]))
