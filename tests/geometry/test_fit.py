import numpy as np
import pytest

from sketchkin.geometry.bezier import unit
from sketchkin.geometry.fit import Ink, fit_path, fit_paths
from tests.geometry.distance import gap


def scribble(seed):
    """A pen's wander: uneven speed, now and then a sharp turn, perhaps on a pixel grid."""
    rng = np.random.default_rng(seed)
    count = rng.integers(3, 120)
    turns = rng.normal(0, rng.uniform(0.02, 0.5), count) + 2.5 * (rng.random(count) < 0.03)
    points = np.cumsum(rng.exponential(rng.uniform(1, 15), count) * np.exp(1j * np.cumsum(turns)))
    return points.round() if seed % 2 else points


@pytest.mark.parametrize("closed", [False, True])
def test_a_fit_stays_within_the_tolerance_both_ways(closed):
    lines = [scribble(seed) for seed in range(60)]
    for line, path in zip(lines, fit_paths([Ink(p, closed) for p in lines], 1.0), strict=True):
        assert path.closed == closed
        assert gap(path, np.append(line, line[0]) if closed else line) <= 1.0


def test_a_densely_sampled_square_becomes_four_lines():
    corners = np.array([0, 40, 40 + 40j, 40j, 0])
    path = fit_path(np.interp(np.arange(160) / 40, np.arange(5), corners), 0.2, closed=True)
    assert path.anchors == pytest.approx(corners[:4])
    assert not path.handles_in.any()
    assert not path.handles_out.any()


def test_a_circle_takes_few_curves_and_is_smooth_across_its_seam():
    path = fit_path(30 * np.exp(2j * np.pi * np.arange(200) / 200), 0.1, closed=True)
    assert path.span <= 6
    assert unit(path.handles_in) == pytest.approx(-unit(path.handles_out))


def test_a_repeated_point_is_a_dot():
    path = fit_path(np.full(9, 3 + 4j), 0.2, pressure=np.full(9, 0.7))
    assert path.anchors.tolist() == [3 + 4j]
    assert path.pressure.tolist() == [0.7]


def test_a_swell_of_pressure_on_a_straight_line_is_kept():
    x = np.linspace(0, 1, 101)
    path = fit_path(100 * x + 0j, 0.1, pressure=0.1 + 0.8 * np.sin(np.pi * x), width=3)
    places = np.linspace(0, path.span, 50)
    wanted = 0.1 + 0.8 * np.sin(np.pi * path.points_at(places).real / 100)
    assert path.pressure_at(places) == pytest.approx(wanted, abs=0.1 / 3)
