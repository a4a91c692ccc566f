import re
import sqlite3
from contextlib import closing

import numpy as np
import pytest
from playwright.sync_api import expect

LINE = np.linspace(40 + 60j, 160 + 60j, 4)
MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>"

# While `sessionStorage.unplugged` is set, the page's sockets go to a path where nothing answers.
CABLE = """WebSocket = class extends WebSocket {
  constructor(url, protocols) {
    super(sessionStorage.unplugged ? url.replace("socket.io", "nowhere") : url, protocols);
    window.cable = this;
  }
}"""


def unplugged(window):
    window.page.add_init_script(CABLE)
    window.reload()
    window.page.evaluate("sessionStorage.unplugged = true; cable.close()")
    expect(window.page.locator("#banner")).to_contain_text("Keep drawing")
    return window


def test_ink_drawn_offline_outlives_a_reload_and_is_sent_once(open_window, stored):
    window = open_window()
    window.draw(LINE - 20j)
    unplugged(window)
    window.press("Control+z")  # a saved stroke must not be undone unseen
    for row in 0, 20j, 40j:
        window.trace(LINE + row)
    window.press("Control+z", "Control+z", "Control+Shift+z")
    expect(window.page.locator("#waiting-ink > g")).to_have_count(2)

    window.page.reload()
    expect(window.page.locator("#banner")).to_contain_text("can’t be reached")
    window.page.evaluate("delete sessionStorage.unplugged")
    assert [round(stroke["box"][1]) for stroke in stored(window)] == [40, 60, 80]
    expect(window.strokes).to_have_count(3)
    expect(window.page.locator("#banner")).to_be_empty()
    assert window.page.evaluate("Object.keys(localStorage).join()").count("outbox") == 0


@pytest.mark.parametrize("count", [2, 600])
def test_strokes_moved_offline_show_where_they_will_be(open_window, client, count):
    lines = "".join(f'<path d="M{i / 10} 0v50"/>' for i in range(count))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" stroke="red">{lines}</svg>'
    client.edit("import", svg=svg, at=[100, 100])
    window = unplugged(open_window())
    paths = window.page.locator(":is(#ink, #lifted) path")
    before = paths.last.bounding_box()

    window.press("Control+a", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown")
    waiting = paths.last.bounding_box()
    shift = complex(waiting["x"] - before["x"], waiting["y"] - before["y"])
    assert shift == pytest.approx(np.diff(window.on_screen([0, 20 + 10j]))[0], abs=0.1)
    window.page.evaluate("delete sessionStorage.unplugged")
    window.saved()
    expect(window.strokes).to_have_count(count)
    assert paths.last.bounding_box() == pytest.approx(waiting, abs=0.1)


def test_faults_are_reported_and_lose_no_stroke(own_server, open_window):
    window = open_window(server=own_server, drawing="")
    with closing(sqlite3.connect(own_server.data / "sketchkin.db")) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        window.trace(LINE)
        expect(window.page.locator("#save-label")).to_have_text("Not saved")
        expect(window.page.locator("#banner")).to_contain_text("Another program")
    window.saved()

    window.trace(LINE + 20j, lift=False)
    own_server.kill()
    window.lift()
    expect(window.page.locator("#save-label")).to_have_text("Offline")
    own_server.start()
    window.saved()
    expect(window.strokes).to_have_count(2)


def test_two_windows_see_each_other_live_and_undo_only_their_own(window, open_window):
    other = open_window()
    window.trace(LINE + 90j, lift=False)
    expect(other.page.locator("#waiting-ink path")).to_have_count(1)
    expect(other.page.locator("#welcome")).to_be_hidden()
    other.trace(LINE + 20j)
    window.lift()
    window.trace(LINE)
    other.press("Control+z")
    for each in other, window:
        each.saved()
    for each in other, window:
        expect(each.strokes).to_have_count(2)
        expect(each.page.locator("#waiting-ink path")).to_have_count(0)
    assert window.page.inner_html("#ink") == other.page.inner_html("#ink")
    tops = other.strokes.evaluate_all("all => all.map((one) => Math.round(one.getBBox().y))")
    assert tops == [150, 60]


def test_drawings_are_renamed_duplicated_opened_and_deleted(window, client):
    client.draw(LINE)
    name = f"Fern {client.drawing}"
    window.button("Drawings").click()
    card = window.page.locator("#drawing-list [aria-current=true]")
    card.get_by_role("textbox").fill(name)
    window.press("Enter")
    expect(window.page).to_have_title(f"{name} · Sketchkin")
    card.get_by_label("Duplicate drawing").click()
    window.button(f"Open {name} copy").click()
    expect(window.page).to_have_title(f"{name} copy · Sketchkin")
    expect(window.strokes).to_have_count(1)

    window.button("Drawings").click()
    card.get_by_label("Delete drawing").click()
    window.button("Delete").click()
    expect(window.button(f"Open {name} copy")).to_have_count(0)
    expect(window.page).to_have_title(f"{name} · Sketchkin")
    window.button("New drawing").click()
    expect(window.page.locator("#welcome")).to_be_visible()
    window.page.go_back()
    expect(window.strokes).to_have_count(1)


def test_an_address_that_names_no_drawing_opens_another(window):
    window.page.evaluate("location.hash = 'gone'")
    expect(window.toasts).to_have_count(1)
    expect(window.page).not_to_have_url(re.compile("#gone"))


def test_names_stay_text(window, client):
    client.draw(LINE)
    client.call("rename", drawing=client.drawing, name=MARKUP)
    client.edit("layer", layer="second", name=MARKUP)
    client.edit("example", source={"kind": "drawing", "id": client.drawing})
    for label in "#layer-name", "#example-name":
        expect(window.page.locator(label)).to_have_text(MARKUP)
    window.button("Drawings").click()
    expect(window.button(f"Open {MARKUP}")).to_be_visible()
    expect(window.page.locator("img[src=x], body script")).to_have_count(0)


def test_the_page_runs_no_inline_script(window):
    script = "{textContent: 'window.ran = true'}"
    window.page.evaluate(
        f"document.body.append(Object.assign(document.createElement('script'), {script}))"
    )
    assert not window.page.evaluate("'ran' in window")
    assert "Content Security Policy" in window.errors.pop()
