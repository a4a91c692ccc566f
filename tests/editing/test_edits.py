"""Edits and undo on a document in memory."""

import numpy as np
import pytest

from sketchkin.editing import steering
from sketchkin.editing.document import (
    CopiedSource,
    Document,
    Entry,
    Parts,
    SelectionSource,
    bytes_of,
    measure,
)
from sketchkin.editing.history import History, Step
from sketchkin.editing.layout import RemoveLayer, SetLayer, SetPage
from sketchkin.editing.pen import Draw, Erase
from sketchkin.editing.selection import (
    Group,
    Order,
    Remove,
    Restyle,
    StylePatch,
    ToLayer,
    Transform,
    Ungroup,
)
from sketchkin.errors import InputError
from sketchkin.geometry.drawing import Stroke, Style, bounds
from sketchkin.geometry.path import Path
from tests.harness import flat

LINE = np.linspace(0, 50, 10) + 0j
LOOP = 20 * np.exp(1j * np.linspace(0, 2 * np.pi, 50))
NUDGE = (1, 0, 0, 1, 5, 0)


class Artist:
    def __init__(self, document):
        self.document, self.history = document, History()

    def do(self, edit, gesture=None):
        change = edit.apply(self.document)
        if change:
            self.history.record(Step(self.document.current(change), change), gesture)
        self.document.apply(change)

    def draw(self, *ids, line=LINE, **fields):
        for stroke_id in ids:
            self.do(Draw(stroke_id, 0.2, points=flat(line), **fields))

    def undo(self, redo=False):
        change = self.history.reversal(self.document, redo)
        if change:
            self.history.record_reversal(Step(self.document.current(change), change), redo)
        self.document.apply(change)


@pytest.fixture
def document():
    return Document("drawing", 0, [], Parts())


@pytest.fixture
def me(document):
    return Artist(document)


@pytest.fixture
def other(document):
    return Artist(document)


def stack(document):
    return "".join(entry.stroke.id for entry in document.stacked())


def state(document):
    return dict(document.entries), document.parts.layers, document.parts.page


def test_every_step_undoes_and_redoes_exactly(document, me):
    states = [state(document)]
    for edit in [
        Draw("a", 0.2, points=flat(LINE)),
        Draw("b", 0.2, points=flat(LOOP)),
        Transform(("a",), NUDGE),
        Transform(("a", "b"), NUDGE, copy=True),
        Restyle(("b",), StylePatch(fill="#00ff00")),
        Group(("a", "b")),
        Ungroup(("a",)),
        Order(("a",), "front"),
        Erase(2, points=[10, -30, 10, 30]),
        SetLayer("top"),
        ToLayer(("b",), "top"),
        SetPage(100, 100),
        RemoveLayer("top"),
        Remove(("a",)),
    ]:
        me.do(edit)
        assert state(document) != states[-1]
        states.append(state(document))
    for expected in states[-2::-1]:
        me.undo()
        assert state(document) == expected
    for expected in states[1:]:
        me.undo(redo=True)
        assert state(document) == expected


def test_a_stroke_comes_back_at_its_own_height(document, me, other):
    me.draw("a", "c")
    me.do(Remove(("c",)))
    other.draw("b")
    me.undo()
    assert stack(document) == "acb"


def test_a_gesture_is_one_step(document, me):
    me.draw("a")
    before = state(document)
    for x in (10, 20, 30):
        me.do(Erase(1, points=[x, -5, x, 5]), gesture="rub")
    assert len(document.entries) == 4
    me.undo()
    assert state(document) == before


def test_undo_leaves_what_another_window_has_changed_since(document, me, other):
    me.draw("a", "b")
    me.do(Transform(("a", "b"), NUDGE))
    other.do(Restyle(("b",), StylePatch(colour="#ff0000")))
    theirs = document.entries["b"]
    me.undo()
    assert (document.entries["a"].box.left, document.entries["b"]) == (0, theirs)
    me.undo()
    assert stack(document) == "b"


def test_a_layer_that_another_window_drew_on_survives_undo(document, me, other):
    me.do(SetLayer("new"))
    other.draw("a", layer="new")
    me.undo()
    assert [stroke.layer for stroke in document.drawing().visible_strokes()] == ["new"]


def test_undo_brings_a_layer_back_among_layers_that_have_changed(document, me, other):
    me.do(SetLayer("new", "Petals"))
    me.draw("a", layer="new")
    me.do(RemoveLayer("new"))
    other.do(SetLayer("layer-1", "Stem"))
    me.undo()
    assert [layer.name for layer in document.parts.layers] == ["Stem", "Petals"]
    assert stack(document) == "a"


@pytest.mark.parametrize(
    ("to", "expected"),
    [("front", "axcdb"), ("forward", "axcbd"), ("backward", "baxcd"), ("back", "baxcd")],
)
def test_ordering_steps_past_what_overlaps(document, me, to, expected):
    me.draw("a", "b")
    me.draw("x", line=LINE + 90j)
    me.draw("c", "d")
    me.do(Order(("b",), to))
    assert stack(document) == expected


@pytest.mark.parametrize("shut", [{"locked": True}, {"hidden": True}])
def test_a_shut_layer_is_left_alone_and_its_ink_goes_elsewhere(document, me, shut):
    me.do(SetLayer("shut"))
    me.draw("a", layer="shut")
    me.do(SetLayer("shut", **shut))
    me.do(Erase(99, whole=True, points=[0, 0]))
    me.do(Remove(("a",)))
    me.draw("b", layer="shut")
    assert {i: e.stroke.layer for i, e in document.entries.items()} == {"a": "shut", "b": "layer-1"}


def test_only_closed_strokes_take_a_fill_and_none_turns_invisible(document, me):
    me.draw("open", style=Style(fill="#00ff00"))
    me.draw("loop", line=LOOP)
    me.do(Restyle(("open", "loop"), StylePatch(colour=None, fill="#0000ff")))
    assert document.entries["open"].stroke.style == Style()
    assert document.entries["loop"].stroke.style == Style(colour=None, fill="#0000ff")


def test_the_example_is_ones_own_visible_ink(document, me):
    me.draw("own")
    me.do(SetLayer("guide"))
    me.draw("hidden", layer="guide")
    me.do(SetLayer("guide", hidden=True))
    document.apply(document.adding([Stroke(document.entries["own"].stroke.paths, origin="placed")]))
    assert [[s.id for s in each] for each in steering.example_strokes(document)] == [["own"]]


def test_a_pinned_selection_keeps_its_pieces_and_leaves_the_page_source(document, me):
    me.draw("pinned")
    me.draw("rest", line=LINE + 20j)
    document.apply(steering.use_source(document, SelectionSource(("pinned",)), add=True))
    me.do(Erase(1, points=[25, 0]))
    assert [len(strokes) for strokes in steering.example_strokes(document)] == [1, 2]


def test_too_many_sources_are_refused(document):
    for _ in range(steering.MAX_DRAWINGS - 1):
        document.apply(steering.use_source(document, CopiedSource("copy", ()), add=True))
    with pytest.raises(InputError, match="learned together"):
        steering.use_source(document, CopiedSource("copy", ()), add=True)


def test_boxes_measured_together_are_those_measured_alone():
    luck = np.random.default_rng(0)

    def path(anchors):
        return Path(*luck.normal(size=(3, anchors, 2)) @ [1, 1j], closed=anchors > 3)

    strokes = [Stroke(tuple(map(path, sizes))) for sizes in ([2], [5, 2, 3], [4])]
    strokes.append(Stroke((Path.from_corners([3 + 4j]),)))
    measure(entries := [Entry(0, stroke) for stroke in strokes])
    for entry in entries:
        assert vars(entry)["box"] == pytest.approx(tuple(bounds([entry.stroke])))


def test_removing_strokes_makes_room_for_points(monkeypatch):
    monkeypatch.setattr("sketchkin.editing.document.MAX_POINTS", 4)
    artist = Artist(Document("drawing", 0, [], Parts()))
    artist.draw("a", "b")
    with pytest.raises(InputError, match="4 points"):
        artist.draw("c")
    artist.do(Remove(("a",)))
    artist.draw("c")
    assert set(artist.document.entries) == {"b", "c"}


def test_undo_forgets_its_oldest_steps_when_they_hold_too_much(monkeypatch):
    artist = Artist(Document("drawing", 0, [], Parts()))
    artist.draw("a")
    size = bytes_of(artist.document.drawing().strokes)
    monkeypatch.setattr("sketchkin.editing.history.MAX_BYTES", 3 * size)
    for _ in range(9):
        artist.do(Transform(("a",), NUDGE))
    assert len(artist.history.undoable) == 3
