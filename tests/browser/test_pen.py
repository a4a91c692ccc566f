import numpy as np
import pytest
from playwright.sync_api import expect

LINE = np.linspace(40 + 60j, 160 + 60j, 6)
ARCH = 100 + 150j + 40 * np.exp(-1j * np.linspace(0, np.pi, 12))
BOX = np.array([60 + 60j, 140 + 60j, 140 + 120j, 60 + 120j, 60 + 60j])

FARTHEST_FROM_PATH = """([path, points]) => {
  const along = Array.from({ length: 1001 }, (_, i) =>
    path.getPointAtLength((i / 1000) * path.getTotalLength()));
  const gap = ([x, y]) => Math.min(...along.map((p) => Math.hypot(p.x - x, p.y - y)));
  return Math.max(...points.map(gap));
}"""
COVERS = "(path, [x, y]) => path.isPointInFill(new DOMPoint(x, y))"


def test_ink_is_fitted_within_a_pixel_and_outlives_a_reload(window):
    window.page.get_by_label("Steadying").fill("0")
    window.draw(ARCH, pointer="mouse")
    window.reload()
    path = window.strokes.locator("path").element_handle()
    assert "C" in path.get_attribute("d").upper()
    gap_mm = window.page.evaluate(FARTHEST_FROM_PATH, [path, [[p.real, p.imag] for p in ARCH]])
    assert gap_mm * abs(np.diff(window.on_screen([0, 1]))[0]) < 1


def test_pressure_widens_the_line_under_the_pen_and_after_it(window):
    window.button("Line width").click()
    window.button("Heavy").click()
    window.press("Escape")
    window.trace(LINE, pressure=np.linspace(0.1, 1, len(LINE)), lift=False)
    for sheet in "#live-ink", "#ink":
        line = window.page.locator(f"{sheet} path")
        assert [line.evaluate(COVERS, [x, 61.7]) for x in (50, 150)] == [False, True]
        window.lift()


def test_a_loop_closes_and_takes_the_colour_and_the_fill(window, stored):
    for palette, colour in ("Line colour", "Blue"), ("Fill", "Butter"):
        window.button(palette).click()
        window.button(colour).click()
    window.press("Escape")
    window.draw(BOX, LINE + 150j, pointer="mouse")
    loop, line = (stroke["paint"][0] for stroke in stored(window))
    assert loop["d"][-1] in "Zz"
    assert (loop["stroke"], loop["fill"], line["fill"]) == ("#2563c9", "#fbe38a", "none")


def test_shift_draws_straight_a_tap_is_a_dot_and_escape_cancels(window, stored):
    window.trace(ARCH, keys=["Shift"])
    window.trace(30 + 30j)
    window.trace(LINE, lift=False)
    window.press("Escape")
    window.lift()
    straight, dot = stored(window)
    assert straight["box"] == pytest.approx([60, 150, 140, 150], abs=0.1)
    assert dot["box"] == pytest.approx([30, 30, 30, 30], abs=0.1)


def test_steadying_smooths_a_tremor_and_keeps_the_ends(window, stored):
    tremor = np.linspace(40 + 60j, 70 + 60j, 21) + 1j * np.sin(np.arange(21) * np.pi / 2)
    for steadying in "0", "1":
        window.page.get_by_label("Steadying").fill(steadying)
        window.trace(tremor)
    shaky, steady = (stroke["box"] for stroke in stored(window))
    assert steady[0::2] == pytest.approx([40, 70], abs=0.1)
    middle = window.page.locator("#ink path").last
    assert [middle.evaluate(COVERS, [x, 60]) for x in (53.5, 56.5)] == [True, True]
    assert shaky[3] - shaky[1] > 1.6


def test_a_stroke_ends_even_if_the_pen_lifts_outside_the_canvas(window, stored):
    window.trace([100 + 100j, 300 + 100j, 380 + 100j])
    assert stored(window)[0]["box"][2] == pytest.approx(380, abs=0.1)
    expect(window.page.locator("#live-ink path")).to_have_count(0)


def test_the_eraser_takes_whole_strokes_or_parts_as_one_undo_step(window, client, stored):
    client.sketch([LINE, LINE + 30j])
    across = np.linspace(100 + 50j, 100 + 100j, 4)
    window.until("#ink > :nth-child(2)")
    window.press("e")
    window.trace(across)
    assert stored(window) == []
    window.press("Control+z")
    assert len(stored(window)) == 2
    window.button("Parts").click()
    window.trace(across)
    assert sorted(stroke["box"][0] > 100 for stroke in stored(window)) == [0, 0, 1, 1]


def test_the_pens_other_end_erases(window, client, stored):
    client.draw(LINE)
    window.until("#ink > g")
    spot = window.on_screen(LINE[2])
    # The DevTools protocol has no such button.
    end = {"pointerType": "pen", "pointerId": 1, "button": 5}
    end |= {"clientX": spot.real, "clientY": spot.imag}
    for event in "pointerdown", "pointerup":
        window.page.dispatch_event("#canvas", event, end)
    assert stored(window) == []
    expect(window.button("Pen")).to_have_attribute("aria-pressed", "true")


def test_a_page_on_plain_http_draws_without_the_secure_apis(open_window, stored):
    window = open_window()
    window.page.add_init_script(
        "delete PointerEvent.prototype.getCoalescedEvents; delete Crypto.prototype.randomUUID"
    )
    window.reload()
    window.trace(LINE)
    assert stored(window)[0]["box"] == pytest.approx([40, 60, 160, 60], abs=0.1)
