"""The built-in shapes, their ideal forms, and corrections."""

import numpy as np
import pytest

from sketchkin.geometry.affine import Box
from sketchkin.recognition.ink import as_paths
from sketchkin.recognition.lessons import LABELS, Correction
from sketchkin.recognition.shapes import Shapes, as_shape
from sketchkin.recognition.sketch import Sketch, flattened
from sketchkin.recognition.training.model import train
from sketchkin.recognition.training.samples import generate
from tests.recognition import figures
from tests.recognition.figures import CIRCLE, CLOUD, RECTANGLE, TURN, by_hand, placed, regular, ring

HEART_HEIGHT = 13 * np.cos(TURN) - 5 * np.cos(2 * TURN) - 2 * np.cos(3 * TURN) - np.cos(4 * TURN)
COIL = np.linspace(0.5, 20, 150)
FORMS = [
    ("line", "line", [[0, 1]]),
    ("arc", "arc", [np.exp(0.45j * TURN)]),
    ("angle", "angle", [[0, 1, 0.4 + 0.6j]]),
    ("angle", "right angle", [[0, 1, 1 + 0.8j]]),
    ("ellipse", "circle", CIRCLE),
    ("ellipse", "ellipse", [2 * np.cos(TURN) + 1j * np.sin(TURN)]),
    ("triangle", "equilateral triangle", [regular(3)]),
    ("triangle", "right triangle", [ring(0, 2, 1j)]),
    ("triangle", "isosceles triangle", [ring(-0.5, 0.5, 1.7j)]),
    ("triangle", "triangle", [ring(0, 2, -0.6 + 0.9j)]),
    ("quadrangle", "square", [regular(4)]),
    ("quadrangle", "rectangle", RECTANGLE),
    ("quadrangle", "rhombus", [ring(-1, 0.55j, 1, -0.55j)]),
    ("quadrangle", "parallelogram", [ring(0, 2, 2.6 + 1j, 0.6 + 1j)]),
    ("quadrangle", "quadrangle", [ring(0, 2, 1.5 + 1j, 0.5 + 1j)]),
    ("pentagon", "regular pentagon", [regular(5)]),
    ("hexagon", "regular hexagon", [regular(6)]),
    ("star", "star", [regular(5, step=2)]),
    ("star", "star", [regular(12) * (1 - 0.5 * (np.arange(13) % 2))]),
    ("heart", "heart", [16 * np.sin(TURN) ** 3 - 1j * HEART_HEIGHT]),
    ("arrow", "arrow", [[0, 1], [0.75 + 0.2j, 1, 0.75 - 0.2j]]),
    ("spiral", "spiral", [COIL * np.exp(1j * COIL)]),
    ("zigzag", "zigzag", [np.arange(8) + 2j * (np.arange(8) % 2)]),
    ("wave", "wave", [COIL + 1.5j * np.sin(COIL)]),
]
EACH_FORM = pytest.mark.parametrize(("label", "name", "figure"), FORMS, ids=[f[1] for f in FORMS])
AWKWARD = {
    "a dot": [[5]],
    "one point, repeated": [[5, 5, 5]],
    "two dots": [[0], [9j]],
    "two points": [[0, 1]],
    "there and back": [[0, 1, 0]],
    "a line twice": [[0, 1], [0, 1]],
    "a speck": [1e-9 * CIRCLE[0]],
    "far away": [1e9 + CIRCLE[0]],
    "a scribble": [np.random.default_rng(0).normal(size=(60, 2)) @ [1, 1j]],
}


def label_of(recogniser, lines):
    best = recogniser.read(Sketch(lines)).best
    return best and best.label


def clean_form(recogniser, lines):
    return recogniser.read(Sketch(lines)).best.clean()


@EACH_FORM
def test_a_shape_is_read_at_any_size_angle_and_direction(shipped, label, name, figure):
    for seed, size in enumerate([0.5, 12, 300, 9000]):
        turned = [np.exp(1.9j * seed) * line for line in placed(figure)]
        assert label_of(shipped, by_hand(turned, seed, size=size)) == label


@EACH_FORM
def test_the_ideal_form_lies_on_the_ink_and_is_its_own_form(shipped, label, name, figure):
    ink = placed(figure)
    best = shipped.read(Sketch(ink)).best
    assert (best.label, best.name) == (label, name)
    form = flattened(best.clean())
    assert Box.around(np.concatenate(form)) == pytest.approx(Box.around(np.concatenate(ink)), abs=3)
    assert shipped.read(Sketch(form)).best.name == name


def test_a_rough_circle_becomes_exactly_round(shipped):
    (path,) = clean_form(shipped, by_hand(CIRCLE))
    radii = np.abs(path.flatten(0.01) - path.anchors.mean())
    assert path.closed
    assert np.ptp(radii) < 0.01
    assert radii.mean() == pytest.approx(20, abs=1)


@pytest.mark.parametrize(("drawn", "meant"), [(3, 0), (-3, 0), (25, 25)])
def test_a_rectangle_is_levelled_only_when_nearly_level(shipped, drawn, meant):
    (path,) = clean_form(shipped, placed([RECTANGLE[0] * np.exp(1j * np.radians(drawn))]))
    sides = np.roll(path.anchors, -1) - path.anchors
    assert np.angle(sides**4, deg=True) / 4 == pytest.approx([meant] * 4, abs=0.5)
    assert sorted(np.abs(sides) / np.abs(sides).min()) == pytest.approx([1, 1, 2, 2], abs=0.05)


def test_sides_may_come_in_any_order_and_direction(shipped):
    corners, rng = placed(RECTANGLE)[0], np.random.default_rng(0)
    for _ in range(10):
        sides = [corners[i : i + 2][:: rng.choice([1, -1])] for i in rng.permutation(4)]
        assert shipped.read(Sketch(sides)).best.name == "rectangle"


@pytest.mark.parametrize("name", ["CLOUD", "H", "HOUSE", "TARGET"])
def test_other_drawings_are_not_shapes(shipped, name):
    for seed in range(5):
        assert label_of(shipped, by_hand(getattr(figures, name), seed)) is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_gets_an_answer_and_any_form_that_is_asked_for(taught, name):
    sketch = Sketch([np.array(line, complex) for line in AWKWARD[name]])
    readings = [*taught.read(sketch, 3).readings, taught.symbols.nearest(sketch)]
    readings += [as_shape(sketch, label) for label in LABELS if sketch.strokes]
    for reading in readings:
        assert np.isfinite(reading.evidence)
        assert all(np.isfinite(path.cubics).all() for path in reading.clean())


def test_only_ink_near_a_boundary_is_asked_about(shipped):
    def between(share):
        return (1 - share) * CIRCLE[0] + share * np.interp(TURN, TURN[::8], 1j * regular(6))

    unsure = [shipped.read(Sketch([between(share)])).unsure for share in np.linspace(0, 1, 21)]
    assert any(unsure)
    assert not any(unsure[:3] + unsure[-3:])


@pytest.mark.parametrize(
    ("figure", "before", "said"), [(CLOUD, None, "star"), (CIRCLE, "ellipse", None)]
)
def test_a_correction_holds_for_like_ink_until_it_is_forgotten(shipped, figure, before, said):
    wiser = shipped.learning([Correction("c", as_paths(by_hand(figure, haste=0.1)), said)])
    like = by_hand(figure, 2, haste=0.1, size=90)
    assert (label_of(shipped, like), label_of(wiser, like)) == (before, said)
    assert label_of(wiser, by_hand(RECTANGLE)) == "quadrangle"
    forgotten = wiser.forgetting(["c"])
    assert label_of(forgotten, like) == before
    assert forgotten.shapes.svm.weights == pytest.approx(shipped.shapes.svm.weights, abs=0.02)


@pytest.mark.parametrize("said", [None, "hexagon"])
def test_a_correction_of_rough_ink_leaves_plain_shapes_as_they_were(shipped, said):
    lump = by_hand([CIRCLE[0] * (1 + 0.02 * np.cos(6 * TURN))], haste=0.1)
    wiser = shipped.learning([Correction("c", as_paths(lump), said)])
    assert (label_of(shipped, lump), label_of(wiser, lump)) == ("ellipse", said)
    circles = [by_hand(CIRCLE, seed, haste=0.1) for seed in range(1, 9)]
    assert {label_of(wiser, circle) for circle in circles} == {"ellipse"}


def test_a_change_of_mind_replaces_the_correction(shipped):
    ink = by_hand(CLOUD)
    wiser = shipped.learning([Correction("c", as_paths(ink), "star")])
    wiser = wiser.learning([Correction("c", as_paths(ink), "heart")])
    assert label_of(wiser, ink) == "heart"
    assert len(wiser.shapes.corrections) == len(wiser.counterexamples) == 1


def test_training_from_nothing_gives_a_model_that_survives_saving(tmp_path, monkeypatch):
    trained = train(generate(250, seed=0))
    trained.save(tmp_path / "shapes.safetensors")
    monkeypatch.setattr("sketchkin.recognition.shapes.asset_folder", lambda _: tmp_path)
    for label, figure in ("ellipse", CIRCLE), ("star", [regular(5, step=2)]):
        sketch = Sketch(by_hand(figure))
        (best, *_), margin = Shapes.shipped().read(sketch)
        assert best.label == label
        assert margin == pytest.approx(trained.read(sketch)[1], abs=1e-3)
