"""From ink to sixteen variations on screen, and from a slider's movement to the repainted gallery.

python -m benchmarks.page.gallery DRAWING.svg...
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.page.stopwatch import PAINTED, VARIED, spread, studio
from sketchkin.files.reading import read_file

JUMPS = 0.14, 0.28, 0.42, 0.64, 0.78, 0.92  # too far apart for any to be made ahead
DRAG_FRAMES = 30
SIZES = 15, 55, 100_000  # the most strokes in each class of drawing

SLIDE = f"""async (values) => {{
  const [slider, gallery] = ["#deviation", "#gallery"].map((id) => document.querySelector(id));
  let [moved, changed, repaints] = [0, false, 0];
  const watcher = new MutationObserver(() => {{ changed = true; }});
  watcher.observe(gallery, {{ subtree: true, attributeFilter: ["d"] }});
  for (const value of values) {{
    if (moved) await new Promise(requestAnimationFrame);
    [repaints, changed] = [repaints + changed, false];
    moved = performance.timeOrigin + performance.now();
    slider.value = value;
    slider.dispatchEvent(new Event("input"));
  }}
  await new Promise((resolve) => {{
    const look = () => gallery.ariaBusy === "false" && resolve(done.disconnect());
    const done = new MutationObserver(look);
    done.observe(gallery, {{ attributeFilter: ["aria-busy"] }});
  }});
  watcher.disconnect();
  return [((await ({PAINTED})()) - moved) / 1000, repaints];
}}"""


def main(files):
    random = np.random.default_rng(0)
    figures = defaultdict(lambda: defaultdict(list))
    with studio() as at:
        slide = at.window.page.evaluate
        for file in files:
            strokes = read_file(file).drawing.strokes
            row = figures[next(size for size in SIZES if len(strokes) <= size)]
            at.new_drawing()
            row["learn"].append(at.seconds(lambda s=strokes: at.paste(s), VARIED))
            for value in random.permutation(JUMPS):
                row["jump"].append(slide(SLIDE, [value])[0])
            lag, repaints = slide(SLIDE, (0.2 + 0.02 * np.arange(DRAG_FRAMES)).tolist())
            row["drag"].append(lag)
            row["repaints"].append(repaints)

    for size, row in sorted(figures.items()):
        print(f"{len(row['learn'])} drawings of up to {size} strokes")
        print(f"  edit to sixteen on screen: {spread(row['learn'])}")
        print(f"  slider jump to repainted gallery: {spread(row['jump'])}")
        print(f"  end of a drag to repainted gallery: {spread(row['drag'])}")
        print(
            f"  repaints in a drag of {DRAG_FRAMES} frames: median {np.median(row['repaints']):.0f}"
        )
    learning = [seconds for row in figures.values() for seconds in row["learn"]]
    print(f"All: edit to sixteen on screen: {spread(learning)}")


if __name__ == "__main__":
    main(map(Path, sys.argv[1:]))
