"""An ideal form, and how far some ink lies from it."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Floats, Ints, Points, dot, unit
from sketchkin.geometry.path import Path
from sketchkin.recognition.sketch import Lines, Sketch, area

LEVEL_SLACK = np.radians(6)  # a form this near to level or upright is meant to be so
SLIMMEST = 0.2  # of the size: the least breadth against which a misfit is judged
LEAN_WEIGHT = 0.1  # a radian between the directions of ink and form counts as this much breadth
FORM_SAMPLES = 48


class Form(NamedTuple):
    name: str  # the most regular name that the ink earns: "square" rather than "quadrangle"
    paths: tuple[Path, ...]
    traced: Lines  # the shape as near to the ink as it goes, before it is made regular


def nearest(points: Points, starts: Points, stops: Points) -> tuple[Ints, Floats]:
    """For each point, the nearest of some segments and the distance to it."""
    sides = stops - starts
    local = (points[:, None] - starts) * np.exp(-1j * np.angle(sides))
    squares = (local.real - local.real.clip(0, np.abs(sides))) ** 2 + local.imag**2
    index = squares.argmin(axis=1)
    return index, np.sqrt(squares[np.arange(len(points)), index])


def misfit(sketch: Sketch, lines: Lines) -> float:
    """How far the ink strays from the lines, or leaves them undrawn, as a share of its breadth."""
    starts = np.concatenate([line[:-1] for line in lines])
    stops = np.concatenate([line[1:] for line in lines])
    side, strays = nearest(sketch.points, starts, stops)
    leans = np.abs(dot(sketch.directions, 1j * unit(stops - starts)[side]))
    samples = np.concatenate([polyline.resample(line, FORM_SAMPLES) for line in lines])
    _, undrawn = nearest(
        samples, sketch.points - sketch.steps / 2, sketch.points + sketch.steps / 2
    )
    breadth = max(np.sqrt(area(sketch.hull)), SLIMMEST)
    distance = np.sqrt(np.mean(strays**2) + np.mean(undrawn**2) / 2) / breadth
    return float(np.hypot(distance, LEAN_WEIGHT * np.sqrt(np.mean(leans**2))))


def levelled(direction: complex, fold: int = 4) -> complex:
    """The direction, of length one, turned onto the nearest of `fold` axes if that is close."""
    off = np.angle(direction**fold) / fold
    return complex(np.exp(1j * (np.angle(direction) - off * (abs(off) < LEVEL_SLACK))))


def main_axis(points: Points) -> complex:
    """The direction in which the points spread most."""
    return complex(np.exp(0.5j * np.angle(((points - points.mean()) ** 2).sum())))


def regressed(target: Points, *columns: Points | Floats) -> Points:
    """The complex factors of a constant and the columns, whose sum comes nearest the target."""
    design = np.stack([np.ones_like(target), *columns], axis=1)
    return np.asarray(np.linalg.lstsq(design, target)[0], np.complex128)


def swing_points(heights: Floats, least: float) -> Ints:
    """The first index, each crest and trough that stands `least` clear of the last, and the end."""
    found, extreme, rising = [0], 0, 0.0
    values = heights.tolist()
    for i, value in enumerate(values):
        change = value - values[extreme]
        if change * rising > 0:
            extreme = i
        elif abs(change) > least:
            found += [extreme] if rising else []
            extreme, rising = i, change
    return np.array([*found, len(values) - 1])
