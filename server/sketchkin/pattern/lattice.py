"""Layouts in rows and rings.

Each motif has a convex cell to itself, and shrinks if it must to stay half the spacing inside. So
the spacing holds whatever the neighbours turn out to be, across a tile's seam too.
"""

import cmath
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import shapely

from sketchkin.errors import InputError
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Bools, Floats, Points, dot, unit, xy
from sketchkin.pattern.design import Design
from sketchkin.pattern.field import TOUCH_MM, Field, check_count
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.silhouette import silhouette
from sketchkin.pattern.supply import Supply

LEEWAY = 0.12  # of what a thin motif lacks of being square: its variations need room to swell
SQUEEZE = 0.97  # cells may shrink to this, lest the width of a line cost a sheet a whole row
TURN_SAMPLES = 25
HEXAGON = np.exp(1j * np.pi / 3 * np.arange(3))
SQUARE = np.array([1, 1j])


class Cells(NamedTuple):
    centres: Points
    turns: Floats
    flipped: Bools
    sides: Points  # from a cell's centre to the nearest point of each side, before it is turned
    rims: Floats | None = None  # the radius of the circle that closes each cell of a ring


def lattice(field: Field, supply: Supply) -> Iterator[Placement]:
    design = field.design
    cells = _rings(field, supply) if design.layout == "radial" else _rows(field, supply)
    room = field.room
    if field.wraps and design.layout == "radial":  # rings cannot meet themselves across a seam
        room = shapely.box(*field.box.padded(TOUCH_MM - design.spacing / 2))
    usable = np.arange(len(cells.centres))
    if room is not None:
        usable = usable[shapely.contains_xy(room, *xy(cells.centres).T)]
    deviations = field.deviations(cells.centres).tolist()
    for cell, (size, turn) in zip(usable.tolist(), poses(design), strict=False):
        source, motif = supply.peek(deviations[cell])
        scale, flipped = supply.scales[source] * size, bool(cells.flipped[cell])
        hull = silhouette(motif).hull * cmath.rect(scale, turn)
        middle = Box.around(hull).centre
        fit = _fit(hull - middle, cells, cell, field)
        shift = -middle.conjugate() if flipped else middle
        at = design.wrapped(cells.centres[cell] - shift * cmath.rect(fit, cells.turns[cell]))
        turn = float(cells.turns[cell] + (-turn if flipped else turn))
        where = float(at.real), float(at.imag)
        placement = Placement(motif, source, deviations[cell], *where, scale, turn, flipped, fit)
        outline = xy(placement.to_page(silhouette(motif).hull))
        if room is None or room.contains(shapely.Polygon(outline)):
            supply.take(deviations[cell])
            yield placement


def poses(design: Design) -> Iterator[tuple[float, float]]:
    """Sizes, as shares of the full size, and turns in radians, without end."""
    random = np.random.default_rng([design.seed, 1])
    low, high = np.radians(design.turns).tolist()
    while True:
        yield 1 - design.size_range * random.random(), low + (high - low) * random.random()


def breadths(design: Design, supply: Supply, directions: Points) -> Floats:
    """The most that any source measures in each direction, however the design turns it."""
    widest = np.ptp(dot(_turned_hulls(design, supply)[..., None], directions), axis=1).max(axis=0)
    return np.asarray(widest + LEEWAY * (widest.max() - widest))


def _rows(field: Field, supply: Supply) -> Cells:
    design, box, layout = field.design, field.reach, field.design.layout
    if layout == "hex":
        pitch = (breadths(design, supply, HEXAGON).max() + design.spacing) * xy(HEXAGON[1])
        pitch[0] *= 2
    else:
        pitch = breadths(design, supply, SQUARE) + design.spacing
    sides = np.array([box.width, box.height])
    check_count((sides / pitch).prod())
    if field.wraps:
        # Offset and mirrored rows come in pairs, or the tile would not meet itself.
        pairs = 1 + np.array(
            [layout in ("half-drop", "mirror"), layout not in ("grid", "half-drop")]
        )
        counts = pairs * np.maximum(np.rint(sides / pitch / pairs), 1).astype(int)
        pitch = sides / counts
    else:
        overhang = np.array([0, pitch[0] - pitch[1]]) * (layout == "hex")
        counts = np.maximum((sides / SQUEEZE - overhang) // pitch, 1).astype(int)
        pitch = pitch * np.clip((sides / (counts * pitch + overhang)).min(), SQUEEZE, 1)
    check_count(int(counts.prod()))  # fitting whole cells may have added a row

    row, column = np.divmod(np.arange(counts.prod()), counts[0])
    x = column - (counts[0] - 1) / 2 + (layout in ("brick", "hex")) * (row % 2) / 2
    y = row - (counts[1] - 1) / 2 + (layout == "half-drop") * (column % 2) / 2
    upside_down = (layout == "mirror") & (row % 2 == 1)
    flipped = (layout == "mirror") & ((row + column) % 2 == 1)
    across, down = pitch[0], 1j * pitch[1]
    steps = [across, down + across / 2, down - across / 2] if layout == "hex" else [across, down]
    centres = box.centre + x * across + y * down
    halves = np.tile(np.outer([0.5, -0.5], steps).ravel(), (len(centres), 1))
    return Cells(centres, np.pi * upside_down, flipped, halves)


def _rings(field: Field, supply: Supply) -> Cells:
    """A motif in the middle, and rings of wedges around it, with the motifs' tops outward."""
    design, box, half_gap = field.design, field.reach, field.design.spacing / 2
    width, height = breadths(design, supply, SQUARE) + design.spacing
    check_count(box.width * box.height / (width * height))
    corners = _turned_hulls(design, supply).ravel()
    outer = min(np.abs(corners).max() + half_gap, box.width / 2, box.height / 2)
    middle = np.zeros(1, np.complex128)
    rings = [(middle, np.zeros(1), np.full((1, 3), outer * HEXAGON), np.array([outer]))]
    while outer < np.hypot(box.width, box.height) / 2:
        radius = outer + height / 2
        seen = corners - 1j * radius
        subtended = np.abs(np.angle(1j * seen)) + np.arcsin(half_gap / np.abs(seen))
        count = max(int(np.pi / subtended.max()), 3)
        turns = 2 * np.pi * (np.arange(count) + len(rings) % 2 / 2) / count
        side = radius * np.sin(np.pi / count) * np.exp(1j * np.pi / count)
        sides = np.full((count, 3), [side, -side.conjugate(), 0.5j * height])
        outer = max(np.abs(seen).max() + half_gap, radius + height / 2)
        rings.append((-1j * radius * np.exp(1j * turns), turns, sides, np.full(count, outer)))
    centres, turns, sides, rims = (np.concatenate(column) for column in zip(*rings, strict=True))
    return Cells(box.centre + centres, turns, np.zeros(len(turns), bool), sides, rims)


def _turned_hulls(design: Design, supply: Supply) -> Points:
    """Each source's hull at turns all through the design's range, centred as in a cell."""
    turns = np.exp(1j * np.radians(np.linspace(*design.turns, TURN_SAMPLES)))
    hulls = [supply.scales[i] * silhouette(s.motif).hull for i, s in supply.sources.items()]
    turned = [hull * turn for hull in hulls for turn in turns]
    return np.array([hull - Box.around(hull).centre for hull in turned])


def _fit(hull: Points, cells: Cells, cell: int, field: Field) -> float:
    """How far a centred hull must shrink to stay half the spacing inside its cell."""
    sides, half_gap = cells.sides[cell], field.design.spacing / 2
    extents = dot(hull[:, None], unit(sides)).max(axis=0)
    fit = min(1.0, float(((np.abs(sides) - half_gap) / extents).min()))
    if cells.rims is not None:
        centre = -1j * abs(cells.centres[cell] - field.reach.centre)
        spare = (cells.rims[cell] - half_gap) ** 2 - abs(centre) ** 2
        outward, length = (hull * centre.conjugate()).real, np.abs(hull) ** 2
        fit = min(fit, float(((np.sqrt(outward**2 + length * spare) - outward) / length).min()))
    if fit <= 0:
        raise InputError("The spacing leaves no room in an area this small.")
    return fit
