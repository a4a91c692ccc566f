"""A gallery: sixteen slots, each redrawn until it is sound and no twin of those before it."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats
from sketchkin.variation.example import Settings, Slot
from sketchkin.variation.figure import Figure
from sketchkin.variation.recount import Lineup
from sketchkin.variation.strands import Cast

SLOTS = 16
ATTEMPTS = 5
SOFTER = (1.0, 0.6)  # a broken draft is first tried more gently, so that its slot does not jump
TWIN_GAP = 1.0  # the mean gap under which two variations are too alike, at the default settings


class Draft(NamedTuple):
    """A variation that the model has chosen and the rig has settled."""

    figure: Figure
    unknowns: Floats
    lineups: Callable[[], dict[int, Lineup]]  # most drafts are never asked for theirs
    novelty: Floats  # see `Sight.novelty`


class Variation(NamedTuple):
    drawing: int
    cast: Cast | None  # None: the example as it was drawn
    novelty: Floats


Drafter = Callable[[list[Slot], int], list[Draft]]  # the slots' drafts at one attempt


class Gallery:
    """Slots are made in order and kept, so a slot is the same however it is asked for."""

    def __init__(self, settings: Settings, seed: int, first: int) -> None:
        self._slots = [Slot(seed, first + i) for i in range(SLOTS)]
        usual = Settings()
        boldness = settings.deviation / usual.deviation, settings.chance / usual.chance
        self._twin_gap = TWIN_GAP * float(np.prod(np.minimum(boldness, 1))) ** 2
        self._drafts: dict[tuple[Slot, int], Draft] = {}
        self._made: list[Variation] = []
        self._lock = threading.Lock()

    def variation(self, slot: Slot, drafter: Drafter) -> Variation:
        """A rerolled slot makes way for all the others, so that none of them changes."""
        place = slot.index % SLOTS
        with self._lock:
            while len(self._made) < (SLOTS if slot.rerolls else place + 1):
                self._made.append(self._make(self._slots[len(self._made) :], drafter))
            if len(self._made) == SLOTS:
                self._drafts.clear()
            return self._make([slot], drafter) if slot.rerolls else self._made[place]

    def _make(self, waiting: list[Slot], drafter: Drafter) -> Variation:
        """The first waiting slot's variation. The others are drafted with it, at little cost."""
        twins = []
        for draft in self._attempts(waiting, drafter):
            for strength in SOFTER:
                gap = self._gap(draft.figure.drawing, strength * draft.novelty)
                if gap < self._twin_gap:
                    twins.append((gap, draft, strength))
                    break
                if made := _finish(draft, strength):
                    return made
        twins.sort(key=lambda twin: -twin[0])
        sound = filter(None, (_finish(draft, strength) for _, draft, strength in twins))
        gentle = (_finish(draft._replace(lineups=dict), 0.5**k) for k in range(1, 4))
        drawn = Variation(draft.figure.drawing, None, 0 * draft.novelty)
        return next(sound, None) or next(filter(None, gentle), drawn)

    def _attempts(self, waiting: list[Slot], drafter: Drafter) -> Iterator[Draft]:
        for attempt in range(ATTEMPTS):
            if (waiting[0], attempt) not in self._drafts:
                drafts = zip(waiting, drafter(waiting, attempt), strict=True)
                self._drafts |= {(slot, attempt): draft for slot, draft in drafts}
            yield self._drafts.pop((waiting[0], attempt))

    def _gap(self, drawing: int, novelty: Floats) -> float:
        """The mean gap to the example or to a variation already made, whichever is nearest."""
        others = [0 * novelty, *(made.novelty for made in self._made if made.drawing == drawing)]
        return float(np.abs(np.array(others) - novelty).sum(axis=1).min())


def _finish(draft: Draft, strength: float) -> Variation | None:
    figure, unknowns, line_up, novelty = draft
    lineups = line_up()
    if not lineups and not unknowns.any():
        return Variation(figure.drawing, None, novelty)
    cast = figure.assemble(figure.rig.nodes(strength * unknowns), lineups)
    return None if cast is None else Variation(figure.drawing, cast, strength * novelty)
