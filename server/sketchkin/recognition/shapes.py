"""Reading the built-in shapes: the SVM proposes, and the distance from the ideal form disposes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save

from sketchkin.assets import asset_folder
from sketchkin.geometry.bezier import Floats
from sketchkin.recognition.features import shape_blocks
from sketchkin.recognition.forms import SHAPES
from sketchkin.recognition.forms.form import misfit
from sketchkin.recognition.lessons import LABELS, Correction, Label
from sketchkin.recognition.reading import Reading
from sketchkin.recognition.sketch import Sketch
from sketchkin.recognition.svm import MARGIN, Features, Svm

CLASSES: tuple[Label | None, ...] = (*LABELS, None)
MODEL_FILE = "shapes.safetensors"
GENERATED_SLACK = 0.1
CORRECTION_SLACK = 0.002  # the user's word outweighs fifty generated samples
# Evidence is the SVM's margin, plus this for a perfect fit and nothing at the shape's tolerance.
FIT_WEIGHT = 2.0
BURDEN_OF_PROOF = 0.15  # taken from it, since a wrong snap annoys more than a missed one
# Near a correction the SVM alone speaks. Raising the kernel to this power makes "near" about as
# near as one person's drawings of one shape are to each other.
NEARNESS_POWER = 8
CLOSE_RUNNER_UP = 0.8  # a shape whose margin is further than this behind the best cannot win
HOPELESS = -1.25  # nor can one with a lower margin than this
# The likeness to a correction that overrules a reading with no evidence, and one with 1 or more.
OVERRULING = 0.95, 0.993
PLAINER = 0.3  # ink with this much more evidence than the corrected ink had is left as it is


class Mistake(NamedTuple):
    correction: Correction
    misreading: Reading | None  # what the shipped model makes of its ink

    def overrules(self, reading: Reading, likeness: float) -> bool:
        """Whether a reading repeats the mistake. Refusing one square must not lose them all."""
        return bool(
            self.misreading
            and reading.label == self.misreading.label
            and reading.evidence < self.misreading.evidence + PLAINER
            and likeness > np.interp(reading.evidence, [0, 1], OVERRULING)
        )


@dataclass(frozen=True, eq=False)
class Shapes:
    """The shipped SVM and the corrections that it has learned, which are its last samples."""

    centre: Features
    projection: Features
    svm: Svm
    mistakes: tuple[Mistake, ...] = ()
    untaught: Shapes | None = None

    @classmethod
    def shipped(cls) -> Self:
        saved = load_file(asset_folder("models") / MODEL_FILE)
        labels, weights = saved["labels"].astype(np.intp), saved["weights"].astype(float)
        slack = np.full(len(labels), GENERATED_SLACK)
        samples, seen = saved["samples"].astype(np.float32), int(saved["seen"][0])
        svm = Svm(samples, labels, slack, weights, weights > 0, seen)
        return cls(saved["centre"], saved["projection"], svm)

    @property
    def corrections(self) -> list[Correction]:
        return [mistake.correction for mistake in self.mistakes]

    def save(self, path: Path) -> None:
        arrays: dict[str, NDArray[np.generic]] = {
            "centre": self.centre,
            "projection": np.ascontiguousarray(self.projection),
            "samples": self.svm.samples.astype(np.float16),
            "labels": self.svm.labels.astype(np.uint8),
            "weights": self.svm.weights.astype(np.float32),
            "seen": np.array([self.svm.seen]),
        }
        path.write_bytes(save(arrays))

    def project(self, raw: Floats) -> Features:
        """Rounded as the model file rounds, so that the saved weights fit the saved samples."""
        return np.asarray((raw - self.centre) @ self.projection, np.float16).astype(np.float32)

    def features(self, sketches: Sequence[Sketch]) -> Features:
        return self.project(np.array([np.concatenate(shape_blocks(s)) for s in sketches]))

    def corrected(self, corrections: Sequence[Correction]) -> Shapes:
        sketches = [Sketch.of(correction.ink) for correction in corrections]
        labels = np.array([CLASSES.index(correction.label) for correction in corrections])
        svm = self.svm.taught(self.features(sketches), labels, CORRECTION_SLACK)
        untaught = self.untaught or self
        misread = (next(iter(untaught.read(sketch)[0]), None) for sketch in sketches)
        mistakes = *self.mistakes, *map(Mistake, corrections, misread, strict=True)
        return replace(self, svm=svm, mistakes=mistakes, untaught=untaught)

    def forgetting(self, ids: Sequence[str]) -> Shapes:
        gone = [correction.id in ids for correction in self.corrections]
        rows = np.array([False] * (len(self.svm.labels) - len(gone)) + gone)
        kept = tuple(mistake for mistake in self.mistakes if mistake.correction.id not in ids)
        return replace(self, svm=self.svm.without(rows), mistakes=kept)

    def read(self, sketch: Sketch, count: int = 1) -> tuple[list[Reading], float]:
        """Readings, best first, and the margin of the class that the SVM chose.

        Only those that might win are worked out, or up to `count` once one is believed.
        """
        if not sketch.strokes:
            return [], np.inf
        likeness = self.svm.likeness(self.features([sketch]))
        fit = cache(partial(_fitted, sketch))
        if self.mistakes and self.untaught:
            shipped, own = np.split(likeness, [-len(self.mistakes)], axis=1)
            readings, margin = self.untaught._read(shipped, fit, count)
            if readings and readings[0].evidence > 0:
                mistakes = zip(self.mistakes, own[0].tolist(), strict=True)
                if not any(mistake.overrules(readings[0], like) for mistake, like in mistakes):
                    return readings, margin
        return self._read(likeness, fit, count)

    def _read(
        self, likeness: Features, fit: Callable[[Label], Reading], count: int
    ) -> tuple[list[Reading], float]:
        margins = self.svm.margins(likeness)[0]
        fit_weight = FIT_WEIGHT
        if self.mistakes:
            own = slice(-len(self.mistakes), None)
            sway = float(likeness[0, own].max()) ** NEARNESS_POWER
            said = np.arange(len(CLASSES)) == self.svm.labels[own][likeness[0, own].argmax()]
            margins += sway * (np.where(said, MARGIN, -MARGIN) - margins)
            fit_weight *= 1 - sway

        ranked = np.argsort(-margins[: len(LABELS)])[:3]
        close = margins[ranked] > margins[ranked[0]] - CLOSE_RUNNER_UP
        readings: list[Reading] = []
        for index in ranked[margins[ranked] > HOPELESS]:
            known = any(reading.evidence > 0 for reading in readings)
            if close[len(readings)] or (known and len(readings) < count):
                readings.append(_weighed(fit(LABELS[index]), float(margins[index]), fit_weight))
        return sorted(readings, key=lambda reading: -reading.evidence), float(margins.max())


def as_shape(sketch: Sketch, label: Label) -> Reading:
    """The ink read as the shape that the user says it is."""
    return _weighed(_fitted(sketch, label), 1.0, 0.0)


def _fitted(sketch: Sketch, label: Label) -> Reading:
    """Its evidence is 1 for a perfect fit, and 0 at the shape's tolerance."""
    fit, tolerance = SHAPES[label]
    form = fit(sketch)
    return Reading(
        label,
        form.name,
        False,
        1 - misfit(sketch, form.traced) / tolerance,
        lambda: tuple(path.transformed(sketch.to_page) for path in form.paths),
    )


def _weighed(fitted: Reading, margin: float, fit_weight: float) -> Reading:
    return fitted._replace(evidence=margin + fit_weight * fitted.evidence - BURDEN_OF_PROOF)
