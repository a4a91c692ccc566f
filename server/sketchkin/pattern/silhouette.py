"""The room that a motif takes up. Each shape here holds all of the motif's ink."""

from functools import cached_property, lru_cache

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sketchkin.files.framing import ink_reach
from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, from_xy, xy
from sketchkin.geometry.bundle import Bundle
from sketchkin.pattern.design import MAX_MOTIFS
from sketchkin.pattern.motif import Motif

FLATNESS = 0.15  # units
HULL_SIDES = 48  # a multiple of 12, so that it has sides square to a grid's and a hexagon's
NORMALS = np.exp(2j * np.pi * np.arange(HULL_SIDES) / HULL_SIDES)
PIXELS = 200  # along the longer side, when the edge is traced
MOUTH = 21  # pixels. A hand leaves outlines this far open, and nothing belongs inside them
TRACING_ERROR = 1.5  # pixels, from drawing lines on a grid and joining the pixels' centres
RIM_STEP = 1.0  # units
LATELY = 256  # motifs whose flattened lines are kept: a hull is often wanted soon after a rim


class Silhouette:
    def __init__(self, motif: Motif) -> None:
        self._motif = motif

    @cached_property
    def hull(self) -> Points:
        """The corners of a convex polygon, whose sides face `NORMALS`."""
        points, _, reach = _ink(self._motif)
        extents = (xy(points) @ xy(NORMALS).T).max(axis=0) + reach
        step = 2 * np.pi / HULL_SIDES
        along = (np.roll(extents, -1) - extents * np.cos(step)) / np.sin(step)
        return np.asarray(NORMALS * (extents + 1j * along))

    def _rings(self) -> list[Points]:
        points, counts, reach = _ink(self._motif)
        box = Box.around(points).padded(reach)
        pixel = box.size / PIXELS
        corner = complex(box.left, box.top) - MOUTH * pixel * (1 + 1j)
        image = np.zeros([int(s / pixel) + 2 * MOUTH for s in (box.height, box.width)], np.uint8)
        lines = np.split(
            np.rint(xy(points - corner) / pixel).astype(np.int32), counts.cumsum()[:-1]
        )
        fills = [bool(mark.style.fill) for mark in self._motif.marks for _ in mark.runs]
        cv2.polylines(image, lines, False, 1)
        cv2.polylines(image, [line for line, f in zip(lines, fills, strict=True) if f], True, 1)

        square = np.ones((MOUTH, MOUTH), np.uint8)
        solid = cv2.dilate(image, square)
        cv2.drawContours(solid, _contours(solid), -1, 1, cv2.FILLED)
        solid = cv2.dilate(cv2.erode(solid, square), disc(reach / pixel + TRACING_ERROR))
        loops = (from_xy(contour[:, 0]) * pixel + corner for contour in _contours(solid))
        return [np.append(loop, loop[0]) for loop in loops]

    @cached_property
    def rims(self) -> list[Points]:
        """The outer edge of each island of ink, as points no more than `RIM_STEP` apart."""
        return [polyline.resample(r, int(polyline.length(r) / RIM_STEP) + 2) for r in self._rings()]

    @cached_property
    def body(self) -> BaseGeometry:
        """Never beyond the hull, so that motifs which a lattice spaced are found to be spaced."""
        islands = shapely.MultiPolygon([shapely.Polygon(xy(ring)) for ring in self._rings()])
        hull = shapely.MultiPoint(xy(self.hull)).convex_hull
        return shapely.make_valid(islands).intersection(hull)

    @cached_property
    def radius(self) -> float:
        return float(np.abs(self.hull).max())


@lru_cache(MAX_MOTIFS + 2000)
def silhouette(motif: Motif) -> Silhouette:
    return Silhouette(motif)


@lru_cache(LATELY)
def _ink(motif: Motif) -> tuple[Points, np.ndarray, float]:
    """The centrelines end to end, the points in each, and how far ink lies from them."""
    strokes = motif.strokes()
    flat = Bundle.of([path for stroke in strokes for path in stroke.paths]).flatten(FLATNESS)
    return flat.points, flat.counts, max(map(ink_reach, strokes)) + FLATNESS


def disc(radius: float) -> np.ndarray:
    """The pixels whose centres lie within the radius of the middle one."""
    offsets = np.arange(-int(radius), int(radius) + 1)
    return np.asarray(np.hypot(offsets[:, None], offsets) <= radius, np.uint8)


def _contours(image: np.ndarray) -> list[np.ndarray]:
    return list(cv2.findContours(image, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
