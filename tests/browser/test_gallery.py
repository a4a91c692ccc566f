from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import ROOT
from tests.harness import flower, until

PATHS = """(cards) => cards.map((card) =>
  Array.from(card.querySelectorAll(".picture path"), (path) =>
    ["d", "stroke", "fill"].map((name) => path.getAttribute(name)).join()))"""


@pytest.fixture
def garden(window, client):
    """A window with a flower on its page and its variations in the gallery."""
    client.sketch(flower())
    window.varied()
    return window


def pictures(window):
    window.varied()
    return ["".join(paths) for paths in window.cards.evaluate_all(PATHS)]


def slide(window, slider, value):
    window.page.locator("#variations-panel").get_by_label(slider).fill(str(value))
    return pictures(window)


def example_is(window, name, size):
    expect(window.page.locator("#example-name")).to_have_text(name)
    expect(window.page.locator("#example-size")).to_have_text(size)


def test_a_newcomer_goes_from_ink_to_a_downloaded_variation(window):
    expect(window.page.get_by_text("Draw it once.")).to_be_visible()
    window.draw(*(line[::10] for line in flower(4, 105 + 60j)))
    example_is(window, "Your drawing", "6 strokes")
    assert len(set(pictures(window))) == 16
    window.button("Variation 3").click()
    name, content = window.download(window.button("Download"))
    svg = ElementTree.fromstring(content)
    assert name.endswith(".svg")
    assert 40 < float(svg.get("width").removesuffix("mm")) < 140
    assert len(svg.findall(".//{*}path")) >= 4


def test_a_sample_is_one_click_and_one_undo_step(window, stored):
    offered = window.page.locator(".samples button").all_inner_texts()
    assert sorted(name.strip().lower() for name in offered) == sorted(
        file.stem for file in (ROOT / "static" / "samples").iterdir()
    )
    window.button("Leaf").dblclick()
    example_is(window, "Your drawing", "10 strokes")
    assert len(set(pictures(window))) == 16
    assert [stroke["groups"] for stroke in stored(window)[:10]] == [[]] * 10
    window.press("Control+z")
    expect(window.button("Leaf")).to_be_visible()
    expect(window.cards.locator("path")).to_have_count(0)


def test_the_sliders_are_live_reversible_and_saved(garden):
    first = pictures(garden)
    assert len(set(slide(garden, "Deviation", 0))) == 1
    assert slide(garden, "Deviation", 0.5) == first
    assert len(set(slide(garden, "Chance", 0))) == 1
    bolder = slide(garden, "Chance", 0.6)
    assert bolder != first
    garden.reload()
    assert pictures(garden) == bolder
    garden.button("New set").click()
    assert not set(pictures(garden)) & set(bolder)


def test_a_reroll_changes_one_card(garden):
    before = pictures(garden)
    garden.cards.nth(5).hover()
    garden.cards.nth(5).get_by_label("Reroll").click()
    assert np.flatnonzero(np.array(before) != pictures(garden)).tolist() == [5]


def test_a_dragged_card_lands_where_it_is_dropped_and_is_not_learned(garden, stored):
    before, target = pictures(garden), garden.on_screen(120 + 230j)
    garden.cards.first.hover()
    garden.page.mouse.down()
    garden.page.mouse.move(target.real, target.imag, steps=3)
    garden.page.mouse.up()
    boxes = np.array([s["box"] for s in stored(garden) if s["origin"] == "placed"])
    centre = (boxes[:, :2].min(axis=0) + boxes[:, 2:].max(axis=0)) / 2
    assert centre == pytest.approx([120, 230], abs=1)
    expect(garden.page.locator("#selection-frame")).to_be_visible()
    expect(garden.page.locator("#viewer")).to_be_hidden()
    assert pictures(garden) == before


def test_favourites_outlive_a_new_set_and_a_reload(garden, stored):
    favourites = garden.page.locator("#favourites .card")
    garden.button("Variation 16").click()
    garden.press("s", "ArrowRight", "s")
    expect(garden.page.locator("#viewer-title")).to_have_text("Variation 1 of 16")
    garden.press("Escape", "n")
    garden.saved()
    garden.reload()
    expect(favourites).to_have_count(2)
    favourites.first.get_by_label("Star").click()
    expect(favourites).to_have_count(1)
    garden.button("Favourite 1").click()
    garden.button("Add to page").click()
    assert stored(garden)[-1]["origin"] == "placed"


def test_all_variations_download_as_a_zip(garden):
    garden.button("Export").click()
    garden.page.get_by_label("What to export").select_option("All variations")
    _, content = garden.download(garden.button("Download"))
    assert len(ZipFile(BytesIO(content)).namelist()) == 16


def test_a_locked_stroke_is_the_same_in_every_variation(garden):
    def shared():
        garden.varied()
        return set.intersection(*map(set, garden.cards.evaluate_all(PATHS)))

    assert not shared()
    garden.press("v")
    garden.trace(flower()[-1][-1])
    garden.button("Lock against variation").click()
    expect(garden.page.locator("#locked-count")).to_have_text("1 stroke locked")
    until(lambda: len(shared()) == 1)
    garden.button("Unlock").click()
    until(lambda: not shared())


def test_the_example_can_be_a_selection_or_a_variation(garden):
    garden.press("v")
    garden.trace(flower()[-1][-1])
    example_is(garden, "Your drawing", "7 strokes")
    garden.button("Use as example").click()
    example_is(garden, "Selection", "1 stroke")
    garden.button("Back to your drawing").click()
    example_is(garden, "Your drawing", "7 strokes")
    before = pictures(garden)
    garden.button("Variation 2").click()
    garden.button("More like this").click()
    expect(garden.page.locator("#example-name")).to_have_text("Variation")
    assert not set(pictures(garden)) & set(before)


def test_another_drawing_is_learned_together_with_this_one(garden, server, connect):
    other = connect(server)
    other.open(other.call("create", name=f"Cousin {garden.drawing}")["drawing"])
    other.sketch(flower(3), style={"colour": "#2563c9"})
    other.call("list")
    garden.button("Learn together with…").click()
    garden.page.get_by_role("button", name=f"Cousin {garden.drawing}").click()
    example_is(garden, "2 drawings together", "12 strokes")
    assert any("#2563c9" in picture for picture in pictures(garden))
    garden.button("Stop learning from this").last.click()
    example_is(garden, "Your drawing", "7 strokes")


def test_a_dot_gets_a_message(window):
    window.draw(100 + 30j)
    window.until("#variations-panel[data-state=failed]")
    expect(window.page.locator("#learning-state")).to_contain_text("dot")
