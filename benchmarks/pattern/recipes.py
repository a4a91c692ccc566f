"""Follows the recipes of docs/recipes.md in Chromium, and saves what the page exports.

python -m benchmarks.pattern.recipes FOLDER [half-drop] [border] [ornaments]
"""

import sys
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from scipy.interpolate import CubicSpline

from benchmarks.page.stopwatch import studio
from sketchkin.files.reading import read_svg
from tests.browser.driver import ROOT
from tests.browser.patterns import choose_area, enter, settled

PICTURE_PX = 900
CENTRE = 105 + 148.5j
PETALS = {-34: 0.7, -17: 0.9, 0: 1, 17: 0.9, 34: 0.7}  # how far across, and how tall
TURN = np.linspace(0, 2 * np.pi, 25)


def set_pen(window, colour, fill, width):
    for name, value in ("colour", colour), ("fill", fill), ("width", width):
        window.page.locator(f"[popovertarget={name}-popover]").click()
        if value is None:
            window.page.locator(f"#{name}-popover .choice").first.click()
        else:
            window.page.locator(f"#{name}-popover input").last.fill(str(value))
            window.page.locator(f"#{name}-popover input").last.blur()
        window.page.locator(f"#{name}-popover").evaluate("(popover) => popover.hidePopover()")


def start_from(window, sample):
    window.button(sample).click()
    window.until("#welcome[hidden]")


def design(window, **controls):
    for label, value in controls.items():
        label = label.replace("_", " ").capitalize()
        enter(window, label + ", exactly" * (label in ("Motif size", "Spacing")), value)


def recolour(window, background, inks):
    if background:
        enter(window, "Background", background)
    for old, new in inks.items():
        enter(window, f"In place of {old}", new)


def add_to_page(window):
    settled(window)
    strokes = window.strokes.count()
    window.button("Add to page").click()
    expect(window.strokes).not_to_have_count(strokes)
    window.saved()
    window.press("Escape")


def exported(window, button, *choices):
    window.button(button).click()
    for choice in choices:
        window.page.get_by_label(choice, exact=True).check()
    return lambda: window.download(window.button("Download"))[1]


def select(window, *corners):
    """Click one point, or drag a box between two."""
    window.press("v")
    window.trace(np.array(corners), pointer="mouse")


def curve(*points):
    steps = np.arange(len(points))
    return CubicSpline(steps, points, bc_type="natural")(np.arange(0, steps[-1] + 0.1, 0.25))


def leaf(root, tip, breadth=0.2):
    along = (1 - np.cos(TURN)) / 2
    return root + (tip - root) * (along + 1j * breadth * np.sin(TURN) * np.sin(TURN / 2) ** 0.3)


def half_drop(window):
    start_from(window, "Flower")
    foot, t = 25 + 275j, np.linspace(0, 1, 13)
    stem = foot - 70j * t + 7 * np.sin(np.pi * t)
    set_pen(window, "#2c5a36", None, 1.4)
    window.draw(stem)
    set_pen(window, "#2c5a36", "#6fae8b", 1.4)
    tips = {2: -25 - 12j, 4: 25 - 13j, 6: -23 - 16j, 8: 20 - 17j, 10: -17 - 15j, 12: -3 - 22j}
    window.draw(*(leaf(stem[i], stem[i] + tip) for i, tip in tips.items()))
    select(window, -10 + 170j, 62 + 280j)
    window.page.get_by_role("tab", name="Pattern").click()
    window.button("Add the selection").click()
    window.press("t")
    window.button("Half-drop").click()
    design(window, motif_size=44, spacing=0, turn_range=15, size_range=0.05)
    recolour(window, "#173342", {"#2c5a36": "#cfe6c4", "#8c2f2a": "#fff1e0", "#f8aa9b": "#ee7f6b"})
    settled(window)
    return exported(window, "Export pattern", "Artwork", "PNG")()


def border(window):
    back = curve(0, 12 - 12j, 22 - 36j, 42 - 54j, 66 - 52j, 77 - 37j, 72 - 24j, 60 - 23j)
    face = curve(60 - 23j, 64 - 31j, 57 - 38j, 46 - 31j, 46 - 15j, 59 - 4j, 78)
    corner, hub = 10 + 72j, 105 + 192j
    set_pen(window, "#1f5f96", "#1f5f96", 2)
    window.draw(corner + np.r_[back, face, np.linspace(78, 0, 9)])
    set_pen(window, "#ffffff", None, 2)
    window.draw(corner + curve(18 - 9j, 28 - 30j, 42 - 44j, 58 - 46j))
    window.draw(corner + curve(32 - 8j, 34 - 18j, 38 - 29j))
    set_pen(window, "#1f5f96", None, 8)
    window.draw(corner + np.linspace(-2 + 2j, 80 + 2j, 9))
    set_pen(window, "#5fb0d6", "#5fb0d6", 1)
    drops = {78 - 58j: 3.5, 66 - 65j: 2.5}
    window.draw(*(corner + at + radius * np.exp(1j * TURN) for at, radius in drops.items()))
    set_pen(window, "#1f5f96", None, 0.5)
    window.draw(hub + 70 * np.exp(1j * np.linspace(0, 2 * np.pi, 61)))

    select(window, hub + 70)
    window.page.get_by_role("tab", name="Pattern").click()
    choose_area(window, "Border")
    design(window, motif_size=25, spacing=0, size_range=0.1, deviation=0.35)
    add_to_page(window)

    window.page.set_input_files("#import-chooser", ROOT / "static" / "samples" / "fish.svg")
    window.button("Use as example").click()
    window.press("Escape")
    window.press("p")
    set_pen(window, "#1f5f96", None, 0.5)
    window.draw(hub + 60 * np.exp(1j * np.linspace(0, 2 * np.pi, 61)))
    select(window, hub + 60)
    window.page.get_by_role("tab", name="Pattern").click()
    choose_area(window, "Fill")
    design(window, motif_size=27, spacing=2, size_range=0.2, turn_range=20, deviation=0.5)
    recolour(window, "#dff1f7", {})
    add_to_page(window)
    select(window, hub - 98 - 92j, hub + 98 + 98j)
    return exported(window, "Export", "Artwork", "PNG")()


def ornaments(window):
    side = curve(-78j, 9 - 75j, 12 - 66j, 10 - 55j, 30 - 42j, 52 - 14j, 46 + 22j, 17 + 52j, 82j)
    set_pen(window, "#1e1e1e", "#f2cf8d", 1)
    window.draw(CENTRE + np.r_[side, -side.conj()[::-1]])
    set_pen(window, "#1e1e1e", "#ffffff", 1)
    holes = [-66j + 5 * np.exp(1j * TURN), leaf(34j, 62j, 0.22), leaf(-24j, -46j, 0.25)]
    holes += [leaf(x - 16j * h, x + 24j * h, 0.14) for x, h in PETALS.items()]
    window.draw(*(CENTRE + hole for hole in holes))
    window.page.get_by_role("tab", name="Pattern").click()
    choose_area(window, "Sheet")
    window.button("Grid").click()
    design(window, pattern_width=340, pattern_height=380, motif_size=70, spacing=5, size_range=0)
    design(window, deviation=0.35)
    recolour(window, "#8e1f2c", {"#1e1e1e": "#fbf1dc", "#ffffff": "#8e1f2c"})
    settled(window)
    download = exported(window, "Export pattern", "Laser", "SVG")
    cuts = download()
    paths = [path for stroke in read_svg(cuts).drawing.strokes for path in stroke.paths]
    print(f"  {len(paths)} cuts, {sum(not path.closed for path in paths)} of them open")
    return exported(window, "Export pattern", "Artwork", "PNG")()


RECIPES = {"half-drop": half_drop, "border": border, "ornaments": ornaments}


def main(folder, *names):
    with studio() as at:
        for name in names or RECIPES:
            at.new_drawing()
            at.window.page.get_by_label("Steadying").fill("0")
            picture = Image.open(BytesIO(RECIPES[name](at.window))).convert("RGB")
            picture.thumbnail((PICTURE_PX, PICTURE_PX), Image.Resampling.LANCZOS)
            picture.quantize(128).save(Path(folder) / f"{name}.png", optimize=True)
            print(f"{name}: {at.window.page.locator('#pattern-status').text_content()}")
        assert at.window.errors == []


if __name__ == "__main__":
    main(*sys.argv[1:])
