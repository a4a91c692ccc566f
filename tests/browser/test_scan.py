"""Starting from paper, in the page."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.scan.paper import blank, drawn, house, saved, two_houses


def choose(window, content, name="sketchbook.png", kind="image/png"):
    file = {"name": name, "mimeType": kind, "buffer": content}
    window.page.set_input_files("#import-chooser", file)


def drag(window, start, stop):
    """Between two points of the picture, in its pixels."""
    sheet = window.page.locator("#scan-sheet").bounding_box()
    mouse, scale = window.page.mouse, sheet["width"] / 1200
    for point, then in (start, mouse.down), (stop, mouse.up):
        mouse.move(sheet["x"] + scale * point.real, sheet["y"] + scale * point.imag, steps=2)
        then()


@pytest.fixture
def status(window):
    return window.page.locator("#scan-status")


def test_one_click_makes_a_drawing_the_example(window, stored, status):
    choose(window, saved(two_houses()))
    expect(status).to_contain_text("1 of 2 drawings, in")
    assert window.accessibility_faults() == []
    window.button("Drawing 1").click()
    window.button("Vary").click()
    window.until("#gallery[aria-busy=false] .card path")
    boxes = [stroke["box"] for stroke in stored(window)]
    width = max(box[2] for box in boxes) - min(box[0] for box in boxes)
    assert width == pytest.approx(260 / 1200 * 297, abs=2)


def test_boxes_are_merged_removed_drawn_and_adjusted(window, stored, status):
    choose(window, saved(two_houses()))
    window.page.get_by_label("Include drawing 1").check()
    window.button("Merge").click()
    expect(status).to_contain_text("1 drawing, in")
    window.press("Delete")
    expect(status).to_have_text("Drag a box around a drawing.")
    expect(window.button("Place")).to_be_disabled()

    drag(window, 500 + 100j, 600 + 700j)
    expect(status).to_contain_text("no ink here")
    drag(window, 500 + 100j, 100 + 100j)  # by its corner, over the smaller house
    expect(status).to_contain_text("strokes")
    window.button("Place").click()
    window.until("#scan-dialog:not([open])")
    strokes = stored(window)
    assert len({tuple(stroke["groups"]) for stroke in strokes}) == 1
    assert max(s["box"][2] for s in strokes) - min(s["box"][0] for s in strokes) < 70


def test_the_slider_brings_out_a_faint_drawing(window, status):
    choose(window, saved(drawn(blank(), house(300, 200, 500), colour=(235, 235, 235))))
    expect(status).to_contain_text("No drawing was found")
    ink = window.page.locator("#scan-ink")
    expect(ink).to_be_visible()
    before = ink.get_attribute("src")
    window.page.locator("#scan-sensitivity").fill("90")
    expect(status).to_contain_text("1 drawing, in")
    expect(ink).not_to_have_attribute("src", before)


def test_the_pages_of_a_pdf_are_turned_by_touch(tablet):
    pages = [Image.fromarray(page) for page in (blank(), two_houses())]
    book = saved(pages[0], "PDF", save_all=True, append_images=pages[1:])
    choose(tablet, book, "book.pdf", "application/pdf")
    tablet.button("Next page").tap()
    expect(tablet.page.locator("#scan-page")).to_have_text("Page 2 of 2")
    tablet.button("Pick all").tap()
    expect(tablet.page.locator("#scan-status")).to_contain_text("2 of 2 drawings")
    expect(tablet.button("Vary")).to_be_in_viewport(ratio=1)


def test_a_damaged_picture_is_named(window):
    choose(window, saved(two_houses())[:500])
    expect(window.toasts).to_contain_text("sketchbook.png: The picture is damaged")
