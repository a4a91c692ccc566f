"""Repeats: runs, coils and families, seen alike as a number of members."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.beads import Beads
from sketchkin.variation.coils import Coil
from sketchkin.variation.families import Family
from sketchkin.variation.guests import guests_for, single_parts
from sketchkin.variation.recount import Guest
from sketchkin.variation.runs import Run

CLOSEST = 2.5  # members any closer would run together
FEWEST = {"row": 2, "ring": 4, "rosette": 4, "nest": 2, "spokes": 3, "scatter": 4}


class Repeat(NamedTuple):
    shape: Run | Coil | Family
    paths: list[int]
    ink: float
    members: int
    fewest: int
    most: int
    has_ends: bool  # its first and last members are often special, and stay where they are
    guests: list[Guest]


def find_repeats(anatomies: Sequence[Anatomy], drawing: int) -> list[Repeat]:
    """One drawing's repeats with their guests, in the order in which they must be recounted."""
    own = anatomies[drawing]
    others = [anatomy for anatomy in anatomies if anatomy is not own]
    beads = own.beads
    lone = (Family("row", (part,)) for part in single_parts(own) if others)
    repeats = [
        *(_of_run(beads, run, guests_for(own, run, others)) for run in _last_first(own.runs)),
        *(_of_coil(beads, coil) for coil in own.coils),
        *(_of_family(beads, f, guests_for(own, f, others)) for f in (*own.families, *lone)),
    ]
    return [repeat for repeat in repeats if repeat.members > 1 or repeat.guests]


def _last_first(runs: list[Run]) -> list[Run]:
    return sorted(runs, key=lambda run: -run.cuts[0])


def _of_run(beads: Beads, run: Run, guests: list[Guest]) -> Repeat:
    count, cuts = len(run.cuts) - 1, list(run.cuts)
    ink = float(beads.along[cuts[-1]] - beads.along[cuts[0]])
    spans = (np.abs(np.diff(p)).sum() for p in (beads.points[cuts], run.centres(beads.points)))
    room = int(max(spans) / CLOSEST)
    fewest = min(count, FEWEST["ring" if run.is_ring else "row"])
    return Repeat(run, [run.path], ink, count, fewest, max(count, room), run.pin is None, guests)


def _of_coil(beads: Beads, coil: Coil) -> Repeat:
    count, ink = coil.half_turns, abs(beads.along[coil.inner] - beads.along[coil.outer])
    most = max(count, int(count * coil.pitch / CLOSEST))
    return Repeat(coil, [coil.path], float(ink), count, min(count, 3), most, False, [])


def _of_family(beads: Beads, family: Family, guests: list[Guest]) -> Repeat:
    count = len(family.members)
    paths = [path for member in family.members for path in member.paths]
    if family.layout == "scatter":
        most = count + len(family.vacancies)
    elif family.layout == "spokes":
        most = 2 * count
    else:
        is_nest = family.layout == "nest"
        span = np.abs(np.diff([m.size / 2 if is_nest else m.centre for m in family.members])).sum()
        most = max(count, int(span / CLOSEST) + 1)
    ink, fewest = float(beads.lengths[paths].sum()), min(count, FEWEST[family.layout])
    return Repeat(family, paths, ink, count, fewest, most, family.layout in ("row", "nest"), guests)
