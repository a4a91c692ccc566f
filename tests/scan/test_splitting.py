"""Pages go in, and the boxes of their drawings come out."""

import cv2
import numpy as np
import pytest

from sketchkin.scan.cleaning import clean
from sketchkin.scan.drawings import split_sheet
from sketchkin.scan.picture import read_picture
from sketchkin.scan.splitting import SPLITTERS
from sketchkin.scan.training.sheets import compose
from tests.scan.paper import (
    TWO_HOUSES,
    blank,
    circle,
    drawn,
    filled,
    house,
    overlaps,
    photographed,
    rectangle,
    ruled,
    saved,
    two_houses,
    written,
)


def boxes_on(page, **options):
    picture = read_picture(saved(page, "BMP"))
    return picture.in_file_pixels(split_sheet(clean(picture), **options).figures.boxes)


def assert_found(page, truth, least=0.88, **options):
    found = boxes_on(page, **options)
    assert len(found) == len(truth), found
    assert (overlaps(truth, found).max(axis=1) > least).all(), found


def captioned():
    return written(written(two_houses(), "FIG. 1", 220, 585), "FIG. 2", 840, 625)


def framed(page, open_side=False):
    page = drawn(page, [rectangle(70, 90, 1150, 820)[: 4 if open_side else 5]], 3)
    return written(page, "GENERAL ARRANGEMENT    SHEET 2", 80, 62, 18)


def on_a_desk():
    desk = np.random.default_rng(0).integers(40, 140, (30, 40, 1)) * [1, 0.6, 0.3]
    page = cv2.resize(desk.astype(np.uint8), (1200, 900))
    page[110:790, 70:1150] = two_houses()[110:790, 70:1150]
    return photographed(page)


def scanner_border():
    page = two_houses()
    return filled(page, [np.array([0, 1200, 1200 + 14j, 14 + 3j, 4 + 900j, 900j])], (0, 0, 0))


def askew_ruling():
    turn = cv2.getRotationMatrix2D((1000, 1000), 12, 1)
    page = cv2.warpAffine(ruled(blank(2000, 2000)), turn, (2000, 2000))[550:1450, 400:1600]
    return np.minimum(page, two_houses())


PAGES = {
    "clean": two_houses,
    "in shadow": lambda: photographed(two_houses()),
    "on a desk": on_a_desk,
    "faint pencil": lambda: photographed(255 - (255 - two_houses()) // 3),
    "yellow ink": lambda: np.maximum(two_houses(), np.uint8([250, 220, 0])),
    "chalk": lambda: photographed(255 - two_houses()),
    "ruled": lambda: photographed(np.minimum(ruled(blank()), two_houses())),
    "ruled askew": askew_ruling,
    "ruled in black": lambda: ruled(two_houses(), (0, 0, 0)),
    "squared": lambda: np.minimum(ruled(blank(), squared=True), two_houses()),
    "scanner's border": scanner_border,
    "captioned": captioned,
    "captioned sideways": lambda: written(two_houses(), "Figure 12", 420, 350, 36, turn=90),
    "headed": lambda: written(two_houses(), "Sketchbook, page 12 of 40", 300, 40, 40),
    "framed": lambda: framed(captioned()),
    "framed on three sides": lambda: framed(captioned(), open_side=True),
    "framed and bare": lambda: drawn(two_houses(), [rectangle(30, 30, 1170, 870)], 3),
    "framed twice": lambda: drawn(framed(captioned()), [rectangle(82, 102, 1138, 808)], 2),
}


@pytest.mark.parametrize("name", PAGES)
def test_only_the_drawings_are_found(name):
    assert_found(PAGES[name](), TWO_HOUSES)


@pytest.mark.parametrize("method", SPLITTERS)
def test_each_method_finds_plain_drawings(method):
    assert_found(two_houses(), TWO_HOUSES, least=0.8, method=method)


def test_a_rectangular_drawing_is_not_taken_for_a_frame():
    page = drawn(blank(), [rectangle(60, 40, 1140, 740), *house(200, 200), *house(700, 200)], 3)
    assert_found(written(page, "FIG. 7", 540, 790), [[60, 40, 1140, 740]])


def test_a_grille_is_not_taken_for_ruled_paper():
    bars = [np.array([20, 1180]) + 1j * y for y in range(20, 881, 43)]
    page = drawn(blank(), [*bars, rectangle(20, 20, 1180, 880)], 3)
    ink = clean(read_picture(saved(page, "BMP"))).ink()
    assert ink[20:881:43, 600].all()


def test_dashes_and_rays_stay_with_their_drawing():
    dashes = list(circle(300 + 400j, 200, 240).reshape(-1, 4)[:, :3])
    turns = np.exp(2j * np.pi * np.arange(12) / 12)
    sun = [circle(900 + 400j, 90), *(900 + 400j + np.array([120, 190]) * turn for turn in turns)]
    assert_found(drawn(blank(), dashes + sun, 3), [[100, 200, 500, 600], [710, 210, 1090, 590]])


def test_scattered_raindrops_are_one_drawing():
    tops = [complex(x, y) for x in range(300, 801, 80) for y in (300, 400, 500)]
    page = drawn(blank(), [top + np.array([0, -12 + 35j]) for top in tops], 4)
    assert_found(page, [[288, 300, 780, 535]])


def test_an_exploded_view_with_one_caption_is_one_figure():
    page = drawn(blank(), house(150, 300) + house(480, 300))
    assert len(boxes_on(page)) == 2
    assert_found(written(page, "FIG. 4", 390, 640), [[150, 300, 740, 560]])


@pytest.mark.parametrize("seed", [1000062, 1000189])
def test_a_caption_may_take_in_a_whole_word(seed):
    sheet = compose(seed)
    found = SPLITTERS["layout"](sheet.ink).boxes
    assert (overlaps(sheet.boxes, found).max(axis=1) > 0.7).all()


def test_drawings_come_in_reading_order():
    corners = [(100, 120), (500, 80), (880, 140), (120, 560), (700, 520)]
    page = drawn(blank(), [line for x, y in corners for line in house(x, y, 200)])
    assert np.abs(boxes_on(page)[:, :2] - corners).max() < 6


def test_sensitivity_takes_in_fainter_drawings():
    page = drawn(drawn(blank(), house(150, 300)), house(700, 200, 400), colour=(205, 205, 205))
    assert_found(page, TWO_HOUSES[:1], sensitivity=20)
    assert_found(page, TWO_HOUSES, sensitivity=90)


@pytest.mark.parametrize(
    "page",
    [blank(), 0 * blank(), blank(1, 1), blank(3000, 2), photographed(blank()), ruled(blank())],
    ids=["white", "black", "one pixel", "a sliver", "in shadow", "ruled"],
)
def test_a_blank_page_has_no_drawings(page):
    assert not len(boxes_on(page))
