"""The ideal arrow: a straight or bowed shaft with two barbs, which may be joined into a head."""

from itertools import permutations
from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Points, unit
from sketchkin.geometry.path import Path
from sketchkin.recognition.forms.form import Form, levelled, misfit, nearest
from sketchkin.recognition.sketch import Sketch, corners_of

# All in lengths of the shaft.
STRAIGHT_BOW = 0.075  # a hand bends a straight shaft this much
NARROWEST_BARB = 0.045  # so that a plain line is no arrow with barbs too small to see
SHORTEST_BARB = 0.06
BARE_SHAFT = 0.12, 0.45  # the stretch that the barbs seldom reach, which shows the bow
SHAFT_PLACES = np.linspace(0, 1, 7)
CANDIDATES = 3


class _Arrow(NamedTuple):
    tail: complex
    tip: complex
    bow: float
    barbs: Points  # from the tip, along and across the shaft as it arrives there

    def lines(self, closed: bool) -> list[Points]:
        t, chord = SHAFT_PLACES, self.tip - self.tail
        left, right = self.tip + _arrival(chord, self.bow) * self.barbs
        head = np.array([left, self.tip, right, left])[: 3 + closed]
        return [self.tail + chord * (t + 4j * self.bow * t * (1 - t)), head]


def arrow(sketch: Sketch) -> Form:
    points, ends = sketch.points[::2], corners_of(sketch.hull, 5, 5)[5].tolist()
    guesses = [_between(points, tail, tip) for tail, tip in permutations(ends, 2) if tail != tip]
    likeliest = sorted(guesses, key=lambda guess: _strays(points, guess))[:CANDIDATES]
    best, closed = min(
        ((guess, closed) for guess in likeliest for closed in (False, True)),
        key=lambda fit: misfit(sketch, fit[0].lines(fit[1])),
    )
    chord, bow = best.tip - best.tail, best.bow
    if abs(bow) < STRAIGHT_BOW:
        chord, bow = abs(chord) * levelled(chord), 0
    barb = complex(best.barbs.real.mean(), np.abs(best.barbs.imag).mean())
    arrival = _arrival(chord, bow)
    head = Path.from_corners(best.tip + arrival * np.array([barb, 0, barb.conjugate()]), closed)
    shaft = np.array([best.tip - chord, best.tip + closed * arrival * barb.real])
    leaving, arriving = (shaft[1] - shaft[0]) / 3 * bool(bow) * (np.array([1, -1]) + 4j * bow)
    curve = Path(shaft, np.array([0, arriving]), np.array([leaving, 0]))
    return Form("arrow", (curve, head), best.lines(closed))


def _arrival(chord: complex, bow: float) -> complex:
    """The shaft's direction at the tip, times the length of its chord."""
    return chord * complex(unit(np.asarray(1 - 4j * bow)))


def _between(points: Points, tail: complex, tip: complex) -> _Arrow:
    """The barbs end at the ink that lies furthest from the shaft on each side."""
    local = (points - tail) / (tip - tail)
    t = local.real.clip(0, 1)
    arch = 4 * t * (1 - t)
    bare = (t > BARE_SHAFT[0]) & (t < BARE_SHAFT[1])
    bow = float(np.median(local.imag[bare] / arch[bare]).clip(-0.3, 0.3)) if bare.any() else 0.0
    aside = (local.imag - bow * arch) * (t > BARE_SHAFT[0])
    barbs = (points[[aside.argmax(), aside.argmin()]] - tip) / _arrival(tip - tail, bow)
    across = (barbs.imag * [1, -1]).clip(NARROWEST_BARB) * [1, -1]
    return _Arrow(tail, tip, bow, barbs.real.clip(-0.8, -SHORTEST_BARB) + 1j * across)


def _strays(points: Points, guess: _Arrow) -> float:
    """A rough misfit, which is enough to put most guesses aside."""
    shaft, head = guess.lines(closed=False)
    starts, stops = np.append(shaft[:-1], head[:-1]), np.append(shaft[1:], head[1:])
    undrawn = np.abs((starts + stops)[:, None] / 2 - points).min(axis=1)
    return float(np.mean(nearest(points, starts, stops)[1] ** 2) + np.mean(undrawn**2))
