"""The five constraints between two primitives, with their uncertainties and invariants.

After Mas, Lamiroy, Sánchez and Lladós, "Automatic Learning of Symbol Descriptions Avoiding
Topological Ambiguities" (2006). An uncertainty is 0 where a constraint holds exactly, and 1 where
it makes no sense.
"""

from typing import Literal, get_args

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Points, unit
from sketchkin.recognition.primitives import Primitives

Kind = Literal["adjacent", "incident", "intersecting", "parallel", "perpendicular"]
KINDS: tuple[Kind, ...] = get_args(Kind)
ADJACENT, INCIDENT, INTERSECTING, PARALLEL, PERPENDICULAR = range(len(KINDS))

ENDS = np.array([-0.5, 0.5])
BODY = 0.38  # the places within this of the middle are a primitive's body, the rest its ends
ROUND_SWEEP = 5.0  # radians; an arc this near to a circle has no direction, and no ends


def is_round(parts: Primitives) -> Bools:
    return np.abs(parts.sweep) > ROUND_SWEEP


def uncertainties(a: Primitives, b: Primitives, size: float) -> Floats:
    """(pairs, KINDS) uncertainties. "Incident" says that an end of `a` lies on the body of `b`.

    A gap counts against the mean length of the pair, or the drawing's `size` if that is less.
    """
    scale = np.minimum((a.length + b.length) / 2, size)
    a_ends, b_ends = a.points_at(ENDS), b.points_at(ENDS)
    end_gap = np.abs(a_ends[:, :, None] - b_ends[:, None]).min(axis=(1, 2))
    body_gap = b.distances_to(a_ends, BODY).min(axis=1)
    body_gap = np.where(is_round(b), b.distances_to(a_ends).min(axis=1), body_gap)

    body = a.points_at(np.linspace(-BODY, BODY, 13))
    half_step = a.length * BODY / 12
    crossing_gap = (b.distances_to(body, BODY).min(axis=1) - half_step).clip(0)
    lean = np.abs(np.angle((a.heading / b.heading) ** 2)) / np.pi
    both_straight = a.straight & b.straight
    columns = [
        np.where(is_round(a) | is_round(b), 1, end_gap / scale),
        np.where(is_round(a), 1, body_gap / scale),
        crossing_gap / scale,
        np.where(both_straight, lean, 1),
        np.where(both_straight, 1 - lean, 1),
    ]
    return np.stack(columns, axis=1).clip(0, 1)


def holding(a: Primitives, b: Primitives, doubt: Floats, gap: float, lean: float) -> Bools:
    """Which constraints hold, under the given limits of uncertainty for gaps and for angles.

    Two primitives touch in one way only: at their ends, end to body, or body to body.
    """
    holds = doubt < [gap, gap, 1e-9, lean, lean]
    holds[:, INCIDENT] &= doubt[:, INCIDENT] < doubt[:, ADJACENT]
    holds[:, ADJACENT] &= ~holds[:, INCIDENT]
    holds[:, INTERSECTING] &= ~holds[:, ADJACENT] & ~holds[:, INCIDENT] & _cross(a, b)
    return np.asarray(holds)


def _cross(a: Primitives, b: Primitives) -> Bools:
    """Whether `a` passes from one side of `b` to the other, rather than run along or graze it."""
    body = a.points_at(np.linspace(-0.5, 0.5, 9))
    places = b.places_of(body)
    side = ((body - b.points_at(places)) / b.directions_at(places)).imag
    clearance = (0.5 - BODY) * np.minimum(a.length, b.length) / 2
    return np.asarray((side.max(axis=1) > clearance) & (side.min(axis=1) < -clearance))


def invariants(a: Primitives, b: Primitives) -> Floats:
    """(pairs, 4): the log of the length ratio, the angle, and the distances along and across `a`.

    None changes when the pair is moved, turned or scaled. Distances run between the primitives'
    centres, in lengths of the longer one.
    """
    offset = (centres(b) - centres(a)) / np.maximum(a.length, b.length)
    offset = np.where(is_round(a), np.abs(offset), offset / unit(a.heading))
    angle = np.where(is_round(a) | is_round(b), 0, np.angle(b.heading / a.heading))
    return np.stack([np.log(b.length / a.length), angle, offset.real, offset.imag], axis=1)


def centres(parts: Primitives) -> Points:
    return np.asarray(parts.points_at(np.linspace(-0.4, 0.4, 5)).mean(axis=1))
