"""Drawings with a hand's unevenness, in which each kind of part has a colour of its own."""

from functools import cache

import numpy as np
import shapely

from sketchkin.geometry.bezier import xy
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.fit import Ink, fit_paths
from sketchkin.geometry.polyline import length, resample
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model

BODY, PART, STEM, MARK = "#101010", "#d02040", "#208020", "#2040d0"
TURN = np.linspace(0, 2 * np.pi, 90, endpoint=False)
ALONG = np.linspace(0, 1, 50)


def drawn(points, colour=BODY, closed=False, fill=None, pressure=False):
    points = np.asarray(points, dtype=complex)
    line = np.append(points, points[0]) if closed else points
    line = resample(line, int(length(line) * 4) + 2)[: -1 if closed else None] + 100 + 100j
    line += 0.25 * np.sin(line.imag / 6) + 0.25j * np.sin(line.real / 7)
    pressed = np.linspace(0.2, 0.9, len(line)) if pressure else None
    (path,) = fit_paths([Ink(line, closed, pressed)], 0.05)
    return Stroke((path,), Style(colour, 0.7, fill))


def oval(centre, width, height, turn=0, **style):
    outline = width / 2 * np.cos(TURN) + 0.5j * height * np.sin(TURN)
    return drawn(centre + outline * np.exp(1j * turn), closed=True, **style)


def flower(petals=5, girth=13, colour=PART):
    arch = 6 + 26 * np.sin(np.pi * ALONG) ** 0.9
    petal = arch + 1j * np.cos(np.pi * ALONG) * (2.5 + girth * np.sin(np.pi * ALONG))
    angles = np.pi / 2 + 2 * np.pi * (np.arange(petals) + 0.5) / petals
    return (
        oval(0, 13, 12, fill="#f0c020"),
        *(drawn(petal * np.exp(1j * a) * (1 + 0.05 * np.sin(5 * a)), colour) for a in angles),
        drawn(6j + 65j * ALONG + 4 * ALONG**2, STEM, pressure=True),
    )


def star():
    return (drawn(np.tile([40, 17], 5) * 1j ** (np.arange(10) * 0.4 - 1), closed=True),)


def leaf():
    edge = 100 * ALONG + 28j * np.sin(np.pi * ALONG)
    veins = [
        drawn(x + 15 * ALONG + side * 19j * ALONG**0.8, PART)
        for side in (1, -1)
        for x in (18, 32, 46, 60)
    ]
    return drawn([*edge, *edge[-2:0:-1].conj()], closed=True), drawn([-12, 96], STEM), *veins


def wave():
    t = np.linspace(0, 1, 300)
    return (drawn(120 * t + 9j * np.sin(12 * np.pi * t)),)


def face():
    return (
        oval(0, 80, 96),
        oval(-17 - 14j, 18, 11, colour=PART),
        oval(17 - 14j, 18, 11, colour=PART),
        drawn([-4j, -4 + 10j, 2 + 11j], MARK),
        drawn(-18 + 36 * ALONG + 22j + 9j * np.sin(np.pi * ALONG), STEM),
    )


def house():
    windows = [
        drawn(x + np.array([14j, 11 + 14j, 11 + 27j, 27j]), PART, closed=True) for x in (9, 34, 59)
    ]
    return (
        drawn([0, 80, 80 + 64j, 64j], closed=True),
        drawn([0, 40 - 30j, 80], STEM),
        drawn([30 + 64j, 30 + 39j, 48 + 39j, 48 + 64j], MARK),
        *windows,
    )


@cache
def learned(subject):
    example = Example((subject(),))
    return example, learn(example)


def vary(model, count=16, seed=0, **settings):
    return list(model.vary(Settings(**settings), [Slot(seed, i) for i in range(count)]))


@cache
def gallery(subject, **settings):
    return vary(Model(*learned(subject)), 32, **settings)


def coloured(strokes, colour):
    return [stroke for stroke in strokes if stroke.style.colour == colour]


def line(stroke):
    return stroke.paths[0].flatten(0.02)


def ink(strokes):
    return shapely.MultiLineString([xy(p.flatten(0.02)) for s in strokes for p in s.paths])


def gap(a, b):
    """The mean distance from one drawing's ink to another's."""
    points = shapely.points(shapely.get_coordinates(ink(a).segmentize(1)))
    return shapely.distance(points, ink(b)).mean()


def same(a, b):
    first, second = ([p.cubics for s in strokes for p in s.paths] for strokes in (a, b))
    return len(first) == len(second) and all(map(np.array_equal, first, second, strict=True))
