"""The area that a scatter covers, beside packing the same variations by their bounding circles.

    python -m benchmarks.pattern.packing MOTIF.svg...

The baseline is the same packer, given each variation inside its smallest circle. "Perfect" is the
most that such circles could cover with no small ones between: a honeycomb.
"""

import sys
from pathlib import Path as FilePath

import numpy as np
import shapely

from sketchkin.files.framing import ink_reach
from sketchkin.files.reading import read_file
from sketchkin.geometry import region
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.path import Path
from sketchkin.pattern.arrange import Brief, arrange
from sketchkin.pattern.design import Design
from sketchkin.pattern.motif import Motif
from sketchkin.pattern.silhouette import silhouette
from sketchkin.pattern.stock import Stock
from sketchkin.pattern.supply import Source
from sketchkin.variation.example import Example
from sketchkin.variation.learning import learn
from sketchkin.variation.model import Model

SEEDS = range(3)


def bounding_circle(strokes):
    paths = Bundle.of([path for stroke in strokes for path in stroke.paths])
    lines = shapely.multilinestrings(region.as_lines(paths, 0.01))
    centre = complex(*shapely.minimum_bounding_circle(lines).centroid.coords[0])
    return centre, shapely.minimum_bounding_radius(lines) + max(map(ink_reach, strokes))


def encircled(strokes):
    centre, radius = bounding_circle(strokes)
    corners = centre + radius * np.exp(2j * np.pi * np.arange(64) / 64)
    return (*strokes, Stroke((Path.from_corners(corners, closed=True),), Style(width=1e-3)))


def area(placement, own):
    """Within the outer edge of the motif's own strokes."""
    motif = Motif.of(placement.motif.strokes()[own], 1)
    return silhouette(motif).body.area * placement.scale**2


def covered(source, fillers, own=slice(None)):
    """The mean share of a default tile that is covered, and the placements."""
    designs = [Design(seed=seed, fillers=fillers) for seed in SEEDS]
    placements = [p for design in designs for p in arrange(Brief(design, [source]))]
    ground = sum(design.width * design.height for design in designs)
    return sum(area(placement, own) for placement in placements) / ground, placements


def measure(file):
    strokes = tuple(read_file(file).drawing.visible_strokes())
    example = Example((strokes,))
    vary = Model(example, learn(example)).vary
    outlines = Source(strokes, lambda _: vary, Stock())
    circles = Source(strokes, lambda _: lambda *ask: map(encircled, vary(*ask)), Stock())
    for fillers in True, False:
        ours, placements = covered(outlines, fillers)
        theirs, _ = covered(circles, fillers, slice(-1))
        kind = "with small ones" if fillers else "one size"
        print(f"{file.stem}, {kind}: {ours:.1%}, circles {theirs:.1%}: {ours / theirs:.2f} times")
    pitches = np.array([2 * bounding_circle(p.strokes())[1] for p in placements]) + Design().spacing
    perfect = sum(area(p, slice(None)) for p in placements) / (3**0.5 / 2 * pitches**2).sum()
    print(f"  perfect circles {perfect:.1%}: {ours / perfect:.2f} times")


if __name__ == "__main__":
    for name in sys.argv[1:]:
        measure(FilePath(name))
