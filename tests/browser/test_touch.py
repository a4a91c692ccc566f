import numpy as np
from playwright.sync_api import expect

LINE = np.linspace(40 + 200j, 160 + 200j, 5)


def test_a_finger_draws_until_a_pen_is_seen_and_again_when_asked(tablet, stored):
    tablet.touch(LINE)
    tablet.trace(LINE + 20j, lift=False)
    tablet.touch(LINE + 40j)  # the palm
    tablet.lift()
    assert len(stored(tablet)) == 2

    tablet.reload()
    before = tablet.on_screen(0)
    tablet.touch(LINE + 40j)
    assert (tablet.on_screen(0) - before).real > 100
    assert len(stored(tablet)) == 2

    tablet.press("Shift+1")
    tablet.button("Draw with a finger").tap()
    tablet.touch(LINE + 40j)
    assert len(stored(tablet)) == 3


def test_a_pinch_zooms_around_the_fingers_and_draws_nothing(tablet, stored):
    centre, spread = 105 + 40j, np.linspace(20, 60, 6)
    before = tablet.on_screen([centre, centre + 1])
    tablet.touch(centre - spread, centre + spread)
    after = tablet.on_screen([centre, centre + 1])
    assert 2 < abs(np.diff(after)[0] / np.diff(before)[0]) < 3.1
    assert abs(after[0] - before[0]) < 30
    assert stored(tablet) == []


def test_two_fingers_undo_and_three_redo(tablet, stored):
    tablet.draw(LINE, LINE + 20j, pointer="mouse")
    for left in 1, 0:
        tablet.touch([60 + 30j], [120 + 30j])
        assert len(stored(tablet)) == left
    tablet.touch([60 + 30j], [100 + 30j], [140 + 30j])
    assert len(stored(tablet)) == 1
    expect(tablet.button("Redo")).to_be_enabled()


def test_every_control_is_in_view_and_large_enough_for_a_finger(tablet, client):
    client.draw(LINE)
    tablet.until("#ink > g")
    tablet.press("Control+a")
    controls = tablet.page.locator(".top-bar, .floating").locator("button:visible")
    boxes = controls.evaluate_all("all => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert len(boxes) > 20
    for box in boxes:
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["left"] < box["right"] <= 1024
        assert 0 <= box["top"] < box["bottom"] <= 768
