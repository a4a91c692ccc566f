"""`sketchkin export` beside vpype's `read linemerge linesort write`, each as a whole command.

    python -m benchmarks.export PATH/TO/vpype [--sketches FOLDER] [--strokes 100 1000 10000]

vpype lives in an environment of its own. The inputs are seeded, and their pages grow with the
number of strokes. Travel is the sum of the moves between paths, read from the written files.
"""

import argparse
import itertools
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from sketchkin.files.reading import read_file
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Drawing, Page, Stroke, Style, bounds
from sketchkin.geometry.fit import Ink, fit_paths
from sketchkin.geometry.path import Path as Line

AREA_EACH_MM2 = 150
SKETCH_MM = 40


def wandering(count, rng):
    """Smooth lines about 25 mm long, sampled every 0.4 mm. One in five is a loop."""
    side = np.sqrt(count * AREA_EACH_MM2)
    for index in range(count):
        start = complex(*rng.uniform(0, side, 2)) + 30 + 30j
        if index % 5:
            turns = rng.uniform(0, 7) + np.cumsum(np.cumsum(rng.normal(0, 0.012, 64)))
            yield Ink(start + np.cumsum(0.4 * np.exp(1j * turns)))
        else:
            t = np.linspace(0, 2 * np.pi, 64, endpoint=False)
            radius = rng.uniform(2, 6) * (1 + 0.15 * np.sin(3 * t + rng.uniform(0, 7)))
            yield Ink(start + radius * np.exp(1j * t), closed=True)


def polylines(count, rng):
    return [Line.from_corners(ink.points, ink.closed) for ink in wandering(count, rng)]


def curves(count, rng):
    return fit_paths(list(wandering(count, rng)), 0.1)


def sketches(folder):
    """Real drawings' raw pointer samples, turned at random and set out on a grid."""
    drawings = [read_file(file).drawing.strokes for file in sorted(folder.glob("*.svg"))]

    def tiled(count, rng):
        columns, paths = int(np.sqrt(count / np.mean([len(d) for d in drawings]))) + 1, []
        for cell, strokes in enumerate(itertools.cycle(drawings)):
            box = bounds(strokes)
            turn = SKETCH_MM / box.size * np.exp(1j * rng.uniform(0, 7))
            middle = 1.2 * SKETCH_MM * (complex(*divmod(cell, columns)) + 1 + 1j)
            place = Affine.similarity(turn, middle - turn * box.centre)
            paths += [path.transformed(place) for stroke in strokes for path in stroke.paths]
            if len(paths) >= count:
                return paths[:count]
        return paths

    return tiled


def as_file(paths):
    strokes = tuple(Stroke((path,), Style("#000000")) for path in paths)
    box = bounds(strokes)
    return artwork_svg(replace(Drawing(strokes), page=Page(box.right + 10, box.bottom + 10)))


def travel(file):
    ends = Bundle.of_strokes(read_file(file).drawing.strokes)[0].ends
    return np.abs(ends[1:, 0] - ends[:-1, 1]).sum()


def measured(command, out, runs):
    """The best time, the travel and the size."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        subprocess.run([*command, out], check=True, capture_output=True)
        seconds.append(time.perf_counter() - start)
    return np.array([min(seconds), travel(out), out.stat().st_size])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("vpype")
    parser.add_argument("--sketches", type=Path, help="a folder of SVG drawings")
    parser.add_argument("--strokes", type=int, nargs="+", default=[100, 1000, 10_000])
    arguments = parser.parse_args()
    kinds = {"curves": curves, "polylines": polylines}
    if arguments.sketches:
        kinds["sketches"] = sketches(arguments.sketches)

    print("input      strokes  tool      seconds  travel mm      bytes   of vpype's")
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "in.svg"), Path(folder, "out.svg")
        ours = [sys.executable, "-m", "sketchkin", "export", source, "--preset"]
        commands = {
            "vpype": [arguments.vpype, "read", source, "linemerge", "linesort", "write"],
            "plotter": [*ours, "plotter", "--out"],
            "laser": [*ours, "laser", "--out"],
        }
        for (kind, make), count in itertools.product(kinds.items(), arguments.strokes):
            source.write_bytes(as_file(make(count, np.random.default_rng(count))))
            results = {}
            for tool, command in commands.items():
                results[tool] = measured(command, out, runs=3 if count < 1000 else 1)
                seconds, moved, size = results[tool]
                shares = " ".join(f"{share:.2f}" for share in results[tool] / results["vpype"])
                row = f"{kind:10}{count:8,}  {tool:8}{seconds:9.2f}{moved:11,.0f}{size:11,.0f}"
                print(f"{row}   {shares}", flush=True)


if __name__ == "__main__":
    main()
