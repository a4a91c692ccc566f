"""From pen-up to the chip, in Chromium.

    python -m benchmarks.recognition.chip FOLDER

Real shapes and symbols are drawn in turn, on an empty page and then on a full one with 50 symbols
taught. Only a drawing's last stroke is timed, and only if it brings the chip.
"""

import numpy as np
from msgspec.structs import replace

from benchmarks.page.inputs import Inputs
from benchmarks.page.stopwatch import PAINTED, spread, studio
from benchmarks.recognition import data
from sketchkin.geometry.bezier import xy

DRAWINGS = 60
STROKES = 2000
SYMBOLS = 50
EXAMPLES = 3
SIZE_MM = 35
PATIENCE_MS = 300

# Both ends of a span are stamped in the page: the input's own time, and the change to the chip.
WATCH = f"""() => {{
  const chip = document.querySelector("#chip");
  window.addEventListener("pointerup", ({{ timeStamp }}) => {{
    window.span = new Promise((resolve) => {{
      const watcher = new MutationObserver(async () => {{
        if (chip.hidden) return;
        watcher.disconnect();
        const shown = performance.now();
        const painted = (await ({PAINTED})()) - performance.timeOrigin;
        resolve([shown, painted].map((time) => (time - timeStamp) / 1000));
      }});
      watcher.observe(chip, {{ attributeFilter: ["hidden", "data-state"] }});
      setTimeout(() => chip.hidden && resolve(watcher.disconnect()), {PATIENCE_MS});
    }});
  }}, true);
}}"""

# A few samples a frame. The protocol's own input takes a frame for each one.
GLIDE = """async (spots) => {
  const canvas = document.querySelector("#canvas");
  for (const [index, [clientX, clientY]] of spots.entries()) {
    canvas.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX, clientY }));
    if (index % Math.ceil(spots.length / 6) === 0) await new Promise(requestAnimationFrame);
  }
}"""


def draw(window, lines):
    """The seconds until the chip has its words and until it is painted, or None for no chip."""
    for line in lines:
        spots = window.on_screen(line)
        window.page.mouse.move(*xy(spots[:1])[0])
        window.page.mouse.down()
        window.page.evaluate(GLIDE, xy(spots).tolist())
        window.page.mouse.move(*xy(spots[-1:])[0])
        window.page.mouse.up()
    return window.page.evaluate("window.span")


def measure(window, name, inks):
    window.page.evaluate(WATCH)
    spots = [complex(30 + 50 * (i % 4), 30 + 50 * (i // 4 % 5)) for i in range(len(inks))]
    spans = [
        draw(window, data.placed(ink, at, SIZE_MM)) for ink, at in zip(inks, spots, strict=True)
    ]
    shown, painted = np.transpose([span for span in spans if span])
    data.row(name, f"{len(shown)} of {len(inks)}", spread(shown), spread(painted))


def symbols(folder):
    """The inks of one writer's icons and another's gestures, then of some laid on their sides."""
    kinds = [
        [sample.lines for sample in samples]
        for name in ("icons", "multistroke")
        for samples in next(iter(data.by_writer(data.load(folder, name)).values())).values()
    ]
    turned = [[[1j * line for line in ink] for ink in kind] for kind in kinds]
    return (kinds + turned)[:SYMBOLS]


def main():
    folder, rng = data.folder_argument(__doc__), np.random.default_rng(0)
    shapes, kinds = data.load(folder, "shapes"), symbols(folder)
    inks = [shapes[i].lines for i in rng.permutation(len(shapes))[:DRAWINGS]]
    full = Inputs(folder / "timed-sketches.ndjson", None).strokes(STROKES)
    with studio() as at:
        data.heading("page", "chips", "pen-up to chip", "and painted")
        at.new_drawing()
        measure(at.window, "empty", inks)

        at.new_drawing()
        for index, kind in enumerate(kinds):
            examples = [[xy(line).tolist() for line in ink] for ink in kind[:EXAMPLES]]
            at.client.call("teach", symbol=str(index), name=str(index), add=examples)
        at.window.reload()
        at.paste([replace(stroke, origin="placed") for stroke in full])
        at.window.until("#ink > g")
        inks[::2] = [kinds[i][EXAMPLES] for i in rng.permutation(SYMBOLS)[: DRAWINGS // 2]]
        measure(at.window, f"{STROKES:,} strokes, {SYMBOLS} symbols", inks)


if __name__ == "__main__":
    main()
