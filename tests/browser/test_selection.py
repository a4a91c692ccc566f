import numpy as np
import pytest
from playwright.sync_api import expect

CORNER = np.array([40 + 80j, 40 + 120j, 100 + 120j])
BAR = np.array([130 + 200j, 170 + 200j])


def near(box):
    return pytest.approx(box, abs=0.4)


@pytest.fixture(autouse=True)
def _two_strokes(window, client):
    client.sketch([CORNER, BAR])
    window.until("#ink > :nth-child(2)")
    window.press("v")


@pytest.fixture
def boxes(window, stored):
    return lambda: [stroke["box"] for stroke in stored(window)]


def size(window):
    return window.page.locator("#selection-size")


def drag_handle(window, handle, offset, **options):
    box = window.page.locator(f"[data-handle={handle}]").bounding_box()
    origin, unit = window.on_screen([0, 1])
    centre = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    start = (centre - origin) / (unit - origin)
    window.trace([start, offset(start)], pointer="mouse", **options)
    window.saved()


def test_clicks_and_frames_select(window):
    window.trace(40 + 100j)
    expect(size(window)).to_have_text("60 × 40 mm")
    window.trace(150 + 200j, keys=["Shift"])
    expect(size(window)).to_have_text("130 × 120 mm")
    window.press("Escape")
    expect(size(window)).to_be_hidden()
    window.trace([80 + 100j, 190 + 220j])
    expect(size(window)).to_have_text("40 × 0 mm")


def test_a_drag_moves_and_with_alt_copies(window, boxes):
    window.trace([40 + 100j, 45 + 105j, 50 + 110j])
    assert boxes()[0] == near([50, 90, 110, 130])
    window.trace([150 + 200j, 150 + 230j], keys=["Alt"])
    assert boxes()[1:] == [near([130, 200, 170, 200]), near([130, 230, 170, 230])]
    window.press("ArrowLeft", "Shift+ArrowDown")
    assert boxes()[2] == near([129, 240, 169, 240])
    window.press(*["Control+z"] * 4)
    assert boxes() == [near([40, 80, 100, 120]), near([130, 200, 170, 200])]
    window.press("Control+Shift+z")
    assert boxes()[0] == near([50, 90, 110, 130])


def test_handles_scale_and_turn(window, boxes):
    window.trace(40 + 100j)
    drag_handle(window, "se", lambda start: start + 30 + 20j)
    assert boxes()[0] == near([40, 80, 130, 140])
    drag_handle(window, "e", lambda start: start - 50)
    assert boxes()[0] == near([40, 80, 80, 140])
    drag_handle(window, "turn", lambda _: 120 + 112j, keys=["Shift"])
    assert boxes()[0] == near([30, 90, 90, 130])


def test_sizes_are_typed_in_millimetres(window, boxes):
    window.trace(40 + 100j)
    window.button("Size, turn and flip").click()
    for label, value in ("Width", "-3"), ("Width", "90"), ("From the left of the page", "10"):
        window.page.get_by_label(label, exact=True).fill(value)
        window.press("Enter")
        window.saved()
    assert boxes()[0] == pytest.approx([10, 80, 100, 140], abs=0.02)


def test_flips_and_a_quarter_turn_move_the_corner(window):
    window.trace(40 + 100j)
    on_ink = "(path, [x, y]) => path.isPointInStroke(new DOMPoint(x, y))"
    for key, corner in ("H", [100, 120]), ("V", [100, 80]), ("R", [90, 130]):
        window.press(f"Shift+{key}")
        window.saved()
        assert window.strokes.first.locator("path").evaluate(on_ink, corner)
        assert not window.strokes.first.locator("path").evaluate(on_ink, [40, 100])


def test_a_group_is_selected_whole_unless_mod_is_held(window):
    window.press("Control+a", "Control+g", "Escape")
    window.saved()
    window.trace(150 + 200j, keys=["Control"])
    expect(size(window)).to_have_text("40 × 0 mm")
    window.trace(40 + 100j)
    expect(size(window)).to_have_text("130 × 120 mm")
    window.press("Control+Shift+g", "Escape")
    window.saved()
    window.trace(40 + 100j)
    expect(size(window)).to_have_text("60 × 40 mm")


def test_copy_paste_duplicate_cut_and_delete(window, boxes):
    window.trace(40 + 100j)
    window.press("Control+c", "Control+v")
    expect(window.strokes).to_have_count(3)
    left, top, right, bottom = boxes()[2]
    assert [right - left, bottom - top] == near([60, 40])
    assert left > 100 or top > 120 or bottom < 80, "a copy lands clear of the original"
    window.press("Control+d")
    assert len(boxes()) == 4
    window.press("Control+x")
    expect(window.strokes).to_have_count(3)
    window.press("Control+a", "Delete")
    assert boxes() == []


def test_the_right_button_opens_a_menu_on_the_stroke(window, boxes):
    window.press("p")
    window.trace(150 + 200j, pointer="mouse", button="right")
    window.button("Send to back").click()
    assert boxes() == [near([130, 200, 170, 200]), near([40, 80, 100, 120])]


def test_the_style_buttons_restyle_the_selection(window, stored):
    window.trace(40 + 100j)
    for button in "Line colour", "Red", "Line width", "Bold":
        window.button(button).click()
    styles = [(stroke["style"]["colour"], stroke["style"]["width"]) for stroke in stored(window)]
    assert styles == [("#d6372f", 1.6), ("#1e1e1e", 0.5)]


def test_layers_are_named_hidden_locked_and_ordered(window, client, stored):
    rows = window.page.locator("#layer-list li")
    menu = window.page.get_by_title("Layers", exact=True)
    menu.click()
    window.button("New layer").click()
    expect(rows).to_have_count(2)
    rows.first.get_by_role("textbox").fill("Top")
    window.press("Enter")
    rows.last.get_by_label("Lock layer").click()
    window.press("Escape", "p")
    window.draw(BAR + 30j)
    window.press("Control+a")
    expect(size(window)).to_have_text("40 × 0 mm")

    menu.click()
    rows.first.get_by_label("Lower layer").click()
    window.saved()
    assert window.strokes.first.evaluate("(stroke) => stroke.getBBox().y") > 220
    rows.first.get_by_label("Hide layer").click()
    expect(window.strokes).to_have_count(1)
    assert len(stored(window)) == 3
    assert [(layer["name"], layer["hidden"]) for layer in client.state["layers"]] == [
        ("Top", False),
        ("Layer 1", True),
    ]
