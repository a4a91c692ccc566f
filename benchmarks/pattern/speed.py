"""Patterns and the brush in Chromium, from the user's action to the frame that shows its result.

    python -m benchmarks.pattern.speed first,controls,large,brush MOTIF.svg...

Each motif's example has been learned, and its gallery shown, before the clock starts.
"""

import sys
from pathlib import Path

import numpy as np

from benchmarks.page.journeys import FRAMES_OF
from benchmarks.page.stopwatch import PAINTED, spread, studio
from tests.browser.patterns import settled

LAYOUTS = "Grid", "Half-drop", "Brick", "Hexagonal", "Mirror", "Radial", "Scatter"
GLANCE_MS = 1500  # between two touches of a control
FRAMES = 60
PEN_MM_S = 400  # a brisk stroke

# Notes when the user acts, and when each frame that changes an element has been painted.
WATCH = """([selector, options]) => {
  const painted = %s;
  const element = document.querySelector(selector);
  window.watcher?.disconnect();
  window.frames_ = [];
  window.watcher = new MutationObserver(async () => {
    const frame = { ...element.dataset, children: element.childElementCount, acted: window.acted };
    // A canvas is drawn within a frame, and so is shown by the end of it.
    const { port1, port2 } = new MessageChannel();
    const drawn = new Promise((resolve) => port2.postMessage((port1.onmessage = resolve, null)));
    await (options.attributes ? drawn : painted());
    frames_.push({ ...frame, after: (performance.now() - frame.acted) / 1000 });
  });
  watcher.observe(element, options);
  for (const kind of options.attributes ? ["click", "keydown"] : ["pointerdown", "pointermove"])
    addEventListener(kind, (event) => { window.acted = event.timeStamp; }, true);
}""".replace("%s", PAINTED)


def painted(window, action):
    """Seconds until a new arrangement starts to show and until all of it does, and its motifs."""
    old = window.page.locator("#pattern-view").get_attribute("data-stamp")
    window.page.evaluate(WATCH, ["#pattern-view", {"attributes": True}])
    action()
    window.until(f'#pattern-view[data-stamp]:not([data-stamp=""], [data-stamp="{old}"])')
    settled(window)
    frames = [f for f in window.page.evaluate("frames_") if f.get("stamp", "") not in ("", old)]
    whole = next(frame for frame in frames if frame["motifs"] == frames[-1]["motifs"])
    return frames[0]["after"], whole["after"], int(whole["motifs"])


def opened(at, motif, **design):
    at.new_drawing()
    at.client.edit("pattern", pattern={"design": design})
    at.client.edit("import", svg=motif.read_text())
    at.window.until("#gallery[aria-busy=false] .card path")
    return lambda: at.window.page.get_by_role("tab", name="Pattern").click()


def first(at, motif):
    for layout, size in ("scatter", 11), ("half-drop", 10):
        show = opened(at, motif, layout=layout, size=size, limit=200)
        yield "{3} of {2}: first {0:.2f} s, all {1:.2f} s".format(*painted(at.window, show), layout)


def controls(at, motif):
    window = at.window
    painted(window, opened(at, motif))

    def touch(action):
        window.page.wait_for_timeout(GLANCE_MS)
        return painted(window, action)

    def nudge(label, key):
        return touch(lambda: window.page.get_by_label(label, exact=True).press(key))

    touches = [touch(window.button(name).click) for name in (*LAYOUTS, "Shuffle")]
    touches += [nudge(label, "ArrowLeft") for label in ("Motif size", "Spacing", "Turn range")]
    starts, wholes, counts = zip(*touches, strict=True)
    yield f"{min(counts)} to {max(counts)} motifs: first {spread(starts)}; all {spread(wholes)}"


def large(at, motif):
    show = opened(at, motif, area="sheet", width=1000, height=700, size=18, limit=2000)
    yield "scatter of {2}: first {0:.2f} s, all {1:.2f} s".format(*painted(at.window, show))
    moves = {"pan": {"deltaX": 4, "deltaY": 3}, "zoom": {"deltaY": -4, "ctrlKey": True}}
    for name, event in moves.items():
        events = [{"clientX": 500, "clientY": 450, **event}] * FRAMES
        frames = at.window.page.evaluate(FRAMES_OF, ["wheel", events])
        yield f"{name}: {1 / np.mean(frames):.0f} frames a second; {spread(frames)}"
        settled(at.window)


def brush(at, motif):
    window = at.window
    opened(at, motif)
    window.press("m")
    window.page.wait_for_timeout(GLANCE_MS)
    window.page.evaluate(WATCH, ["#brushed", {"childList": True}])
    along = np.arange(0, 1500, PEN_MM_S / 60)
    window.trace(105 + 148j + (20 + along / 20) * np.exp(1j * along / 60), lift=False)
    window.page.evaluate(PAINTED)
    frames = window.page.evaluate("frames_")
    window.lift()
    window.until("#brushed:empty")
    placed = [s for s in at.client.open(at.client.drawing)["strokes"] if s["origin"] == "placed"]
    made = len({tuple(stroke["groups"]) or stroke["id"] for stroke in placed})
    delays = spread([frame["after"] for frame in frames])
    yield f"{frames[-1]['children']} of {made} motifs shown under the pen: {delays}"


def main(parts, *files):
    measures = [each for each in (first, controls, large, brush) if each.__name__ in parts]
    with studio() as at:
        for motif in map(Path, files):
            for result in (result for measure in measures for result in measure(at, motif)):
                print(f"{motif.stem}: {result}", flush=True)
        assert at.window.errors == []


if __name__ == "__main__":
    main(*sys.argv[1:])
