"""Regrouping: lay a family out again with members added, dropped or exchanged."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Points, dot, unit
from sketchkin.variation.families import Family
from sketchkin.variation.parts import DOT, long_way
from sketchkin.variation.recount import Guest, Lineup, on_curve, round_ring, squeeze
from sketchkin.variation.strands import Cast

CLOSING = 0.4  # a row that loses members gives up this power of their share of its length
PACKED = 0.55  # round members that fill more of their row than this must shrink to make room
INWARDS = 1.7
AROUND = 2.5  # radians; a row that turns further goes round something


class _Seats(NamedTuple):
    feet: Points
    axes: Points
    homes: list[int]  # the old member nearest to each


def regroup(cast: Cast, points: Points, family: Family, lineup: Lineup) -> None:
    members = family.members
    feet, axes = frames(family, points)
    seats = _seats(family, points, feet, axes, lineup)
    along, across = _scales(family, feet, axes, seats)
    old = {path: cast[path] for member in members for path in member.paths}
    for path in old:
        cast[path] = []
    for (member, _), foot, axis, home in zip(lineup, *seats, strict=True):
        if isinstance(member, Guest):
            sources = {members[home].paths[0]: member.strands}
            origin, own = member.foot, member.axis
        else:
            sources = {path: old[path] for path in members[member].paths}
            origin, own = feet[member], axes[member]
        # Squeezed along its own sides, a rectangle stays one.
        outlines = [strand for strand in next(iter(sources.values())) if strand.closed]
        if family.hub and not outlines:  # fanned, its ends stay on the disc that they stand on
            hub, heading, room = (
                _hub(family, points),
                axis / abs(axis),
                squeeze(len(feet), len(lineup)),
            )
            for path, strands in sources.items():
                placed = (strand.mapped(origin, foot, axis / own) for strand in strands)
                cast[path] += [strand.fanned(hub, heading, room) for strand in placed]
            continue
        way = long_way(outlines[0].points[:-1]) if outlines else own / abs(own)
        a, b = axis / own * (along + across) / 2, axis / own * way**2 * (along - across) / 2
        for path, strands in sources.items():
            cast[path] += [strand.mapped(origin, foot, a, b) for strand in strands]


def frames(family: Family, points: Points) -> tuple[Points, Points]:
    """Each member's foot and axis. Round members face out of a ring, or stand upright."""
    if family.hub:
        hub = _hub(family, points)
        arms = [points[slice(*member.span)] - hub for member in family.members]
        ways = unit(np.array([arm.mean() for arm in arms]))
        near, far = np.array([(np.abs(arm).min(), np.abs(arm).max()) for arm in arms]).T
        return hub + near * ways, np.maximum(far - near, DOT) * ways
    feet, axes = np.array([member.frame(points) for member in family.members]).T
    if _has_direction(family) and family.layout != "nest":
        return feet, axes
    centres, sizes = feet + axes / 2, np.maximum(np.abs(axes), DOT)
    turned = np.ptp(np.unwrap(np.angle(np.diff(centres)))) if len(centres) > 3 else 0
    if family.layout in ("scatter", "nest") or turned < AROUND:
        return centres, sizes + 0j
    axes = sizes * unit(centres - centres.mean())
    return centres - axes / 2, axes


def _hub(family: Family, points: Points) -> complex:
    return complex(points[list(family.hub)].mean())


def _has_direction(family: Family) -> bool:
    return all(member.has_direction for member in family.members)


def _seats(family: Family, points: Points, feet: Points, axes: Points, lineup: Lineup) -> _Seats:
    old, new = len(feet), len(lineup)
    if family.layout == "scatter":
        return _scattered(family, feet, axes, lineup)
    if family.layout == "nest":
        places = np.linspace(0, old - 1, new)
        centres, sizes = (np.interp(places, np.arange(old), own) for own in (feet, axes))
        return _Seats(centres, sizes, np.rint(places).astype(np.intp).tolist())
    if family.layout == "row":  # one that loses members also closes up a little
        margin = (old - 1) * (1 - min((new - 1) / max(old - 1, 1), 1) ** CLOSING) / 2
        places = np.linspace(margin, old - 1 - margin, new)
    else:
        places = (
            round_ring(old, new, family.pin) % old if family.hub else np.arange(new) * old / new
        )
    if family.layout == "spokes":  # half of a ring in which each spoke stands both ways
        feet, axes = np.append(feet, feet + axes), np.append(axes, -axes)
    before = places.astype(np.intp).clip(max=old - 1)
    turns = np.log(np.roll(axes, -1) / axes)[before] * (places - before)
    homes = (np.rint(places).astype(np.intp) % old).tolist()
    new_axes = axes[before] * np.exp(turns)
    if family.hub:
        hub = _hub(family, points)
        radii = np.interp(places, np.arange(old), np.abs(feet - hub), period=old)
        return _Seats(hub + radii * unit(new_axes), new_axes, homes)
    return _Seats(on_curve(feet, places, family.layout != "row"), new_axes, homes)


def _scales(family: Family, feet: Points, axes: Points, seats: _Seats) -> tuple[float, float]:
    """How members scale along and across their axes to fit the new spacing."""
    count = len(seats.feet)
    if count == len(feet) or family.layout in ("scatter", "spokes", "nest"):
        return 1, 1
    ends = family.layout == "row"
    room = squeeze(len(feet) - ends, count - ends)
    steps = np.diff(feet + axes / 2)
    if not _has_direction(family):
        if family.hub:  # a disc that shrinks against a hub moves inwards, where there is less room
            room = min(room, room**INWARDS)
        else:
            room = float(np.abs(np.diff(seats.feet)).mean() / np.abs(np.diff(feet)).mean())
        return (room, room) if np.abs(axes).mean() > PACKED * np.abs(steps).mean() else (1, 1)
    is_end_to_end = np.abs(dot(unit(steps), unit(axes[1:]))).mean() > 0.9
    return (room, 1) if is_end_to_end else (1, room)


def _scattered(family: Family, feet: Points, axes: Points, lineup: Lineup) -> _Seats:
    """Members keep their places. Copies take the vacancies, which move with their neighbours."""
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
    return _Seats(np.array(new_feet), axes[homes], homes)
