"""Between paths and shapely's lines and areas."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from sketchkin.errors import InputError
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.simplify import simplified

Shapes = NDArray[Any]  # of shapely geometries

MAX_CROSSINGS = 500_000  # finding the faces between more takes minutes and gigabytes
CROSSING_CELLS = 64  # a side of the grid on which crossings are estimated
PAIRS_A_PART = 1000  # of segments that might cross, for each extra look-up
MAX_PARTS = 200_000
SLIVER = 1e-9  # a share of a segment that is only rounding


def as_lines(bundle: Bundle, tolerance: float) -> Shapes:
    """A LineString for each path."""
    flat = bundle.flatten(tolerance)
    owner = bezier.ragged_range(flat.counts)[0]
    return np.asarray(shapely.linestrings(bezier.xy(flat.points), indices=owner))


def as_segments(starts: Points, stops: Points) -> Shapes:
    return np.asarray(shapely.linestrings(bezier.xy(np.stack([starts, stops], axis=1))))


def as_points(points: Points) -> Shapes:
    return np.asarray(shapely.points(bezier.xy(points)))


def segments_of(lines: Shapes) -> tuple[Points, Points]:
    """The starts and stops of all the segments of LineStrings or rings."""
    coordinates, owner = shapely.get_coordinates(lines, return_index=True)
    points, joined = bezier.from_xy(coordinates), owner[1:] == owner[:-1]
    return points[:-1][joined], points[1:][joined]


def crossings(a: Points, b: Points, c: Points, d: Points) -> tuple[Ints, Ints, Floats]:
    """Each segment ab that crosses a segment cd: both their indexes, and the share of ab.

    A crossing may be listed more than once.
    """
    # A long slanting segment's box holds much that it misses, so it is looked up in parts.
    lengths = np.abs(b - a)
    extra = min(len(a) * len(c) / PAIRS_A_PART, MAX_PARTS)
    parts = (lengths * extra / (lengths.sum() + SLIVER)).astype(np.intp) + 1
    whole, part = bezier.ragged_range(parts)
    step = ((b - a) / parts)[whole]
    starts, stops = a[whole] + step * part, b[whole] - step * (parts[whole] - 1 - part)
    found, other = shapely.STRtree(as_segments(c, d)).query(as_segments(starts, stops))
    own = whole[found]
    along, across, offset = (b - a)[own], (d - c)[other], c[other] - a[own]
    with np.errstate(divide="ignore", invalid="ignore"):
        shares = (offset.conj() * [across, along]).imag / (along.conj() * across).imag
    crosses = (np.abs(shares - 0.5) <= 0.5 + SLIVER).all(axis=0)
    return own[crosses], other[crosses], shares[0, crosses]


def loop_areas(lines: Shapes) -> Shapes:
    """What each closed line encloses, even one that crosses itself."""
    coordinates, owner = shapely.get_coordinates(lines, return_index=True)
    areas = np.asarray(shapely.polygons(shapely.linearrings(coordinates, indices=owner)))
    crossed = ~shapely.is_valid(areas)
    areas[crossed] = shapely.make_valid(areas[crossed], method="structure", keep_collapsed=False)
    return areas


def polygons_of(areas: BaseGeometry | Shapes | Sequence[BaseGeometry]) -> Shapes:
    """The single polygons in areas, without the stray lines and points that overlays leave."""
    parts = shapely.get_parts(shapely.get_parts(areas))
    return np.asarray(parts[shapely.area(parts) > 0])


def rings_of(areas: BaseGeometry | Shapes) -> Shapes:
    """The outer and inner edges of areas, holes turning the other way."""
    return np.asarray(shapely.get_rings(shapely.orient_polygons(polygons_of(areas))))


def region_rings(area: BaseGeometry) -> list[Points]:
    """The same rings as points, none repeating its first."""
    return [bezier.from_xy(shapely.get_coordinates(ring))[:-1] for ring in rings_of(area)]


def from_lines(lines: Shapes) -> Bundle:
    """LineStrings or rings as paths of straight lines."""
    points = bezier.from_xy(shapely.get_coordinates(lines))
    counts = shapely.get_num_coordinates(lines).astype(np.intp)
    return Bundle.of_polylines(points, counts, shapely.is_closed(lines))


def edge_of(area: BaseGeometry, tolerance: float) -> Bundle:
    """The area's edge as closed paths, with curves where it is round."""
    return simplified(from_lines(rings_of(area)), tolerance)


def faces_between(lines: Shapes) -> Shapes:
    """The polygons that lines enclose, wherever they cross."""
    if expected_crossings(lines) > MAX_CROSSINGS:
        raise InputError("These lines cross too often to find the pieces between them. Use fewer.")
    return np.asarray(shapely.get_parts(shapely.polygonize([shapely.union_all(lines)])))


def filled(bundle: Bundle, fill_rule: str, tolerance: float) -> BaseGeometry:
    """The area that the paths fill together, under SVG's nonzero or evenodd rule."""
    rings = as_lines(bundle.shut(~bundle.closed), tolerance)
    if len(rings) == 1 and shapely.get_num_points(rings[0]) > 3 and rings[0].is_simple:
        return shapely.Polygon(rings[0])
    faces = faces_between(rings)
    if not len(faces):
        return shapely.Polygon()
    probes = bezier.from_xy(shapely.get_coordinates(shapely.point_on_surface(faces)))
    inside = is_filled(_winding(probes, *segments_of(rings)), fill_rule == "evenodd")
    return shapely.MultiPolygon(list(polygons_of(shapely.union_all(faces[inside]))))


def filled_region(stroke: Stroke, tolerance: float) -> BaseGeometry:
    return filled(Bundle.of(stroke.paths), stroke.style.fill_rule, tolerance)


def is_filled(winding: Ints, even_odd: bool | NDArray[np.bool_]) -> NDArray[np.bool_]:
    return np.asarray(np.where(even_odd, winding % 2, winding) != 0)


def _winding(points: Points, starts: Points, stops: Points) -> Ints:
    """How many times the segments wind round each point, by those that pass to its right."""
    rays = as_segments(points, starts.real.max() + 1j * points.imag)
    ray, edge = shapely.STRtree(as_segments(starts, stops)).query(rays)
    a, b = starts[edge] - points[ray], stops[edge] - points[ray]
    direction = (b.imag > 0).astype(np.intp) - (a.imag > 0)
    passes = direction * (a.conj() * b).imag > 0
    return np.bincount(ray[passes], direction[passes], len(points)).astype(np.intp)


def expected_crossings(lines: Shapes) -> float:
    """Buffon's needle: lines of length L, strewn over an area A, cross L² / πA times.

    As far as they run the same way, they do not cross.
    """
    left, top, right, bottom = shapely.total_bounds(lines) if len(lines) else np.zeros(4)
    cell = max(right - left, bottom - top) / CROSSING_CELLS
    if not cell:
        return 0
    starts, stops = (ends / cell for ends in segments_of(lines))
    parts = np.abs(stops - starts).astype(np.intp) + 1
    segment, part = bezier.ragged_range(parts)
    steps = ((stops - starts) / parts)[segment]
    middles = starts[segment] + steps * (part + 0.5) - complex(left, top) / cell
    index = bezier.xy(middles).astype(np.intp) @ [1, CROSSING_CELLS + 1]
    grain = steps * bezier.unit(steps)  # doubling the angle makes opposite directions agree
    length, x, y = (np.bincount(index, part) for part in (np.abs(steps), grain.real, grain.imag))
    return float((length**2 - x**2 - y**2).sum() / np.pi)
