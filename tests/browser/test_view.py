import numpy as np
import pytest
from playwright.sync_api import expect

from tests.harness import flower


def scale(window):
    return abs(np.diff(window.on_screen([0, 1]))[0])


def test_keys_zoom_and_fit(window):
    fitted = window.on_screen([0, 210 + 297j])
    window.press("Control+0")
    assert scale(window) == pytest.approx(96 / 25.4)
    window.press("Control+=", "Control+=", "Control+=", "Control+-")
    expect(window.page.locator("#zoom-level")).to_have_text("200%")
    window.press("Shift+1")
    assert window.on_screen([0, 210 + 297j]) == pytest.approx(fitted)


def test_space_the_hand_and_the_wheel_move_the_page_and_draw_nothing(window, stored):
    start, drag = window.on_screen(0), [20 + 20j, 25 + 20j, 30 + 20j]
    window.page.keyboard.down("Space")
    window.trace(drag, pointer="mouse")
    window.page.keyboard.up("Space")
    window.press("h")
    window.trace(drag, pointer="mouse")
    assert window.on_screen(0) - start == pytest.approx(20 * scale(window), abs=1.5)

    under, before = window.on_screen(30 + 20j), scale(window)
    window.page.mouse.move(under.real, under.imag)
    window.page.keyboard.down("Control")
    window.page.mouse.wheel(0, -100)
    window.page.keyboard.up("Control")
    expect(window.page.locator("#zoom-level")).not_to_have_text(f"{before * 25.4 / 96:.0%}")
    assert scale(window) > before
    assert window.on_screen(30 + 20j) == pytest.approx(under, abs=1.5)
    assert stored(window) == []


def test_tool_keys_work_but_not_while_a_name_is_typed(window):
    for key, tool in zip("vphbed", ["Select", "Pen", "Hand", "Pen", "Eraser", "Pen"], strict=True):
        window.press(key)
        expect(window.button(tool)).to_have_attribute("aria-pressed", "true")
    window.page.get_by_label("Drawing’s name").select_text()
    window.page.keyboard.type("hive\n")
    expect(window.page).to_have_title("hive · Sketchkin")
    expect(window.button("Pen")).to_have_attribute("aria-pressed", "true")
    window.press("?")
    expect(window.page.locator("#shortcuts div", has_text="Redo")).to_have_text("RedoCtrlShiftZ")


def test_the_page_takes_a_paper_size_or_any_other(window, client, stored):
    window.page.get_by_title("Page size").click()
    window.button("Letter").click()
    window.saved()
    window.button("Swap width and height").click()
    stored(window)
    assert client.state["page"] == {"width": 279.4, "height": 215.9}
    window.page.get_by_label("Page width").fill("300")
    window.press("Enter")
    expect(window.page.locator("#page-name")).to_have_text("300 × 215.9 mm")


def test_the_theme_follows_the_system_until_it_is_chosen(window):
    root = window.page.locator("html")
    window.page.emulate_media(color_scheme="dark")
    expect(root).to_have_attribute("data-theme", "dark")
    window.button("Dark theme").click()
    window.reload()
    expect(root).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("device", "scheme"), [("window", "dark"), ("tablet", "light")])
def test_axe_finds_no_fault(request, client, device, scheme):
    window = request.getfixturevalue(device)
    window.page.emulate_media(color_scheme=scheme)
    window.until(f"[data-theme={scheme}]")
    assert window.accessibility_faults() == []
    client.sketch(flower())
    window.varied()
    window.press("Control+a", "l")
    window.page.get_by_title("Layers", exact=True).click()
    assert window.accessibility_faults() == []
    for opener in "Variation 1", "Drawings", "Help":
        window.press("Escape")
        window.button(opener).click()
        window.until("dialog[open]")
        assert window.accessibility_faults() == []
