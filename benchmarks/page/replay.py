"""Real drawings, replayed as pen events, from ink to an exported file.

    python -m benchmarks.page.replay SKETCHES.ndjson [FIRST LAST]

The file is in the raw format of Quick, Draw!. Each sample takes a frame, about as it did when it
was drawn; the pauses between strokes are left out.
"""

import sys
from pathlib import Path

import numpy as np
import shapely

from benchmarks.page.inputs import read_sketches
from benchmarks.page.stopwatch import VARIED, spread, studio
from sketchkin.files.reading import read_svg

SIZE_MM = 170
CORNER = 20 + 30j
PEN_MM = 0.8


def gaps_mm(lines, svg):
    """How far each sample lies from the middle of the exported line, whose edges the file has."""
    paths = [path for stroke in read_svg(svg).drawing.strokes for path in stroke.paths]
    edges = [path.flatten(0.01) for path in paths]
    ink = shapely.MultiLineString([np.c_[edge.real, edge.imag] for edge in edges])
    samples = np.concatenate(lines)
    return np.maximum(
        shapely.distance(shapely.points(samples.real, samples.imag), ink) - PEN_MM / 2, 0
    )


def replay(at, lines):
    window = at.window
    at.new_drawing()
    window.page.get_by_label("Steadying").fill("0")
    for line in lines[:-1]:
        window.trace(line)
    window.trace(lines[-1], lift=False)
    count = f"{len(lines)} stroke" + "s" * (len(lines) > 1)

    def lift():
        window.lift()
        window.page.locator("#example-size").get_by_text(count, exact=True).wait_for()

    varied = at.seconds(lift, VARIED)
    window.button("Export").click()
    files = []
    exported = at.seconds(lambda: files.append(window.download(window.button("Download"))), "body")
    assert len(read_svg(files[0][1]).drawing.strokes) == len(lines)
    window.press("Escape")
    return varied, exported, gaps_mm(lines, files[0][1])


def main(file, *span):
    sketches = read_sketches(Path(file))[slice(*map(int, span or [sys.maxsize]))]
    with studio() as at:
        pixels_in_mm = abs(np.diff(at.window.on_screen([0, 1]))[0])
        results = [replay(at, [SIZE_MM * p + CORNER for p in lines]) for lines in sketches]
        assert at.window.errors == []
    varied, exported, gaps = zip(*results, strict=True)
    off = np.percentile(np.concatenate(gaps) * pixels_in_mm, [99, 99.9])
    print(f"{len(results)} drawings reached a file with all their strokes")
    print(f"  pen up to sixteen on screen: {spread(varied)}")
    print(f"  Download to file: {spread(exported)}")
    print("  samples from the exported line: p99 {:.2f} px, p99.9 {:.2f}".format(*off))


if __name__ == "__main__":
    main(*sys.argv[1:])
