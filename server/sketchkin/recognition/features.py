"""What the SVMs see: one vector for built-in shapes, and one for taught symbols."""

from typing import NamedTuple, Self

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Bools, Floats, Points, unit, xy
from sketchkin.recognition.sketch import Sketch, area, corners_of
from sketchkin.recognition.svm import Features

TURNING_SAMPLES = 20  # the paper's
THINNEST = 0.015  # of the variance; keeps a line's tremor from being stretched into a wave
RING_RADII = np.array([0.3, 0.7, 1.0, 1.3])  # in root-mean-square radii
RING_WIDTH = 0.25
HARMONICS = np.arange(9)
TINY = 1e-9

GRID = np.linspace(-1.7, 1.7, 9)  # cell centres, in standard deviations of the ink
INK_BLUR = 0.36
MARK_BLUR = 0.45
ORIENTATIONS = np.exp(0.5j * np.pi * np.arange(4))  # as doubled angles
ROUNDING = 0.6  # how much of a symbol's own aspect survives being fitted to the grid
LOOSE_GAP = 0.15  # of the size
END_WEIGHT = 0.065  # beside ink maps of length one; this and the blurs are empirical
CORNER_WEIGHT = 0.022
INK_DIMENSIONS = len(ORIENTATIONS) * len(GRID) ** 2
SYMBOL_DIMENSIONS = INK_DIMENSIONS + 2 * len(GRID) ** 2


def shape_blocks(sketch: Sketch) -> list[Floats]:
    """Blocks of features that hardly change with size, angle, direction or stroke order."""
    points, steps, weights = sketch.points, sketch.steps, np.abs(sketch.steps) + TINY
    centre = np.average(points, weights=weights)
    spread = np.average(np.abs(points - centre) ** 2, weights=weights) + TINY
    stretch = np.average((points - centre) ** 2, weights=weights) / spread
    long, short = np.sqrt((1 + np.array([1, -1]) * abs(stretch)) / 2 + THINNEST)
    squash = unit(np.asarray(stretch)) * (long - short) / (long + short)

    def rounded(vectors: Points) -> Points:
        """Undo the ink's stretch, so that a long rectangle looks like a square."""
        return np.asarray(vectors - squash * vectors.conj())

    chain = rounded(sketch.chain)
    return [
        turning_function(chain),
        _turning_summary(chain),
        _polar_moments(rounded(points - centre), rounded(steps)),
        np.append(_outline_ratios(sketch, rounded(sketch.hull), chain), short / long),
    ]


def turning_function(chain: Points) -> Floats:
    """The direction along the chain, in turns from its mean, mirrored so that it rises."""
    turning = np.unwrap(np.angle(np.diff(polyline.resample(chain, 4 * TURNING_SAMPLES + 1))))
    turning = turning.reshape(TURNING_SAMPLES, -1).mean(axis=1) - turning.mean()
    return np.asarray(np.arcsinh(turning / np.pi) * np.copysign(1, turning[-1] - turning[0]))


def _turning_summary(chain: Points) -> Floats:
    """How much the chain turns each way, how sharply, and how regularly, at three scales."""
    values = []
    for count in (24, 48, 96):
        steps = np.diff(polyline.resample(chain, count + 1))
        turns = np.angle(steps[1:] * steps[:-1].conj())
        paired = np.abs(turns[1:] + turns[:-1])
        total, net = np.abs(turns).sum(), abs(turns.sum())
        sharp = (paired[:, None] > [0.15, 0.4, 0.9, 1.6]).mean(axis=0)
        values += [np.log1p([total, net, total - net]) / 3, np.sqrt(sharp), [paired.max() / 4]]
    phases = np.exp(2j * np.pi * np.outer(HARMONICS[1:], np.linspace(0, 1, len(turns))))
    directions = np.abs((unit(steps) ** HARMONICS[1:, None]).mean(axis=1))
    return np.concatenate([*values, np.abs(phases @ turns) / (total + 1), directions])


def _polar_moments(points: Points, steps: Points) -> Floats:
    """Angular harmonics of the ink in each ring, and of its direction against the radius."""
    weights = np.abs(steps) / (np.abs(steps).sum() + TINY)
    points = points - weights @ points
    radii = np.abs(points) / np.sqrt(weights @ np.abs(points) ** 2 + TINY)
    rings = weights * np.exp(-0.5 * ((radii - RING_RADII[:, None]) / RING_WIDTH) ** 2)
    lean = (unit(steps) * unit(points).conj()) ** 2
    channels = np.concatenate([rings, rings * lean.real, rings * lean.imag])
    moments = np.abs(channels @ np.vander(unit(points), len(HARMONICS), increasing=True))
    return np.asarray(np.sqrt(moments + 0.01).ravel())


def _outline_ratios(sketch: Sketch, hull: Points, chain: Points) -> Floats:
    """How the ink fills its convex hull, and how nearly a few corners make that hull."""
    inside, around = area(hull) + TINY, polyline.length(np.append(hull, hull[0])) + TINY
    missed = [1 - area(corners) / inside for corners in corners_of(hull, 3, 7).values()]
    drawn = sum(polyline.length(line) for line in sketch.lines)
    return np.array(
        [
            *np.sqrt(np.clip(missed, 0, 1)),
            4 * np.pi * inside / around**2,
            np.log(polyline.length(chain) / around + TINY).clip(-1, 2),
            min(area(chain) / inside, 2),
            np.sqrt(2 * abs(chain[-1] - chain[0]) / around),
            np.sqrt(max(0, 1 - drawn / (polyline.length(sketch.chain) + TINY))),
        ]
    )


def symbol_features(sketch: Sketch, turn: complex = 1) -> Features:
    """Blurred maps of the ink's four orientations, its loose ends and its corners.

    After Ouyang and Davis, "A Visual Approach to Sketched Symbol Recognition" (2009).
    """
    points, steps = turn * sketch.points, turn * sketch.steps
    grid = _Grid.around(points, np.abs(steps)[None] + TINY)
    # An end that meets another is only a lift of the pen, and must not count.
    ends = np.concatenate([line[[0, -1]] for line in sketch.lines])
    loose = (np.abs(ends[:, None] - ends) / LOOSE_GAP + np.eye(len(ends))).min(axis=1).clip(0, 1)
    bends = [np.angle((s[4:] - s[2:-2]) * (s[2:-2] - s[:-4]).conj()) for s in sketch.lines]
    middles = np.concatenate([line[2:-2] for line in sketch.lines])
    blocks = [
        grid.ink_maps(points, steps),
        END_WEIGHT * grid.maps(turn * ends, loose[None, None] ** 2, MARK_BLUR),
        CORNER_WEIGHT
        * grid.maps(turn * middles, np.concatenate(bends)[None, None] ** 2, MARK_BLUR),
    ]
    return np.concatenate(blocks, axis=1, dtype=np.float32).ravel()


def glimpses(lines: Points, groups: Bools) -> Features:
    """The first INK_DIMENSIONS of `symbol_features`, roughly, for many groups of lines at once.

    `lines` is (lines, points) and `groups` is (groups, lines).
    """
    points, steps = (lines[:, 1:] + lines[:, :-1]).ravel() / 2, np.diff(lines).ravel()
    weights = np.repeat(groups, lines.shape[1] - 1, axis=1) * (np.abs(steps) + TINY)
    return _Grid.around(points, weights).ink_maps(points, steps).astype(np.float32)


class _Grid(NamedTuple):
    """GRID laid over some ink, once for each way of weighting its points."""

    weights: Floats  # (grids, points)
    centre: Floats  # (grids, 2, 1)
    spread: Floats

    @classmethod
    def around(cls, points: Points, weights: Floats) -> Self:
        shares, coordinates = weights / weights.sum(axis=1, keepdims=True), xy(points).T
        centre = coordinates @ shares[:, :, None]
        variance = (coordinates - centre) ** 2 @ shares[:, :, None]
        rounded = (1 - ROUNDING) * variance + ROUNDING * variance.mean(axis=1, keepdims=True)
        return cls(weights, centre, np.sqrt(rounded) + TINY)

    def maps(self, points: Points, amounts: Floats, blur: float) -> Floats:
        """(grids, maps × cells), from (grids, maps, points) amounts."""
        coordinates = (xy(points).T - self.centre) / self.spread
        # Clipped, since floats that underflow are a hundred times slower.
        cells = np.minimum(np.abs(coordinates[:, :, None] - GRID[:, None]) / blur, 8, dtype="f")
        x, y = np.exp(-0.5 * cells**2).transpose(1, 0, 2, 3)[:, :, None]
        sums = (amounts.astype(np.float32)[:, :, None] * y) @ x.transpose(0, 1, 3, 2)
        return np.asarray(np.sqrt(sums).reshape(len(sums), -1))

    def ink_maps(self, points: Points, steps: Points) -> Floats:
        off = np.abs(np.angle(steps**2 * ORIENTATIONS.conj()[:, None]))
        maps = self.maps(points, (1 - off / (np.pi / 2)).clip(0) * self.weights[:, None], INK_BLUR)
        return np.asarray(maps / (np.linalg.norm(maps, axis=1, keepdims=True) + TINY))
