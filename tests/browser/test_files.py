"""Importing, previewing and exporting, in the page. And the importer beside Chromium."""

import gzip

import pytest
from playwright.sync_api import expect

from benchmarks.svg_import import compare
from tests.files.rules import FILES, svg
from tests.files.sheets import CUT, PAGE, SCORE, box, read_back

LINES = f'<path d="{box(20, 20, 100)}{box(40, 40, 20)}"/><path stroke="green" d="M150 50H250"/>'
PART = svg(f'<g fill="none" stroke="black">{LINES}</g><text>Hi</text>', PAGE)

DROP_OR_PASTE = """([markup, at]) => {
  const data = new DataTransfer();
  if (!at) {
    data.setData("text/plain", markup);
    const pasted = { clipboardData: data, bubbles: true };
    return document.body.dispatchEvent(new ClipboardEvent("paste", pasted));
  }
  data.items.add(new File([markup], "dropped.svg", { type: "image/svg+xml" }));
  const dropped = { dataTransfer: data, clientX: at[0], clientY: at[1], bubbles: true };
  document.elementFromPoint(...at).dispatchEvent(new DragEvent("drop", dropped));
}"""


def choose(window, name, content):
    with window.page.expect_file_chooser() as chooser:
        window.button("Import").click()
    chooser.value.set_files({"name": name, "mimeType": "image/svg+xml", "buffer": content})


def test_files_come_by_button_drop_and_paste_and_a_bad_one_changes_nothing(window, stored):
    choose(window, "<b>part.svgz", gzip.compress(PART))
    expect(window.toasts).to_contain_text("<b>part.svgz: Text was left out")
    assert stored(window)[0]["box"] == pytest.approx([20, 20, 120, 120], abs=0.2)

    disc = svg('<script>throw "ran"</script><circle cx="9" cy="9" r="5"/>', PAGE).decode()
    spot = window.on_screen(150 + 150j)
    window.page.evaluate(DROP_OR_PASTE, [disc, [spot.real, spot.imag]])
    expect(window.strokes).to_have_count(3)
    assert stored(window)[2]["box"] == pytest.approx([145, 145, 155, 155], abs=1)
    window.page.evaluate(DROP_OR_PASTE, [disc, None])
    expect(window.strokes).to_have_count(4)

    before = stored(window)
    choose(window, "broken.svg", PART[:-20])
    expect(window.toasts.filter(has_text="broken.svg")).to_contain_text("damaged")
    assert stored(window) == before


def test_the_preview_marks_faults_and_the_download_follows_it(window, client):
    client.edit("import", svg=PART.decode())
    expect(window.strokes).to_have_count(2)
    window.button("Export").click()
    dialog = window.page.locator("#export-dialog")
    marks = dialog.locator("#export-marks")
    dialog.get_by_label("Laser", exact=True).check()
    expect(dialog.locator("dl")).to_contain_text("Size200 × 200 mmPaths3Length530 mm")
    for kind in ("open", "loose", "off-page"):
        expect(marks.locator(f"[data-kind={kind}]")).to_have_count(1)
    assert window.accessibility_faults() == []

    dialog.get_by_label("Use of #008000").select_option("score")
    dialog.get_by_label("Kerf").fill("99")
    dialog.get_by_label("Ink off the page").select_option("grow")
    expect(dialog.locator("#export-problems")).to_contain_text("Kerf: ")
    dialog.get_by_label("Kerf").fill("0.5")
    window.press("Tab")
    expect(dialog.locator("dl")).to_contain_text("251 × 200 mm")
    expect(marks.locator("[data-kind=open], [data-kind=off-page]")).to_have_count(0)

    name, content = window.download(window.button("Download"))
    assert name == "Untitled.svg"
    tracks = [(track.colour, round(track.line.length)) for track in read_back(content)]
    assert tracks == [(SCORE, 100), (CUT, 78), (CUT, 402)]


def test_a_saved_file_opens_as_another_drawing(window, client):
    client.edit("import", svg=PART.decode())
    expect(window.strokes).to_have_count(2)
    window.button("Export").click()
    name, content = window.download(window.button("Save drawing as a file"))
    window.press("Escape")
    choose(window, name, content)
    window.page.wait_for_url(lambda url: client.drawing not in url)
    window.ready()
    expect(window.strokes).to_have_count(2)


def test_each_rule_of_svg_is_read_as_chromium_draws_it(contexts):
    with contexts["desktop"].new_page() as tab:
        found = {name: compare(tab, data, pixels=400) for name, data in FILES.items()}
    assert {name: x for name, x in found.items() if max(x[:2]) > 0.75} == {}  # 3 pixels
    assert {name: x for name, x in found.items() if x.repainted_percent > 1} == {}
