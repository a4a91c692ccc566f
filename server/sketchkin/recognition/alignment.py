"""Sharing out new ink among a symbol's parts, however its strokes were ordered or divided."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints, Points, ragged_range, unit
from sketchkin.recognition.constraints import is_round
from sketchkin.recognition.primitives import Primitives, unit_arc
from sketchkin.recognition.sketch import Sketch

MAX_POINTS = 90
PART_STEP = 0.16  # lengths here are in root-mean-square radii of the ink
LEAN_PRICE = 0.2  # ink at right angles to a part is as far from it as the root of this
ROUNDS = 3
# How much each term of the warp (shift; stretch and lean; bend) resists, per point of ink.
STIFFNESS = np.diag([0, 0.02, 0.02, 0.05, 0.05, 0.05])
ASTRAY = 0.16  # a squared distance past which ink belongs to no part
TURNS = np.exp(2j * np.pi * np.arange(24) / 24)


class Cloud(NamedTuple):
    """Steps of ink around their centre, with a root-mean-square radius of one."""

    points: Points
    steps: Points
    centre: complex
    radius: float

    @classmethod
    def of(cls, sketch: Sketch) -> Cloud:
        weights = np.abs(sketch.steps) + 1e-9
        centre = complex(np.average(sketch.points, weights=weights))
        radius = float(np.sqrt(np.average(np.abs(sketch.points - centre) ** 2, weights=weights)))
        stride = len(sketch.points) // MAX_POINTS + 1
        points, steps = (sketch.points - centre)[::stride], sketch.steps[::stride] * stride
        return cls(points / radius, steps / radius, centre, radius)


class Alignment(NamedTuple):
    parts: Primitives  # each of the symbol's parts, as this ink draws it
    misfit: float  # of ink that no part explains, and of parts that no ink draws
    warp: float  # how far the ink was bent to match
    turn: complex  # from the symbol to the ink


def align(parts: Primitives, cloud: Cloud, turns: bool) -> Alignment:
    owner, place = _places(parts)
    along = parts.taken(owner)
    model = along.points_at(place[:, None])[:, 0]
    leans = along.directions_at(place[:, None])[:, 0] ** 2
    turn = _best_turn(model, leans, cloud) if turns else 1 + 0j
    points, steps = cloud.points / turn, cloud.steps / turn

    lean_cost = _lean_costs(steps, leans)
    x, y = points.real, points.imag
    terms = np.stack([np.ones_like(x), x, y, x * x - 0.5, x * y, y * y - 0.5], axis=1)
    warped = points
    for _ in range(ROUNDS):
        cost = _squares(warped[:, None] - model) + lean_cost
        rows = np.append(np.arange(len(points)), cost.argmin(axis=0))
        pulls = np.append(model[cost.argmin(axis=1)], model) - points[rows]
        normal = terms[rows].T @ terms[rows] + STIFFNESS * len(rows)
        warped = points + terms @ np.linalg.solve(normal, terms[rows].T @ pulls)

    cost = _squares(warped[:, None] - model) + lean_cost
    strays, undrawn = cost.min(axis=1), cost.min(axis=0)
    near = strays < ASTRAY
    owners = owner[cost.argmin(axis=1)][near]
    places = parts.taken(owners).places_of(warped[near, None])[:, 0]
    drawn = _refitted(parts, owners, places, points[near], float(np.abs(steps).mean()))
    misfit = float(strays.mean() + undrawn.mean())
    return Alignment(drawn, misfit, float(_squares(warped - points).mean()), turn)


def _squares(vectors: Points) -> Floats:
    return vectors.real**2 + vectors.imag**2


def _lean_costs(steps: Points, leans: Points) -> Floats:
    """(..., steps, leans). A lean is a direction squared, which is the same both ways."""
    return np.asarray(LEAN_PRICE / 2 * (1 - (unit(steps)[..., None] ** 2 * leans.conj()).real))


def _places(parts: Primitives) -> tuple[Ints, Floats]:
    """Evenly spaced places on all the parts, and the part that each lies on."""
    step = max(PART_STEP, parts.length.sum() / MAX_POINTS)
    counts = (parts.length / step).astype(np.intp) + 2
    owner, index = ragged_range(counts)
    return owner, (index + 0.5) / counts[owner] - 0.5


def _best_turn(model: Points, leans: Points, cloud: Cloud) -> complex:
    points, steps = cloud.points[::2] / TURNS[:, None], cloud.steps[::2] / TURNS[:, None]
    cost = _squares(points[:, :, None] - model[::2]) + _lean_costs(steps, leans[::2])
    return complex(TURNS[(cost.min(axis=1).mean(axis=1) + cost.min(axis=2).mean(axis=1)).argmin()])


def _refitted(
    parts: Primitives, owners: Ints, places: Floats, points: Points, step: float
) -> Primitives:
    """Move, turn and lengthen each part onto its own ink. One that has none stays as it is."""
    members = owners == np.arange(len(parts.middle))[:, None]
    counts = members.sum(axis=1)
    model = unit_arc(parts.sweep[owners], places)
    means = members / np.maximum(counts, 1)[:, None]
    centred = model - (means @ model)[owners]
    inertia = 0.02  # keeps the heading of a part that has only a point or two
    heading = (members @ (points * centred.conj()) + inertia * parts.heading) / (
        members @ _squares(centred) + inertia
    )
    origin = means @ points - heading * (means @ model)

    whole = is_round(parts) | (counts < 2)
    overhang = step / parts.length / 2
    first = np.where(whole, -0.5, np.where(members, places, 9).min(axis=1, initial=9) - overhang)
    last = np.where(whole, 0.5, np.where(members, places, -9).max(axis=1, initial=-9) + overhang)
    halfway, share = (first + last) / 2, last - first
    return Primitives(
        np.where(counts > 0, origin + heading * unit_arc(parts.sweep, halfway), parts.middle),
        heading * np.exp(1j * parts.sweep * halfway) * share,
        np.where(parts.straight, parts.sweep, parts.sweep * share),
    )
