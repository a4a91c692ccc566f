"""What recounting a family and recounting a run have in common: a lineup, and room for it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from sketchkin.geometry.bezier import Floats, Points
from sketchkin.variation.strands import Strand

SQUEEZE = 0.85  # members give up this power of the room that they lose
WIDEST = 1.22  # and grow no more than this into room that they gain


class Guest(NamedTuple):
    """A member from another drawing."""

    strands: list[Strand]
    foot: complex
    axis: complex


class Entry(NamedTuple):
    member: int | Guest  # one of the repeat's own, by number, or a guest
    seat: int | None  # the old member whose place it takes; None for one that is added


Lineup = Sequence[Entry]  # a repeat's new members, in order


def squeeze(old: int, new: int) -> float:
    """How much wider members get when so many gaps become so many."""
    return float(min((old / new) ** SQUEEZE, WIDEST))


def round_ring(old: int, new: int, pin: float) -> Floats:
    """Even places for a ring's new members, such that a member or a gap at `pin` stays there."""
    pitch, phase = old / new, pin % 1
    nearest = round((pin + 0.5) / pitch - 0.5 - phase)
    return pin + (np.arange(new) - nearest - phase) * pitch


def on_curve(points: Points, places: Floats, is_ring: bool) -> Points:
    """Points on a smooth curve through the given ones, which lie at places 0, 1, 2 and so on."""
    return np.asarray(_spline(len(points), is_ring)(places) @ points) if len(points) > 1 else points


@lru_cache(maxsize=256)
def _spline(count: int, is_ring: bool) -> CubicSpline[np.float64]:
    knots = np.arange(count + is_ring)
    return CubicSpline(
        knots, np.eye(count)[knots % count], bc_type="periodic" if is_ring else "natural"
    )
