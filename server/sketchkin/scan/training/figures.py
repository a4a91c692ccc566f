"""Made-up line drawings: products, machines and doodles, each filling a tile of a given size."""

import cv2
import numpy as np
from numpy.random import Generator

from sketchkin.geometry import polyline
from sketchkin.geometry.bezier import Points
from sketchkin.scan.raster import Pixels, silhouette

TURN = np.linspace(0, 2 * np.pi, 97)


def draw_figure(rng: Generator, width: int, height: int, pen: int) -> Pixels:
    tile = np.zeros((height, width), np.uint8)
    kind = rng.choice(["product", "machine", "doodle"], p=[0.5, 0.3, 0.2])
    lines = {"product": _product, "machine": _machine, "doodle": _doodle}[kind](rng)
    everything = np.concatenate(lines)
    low = everything.real.min() + 1j * everything.imag.min()
    across = (width - 2 * pen - 1) / np.ptp(everything.real)
    down = (height - 2 * pen - 1) / np.ptp(everything.imag)
    placed = [(z - low).real * across + 1j * (z - low).imag * down + pen * (1 + 1j) for z in lines]
    dashed = float(rng.choice([0, 0.3, 1], p=[0.65, 0.2, 0.15]))
    for line in placed:
        _draw_line(rng, tile, line, pen, rng.random() < dashed)
    for _ in range(rng.choice(4, p=[0.45, 0.3, 0.15, 0.1])):
        _shade(rng, tile, placed[rng.integers(len(placed))])
    if rng.random() < 0.1 and height > 60:  # the break that stands for a part of any length
        tile[rng.integers(height // 4, 3 * height // 4) :][: rng.integers(2, 7)] = 0
    return tile


def _outline(rng: Generator) -> Points:
    """A closed shape about the origin: a box, an ellipse, a polygon or a blob."""
    kind = rng.random()
    if kind < 0.45:
        cos, sin, power = np.cos(TURN), np.sin(TURN), rng.choice([0.03, 0.03, 0.2, 0.5, 1, 1])
        return np.asarray(np.sign(cos) * abs(cos) ** power + 1j * np.sign(sin) * abs(sin) ** power)
    if kind < 0.6:
        count = rng.integers(3, 9)
        corners = rng.uniform(0.6, 1, count) * np.exp(2j * np.pi * np.arange(count) / count)
        return np.asarray(np.append(corners, corners[0]) * np.exp(1j * rng.uniform(0, 7)))
    waves = np.arange(2, 8)[:, None]
    swell = (
        rng.normal(0, 0.4, waves.shape) / waves * np.cos(waves * TURN + rng.uniform(0, 7, (6, 1)))
    )
    return np.asarray(np.exp(swell.sum(axis=0) + 1j * TURN))


def _part(rng: Generator, centre: complex, largest: float) -> Points:
    shape, (across, down) = _outline(rng), rng.uniform(0.04, largest, 2)
    return np.asarray(centre + shape.real * across + 1j * shape.imag * down)


def _product(rng: Generator) -> list[Points]:
    body = _outline(rng)
    lines = [body, *(body * rng.uniform(0.6, 0.97) for _ in range(rng.integers(3)))]
    lines += [
        _part(rng, rng.choice(body) * rng.random() * 0.7, 0.3) for _ in range(rng.integers(6))
    ]
    lines += [_part(rng, rng.choice(body), 0.5) for _ in range(rng.integers(3))]
    lines += [rng.choice(body, 2) for _ in range(rng.integers(4))]
    if rng.random() < 0.25:
        turn = np.exp(1j * rng.uniform(0, 7))
        return [(line.real + 0.35j * line.imag) * turn for line in lines]
    return lines


def _machine(rng: Generator) -> list[Points]:
    lines = [_part(rng, 0, 0.8)]
    for _ in range(rng.integers(4, 30)):
        start = rng.choice(lines[rng.integers(len(lines))])
        if rng.random() < 0.4:
            lines.append(start + np.array([0, rng.uniform(0.2, 1) * 1j ** rng.integers(4)]))
        else:
            part = _part(rng, 0, 0.4)
            lines.append(part - rng.choice(part) + start)
    return lines


def _doodle(rng: Generator) -> list[Points]:
    lines = [_outline(rng) * rng.uniform(0.3, 1)]
    for _ in range(rng.integers(2, 12)):
        heading = rng.uniform(0, 7) + np.cumsum(np.cumsum(rng.normal(0, 0.05, 24)))
        start = rng.choice(lines[rng.integers(len(lines))]) + rng.normal(0, 0.02)
        lines.append(start + np.cumsum(np.exp(1j * heading)) * rng.uniform(0.01, 0.05))
    return lines


def _whole(line: Points) -> np.ndarray[tuple[int, ...], np.dtype[np.int32]]:
    return np.stack([line.real, line.imag], axis=-1).round().astype(np.int32)


def _draw_line(rng: Generator, tile: Pixels, line: Points, pen: int, dashed: bool) -> None:
    if not dashed:
        cv2.polylines(tile, [_whole(line)], False, 1, pen)
        return
    dashes = max(2, int(polyline.length(line) / (rng.uniform(5, 13) + 2 * pen)))
    points = _whole(polyline.resample(line, 3 * dashes)).reshape(dashes, 3, 2)
    cv2.polylines(tile, list(points), False, 1, pen)


def _shade(rng: Generator, tile: Pixels, line: Points) -> None:
    """Hatch, stipple or black in the area that a line goes round."""
    area = np.zeros_like(tile)
    cv2.fillPoly(area, [_whole(line)], 1)
    rows, columns = np.nonzero(area & silhouette(tile) if rng.random() < 0.3 else area)
    kind = rng.random()
    if kind < 0.55:
        across, down = [(1, 0), (0, 1), (1, 1), (1, -1)][rng.integers(4)]
        inked = (across * columns + down * rows) % rng.integers(4, 24) == 0
    else:
        inked = rng.random(len(rows)) < (1 if kind > 0.93 else rng.uniform(0.005, 0.15))
    tile[rows[inked], columns[inked]] = 1
