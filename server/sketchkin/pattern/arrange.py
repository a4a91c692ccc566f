"""From a design to the motifs' places, one by one, so that they can be shown as they come."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count, islice

import numpy as np
from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Stroke
from sketchkin.pattern.border import bent, border
from sketchkin.pattern.crowd import Crowd, body_of
from sketchkin.pattern.design import MAX_MOTIFS, Design
from sketchkin.pattern.field import Field, check_count
from sketchkin.pattern.lattice import lattice
from sketchkin.pattern.motif import Motif
from sketchkin.pattern.placement import Arrangement, Placement
from sketchkin.pattern.scatter import scatter
from sketchkin.pattern.supply import Source, Supply, digest

MAKES_WAY = 0.75  # a motif shrinks this far for a locked one, and beyond that it is left out
SQUEEZES_IN = 0.3  # and this far where it must have a place
TRIES = 12  # variations that are offered a place before it is given up
NOTHING = Arrangement()


class Brief:
    """All that an arrangement depends on."""

    def __init__(self, design: Design, sources: Sequence[Source], guides: Sequence[Stroke] = ()):
        self.design = design
        self.sources = sources
        self.guides = guides if design.on_page else ()

    @cached_property
    def field(self) -> Field:
        return Field(self.design, self.guides)

    @cached_property
    def plan(self) -> str:
        """Changes with all that moves motifs, and not with what only redraws them."""
        layout = replace(self.design, deviation=0, gradient="none", gradient_start=0)
        drawn = [bool(source.strokes) for source in self.sources]
        return digest([layout, drawn, [(s.paths, s.style.fill_rule) for s in self.guides]])

    @cached_property
    def stamp(self) -> str:
        return digest([self.plan, self.design, [source.digest for source in self.sources]])

    def answered(self, placements: Sequence[Placement], before: Arrangement) -> Arrangement:
        tweaked = before.tweaked and before.plan == self.plan
        return Arrangement(self.plan, self.stamp, tuple(placements), tweaked)


def arrange(brief: Brief, before: Arrangement = NOTHING) -> Iterator[Placement]:
    """Locked motifs stay. So does every motif's place, if the user has worked on the places."""
    supply = Supply(brief.sources, brief.design, (p.motif for p in before.placements if p.locked))
    if before.tweaked and before.plan == brief.plan:
        yield from _refreshed(brief.field, supply, before.placements)
        return
    locked = _still_fitting(brief.field, [p for p in before.placements if p.locked])
    yield from locked
    taken = {placement.id for placement in locked}
    ids = (number for number in count() if number not in taken)
    room = max((brief.design.limit or MAX_MOTIFS + 1) - len(locked), 0)
    total = len(locked)
    for placement in islice(_laid_out(brief.field, supply, locked), room):
        check_count(total := total + 1)
        yield replace(placement, id=next(ids))
    if not total:
        raise InputError("No motif fits here. Make the motifs smaller, or the spacing less.")


def redrawn(placement: Placement, motif: Motif, crowd: Crowd, spaced: bool) -> Placement | None:
    """Another motif in the same place. One that was laid over others may stay over them."""
    design = crowd.field.design
    new = bent(placement, motif, design) if placement.spine else replace(placement, motif=motif)
    return crowd.fitted(replace(new, fit=1.0), SQUEEZES_IN) if spaced else new


def _laid_out(field: Field, supply: Supply, locked: Sequence[Placement]) -> Iterator[Placement]:
    design, crowd = field.design, Crowd(field, locked)
    if design.scattered:
        placements = scatter(field, supply, locked)
    else:
        placements = border(field, supply) if design.area == "border" else lattice(field, supply)
    for placement in placements:
        fitted: Placement | None = placement
        if design.area == "border" or (locked and not design.scattered):
            fitted = crowd.fitted(placement, MAKES_WAY * placement.fit)
        if fitted and design.area == "border":
            crowd.add(fitted)
        if fitted and (not field.bleeds or _shows(field, fitted)):
            yield fitted


def _shows(field: Field, placement: Placement) -> bool:
    return field.region.intersects(body_of(placement))


def _still_fitting(field: Field, locked: Sequence[Placement]) -> list[Placement]:
    """A locked motif goes only when the area no longer reaches it."""
    return [
        placement
        for placement in locked
        if (field.room.contains(body_of(placement)) if field.room else _shows(field, placement))
    ]


def _refreshed(field: Field, supply: Supply, old: Sequence[Placement]) -> Iterator[Placement]:
    crowd = Crowd(field, old)
    deviations = field.deviations(np.array([placement.at for placement in old])).tolist()
    for placement, deviation in zip(old, deviations, strict=True):
        if placement.locked:
            yield placement
            continue
        crowd.remove(placement)
        spaced = crowd.admits(placement)
        motifs = (supply.take(deviation, placement.source)[1] for _ in range(TRIES))
        if new := next(filter(None, (redrawn(placement, m, crowd, spaced) for m in motifs)), None):
            new = replace(new, deviation=deviation)
            crowd.add(new)
            yield new
