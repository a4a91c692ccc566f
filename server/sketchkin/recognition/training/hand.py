"""An imitation of a hand: it draws a perfect figure the way people do."""

import numpy as np
import shapely
from numpy.random import Generator

from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Points, from_xy, unit, xy
from sketchkin.recognition.sketch import Lines

STEP = 0.01  # of the figure's size
SECOND_LAP = 0.07  # the chance of going on round a closed figure
RETRACE = 0.05  # the chance of going back over the end of a line


def draw(figure: Lines, rng: Generator, haste: float | None = None) -> list[Points]:
    """The figure's lines as strokes of size about one, in any order and direction.

    `haste` runs from 0, a ruler, to 1, a scrawl. A line that ends where it starts is closed.
    """
    haste = rng.uniform(0.1, 1) if haste is None else haste
    box = Box.around(np.concatenate(figure))
    lines = [(line - box.centre) / box.size for line in figure]
    # Errors across a thin figure are smaller, or a long box would not stay a box.
    points = np.concatenate([polyline.resample(line, 50) for line in lines])
    breadth = 3.5 * np.sqrt(np.linalg.eigvalsh(np.cov(points.real, points.imag))[0].clip(0))
    error = haste * float(np.clip(breadth, 0.35, 1))
    waves = rng.normal(0, 3, 4) + 1j * rng.normal(0, 3, 4), rng.uniform(0, 2 * np.pi, 4)
    pushes = _scatter(rng, 0.022 * error, 4)

    strokes = []
    for line in lines:
        pieces = _lifted(_started_anywhere(line, rng, haste), rng)
        for piece in (_retraced(piece, rng) for piece in pieces):
            moved = piece + np.sin((piece[:, None] * waves[0]).real + waves[1]) @ pushes
            moved += _scatter(rng, 0.012 * error * (len(lines) + len(pieces) > 2), 1)
            shaken = _shaken(_rounded(moved, rng, haste), rng, error)
            strokes.append(_hooked(_sampled(shaken, rng), rng, haste))
    return [strokes[i][:: rng.choice([1, -1])] for i in rng.permutation(len(strokes))]


def _scatter(rng: Generator, spread: float, count: int) -> Points:
    return rng.normal(0, spread, count) + 1j * rng.normal(0, spread, count)


def _started_anywhere(line: Points, rng: Generator, haste: float) -> Points:
    """Sample the line evenly. A closed one starts anywhere, and falls short or overshoots."""
    even = polyline.resample(line, int(polyline.length(line) / STEP) + 2)
    if abs(line[0] - line[-1]) > STEP / 10:
        return even
    start = line[rng.integers(len(line))] if len(line) < 20 or rng.random() < 0.3 else line[0]
    first = np.abs(even - start).argmin() if rng.random() < 0.8 else rng.integers(len(even))
    count = len(even) + int(np.clip(rng.normal(6, 20) * haste, -len(even) / 10, len(even) / 4))
    if rng.random() < SECOND_LAP:
        count = int(len(even) * rng.uniform(1.2, 2))
    ring = even[(first + np.arange(count)) % (len(even) - 1)]
    astray = np.linspace(0, 1, count) ** rng.uniform(2, 14)
    return np.asarray(ring + _scatter(rng, 0.055 * haste, 1) * astray)


def _lifted(line: Points, rng: Generator) -> list[Points]:
    """Now and then lift the pen, mostly at corners."""
    if rng.random() < 0.75 or len(line) < 40:
        return [line]
    turns = np.abs(np.angle(unit(line[4:] - line[2:-2]) * unit(line[2:-2] - line[:-4]).conj()))
    peaks = (turns[1:-1] > 0.6) & (turns[1:-1] >= turns[:-2]) & (turns[1:-1] > turns[2:])
    cuts = np.flatnonzero(peaks) + 3
    cuts = cuts[rng.random(len(cuts)) < rng.uniform(0.3, 1.3)]
    pieces = np.split(line, cuts if len(cuts) else [rng.integers(10, len(line) - 10)])
    return [piece for piece in pieces if len(piece) > 3]


def _retraced(line: Points, rng: Generator) -> Points:
    if rng.random() > RETRACE:
        return line
    back = line[::-1][: max(2, int(len(line) * rng.uniform(0.05, 0.35)))]
    return np.append(line, back + _scatter(rng, 0.008, 1) * np.linspace(0, 1, len(back)))


def _smoothed(values: Points, steps: float) -> Points:
    reach = int(3 * steps) + 1
    bell = np.exp(-0.5 * (np.arange(-reach, reach + 1) / steps) ** 2)
    padded = np.pad(values, reach, "reflect", reflect_type="odd")
    return np.asarray(np.convolve(padded, bell / bell.sum(), "valid"), np.complex128)


def _rounded(line: Points, rng: Generator, haste: float) -> Points:
    """Round some corners more than others."""
    blend = np.interp(np.linspace(0, 5, len(line)), np.arange(6), rng.random(6) ** 1.5)
    return np.asarray(line + blend * (_smoothed(line, 0.5 + 11 * haste * rng.random()) - line))


def _shaken(line: Points, rng: Generator, error: float) -> Points:
    """Add a slow wander and a quick tremor."""
    knots = _scatter(rng, 0.016 * error, len(line) // 30 + 2)
    wander = np.interp(np.linspace(0, len(knots) - 1, len(line)), np.arange(len(knots)), knots)
    tremor = _scatter(rng, 0.006 * error * rng.random(), len(line))
    return np.asarray(line + _smoothed(wander, 6) + _smoothed(tremor, 1))


def _sampled(line: Points, rng: Generator) -> Points:
    """A mouse, or a file that was simplified, keeps only some of the points."""
    if rng.random() < 0.7:
        return line
    kept = shapely.simplify(shapely.linestrings(xy(line)), rng.uniform(0.002, 0.012))
    return from_xy(shapely.get_coordinates(kept))


def _hooked(line: Points, rng: Generator, haste: float) -> Points:
    for _ in range(2):
        if rng.random() < 0.25:
            line = np.append(line, line[-1] + _scatter(rng, 0.03 * haste, 1))
        line = line[::-1]
    return line
