"""Fewer nodes for the same lines. Curves are kept; runs of straight lines are thinned or fitted."""

import numpy as np
import shapely

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, is_straight, lines, run_counts, run_ends
from sketchkin.geometry.fit import fit_runs

FLAT_SHARE = 0.1  # of the tolerance: a cubic that bends less than this counts as a line
CORNER_TURN = np.radians(30)  # no curve is fitted through a sharper turn
FEWEST_TO_FIT = 5  # a cubic takes three points to write, so fewer lines are not worth replacing


def distance_to_segments(points: Points, starts: Points, stops: Points) -> Floats:
    heading = bezier.unit(stops - starts)
    along = np.clip(bezier.dot(points - starts, heading), 0, np.abs(stops - starts))
    return np.abs(points - starts - along * heading)


def simplified(bundle: Bundle, tolerance: float) -> Bundle:
    """The same paths, within `tolerance` both ways."""
    cubics = bundle.cubics
    bend = distance_to_segments(cubics[:, 1:3], cubics[:, :1], cubics[:, 3:]).max(axis=1)
    straight = bend <= FLAT_SHARE * tolerance
    if not straight.any():
        return bundle
    first = run_ends(bundle.counts)[0]
    starts = straight & np.append(True, ~straight[:-1])
    starts[first] = straight[first]

    rows, counts = np.flatnonzero(straight), run_counts(starts[straight])
    last = run_ends(counts)[1]
    points = np.insert(cubics[rows, 0], last + 1, cubics[rows[last], 3])
    origins, replacements = _shortest(points, counts + 1, (1 - FLAT_SHARE) * tolerance)

    sources = np.append(np.flatnonzero(~straight), np.insert(rows, last + 1, 0)[origins])
    cubics = np.concatenate([cubics[~straight], replacements])[np.argsort(sources)]
    return Bundle(cubics, np.bincount(bundle.owner[sources]), bundle.closed)


def _shortest(points: Points, counts: Ints, tolerance: float) -> tuple[Ints, Points]:
    """For polylines: lines or curves, whichever take fewer points, and the point each starts at."""
    kept = _thinned(points, counts, tolerance)
    opens_line = ~np.isin(kept[:-1], run_ends(counts)[1])
    begin, end = kept[:-1][opens_line], kept[1:][opens_line]
    chords = points[end] - points[begin]
    smooth = (begin[1:] == end[:-1]) & (
        abs(np.angle(chords[1:] * chords[:-1].conj())) < CORNER_TURN
    )
    sizes = run_counts(np.append(True, ~smooth))
    head, tail = run_ends(sizes)

    tried = np.flatnonzero(sizes >= FEWEST_TO_FIT)
    if not len(tried):
        return begin, lines(points[begin], points[end])
    origins, curves = fit_runs(points, begin[head[tried]], end[tail[tried]], tolerance)
    run = np.searchsorted(begin[head], origins, side="right") - 1
    cost = np.bincount(run, np.where(is_straight(curves), 1, 3), len(sizes))
    fitted = (cost > 0) & (cost < sizes)
    plain = np.repeat(~fitted, sizes)
    return np.append(begin[plain], origins[fitted[run]]), np.concatenate(
        [lines(points[begin[plain]], points[end[plain]]), curves[fitted[run]]]
    )


def _thinned(points: Points, counts: Ints, tolerance: float) -> Ints:
    """Which points Douglas and Peucker's method keeps. Each carries its index through as z."""
    numbered = np.column_stack([bezier.xy(points), np.arange(len(points))])
    polylines = shapely.linestrings(numbered, indices=bezier.ragged_range(counts)[0])
    thinned = shapely.simplify(polylines, tolerance, preserve_topology=False)
    kept = shapely.get_coordinates(thinned, include_z=True)[:, 2].astype(np.intp)
    return np.union1d(kept, run_ends(counts))
