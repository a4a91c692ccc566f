"""Ideal forms made of straight lines."""

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints, Points, dot, unit
from sketchkin.geometry.path import Path
from sketchkin.recognition.forms.form import (
    Form,
    levelled,
    main_axis,
    misfit,
    nearest,
    regressed,
    swing_points,
)
from sketchkin.recognition.sketch import Sketch, corners_of

SETTLING_ROUNDS = 3
CORNER_PULL = 0.4  # a corner is drawn to the nearest ink like this many points draw a side
NEAR_REGULAR = 0.11  # how far corners may lie from a regular figure's, in radii
NEAR_RIGHT_ANGLE = np.radians(11)  # on average over the corners
FAINTEST_CORNER = np.radians(15)
NEAR_PARALLEL = 0.15  # how far corners may lie from a parallelogram's, in half its shorter side
NEAR_EQUAL = 0.86  # the ratio of two lengths that are meant to be the same
NEAR_EVEN = 0.22  # how far a zigzag's corners may lie from an even one's, in lengths of a side
SWING_SHARE = 0.22  # of a zigzag's height; a smaller swing is a wobble
POLYGON_NAMES = {3: "triangle", 4: "quadrangle", 5: "pentagon", 6: "hexagon"}
STAR_POINTS = 5, 8
STAR_POINT_PRICE = 0.25  # more points always fit better, so each must improve the fit by this share
STAR_RIGIDITY = (
    0.3  # ten free corners would fit nearly any outline, so they are held back this much
)


def line(sketch: Sketch) -> Form:
    centre, axis = sketch.points.mean(), main_axis(sketch.points)
    if ((sketch.chain[-1] - sketch.chain[0]) / axis).real < 0:
        axis = -axis
    along = dot(sketch.chain - centre, np.asarray(axis))
    ends = np.array([along.min(), along.max()])
    return _joined("line", centre + ends * levelled(axis), centre + ends * axis)


def angle(sketch: Sketch) -> Form:
    chain = sketch.chain
    tip = chain[np.abs(chain[:, None] - chain[[0, -1]]).sum(axis=1).argmax()]
    traced = _settled(sketch, np.array([chain[0], tip, chain[-1]]), np.arange(3))
    arms = traced[[0, 2]] - traced[1]
    opening = np.angle(arms[1] * arms[0].conjugate())
    if abs(abs(opening) - np.pi / 2) > NEAR_RIGHT_ANGLE:
        return _joined("angle", traced, traced)
    square = np.copysign(np.pi / 2, opening)
    first = levelled(arms[0] * np.exp(0.5j * (opening - square)))
    corners = traced[1] + first * np.array([abs(arms[0]), 0, abs(arms[1]) * 1j * np.sign(square)])
    return _joined("right angle", corners, traced)


def polygon(sides: int, sketch: Sketch) -> Form:
    ring = np.arange(sides + 1) % sides
    traced = _settled(sketch, corners_of(sketch.hull, sides, sides)[sides], ring)
    name, corners = POLYGON_NAMES[sides], traced
    regular, error = _regular(traced, np.ones(sides), sides)
    edges = np.diff(traced[ring])
    if np.abs(np.angle(edges * np.roll(edges, 1).conj())).min() < FAINTEST_CORNER:
        traced = regular  # a corner that is none would let a hexagon fit any quadrangle
    if sides == 4:
        name, corners = _quadrangle(corners)
    elif error < NEAR_REGULAR:
        name, corners = f"{'equilateral' if sides == 3 else 'regular'} {name}", regular
    elif sides == 3:
        name, corners = _triangle(corners)
    return Form(name, (Path.from_corners(corners, closed=True),), [traced[ring]])


def star(sketch: Sketch) -> Form:
    """A pentagram, or the outline of a star with five to eight points."""
    tips = corners_of(sketch.hull, *STAR_POINTS)
    centre = sketch.points.mean()
    bearings, radii = unit(sketch.points - centre), np.abs(sketch.points - centre)
    guesses = [(tips[5], np.arange(0, 12, 2) % 5)]
    for outer in tips.values():
        between = unit(unit(outer - centre) + np.roll(unit(outer - centre), -1))
        facing = dot(bearings, between[:, None]) > np.cos(np.pi / len(outer) / 1.5)
        inner = sketch.points[(radii + ~facing).argmin(axis=1)]
        ring = np.arange(2 * len(outer) + 1) % (2 * len(outer))
        guesses.append((np.stack([outer, inner], axis=1).ravel(), ring))
    errors = np.array([misfit(sketch, [corners[route]]) for corners, route in guesses])
    extra_points = np.array([5, *tips]) - 5
    corners, route = guesses[int((errors * (1 + STAR_POINT_PRICE * extra_points)).argmin())]
    traced = _settled(sketch, corners, route)
    reach, points = np.ones(len(traced)), 5
    if len(traced) > points:
        reaches, points = np.abs(traced - traced.mean()), len(traced) // 2
        reach[1::2] = reaches[1::2].mean() / reaches[::2].mean()
    regular, _ = _regular(traced, reach, points)
    traced += STAR_RIGIDITY * (regular - traced)
    return Form("star", (Path.from_corners(regular[route[:-1]], closed=True),), [traced[route]])


def zigzag(sketch: Sketch) -> Form:
    guess = sketch.chain[swings(sketch.chain)[1]]
    traced = _settled(sketch, guess, np.arange(len(guess)))
    index = np.arange(len(traced), dtype=np.float64)
    side = (-1) ** index
    inner = slice(1, -1) if len(traced) > 5 else slice(None)
    start, pitch, swing = regressed(traced[inner], index[inner], side[inner])
    even = start + pitch * index + swing * side
    legs = even[[0, -1]] - even[[1, -2]]
    even[[0, -1]] = even[[1, -2]] + unit(legs) * np.abs(traced[[0, -1]] - traced[[1, -2]])
    near = np.abs(even - traced).mean() < NEAR_EVEN * np.abs(np.diff(traced)).mean()
    return _joined("zigzag", even if near else traced, traced)


def swings(chain: Points) -> tuple[complex, Ints]:
    """The direction in which a line swinging from side to side travels, and where it turns."""
    # The ends may lie on opposite sides, so the first guess is corrected by the swings' middles.
    axis = complex(np.exp(1j * np.angle(chain[len(chain) // 2 :].mean() - chain.mean())))
    for _ in range(2):
        heights = (chain / axis).imag
        turns = swing_points(heights, SWING_SHARE * float(np.ptp(heights)))
        middles = (chain[turns[1:-2]] + chain[turns[2:-1]]) / 2
        if len(middles) > 1:
            axis = complex(np.exp(1j * np.angle(middles[-1] - middles[0])))
    return axis, turns


def _joined(name: str, corners: Points, traced: Points) -> Form:
    return Form(name, (Path.from_corners(corners),), [traced])


def _settled(sketch: Sketch, corners: Points, route: Ints) -> Points:
    """Move the corners until the sides that join them, in the route's order, lie along the ink."""
    points, rows, ink = sketch.points, np.arange(len(sketch.points)), np.concatenate(sketch.lines)
    for _ in range(SETTLING_ROUNDS):
        side, _ = nearest(points, corners[route[:-1]], corners[route[1:]])
        first, second = route[side], route[side + 1]
        along = corners[second] - corners[first]
        local = (points - corners[first]) * unit(along).conj()
        t = (local.real / (np.abs(along) + 1e-9)).clip(0, 1)
        # Ink that runs across a side, as a rounded corner does, says little about where it lies.
        trust = dot(sketch.directions, unit(along)) ** 2
        pulls = np.zeros((len(points), len(corners)), np.complex128)
        pulls[rows, first] = 1j * unit(along) * (1 - t) * trust
        pulls[rows, second] = 1j * unit(along) * t * trust
        design = pulls.view(np.float64)
        to_ink = ink[np.abs(corners[:, None] - ink).argmin(axis=1)] - corners
        normal = design.T @ design + CORNER_PULL * np.eye(2 * len(corners))
        force = design.T @ (local.imag * trust) + CORNER_PULL * to_ink.view(np.float64)
        corners = corners + np.linalg.solve(normal, force).view(np.complex128)
    return corners


def _regular(corners: Points, reach: Floats, fold: int) -> tuple[Points, float]:
    """The nearest figure with corners evenly around a centre, and its distance in radii."""
    around = reach * np.exp(2j * np.pi * np.arange(len(corners)) / len(corners))
    model = max(around, around.conj(), key=lambda model: abs(np.vdot(model, corners)))
    centre, spoke = regressed(corners, model)
    error = np.abs(centre + spoke * model - corners).mean() / (abs(spoke) + 1e-9)
    return centre + abs(spoke) * levelled(spoke, int(np.lcm(fold, 4))) * model, float(error)


def _level_side(corners: Points) -> Points:
    """Turn the figure a little, if that makes a side level or upright."""
    sides = unit(np.roll(corners, -1) - corners)
    side = sides[(sides**4).real.argmax()]
    return np.asarray(corners.mean() + (corners - corners.mean()) * levelled(side) * side.conj())


def _triangle(corners: Points) -> tuple[str, Points]:
    """With a right angle or two equal sides, if it nearly has them."""
    legs = np.stack([np.roll(corners, 1), np.roll(corners, -1)], axis=1) - corners[:, None]
    ratios = legs[:, 1] / legs[:, 0]
    skews, unequal = np.abs(np.abs(np.angle(ratios)) - np.pi / 2), np.abs(np.log(np.abs(ratios)))
    apex, name = skews.argmin(), "right triangle"
    ratio = abs(ratios[apex]) * 1j * np.sign(ratios[apex].imag)
    if skews[apex] > NEAR_RIGHT_ANGLE / 2:
        apex, name = unequal.argmin(), "isosceles triangle"
        ratio = unit(ratios[apex])
        if unequal[apex] > -np.log(NEAR_EQUAL) / 2:
            return "triangle", _level_side(corners)
    model = np.array([0, 1, ratio])
    origin, factor = regressed(corners[apex] + np.append(0, legs[apex]), model)
    return name, _level_side(origin + factor * model)


def _quadrangle(corners: Points) -> tuple[str, Points]:
    a, b, c, d = corners
    centre, width, height = corners.mean(), (b - a + c - d) / 4, (d - a + c - b) / 4
    across, down = np.array([-1, 1, 1, -1]), np.array([-1, -1, 1, 1])
    sides = np.diff(corners[[0, 1, 2, 3, 0, 1]])
    skew = np.abs(np.abs(np.angle(sides[1:] * sides[:-1].conj())) - np.pi / 2).mean()
    lengths = np.abs([width, height])
    equal = lengths.min() > NEAR_EQUAL * lengths.max()
    if skew < NEAR_RIGHT_ANGLE:
        upward = np.copysign(1, (height * width.conjugate()).imag) * 1j
        axis = levelled(width + height / upward, 8 if equal else 4)
        wide, high = (lengths.mean(),) * 2 if equal else lengths
        name = "square" if equal else "rectangle"
        return name, centre + axis * (wide * across + high * down * upward)
    if abs(a - b + c - d) / 4 > NEAR_PARALLEL * lengths.min():
        return "quadrangle", _level_side(corners)
    if not equal:
        return "parallelogram", _level_side(centre + width * across + height * down)
    first, second = width + height, width - height
    upward = np.copysign(1, (second * first.conjugate()).imag) * 1j
    spokes = np.array([-abs(first), abs(second) * upward, abs(first), -abs(second) * upward])
    return "rhombus", centre + levelled(first + second / upward) * spokes
