"""Lengths along polylines, which are arrays of complex points."""

import numpy as np

from sketchkin.geometry.bezier import Floats, Points


def arc_lengths(line: Points) -> Floats:
    """The distance along the line to each of its points."""
    return np.concatenate([[0.0], np.cumsum(np.abs(np.diff(line)))])


def length(line: Points) -> float:
    return float(np.abs(np.diff(line)).sum())


def resample(line: Points, count: int) -> Points:
    """`count` points evenly spaced along the line, both ends among them."""
    along = arc_lengths(line)
    return np.asarray(np.interp(np.linspace(0, along[-1], count), along, line), dtype=np.complex128)
