"""One answer from the shapes, the symbols and the corrections."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from sketchkin.recognition.features import SYMBOL_DIMENSIONS, symbol_features
from sketchkin.recognition.lessons import Correction, Symbol
from sketchkin.recognition.reading import NEAR_MISS, Reading
from sketchkin.recognition.shapes import Shapes
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.svm import Features
from sketchkin.recognition.symbols import Symbols

READINGS = 3
ASKING_SHARE = 0.25  # of the SVM's threshold; asking about all that it would learn from would nag
TAUGHT_PREFERENCE = 4.0  # a symbol's evidence counts this many times a shape's: the user chose it


class Answer(NamedTuple):
    readings: list[Reading]  # best first
    unsure: bool  # the ink lies near a boundary, so the user's choice is worth learning

    @property
    def best(self) -> Reading | None:
        """None: not a shape."""
        return self.readings[0] if self.readings and self.readings[0].evidence > 0 else None


@dataclass(frozen=True, eq=False)
class Recogniser:
    """Never changes: teaching gives a new one, so reading needs no lock."""

    shapes: Shapes = field(default_factory=Shapes.shipped)
    symbols: Symbols = field(default_factory=Symbols)
    counterexamples: Features = field(default_factory=lambda: np.zeros((0, SYMBOL_DIMENSIONS), "f"))

    def learning(self, lessons: Sequence[Correction | Symbol]) -> Recogniser:
        """With these lessons, in place of any that have their ids."""
        wiser = self.forgetting([lesson.id for lesson in lessons])
        if corrections := [lesson for lesson in lessons if isinstance(lesson, Correction)]:
            pictures = [symbol_features(Sketch.of(correction.ink)) for correction in corrections]
            counterexamples = np.vstack([wiser.counterexamples, *pictures])
            wiser = Recogniser(wiser.shapes.corrected(corrections), wiser.symbols, counterexamples)
        if symbols := [lesson for lesson in lessons if isinstance(lesson, Symbol)]:
            wiser = replace(wiser, symbols=wiser.symbols.teaching(symbols))
        return wiser

    def forgetting(self, ids: Sequence[str]) -> Recogniser:
        """Without the corrections and symbols that have these ids."""
        kept = [correction.id not in ids for correction in self.shapes.corrections]
        shapes = self.shapes if all(kept) else self.shapes.forgetting(ids)
        return Recogniser(shapes, self.symbols.without(ids), self.counterexamples[kept])

    def read(
        self, sketch: Sketch, count: int = 1, as_shape: bool = True, as_symbol: bool = True
    ) -> Answer:
        """`count` asks for that many shapes, where only the best would be worked out."""
        shapes, margin = self.shapes.read(sketch, count) if as_shape else ([], np.inf)
        symbols = self.symbols.read(sketch, self.counterexamples) if as_symbol else []
        readings = sorted([*symbols, *shapes], key=_rank, reverse=True)[:READINGS]
        if not readings:
            return Answer([], False)
        best = readings[0]
        near = (
            best.evidence < 0 if best.taught else margin < ASKING_SHARE * self.shapes.svm.threshold
        )
        return Answer(readings, near and best.evidence > -NEAR_MISS)


def _rank(reading: Reading) -> float:
    return reading.evidence * (TAUGHT_PREFERENCE if reading.taught and reading.evidence > 0 else 1)
