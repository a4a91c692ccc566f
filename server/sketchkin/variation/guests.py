"""Guests: the parts of other drawings that could stand in for a drawing's own."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from sketchkin.geometry.bezier import Floats
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.families import Family
from sketchkin.variation.parts import DOT, Part, unlikeness
from sketchkin.variation.recount import Guest
from sketchkin.variation.regroup import frames
from sketchkin.variation.runs import Run

NECK = 0.15  # a stroke can be spliced into another if its ends are this share of its size apart
UNLIKE = 1.6  # how different a single part and its stand-in may be; see `unlikeness`
FURTHEST = 28.0  # and how far apart in their drawings
LARGEST = 75.0


def guests_for(own: Anatomy, shape: Run | Family, others: Sequence[Anatomy]) -> list[Guest]:
    if isinstance(shape, Family) and len(shape.members) == 1:
        return [guest for other in others for guest in _stand_ins(shape.members[0], other)]
    return [guest for other in others for guest in _likest(_as_guests(own, shape), shape, other)]


def _as_guests(anatomy: Anatomy, shape: Run | Family) -> list[Guest]:
    beads = anatomy.beads
    cast = anatomy.cast()
    if isinstance(shape, Family):
        placed = zip(shape.members, *frames(shape, beads.points), strict=True)
        return [Guest([cast[p][0] for p in part.paths], foot, axis) for part, foot, axis in placed]
    guests = []
    for first, last in pairwise(np.array(shape.cuts) - beads.starts[shape.path]):
        unit = cast[shape.path][0].piece(slice(first, last + 1))
        foot = (unit.points[0] + unit.points[-1]) / 2
        guests.append(Guest([unit], foot, unit.points[np.abs(unit.points - foot).argmax()] - foot))
    return guests


def _likest(hosts: list[Guest], shape: Run | Family, other: Anatomy) -> list[Guest]:
    """The members of the other drawing's repeat that is most like this one."""
    shapes: list[Run | Family] = [*other.runs, *other.families]
    offers = [_as_guests(other, theirs) for theirs in shapes]
    if isinstance(shape, Run):
        offers = [guests for guests in offers if all(map(_can_be_spliced, guests))]
    return min(
        offers, key=lambda guests: np.abs(_traits(guests) - _traits(hosts)).sum(), default=[]
    )


def _can_be_spliced(guest: Guest) -> bool:
    line = guest.strands[0].points
    return len(guest.strands) == 1 and abs(line[-1] - line[0]) > NECK * max(abs(guest.axis), DOT)


def _traits(guests: list[Guest]) -> Floats:
    """The log of the members' size and of their ink."""
    ink = [sum(np.abs(np.diff(s.points)).sum() for s in guest.strands) for guest in guests]
    return np.log([np.mean([abs(guest.axis) for guest in guests]) + DOT, np.mean(ink) + DOT])


def single_parts(anatomy: Anatomy) -> Iterator[Part]:
    """The largest parts that share no stroke with a family or with each other."""
    taken = {path for family in anatomy.families for part in family.members for path in part.paths}
    for part in sorted(anatomy.parts, key=lambda part: -part.size):
        if DOT < part.size < LARGEST and taken.isdisjoint(part.paths):
            taken.update(part.paths)
            yield part


def _stand_ins(part: Part, other: Anatomy) -> list[Guest]:
    """The other drawing's single part that is most like this one, if it is like enough."""
    offers = [offer for offer in single_parts(other) if offer.has_direction == part.has_direction]
    distances = np.abs(np.array([offer.centre for offer in offers]) - part.centre)
    misfits = np.hypot(unlikeness([part, *offers])[0, 1:] / UNLIKE, distances / FURTHEST)
    if not offers or misfits.min() > 1:
        return []
    return _as_guests(other, Family("row", (offers[misfits.argmin()],)))
