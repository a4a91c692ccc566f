"""The sliders, seeds, locks, rerolls and mixing."""

import weakref
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import xy
from sketchkin.geometry.drawing import Style, bounds
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model
from tests.variation.drawings import (
    BODY,
    MARK,
    PART,
    STEM,
    coloured,
    drawn,
    face,
    flower,
    gallery,
    gap,
    house,
    ink,
    leaf,
    learned,
    line,
    same,
    star,
    vary,
)


@pytest.mark.parametrize("settings", [{"deviation": 0}, {"chance": 0}])
@pytest.mark.parametrize("subject", [flower, star])
def test_with_no_deviation_or_no_chance_the_ink_is_the_users_own(subject, settings):
    assert all(same(variation, subject()) for variation in gallery(subject, **settings))


@pytest.mark.parametrize("subject", [flower, face])
def test_variety_grows_over_the_whole_slider(subject):
    model, own = Model(*learned(subject)), subject()
    gaps = [
        np.mean([gap(variation, own) for variation in vary(model, deviation=deviation)])
        for deviation in (0, 0.15, 0.3, 0.5, 0.75, 1)
    ]
    assert all(more > 1.05 * less for less, more in pairwise(gaps))


def test_a_slot_is_the_same_whatever_was_asked_for_before_it():
    model = Model(*learned(flower))
    for deviation in np.linspace(0.1, 1, 10):
        vary(model, 1, deviation=deviation)
    slots = [20, 3, 15]
    again = model.vary(Settings(), [Slot(0, index) for index in slots])
    assert all(same(a, gallery(flower)[index]) for a, index in zip(again, slots, strict=True))


def test_a_small_move_of_the_slider_morphs_the_same_variations():
    nearby = gallery(face, deviation=0.51)
    moves = [gap(a, b) for a, b in zip(gallery(face), nearby, strict=True)]
    assert 0 < np.median(moves) < 0.1


def test_a_new_seed_or_a_reroll_gives_another_variation():
    model, first = Model(*learned(flower)), gallery(flower)[3]
    for other in model.vary(Settings(), [Slot(1, 3), Slot(0, 3, 1), Slot(0, 3, 2)]):
        assert gap(other, first) > 0.3


@pytest.mark.parametrize("subject", [flower, star, house])
def test_no_two_in_a_gallery_are_near_twins(subject):
    pairs = combinations(gallery(subject)[:16], 2)
    assert min(gap(a, b) for a, b in pairs) > 0.005 * bounds(subject()).size


def test_locked_strokes_stay_and_the_rest_varies_around_them():
    strokes = tuple(replace(s, locked=s.style.colour in (BODY, STEM)) for s in flower())
    example = Example((strokes,))
    assert example.key == learned(flower)[0].key
    variations = vary(Model(example, learned(flower)[1]))
    for variation in variations:
        assert all(same(coloured(variation, c), coloured(strokes, c)) for c in (BODY, STEM))
        assert gap(coloured(variation, PART), coloured(strokes, PART)) > 0.3
        feet = shapely.points(xy(np.array([line(s)[0] for s in coloured(variation, PART)])))
        assert shapely.distance(feet, ink(strokes[:1])).max() < 2
    assert len({len(variation) for variation in variations}) == 3


def test_with_everything_locked_nothing_varies():
    strokes = tuple(replace(stroke, locked=True) for stroke in flower())
    variations = vary(Model(Example((strokes,)), learned(flower)[1]))
    assert all(same(variation, strokes) for variation in variations)


def test_drawings_learned_together_lend_each_other_parts():
    far = Affine.similarity(2, 300)
    slim = tuple(stroke.transformed(far) for stroke in flower(7, girth=5, colour=MARK))
    example = Example((flower(), slim))
    variations = vary(Model(example, learn(example)), 64)
    for own, hosts in zip(example.drawings, (variations[::2], variations[1::2]), strict=True):
        assert sum(bool(coloured(v, PART) and coloured(v, MARK)) for v in hosts) >= len(hosts) / 4
        for variation in hosts:
            assert len(coloured(variation, BODY)) == len(coloured(variation, STEM)) == 1
            assert abs(bounds(variation).centre - bounds(own).centre) < bounds(own).size / 4
            assert all(s.style.width == pytest.approx(own[0].style.width, 0.1) for s in variation)


def test_moving_resizing_or_recolouring_needs_no_new_learning():
    example, knowledge = learned(star)
    move = Affine.similarity(0.25, 30 + 7j)
    moved = Example(((replace(star()[0].transformed(move), style=Style(MARK)),),))
    assert moved.key == example.key != learned(leaf)[0].key
    for there, here in zip(vary(Model(moved, knowledge)), gallery(star), strict=False):
        assert line(there[0])[0] == pytest.approx(move.map_points(line(here[0]))[0])
        assert there[0].style == Style(MARK)


def test_a_small_edit_is_learned_as_well_in_fewer_steps():
    def steps_and_loss(example, earlier):
        reports = []
        model = Model(example, learn(example, earlier, reports.append))
        assert reports == sorted(reports)
        assert reports[-1] == 1
        return len(reports), model.loss

    edited = Example(((*face(), drawn([-25 - 27j, -10 - 29j])),))
    anew, resumed = steps_and_loss(edited, None), steps_and_loss(edited, learned(face)[1])
    assert resumed[0] < anew[0] / 2
    assert resumed[1] < 1.02 * anew[1]
    assert steps_and_loss(edited, learned(star)[1]) == anew


def test_a_model_is_freed_as_soon_as_it_is_dropped():
    model = Model(*learned(flower))
    vary(model)
    parts = weakref.ref(model), weakref.ref(model.figures[0])
    del model
    assert [part() for part in parts] == [None, None]
