"""Patterns, the brush, symmetry and Continue, as a window asks for them."""

import numpy as np
import pytest

from tests.pattern.designer import Designer
from tests.pattern.motifs import PETAL, T

SMALL = {"width": 70, "height": 60, "size": 24}


@pytest.fixture
def client(server, connect):
    client = connect(server)
    client.open()
    return client


@pytest.fixture
def designer(client):
    client.draw(PETAL)
    return Designer(client)


def changed(before, after):
    return {i for i in before.keys() | after.keys() if before.get(i) != after.get(i)}


def test_each_action_changes_one_motif_and_is_one_undo_step(designer):
    states = [designer.design(**SMALL)]
    assert {p["key"] for p in states[0].values()} == designer.pictures.keys()
    assert designer.client.errand("reroll", stamp=designer.stamp, motif=1)["ok"]
    states.append(designer.shown())
    states.append(designer.tweak(2, "lock"))
    states.append(designer.tweak(3, "move", by=[70 + 3, 0]))
    states.append(designer.tweak(4, "remove"))
    assert list(map(changed, states, states[1:], strict=False)) == [{1}, {2}, {3}, {4}]
    x = states[0][3]["matrix"][4]
    assert states[-1][3]["matrix"][4] == pytest.approx((x + 3) % 70, abs=1e-4)

    states.append(designer.design(layout="grid"))
    assert states[-1][2] == states[-2][2]
    assert [designer.undone() for _ in states[1:]] == states[-2::-1]
    assert [designer.undone("redo") for _ in states[1:]] == states[1:]


def test_editing_the_example_refreshes_the_motifs_that_are_not_locked(designer):
    designer.design(**SMALL, layout="brick")
    before = designer.tweak(0, "lock")
    designer.client.edit("restyle", ids=list(designer.client.strokes), style={"colour": "#aa0000"})
    after = designer.shown()
    colours = {i: designer.pictures[p["key"]]["paint"][0]["stroke"] for i, p in after.items()}
    assert after[0] == before[0]
    assert {i for i in colours if colours[i] == "#aa0000"} == after.keys() - {0}
    assert designer.undone() == before


def test_a_pattern_reopens_as_it_was(server, designer, connect):
    designer.design(**SMALL)
    designer.tweak(0, "lock")
    before, drawing = designer.tweak(1, "move", by=[1.23456789, 2]), designer.client.drawing
    svg = server.http(f"/api/drawings/{drawing}/pattern", {}).data
    reader = connect(server)
    reader.open(reader.call("duplicate", drawing=drawing)["drawing"])
    reader.call("rename", drawing=reader.drawing, name="Untitled")
    assert Designer(reader).shown() == before
    assert server.http(f"/api/drawings/{reader.drawing}/pattern", {}).data == svg


def test_a_fill_follows_its_shape_and_is_added_to_the_page_in_one_step(designer):
    client = designer.client
    shape = client.draw(120 + 200j + 30 * np.exp(1j * T))
    designer.design(area="fill", guides=[shape], size=18)
    client.edit("transform", ids=[shape], matrix=[1, 0, 0, 1, -50, 0])
    placements = designer.shown().values()
    assert all(abs(complex(*p["matrix"][4:]) - 70 - 200j) < 30 for p in placements)
    ids = client.edit("placePattern", stamp=designer.stamp)
    assert len({tuple(client.strokes[i]["groups"]) for i in ids}) == len(placements) > 3
    assert {client.strokes[i]["origin"] for i in [shape, *ids]} == {"placed"}
    client.edit("undo")
    assert len(client.strokes) == 2


def test_a_stale_or_locked_motif_is_refused(designer):
    client = designer.client
    designer.design(**SMALL)
    designer.tweak(0, "lock")
    assert "Unlock" in client.errand("reroll", stamp=designer.stamp, motif=0)["error"]
    stale = client.edit_message("motif", stamp="old", motif=1, do="remove")
    assert "changed meanwhile" in client.ask("edit", stale)["error"]


def test_brushed_motifs_differ_and_stay_out_of_the_example(designer):
    client = designer.client
    motifs = client.errand("loadBrush", seed=1)["motifs"][:3]
    stamps = [{"key": m["key"], "matrix": [0.2, 0, 0, 0.2, 100, 150]} for m in motifs]
    strokes = [client.strokes[i] for i in client.edit("stamp", stamps=stamps)]
    assert len({s["paint"][0]["d"] for s in strokes}) == 3
    assert {s["origin"] for s in strokes} == {"placed"}
    lost = client.edit_message("stamp", stamps=[stamps[0] | {"key": "gone"}])
    assert "no longer has" in client.ask("edit", lost)["error"]


def test_mirrored_copies_are_exact_then_varied_and_undone_with_their_stroke(client):
    stroke = client.draw(PETAL, gesture="g")
    (copy,) = client.edit("reflect", stroke=stroke, matrices=[[-1, 0, 0, 1, 210, 0]], gesture="g")
    original, exact = client.strokes[stroke], client.strokes[copy]
    left, top, right, bottom = original["box"]
    assert exact["box"] == pytest.approx([210 - right, top, 210 - left, bottom], abs=0.01)
    assert client.errand("varyCopies", stroke=stroke, copies=[copy])["ok"]
    assert client.strokes[stroke] == original
    assert client.strokes[copy]["paint"] != exact["paint"]
    assert client.strokes[copy]["box"] == pytest.approx(exact["box"], abs=10)
    client.edit("undo")
    assert client.strokes == {}
