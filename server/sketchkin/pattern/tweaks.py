"""Changing one motif of an arrangement, and nothing else."""

from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.pattern.arrange import TRIES, Brief, redrawn
from sketchkin.pattern.crowd import Crowd
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.supply import Supply
from sketchkin.variation.example import Slot

GOOD_FIT = 0.9  # of the size that it had. The first variation to keep this much is taken
LEAST_DEVIATION = 0.1  # a reroll must change something, even where the design varies nothing
BATCH = 4


def rerolled(brief: Brief, placement: Placement, others: list[Placement]) -> Placement:
    crowd, seen = Crowd(brief.field, others), {p.motif.key for p in (placement, *others)}
    spaced, fits = crowd.admits(placement), []
    sources = Supply(brief.sources, brief.design, ()).sources
    source = sources.get(placement.source) or next(iter(sources.values()))
    deviation = max(placement.deviation, LEAST_DEVIATION)
    for first in range(placement.rerolls + 1, placement.rerolls + 1 + 2 * TRIES, BATCH):
        slots = [Slot(brief.design.seed, placement.id, first + i) for i in range(BATCH)]
        for slot, motif in zip(slots, source.motifs(deviation, slots), strict=True):
            if motif.key not in seen and (new := redrawn(placement, motif, crowd, spaced)):
                fits.append(replace(new, rerolls=slot.rerolls))
                if new.fit >= GOOD_FIT * placement.fit:
                    return fits[-1]
    if not fits:
        raise InputError("No other variation fits there. Move or delete a neighbour first.")
    return max(fits, key=lambda fit: fit.fit)
