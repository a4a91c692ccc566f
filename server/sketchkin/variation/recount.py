"""Recounting: lay a repeat out again with members added, dropped or exchanged."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.interpolate import CubicSpline

from sketchkin.geometry.bezier import Floats, Points, dot, unit
from sketchkin.variation.families import Family
from sketchkin.variation.parts import DOT, Part
from sketchkin.variation.runs import Run
from sketchkin.variation.strands import Cast, Strand

SQUEEZE = 0.85  # members give up this power of the room that they lose
WIDEST = 1.22  # and grow no more than this into room that they gain
EVENNESS = 0.6  # how far a unit takes on the height that belongs to its new place


class Guest(NamedTuple):
    """A member from another drawing."""

    strands: list[Strand]
    foot: complex
    axis: complex


class Entry(NamedTuple):
    member: int | Guest  # one of the repeat's own, by number, or a guest
    seat: int | None  # the old member whose place it takes; None for one that is added


Lineup = Sequence[Entry]  # a repeat's new members, in order


def recount_family(cast: Cast, points: Points, family: Family, lineup: Lineup) -> None:
    members = family.members
    feet, axes = frames(members, points)
    if family.layout == "scatter":
        new_feet, new_axes, homes = _scattered(family, feet, axes, lineup)
        along = across = 1.0
    else:
        new_feet, new_axes, homes = _respaced(feet, axes, len(lineup), family.layout == "ring")
        along, across = _squeeze(family, feet, axes, len(lineup))
    old = {path: cast[path] for member in members for path in member.paths}
    for path in old:
        cast[path] = []
    for (member, _), foot, axis, home in zip(lineup, new_feet, new_axes, homes, strict=True):
        if isinstance(member, Guest):
            sources, origin, own = (
                {members[home].paths[0]: member.strands},
                member.foot,
                member.axis,
            )
        else:
            sources, origin, own = (
                {p: old[p] for p in members[member].paths},
                feet[member],
                axes[member],
            )
        a, b = axis / own * (along + across) / 2, axis / own.conjugate() * (along - across) / 2
        for path, strands in sources.items():
            cast[path] += [strand.mapped(origin, foot, a, b) for strand in strands]


def frames(members: Sequence[Part], points: Points) -> tuple[Points, Points]:
    """Each member's foot and axis. Members with no direction stand upright on their centres."""
    feet, axes = np.array([member.frame(points) for member in members]).T
    if all(member.has_direction for member in members):
        return feet, axes
    return feet + axes / 2, np.maximum(np.abs(axes), DOT) + 0j


def recount_run(cast: Cast, start: int, run: Run, lineup: Lineup) -> None:
    """Replace the run's units. `start` is its path's first bead; later runs must be done first."""
    [strand] = cast[run.path]
    cuts = np.array(run.cuts) - start
    units = [strand.piece(slice(i, j + 1)) for i, j in pairwise(cuts)]
    old = strand.points[cuts]
    new = _spline(len(cuts), len(lineup) + 1, False) @ old
    places = (np.arange(len(lineup)) + 0.5) * len(units) / len(lineup) - 0.5
    sites = np.arange(len(units))
    headings = _headings(old, units)
    heights = np.array(
        [_height(u.points, np.exp(1j * h)) for u, h in zip(units, headings, strict=True)]
    )
    squeeze = min((len(units) / len(lineup)) ** SQUEEZE, WIDEST)

    pieces = [strand.piece(slice(cuts[0] + 1))]
    for (member, _), place, (first, last) in zip(lineup, places, pairwise(new), strict=True):
        heading, height = (
            np.exp(1j * np.interp(place, sites, headings)),
            np.interp(place, sites, heights),
        )
        if isinstance(member, Guest):
            source = member.strands[0]
            chord = source.points[-1] - source.points[0]
            own = unit(chord)
            along, across = abs(last - first) / abs(chord), height / _height(source.points, own)
            across *= _side(source.points) * _side(units[round(max(place, 0))].points)
        else:
            source, own = units[member], np.exp(1j * headings[member])
            along, across = squeeze, (height / heights[member]) ** EVENNESS
        a, b = heading / own * (along + across) / 2, heading * own * (along - across) / 2
        placed = source.mapped(source.points[0], first, a, b)
        pieces.append(placed.pulled(0, last - placed.points[-1]))
    cast[run.path] = [_spliced([*pieces, strand.piece(slice(cuts[-1], None))], strand.closed)]


@lru_cache(maxsize=256)
def _spline(old: int, new: int, is_ring: bool) -> Floats:
    """The weights that take `old` points to `new` ones, spread alike on a curve through them."""
    if old == 1:
        return np.ones((1, 1))
    if is_ring:
        ring = CubicSpline(
            np.arange(old + 1), np.eye(old)[np.arange(old + 1) % old], bc_type="periodic"
        )
        return np.asarray(ring(np.arange(new) * old / new))
    return np.asarray(CubicSpline(np.arange(old), np.eye(old))(np.linspace(0, old - 1, new)))


def _respaced(
    feet: Points, axes: Points, count: int, is_ring: bool
) -> tuple[Points, Points, list[int]]:
    """New feet and axes, with the old member nearest to each."""
    old = len(feet)
    places = np.arange(count) * old / count if is_ring else np.linspace(0, old - 1, count)
    before = places.astype(np.intp)
    turn = np.log(np.roll(axes, -1) / axes)[before]
    homes = (np.rint(places).astype(np.intp) % old).tolist()
    return (
        _spline(old, count, is_ring) @ feet,
        axes[before] * np.exp(turn * (places - before)),
        homes,
    )


def _squeeze(family: Family, feet: Points, axes: Points, count: int) -> tuple[float, float]:
    """How members scale along and across their axes to fit the new spacing."""
    old, ends = len(feet), family.layout == "row"
    if count == old:
        return 1, 1
    room = min(((old - ends) / (count - ends)) ** SQUEEZE, WIDEST)
    steps = np.diff(feet + axes / 2)
    if not axes.imag.any():
        fill = float(np.abs(axes).mean() / np.abs(steps).mean())
        return (room, room) if fill > 0.55 else (1, 1)
    is_end_to_end = np.abs(dot(unit(steps), unit(axes[1:]))).mean() > 0.9
    return (room, 1) if is_end_to_end else (1, room)


def _scattered(
    family: Family, feet: Points, axes: Points, lineup: Lineup
) -> tuple[Points, Points, list[int]]:
    """Members keep their places, and copies take the vacancies, which move with their neighbours."""
    centres = np.array([member.centre for member in family.members])
    vacancies = iter(family.vacancies)
    new_feet, homes = [], list[int]()
    for _, seat in lineup:
        if seat is None:
            spot = next(vacancies)
            seat = int(np.abs(centres - spot).argmin())
            new_feet.append(feet[seat] + spot - centres[seat])
        else:
            new_feet.append(feet[seat])
        homes.append(seat)
    return np.array(new_feet), axes[homes], homes


def _headings(cuts: Points, units: Sequence[Strand]) -> Floats:
    """The way that the run travels at each unit. A chord short for its unit says little."""
    chords = np.diff(cuts)
    trust = np.abs(chords) / [np.abs(u.points - u.points[0]).max() for u in units]
    steady = np.convolve(chords, [1, 1, 1], "same") if trust.mean() < 0.5 else chords
    steady[[0, -1]] = (
        2 * steady[[0, -1]]
        if abs(cuts[-1] - cuts[0]) > np.abs(chords).sum() / 2
        else chords[[0, -1]]
    )
    return np.unwrap(np.angle(steady))


def _height(points: Points, heading: complex | Points) -> float:
    return max(float(np.ptp((points * np.conj(heading)).imag)), 1e-6)


def _side(points: Points) -> float:
    return float(np.sign(((points - points[0]) * np.conj(points[-1] - points[0])).imag.sum()) or 1)


def _spliced(pieces: Sequence[Strand], closed: bool) -> Strand:
    """One strand from pieces that share their end beads. Joints that were smooth are smoothed."""
    nodes = np.concatenate([pieces[0].nodes[:1], *(piece.nodes[1:] for piece in pieces)])
    joints = np.cumsum([len(piece.nodes) - 1 for piece in pieces[:-1]])
    own = np.array([piece.nodes[0] for piece in pieces[1:]])
    was_smooth = (dot(unit(own[:, 1]), unit(own[:, 2])) < -0.99) & (nodes[joints, 1] != 0)
    nodes[joints, 2] = own[:, 2]
    smooth = joints[was_smooth]
    tangent = unit(unit(nodes[smooth, 2]) - unit(nodes[smooth, 1]))
    nodes[smooth, 1:] = np.abs(nodes[smooth, 1:]) * tangent[:, None] * [-1, 1]
    beads = np.concatenate([pieces[0].beads[:1], *(piece.beads[1:] for piece in pieces)])
    return Strand(nodes, beads, closed)
