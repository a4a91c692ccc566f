"""A tossed layout that packs motifs by their outlines.

A grid of pixels records the ground that is taken, spacing included. Dilating a patch of it by a
motif's edge marks every place where that motif would not fit. Patches are visited in random order
and filled until nothing fits, first with full-sized motifs and then with smaller ones. The grid
wraps round, which makes a tile seamless; any other field is walled in.
"""

import cmath
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, Points, from_xy, xy
from sketchkin.geometry.region import region_rings
from sketchkin.pattern.field import Field, check_count
from sketchkin.pattern.motif import UNITS
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.silhouette import RIM_STEP, Silhouette, disc, silhouette
from sketchkin.pattern.supply import Supply

Pixels = NDArray[np.uint8]

PIXELS = 56  # across a motif and the spacing on both its sides
ROUNDING = 2**0.5  # pixels: two edges can each move half a diagonal onto the grid
FILLERS = (0.68, 0.46)  # their sizes, as shares of the smallest that the design asks for
TURNS_TRIED = 3
FITS_COMPARED = 2  # more turns are tried only until this many fit
GOLDEN = 0.382  # of the range, between turns: none is near another, or near its opposite
PITCH = PIXELS  # between patches
REACH = PITCH // 2 + 2  # of a patch, which overlaps its neighbours a little
NOOK = 15  # pixels around a place that are looked at to see how snug it is
EXPECTED_DENSITY = 3  # motifs on the ground of one's bounding box, with fillers
FIXED_POINT = 4  # bits of a pixel that OpenCV's polygons are given


class _Fit(NamedTuple):
    snugness: int
    x: int
    y: int
    turn: float


def scatter(field: Field, supply: Supply, locked: Sequence[Placement]) -> Iterator[Placement]:
    design = field.design
    _check_size(field, supply)
    ground = _Ground(field)
    for placement in locked:
        ground.cover(placement)
    random = np.random.default_rng([design.seed, 2])
    low, high = np.radians(design.turns)
    tried = GOLDEN * np.arange(TURNS_TRIED if high > low else 1)
    smallest = 1 - design.size_range
    tiers = [(smallest, 1.0), *((0.9 * f * smallest, f * smallest) for f in FILLERS)]

    for least, most in tiers if design.fillers else tiers[:1]:
        sites = ground.sites(random)
        deviations = field.deviations(ground.to_page(sites)).tolist()
        for site, deviation in zip(sites.tolist(), deviations, strict=True):
            while ground.has_room(site):
                source, motif = supply.peek(deviation)
                size, draw = random.random(2).tolist()
                scale = supply.scales[source] * (least + (most - least) * size)
                turns = low + (high - low) * ((tried + draw) % 1)
                fit = ground.best_fit(silhouette(motif), scale, turns, site)
                if not fit:
                    break
                at = ground.to_page(np.array([complex(fit.x, fit.y)])).item()
                placement = Placement(motif, source, deviation, at.real, at.imag, scale, fit.turn)
                ground.cover(placement)
                supply.take(deviation)
                yield placement


def _check_size(field: Field, supply: Supply) -> None:
    design, grounds = field.design, []
    for index, source in supply.sources.items():
        box = Box.around(silhouette(source.motif).hull * supply.scales[index])
        ground = (box.width + design.spacing) * (box.height + design.spacing)
        grounds.append(supply.shares[index] * ground)
    density = EXPECTED_DENSITY if design.fillers else 1
    check_count(density * field.reach.width * field.reach.height / sum(grounds))


class _Ground:
    def __init__(self, field: Field) -> None:
        design, box = field.design, field.reach
        wanted = (design.size + 2 * design.spacing) / PIXELS
        box = box if field.wraps else box.padded(2 * wanted)
        columns, rows = (int(np.ceil(side / wanted)) for side in (box.width, box.height))
        self._corner = complex(box.left, box.top)
        self._steps = np.array([box.width / columns, box.height / rows])
        # An edge is only sampled, and may bulge between its samples.
        bulge = RIM_STEP * design.size / UNITS / 4
        self._halo = disc((design.spacing + bulge) / self._steps.min() + ROUNDING)
        self._wraps = field.wraps
        self._taken: Pixels = np.zeros((rows, columns), np.uint8)
        if field.room is not None:
            self._wall_in(field.room)

    def to_page(self, pixels: Points) -> Points:
        return self._corner + from_xy(xy(pixels) * self._steps)

    def sites(self, random: np.random.Generator) -> Points:
        """The centres of patches that cover the grid, in random order."""
        y, x = (np.linspace(0, n, n // PITCH + 1, endpoint=False) for n in self._taken.shape)
        sites = (x + 1j * y[:, None]).ravel() + PITCH * complex(*random.random(2))
        height, width = self._taken.shape
        return from_xy(random.permutation(np.rint(xy(sites)) % [width, height]))

    def has_room(self, site: complex) -> bool:
        return not self._patch(int(site.real), int(site.imag), REACH, REACH).all()

    def best_fit(
        self, shape: Silhouette, scale: float, turns: Floats, site: complex
    ) -> _Fit | None:
        """A snug place within reach of the site, at one of the turns."""
        x, y = int(site.real), int(site.imag)
        rims = self._on_grid(np.concatenate(shape.rims) * (scale * np.exp(1j * turns))[:, None])
        extents = np.abs(rims).max(axis=2)
        edges = np.zeros((len(turns), *(2 * extents.max(axis=1)[::-1] + 1)), np.uint8)
        edges[np.arange(len(turns))[:, None], *(rims + extents[..., None])[::-1]] = 1
        # In a small tile a motif could meet its own repeat.
        spans = np.ptp(rims, axis=2).T + len(self._halo) // 2 if self._wraps else 0 * extents.T
        clear = (spans < self._taken.shape[::-1]).all(axis=1)
        most = int(extents.max())
        patch = self._patch(x, y, REACH + most, REACH + most)

        fits, (height, width) = [], self._taken.shape
        for edge, turn, (across, down) in compress(
            zip(edges, turns.tolist(), extents.T, strict=True), clear
        ):
            nook = _nook(patch, edge[: 2 * down + 1, : 2 * across + 1])
            if nook:
                fits.append(_Fit(nook[0], (x + nook[1]) % width, (y + nook[2]) % height, turn))
            if len(fits) == FITS_COMPARED:
                break
        for fit in sorted(fits, reverse=True):
            # Only the edge was tried, and it may go right round a smaller motif.
            body = self._body([rim * cmath.rect(scale, fit.turn) for rim in shape.rims], 0)
            if not (body & self._patch(fit.x, fit.y, *_reaches(body))).any():
                return fit
        return None

    def cover(self, placement: Placement) -> None:
        x, y = np.rint(xy(np.array(placement.at - self._corner)) / self._steps).astype(int).tolist()
        centre = self.to_page(np.array(complex(x, y)))
        rims = [placement.to_page(rim) - centre for rim in silhouette(placement.motif).rims]
        mask = self._body(rims, len(self._halo) // 2)
        cv2.dilate(mask, self._halo, dst=mask)
        across, down = _reaches(mask)
        if self._holds(x, y, across, down):
            self._taken[y - down : y + down + 1, x - across : x + across + 1] |= mask
        else:
            rows, columns = np.nonzero(mask)
            height, width = self._taken.shape
            self._taken[(rows + y - down) % height, (columns + x - across) % width] = 1

    def _on_grid(self, offsets: Points) -> NDArray[np.int32]:
        """The columns and the rows."""
        across, down = self._steps.tolist()
        return np.asarray(np.rint([offsets.real / across, offsets.imag / down]), np.int32)

    def _body(self, rims: Sequence[Points], margin: int) -> Pixels:
        """The pixels that the rims go round, in a mask whose middle is their origin."""
        rings = [self._on_grid(rim) for rim in rims]
        across, down = (np.abs(np.hstack(rings)).max(axis=1) + margin).tolist()
        mask = np.zeros((2 * down + 1, 2 * across + 1), np.uint8)
        for ring in rings:  # one at a time, or pixels that two share would be left out
            cv2.fillPoly(mask, [ring.T], 1, offset=(across, down))
        return mask

    def _holds(self, x: int, y: int, across: int, down: int) -> bool:
        height, width = self._taken.shape
        return bool(across <= x < width - across and down <= y < height - down)

    def _patch(self, x: int, y: int, across: int, down: int) -> Pixels:
        if self._holds(x, y, across, down):
            return self._taken[y - down : y + down + 1, x - across : x + across + 1]
        height, width = self._taken.shape
        rows = np.arange(y - down, y + down + 1) % height
        columns = np.arange(x - across, x + across + 1) % width
        return np.asarray(self._taken[rows].take(columns, axis=1))

    def _wall_in(self, room: BaseGeometry) -> None:
        inner = shapely.buffer(room, -ROUNDING * self._steps.max())
        rings = [xy(ring - self._corner) / self._steps for ring in region_rings(inner)]
        self._taken[:] = 1
        polygons = [np.rint(ring * 2**FIXED_POINT).astype(np.int32) for ring in rings]
        cv2.fillPoly(self._taken, polygons, 0, shift=FIXED_POINT)


def _nook(patch: Pixels, edge: Pixels) -> tuple[int, int, int] | None:
    """How snug the best free place for the edge is, and its offset from the patch's middle."""
    (across, down), side = _reaches(edge), 2 * REACH + 1
    left, top = (len(patch) // 2 - REACH - extent for extent in (across, down))
    near = patch[top : top + side + 2 * down, left : left + side + 2 * across]
    blocked = cv2.dilate(near, edge)[down : down + side, across : across + side]
    if cv2.countNonZero(blocked) == blocked.size:
        return None
    around = cv2.boxFilter(blocked, -1, (NOOK, NOOK), normalize=False)
    _, snugness, _, (column, row) = cv2.minMaxLoc(around, 1 - blocked)
    return int(snugness), column - REACH, row - REACH


def _reaches(mask: Pixels) -> tuple[int, int]:
    return mask.shape[1] // 2, mask.shape[0] // 2
