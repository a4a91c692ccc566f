"""Fewer nodes for the same lines. Curves are kept; runs of straight lines are thinned or fitted."""

import numpy as np
import shapely

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, is_straight, lines, run_counts, run_ends
from sketchkin.geometry.polyline import arc_lengths

FLAT_SHARE = 0.1  # of the tolerance: a cubic that bends less than this counts as a line
CORNER_TURN = np.radians(30)  # no curve is fitted through a sharper turn
FEWEST_TO_FIT = 4  # a cubic takes three points to write, so fewer lines are not worth replacing
MOST_TO_FIT = 20  # one cubic seldom replaces more
MOST_TO_THIN = 2000  # lines at a time: on a zigzag, thinning costs their number squared
BATCH = 500  # stretches at a time, so that the arrays stay in the processor's cache
NEWTON_STEPS = 3
OVERSHOOT = 1.5  # the curve follows the points as they slide, so a longer step lands nearer
MARGIN = 0.93  # the share of the tolerance allowed at probes; the rest is for between them


def distance_to_segments(points: Points, starts: Points, stops: Points) -> Floats:
    heading = bezier.unit(stops - starts)
    along = np.clip(bezier.dot(points - starts, heading), 0, np.abs(stops - starts))
    return np.asarray(np.abs(points - starts - along * heading))


def simplified(bundle: Bundle, tolerance: float) -> Bundle:
    """The same paths, within `tolerance` both ways."""
    cubics = bundle.cubics
    bend, curved = np.zeros(len(cubics)), ~is_straight(cubics)
    curves = cubics[curved]
    bend[curved] = distance_to_segments(curves[:, 1:3], curves[:, :1], curves[:, 3:]).max(axis=1)
    straight = bend <= FLAT_SHARE * tolerance
    if not straight.any():
        return bundle
    first = run_ends(bundle.counts)[0]
    starts = straight & np.append(True, ~straight[:-1])
    starts[first] = straight[first]

    rows, counts = np.flatnonzero(straight), run_counts(starts[straight])
    last = run_ends(counts)[1]
    points = np.insert(cubics[rows, 0], last + 1, cubics[rows[last], 3])
    origins, replacements = _shortest(points, counts + 1, tolerance - bend[straight].max())

    sources = np.append(np.flatnonzero(~straight), np.insert(rows, last + 1, 0)[origins])
    cubics = np.concatenate([cubics[~straight], replacements])[np.argsort(sources)]
    return Bundle(cubics, np.bincount(bundle.owner[sources]), bundle.closed)


def _shortest(points: Points, counts: Ints, tolerance: float) -> tuple[Ints, Points]:
    """For polylines: lines or curves, whichever take fewer points, and the point each starts at."""
    kept = _thinned(points, counts, tolerance)
    opens_line = ~np.isin(kept[:-1], run_ends(counts)[1])
    begin, end = kept[:-1][opens_line], kept[1:][opens_line]
    chords = points[end] - points[begin]
    turns = np.abs(np.angle(chords[1:] * chords[:-1].conj()))
    sizes = run_counts(np.append(True, (begin[1:] != end[:-1]) | (turns > CORNER_TURN)))

    # A cubic is tried for each stretch of chords, and then for its halves.
    stretches = -(-sizes // MOST_TO_FIT)
    run, part = bezier.ragged_range(stretches)
    low, high = (
        run_ends(sizes)[0][run] + sizes[run] * k // stretches[run] for k in (part, part + 1)
    )
    cubics, needed = lines(points[begin], points[end]), np.ones(len(begin), bool)
    along = arc_lengths(points)
    while (worth_it := high - low >= FEWEST_TO_FIT).any():
        low, high = low[worth_it], high[worth_it]
        batches = np.split(np.stack([begin[low], end[high - 1]]), range(BATCH, len(low), BATCH), 1)
        tries = [_fitted(points, along, first, last, tolerance) for first, last in batches]
        curves, fits = map(np.concatenate, zip(*tries, strict=True))
        cubics[low[fits]] = curves[fits]
        stretch, step = bezier.ragged_range((high - low - 1)[fits])
        needed[low[fits][stretch] + step + 1] = False
        middle = (low + high)[~fits] // 2
        low, high = np.append(low[~fits], middle), np.append(middle, high[~fits])
    return begin[needed], cubics[needed]


def _fitted(
    points: Points, along: Floats, first: Ints, last: Ints, tolerance: float
) -> tuple[Points, Bools]:
    """A cubic for each stretch of points, and whether it is within the tolerance.

    A machine needs no smooth joins, so unlike a pen's, both handles are free. Least squares then
    has a closed form in a cubic's two bends, which is several times quicker.
    """
    counts = last - first + 1
    stretch, step = bezier.ragged_range(counts)
    heads, index = run_ends(counts)[0], first[stretch] + step
    offsets, chord = points[index] - points[first][stretch], (points[last] - points[first])[stretch]
    t = (along[index] - along[first][stretch]) / (along[last] - along[first])[stretch]

    # The curve is t·chord + t(1 − t)·(a + bt).
    for remaining in range(NEWTON_STEPS, -1, -1):
        u, rest = t * (1 - t), offsets - t * chord
        v = u * t
        uu, uv, vv, ur, vr = (
            np.add.reduceat(x, heads) for x in (u * u, u * v, v * v, u * rest, v * rest)
        )
        scale = 1 / (uu * vv - uv * uv + 1e-12)
        each_a, each_b = (vv * ur - uv * vr) * scale, (uu * vr - uv * ur) * scale
        a, b = each_a[stretch], each_b[stretch]
        bend = a + b * t
        miss = rest - u * bend
        if remaining:
            velocity = chord + (1 - 2 * t) * bend + u * b
            slide = bezier.dot(miss, velocity) / (bezier.dot(velocity, velocity) + tolerance**2)
            t = np.clip(t + OVERSHOOT * slide, 0, 1)

    # A bulge between two points is near neither of them.
    error = np.abs(miss)
    for share in (1 / 3, 2 / 3):
        s = t[1:] + share * (t[:-1] - t[1:])
        between = s * (chord[1:] + (1 - s) * (a[1:] + b[1:] * s))
        stray = distance_to_segments(between, offsets[:-1], offsets[1:])
        error[1:] = np.maximum(error[1:], stray * (step[1:] > 0))
    start, stop = points[first], points[last]
    leaving, arriving = stop - start + each_a, stop - start - each_a - each_b
    cubics = np.stack([start, start + leaving / 3, stop - arriving / 3, stop], axis=1)
    return cubics, np.maximum.reduceat(error, heads) <= MARGIN * tolerance


def _thinned(points: Points, counts: Ints, tolerance: float) -> Ints:
    """Which points Douglas and Peucker's method keeps. Each carries its index through as z."""
    pieces = -(-(counts - 1) // MOST_TO_THIN)
    line, piece = bezier.ragged_range(pieces)
    first, last = (end[line] for end in run_ends(counts))
    starts = first + piece * MOST_TO_THIN
    owner, step = bezier.ragged_range(np.minimum(last - starts, MOST_TO_THIN) + 1)
    index = starts[owner] + step
    polylines = shapely.linestrings(
        np.column_stack([bezier.xy(points[index]), index]), indices=owner
    )
    thinned = shapely.simplify(polylines, tolerance, preserve_topology=False)
    kept = shapely.get_coordinates(thinned, include_z=True)[:, 2].astype(np.intp)
    marked = np.zeros(len(points), bool)
    marked[np.concatenate([kept, starts, last])] = True
    return np.flatnonzero(marked)
