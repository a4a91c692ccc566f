"""What repeats is counted anew, and what makes the drawing itself survives."""

from collections import Counter

import numpy as np
import pytest
import shapely
from scipy.signal import find_peaks

from sketchkin.geometry.bezier import xy
from sketchkin.geometry.fit import find_corners
from sketchkin.geometry.polyline import arc_lengths, resample
from tests.variation.drawings import (
    BODY,
    MARK,
    PART,
    STEM,
    coloured,
    face,
    flower,
    gallery,
    house,
    ink,
    leaf,
    learned,
    line,
    star,
    wave,
)

SUBJECTS = flower, star, leaf, wave, face, house
DEVIATIONS = pytest.mark.parametrize("deviation", [0.5, 1])


def parts(strokes):
    return len(coloured(strokes, PART))


def points(strokes):
    ring = resample(line(strokes[0]), 400)[:-1]
    reach = np.abs(ring - ring.mean())
    return len(find_peaks(np.roll(reach, -reach.argmin()), prominence=3)[0])


def crests(strokes):
    return len(find_peaks(line(strokes[0]).imag, prominence=3)[0])


def corners(stroke):
    even = resample(line(stroke), 600)
    return even[np.setdiff1d(find_corners(even, arc_lengths(even), True, 1.0), 599)]


@pytest.mark.parametrize(
    ("subject", "count"),
    [(flower, parts), (leaf, parts), (house, parts), (star, points), (wave, crests)],
)
def test_parts_are_added_about_as_often_as_they_are_dropped(subject, count):
    drawn = count(learned(subject)[0].drawings[0])
    changes = Counter(np.sign(count(variation) - drawn) for variation in gallery(subject))
    assert min(changes[1], changes[-1], changes[0]) >= 4
    assert abs(changes[1] - changes[-1]) <= 7


@DEVIATIONS
@pytest.mark.parametrize("subject", SUBJECTS)
def test_a_part_that_occurs_once_is_never_lost_doubled_or_opened(subject, deviation):
    def single(strokes):
        return [(s.style, s.paths[0].closed) for s in strokes if s.style.colour != PART]

    for variation in gallery(subject, deviation=deviation):
        assert single(variation) == single(subject())


@DEVIATIONS
def test_two_eyes_stay_two_and_mostly_change_together(deviation):
    eyes = [coloured(variation, PART) for variation in gallery(face, deviation=deviation)]
    sizes = np.log([[shapely.Polygon(xy(line(eye))).area for eye in pair] for pair in eyes])
    assert sizes.shape[1] == 2
    assert np.corrcoef(sizes.T)[0, 1] > 0.4


@DEVIATIONS
@pytest.mark.parametrize("subject", [leaf, face, house])
def test_inside_stays_inside(subject, deviation):
    for variation in gallery(subject, deviation=deviation):
        outline = shapely.Polygon(xy(line(coloured(variation, BODY)[0])))
        assert outline.is_valid
        assert outline.buffer(1).contains(ink(coloured(variation, PART)))


@DEVIATIONS
@pytest.mark.parametrize(
    ("subject", "limb", "host"),
    [(flower, PART, BODY), (flower, STEM, BODY), (leaf, PART, STEM), (house, MARK, BODY)],
)
def test_joined_stays_joined(subject, limb, host, deviation):
    for variation in gallery(subject, deviation=deviation):
        feet = shapely.points(xy(np.array([line(s)[0] for s in coloured(variation, limb)])))
        assert shapely.distance(feet, ink(coloured(variation, host))).max() < 2


@DEVIATIONS
def test_straight_stays_straight_and_corners_stay_sharp(deviation):
    for variation in gallery(house, deviation=deviation):
        (walls,) = coloured(variation, BODY)
        assert len(corners(walls)) == 4
        assert shapely.LinearRing(xy(corners(walls))).hausdorff_distance(ink([walls])) < 1


@DEVIATIONS
@pytest.mark.parametrize("subject", [wave, face])
def test_smooth_stays_smooth(subject, deviation):
    for variation in gallery(subject, deviation=deviation):
        path = coloured(variation, BODY)[0].paths[0]
        inner = slice(None) if path.closed else slice(1, -1)
        kinks = np.angle(-path.handles_out[inner] / path.handles_in[inner])
        assert np.abs(kinks).max() < 0.05


def test_pressure_is_kept():
    for variation in gallery(flower):
        pressure = coloured(variation, STEM)[0].paths[0].pressure
        assert pressure[[0, -1]] == pytest.approx([0.2, 0.9], abs=0.02)
        assert all(petal.paths[0].pressure is None for petal in coloured(variation, PART))
