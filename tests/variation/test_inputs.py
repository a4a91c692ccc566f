"""Awkward examples get sound variations, and impossible ones a message."""

import numpy as np
import pytest

from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Stroke, Style, bounds
from sketchkin.geometry.path import Path
from sketchkin.variation import learning
from sketchkin.variation.example import MAX_DRAWINGS, MAX_PATHS, Example
from sketchkin.variation.model import Model
from tests.variation.drawings import same, vary

BOX = np.array([0, 40, 40 + 30j, 30j])
ZIGZAG = np.arange(9) * 8 + 20j * (np.arange(9) % 2)


def corners(*lines, closed=False):
    return tuple(Stroke((Path.from_corners(np.array(p, dtype=complex), closed),)) for p in lines)


def scribble(seed):
    luck = np.random.default_rng(seed)
    for _ in range(luck.integers(1, 9)):
        steps = luck.normal(size=(luck.integers(1, 40), 2)) @ (1, 1j) * luck.choice([0.1, 3, 20])
        yield from corners(steps.cumsum() + luck.uniform(0, 80), closed=luck.random() < 0.3)


AWKWARD = {
    "a line": corners([0, 50]),
    "a line and dots": corners([0, 50j], [20], [30, 30]),
    "there and back": corners([0, 50, 0, 50]),
    "a closed line": corners([0, 50], closed=True),
    "repeated points": corners(ZIGZAG.repeat(3)),
    "the same stroke four times": corners(*[BOX] * 4, closed=True),
    "tiny": corners(ZIGZAG / 1000),
    "huge and far": corners(ZIGZAG * 500 + 50_000),
    "a grid": corners(
        *(way * (x + np.array([0, 50j])) for x in range(0, 51, 10) for way in (1, 1j))
    ),
    **{f"scribble {seed}": tuple(scribble(seed)) for seed in range(8)},
}


@pytest.fixture(autouse=True)
def _brief_training(monkeypatch):
    monkeypatch.setattr(learning, "STEPS", 40)


def variations(strokes, **settings):
    example = Example((strokes,))
    return vary(Model(example, learning.learn(example)), **settings)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_gives_variations_of_its_own_size(name):
    own = bounds(AWKWARD[name])
    for variation in variations(AWKWARD[name], deviation=1):
        assert 0.5 < bounds(variation).size / own.size < 2
        assert abs(bounds(variation).centre - own.centre) < own.size / 2
        assert any(s.paths[0].closed for s in variation) == any(
            s.paths[0].closed for s in AWKWARD[name]
        )


def test_a_shape_keeps_its_hole():
    paths = (Path.from_corners(ring, True) for ring in (BOX * (1, 1, 1.2, 0.9), BOX / 3 + 12 + 9j))
    frame = Stroke(tuple(paths), Style(None, fill="#000000", fill_rule="evenodd"))
    varied = [variation for variation in variations((frame,)) if not same(variation, [frame])]
    assert {tuple((len(s.paths), s.style) for s in v) for v in varied} == {((2, frame.style),)}


@pytest.mark.parametrize(
    ("drawings", "message"),
    [
        ((), "nothing to vary"),
        (((),), "nothing to vary"),
        ((corners([5]),), "A dot has no shape"),
        ((corners([5, 5, 5], [9j]),), "A dot has no shape"),
        ((corners([0, 0.02], [900j, 900.02j]),), "A dot has no shape"),
        ((corners(BOX),) * (MAX_DRAWINGS + 1), "7 drawings, and the limit is 6"),
        ((corners(*[BOX] * (MAX_PATHS + 1)),), "1,001 strokes, and the limit is 1,000"),
        ((corners(np.tile(BOX, 500)),), "too dense"),
    ],
)
def test_what_cannot_be_learned_is_refused_with_its_cause(drawings, message):
    with pytest.raises(InputError, match=message):
        learning.learn(Example(drawings))
