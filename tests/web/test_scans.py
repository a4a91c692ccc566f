"""Starting from paper, over the socket."""

import json

import pytest

from tests.scan.paper import saved, two_houses


@pytest.fixture
def look(server):
    scan = json.loads(server.http("/api/scans", saved(two_houses())).data)["scan"]
    return {"scan": scan, "page": 0, "sensitivity": 50}


def everything(window, look):
    boxes = window.errand("split", **look)["boxes"]
    regions = [{"box": box, "figures": [number]} for number, box in enumerate(boxes)]
    return {**look, "splitAt": 50, "regions": regions}


def test_drawings_are_placed_as_groups_and_pinned_in_one_step(window, look):
    trace = everything(window, look)
    preview = window.errand("trace", **trace)
    placed = window.errand("placeTrace", trace=trace, at=[100, 100], scale=0.5, vary=True)
    assert len(placed["ids"]) == len(window.strokes) == preview["strokes"]
    assert len({tuple(stroke["groups"]) for stroke in window.strokes.values()}) == 2
    while not (sources := window.wait("example")["sources"])[0]["strokes"]:
        pass
    assert [source["kind"] for source in sources] == ["selection", "selection"]
    window.edit("undo")
    assert not window.strokes


def test_what_cannot_be_done_is_explained_and_changes_nothing(server, window, look):
    torn = json.loads(server.http("/api/scans", saved(two_houses())[:500]).data)["scan"]
    assert "damaged" in window.errand("split", **look | {"scan": torn})["error"]
    assert "Import it again" in window.errand("split", **look | {"scan": "gone"})["error"]
    assert "no page 2" in window.errand("split", **look | {"page": 1})["error"]
    for box in [0, 0, 50, 50], [90_000] * 4, [900, 500, 100, 100]:
        trace = {**look, "splitAt": 50, "regions": [{"box": box, "figures": [1, 77]}]}
        assert "no ink" in window.errand("placeTrace", trace=trace)["error"]
    assert not window.strokes
