"""The outline of a line whose width follows the pen's pressure.

An outline runs up one side of the line, round its end and back down the other. It may cross
itself, but always turns the same way, so the nonzero rule fills exactly what the pen touched.
"""

from collections.abc import Sequence

import numpy as np

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle, anchor_pairs, run_ends
from sketchkin.geometry.path import Path

THINNING = 0.7  # perfect-freehand's option of the same name, which draws the live ink
PLAIN_PRESSURE = 0.5  # gives the style's own width
WIDEST_ARC_STEP = np.pi / 3  # however coarse the tolerance, a dot stays round


def width_factor(pressure: Floats | float) -> Floats:
    """A line's width at each pressure, as a multiple of its style's width."""
    return np.asarray(1 + THINNING * (2 * pressure - 1))


def outlines(paths: Sequence[Path], widths: Floats, tolerance: float) -> tuple[Points, Ints]:
    """One polygon for each path, laid end to end, and the number of corners in each."""
    points, radii, counts = _spines(paths, widths, tolerance)
    # There and back again: each end is then just a half turn, and gets its cap as a join.
    owner, step = bezier.ragged_range(2 * counts - 2)
    turn_back = (counts - 1)[owner]
    visit = run_ends(counts)[0][owner] + turn_back - np.abs(step - turn_back)
    first, last = run_ends(2 * counts - 2)
    after, before = np.arange(1, len(visit) + 1), np.arange(-1, len(visit) - 1)
    after[last], before[first] = first, last
    centre, radius = points[visit], radii[visit]

    edge = centre[after] - centre
    length = np.abs(edge)
    heading = np.where(length > 0, bezier.unit(edge), np.where(step < turn_back, 1, -1))
    turn = np.angle(heading * heading[before].conj())
    turn[(step == 0) | (step == turn_back)] = np.pi
    # Where the line swells or thins, its side leans to touch the pen's circle at both ends.
    swell = (radius[after] - radius) / np.maximum(length, np.finfo(float).eps)
    lean = np.arcsin(np.clip(swell, -1, 1))
    turn -= lean - lean[before]
    side = -1j * heading * np.exp(-1j * lean)

    arc_step = np.minimum(np.sqrt(8 * tolerance / radius), WIDEST_ARC_STEP)
    gentle = np.abs(turn) < arc_step / 2
    # Inside a tight turn the side would run backwards and unfill itself: go through the centre.
    overruns = radius * -turn > np.minimum(length, length[before])
    pivots = (turn < 0) & (overruns | ~gentle)
    corners = np.where(pivots, 3, np.where(gentle, 1, np.ceil(turn / arc_step) + 1)).astype(np.intp)

    join, corner = bezier.ragged_range(corners)
    share = np.where(corners[join] > 1, corner / np.maximum(corners - 1, 1)[join], 0.5)
    reach = np.where(pivots[join] & (corner == 1), 0, (radius * side[before])[join])
    polygon = centre[join] + reach * np.exp(1j * turn[join] * share)
    return polygon, np.add.reduceat(corners, first)


def end_pressures(paths: Sequence[Path]) -> tuple[Floats, Floats]:
    """The pressure at the start and at the end of each cubic in the paths' bundle."""
    pressures = np.concatenate(
        [
            np.full(len(path.anchors), PLAIN_PRESSURE) if path.pressure is None else path.pressure
            for path in paths
        ]
    )
    start, end, _ = anchor_pairs(paths)
    return pressures[start], pressures[end]


def _spines(paths: Sequence[Path], widths: Floats, tolerance: float) -> tuple[Points, Floats, Ints]:
    """The paths as polylines of two points or more, with the line's radius at each point."""
    bundle = Bundle.of(paths)
    flat = bundle.flatten(tolerance)
    start, end = (pressures[flat.cubic] for pressures in end_pressures(paths))
    radii = np.repeat(widths / 2, flat.counts) * width_factor(start + (end - start) * flat.t)
    # A repeated point has no heading. Only a dot keeps its two.
    first, last = run_ends(flat.counts)
    keep = np.append(True, np.diff(flat.points) != 0)
    keep[first] = True
    keep[last] |= np.add.reduceat(keep, first) == 1
    return flat.points[keep], radii[keep], np.add.reduceat(keep, first)
