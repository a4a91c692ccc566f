"""From a pen's samples to a path: a tap is a dot, and ink that returns to its start is a loop."""

import numpy as np

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, Points, dot, unit
from sketchkin.geometry.fit import fit_path
from sketchkin.geometry.path import Path
from sketchkin.geometry.polyline import arc_lengths

# How near the end must come to the start. Empirical: a hand misses by a few pixels, and by more on
# a large shape, while a small "c" is meant to be open.
REACH_PIXELS = 10
REACH_OF_SIZE = (0.05, 0.18)

OVERLAP = 0.25  # the most of the ink's length that is trimmed from either end
END_SAMPLES = 200  # the seam is looked for among this many points of each end
TRIM_COST = 0.02  # a gap worth one unit of trimmed ink, so that the least is trimmed among equals
SLIVER = 0.02  # a loop that is thinner than this share of its size is a line drawn there and back
SMOOTH_SEAM = np.radians(50)  # ends that head this nearly the same way are not a corner
EASE = 10  # a sideways step at the seam is spread over this many times its size


def ink_path(points: Points, pressure: Floats | None, width: float, pixel: float) -> Path:
    """Fit the samples within one screen pixel, which is `pixel` mm. Only a seam moves further."""
    centre = Box.around(points).centre
    if np.abs(points - centre).max() <= pixel:
        hardest = None if pressure is None else pressure.max(keepdims=True)
        return Path.from_corners(np.array([centre]), pressure=hardest)

    along = arc_lengths(points)
    seam = _find_seam(points, along, width, pixel)
    if seam is None:
        return fit_path(points, pixel, pressure=pressure, width=width)

    start, stop = seam
    kept = _distances_between(along, start, stop, pixel)
    loop = _ease_seam(_walk(points, along, kept), kept - start, pixel)
    pressure = None if pressure is None else np.interp(kept, along, pressure)
    return fit_path(loop, pixel, closed=True, pressure=pressure, width=width)


def _walk(points: Points, along: Floats, to: Floats) -> Points:
    return np.asarray(np.interp(to, along, points))


def _find_seam(
    points: Points, along: Floats, width: float, pixel: float
) -> tuple[float, float] | None:
    """The distances along the ink at which a loop starts and stops, if the ink makes one."""
    size, length = Box.around(points).size, along[-1]
    reach = np.clip(REACH_PIXELS * pixel + width, *np.multiply(REACH_OF_SIZE, size))
    trim = OVERLAP * length * np.linspace(0, 1, END_SAMPLES) ** 2  # finest at the very ends
    head, tail = _walk(points, along, trim), _walk(points, along, length - trim)
    gaps = np.abs(head[:, None] - tail)
    nearest = divmod(int(np.argmin(gaps + TRIM_COST * (trim[:, None] + trim))), END_SAMPLES)

    for i, j in (nearest, (0, 0)):
        if gaps[i, j] > reach:
            continue
        ends = np.concatenate([head[i:], tail[j:]])
        trimmed = np.concatenate([head[:i], tail[:j]])
        # Ends that cross and fly apart, like a fish's tail, are part of the drawing.
        hugs = (np.abs(trimmed[:, None] - ends).min(axis=1) <= reach).all()
        if hugs and not _is_sliver(points, along):
            return trim[i], length - trim[j]
    return None


def _is_sliver(points: Points, along: Floats) -> bool:
    line = _walk(points, along, np.linspace(0, along[-1], END_SAMPLES))
    return bool(np.abs(line - line[::-1]).max() < SLIVER * 2 * Box.around(points).size)


def _distances_between(along: Floats, start: float, stop: float, pixel: float) -> Floats:
    """The samples' distances, and more near the seam, where a fast pen leaves too few to ease."""
    steps = pixel * np.arange(0, REACH_PIXELS * EASE, 2)
    distances = np.concatenate([along, start + steps, stop - steps])
    return np.unique(distances[(distances >= start) & (distances <= stop)])


def _ease_seam(loop: Points, along: Floats, pixel: float) -> Points:
    """Bring the ends into line, since a plain join of ends that lie side by side makes a hook."""
    length, gap = along[-1], loop[0] - loop[-1]
    arm = min(REACH_PIXELS * pixel, length / 16)
    after, before = _walk(loop, along, np.array([arm, length - arm]))
    headings = unit(np.array([after - loop[0], loop[-1] - before]))
    if abs(np.angle(headings[0] * headings[1].conjugate())) > SMOOTH_SEAM:
        return loop
    ahead = unit(headings.sum(keepdims=True))
    step = gap - ahead * np.maximum(dot(np.array([gap]), ahead), 0)
    span = min(EASE * float(np.abs(step[0])) + pixel, length / 4)
    near_start, near_stop = (
        np.cos(np.pi / 2 * np.minimum([along, length - along], span) / span) ** 2
    )
    return np.asarray(loop + step / 2 * (near_stop - near_start))
