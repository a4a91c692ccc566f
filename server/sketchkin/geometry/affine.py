"""Affine maps and boxes on the page."""

from typing import NamedTuple, Self

import numpy as np

from sketchkin.geometry.bezier import Points


class Affine(NamedTuple):
    """SVG's matrix(a b c d e f)."""

    a: float = 1.0
    b: float = 0.0
    c: float = 0.0
    d: float = 1.0
    e: float = 0.0
    f: float = 0.0

    @classmethod
    def similarity(cls, factor: complex = 1, shift: complex = 0) -> Self:
        """Multiply by `factor`, which scales and turns about the origin, then shift."""
        return cls(factor.real, factor.imag, -factor.imag, factor.real, shift.real, shift.imag)

    @property
    def scale(self) -> float:
        """The mean factor by which lengths grow."""
        return float(np.sqrt(abs(self.a * self.d - self.b * self.c)))

    def map_vectors(self, vectors: Points) -> Points:
        return vectors.real * complex(self.a, self.b) + vectors.imag * complex(self.c, self.d)

    def map_points(self, points: Points) -> Points:
        return self.map_vectors(points) + complex(self.e, self.f)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Points) -> Self:
        x, y = points.real, points.imag
        return cls(float(x.min()), float(y.min()), float(x.max()), float(y.max()))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def size(self) -> float:
        """The longer side."""
        return max(self.width, self.height)

    @property
    def centre(self) -> complex:
        return complex(self.left + self.right, self.top + self.bottom) / 2

    def padded(self, margin: float) -> Box:
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)
