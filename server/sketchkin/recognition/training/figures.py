"""Perfect figures with random proportions: the fourteen shapes, and things that are none."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Floats, Points
from sketchkin.recognition.forms.curved import HEART
from sketchkin.recognition.sketch import Lines

TAU = 2 * np.pi


def figure(label: str | None, rng: Generator) -> list[Points]:
    """A figure of the class, or of none, at any angle and either way round."""
    maker = _SHAPES[label] if label else _OTHERS[rng.integers(len(_OTHERS))]
    turn, mirrored = np.exp(1j * rng.uniform(0, TAU)), rng.random() < 0.5
    return [turn * (line.conj() if mirrored else line) for line in maker(rng)]


def _closed(corners: Points) -> Points:
    return np.append(corners, corners[0])


def _squashed(line: Points, rng: Generator, least: float) -> Points:
    """Flatten in some direction, mostly by little."""
    turned = line * np.exp(1j * rng.uniform(0, TAU))
    return np.asarray(turned.real + 1j * turned.imag * least ** (rng.random() ** 1.5))


def _bowed(corners: Points, rng: Generator, bow: float) -> Points:
    """Join corners with sides that all bend a little."""
    t = np.linspace(0, 1, 8, endpoint=False)
    bends = bow * (rng.normal(0, 0.7) + rng.normal(0, 0.7, (len(corners) - 1, 1)))
    sides = corners[:-1, None] + np.diff(corners)[:, None] * (t + 4j * bends * t * (1 - t))
    return np.append(sides, corners[-1])


def _round(turns: float = 1) -> Floats:
    return np.linspace(0, TAU * turns, int(60 * turns) + 30)


def _line(rng: Generator) -> Lines:
    return [_bowed(np.array([0j, 1]), rng, 0.022)]


def _arc(rng: Generator) -> Lines:
    return [_squashed(np.exp(1j * _round(rng.uniform(0.12, 0.78))), rng, 0.8)]


def _angle(rng: Generator) -> Lines:
    corners = np.array([1, 0, rng.uniform(0.4, 1) ** 0.6 * np.exp(1j * rng.uniform(0.4, 2.4))])
    return [_bowed(corners, rng, 0.035)]


def _ellipse(rng: Generator) -> Lines:
    lumps = np.cos(np.outer(_round(), [3, 4, 5]) + rng.uniform(0, TAU, 3)) @ [0.05, 0.025, 0.012]
    return [_squashed((1 + lumps * rng.uniform(0, 1.1)) * np.exp(1j * _round()), rng, 0.22)]


def _polygon(sides: int, wobble: float, flattest: float, rng: Generator) -> Lines:
    corners = np.exp(1j * TAU * np.arange(sides) / sides)
    corners += rng.random() * wobble * (rng.normal(size=sides) + 1j * rng.normal(size=sides))
    return [_bowed(_closed(_squashed(corners, rng, flattest)), rng, 0.06 / sides)]


def _quadrangle(rng: Generator) -> Lines:
    high = 1j * 0.18 ** (rng.random() ** 1.5)
    lean, taper = high.imag * rng.uniform(-0.6, 0.6), rng.uniform(0.05, 0.3)
    kinds = [
        [0, 1, 1 + high, high],
        [0, 1, 1 + high, high],
        [0, 1, 1 + high + lean, high + lean],
        [0, 1, 1 - taper + high, taper + high],
        [-1, -(high**0.7) * 1j**0.3, 1 + abs(lean), high**0.7 * 1j**0.3],
    ]
    return [_bowed(_closed(np.array(kinds[rng.integers(len(kinds))])), rng, 0.018 * high.imag)]


def _star(rng: Generator) -> Lines:
    wobble: Floats | float
    if rng.random() < 0.45:
        corners = np.exp(2j * TAU * np.arange(5) / 5)
        wobble = 0.16
    else:
        count = rng.choice([10, 10, 10, 10, 10, 12, 14, 16])
        radii = np.where(np.arange(count) % 2, rng.uniform(0.2, 0.58), 1)
        corners = radii * np.exp(1j * TAU * np.arange(count) / count)
        wobble = 0.1 * np.sqrt(radii) * 10 / count
    corners += (
        rng.random() * wobble * (rng.normal(size=len(corners)) + 1j * rng.normal(size=len(corners)))
    )
    return [_bowed(_closed(_squashed(corners, rng, 0.6)), rng, 0.03)]


def _heart(rng: Generator) -> Lines:
    line = HEART.points_at(np.linspace(0, HEART.span, 97))
    notch = np.exp(-np.abs(line - line[0]) / 0.2)
    line = line + 1j * notch * rng.uniform(-0.08, 0.2)
    x = line.real * rng.uniform(0.7, 1.2) * (1 + rng.uniform(-0.3, 0.4) * line.imag)
    line = x + rng.normal(0, 0.08) * line.imag + 1j * (line.imag + rng.normal(0, 0.08) * x)
    return [_closed(np.roll(line[:-1], 48 * rng.integers(2)))]


def _arrow(rng: Generator) -> Lines:
    spread = (rng.uniform(0.3, 0.95) + np.array([1, -1]) * rng.normal(0, 0.15)).clip(0.2)
    reach = rng.uniform(0.16, 0.7) * rng.uniform(0.75, 1.25, 2)
    shaft = _bowed(np.array([0j, 1]), rng, rng.choice([0.03, 0.03, 0.1]))
    left, right = 1 - reach * np.exp(1j * (spread * [1, -1] + np.angle(shaft[-1] - shaft[-3])))
    back = _bowed(np.array([1, left, 1]), rng, 0.06)[1:-1]
    again = 1 + reach[0] * (rng.normal(0, 0.08) + 1j * rng.normal(0, 0.08))
    kinds = [
        [shaft, np.array([left, 1, right])],
        [np.concatenate([shaft, back, [again, right]])],
        [np.append(shaft, [left, again, right])],
        [np.append(shaft, left), np.array([1, right])],
        [np.append(shaft, [left, right, again])],
    ]
    return kinds[rng.integers(len(kinds))]


def _spiral(rng: Generator) -> Lines:
    angles = _round(1.5 + 4 * rng.random() ** 1.5)
    radii = np.linspace(rng.uniform(0.02, 0.25), 1, len(angles)) ** rng.uniform(0.7, 1.4)
    drift = (1 - radii) * rng.uniform(0, 0.5) * TAU / angles[-1] * np.exp(1j * rng.uniform(0, TAU))
    return [_squashed(radii * np.exp(1j * angles) + drift, rng, 0.6)]


def _swings(rng: Generator, count: int, lowest: float, highest: float) -> Points:
    """The turning points of a line that swings from side to side."""
    uneven = rng.uniform(0, 0.25)
    heights = (-1.0) ** np.arange(count) * np.exp(rng.normal(0, uneven, count))
    heights *= lowest * (highest / lowest) ** rng.random() / 2
    return np.asarray(np.cumsum(np.exp(rng.normal(0, uneven, count))) + 1j * heights)


def _zigzag(rng: Generator) -> Lines:
    corners = _swings(rng, 5 + int(11 * rng.random() ** 1.6), 0.7, 6)
    corners += corners.imag * rng.normal(0, 0.2)
    corners[[0, -1]] += (corners[[1, -2]] - corners[[0, -1]]) * rng.uniform(0, 0.4, 2)
    return [corners]


def _wave(rng: Generator) -> Lines:
    crests = _swings(rng, 5 + int(9 * rng.random() ** 1.6), 0.4, 2)
    t = np.linspace(rng.uniform(0, 0.6), len(crests) - 1 - rng.uniform(0, 0.6), 20 * len(crests))
    eased = t - t % 1 + (1 - np.cos(np.pi * (t % 1))) / 2
    fuller = t + rng.uniform(0, 0.12) * np.sin(TAU * t)
    index = np.arange(len(crests))
    return [np.interp(fuller, index, crests.real) + 1j * np.interp(eased, index, crests.imag)]


def _blob(rng: Generator) -> Lines:
    """A smooth outline with lobes."""
    orders = np.arange(2, 8)
    sizes = rng.normal(size=6) / orders ** rng.uniform(0.5, 1.5)
    sizes *= rng.uniform(0.25, 0.55) / np.linalg.norm(sizes)
    radii = np.exp(np.cos(np.outer(_round(), orders) + rng.uniform(0, TAU, 6)) @ sizes)
    return [_squashed(radii * np.exp(1j * _round()), rng, 0.3)]


def _cloud(rng: Generator) -> Lines:
    angles = _round(3) / 3
    bumps = np.abs(np.sin(angles * rng.integers(3, 11) / 2)) * rng.uniform(0.25, 0.7)
    return [_squashed((1 + bumps * rng.choice([1, 1, -0.6])) * np.exp(1j * angles), rng, 0.4)]


def _wander(rng: Generator, bends: int) -> Points:
    curvature = np.interp(
        np.linspace(0, bends, 120), np.arange(bends + 1), rng.normal(size=bends + 1)
    )
    return np.cumsum(np.exp(1j * np.cumsum(curvature) * bends * rng.uniform(1.2, 4) / 120))


def _scribble(rng: Generator) -> Lines:
    return [_wander(rng, int(rng.integers(3, 16)))]


def _sausage(rng: Generator) -> Lines:
    """The outline of something long, bent or swelling."""
    spine = np.cumsum(
        np.exp(1j * np.linspace(0, 1, 40) ** rng.uniform(0.5, 3) * rng.uniform(0.7, 3))
    )
    width = np.interp(np.linspace(0, 3, 40), np.arange(4), rng.uniform(1, 7, 4))
    width *= np.sin(np.linspace(0.02, np.pi - 0.02, 40)) ** rng.uniform(0, 1)
    side = 1j * np.gradient(spine) * width
    return [_closed(np.append(spine + side, (spine - side)[::-1]))]


def _profile(rng: Generator) -> Lines:
    """A mirrored outline with a waist or a step, like a vase or a mushroom."""
    count = rng.integers(4, 7)
    widths = rng.uniform(0.4, 1, count)
    widths[rng.integers(1, count - 1)] = rng.uniform(0.08, 0.25)
    widths[: rng.integers(0, count - 2)] = widths.min()
    half = widths * rng.uniform(0.15, 0.8) + 1j * np.sort(np.append([0, 1], rng.random(count - 2)))
    outline = np.append(half, -half.conj()[::-1])
    return [_closed(outline) if rng.random() < 0.7 else outline]


def _notched(rng: Generator) -> Lines:
    """A box with a bite out of it."""
    a, b, depth = rng.uniform(0.15, 0.45), rng.uniform(0.55, 0.85), 1j * rng.uniform(0.25, 0.8)
    bites = [[a, a + depth, b + depth, b, 1], [a, 0.5 + depth, b, 1], [a, a + depth, 1 + depth]]
    corners = np.array([0, *bites[rng.integers(3)], 1 + 1j, 1j])
    return [_closed(_squashed(corners, rng, 0.4))]


def _unclosed(rng: Generator) -> Lines:
    """Part of a box, or a hook."""
    if rng.random() < 0.5:
        first, last = rng.uniform(0.5, 1, 2) * rng.uniform(0.2, 2)
        return [np.array([first, 0, 1j, 1j + last])]
    bend = np.exp(1j * _round(rng.uniform(0.3, 0.6)))
    legs = [1 - 1j * rng.uniform(2, 6)], [bend[-1] * (1 + 1j * rng.choice([0, rng.uniform(2, 5)]))]
    return [np.concatenate([legs[0], bend, legs[1]])]


def _dome(rng: Generator) -> Lines:
    """A half disc or a drop."""
    arc = np.exp(1j * _round(rng.uniform(0.4, 0.6)))
    return [_closed(arc if rng.random() < 0.5 else np.append(arc, -1j * rng.uniform(1.5, 3)))]


def _leaf(rng: Generator) -> Lines:
    arc = np.exp(1j * _round(rng.uniform(0.12, 0.3)))
    return [np.append(arc, arc[0] + arc[-1] - arc)]


def _jumble(rng: Generator) -> Lines:
    """Straight strokes, as in capital letters."""
    counts = [rng.integers(5, 9)] if rng.random() < 0.4 else rng.integers(2, 4, rng.integers(2, 5))
    return [rng.random(count) + 1j * rng.random(count) for count in counts]


def _crossed(rng: Generator) -> Lines:
    """Two lines as in a T or an X."""
    across = np.array([-rng.choice([0, rng.uniform(0.3, 1)]), 1]) * rng.uniform(0.4, 1)
    return [np.array([0j, 1]), rng.uniform(0.3, 0.7) + across * np.exp(1j * rng.uniform(1, 2.1))]


def _adorned(rng: Generator) -> Lines:
    """A shape with something more on it, beside it or growing from it."""
    first, second = (
        polyline.resample(figure(label, rng)[0], 80)
        for label in (rng.choice(list(_SHAPES)[3:10]), rng.choice(list(_SHAPES)))
    )
    size = np.abs(first - first.mean()).max() * rng.uniform(0.7, 2.5)
    second = (second - second[0]) / np.abs(second - second[0]).max() * size
    if rng.random() < 0.5:
        return [np.append(first, first[-1] + second)]
    return [first, second + first[rng.integers(80)] * rng.uniform(0, 1.2)]


def _loops(rng: Generator) -> Lines:
    """Joined-up loops or arches, as in handwriting."""
    angles = _round(rng.uniform(1.5, 6))
    heights = np.interp(angles, np.linspace(0, angles[-1], 6), rng.uniform(0.6, 2, 6))
    return [angles * rng.uniform(0.25, 1) + np.sin(angles) + 1j * heights * (1 + np.cos(angles))]


_SHAPES: dict[str, Callable[[Generator], Lines]] = {
    "line": _line,
    "arc": _arc,
    "angle": _angle,
    "ellipse": _ellipse,
    "triangle": partial(_polygon, 3, 0.15, 0.35),
    "quadrangle": _quadrangle,
    "pentagon": partial(_polygon, 5, 0.1, 0.65),
    "hexagon": partial(_polygon, 6, 0.07, 0.6),
    "star": _star,
    "heart": _heart,
    "arrow": _arrow,
    "spiral": _spiral,
    "zigzag": _zigzag,
    "wave": _wave,
}
_OTHERS = (
    *(_blob, _blob, _cloud, _scribble, _scribble, _sausage, _profile, _profile, _notched),
    *(_unclosed, _dome, _leaf, _jumble, _crossed, _adorned, _adorned, _loops),
)
