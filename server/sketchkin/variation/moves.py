"""Moves: the pieces of a stroke between corners, each straight or one simple arc."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats, Points, unit
from sketchkin.geometry.fit import find_corners
from sketchkin.variation.beads import Beads

CORNER_ARM = 2.5  # a turn made within this reach on either side reads as a corner
SHORTEST = 5.0  # smaller wiggles are detail, and ride along on their move
LONGEST_ARC = 45.0
DEEPEST_ARC = 0.27  # depth over chord; a third of a circle has 0.29
# A hand's straight line sags a little. Inside a curve it takes more to count as straight.
SAG_BETWEEN_CORNERS = 0.045
SAG_WITHIN_A_CURVE = 0.022
SHORTEST_WITHIN_A_CURVE = 24.0


class Move(NamedTuple):
    first: int  # bead
    last: int
    straight: bool
    smooth_start: bool  # it leaves the move before it with no corner
    smooth_end: bool


def find_moves(beads: Beads) -> list[Move]:
    """Every path's moves, in order. A dot has none."""
    moves = []
    for span, closed in zip(beads.spans, beads.closed, strict=True):
        line, along = beads.points[span], beads.along[span]
        if len(line) == 1:
            continue
        end = len(line) - 1
        found = find_corners(line, along, closed, CORNER_ARM)
        inner = found[(along[found] > CORNER_ARM) & (along[found] < along[-1] - CORNER_ARM)]
        corners = {0, *inner.tolist(), end}
        sharp = corners - {0, end} if closed and len(inner) == len(found) else corners
        for run in pairwise(sorted(corners)):
            for i, j, straight in _split(line, along, *run, whole=True):
                at = span.start
                moves.append(Move(at + i, at + j, straight, i not in sharp, j not in sharp))
    return moves


def sag(line: Points) -> float:
    """How far a line strays from its chord, over the chord's length."""
    chord = line[-1] - line[0]
    return float(np.abs(((line - line[0]) * unit(chord).conj()).imag).max() / max(abs(chord), 1e-9))


def _split(
    line: Points, along: Floats, i: int, j: int, whole: bool
) -> Iterator[tuple[int, int, bool]]:
    chord, offsets = line[j] - line[i], line[i : j + 1] - line[i]
    ink, span = along[j] - along[i], abs(chord)
    is_loop = span < ink / 4
    depths = np.abs(offsets if is_loop else (offsets * unit(chord).conj()).imag)
    bulge = sag(line[i : j + 1])
    if whole:
        straight = bulge < SAG_BETWEEN_CORNERS
    else:
        straight = bulge < SAG_WITHIN_A_CURVE and span > SHORTEST_WITHIN_A_CURVE
    straight &= not is_loop
    room = np.minimum(along[i : j + 1] - along[i], along[j] - along[i : j + 1]) >= SHORTEST
    if straight or not room.any() or (bulge < DEEPEST_ARC and not is_loop and ink < LONGEST_ARC):
        yield i, j, bool(straight)
    else:
        middle = i + int(np.where(room, depths, -1).argmax())
        yield from _split(line, along, i, middle, whole=False)
        yield from _split(line, along, middle, j, whole=False)
