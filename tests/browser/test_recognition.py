"""The chip, holding to snap, Tidy, teaching and the symbols panel."""

from itertools import pairwise

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from tests.recognition.figures import CIRCLE, CLOUD, H, placed, ring

pytestmark = pytest.mark.usefixtures("no_lessons_left")

ROUGH_BOX = placed([ring(0, 2 + 0.06j, 1.95 + 1j, 0.03 + 1.02j)], size=60)[0]
LUMP = placed([CLOUD[0][::2]])[0]


def offered(window, state="offered"):
    window.until(f"#chip[data-state={state}]:not([hidden])")
    return window.page.text_content("#chip-name")


def test_the_chip_offers_a_snap_which_is_its_own_undo_step(window, stored):
    window.trace(ROUGH_BOX)
    assert offered(window) == "Rectangle"
    (drawn,) = stored(window)
    window.button("Snap").click()
    (snapped,) = stored(window)
    assert snapped["paint"] != drawn["paint"]
    window.press("Control+z")
    assert stored(window) == [drawn]
    expect(window.page.locator("#chip")).to_be_hidden()


def test_strokes_drawn_ahead_of_a_slow_server_are_still_read_together(window, server):
    (corners,) = placed([ring(0, 2, 1 - 1.6j)])
    process = psutil.Process(server.process.pid)
    process.suspend()
    try:
        for side in pairwise(corners):
            window.trace(np.array(side))
    finally:
        process.resume()
    assert offered(window) == "Equilateral triangle"


def test_holding_the_pen_still_snaps(window, stored):
    window.trace(ROUGH_BOX, lift=False)
    window.until("#snap-preview path")
    window.lift()
    assert offered(window, "snapped") == "Rectangle"
    (snapped,) = stored(window)
    window.press("Control+z")
    (drawn,) = stored(window)
    assert drawn["paint"] != snapped["paint"]


def test_a_correction_is_learned_listed_and_forgotten(window, client, stored):
    stroke = client.draw(LUMP)
    window.until("#ink > g")
    window.press("Control+a")
    window.page.locator("[data-command=name-shape]").first.dispatch_event("click")
    assert offered(window, "unknown") == "Not a shape"
    window.button("It is").click()
    window.page.click("#chip-menu [data-label=star]")
    assert offered(window, "snapped") == "Star"
    assert [one["id"] for one in stored(window)] == [stroke]

    window.press("Escape", "p")
    window.trace(LUMP + 80j)
    assert offered(window).startswith("Star")
    window.page.get_by_role("tab", name="Symbols").click()
    expect(window.page.locator("#correction-list li")).to_have_text(["Star"])
    window.button("Forget all").click()
    expect(window.page.locator("#corrections")).to_be_hidden()
    assert client.call("lessons")["corrections"] == []


def test_tidy_snaps_the_selection(window, client):
    client.sketch([ROUGH_BOX, LUMP + 80j, placed(CIRCLE, centre=40 + 40j)[0]])
    expect(window.strokes).to_have_count(3)
    window.press("Control+a", "Shift+S")
    expect(window.toasts).to_contain_text(["Tidied 2 shapes."])


def test_a_symbol_is_taught_found_explained_and_deleted(window, client, stored):
    page = window.page
    page.get_by_role("tab", name="Symbols").click()
    window.button("Teach a symbol").click()
    page.fill("#teach-name", "<i>Aitch")
    pad = page.locator(".pad svg.picture").first.bounding_box()
    for line in placed(H, complex(pad["x"], pad["y"]) + pad["width"] * (0.5 + 0.5j), 70):
        for point, then in zip(line, (page.mouse.down, page.mouse.up), strict=True):
            page.mouse.move(point.real, point.imag)
            then()
    window.button("Teach").click()
    window.button("<i>Aitch").click()
    expect(page.locator("#symbol-rules")).to_contain_text("C ends on A")
    assert page.locator("#symbol-letters text").all_text_contents() == ["A", "B", "C"]

    window.draw(*placed([[0.6j, 1 + 0.68j], [1.3j, 0.05], [1, 0.98 + 1.25j]]))
    expect(page.locator("#chip-name")).to_have_text("<i>Aitch")
    window.press("s")
    boxes = np.array([stroke["box"] for stroke in stored(window)])
    assert (boxes[:, 2:] - boxes[:, :2]).min(axis=1).tolist() == [0, 0, 0]
    assert window.accessibility_faults() == []

    window.button("Delete symbol").click()
    page.click("#symbol-deletion [data-action=delete]")
    expect(page.locator("#no-symbols")).to_be_visible()
    assert client.call("lessons")["symbols"] == []
