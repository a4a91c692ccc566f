"""Learning and the gallery, with the real worker and model."""

import io
import re
import zipfile

import numpy as np
import pytest

from tests.harness import flower


def settled(window, *strokes):
    """The gallery of the example whose sources have so many strokes."""
    while [source["strokes"] for source in window.wait("example")["sources"]] != list(strokes):
        pass
    return window.gallery()


def states(window):
    return {message["state"] for event, message in window.heard if event == "learning"}


def paints(gallery):
    return [str(item["paint"]) for item in gallery]


def vary(window, request, **view):
    window.call("vary", request=request, **view)
    return window.gallery(request)


@pytest.fixture
def gallery(window):
    window.sketch(flower())
    items = settled(window, 7)
    window.heard.clear()
    return items


def test_a_drawing_is_learned_when_the_pen_rests(either_server, connect):
    window = connect(either_server)
    window.open()
    window.wait("learning", state="empty")
    window.sketch(flower(6), style={"colour": "#aa0000"})
    items = settled(window, 8)
    assert [item["slot"] for item in items] == list(range(16))
    assert len(set(paints(items))) > 8
    assert {path["stroke"] for item in items for path in item["paint"]} == {"#aa0000"}
    assert {"learning", "ready"} <= states(window)


def test_a_dot_gets_a_message(window):
    window.draw(np.array([5 + 5j]))
    assert "dot" in window.wait("learning", state="failed")["message"]


def test_the_slider_is_reversible_and_needs_no_learning(window, gallery):
    assert paints(vary(window, 1, deviation=0.9)) != paints(gallery)
    assert vary(window, 2) == gallery
    assert len(set(paints(vary(window, 3, chance=0)))) == 1
    assert not set(paints(vary(window, 4, seed=1))) >= set(paints(gallery))
    assert not states(window)


def test_only_the_newest_position_is_computed(window, gallery):
    for request in range(1, 100):
        window.emit("vary", request=request, deviation=request / 100, seed=77)
    window.gallery(99)
    assert len({message["request"] for _, message in window.heard}) < 50


def test_a_reroll_changes_one_slot(window, gallery):
    rerolled = vary(window, 1, rerolls=[0, 0, 1] + [0] * 13)
    assert [i for i in range(16) if rerolled[i]["key"] != gallery[i]["key"]] == [2]
    assert rerolled[2]["paint"] != gallery[2]["paint"]


def test_placing_or_recolouring_learns_nothing_anew(window, gallery):
    own = list(window.strokes)
    placed = [window.strokes[i] for i in window.edit("place", key=gallery[3]["key"], at=[50, 200])]
    assert {stroke["origin"] for stroke in placed} == {"placed"}
    assert len({stroke["groups"][0] for stroke in placed}) == 1
    window.edit("restyle", ids=own, style={"colour": "#0000ff"})
    assert {path["stroke"] for item in settled(window, 7) for path in item["paint"]} == {"#0000ff"}
    assert "learning" not in states(window)


def test_a_locked_stroke_is_in_every_variation(window, gallery):
    window.edit("lock", ids=list(window.strokes)[-1:], locked=True)
    paths = [{path["d"] for path in item["paint"]} for item in settled(window, 7)]
    assert set.intersection(*paths) > set.intersection(
        *({path["d"] for path in item["paint"]} for item in gallery)
    )


def test_the_example_can_be_a_selection_a_variation_or_several_drawings(window, gallery):
    ids, first = list(window.strokes), window.drawing
    window.edit("example", source={"kind": "selection", "ids": ids[:3]})
    assert len(settled(window, 3)) == 16
    window.edit("example", source={"kind": "variation", "key": gallery[0]["key"]})
    count = len(gallery[0]["paint"])
    assert len(settled(window, count)) == 16
    window.edit("example", source={"kind": "drawing", "id": first}, add=True)
    assert len(settled(window, count, 7)) == 16
    window.edit("dropSource", index=0)
    assert settled(window, 7) == gallery


def test_variations_download_one_by_one_or_as_a_zip(server, window, gallery):
    path, keys = f"/api/drawings/{window.drawing}/export", [item["key"] for item in gallery]
    one = server.http(path, {"variation": keys[1]})
    assert one.data.count(b"<path") == len(window.call("variation", key=keys[1])["paint"])
    archive = zipfile.ZipFile(io.BytesIO(server.http(path, {"variations": keys}).data))
    assert len(archive.namelist()) == 16
    assert re.findall(b"<path.*?>", archive.read("002.svg")) == re.findall(b"<path.*?>", one.data)


def test_learning_can_be_cancelled_and_started_again(window):
    window.sketch(flower(9))
    window.wait("learning", state="learning")
    window.call("cancel")
    window.wait("learning", state="cancelled")
    assert "ready" not in states(window)
    window.call("learn")
    assert len(window.gallery()) == 16


def test_a_newer_example_cancels_the_older_job(window):
    ids = window.sketch(flower(10))
    window.wait("learning", state="learning")
    window.edit("remove", ids=ids[-1:])
    settled(window, 11)
    window.heard.clear()
    window.edit("undo")
    settled(window, 12)
    assert "learning" in states(window)


def test_a_killed_worker_is_replaced_and_a_restart_keeps_everything(own_server, connect):
    window = connect(own_server)
    drawing = window.open()["drawing"]
    window.sketch(flower())
    window.wait("learning", state="learning")
    own_server.workers()[0].kill()
    starred = settled(window, 7)[4]
    window.edit("star", key=starred["key"])
    view = {"deviation": 0.8, "chance": 0.4, "seed": 3, "rerolls": [1] * 16}
    before = vary(window, 1, **view)
    window.open()

    own_server.stop()
    own_server.start()
    window = connect(own_server)
    opened = window.open(drawing)
    assert opened["view"] == view
    assert window.gallery() == before
    assert "learning" not in states(window)
    assert [favourite["key"] for favourite in opened["favourites"]] == [starred["key"]]
    assert len(window.edit("place", key=starred["key"])) == len(starred["paint"])
    window.edit("unstar", key=starred["key"])
    assert window.state["favourites"] == []
