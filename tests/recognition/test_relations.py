from collections import Counter

import numpy as np
import pytest

from sketchkin.geometry.path import Path
from sketchkin.recognition.relations import Piece, find_relations


def straight(*corners, closed=False):
    return Path.from_corners(np.array(corners), closed)


def ring(centre, radius):
    return Path.from_corners(centre + radius * np.exp(2j * np.pi * np.arange(60) / 60), True)


def kinds(*paths):
    return Counter(relation.kind for relation in find_relations(paths))


def test_a_rectangle_has_its_sides_at_exact_places():
    found = find_relations([straight(0, 50, 50 + 30j, 30j, closed=True)])
    sides = [Piece(0, i, i + 1, True) for i in range(4)]
    parallel = {(r.first, r.second) for r in found if r.kind == "parallel"}
    assert parallel == {(sides[0], sides[2]), (sides[1], sides[3])}
    assert Counter(r.kind for r in found) == {"adjacent": 4, "perpendicular": 4, "parallel": 2}


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (straight(20, 20 + 30j), {"incident": 1, "perpendicular": 1}),
        (straight(0, 20 + 30j), {"adjacent": 1}),
        (straight(10 - 20j, 30 + 20j), {"intersecting": 1}),
        (straight(10j, 40 + 11j), {"parallel": 1}),
        (straight(10j, 40 + 25j), {}),
        (straight(300j, 40 + 300j), {}),
        (ring(50, 10), {"incident": 1}),
    ],
)
def test_each_way_of_meeting_a_line(other, expected):
    assert kinds(straight(0, 40), other) == expected


def test_incidence_names_the_piece_that_ends_first():
    found = find_relations([straight(0, 40), straight(20, 30 + 30j)])
    assert [(r.kind, r.first.path, r.second.path) for r in found] == [("incident", 1, 0)]


@pytest.mark.parametrize(
    "paths", [[], [straight(5)], [straight(5), straight(9)], [straight(1, 1, 1)], [ring(0, 5)]]
)
def test_nothing_to_relate(paths):
    assert find_relations(paths) == []
