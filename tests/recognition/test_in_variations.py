"""What recognition finds in an example holds in its variations."""

from collections import Counter

import numpy as np
import pytest

from sketchkin.geometry.drawing import Stroke
from sketchkin.geometry.path import Path
from sketchkin.recognition.constraints import KINDS
from sketchkin.recognition.relations import find_relations
from sketchkin.recognition.sketch import Sketch
from sketchkin.variation.example import Example, Settings, Slot
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model
from tests.recognition.figures import CIRCLE, RECTANGLE, by_hand

MAST = [[100 + 80j, 100 + 20j], [80 + 35j, 120 + 35j], [100 + 20j, 130 + 5j]]


@pytest.fixture(scope="module")
def cart(shipped):
    """A snapped box on two snapped wheels, with a mast that a bar crosses."""
    inks = [
        by_hand(RECTANGLE, size=80),
        *(by_hand(CIRCLE, centre=x + 131j, size=22) for x in (78, 122)),
    ]
    snapped = [path for ink in inks for path in shipped.read(Sketch(ink)).best.clean()]
    return snapped + [Path.from_corners(np.array(line)) for line in MAST]


@pytest.fixture(scope="module")
def variations(cart):
    example = Example((tuple(Stroke((path,)) for path in cart),))
    varied = Model(example, learn(example)).vary(Settings(), [Slot(0, i) for i in range(16)])
    return [[path for stroke in strokes for path in stroke.paths] for strokes in varied]


def relations(paths):
    return Counter((r.kind, *sorted((r.first.path, r.second.path))) for r in find_relations(paths))


def test_a_snapped_rectangle_changes_and_stays_a_rectangle(variations):
    sides = np.array([np.roll(box.anchors, -1) - box.anchors for box, *_ in variations])
    assert np.abs(np.angle(sides / np.roll(sides, 1, axis=1), deg=True)) == pytest.approx(
        90, abs=0.1
    )
    assert not any(box.handles_out.any() for box, *_ in variations)
    assert np.ptp(np.abs(sides[:, 0] / sides[:, 1])) > 0.05


def test_snapped_circles_change_and_stay_circles(variations):
    wheels = [path.flatten(0.01) for _, *rest in variations for path in rest if path.closed]
    radii = [
        np.abs(w - complex(w.real.max() + w.real.min(), w.imag.max() + w.imag.min()) / 2)
        for w in wheels
    ]
    assert len(wheels) >= len(variations)
    assert max(np.ptp(one) / one.mean() for one in radii) < 0.01
    assert np.ptp([one.mean() for one in radii]) > 1


def test_the_relations_of_the_example_hold(cart, variations, monkeypatch):
    wanted = relations(cart)
    assert {kind for kind, *_ in wanted} == set(KINDS)
    # Lines that have moved apart are still parallel.
    monkeypatch.setattr("sketchkin.recognition.relations.NEIGHBOUR_LENGTHS", np.inf)
    alike = [paths for paths in variations if len(paths) == len(cart)]
    assert len(alike) > len(variations) / 2
    assert [wanted - relations(paths) for paths in alike] == [{}] * len(alike)
