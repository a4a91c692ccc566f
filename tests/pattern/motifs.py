"""Motifs to arrange, a quick stand-in for the model, and measuring the ink that was placed."""

from pathlib import Path as FilePath

import numpy as np
import shapely

from sketchkin.files.reading import read_file
from sketchkin.geometry import region
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke, Style
from sketchkin.geometry.outline import width_factor
from sketchkin.geometry.path import Path
from sketchkin.pattern.arrange import Brief, arrange
from sketchkin.pattern.design import Design
from sketchkin.pattern.stock import Stock
from sketchkin.pattern.supply import Source

SAMPLES = FilePath(__file__).resolve().parents[2] / "static" / "samples"
FLATNESS_MM = 0.005
SLACK_MM = 0.02  # what flattening curves and round caps can be out by

T = np.linspace(0, 2 * np.pi, 40)
PETAL = 60 + 60j - 14 * np.cos(T) + 6j * np.sin(T) * (1 + 0.4 * np.cos(T))  # a pen's line


def line(points, closed=False, **style):
    return Stroke((Path.from_corners(np.array(points, complex), closed),), Style(**style))


def ring(centre, radius, **style):
    return line(centre + radius * np.exp(2j * np.pi * np.arange(48) / 48), True, **style)


def sample(name):
    return tuple(read_file(SAMPLES / f"{name}.svg").drawing.strokes)


ZIGZAG = (line([10 * x + 8j * (x % 2) for x in range(9)]),)
BLOB = (line([0, 30, 38 + 18j, 15 + 32j, -6 + 20j], True, fill="#88cc88", colour="#224422"),)
HOOK = (line([40, 0, 40j, 40 + 40j, 40 + 30j], width=3),)  # a neighbour could nest in it
APART = (ring(0, 6), ring(40 + 10j, 3), line([20 - 10j, 20 + 20j]))
UPRIGHT = (line([0, 50j]),)
SHAPES = ZIGZAG, BLOB, HOOK, APART, UPRIGHT


def stretcher(example):
    """Varies by stretching, and by more than the model does."""

    def vary(settings, slots):
        for slot in slots:
            a, b, c, d = settings.deviation * slot.generator().uniform(-0.5, 0.5, 4)
            yield tuple(s.transformed(Affine(1 + a, b, c, 1 + d)) for s in example.drawings[0])

    return vary


def brief(*drawings, guides=(), learn=stretcher, **design):
    stock = Stock()
    sources = [Source(strokes, learn, stock) for strokes in drawings]
    return Brief(Design(**{"width": 100, "height": 80, "size": 22} | design), sources, guides)


def arranged(*drawings, **options):
    asked = brief(*drawings, **options)
    return asked, list(arrange(asked))


def ink(strokes):
    """All that the strokes paint, worked out without the silhouettes that layouts use."""
    parts = []
    for stroke in strokes:
        if stroke.style.fill:
            parts.append(region.filled_region(stroke, FLATNESS_MM))
        lines = region.as_lines(Bundle.of(stroke.paths), FLATNESS_MM)
        for path, each in zip(stroke.paths, lines, strict=True) if stroke.style.colour else ():
            swell = 1 if path.pressure is None else width_factor(path.pressure.max())
            parts.append(each.buffer(swell * stroke.style.width / 2, quad_segs=4))
    return shapely.union_all(parts)


def least_gap(asked, placements):
    """Between any two motifs, or a motif and its own repeat, up to a little over the spacing."""
    design = asked.design
    inks = np.array([ink(placement.strokes()) for placement in placements])
    steps = (-1, 0, 1) if design.area == "tile" else (0,)
    least, tree = design.spacing + 1.0, shapely.STRtree(inks)
    for shift in [(x * design.width, y * design.height) for x in steps for y in steps]:
        moved = shapely.transform(inks, lambda points, shift=shift: points + shift)
        a, b = tree.query(moved, "dwithin", least)
        other = (a != b) | any(shift)
        least = shapely.distance(moved[a[other]], inks[b[other]]).min(initial=least)
    return least
