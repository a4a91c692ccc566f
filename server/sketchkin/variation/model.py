"""A learned example, from which variations are drawn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

import numpy as np

from sketchkin.geometry.bezier import Ints
from sketchkin.geometry.drawing import Stroke
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.figure import Figure
from sketchkin.variation.gallery import SLOTS, Draft, Gallery
from sketchkin.variation.inking import Inker
from sketchkin.variation.learned import Learned
from sketchkin.variation.lineups import COUNT
from sketchkin.variation.recount import Lineup
from sketchkin.variation.sampling import Luck, draw_luck, sample
from sketchkin.variation.sight import mean_gap

KEPT_GALLERIES = 8
STEP_AT_NO_DEVIATION = 0.5  # steps grow with ε, so that a variation morphs as the slider moves
STEP_SPREAD = 0.25  # and with their nudge, so that no two are quite the same
TIGHTENING = 0.5  # of the gap at a join, so that no change around it can make it look open
POSE_HELD = 0.7  # of the tilt and squash that reshaped parts add up to
FURTHEST = 2.45  # changes that pile up are scaled back once the ink has moved this far on average
FURTHEST_RECOUNTED = 1.45  # a new count is a large change already


class Model:
    def __init__(self, example: Example, learned: bytes) -> None:
        facts = Learned.from_bytes(learned)
        self.loss = facts.loss
        self._network = facts.network()
        self._inker = Inker(example, facts.anatomies)
        self.figures = [
            Figure(facts.anatomies, i, np.array([s.locked for s in strokes for _ in s.paths]))
            for i, strokes in enumerate(example.drawings)
        ]
        self._gallery = lru_cache(KEPT_GALLERIES)(Gallery)

    def vary(self, settings: Settings, slots: Iterable[Slot]) -> Iterator[tuple[Stroke, ...]]:
        """Each slot's variation, where its drawing lies on the page. It is always the same."""
        for slot in slots:
            gallery = self._gallery(settings, slot.seed, slot.index - slot.index % SLOTS)
            drawing, cast, _ = gallery.variation(slot, partial(self._draft, settings))
            yield self._inker.strokes(drawing, cast)

    def choose(self, figure: Figure, luck: Luck, settings: Settings) -> Ints:
        """The network's answers: (cases, sentences, words, questions)."""
        first_word = sum(len(other.script.places) for other in self.figures[: figure.drawing])
        return sample(self._network, first_word, figure.script, luck, settings)

    def _draft(self, settings: Settings, slots: list[Slot], attempt: int) -> list[Draft]:
        """The slots take the drawings in turn."""
        drafts: dict[Slot, Draft] = {}
        for figure in self.figures:
            if own := [slot for slot in slots if slot.index % len(self.figures) == figure.drawing]:
                drafts |= zip(own, self._draft_one(figure, settings, own, attempt), strict=True)
        return [drafts[slot] for slot in slots]

    def _draft_one(
        self, figure: Figure, settings: Settings, slots: list[Slot], attempt: int
    ) -> Iterator[Draft]:
        luck = draw_luck(figure.script, slots, attempt)
        answers = self.choose(figure, luck, settings)
        step = np.interp(
            settings.deviation, [0, 0.5, 1], [STEP_AT_NO_DEVIATION, 1, 2 - STEP_AT_NO_DEVIATION]
        )
        steps = step * answers * (1 + STEP_SPREAD * (2 * np.abs(luck.nudges) - 1))
        unknowns = figure.rig.settle_gently(figure.amounts(steps))
        pose = figure.rig.pose(unknowns)
        unknowns -= (
            POSE_HELD * pose * mean_gap(figure.rig.sight.departure(unknowns - pose)).clip(max=1)
        )
        departures = mean_gap(figure.rig.sight.departure(unknowns))
        recounts = answers[:, : len(figure.script.counted), :, COUNT].any(axis=(1, 2))
        furthest = step * np.where(recounts, FURTHEST_RECOUNTED, FURTHEST)
        unknowns /= np.maximum(departures / furthest, 1) ** 0.8
        unknowns += TIGHTENING * figure.rig.snug[:, None] * np.minimum(departures, 1)
        novelties = figure.rig.sight.novelty(unknowns)

        def line_up(k: int) -> dict[int, Lineup]:
            counted = dict(enumerate(answers[k, : len(figure.script.counted)]))
            return figure.line_up(counted, step, slots[k].generator(3, attempt))

        for k in range(len(slots)):
            yield Draft(figure, unknowns[:, k], partial(line_up, k), novelties[:, k])
