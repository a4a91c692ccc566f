"""How far imported outlines lie from Chromium's, on a folder of SVG files.

    python -m benchmarks.svg_import FOLDER [--sample N] [--pixels 1600]

Each file is imported and exported as artwork. Chromium then draws both files twice:
as outlines, so that covered shapes count too, and as painted. Text, bitmaps, masks, markers,
filters and dashes are taken out of both, and line ends are made round. Old Inkscape's 90 units an
inch, of which Chromium knows nothing, are set aside too.
"""

import argparse
import base64
import io
import random
import re
import shutil
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from lxml import etree
from PIL import Image
from playwright.sync_api import sync_playwright
from scipy import ndimage

from sketchkin.errors import InputError
from sketchkin.files.reading import markup, read_svg
from sketchkin.files.writing.svg import artwork_svg

LIMIT_PERCENT = 0.5
EDGE_STEP = 6  # grey levels between neighbours; a fill's tint is 25
COLOUR_STEP = 40

DRAW = """async ([text, pixels, fallback]) => {
  const ignored = "script, text, image, flowRoot, foreignObject";
  const parsed = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const e of parsed.querySelectorAll(ignored)) e.remove();
  const svg = document.body.appendChild(document.importNode(parsed, true));
  const set = (e, rules) =>
    Object.entries(rules).forEach((rule) => e.style?.setProperty(...rule, "important"));

  const view = svg.viewBox.baseVal;
  let [width, height] = ["width", "height"].map((side) =>
    /^[^%]+$/.test(svg.getAttribute(side) ?? "") ? svg[side].baseVal.value : 0);
  if (view.width) {
    width ||= height ? (height * view.width) / view.height : view.width;
    height ||= (width * view.height) / view.width;
  }
  svg.setAttribute("width", (width ||= fallback[0]));
  svg.setAttribute("height", (height ||= fallback[1]));
  const scale = pixels / Math.max(width, height);

  async function picture() {
    const image = new Image();
    const markup = new XMLSerializer().serializeToString(svg);
    image.src = `data:image/svg+xml,${encodeURIComponent(markup)}`;
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [Math.round(width * scale), Math.round(height * scale)];
    const context = canvas.getContext("2d");
    context.fillStyle = "white";
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas.toDataURL().split(",")[1];
  }

  for (const e of [svg, ...svg.querySelectorAll("*")]) {
    set(e, { mask: "none", marker: "none", filter: "none", background: "none" });
    set(e, { "stroke-dasharray": "none", "stroke-linecap": "round", "stroke-linejoin": "round" });
  }
  const painted = await picture();

  const shows = (style, paint) =>
    !/^none|^rgba.*, 0\\)/.test(style[paint]) && style[`${paint}Opacity`] > 0;
  const looks = [...svg.querySelectorAll("path, rect, circle, ellipse, line, polyline, polygon")]
    .map((e) => [e, getComputedStyle(e)])
    .map(([e, style]) => [e, shows(style, "fill") && e.localName !== "line",
                          shows(style, "stroke") && parseFloat(style.strokeWidth) > 0]);
  for (const [e, fill, stroke] of looks) {
    set(e, { fill: fill ? "#0000001a" : "none", stroke: fill || stroke ? "black" : "none" });
    set(e, { "fill-opacity": 1, "stroke-opacity": 1, "vector-effect": "non-scaling-stroke" });
    set(e, { "stroke-width": "1px" });
  }
  for (const e of [svg, ...svg.querySelectorAll("*")])
    if (getComputedStyle(e).opacity > 0) set(e, { opacity: 1 });
  const outlines = await picture();
  svg.remove();
  return [width, outlines, painted];
}"""


class Comparison(NamedTuple):
    missing_percent: float  # of the page's size: how far Chromium's outlines lie from ours
    extra_percent: float  # and ours from Chromium's
    repainted_percent: float  # of the pixels, in another colour
    size_ratio: float  # of our page to Chromium's


def compare(tab, data, pixels):
    data = re.sub(rb'inkscape:version="[^"]*"', b"", data)
    drawing = read_svg(data).drawing
    size_px = np.array([drawing.page.width, drawing.page.height]) * 96 / 25.4
    width, theirs, their_paint = _draw(tab, data, pixels, size_px)
    _, ours, our_paint = _draw(tab, artwork_svg(drawing), pixels, size_px)
    repainted = np.abs(their_paint - our_paint).max(axis=2) > COLOUR_STEP
    theirs, ours = _edges(theirs), _edges(ours)
    missing, extra = (
        100 * ndimage.distance_transform_edt(~to)[start].max(initial=0) / pixels
        for start, to in ((theirs, ours), (ours, theirs))
    )
    return Comparison(missing, extra, 100 * repainted.mean(), size_px[0] / width)


def _draw(tab, data, pixels, size_px):
    root = markup.parse(data)
    if None not in root.nsmap and not root.prefix:  # as a web page would read it
        root.set("xmlns", markup.SVG.strip("{}"))
    text = etree.tostring(root, encoding="unicode")
    width, *pictures = tab.evaluate(DRAW, [text, pixels, size_px.tolist()])
    images = (Image.open(io.BytesIO(base64.b64decode(picture))) for picture in pictures)
    return width, *(np.asarray(image.convert("RGB"), dtype=np.int16) for image in images)


def _edges(picture):
    """Where the grey changes. The border counts too: an outline on it may fall either side."""
    edges = ndimage.morphological_gradient(picture[..., 0], size=3) > EDGE_STEP
    edges[[0, -1]] = edges[:, [0, -1]] = True
    return edges


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="take this many files, at random but seeded")
    parser.add_argument("--pixels", type=int, default=1600, help="along a picture's longer side")
    arguments = parser.parse_args()
    files = sorted(arguments.folder.rglob("*.svg"))
    files = random.Random(0).sample(files, arguments.sample) if arguments.sample else files
    print("file                                  missing%  extra%  repainted%  size  import ms")
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        tab.route("**/*", lambda route: route.abort())
        for file in files:
            start = time.process_time()
            try:
                read_svg(file.read_bytes())
            except InputError as error:
                print(f"{file.name:38}{error}")
                continue
            ms = 1000 * (time.process_time() - start)
            missing, extra, repainted, size = compare(tab, file.read_bytes(), arguments.pixels)
            errors.append(max(missing, extra))
            print(f"{file.name:38}{missing:8.2f}{extra:8.2f}{repainted:12.2f}{size:6.2f}{ms:11.0f}")
    within = sum(error <= LIMIT_PERCENT for error in errors)
    print(f"{len(errors)} of {len(files)} read.", end=" ")
    print(f"{within} are within {LIMIT_PERCENT}% both ways; the worst is {max(errors):.2f}% off.")


if __name__ == "__main__":
    main()
