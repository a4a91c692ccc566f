"""Continue, and the geometry of mirror and radial drawing."""

import numpy as np
import pytest

from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.drawing import bounds
from sketchkin.pattern.continuation import continuation
from sketchkin.pattern.symmetry import copy_map, pinned
from tests.pattern.motifs import line, ring

PAGE = Box(0, 0, 210, 297)
TICK = np.array([-5, -2 + 5j, 5 - 5j])


def by_hand(points, seed):
    slips = np.random.default_rng(seed).normal(0, 0.3, (2, len(points)))
    return line(points + slips[0] + 1j * slips[1])


def ghosts(strokes):
    found = continuation(strokes, PAGE)
    return [[s.transformed(to) for s in found.unit] for to in found.maps] if found else []


def centres(strokes):
    return [bounds(ghost).centre for ghost in ghosts(strokes)]


@pytest.mark.parametrize("step", [20, -20, 15j, 14 + 14j])
def test_a_row_goes_on_at_its_own_pace(step):
    for seed in range(10):
        row = [by_hand(TICK + 105 + 120j + step * (i - 2), 3 * seed + i) for i in range(3)]
        ahead = [105 + 120j + step * i for i in (1, 2, 3)]
        assert centres([ring(30 + 30j, 9), *row]) == pytest.approx(ahead, abs=2.5)


def test_a_ring_is_closed_with_strokes_that_turn_with_it():
    hub, turns = 100 + 100j, np.exp(2j * np.pi * np.arange(8) / 8)
    rays = [by_hand(hub + turn * np.array([20, 30 + 4j, 40]), i) for i, turn in enumerate(turns)]
    tips = [ghost.paths[0].anchors[-1] for (ghost,) in ghosts(rays[:4])]
    assert tips == pytest.approx(list(hub + 40 * turns[4:]), abs=2.5)
    assert ghosts(rays) == []


def test_a_unit_may_be_several_strokes():
    pairs = [(ring(x + 50j, 6), by_hand(x + np.array([56j, 75j]), x)) for x in (30, 50, 70)]
    offered = ghosts([stroke for pair in pairs for stroke in pair])
    assert [len(ghost) for ghost in offered] == [2, 2, 2]


def test_a_row_stops_at_the_edge_of_the_page():
    assert centres([line(TICK + x + 50j) for x in (140, 160, 180)]) == pytest.approx([200 + 50j])


@pytest.mark.parametrize(
    "strokes",
    [
        [],
        [line(TICK + x + 50j) for x in (30, 50)],
        [line(TICK + x + 50j) for x in (30, 45, 110)],
        [line(TICK + 30 + 50j), ring(50 + 50j, 6), line([65 + 50j, 75 + 50j])],
        [line(TICK + 50 + 50j)] * 4,
        [line([50 + 50j] * 2)] * 4,
        [line([x + 50j] * 2) for x in (30, 50, 70)],
    ],
    ids=["none", "two", "uneven", "unlike", "retraced", "one dot", "dots"],
)
def test_nothing_is_offered_without_a_run(strokes):
    assert ghosts(strokes) == []


@pytest.mark.parametrize("affine", [Affine(-1, 0, 0, 1, 210, 0), Affine.similarity(1j, 5)])
def test_the_map_of_a_copy_is_found_until_it_is_reshaped(affine):
    stroke = line(TICK)
    assert copy_map([stroke], [stroke.transformed(affine)]) == pytest.approx(affine, abs=1e-9)
    assert copy_map([stroke], [stroke.transformed(affine).transformed(Affine(a=2))]) is None


def test_a_varied_half_still_meets_its_mirror_image():
    half, varied = line([0, 10 + 10j, 30j]), line([1 + 1j, 16 + 8j, 2 + 33j])
    start, middle, end = pinned([varied], [half])[0].paths[0].anchors
    assert (start, end) == pytest.approx((0, 30j))
    assert abs(middle - (10 + 10j)) > 2
