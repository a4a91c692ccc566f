"""The Pattern panel, the brush, symmetry and Continue, in the page."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.patterns import choose_area, enter, settled
from tests.pattern.motifs import PETAL, T

PRINT = "document.querySelector('#pattern-view').toDataURL()"


def shown(window):
    """The pattern's pixels, once they are up to date."""
    settled(window)
    return window.page.evaluate(PRINT)


def centre(stroke):
    left, top, right, bottom = stroke["box"]
    return complex(left + right, top + bottom) / 2


@pytest.fixture
def status(window):
    return window.page.locator("#pattern-status")


@pytest.fixture
def tile(window, client, status):
    """A window on a tile of two motifs by four."""
    client.draw(PETAL)
    design = {"layout": "grid", "width": 80, "height": 80, "size": 35}
    client.edit("pattern", pattern={"design": design})
    window.press("t")
    expect(status).to_have_text("8 motifs")
    shown(window)
    return window


def test_a_motif_is_edited_in_any_repeat_and_the_pattern_reopens_as_it_was(tile, status):
    first = shown(tile)
    assert tile.accessibility_faults() == []
    tile.trace(20 - 10j, pointer="mouse")  # in the repeat above
    tile.press("Delete")
    expect(status).to_have_text("7 motifs")
    tile.press("Control+z")
    expect(status).to_have_text("8 motifs")
    assert shown(tile) == first

    tile.trace(np.linspace(60 + 30j, 50 + 33j, 4), pointer="mouse")
    moved = shown(tile)
    tile.button("Reroll motif").click()
    tile.page.wait_for_function(f"(before) => {PRINT} !== before", arg=moved)
    tile.press("l")
    expect(tile.page.locator("#motif-locks span")).to_have_count(1)
    last = shown(tile)
    assert first != moved != last
    tile.reload()
    tile.press("t")
    assert shown(tile) == last


def test_controls_and_colourways_reach_an_exported_tile(tile, status):
    tile.page.get_by_label("Unit").select_option("in")
    enter(tile, "Pattern width", 2)
    enter(tile, "Background", "#102040")
    tile.button("Save colourway").click()
    tile.button("Back to the drawing’s colours").click()
    tile.button("Colourway 1").click()
    expect(status).to_have_text("4 motifs")
    tile.button("Export pattern").click()
    tile.page.get_by_label("PNG").check()
    _, png = tile.download(tile.button("Download"))
    image = Image.open(BytesIO(png)).convert("RGB")
    assert image.size == (600, 945)
    assert max(image.getcolors(1 << 16))[1] == (0x10, 0x20, 0x40)


def test_a_selected_shape_is_filled(window, client, status, stored):
    client.draw(PETAL)
    client.draw(110 + 190j + 50 * np.exp(1j * T))
    expect(window.strokes).to_have_count(2)
    window.press("v")
    window.trace(160 + 190j, pointer="mouse")
    window.page.get_by_role("tab", name="Pattern").click()
    choose_area(window, "Fill")
    shown(window)
    window.button("Add to page").click()
    motifs = stored(window)[2:]
    assert status.text_content() == f"{len(motifs)} motifs"
    assert all(abs(centre(motif) - 110 - 190j) < 50 for motif in motifs)


def test_the_brush_follows_the_pen_and_its_pressure_in_one_undo_step(window, client, stored):
    client.draw(PETAL)
    window.press("m")
    window.until("#brush-options[data-loaded=true]")
    window.trace(np.linspace(150 + 60j, 150 + 260j, 16), pressure=np.linspace(0.1, 1, 16))
    expect(window.page.locator("#brushed > g")).to_have_count(0)
    _, *motifs = stored(window)
    sides = [np.subtract(motif["box"][2:], motif["box"][:2]) for motif in motifs]
    assert all(abs(centre(motif).real - 150) < 1 for motif in motifs)
    assert all(height > width for width, height in sides[1:])
    assert sides[-1][1] > 1.5 * sides[0].max()
    window.press("Control+z")
    assert len(stored(window)) == 1


def test_a_stroke_is_drawn_in_a_ring(window, stored):
    window.button("Repeat").click()
    window.button("In a ring").click()
    window.page.get_by_label("Vary each copy").uncheck()
    window.press("Escape")
    window.draw(np.linspace(105 + 120j, 105 + 80j, 4))
    spokes = np.array([centre(stroke) for stroke in stored(window)]) - (105 + 148.5j)
    assert spokes == pytest.approx(spokes[0] * np.exp(1j * np.pi / 3 * np.arange(6)), abs=0.05)
    window.press("Control+z")
    assert stored(window) == []


def test_a_row_is_continued_by_a_tap_and_by_tab(window, client, stored):
    ghosts, row = window.page.locator("#ghosts > g"), 20j * np.arange(7)
    client.sketch([PETAL + row[0], PETAL + row[1]])
    window.draw(PETAL[::3] + row[2])
    expect(ghosts).to_have_count(3)
    window.trace(60 + 60j + row[3])
    assert len(stored(window)) == 4
    expect(ghosts).to_have_count(3)
    window.press("Tab")
    assert [centre(stroke) for stroke in stored(window)] == pytest.approx(60 + 60j + row, abs=6)
