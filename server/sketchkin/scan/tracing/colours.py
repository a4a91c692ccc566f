"""The few pens that a drawing was made with, from the many colours that a camera sees."""

import numpy as np

from sketchkin.geometry.bezier import Floats, Points
from sketchkin.geometry.drawing import Style
from sketchkin.scan.raster import Pixels

LEAST_COLOUR = 0.22  # channels that differ by less than this share of the darkness are grey
SAME_PEN = 0.22  # the most that one pen's hue strays
PALEST_SOLID = 0.5  # a darker grey area is the pen's own ink
PALEST_LINE = 0.72  # a thin line photographs paler than its ink is
FINEST = 0.3


def pen_colours(marks: list[Points], shades: list[Floats], areas: int) -> list[str]:
    """A colour for each mark, given points on it. The first `areas` marks are filled areas."""
    pens: list[tuple[Floats, str]] = []
    chosen = [""] * len(marks)
    for number in sorted(range(len(marks)), key=lambda n: -len(marks[n])):
        shade = shades[number]
        hue = shade / shade.max()
        is_grey = np.ptp(hue) < LEAST_COLOUR
        same = (name for other, name in pens if np.abs(other - hue).max() < SAME_PEN)
        if number < areas and (shade.max() < PALEST_SOLID or not is_grey):
            chosen[number] = _hex(shade)
        elif name := next(same, None):
            chosen[number] = name
        else:
            ink = str(Style().colour) if is_grey else _hex(hue * max(shade.max(), PALEST_LINE))
            chosen[number] = ink
            pens.append((hue, ink))
    return chosen


def weight(shade: Floats) -> float:
    """A pale line is drawn in full-strength ink, so it must be this much finer to look the same."""
    return float(np.clip(shade.max() / PALEST_LINE, FINEST, 1))


def shade_at(colours: Pixels, points: Points) -> Floats:
    """How much of the red, green and blue light the mark takes away."""
    x = points.real.astype(np.intp).clip(0, colours.shape[1] - 1)
    y = points.imag.astype(np.intp).clip(0, colours.shape[0] - 1)
    seen = colours[y, x]
    firmer = seen[np.argsort(seen.sum(axis=1))[: len(seen) // 2 + 1]]
    return np.asarray(np.maximum(1 - firmer.mean(axis=0) / 255, 1e-3))


def _hex(shade: Floats) -> str:
    return "#" + (255 * (1 - shade)).round().astype(np.uint8).tobytes().hex()
