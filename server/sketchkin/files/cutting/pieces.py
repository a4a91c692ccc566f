"""The pieces that cuts set free, and which cuts lie inside which."""

from typing import NamedTuple

import numpy as np
import shapely

from sketchkin.files.cutting import nearby
from sketchkin.files.cutting.joining import TOUCH_MM
from sketchkin.geometry import bezier, region
from sketchkin.geometry.bezier import Bools, Ints, Points
from sketchkin.geometry.bundle import Bundle, run_ends
from sketchkin.geometry.region import Shapes

FLAT_MM = 0.02
CRUMB_MM2 = 0.05  # a piece this small burns away
TANGLED_CROSSINGS = 50_000  # a second's work; past it, a cut makes confetti in any order

_KNOT = 2 * TOUCH_MM * np.array([1, 1j, -1, -1j, 1])


class Nesting(NamedTuple):
    """Enclosures, as rows of an enclosure and a path. Contents must be cut before rims."""

    contents: Ints
    rims: Ints


NO_NESTING = Nesting(np.empty((0, 2), np.intp), np.empty((0, 2), np.intp))


def open_ends(bundle: Bundle) -> tuple[Points, Bools]:
    """The ends of the open paths, and which of them stop on a line."""
    loose = ~bundle.closed
    ends, which = np.unique(bundle.ends[loose], return_inverse=True)
    if not len(ends):
        return ends, np.empty(0, bool)
    own = np.full((len(bundle.cubics), 2), -1)
    own[np.transpose(run_ends(bundle.counts))[loose], [0, 1]] = which.reshape(-1, 2)
    hits = nearby.hits(ends, bundle.cubics, TOUCH_MM, own)

    # An end is always near the first short steps of its own path.
    lengths = nearby.rough_lengths(bundle.cubics)
    along = np.cumsum(lengths) - lengths
    cubic, side = np.nonzero(own >= 0)
    place, path = np.empty(len(ends)), np.empty(len(ends), np.intp)
    place[own[cubic, side]] = along[cubic] + side * lengths[cubic]
    path[own[cubic, side]] = bundle.owner[cubic]
    apart = np.abs(along[hits.cubic] + hits.t * lengths[hits.cubic] - place[hits.point])
    touches = (bundle.owner[hits.cubic] != path[hits.point]) | (apart > 4 * TOUCH_MM)
    shared = np.bincount(which.ravel()) > 1
    return ends, shared | (np.bincount(hits.point[touches], minlength=len(ends)) > 0)


def is_tangled(lines: Shapes) -> bool:
    return region.expected_crossings(lines) > TANGLED_CROSSINGS


def pieces_between(bundle: Bundle) -> Shapes:
    """The polygons that the cuts enclose."""
    ends, stopped = open_ends(bundle)
    # A line that stops a hair short of another still parts the material.
    knots = np.asarray(shapely.linestrings(bezier.xy(ends[stopped, None] + _KNOT)))
    faces = region.faces_between(np.append(region.as_lines(bundle, FLAT_MM), knots))
    return np.asarray(faces[shapely.area(faces) > CRUMB_MM2])


def solid(polygons: Shapes) -> Shapes:
    """The polygons with their holes filled."""
    return np.asarray(shapely.polygons(shapely.get_exterior_ring(polygons)))


def loops_among(bundle: Bundle, lines: Shapes) -> Ints:
    return np.flatnonzero(bundle.closed & (shapely.get_num_points(lines) > 3))


def nesting_of(bundle: Bundle) -> Nesting:
    """Each piece and each closed path encloses what lies in it."""
    lines = region.as_lines(bundle, FLAT_MM)
    faces = lines[:0] if is_tangled(lines) else solid(pieces_between(bundle))
    contents, rims = _within_faces(faces, lines, bundle.ends[:, 0])

    # A loop that is by itself the rim of a piece has been dealt with.
    alone = rims[np.bincount(rims[:, 0])[rims[:, 0]] == 1, 1]
    loops = np.setdiff1d(loops_among(bundle, lines), alone)
    areas, sizes = region.loop_areas(lines[loops]), np.zeros(len(lines))
    sizes[loops] = shapely.area(areas)
    loop, inner = shapely.STRtree(lines).query(areas, predicate="covers")
    smaller = sizes[inner] < sizes[loops[loop]]
    return Nesting(
        np.concatenate([contents, np.column_stack([len(faces) + loop, inner])[smaller]]),
        np.concatenate([rims, np.column_stack([len(faces) + np.arange(len(loops)), loops])]),
    )


def _within_faces(faces: Shapes, lines: Shapes, starts: Points) -> Nesting:
    """A path that starts in a face is in it, unless it touches the rim."""
    face, path = shapely.STRtree(region.as_points(starts)).query(faces, predicate="contains")
    if not len(face):
        return NO_NESTING
    # Where a path meets a rim, the rim has a corner.
    occupied = np.unique(face)
    corners, corner_of = shapely.get_coordinates(faces[occupied], return_index=True)
    owner = np.arange(len(lines)).repeat(shapely.get_num_points(lines) - 1)
    a, b = region.segments_of(lines)
    hits = nearby.hits(bezier.from_xy(corners), Bundle.of_lines(a, b).cubics, 1e-4)
    rims = np.unique(occupied[corner_of[hits.point]] * len(lines) + owner[hits.cubic])
    inside = ~np.isin(face * len(lines) + path, rims)
    return Nesting(np.column_stack([face, path])[inside], np.column_stack(divmod(rims, len(lines))))
