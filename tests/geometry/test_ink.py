import numpy as np
import pytest

from sketchkin.geometry.bezier import xy
from sketchkin.geometry.ink import ink_path
from sketchkin.geometry.polyline import length, resample
from tests.geometry.distance import gap


def fit(line, pressure=None):
    """With a pixel as the unit."""
    return ink_path(np.asarray(line, dtype=complex), pressure, width=2, pixel=1)


def arc(turns, radius=100, growth=0, count=120):
    t = np.linspace(0, turns, count)
    return (radius + growth * t) * np.exp(2j * np.pi * t)


def through(*corners):
    return resample(np.array(corners, dtype=complex), 400)


def turns(path):
    steps = np.diff(resample(path.flatten(0.01), 200))
    return np.angle(np.roll(steps, -1) / steps)


@pytest.mark.parametrize("line", [[5 + 5j], [5 + 5j] * 20, [5 + 5j, 5.4 + 5j, 4.6 + 5j]])
def test_a_tap_is_a_dot_as_hard_as_it_was_pressed(line):
    path = fit(line, np.linspace(0.8, 0, len(line)))
    assert (path.anchors.tolist(), path.pressure.tolist()) == ([5 + 5j], [0.8])


@pytest.mark.parametrize("growth", [0, 6, -6])
@pytest.mark.parametrize("share", [0.99, 1, 1.03, 1.15, 1.3])
@pytest.mark.parametrize("count", [30, 300])
def test_a_loop_is_closed_once_round_with_no_hook(share, growth, count):
    path = fit(arc(share, growth=growth, count=count))
    assert path.closed
    assert length(path.flatten(0.01)) == pytest.approx(2 * np.pi * (100 + growth / 2), rel=0.02)
    assert np.abs(turns(path)).sum() < 1.1 * 2 * np.pi
    assert np.abs(turns(path)).max() < np.radians(15)


@pytest.mark.parametrize(
    "ink",
    [
        through(0, 200, 100 + 150j, 0),
        through(-6, 200, 100 + 150j, -4 - 6j),  # the ends cross
        through(5, 200, 100 + 150j, 4 + 6j),  # they fall short
        through(0, 200, 100 + 150j, 0, 60),  # the pen goes on round
    ],
)
def test_a_triangle_keeps_its_corners_however_its_ends_meet(ink):
    path = fit(ink)
    assert path.closed
    assert gap(path, np.array([0, 200, 100 + 150j, 0])) < 5  # as far as the ends fall short


@pytest.mark.parametrize(
    "ink",
    [
        arc(0.9),
        arc(0.8, radius=6),  # a small c
        arc(3, radius=10, growth=30, count=400),  # a spiral
        through(0, 200, 1j),  # there and back
        through(-40 - 40j, 100 + 100j, 200, 100 - 100j, -40 + 40j),  # a fish
        through(0, 3),
    ],
)
def test_other_ink_stays_open_and_within_a_pixel(ink):
    path = fit(ink)
    assert not path.closed
    assert gap(path, ink) <= 1


def test_a_slim_leaf_is_closed():
    t = np.linspace(0, 2 * np.pi, 200)
    assert fit(100 * (1 - np.cos(t)) + 8j * np.sin(t)).closed


def test_any_ink_gives_a_finite_path_that_stays_near_it():
    rng = np.random.default_rng(0)
    for _ in range(80):
        count = rng.integers(2, 80)
        heading = np.cumsum(rng.normal(2 * np.pi / count, rng.uniform(0, 0.4), count))
        ink = np.cumsum(rng.exponential(rng.uniform(0.3, 12), count) * np.exp(1j * heading)).round()
        path = fit(ink, rng.random(count))
        assert np.isfinite(path.cubics).all()
        assert ((path.pressure >= 0) & (path.pressure <= 1)).all()
        if path.span:
            reach = max(12, 0.05 * np.ptp(xy(ink), axis=0).max())
            assert gap(path, ink) <= (reach + 1 if path.closed else 1)
