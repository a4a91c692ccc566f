"""Pictures of paper to test with: lines drawn in ink, and then photographed badly."""

from io import BytesIO

import cv2
import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from sketchkin.geometry.bezier import xy

SUBPIXEL = 4  # bits


def blank(width=1200, height=900):
    return np.full((height, width, 3), 255, np.uint8)


def drawn(page, lines, width=5, colour=(30, 30, 35)):
    """The page with the lines, which are arrays of complex pixels, drawn on it."""
    cv2.polylines(page, list(map(_fixed, lines)), False, colour, width, cv2.LINE_AA, SUBPIXEL)
    return page


def filled(page, rings, colour=(30, 30, 35)):
    cv2.fillPoly(page, list(map(_fixed, rings)), colour, cv2.LINE_AA, SUBPIXEL)
    return page


def _fixed(line):
    return ((xy(np.asarray(line, complex)) - 0.5) * 2**SUBPIXEL).round().astype(np.int32)


def photographed(page, seed=0):
    """Tinted paper in uneven light, with a hand's shadow across it, some blur and sensor noise."""
    rng = np.random.default_rng(seed)
    y, x = np.mgrid[0 : 1 : page.shape[0] * 1j, 0 : 1 : page.shape[1] * 1j].astype(np.float32)
    slope, across = np.exp(2j * np.pi * rng.random(2)).tolist()
    light = 0.8 + 0.25 * ((x - 0.5) * slope.real + (y - 0.5) * slope.imag)
    depth = (x - 0.5) * across.real + (y - 0.5) * across.imag + 0.05 * np.sin(9 * x)
    light *= 0.78 + 0.22 * np.tanh(depth * 60)
    seen = cv2.GaussianBlur(page, (0, 0), 1.0) * light[..., None] * np.float32([1, 0.97, 0.88])
    seen += 5 * rng.standard_normal((*light.shape, 1), np.float32)
    return seen.clip(0, 255).astype(np.uint8)


def saved(picture, kind="PNG", **options):
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def share_near(lines, others, reach):
    """How much of the lines' length lies within `reach` of the others."""
    if not others:
        return 0.0
    ours, theirs = (
        shapely.multilinestrings(
            [shapely.linestrings(xy(np.append(z, z[-1] + 1e-6))) for z in set_]
        )
        for set_ in (lines, others)
    )
    probes = shapely.points(shapely.get_coordinates(shapely.segmentize(ours, reach / 4)))
    shapely.prepare(theirs)
    return float(shapely.dwithin(theirs, probes, reach).mean())


def circle(centre, radius, count=90):
    return centre + radius * np.exp(2j * np.pi * np.linspace(0, 1, count))


def rectangle(x0, y0, x1, y1):
    return np.array([x0, x1, x1, x0, x0]) + 1j * np.array([y0, y0, y1, y1, y0])


def house(x, y, size=260):
    """The lines of a house whose box is a square with its corner at x, y."""
    lines = rectangle(0.1, 0.4, 0.9, 1), np.array([0.45j, 0.5, 1 + 0.45j]), circle(0.5 + 0.7j, 0.12)
    return [complex(x, y) + size * line for line in lines]


def written(page, text, x, y, height=44, turn=0):
    """The page with printed words on it, in a font that no network was trained on."""
    font = ImageFont.load_default(height)
    words = Image.new("L", (int(font.getlength(text)) + 4, 2 * height))
    ImageDraw.Draw(words).text((2, 0), text, 255, font)
    image = Image.fromarray(page)
    image.paste((20, 20, 20), (x, y), words.rotate(turn, expand=True))
    return np.array(image)


def ruled(page, colour=(150, 180, 230), pitch=40, squared=False):
    height, width = page.shape[:2]
    drawn(page, [np.array([0, width]) + 1j * y for y in range(pitch, height, pitch)], 2, colour)
    down = [np.array([0, 1j * height]) + x for x in range(pitch, width, pitch)]
    return drawn(page, down, 2, colour) if squared else page


def two_houses():
    return drawn(blank(), house(150, 300) + house(700, 200, 400))


TWO_HOUSES = [[150, 300, 410, 560], [700, 200, 1100, 600]]


def overlaps(truth, found):
    """The IoU of each true box with each found one."""
    a, b = np.reshape(truth, (-1, 1, 4)).astype(float), np.reshape(found, (1, -1, 4))
    low, high = np.minimum(a, b), np.maximum(a, b)
    shared = (low[..., 2:] - high[..., :2]).clip(0).prod(axis=-1)
    return shared / (sum((z[..., 2:] - z[..., :2]).prod(axis=-1) for z in (a, b)) - shared)
