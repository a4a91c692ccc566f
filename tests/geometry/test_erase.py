import numpy as np
import pytest
import shapely

from sketchkin.geometry import region
from sketchkin.geometry.bezier import xy
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.erase import Eraser
from sketchkin.geometry.fit import fit_path
from sketchkin.geometry.path import Path

RING = fit_path(20 * np.exp(2j * np.pi * np.arange(90) / 90), 0.01, closed=True)
SQUARE = Path.from_corners(np.array([0, 40, 40 + 40j, 40j]), closed=True)


def eraser(*trail, radius=2):
    return Eraser(np.array(trail, dtype=complex), radius)


def area(stroke):
    return region.filled(Bundle.of(stroke.paths), stroke.style.fill_rule, 0.01).area


def test_a_line_is_cut_at_the_erasers_edge_and_keeps_its_pressure():
    line = Path.from_corners(np.array([0, 100]), pressure=np.array([0.0, 1.0]))
    stroke = Stroke((line,), Style(width=1))
    left, right = eraser(20 - 9j, 20 + 9j).cut(stroke)
    assert left.paths[0].anchors == pytest.approx([0, 17.5])
    assert right.paths[0].anchors == pytest.approx([22.5, 100])
    assert left.id == stroke.id != right.id
    assert 0 < left.paths[0].pressure[-1] < right.paths[0].pressure[0] < 1


@pytest.mark.parametrize("place", [20, 20j, -20])
def test_one_cut_opens_a_loop_into_one_piece_of_the_same_curve(place):
    (piece,) = eraser(place).cut(Stroke((RING,)))
    (path,) = piece.paths
    assert not path.closed
    assert np.abs(path.flatten(0.01)) == pytest.approx(20, abs=0.03)
    assert np.abs(path.anchors[[0, -1]] - place) == pytest.approx(2.25, abs=0.03)


def test_a_dot_or_a_covered_stroke_goes_whole():
    assert eraser(0).cut(Stroke((Path.from_corners(np.array([1j])),))) == []
    assert eraser(0, radius=30).cut(Stroke((RING,))) == []


def test_only_a_filled_shape_is_touched_on_its_inside():
    assert not eraser(0).touches(Stroke((RING,)))
    assert eraser(0).touches(Stroke((RING,), Style(fill="#ff0000")))


def test_a_fill_gets_a_hole_or_falls_in_two_and_stays_closed():
    stroke = Stroke((SQUARE,), Style(colour=None, fill="#ff0000"))
    (holed,) = eraser(20 + 20j, radius=5).cut(stroke)
    assert area(holed) == pytest.approx(1600 - 25 * np.pi, rel=0.002)
    halves = eraser(20 - 9j, 20 + 49j).cut(stroke)
    assert [area(half) for half in halves] == pytest.approx([720, 720])
    assert all(path.closed for piece in (holed, *halves) for path in piece.paths)


def test_what_is_left_is_the_line_outside_the_trail():
    rng = np.random.default_rng(0)
    for seed in range(40):
        ink, trail = (rng.uniform(0, 50, (n, 2)) @ [1, 1j] for n in (8, 3))
        path = fit_path(ink, 2.0, closed=bool(seed % 2))
        swept = shapely.LineString(xy(trail)).buffer(2.25)
        expected = shapely.LineString(xy(path.flatten(0.002))).difference(swept).length
        pieces = Eraser(trail, 2).cut(Stroke((path,)))
        left = shapely.MultiLineString([xy(piece.paths[0].flatten(0.002)) for piece in pieces])
        assert left.length == pytest.approx(expected, abs=0.6)
        assert not left.intersects(swept.buffer(-0.05))
