"""Small drawings, and exports read back by svgelements, which shares no code with the product."""

import io
from typing import NamedTuple

import numpy as np
import shapely
import svgelements

from sketchkin.files.cutting.checks import checked
from sketchkin.files.exporting import export, laid_out
from sketchkin.files.reading import read_svg
from sketchkin.files.settings import Settings
from sketchkin.geometry.drawing import Drawing, Page, Stroke
from sketchkin.geometry.path import Path
from tests.files.rules import svg

PAGE = 'width="200mm" height="200mm" viewBox="0 0 200 200"'
CUT, SCORE, ENGRAVE = "#ff0000", "#0000ff", "#000000"


def drawn(*parts, root=PAGE):
    """A drawing of elements, or of path data, which is drawn as a black line."""
    body = "".join(part if part.startswith("<") else f'<path d="{part}"/>' for part in parts)
    return read_svg(svg(f'<g fill="none" stroke="black">{body}</g>', root)).drawing


def box(x, y, side):
    return f"M{x} {y}h{side}v{side}h{-side}Z"


def circle(x, y, radius):
    return f'<circle cx="{x}" cy="{y}" r="{radius}"/>'


def shape(data, colour="black", more=""):
    return f'<path d="{data}" fill="{colour}" stroke="none" {more}/>'


def scribbles(seed, count=12):
    """Seeded lines, curves and loops on a page of 200 mm, some coarse and some dense and shaky."""
    rng, paths = np.random.default_rng(seed), []
    for _ in range(count):
        size, step = rng.choice([3, 8, 60]), rng.choice([0.03, 0.3, 1])
        turns = np.cumsum(rng.normal(rng.normal(0, 0.1), rng.choice([0.01, 0.1, 1]), size))
        points = np.cumsum(np.exp(1j * turns)) * step * (6 if size < 60 else 1)
        points += complex(*rng.uniform(70, 130, 2))
        handles = rng.choice([0, 0.3]) * np.gradient(points)
        paths.append(Path(points, -handles, handles, closed=rng.random() < 0.3))
    return Drawing(tuple(Stroke((path,)) for path in paths), Page(200, 200))


class Track(NamedTuple):
    line: shapely.LineString
    closed: bool
    colour: str


def read_back(content):
    tracks = []
    for element in svgelements.SVG.parse(io.BytesIO(content), ppi=96, reify=False).elements():
        if isinstance(element, svgelements.Path):
            # svgelements' millimetre is a little off: 0.0393701 inch.
            scale, points = 1 / (96 * 0.0393701), []
            for part in element.segments()[1:]:
                curved = isinstance(part, svgelements.CubicBezier)
                points += list(part.npoint(np.linspace(0, 1, 65 if curved else 2)))
            line = shapely.LineString(np.array(points) * scale)
            closed = isinstance(element[-1], svgelements.Close)
            tracks.append(Track(line, closed, element.stroke.hexrgb))
    return tracks


def run(drawing, preset="laser", **settings):
    """What the machine would do, in order."""
    return read_back(export(drawing, Settings(preset=preset, **settings)))


def length(tracks):
    return sum(track.line.length for track in tracks)


def bounds(tracks):
    return shapely.total_bounds([track.line for track in tracks]).tolist()


def pieces(tracks):
    lines = shapely.union_all([track.line for track in tracks if track.colour == CUT])
    return list(shapely.polygonize([lines]).geoms)


def centrelines(drawing):
    flat = (path.flatten(0.0005) for stroke in drawing.strokes for path in stroke.paths)
    return [shapely.LineString(np.column_stack([line.real, line.imag])) for line in flat]


def strays(lines, others):
    """How far the lines get from the nearest of the others."""
    points = shapely.get_coordinates([shapely.segmentize(x, 0.2) for x in lines if x.length])
    rows = [shapely.get_coordinates(other) for other in others]
    segments = shapely.linestrings(np.concatenate([np.stack([r[:-1], r[1:]], 1) for r in rows]))
    return (
        shapely.STRtree(segments)
        .query_nearest(shapely.points(points), return_distance=True)[1]
        .max()
    )


def problems(drawing, preset="laser", **settings):
    settings = Settings(preset=preset, **settings)
    _, found, job = laid_out(drawing, settings)
    return {problem.kind: problem for problem in found + (checked(job, settings) if job else [])}
