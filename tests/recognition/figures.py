"""Figures on the page, in millimetres, and a hand to draw them."""

import numpy as np

from sketchkin.geometry.affine import Box
from sketchkin.recognition.ink import as_example
from sketchkin.recognition.lessons import Symbol
from sketchkin.recognition.training.hand import draw

TURN = np.linspace(0, 2 * np.pi, 49)


def ring(*corners):
    return np.array([*corners, corners[0]], complex)


def regular(sides, step=1):
    return ring(*-1j * np.exp(2j * np.pi * step * np.arange(sides) / sides))


CIRCLE = [np.exp(1j * TURN)]
RECTANGLE = [ring(0, 2, 2 + 1j, 1j)]
CLOUD = [np.exp(1j * TURN) * (1 + 0.35 * np.cos(3 * TURN) + 0.25 * np.sin(4 * TURN))]
H = [[0, 1.3j], [1, 1 + 1.3j], [0.65j, 1 + 0.65j]]
LYING_H = [1j * np.array(line) for line in H]
HOUSE = [ring(0, 1, 1 + 1j, 1j), [0, 0.5 - 0.6j, 1]]
FLAG = [[0, 2j], [0, 1.1 + 0.4j, 0.8j]]
TARGET = [*CIRCLE, [-1.4, 1.4], [-1.4j, 1.4j]]


def placed(figure, centre=100 + 100j, size=40):
    lines = [np.asarray(line, complex) for line in figure]
    box = Box.around(np.concatenate(lines))
    return [centre + (line - box.centre) * size / box.size for line in lines]


def by_hand(figure, seed=0, haste=0.3, **where):
    """With tremor and hooks, in any number, order and direction of strokes."""
    return placed(draw(placed(figure), np.random.default_rng(seed), haste), **where)


def symbol(name, figure, examples=3, turns=False):
    inks = tuple(as_example(by_hand(figure, 100 + seed)) for seed in range(examples))
    return Symbol(name, name, inks, turns)


def plain(lines):
    """As JSON has them."""
    return [[[point.real, point.imag] for point in line.tolist()] for line in lines]
