"""One table of every feature's time, in the page and on the command line, at three sizes.

    python -m benchmarks.features SKETCHES.ndjson [FEATURE...]

The inputs are made from the file's drawings, which are in the raw format of Quick, Draw!.
"""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.page import journeys
from benchmarks.page.inputs import Inputs
from benchmarks.page.stopwatch import studio


def vary(inputs, count):
    yield "vary", [inputs.svg(count), "--out", "varied"]


def recognize(inputs, count):
    yield "recognize", [inputs.ink(count)]


def export(inputs, count):
    file = inputs.svg(count)
    for suffix in "svg", "dxf", "pdf", "png":
        yield f"export to {suffix.upper()}", [file, "--out", f"cut.{suffix}"]


def pattern(inputs, side_mm):
    yield "pattern", [inputs.svg(10), "--size", f"{side_mm}x{side_mm}mm", "--out", "tile.svg"]


def scan(inputs, megapixels):
    file = inputs.picture(megapixels)
    yield "split", [file]
    yield "trace", [file, "--out", "traced"]


# The last size is ten times the middle one: for a tile, ten times its area.
FEATURES = {
    "Canvas": ("strokes", (100, 1000, 10_000), journeys.canvas, None),
    "Variations": ("strokes", (10, 100, 1000), journeys.variations, vary),
    "Shapes": ("strokes", (10, 100, 1000), journeys.shapes, recognize),
    "Files": ("strokes", (100, 1000, 10_000), journeys.files, export),
    "Patterns": ("mm square", (200, 500, 1580), journeys.patterns, pattern),
    "Paper": ("MP", (1, 6, 60), journeys.paper, scan),
}


def command_seconds(name, arguments, folder):
    command = [sys.executable, "-m", "sketchkin", name, *map(str, arguments)]
    began = time.perf_counter()
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - began


def measure(at, inputs, sizes, journey, commands):
    rows = defaultdict(list)
    for size in sizes:
        at.new_drawing()
        for step, seconds in journey(at, inputs, size):
            rows[step].append(seconds)
        at.new_drawing()  # which ends whatever the server was still doing for the last
        for step, arguments in commands(inputs, size) if commands else ():
            name, *rest = step.split()
            label = " ".join([f"`sketchkin {name}`", *rest])
            rows[label].append(command_seconds(name, arguments, inputs.folder))
    return rows


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def main(file, *names):
    print_row("", "small", "large", "ten times that")
    print_row("---", *["--:"] * 3)
    with tempfile.TemporaryDirectory() as folder, studio() as at:
        inputs = Inputs(Path(file), Path(folder))
        for name in names or FEATURES:
            unit, sizes, *ways = FEATURES[name]
            print_row(f"**{name}**", *(f"**{size:,} {unit}**" for size in sizes))
            for step, times in measure(at, inputs, sizes, *ways).items():
                print_row(step, *(f"{s:.1f} s" if s >= 1 else f"{1000 * s:.0f} ms" for s in times))
        assert at.window.errors == []


if __name__ == "__main__":
    main(*sys.argv[1:])
