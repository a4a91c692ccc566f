"""Starting, opening, panning, zooming, drawing and dragging, on pages of more and more strokes.

python -m benchmarks.page.canvas [STROKES...]
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from benchmarks.page.stopwatch import PAINTED, spread, studio
from sketchkin.files.reading import read_file
from sketchkin.geometry.affine import Affine
from tests.browser.driver import DESKTOP, ROOT, Window
from tests.harness import Server

STARTS = 3
FRAMES = 40

# Each frame brings one event, as a real wheel or pen does. Gives the frames' lengths in seconds.
FRAMES_OF = """async ([kind, events]) => {
  const canvas = document.querySelector("#canvas");
  const times = [await new Promise(requestAnimationFrame)];
  for (const event of events) {
    canvas.dispatchEvent(new (kind === "wheel" ? WheelEvent : PointerEvent)(kind, event));
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, i) => (time - times[i]) / 1000);
}"""


def meadow(count):
    """The sample flower, over and over, across an A4 page."""
    flower = read_file(ROOT / "static" / "samples" / "flower.svg").drawing.strokes
    side = int(np.ceil(np.sqrt(count / len(flower))))
    cells = [complex(x, 1.4 * y) * 200 / side for y in range(side) for x in range(side)]
    moves = (Affine.similarity(1.5 / side, cell) for cell in cells)
    return tuple(replace(s.transformed(m), origin="placed") for m in moves for s in flower)[:count]


def start_to_ink(browser):
    context = browser.new_context(**DESKTOP)
    with tempfile.TemporaryDirectory() as folder, context:
        began = time.time()
        with Server(Path(folder)) as server:
            window = Window(context, server)
            window.trace(20 + 20j)
            return window.page.evaluate(PAINTED) / 1000 - began


def wheel(window, **event):
    events = [{"clientX": 500, "clientY": 450, **event}] * FRAMES
    frames = window.page.evaluate(FRAMES_OF, ["wheel", events])
    window.press("Shift+1")
    window.page.evaluate(PAINTED)
    return frames


def follow(window, line):
    """Frames while a held mouse goes along a line."""
    window.trace(line[0], pointer="mouse", lift=False)
    spots = window.on_screen(line)
    events = [{"pointerId": 1, "clientX": spot.real, "clientY": spot.imag} for spot in spots]
    return window.page.evaluate(FRAMES_OF, ["pointermove", events])


def measure(at, count):
    window, line = at.window, np.linspace(20 + 100j, 190 + 200j, FRAMES)
    at.new_drawing()
    at.paste(meadow(count))
    window.until("#ink > g")
    print(f"{count} strokes")
    print(f"  reload: {at.seconds(window.reload, '#ink > g'):.2f} s")
    print(f"  frames of a pan: {spread(wheel(window, deltaX=4, deltaY=3))}")
    print(f"  frames of a zoom: {spread(wheel(window, deltaY=-4, ctrlKey=True))}")
    print(f"  frames under the pen: {spread(follow(window, line))}")
    lifted = at.seconds(window.lift, f"#ink > :nth-child({count + 1})")
    print(f"  pen up to fitted stroke: {1000 * lifted:.0f} ms")
    window.press("Control+z")
    window.saved()
    selected = at.seconds(lambda: window.press("Control+a"), "#selection-frame:not([hidden])")
    print(f"  select all: {1000 * selected:.0f} ms")
    print(f"  frames of dragging them all: {spread(follow(window, line)[1:])}")
    print(f"  drop to saved: {at.seconds(window.lift, '#save-state[data-state=saved]'):.2f} s")


def main(counts):
    with studio() as at:
        starts = [start_to_ink(at.context.browser) for _ in range(STARTS)]
        print(f"Start command to ink on the page: {np.median(starts):.2f} s")
        for count in counts:
            measure(at, count)


if __name__ == "__main__":
    main([int(count) for count in sys.argv[1:]] or [100, 1000, 10_000])
