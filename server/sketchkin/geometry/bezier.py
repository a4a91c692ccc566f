"""Cubic Bézier arithmetic on arrays.

A point is a complex number, x + yj with y down. Cubics are rows of four control points.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]


def xy(points: Points) -> Floats:
    """Points as (..., 2) coordinates, for libraries that take no complex numbers."""
    return np.stack([points.real, points.imag], axis=-1)


def from_xy(coordinates: Floats) -> Points:
    return np.asarray(coordinates[..., 0] + 1j * coordinates[..., 1], dtype=np.complex128)


def dot(a: Points, b: Points) -> Floats:
    return a.real * b.real + a.imag * b.imag


def unit(vectors: Points) -> Points:
    """Each vector's direction; a zero vector stays zero."""
    return vectors / np.maximum(np.abs(vectors), np.finfo(float).tiny)


def bernstein(t: Floats) -> Floats:
    """The weights (..., 4) of the four control points at each t."""
    s = 1 - t
    return np.stack([s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t], axis=-1)


def evaluate(cubics: Points, t: Floats) -> Points:
    """The point on each cubic at its own t."""
    return np.asarray(np.einsum("...k,...k->...", cubics, bernstein(t)))


def derivative(cubics: Points, t: Floats) -> Points:
    """The velocity on each cubic at its own t."""
    s, legs = 1 - t, cubics[..., 1:] - cubics[..., :-1]
    return np.asarray(3 * (s * s * legs[..., 0] + 2 * s * t * legs[..., 1] + t * t * legs[..., 2]))


def section(cubics: Points, start: Floats, stop: Floats) -> Points:
    """The piece of each cubic between two parameters, as a cubic of its own."""
    first, last, third = evaluate(cubics, start), evaluate(cubics, stop), (stop - start) / 3
    leaving, arriving = derivative(cubics, start) * third, derivative(cubics, stop) * third
    return np.stack([first, first + leaving, last - arriving, last], axis=-1)


def steps_within(cubics: Points, tolerance: float) -> Ints:
    """How many equal steps of t keep each cubic's chords within the tolerance (Wang's bound)."""
    bend = np.abs(np.diff(cubics, 2, axis=-1)).max(axis=-1, initial=0)
    return np.asarray(np.ceil(np.sqrt(0.75 * bend / tolerance)).clip(1), dtype=np.intp)


def ragged_range(counts: Ints) -> tuple[Ints, Ints]:
    """For runs of the given lengths laid end to end: each item's run, and its place in it."""
    run = np.repeat(np.arange(len(counts)), counts)
    return run, np.arange(len(run)) - (np.cumsum(counts) - counts)[run]


def extreme_points(cubics: Points) -> Points:
    """Six points on each cubic, among which lie its leftmost, rightmost, highest and lowest."""
    p, q, r = np.moveaxis(np.diff(xy(cubics), axis=1), 1, 0)
    a, b = p - 2 * q + r, q - p
    # This form of the quadratic formula stays exact as a cubic degenerates to a parabola.
    half = -(b + np.copysign(np.sqrt(np.maximum(b * b - a * p, 0)), b))
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        roots = np.concatenate([half / a, p / half], axis=1)
    inner = evaluate(cubics[:, None], np.clip(np.nan_to_num(roots), 0, 1))
    return np.column_stack([inner, cubics[:, 0], cubics[:, 3]]).ravel()
