"""The fourteen built-in shapes, each with the ideal form that is fitted to ink."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from sketchkin.recognition.forms import arrow, curved, straight
from sketchkin.recognition.forms.form import Form
from sketchkin.recognition.sketch import Sketch


class Shape(NamedTuple):
    fit: Callable[[Sketch], Form]
    # The misfit past which ink is not this shape. Empirical: a little above what hurried
    # drawings of the shape reach.
    tolerance: float


SHAPES = {
    "line": Shape(straight.line, 0.09),
    "arc": Shape(curved.arc, 0.04),
    "angle": Shape(straight.angle, 0.085),
    "ellipse": Shape(curved.ellipse, 0.066),
    "triangle": Shape(partial(straight.polygon, 3), 0.07),
    "quadrangle": Shape(partial(straight.polygon, 4), 0.05),
    "pentagon": Shape(partial(straight.polygon, 5), 0.04),
    "hexagon": Shape(partial(straight.polygon, 6), 0.04),
    "star": Shape(straight.star, 0.075),
    "heart": Shape(curved.heart, 0.06),
    "arrow": Shape(arrow.arrow, 0.08),
    "spiral": Shape(curved.spiral, 0.06),
    "zigzag": Shape(straight.zigzag, 0.06),
    "wave": Shape(curved.wave, 0.08),
}
