"""Finding the areas that are filled in, whose skeleton would be a mesh and not a line."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray
from skimage.morphology import skeletonize

from sketchkin.geometry.bezier import Bools, Floats, Points, from_xy
from sketchkin.scan.raster import Blots, Pixels, blots, grow

THICKER = 2.6  # than the pen: two lines side by side, or crossing, stay below this
KNOT = 1.6  # and where several run together they stay below this many times more
LEAST_RADIUS, BLOT_RADIUS, SURE_RADIUS = 0.006, 0.02, 0.07  # of the drawing's size
BROAD_LINE = 5  # a thick area this many times longer than wide, and even, is a broad pen's line
STUB = 8  # what sticks out of a filled area is its corner, unless this many times longer than wide
FINE = 2  # outlines are followed on a grid this many times finer


class Thinned(NamedTuple):
    ink: Pixels
    skeleton: Bools
    radii: NDArray[np.float32]  # how far each pixel is from the paper

    def spines(self, parts: Blots, where: Bools) -> tuple[Floats, Floats]:
        """The mean and the largest radius along the skeleton of each part."""
        chosen, count = self.skeleton & where, len(parts.areas)
        owner, radii, widest = parts.labels[chosen], self.radii[chosen], np.zeros(count)
        np.maximum.at(widest, owner, radii)
        return np.bincount(owner, radii, count) / np.bincount(owner, None, count).clip(1), widest


class Area(NamedTuple):
    rings: list[Points]  # its outline and its holes
    inside: Points  # some points within it


def thin(ink: Pixels) -> Thinned:
    distances = np.asarray(cv2.distanceTransform(ink, cv2.DIST_L2, cv2.DIST_MASK_PRECISE))
    skeleton = skeletonize(ink.view(bool))  # type: ignore[no-untyped-call]
    return Thinned(ink, skeleton, distances - np.float32(0.25))


def find_fills(thinned: Thinned, size: int) -> Pixels:
    ink, skeleton, radii = thinned
    pen = float(np.median(radii[skeleton]))
    least = max(min(max(THICKER * pen, LEAST_RADIUS * size), SURE_RADIUS * size), 3)
    blotches = _blotches(thinned, size) if radii.max() > max(BLOT_RADIUS * size, 4) else 0 * ink
    cores = radii > least
    if not cores.any():
        return blotches
    reach = cv2.distanceTransform((~cores).view(np.uint8), cv2.DIST_L2, 5)
    thick = blots(ink & (reach <= least + 1))
    usual, widest = thinned.spines(thick, cores)
    broad_line = (thick.areas > BROAD_LINE * (2 * usual) ** 2) & (usual > 0.65 * widest)

    rest = blots(ink & (thick.labels == 0))
    stubs = rest.mask((rest.areas * STUB > rest.lengths**2) & (rest.areas < STUB * least**2))
    tied = thick.covered(grow((rest.labels > 0) & (1 - stubs), 1)) > 0
    knot = tied & (widest < min(KNOT * least, SURE_RADIUS * size))
    filled = thick.mask(~broad_line & ~knot)
    return blotches | filled | (stubs & rest.mask(rest.covered(grow(filled, 1)) > 0))


def _blotches(thinned: Thinned, size: int) -> Pixels:
    """Marks so fat and uneven that no line of one width would look like them."""
    marks = blots(thinned.ink)
    usual, widest = thinned.spines(marks, thinned.skeleton)
    return marks.mask(
        (usual > BLOT_RADIUS * size) & (widest > 1.45 * usual) & (widest < 2.5 * usual)
    )


def outlines(filled: Pixels) -> list[Area]:
    labels, boxes, _ = blots(filled)
    areas = []
    for number, (x0, y0, x1, y1) in enumerate(boxes[1:].tolist(), start=1):
        own = np.pad(labels[y0:y1, x0:x1] == number, 1) * np.uint8(255)
        fine = (cv2.resize(own, None, fx=FINE, fy=FINE) > 60).view(np.uint8)
        contours, _ = cv2.findContours(fine, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        corner = complex(x0 - 1, y0 - 1)
        rings = [from_xy((c[:, 0].astype(float) + 0.5) / FINE - 0.5) + corner for c in contours]
        inside = from_xy(np.argwhere(own)[:, ::-1].astype(float)) + corner
        areas.append(Area(rings, inside))
    return areas
