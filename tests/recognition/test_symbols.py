"""Taught symbols: the grammar's rules, clean forms, and finding them among other strokes."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.recognition import ambiguities
from sketchkin.geometry.affine import Box
from sketchkin.recognition.finding import divide, find
from sketchkin.recognition.ink import as_example, as_paths
from sketchkin.recognition.lessons import Correction, Symbol
from sketchkin.recognition.primitives import split
from sketchkin.recognition.sketch import Sketch, flattened
from sketchkin.recognition.symbols import Learned
from sketchkin.recognition.wording import rules_in_words
from tests.recognition.figures import (
    CIRCLE,
    CLOUD,
    FLAG,
    HOUSE,
    LYING_H,
    RECTANGLE,
    TARGET,
    TURN,
    H,
    by_hand,
    placed,
    symbol,
)


def name_of(recogniser, lines):
    best = recogniser.read(Sketch(lines)).best
    return best and best.name


def rules_of(*examples):
    learned = Learned(Symbol("s", "s", tuple(as_example(placed(lines)) for lines in examples)))
    return rules_in_words(learned.grammar)


def marks(lines):
    return [[line] for line in lines]


def test_a_stroke_splits_into_segments_and_arcs():
    cane = np.concatenate([[2 - 3j, 1 - 3j], np.exp(0.5j * TURN)])
    parts, _ = split(cane, 4)
    assert parts.straight.tolist() == [True, True, False]
    assert parts.length == pytest.approx([1, 3, np.pi], abs=0.15)
    assert parts.sweep[2] == pytest.approx(np.pi, abs=0.2)


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        (RECTANGLE, {"adjacent": 4, "parallel": 2, "perpendicular": 4}),
        (H, {"incident": 2, "parallel": 1, "perpendicular": 2}),
        ([[-1, 1], [-1 - 1j, 1 + 1j]], {"intersecting": 1}),
        (CIRCLE, {}),
    ],
)
def test_rules_are_inferred_from_rough_examples(figure, expected):
    rules = rules_in_words(Learned(symbol("s", figure, examples=5)).grammar)
    assert Counter(rule.kind for rule in rules) == expected
    assert all(0 <= rule.uncertainty < 0.15 for rule in rules)


def test_a_rule_needs_most_examples_votes():
    square, leaning = [[0, 2, 2 + 1j]], [[0, 2, 2.4 + 1j]]
    assert [rule.text for rule in rules_of(square, leaning, square)][1:] == [
        "A is at right angles to B"
    ]
    assert [rule.kind for rule in rules_of(leaning, square, leaning)] == ["adjacent"]


def test_rules_are_told_in_plain_words():
    assert [rule.text for rule in rules_of([[0, 3], [1j, 1.5 + 1j], [3, 2.6 + 0.4j]])] == [
        "A and C meet at about 45°",
        "A and B run parallel; A is 2.0 times as long",
    ]


@pytest.mark.parametrize("case", ambiguities.CASES)
def test_invariants_tell_apart_figures_with_the_same_rules(case):
    grammar, _ = ambiguities.trial(ambiguities.CASES[case], np.random.default_rng(0), False, 8)
    assert grammar == 1


@pytest.mark.parametrize("method", ["both", "svm", "grammar"])
def test_order_direction_and_number_of_strokes_do_not_matter(taught, method):
    ways = [
        [[0, 0.5 - 0.6j, 1, 0, 1j, 1 + 1j, 1]],
        [[1j, 1 + 1j], [1, 0.5 - 0.6j], [1j, 0], [0, 1], [1, 1 + 1j], [0, 0.5 - 0.6j]],
        [[0.5 + 1j, 1j, 0, 0.5 - 0.6j, 1, 1 + 1j, 0.5 + 1j], [1, 0]],
    ]
    for seed, way in enumerate(ways):
        best = taught.symbols.nearest(Sketch(by_hand(way, seed)), method)
        assert best.name == "house"
        assert best.evidence > 0


def test_a_symbol_keeps_its_orientation_unless_it_may_turn(shipped, taught):
    assert [name_of(taught, by_hand(figure)) for figure in (H, LYING_H)] == ["H", "I"]
    turning = shipped.learning([symbol("flag", FLAG, turns=True)])
    for angle in 1.6, 2.5, -2:
        turned = by_hand([np.exp(1j * angle) * line for line in placed(FLAG)])
        assert name_of(taught, turned) != "flag"
        assert name_of(turning, turned) == "flag"
        form = np.concatenate(flattened(turning.read(Sketch(turned)).best.clean()))
        assert Box.around(form) == pytest.approx(Box.around(np.concatenate(turned)), abs=4)


def test_shapes_and_symbols_give_one_answer(shipped, taught):
    inks = [by_hand(figure) for figure in (TARGET, CIRCLE, RECTANGLE, CLOUD)]
    assert [name_of(taught, ink) for ink in inks] == ["target", "circle", "rectangle", None]
    readings = shipped.learning([symbol("brick", RECTANGLE)]).read(Sketch(inks[2])).readings
    assert [reading.name for reading in readings] == ["brick", "rectangle"]


def test_one_example_is_enough(shipped):
    once = shipped.learning([symbol("house", HOUSE, examples=1)])
    assert [name_of(once, by_hand(HOUSE, seed)) for seed in range(5)] == ["house"] * 5


def test_a_deleted_symbol_goes_and_the_others_stay(taught):
    rest = taught.forgetting(["H", "house"])
    names = [name_of(rest, by_hand(figure)) for figure in (H, LYING_H, HOUSE, TARGET)]
    assert names == [None, "I", None, "target"]


def test_not_a_shape_also_means_not_a_symbol(taught):
    low = by_hand([[0, 1.3j], [1, 1 + 1.3j], [0.8j, 1 + 0.8j]], haste=0.1)
    wiser = taught.learning([Correction("c", as_paths(low), None)])
    assert (name_of(taught, low), name_of(wiser, low)) == ("H", None)
    assert name_of(wiser, placed(H)) == "H"


def test_a_clean_form_keeps_the_rules_exactly_where_the_ink_was(taught):
    ink = by_hand(H, centre=30 + 70j, size=26)
    form = taught.read(Sketch(ink)).best.clean()
    bar, left, right = sorted(
        (np.sort_complex(path.anchors) for path in form), key=lambda ends: -np.ptp(ends.real)
    )
    assert np.ptp(bar.imag) == pytest.approx(0, abs=0.01)
    posts = np.sort([left.real, right.real], axis=0).T
    assert posts == pytest.approx(np.array([bar.real] * 2), abs=0.01)
    assert Box.around(np.append(left, right)) == pytest.approx((20, 57, 40, 83), abs=2)


def test_a_symbol_is_found_among_the_recent_strokes(taught):
    first, second, bar = placed(H)
    far, beside = placed(CLOUD, centre=10)[0], placed(CIRCLE, centre=55 + 100j)[0]
    members, answer = find(taught, marks([beside, first, far, second, bar]))
    assert (members, answer.best.name) == ([1, 3, 4], "H")


def test_a_shape_is_found_once_its_last_side_is_drawn(shipped):
    corners = placed(RECTANGLE)[0]
    recent = marks([*placed(CLOUD, centre=10), *(corners[i : i + 2] for i in range(4))])
    found = [find(shipped, recent[:count]) for count in (2, 3, 5)]
    assert [(members, answer.best.name) for members, answer in found] == [
        ([1], "line"),
        ([1, 2], "right angle"),
        ([1, 2, 3, 4], "rectangle"),
    ]


def test_a_row_is_divided_into_its_figures(taught):
    row = [HOUSE, CIRCLE, H, CLOUD, TARGET, FLAG, RECTANGLE]
    lines = [line for i, figure in enumerate(row) for line in placed(figure, centre=55 * i)]
    found = [
        (members, answer.best and answer.best.name)
        for members, answer in divide(taught, marks(lines))
    ]
    assert found[::-1] == [
        ([0, 1], "house"),
        ([2], "circle"),
        ([3, 4, 5], "H"),
        ([6], None),
        ([7, 8, 9], "target"),
        ([10, 11], "flag"),
        ([12], "rectangle"),
    ]
