"""Each feature as a user meets it in the page. A journey yields its steps' names and seconds."""

import numpy as np
from msgspec.structs import replace

from benchmarks.page.gallery import SLIDE
from benchmarks.page.stopwatch import PAINTED, VARIED

FRAMES = 40
SAVED = "#save-state[data-state=saved]"
PREVIEWED = "#export-dialog[open][aria-busy=false]"
ARRANGED = "#pattern-panel[data-busy=false] #pattern-status[aria-busy=false]"
RING = 105 + 150j + 40 * np.exp(1j * np.linspace(0, 2 * np.pi, 30))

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


def canvas(at, inputs, count):
    window, line = at.window, np.linspace(20 + 100j, 190 + 200j, FRAMES)
    _fill(at, inputs, count)
    yield "reload", at.seconds(window.reload, "#ink > g")
    yield "a frame of a pan", _wheel(window, deltaX=4, deltaY=3)
    yield "a frame of a zoom", _wheel(window, deltaY=-4, ctrlKey=True)
    yield "a frame under the pen", _follow(window, line)
    yield "pen up to fitted stroke", at.seconds(window.lift, f"#ink > :nth-child({count + 1})")
    yield "undo", at.seconds(lambda: window.press("Control+z"), SAVED)
    window.press("e")
    yield "erase at a point", at.seconds(lambda: window.trace(line[FRAMES // 2]), SAVED)
    yield "select all", at.seconds(lambda: window.press("Control+a"), "#selection-size")
    yield "a frame of dragging all", _follow(window, line)
    yield "drop to saved", at.seconds(window.lift, SAVED)


def variations(at, inputs, count):
    window, strokes = at.window, inputs.strokes(count)
    yield "ink to sixteen on screen", at.seconds(lambda: at.paste(strokes[1:]), VARIED)

    def one_more():
        at.paste(strokes[:1])
        window.until("#gallery[aria-busy=true]")

    yield "one more stroke to sixteen", at.seconds(one_more, VARIED)
    jumps = [window.page.evaluate(SLIDE, [value])[0] for value in (0.3, 0.7, 0.6)]
    yield "slider to repainted gallery", np.median(jumps)
    yield "new set", at.seconds(lambda: window.press("n"), VARIED)
    window.button("Variation 1").click()
    yield "add one to the page", at.seconds(lambda: window.press("Enter"), SAVED)


def shapes(at, inputs, count):
    window = at.window
    _fill(at, inputs, count)
    window.trace(RING, lift=False)
    yield "pen up to named shape", at.seconds(window.lift, "#chip:not([hidden])")
    yield "snap", at.seconds(lambda: window.press("s"), SAVED)
    window.press("Control+a")
    yield "tidy all", at.seconds(lambda: window.press("Shift+S"), ".toast")


def files(at, inputs, count):
    window, file = at.window, inputs.svg(count)
    yield "import", at.seconds(lambda: _choose(window, file), f"#ink > :nth-child({count})")
    yield "export preview", at.seconds(lambda: window.press("Control+e"), PREVIEWED)
    laser = window.page.get_by_label("Laser", exact=True)
    yield "laser preview", at.seconds(laser.check, PREVIEWED)
    yield "laser file", at.seconds(lambda: window.download(window.button("Download")), "body")


def patterns(at, inputs, side_mm):
    window = at.window
    at.paste(inputs.strokes(10))
    window.varied()
    at.client.edit("pattern", pattern={"design": {"width": side_mm, "height": side_mm}})
    yield "open to painted tile", at.seconds(lambda: window.press("t"), ARRANGED)
    yield "shuffle", at.seconds(window.button("Shuffle").click, ARRANGED)
    yield "a frame of a pan", _wheel(window, deltaX=4, deltaY=3)
    yield "export preview", at.seconds(window.button("Export pattern").click, PREVIEWED)
    yield "SVG file", at.seconds(lambda: window.download(window.button("Download")), "body")


def paper(at, inputs, megapixels):
    window, file = at.window, inputs.picture(megapixels)
    yield "picture to boxes", at.seconds(lambda: _choose(window, file), "#scan-boxes .pick")
    window.until("#scan-preview[aria-busy=false] path")
    window.button("Drawing 2").click()
    yield "one of them to sixteen on screen", at.seconds(window.button("Vary").click, VARIED)


def _fill(at, inputs, count):
    """With placed ink, which is not learned."""
    at.paste([replace(stroke, origin="placed") for stroke in inputs.strokes(count)])
    at.window.until("#ink > g")


def _choose(window, file):
    window.page.set_input_files("#import-chooser", file)


def _wheel(window, **event):
    seconds = _frame(window, "wheel", [{"clientX": 500, "clientY": 450, **event}] * FRAMES)
    window.press("Shift+1")
    window.page.evaluate(PAINTED)
    return seconds


def _follow(window, line):
    """A held mouse goes along a line."""
    window.trace(line[0], pointer="mouse", lift=False)
    events = [
        {"pointerId": 1, "clientX": p.real, "clientY": p.imag} for p in window.on_screen(line)
    ]
    return _frame(window, "pointermove", events)


def _frame(window, kind, events):
    return np.percentile(window.page.evaluate(FRAMES_OF, [kind, events]), 90)
