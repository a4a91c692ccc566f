"""Ink is traced into the strokes that a pen would have drawn."""

import numpy as np
import pytest
import shapely

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.region import filled_region
from sketchkin.scan.cleaning import clean
from sketchkin.scan.drawings import split_sheet
from sketchkin.scan.picture import read_picture
from sketchkin.scan.tracing import trace
from tests.harness import flower
from tests.scan.paper import (
    blank,
    circle,
    drawn,
    filled,
    house,
    photographed,
    rectangle,
    ruled,
    saved,
    share_near,
    written,
)

TURN = np.linspace(0, 2 * np.pi, 200)


def traced(page):
    return trace((page.min(axis=2) < 150).view(np.uint8), page)


def lines_of(strokes):
    return [path.flatten(0.1) for stroke in strokes for path in stroke.paths]


def assert_same_ink(lines, strokes, reach=2.5):
    assert share_near(lines, lines_of(strokes), reach) > 0.98
    assert share_near(lines_of(strokes), lines, reach) > 0.98


@pytest.mark.parametrize("degrees", [90, 50, 25])
@pytest.mark.parametrize("pen", [2, 7])
def test_lines_run_through_a_crossing(degrees, pen):
    lines = [
        200 + 200j + np.array([-170, 170]) * np.exp(1j * a) for a in np.radians([8, 8 + degrees])
    ]
    strokes = traced(drawn(blank(400, 400), lines, pen))
    assert len(strokes) == 2
    for line in lines:
        assert max(share_near([line], [path], 3) for path in lines_of(strokes)) > 0.97


@pytest.mark.parametrize(
    ("line", "closed", "most_anchors"),
    [
        (circle(200 + 200j, 150), True, 9),
        (200 + 200j + 170 * np.cos(TURN) + 90j * np.sin(2 * TURN), True, 16),
        (200 + 200j + (20 + 24 * TURN) * np.exp(2.5j * TURN), False, 22),
        (200 + 200j + 170 * np.exp(0.8j * np.pi * np.arange(6)), True, 15),
        (np.arange(30, 380, 40) + 1j * np.resize([80, 320], 9), False, 25),
    ],
    ids=["circle", "figure of eight", "spiral", "pentagram", "zigzag"],
)
def test_one_line_is_one_stroke_with_few_anchors(line, closed, most_anchors):
    strokes = traced(drawn(blank(400, 400), [line]))
    assert [path.closed for stroke in strokes for path in stroke.paths] == [closed]
    assert len(strokes[0].paths[0].anchors) <= most_anchors
    assert_same_ink([line], strokes)


@pytest.mark.parametrize("degrees", [0, 20, 45])
def test_a_square_keeps_its_four_corners(degrees):
    square = 200 + 200j + rectangle(-120, -120, 120, 120) * np.exp(1j * np.radians(degrees))
    [stroke] = traced(drawn(blank(400, 400), [square], 8))
    [path] = stroke.paths
    assert (len(path.anchors), path.closed) == (4, True)
    assert np.abs(path.anchors[:, None] - square).min(axis=1).max() < 2
    assert stroke.style.width == pytest.approx(9, abs=1.5)


def test_a_skip_is_mended_and_an_opening_is_not():
    ring = circle(200 + 200j, 150, 400)
    assert [traced(drawn(blank(400, 400), [ring[n:]]))[0].paths[0].closed for n in (5, 30)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("pen", [2, 4])
def test_a_tight_curl_gets_no_corners(pen):
    turn = np.linspace(-5, 5, 200)
    curl = 200 + 200j + 14 * (0.45 * turn - 1.3 * np.sin(turn) - 1j * np.cos(turn))
    assert_same_ink([curl], traced(drawn(blank(400, 400), [curl], pen)), reach=1.8)


def test_a_pale_line_is_drawn_finer():
    page = drawn(blank(400, 400), [circle(200 + 200j, 170)], 7)
    strokes = traced(drawn(page, [circle(200 + 200j, 100)], 7, (145, 145, 145)))
    assert sorted(stroke.style.width for stroke in strokes) == pytest.approx([4.6, 9], abs=0.8)


def test_a_dot_is_kept():
    page = drawn(blank(400, 400), [circle(200 + 200j, 150), circle(200 + 200j, 0.1)], 7)
    dot = min(traced(page), key=lambda stroke: len(stroke.paths[0].anchors))
    assert dot.paths[0].anchors == pytest.approx([200 + 200j], abs=1.5)


@pytest.mark.parametrize(
    "rings",
    [
        [circle(200 + 200j, 120)],
        [rectangle(60, 60, 340, 300), circle(150 + 150j, 40)],
        [200 + 200j + np.resize([170, 70], 11) * np.exp(0.2j * np.pi * np.arange(11))],
    ],
    ids=["disc", "plate with a hole", "star"],
)
def test_a_filled_area_becomes_an_outline_with_a_fill(rings):
    [stroke] = traced(filled(blank(400, 400), rings))
    outer, *holes = (np.column_stack([ring.real, ring.imag]) for ring in rings)
    truth = shapely.Polygon(outer, holes)
    assert (stroke.style.colour, stroke.style.fill) == (None, "#1e1e1e")
    assert filled_region(stroke, 0.1).symmetric_difference(truth).area < 0.04 * truth.area


def test_a_line_that_leaves_a_filled_area_stays_a_line():
    page = drawn(
        filled(blank(400, 400), [circle(200 + 100j, 70)]), [np.array([200 + 100j, 230 + 380j])]
    )
    balloon, string = traced(page)
    assert (bool(balloon.style.fill), string.style.fill) == (True, None)
    assert sorted(string.paths[0].anchors.imag) == pytest.approx([172, 380], abs=8)


def test_lines_on_a_coloured_area_are_kept_over_it():
    bar = np.array([110 + 200j, 290 + 210j])
    wash, line = traced(
        drawn(filled(blank(400, 400), [circle(200 + 200j, 150)], (240, 90, 60)), [bar])
    )
    assert (wash.style.fill, line.style.colour) == ("#f05a3c", "#1e1e1e")
    assert_same_ink([bar], [line], reach=4)


def test_each_pen_keeps_its_colour_and_width():
    page = drawn(
        blank(400, 400), [circle(200 + 200j, 170), circle(200 + 200j, 60)], 3, (200, 20, 20)
    )
    strokes = traced(drawn(page, [circle(200 + 200j, 110)], 14, (20, 20, 200)))
    pens = sorted((stroke.style.colour, stroke.style.width > 10) for stroke in strokes)
    assert pens == [("#1414c8", True), ("#c81414", False), ("#c81414", False)]


@pytest.mark.parametrize("seed", range(8))
def test_any_scribble_is_covered(seed):
    rng = np.random.default_rng(seed)
    bends = rng.normal(0, 0.01, (6, 90)).cumsum(axis=1).clip(-0.06, 0.06)  # tighter would be blots
    steps = 3 * np.exp(1j * (rng.uniform(0, 7, (6, 1)) + bends.cumsum(axis=1)))
    lines = list(400 + 400j + rng.normal(0, 30, (6, 2)) @ [[1], [1j]] + steps.cumsum(axis=1))
    strokes = traced(drawn(blank(800, 800), lines, 3))
    assert len(strokes) <= 3 * len(lines)
    assert_same_ink(lines, strokes, reach=5)


def split(page):
    return split_sheet(clean(read_picture(saved(page, "JPEG", quality=85))))


def in_pixels(strokes, sheet):
    return [s.transformed(Affine.similarity(1 / sheet.sheet.picture.mm_per_pixel)) for s in strokes]


def test_a_photo_of_ruled_paper_is_traced_back():
    lines = [line * 7 - 100 - 380j for line in flower()]
    sheet = split(photographed(drawn(ruled(blank()), lines)))
    [strokes] = sheet.trace_all()
    assert len(strokes) <= 1.5 * len(lines)
    assert_same_ink(lines, in_pixels(strokes, sheet), reach=6)


def test_a_large_filled_area_is_not_taken_for_a_shadow():
    sheet = split(photographed(filled(blank(), [circle(600 + 450j, 250)])))
    [[disc]] = sheet.trace_all()
    area = filled_region(in_pixels([disc], sheet)[0], 0.1).area
    assert area == pytest.approx(np.pi * 250**2, rel=0.03)


def test_a_caption_in_a_figures_box_is_traced_only_if_the_user_draws_the_box():
    lines = house(200, 100, 700)
    sheet = split(written(drawn(blank(), lines), "FIG. 3", 210, 110))
    [strokes] = sheet.trace_all()
    assert_same_ink(lines, in_pixels(strokes, sheet), reach=5)
    assert len(sheet.trace((200, 100, 900, 800), (), 50)) > len(strokes) + 4
