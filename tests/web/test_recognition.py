"""Reading, snapping, correcting and teaching, over the socket."""

import numpy as np
import pytest

from sketchkin.geometry import codec
from sketchkin.recognition.sketch import Sketch
from sketchkin.web.readings import Form
from tests.recognition.figures import CIRCLE, CLOUD, HOUSE, RECTANGLE, H, by_hand, placed, plain

pytestmark = pytest.mark.usefixtures("no_lessons_left")


def read(window, line, ids=()):
    return window.call("recognise", ids=ids, line=plain([line])[0])


def name_of(window, lines):
    """What the last line makes with the others."""
    answer = read(window, lines[-1], [window.draw(line) for line in lines[:-1]])
    return answer["readings"][0]["name"] if answer["known"] else None


def teach(window, name, figure):
    window.call("teach", symbol=name, name=name, add=[plain(by_hand(figure, n)) for n in range(3)])


def refusal(window, event, **message):
    answer = window.ask(event, message)
    assert (answer["ok"], answer["retry"]) == (False, False)
    return answer["error"]


def test_reading_changes_nothing_and_a_snap_is_one_undo_step(window):
    corners, red = placed(RECTANGLE)[0], {"colour": "#ff0000", "width": 2, "fill": None}
    cloud = window.draw(placed(CLOUD, centre=20 + 20j)[0])
    sides = [window.draw(corners[i : i + 2], style=red) for i in range(4)]
    answer = read(window, corners[3:], [cloud, *sides[:3]])
    drawn, best = dict(window.strokes), answer["readings"][0]
    assert (answer["ids"], answer["known"], best["name"]) == (sides[:3], True, "rectangle")
    assert len(drawn) == 5

    (snapped,) = window.edit("snap", ids=sides, form=best["form"], fill="#00ff00")
    assert set(window.strokes) == {cloud, snapped}
    assert window.strokes[snapped]["box"] == pytest.approx([80, 90, 120, 110], abs=0.3)
    assert (red | {"fill": "#00ff00"}).items() <= window.strokes[snapped]["style"].items()
    window.edit("undo")
    assert window.strokes == drawn


def test_strokes_that_are_gone_are_not_snapped_back(window):
    ids = [window.draw(line) for line in placed([[0, 1], [1, 1 + 1j]])]
    form = window.call("recognise", ids=ids)["readings"][0]["form"]
    window.edit("remove", ids=ids[:1])
    assert "have changed" in refusal(
        window, "edit", **window.edit_message("snap", ids=ids, form=form)
    )
    assert list(window.strokes) == ids[1:]


def test_tidy_snaps_the_shapes_of_a_selection_in_one_step(window):
    row = [CIRCLE, CLOUD, RECTANGLE, CIRCLE]
    ids = [
        window.draw(np.concatenate(placed(figure, centre=25 + 50 * i + 100j)) * (1 + 0.03j))
        for i, figure in enumerate(row)
    ]
    drawn = dict(window.strokes)
    tidied = window.errand("tidy", ids=ids[:3])
    assert tidied["shapes"] == 2
    assert [window.strokes[id_] == drawn[id_] for id_ in ids] == [False, True, False, True]
    window.edit("undo")
    assert window.strokes == drawn


def test_lessons_take_effect_at_once_survive_a_kill_and_can_be_forgotten(own_server, connect):
    def names():
        window = connect(own_server)
        window.open()
        return window, [name_of(window, placed(figure)) for figure in (CLOUD, HOUSE)]

    window, before = names()
    said = window.call("correct", id="c", ink=plain(by_hand(CLOUD, haste=0.1)), label="star")
    assert said["reading"]["name"] == "star"
    teach(window, "house", HOUSE)
    assert names()[1] == ["star", "house"] != before
    own_server.kill()
    own_server.start()
    window, after = names()
    assert after == ["star", "house"]
    window.call("forget", ids=["c", "house"])
    assert names()[1] == before
    assert window.call("lessons") == {"ok": True, "symbols": [], "corrections": []}


def test_a_symbol_is_described_and_revised(window):
    teach(window, "H", H)
    window.call("teach", symbol="H", name=" <b>Aitch ", turns=True, drop=0, add=[plain(placed(H))])
    symbol = window.call("symbol", symbol="H")
    assert (symbol["name"], symbol["turns"], len(symbol["examples"])) == ("<b>Aitch", True, 3)
    assert [part["name"] for part in symbol["parts"]] == ["A", "B", "C"]
    assert {"C ends on A", "A and B run parallel, equally long"} < {
        r["text"] for r in symbol["rules"]
    }
    window.call("forget", ids=["H"])
    assert "deleted" in refusal(window, "symbol", symbol="H")


def test_a_symbol_gives_fresh_variations_in_the_inks_place(window):
    window.call("teach", symbol="house", name="house", add=[plain(placed(HOUSE))])
    ink = plain(placed(HOUSE, centre=50 + 200j, size=20))
    forms = [window.errand("varySymbol", symbol="house", ink=ink)["form"] for _ in range(2)]
    assert forms[0] != forms[1]
    for form in forms:
        page = Sketch.of(codec.decode(form, Form).paths).to_page
        assert (page.e, page.f, page.scale) == pytest.approx((50, 200, 20), abs=5)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"name": " "}, "needs a name"),
        ({"add": []}, "at least one example"),
        ({"name": "h"}, "already"),
        ({"add": [[[[1, 1]]]]}, "Dots alone"),
        ({"add": [plain([np.array([0, 9]) + 1j * y for y in range(41)])]}, "too much ink"),
        ({"symbol": "H", "add": [plain(placed(H))] * 18}, "up to 20 examples"),
    ],
)
def test_a_lesson_that_is_refused_changes_nothing(window, fields, words):
    teach(window, "H", H)
    before = window.call("lessons")
    lesson = {"symbol": "new", "name": "new", "add": [plain(placed(HOUSE))]} | fields
    assert words in refusal(window, "teach", **lesson)
    assert window.call("lessons") == before
