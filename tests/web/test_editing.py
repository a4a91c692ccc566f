"""Edits over real sockets."""

import random

import numpy as np
import pytest

from tests.harness import flat, flower

LINE = np.linspace(10 + 10j, 90 + 10j, 30)
NAN = float("nan")


def two_windows(server, connect):
    first, second = connect(server), connect(server)
    first.open()
    second.open(first.drawing)
    return first, second


def test_a_second_window_sees_ink_live_and_then_the_fitted_stroke(either_server, connect):
    artist, watcher = two_windows(either_server, connect)
    artist.emit("ink", id="s1", points=flat(LINE[:3]))
    assert watcher.wait("ink", id="s1", client=artist.client)["points"] == flat(LINE[:3])

    artist.draw(LINE, id="s1", style={"colour": "#ff0000", "width": 2})
    assert [event for event, _ in artist.heard].count("change") == 1  # it came before the answer
    assert "ink" not in dict(artist.heard)
    (stroke,) = watcher.wait("change")["put"]
    assert (stroke["id"], stroke["box"]) == ("s1", [10, 10, 90, 10])
    assert stroke["paint"][0]["stroke"] == "#ff0000"

    artist.close()
    watcher.wait("left", client=artist.client)


def test_an_edit_sent_twice_is_applied_once(window):
    stroke = window.draw(LINE)
    move = window.edit_message("transform", ids=[stroke], matrix=[1, 0, 0, 1, 5, 0])
    window.call("edit", **move)
    window.call("edit", **move)
    assert window.strokes[stroke]["box"] == [15, 10, 95, 10]


def test_a_resent_stroke_stays_undone(window):
    draw = window.edit_message("draw", points=flat(LINE), pixel=0.2)
    window.call("edit", **draw)
    window.edit("undo")
    window.call("edit", **draw)
    assert not window.strokes


def test_undo_is_ones_own_and_outlives_a_reload(server, connect):
    first, second = two_windows(server, connect)
    mine, theirs = first.draw(LINE), second.draw(LINE + 5j)
    first.close()
    reloaded = connect(server, first.client)
    assert reloaded.open(first.drawing)["canUndo"]
    reloaded.edit("undo")
    assert list(reloaded.strokes) == [theirs]
    assert (reloaded.state["canUndo"], reloaded.state["canRedo"]) == (False, True)
    reloaded.edit("redo")
    assert reloaded.strokes[mine]["z"] < reloaded.strokes[theirs]["z"]


def test_windows_that_edit_at_once_end_up_the_same(either_server, connect):
    windows, chance = two_windows(either_server, connect), random.Random(1)
    known = [windows[0].draw(LINE + 3j * i) for i in range(6)]
    for i in range(150):
        ids = chance.sample(known, 2)
        op, fields = chance.choice(
            [
                ("draw", {"points": flat(LINE + 0.1j * i), "pixel": 0.2, "layer": "extra"}),
                ("transform", {"ids": ids, "matrix": [1, 0, 0, 1, 1, 2]}),
                ("erase", {"points": [i % 80, 0, i % 80, 40], "radius": 1}),
                ("order", {"ids": ids, "to": "forward"}),
                ("remove", {"ids": ids[:1]}),
                ("layer", {"layer": "extra"}),
                ("removeLayer", {"layer": "extra"}),
                ("undo", {}),
                ("undo", {}),
                ("redo", {}),
            ]
        )
        window = chance.choice(windows)
        window.emit("edit", **window.edit_message(op, **fields))
    for window in (*windows, *windows):
        window.call("list")

    newcomer = connect(either_server)
    assert newcomer.open(windows[0].drawing)["rev"] == 156
    for window in windows:
        assert window.strokes == newcomer.strokes
        assert window.state["layers"] == newcomer.state["layers"]


def test_strokes_are_copied_between_drawings(window):
    ids = [window.draw(line) for line in flower()]
    window.edit("group", ids=ids)
    clip = window.call("copy", ids=ids)["clip"]
    window.open()
    pasted = window.edit("paste", clip=clip, at=[50, 50])
    assert len(pasted) == len(ids)
    assert len({tuple(stroke["groups"]) for stroke in window.strokes.values()}) == 1


def test_a_large_message_arrives_whole(window):
    padding = "<!--" + "é" * 2_000_000 + "-->"
    svg = f'<svg xmlns="http://www.w3.org/2000/svg">{padding}<rect width="9" height="9"/></svg>'
    (stroke,) = window.edit("import", svg=svg)
    assert window.strokes[stroke]["origin"] == "imported"


@pytest.mark.parametrize(
    ("op", "fields", "cause"),
    [
        ("draw", {"points": [1, NAN], "pixel": 0.2}, "points"),
        ("draw", {"points": [1, None], "pixel": 0.2}, "points"),
        ("draw", {"points": [1, 2, 3], "pixel": 0.2}, "an x and a y"),
        ("draw", {"points": [1, 2], "pressure": [], "pixel": 0.2}, "one pressure"),
        ("draw", {"points": [1, 2], "pixel": 0}, "pixel"),
        ("draw", {"points": [1, 2], "pixel": 1, "style": {"colour": "url(x)"}}, "colour"),
        ("transform", {"ids": ["kept"], "matrix": [0, 0, 0, 0, 0, 0]}, "vanish"),
        ("transform", {"ids": ["kept"], "matrix": [1, 0, 0, 1, 1e8, 0]}, "100 m"),
        ("transform", {"ids": ["kept"], "matrix": [NAN, 0, 0, 1, 0, 0]}, "matrix"),
        ("import", {"svg": "GIF89a"}, "SVG"),
        ("paste", {"clip": "a shopping list"}, "clipboard"),
        ("place", {"key": "unknown"}, "no longer"),
        ("removeLayer", {"layer": "layer-1"}, "one layer"),
        ("layer", {"layer": "new", "name": "\ud800"}, "could not read"),
        ("example", {"source": {"kind": "selection", "ids": []}}, "Select"),
        ("draw", {"drawing": "unknown"}, "deleted"),
        ("explode", {}, "no edit"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause_and_changes_nothing(window, op, fields, cause):
    window.draw(LINE, id="kept")
    before = window.open(window.drawing)
    answer = window.ask("edit", window.edit_message(op, **fields))
    assert (answer["ok"], answer["retry"]) == (False, False)
    assert cause in answer["error"]
    assert window.open(window.drawing) == before


@pytest.mark.parametrize("event", ["edit", "open", "ink", "vary", "rename", "copy", "unknown"])
@pytest.mark.parametrize("message", [7, "text", [], {"id": [], "drawing": 1, "seed": -1}])
def test_a_malformed_message_is_answered(window, event, message):
    answer = window.ask(event, message)
    assert not answer["ok"]
    assert "fault" not in answer["error"]
