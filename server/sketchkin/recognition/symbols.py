"""Reading taught symbols, by an SVM on their pictures and by each one's grammar."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.path import Path
from sketchkin.recognition import clean
from sketchkin.recognition.alignment import Cloud
from sketchkin.recognition.features import INK_DIMENSIONS, SYMBOL_DIMENSIONS, symbol_features
from sketchkin.recognition.grammar import Grammar
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.parts import count_primitives
from sketchkin.recognition.reading import NEAR_MISS, Reading
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.svm import Features, Svm, kernel

Method = Literal["both", "svm", "grammar"]

SLACK = 0.02
TURNS = np.exp(2j * np.pi * np.arange(20) / 20)  # the maps' blur covers the angles between
SHORTLIST = 3  # the SVM's best are parsed; the grammar never overturned a lower rank
OUT_OF_REACH = 1.2  # nor so great a lead in margin
MOST_PROMISING = 3
GRAMMAR_WEIGHT = 0.7  # the margin that an e-fold lower cost of parsing is worth
# Where ink stops being a symbol: its squared distance from the nearest example, and the cost of
# parsing it. Empirical.
USUAL_DISTANCE = 0.3
USUAL_COST = 0.1
RULES_SHARE = 0.5  # of the evidence, beside the distance's
LENIENCE = 0.05
NOVICE_LENIENCE = 0.2  # divided by the examples: few of them show little of how a hand varies
HOPELESS_GLIMPSE = 0.3  # a squared distance between ink maps alone
SPARE_PRIMITIVES = 2
SURPLUS_WEIGHT = 2.0
HOPELESS = 1.8  # usual distances; ink this far from every example is not worth parsing
FLOOR = 0.02  # of each usual value, so that an example itself has finite evidence
PICTURE_MM = 15.0  # the root-mean-square radius of a clean form
JOINT_MM = 0.3  # ends this close in a clean form are one anchor
LABEL_PLACES = np.array([0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8])  # along a part, the best first
LABEL_ROOM = 5.0


@dataclass(frozen=True, eq=False)
class Learned:
    """All that is derived from one symbol's examples."""

    symbol: Symbol

    @cached_property
    def sketches(self) -> list[Sketch]:
        return [Sketch.of(example) for example in self.symbol.examples]

    @cached_property
    def grammar(self) -> Grammar:
        return Grammar.infer(self.sketches, self.symbol.turns)

    @cached_property
    def part_paths(self) -> tuple[Path, ...]:
        return _moved(clean.part_paths(clean.clean_parts(self.grammar)), PICTURE_MM, 0)

    @cached_property
    def label_points(self) -> list[complex]:
        """A place on each part for its name, clear of the other parts and their names."""
        spots = np.array([path.points_at(LABEL_PLACES * path.span) for path in self.part_paths])
        chosen: list[complex] = []
        for index, own in enumerate(spots):
            others = np.append(np.delete(spots, index, axis=0), chosen)
            room = np.abs(own[:, None] - others).min(axis=1, initial=LABEL_ROOM)
            chosen.append(complex(own[room.argmax()]))
        return chosen

    @cached_property
    def clean_form(self) -> list[Path]:
        return clean.joined(self.part_paths, JOINT_MM)

    def features(self) -> Features:
        turns = TURNS if self.symbol.turns else TURNS[:1]
        return np.array([symbol_features(s, turn) for s in self.sketches for turn in turns])

    def surplus(self, sketch: Sketch) -> float:
        """Evidence against ink with far more primitives, which a blurred picture hides."""
        if len(sketch.lines) <= max(map(len, self.symbol.examples)):
            return 0.0
        excess = count_primitives(sketch) / (self._most_primitives + SPARE_PRIMITIVES)
        return SURPLUS_WEIGHT * float(np.log(max(excess, 1)))

    def reading(self, sketch: Sketch, evidence: float) -> Reading:
        def placed() -> tuple[Path, ...]:
            factor, centre = self._frame(sketch)
            return _moved(self.clean_form, factor / PICTURE_MM, centre)

        return Reading(self.symbol.id, self.symbol.name, True, evidence, placed)

    def truest_in_place(self, forms: Sequence[Sequence[Path]], sketch: Sketch) -> tuple[Path, ...]:
        """The form that keeps the rules best, moved, sized and turned onto the ink."""
        best = min(forms, key=lambda form: self.grammar.parse(Cloud.of(Sketch.of(form)))[0])
        (own_factor, own_centre), (factor, centre) = map(self._frame, (Sketch.of(best), sketch))
        return _moved(best, factor / own_factor, centre - factor / own_factor * own_centre)

    @cached_property
    def _most_primitives(self) -> int:
        return max(map(count_primitives, self.sketches))

    def _frame(self, sketch: Sketch) -> tuple[complex, complex]:
        """The factor and shift that lay the parts on the ink."""
        cloud = Cloud.of(sketch)
        turn = self.grammar.parse(cloud)[1].turn if self.symbol.turns else 1
        centre = complex(sketch.to_page.map_points(np.asarray(cloud.centre)))
        return turn * cloud.radius * sketch.to_page.scale, centre


def _moved(paths: Sequence[Path], factor: complex, shift: complex) -> tuple[Path, ...]:
    return tuple(path.transformed(Affine.similarity(factor, shift)) for path in paths)


@dataclass(frozen=True, eq=False)
class Symbols:
    """The SVM's class i is `learned[i]`."""

    learned: tuple[Learned, ...] = ()
    svm: Svm = field(default_factory=lambda: Svm.empty(SYMBOL_DIMENSIONS))

    def find(self, symbol_id: str) -> Learned | None:
        return next((one for one in self.learned if one.symbol.id == symbol_id), None)

    def teaching(self, symbols: Sequence[Symbol]) -> Symbols:
        learned = [Learned(symbol) for symbol in symbols]
        features = [one.features() for one in learned]
        labels = np.repeat(len(self.learned) + np.arange(len(learned)), [len(f) for f in features])
        svm = self.svm.taught(np.concatenate(features), labels, SLACK)
        return Symbols((*self.learned, *learned), svm)

    def without(self, ids: Sequence[str]) -> Symbols:
        svm = self.svm
        for index, one in reversed(list(enumerate(self.learned))):
            svm = svm.without_class(index) if one.symbol.id in ids else svm
        kept = tuple(one for one in self.learned if one.symbol.id not in ids)
        return replace(self, learned=kept, svm=svm)

    def nearest(self, sketch: Sketch, method: Method = "both") -> Reading:
        """The likeliest symbol, however unlike it the ink is."""
        likeness = self.svm.likeness(symbol_features(sketch)[None])
        return self._ranked(sketch, likeness, method, least=0)[0]

    def read(self, sketch: Sketch, counterexamples: Features) -> list[Reading]:
        """The likeliest symbols, best first; none that is far off or behind a counterexample."""
        if not self.learned:
            return []
        features = symbol_features(sketch)[None]
        least = kernel(features, counterexamples).max(initial=np.exp(-HOPELESS * USUAL_DISTANCE))
        return self._ranked(sketch, self.svm.likeness(features), "both", float(least) - 1e-4)

    def promising(self, glimpses: Features) -> dict[int, float]:
        """The few glimpses that are worth reading, and how like a symbol each one looks."""
        nearness = (glimpses @ self.svm.samples[:, :INK_DIMENSIONS].T).max(axis=1, initial=0)
        best = np.argsort(-nearness)[:MOST_PROMISING].tolist()
        return {i: float(nearness[i]) for i in best if 2 - 2 * nearness[i] < HOPELESS_GLIMPSE}

    def _ranked(
        self, sketch: Sketch, likeness: Features, method: Method, least: float
    ) -> list[Reading]:
        closest = np.zeros(len(self.learned))
        np.maximum.at(closest, self.svm.labels, likeness[0])
        if closest.max() < least:
            return []
        margins = self.svm.margins(likeness)[0]
        listed = np.flatnonzero(closest >= least)
        if method != "grammar":
            listed = listed[np.argsort(-margins[listed])[:SHORTLIST]]
            listed = listed[margins[listed] > margins[listed[0]] - OUT_OF_REACH]
        learned = [self.learned[index] for index in listed]
        looks = -np.log(FLOOR - np.log(closest[listed].clip(1e-30, 1)) / USUAL_DISTANCE)
        scores, evidence = margins[listed], looks
        if method != "svm":
            cloud = Cloud.of(sketch)
            costs = np.array([one.grammar.parse(cloud)[0] for one in learned])
            rules = -np.log(FLOOR + costs / USUAL_COST)
            if method == "grammar":
                scores = evidence = rules
            else:
                scores, evidence = scores + GRAMMAR_WEIGHT * rules, looks + RULES_SHARE * rules
        counts = np.array([len(one.symbol.examples) for one in learned])
        evidence = evidence + LENIENCE + NOVICE_LENIENCE / counts
        winner = int(scores.argmax())
        most = evidence[winner]
        most -= learned[winner].surplus(sketch) if most > -NEAR_MISS else 0
        # A symbol that loses to another has no more evidence than the winner, less its lead.
        evidence = np.minimum(evidence, most - (scores.max() - scores))
        return [learned[i].reading(sketch, float(evidence[i])) for i in np.argsort(-scores)]
