"""Tracing ink into strokes: lines by their centre, filled areas by their outline."""

import cv2
import numpy as np

from sketchkin.geometry.bezier import Floats, Points
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.fit import Ink, fit_paths
from sketchkin.scan.raster import Pixels
from sketchkin.scan.tracing.colours import pen_colours, shade_at, weight
from sketchkin.scan.tracing.fills import Area, Thinned, find_fills, outlines, thin
from sketchkin.scan.tracing.graph import branches_of
from sketchkin.scan.tracing.joining import Line, join
from sketchkin.scan.tracing.smoothing import smoothed
from sketchkin.scan.tracing.washes import find_washes, lines_over, patches

PAD = 4  # pixels of paper around the ink, so that nothing touches the edge
LEAST_TOLERANCE = 0.8  # pixels: any less would follow their staircase
TOLERANCE_OF_PEN, TOLERANCE_OF_SIZE = 0.25, (0.001, 0.004)
SAME_PEN = 1.4  # lines within this factor of the usual width are given that width


def trace(ink: Pixels, colours: Pixels) -> list[Stroke]:
    """The strokes that would draw the ink, in its pixels. `colours` is the picture under it."""
    if not ink.any():
        return []
    size = max(cv2.boundingRect(ink)[2:])
    under = np.pad(colours, [(PAD, PAD), (PAD, PAD), (0, 0)])
    areas, thinned = _areas_and_lines(np.pad(ink, PAD), under, size)
    skeleton = thinned.skeleton
    pen = 2 * float(np.median(thinned.radii[skeleton])) if skeleton.any() else 1.0
    least, most = (share * size for share in TOLERANCE_OF_SIZE)
    tolerance = max(LEAST_TOLERANCE, least, min(TOLERANCE_OF_PEN * pen, most))

    lines = join(branches_of(skeleton, thinned.radii), pen)
    rings = [Line(ring, True, 2.0) for area in areas for ring in area.rings]
    middle = (0.5 - PAD) * (1 + 1j)
    inks = [Ink(smoothed(line, tolerance) + middle, line.closed) for line in (*rings, *lines)]
    paths = iter(fit_paths(inks, tolerance))
    samples = [area.inside for area in areas] + [line.points for line in lines]
    shades = [shade_at(colours, points + middle) for points in samples]
    tints = iter(pen_colours(samples, shades, len(areas)))
    fills = [
        Stroke(tuple(next(paths) for _ in area.rings), Style(None, pen, next(tints), "evenodd"))
        for area in areas
    ]
    widths = _widths(lines, shades[len(areas) :])
    return fills + [Stroke((next(paths),), Style(next(tints), width)) for width in widths]


def _widths(lines: list[Line], shades: list[Floats]) -> list[float]:
    if not lines:
        return []
    widths = np.array([line.width * weight(s) for line, s in zip(lines, shades, strict=True)])
    usual = np.median(widths.repeat([len(line.points) for line in lines]))
    return [float(usual if 1 / SAME_PEN < width / usual < SAME_PEN else width) for width in widths]


def _areas_and_lines(ink: Pixels, colours: Pixels, size: int) -> tuple[list[Area], Thinned]:
    thinned = thin(_without_pinholes(ink))
    filled = find_fills(thinned, size)
    if not filled.any():
        return [], thinned
    washes = find_washes(filled, colours)
    areas = outlines(filled := filled & (1 - washes))
    if washes.any():
        over = lines_over(washes, colours, size)
        tinted = (area for mask in patches(washes, over, colours, size) for area in outlines(mask))
        areas += [Area(rings, _off(over, inside)) for rings, inside in tinted]
        if over.any():
            thinned = thin(_without_pinholes(thinned.ink & (1 - washes) | over))
        else:
            filled |= washes
    return areas, thinned._replace(skeleton=thinned.skeleton & (filled == 0))


def _off(lines: Pixels, points: Points) -> Points:
    clear = points[lines[points.imag.astype(np.intp), points.real.astype(np.intp)] == 0]
    return clear if len(clear) else points


def _without_pinholes(ink: Pixels) -> Pixels:
    """Pencil leaves specks of paper within a line, and the skeleton would go round each."""
    edge = cv2.countNonZero(ink - cv2.erode(ink, np.ones((3, 3), np.uint8)))
    width = 2 * cv2.countNonZero(ink) / edge
    _, holes, stats, _ = cv2.connectedComponentsWithStats(1 - ink, connectivity=4)
    small = stats[:, cv2.CC_STAT_AREA] < min(max(4, 0.5 * width**2), 150)
    return np.asarray(ink | small.take(np.asarray(holes, np.int32)))
