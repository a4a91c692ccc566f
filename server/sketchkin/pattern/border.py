"""Motifs in single file along a path, bent to follow it."""

import cmath
from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace
from scipy.ndimage import gaussian_filter1d

from sketchkin.geometry import bezier, polyline
from sketchkin.geometry.affine import Affine, Box
from sketchkin.geometry.bezier import Points, from_xy, unit, xy
from sketchkin.geometry.path import Path
from sketchkin.pattern.design import Design
from sketchkin.pattern.field import FLATNESS_MM, Field, check_count
from sketchkin.pattern.lattice import SQUARE, breadths, poses
from sketchkin.pattern.motif import UNITS, Motif, origin_of
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.silhouette import silhouette
from sketchkin.pattern.supply import Supply

SAMPLES = 32  # of the path, in one motif's length
ROUNDING = 1.1  # of the border's breadth. A tighter corner would fold its inner edge
MAX_STRETCH = 1.6
THROUGH = 0.6  # of a motif's width: a line whose ends are this far apart runs through it
STEEPEST = 0.35  # levelling a steeper one would skew the motif
PIECE = 8.0  # units: a curve is bent in pieces no longer than this


def border(field: Field, supply: Supply) -> Iterator[Placement]:
    design, pose = field.design, poses(field.design)
    length, breadth = breadths(design, supply, SQUARE).tolist()
    paths = [path for stroke in field.guides for path in stroke.paths]
    lines = [path.flatten(FLATNESS_MM) for path in paths]
    check_count(sum(map(polyline.length, lines)) / (length + design.spacing))
    largest = max(supply.scales.values())

    for path, line in zip(paths, lines, strict=True):
        if polyline.length(line) < length / 2:
            continue
        track = _track(line, path.closed, length / SAMPLES, ROUNDING * breadth)
        for spine in _spines(track, path.closed, length, breadth, design.spacing):
            deviation = field.deviations(spine[[SAMPLES // 2]]).item()
            (source, motif), (size, turn) = supply.take(deviation), next(pose)
            scale = supply.scales[source] * size
            at = complex(spine[SAMPLES // 2])
            placement = Placement(motif, source, deviation, at.real, at.imag, scale, turn)
            if design.bend:
                # At no spacing the motifs must meet end to end, whatever their size.
                share = scale / largest if design.spacing else 1
                stretch = tuple(xy(_middle(spine, share) - at).round(4).ravel().tolist())
                yield bent(replace(placement, spine=stretch), motif, design)
            else:
                yield _along(placement, spine[-1] - spine[0])


def bent(placement: Placement, motif: Motif, design: Design) -> Placement:
    """Put a straight motif on the placement's spine."""
    spine = from_xy(np.reshape(placement.spine, (-1, 2))) / placement.scale
    length = polyline.length(spine)
    laying, stretch = _laying(motif, cmath.rect(1, placement.turn), length, not design.spacing)
    along = polyline.arc_lengths(spine) - length / 2
    headings = unit(np.gradient(spine, edge_order=2))

    def bend(points: Points) -> Points:
        x = points.real * stretch
        beyond = x - x.clip(along[0], along[-1])
        heading = np.interp(x, along, headings)
        return np.asarray(np.interp(x, along, spine) + heading * (beyond + 1j * points.imag))

    def bend_path(path: Path) -> Path:
        fine = _subdivided(path.transformed(laying))
        # The same difference on both sides of an anchor keeps a smooth joint smooth.
        handles = np.array([fine.handles_in, fine.handles_out])
        arriving, leaving = (bend(fine.anchors + handles) - bend(fine.anchors - handles)) / 2
        return Path(bend(fine.anchors), arriving, leaving, fine.closed, fine.pressure)

    strokes = [replace(s, paths=tuple(map(bend_path, s.paths))) for s in motif.strokes()]
    # A motif is centred, so the placement moves to where that centre is, and the spine stays.
    shift = origin_of(strokes) * placement.scale
    rest = tuple(xy(spine * placement.scale - shift).ravel().tolist())
    at = placement.at + shift
    return replace(placement, motif=Motif.of(strokes, 1), x=at.real, y=at.imag, spine=rest)


def _laying(motif: Motif, turn: complex, length: float, joined: bool) -> tuple[Affine, float]:
    """The map that centres a motif on the x axis, and the stretch that fits it to `length`.

    Where a line runs through the motif from side to side, its ends go on the axis. Then it runs
    on from one variation to the next, however their heights differ.
    """
    box = Box.around(silhouette(motif).hull * turn)
    lines = [path for stroke in motif.strokes() for path in stroke.paths if not path.closed]
    ends = [(turn * line.anchors[[0, -1]]).tolist() for line in lines]
    start, end = max(ends, key=lambda pair: abs((pair[1] - pair[0]).real), default=(0j, 0j))
    chord, middle = end - start, (start + end) / 2
    stretch = min(length / box.width, MAX_STRETCH)
    if abs(chord.real) < max(THROUGH * box.width, abs(chord.imag) / STEEPEST):
        return Affine.similarity(turn, -box.centre), stretch
    slope = chord.imag / chord.real
    x, stretch = (middle.real, length / abs(chord.real)) if joined else (box.centre.real, stretch)
    a, b, y = turn.real, turn.imag, middle.imag - slope * middle.real
    return Affine(a, b - slope * a, -b, a + slope * b, -x, -y), stretch


def _along(placement: Placement, chord: complex) -> Placement:
    """Turn a straight motif to lie along its chord."""
    hull = silhouette(placement.motif).hull * cmath.rect(placement.scale, placement.turn)
    box, heading = Box.around(hull), cmath.phase(chord)
    fit = float(np.clip(abs(chord) / box.width, 0.5, 1))
    at = placement.at - box.centre * cmath.rect(fit, heading)
    return replace(placement, x=at.real, y=at.imag, turn=placement.turn + heading, fit=fit)


def _track(line: Points, closed: bool, step: float, rounding: float) -> Points:
    """The line with its corners rounded, running so that a motif's top points up or outward."""
    clockwise = (line[:-1].conj() * line[1:]).imag.sum() >= 0
    forward = clockwise if closed else line[-1].real >= line[0].real
    points = polyline.resample(
        line if forward else line[::-1], int(polyline.length(line) / step) + 2
    )
    sigma = min(rounding / step, len(points) / 24)
    # Smoothing draws a curve inward, off the path. Smoothing what it lost puts a circle back.
    smooth = _smoothed(points, sigma, closed)
    return smooth + _smoothed(points - smooth, sigma, closed)


def _smoothed(points: Points, sigma: float, closed: bool) -> Points:
    if closed:
        loop = gaussian_filter1d(points[:-1], sigma, mode="wrap")
        return np.asarray(np.append(loop, loop[0]), np.complex128)
    pad = int(4 * sigma) + 1  # continuing the line past its ends keeps them where they are
    smooth = gaussian_filter1d(np.pad(points, pad, "reflect", reflect_type="odd"), sigma)
    return np.asarray(smooth[pad:-pad], np.complex128)


def _spines(track: Points, closed: bool, length: float, breadth: float, gap: float) -> list[Points]:
    """The track's stretch for each motif. A whole number of them fits, so a loop has no seam."""
    along = polyline.arc_lengths(track)
    total = along[-1] + (0 if closed else gap)
    count = max(round(total / (length + gap)), 1)
    joints = np.linspace(0, total, count + 1) - (0 if closed else gap / 2)
    # A gap narrows on the inside of a curve.
    curvature = np.abs(np.gradient(np.unwrap(np.angle(np.diff(track))), along[1:]))
    squeeze = np.maximum(1 - np.interp(joints, along[1:], curvature) * breadth / 2, 0.4)
    halves = np.minimum(gap / squeeze, 0.9 * total / count) / 2
    places = np.linspace((joints + halves)[:-1], (joints - halves)[1:], SAMPLES + 1, axis=1)
    return list(np.interp(places, along, track))


def _middle(spine: Points, share: float) -> Points:
    places = np.linspace(1 - share, 1 + share, len(spine)) * (len(spine) - 1) / 2
    return np.asarray(np.interp(places, np.arange(len(spine)), spine))


def _subdivided(path: Path) -> Path:
    if not path.span:
        return path
    cubics = path.cubics
    counts = np.ceil(np.ptp(cubics.real, axis=1) / PIECE).clip(1, UNITS).astype(np.intp)
    index, step = bezier.ragged_range(counts)
    start = step / counts[index]
    pieces = bezier.section(cubics[index], start, start + 1 / counts[index])
    pressure = path.pressure_at(np.append(index + start, path.span))
    return Path.from_cubics(pieces, path.closed, pressure)
