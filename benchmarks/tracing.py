"""Trace photographed sketches back: `python -m benchmarks.tracing FOLDER_OF_SVG`.

Each sketch is drawn on paper, photographed with shadow and noise, saved as JPEG, and then read,
cleaned, split and traced. The baseline thresholds the same cleaned picture, thins it, and gives a
path for each branch of the skeleton.
"""

import time
from pathlib import Path

import click
import numpy as np
from skimage.morphology import skeletonize

from sketchkin.files.reading import read_file
from sketchkin.geometry.affine import Box
from sketchkin.scan.cleaning import clean
from sketchkin.scan.drawings import split_sheet
from sketchkin.scan.picture import read_picture
from sketchkin.scan.raster import blots, grow
from sketchkin.scan.tracing import trace  # noqa: F401 (so that no timing includes its import)
from tests.scan.paper import blank, drawn, photographed, saved, share_near

SIDE = 1400
RING = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def branches(ink):
    """The number of paths that a skeleton has when it is cut at each junction."""
    skeleton = skeletonize(ink > 0).view(np.uint8)
    ring = [np.roll(skeleton, step, (0, 1)) for step in RING]
    arms = sum(a & (1 - b) for a, b in zip(ring, ring[1:] + ring[:1], strict=True))
    return len(blots(skeleton & (1 - grow(skeleton & (arms > 2), 1))).areas) - 1


def lines_of(file):
    return [p.flatten(0.01) for s in read_file(file).drawing.strokes for p in s.paths]


def placed(lines, centre, size):
    box = Box.around(np.concatenate(lines))
    return [(line - box.centre) * size / box.size + centre for line in lines]


def measure(file, size, pen, seed):
    lines = placed(lines_of(file), SIDE / 2 * (1 + 1j), size)
    photo = saved(photographed(drawn(blank(SIDE, SIDE), lines, pen), seed), "JPEG", quality=85)
    start = time.process_time()
    split = split_sheet(clean(read_picture(photo)))
    strokes = [stroke for drawing in split.trace_all() for stroke in drawing]
    seconds = time.process_time() - start
    scale = split.sheet.picture.mm_per_pixel
    traced = [path.flatten(0.01) / scale for stroke in strokes for path in stroke.paths]
    return (
        share_near(lines, traced, size / 100),
        share_near(traced, lines, size / 100) if traced else 0,
        len(strokes) / len(lines),
        branches(split.ink) / len(lines),
        seconds,
    )


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--size", default=1000, help="The drawing's size in pixels.")
@click.option("--pen", default=5, help="The pen's width in pixels.")
def main(folder, size, pen):
    files = sorted(folder.glob("*.svg"))
    table = np.array([measure(file, size, pen, seed) for seed, file in enumerate(files)])
    found, true, strokes, baseline, seconds = table.T
    for name, shares in ("ink that was traced", found), ("trace that lies on ink", true):
        worst = f"{shares.min():.1%} ({files[shares.argmin()].name})"
        print(f"{name}: mean {shares.mean():.2%}, worst {worst}")
    print(f"sketches at 98% both ways: {(table[:, :2].min(axis=1) >= 0.98).sum()} of {len(files)}")
    print(f"strokes, in times the original's: median {np.median(strokes):.2f}")
    print(f"the same for a plain skeleton: median {np.median(baseline):.2f}")
    print(f"CPU seconds from file to strokes: median {np.median(seconds):.2f}")


if __name__ == "__main__":
    main()
