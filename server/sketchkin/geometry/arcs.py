"""Paths as circular arcs."""

import numpy as np

from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.geometry.bundle import Bundle

PROBES = np.linspace(0, 1, 9)[1:-1]
MARGIN = 0.9  # the share of the tolerance allowed at probes; the rest is for between them
WIDEST_BULGE = 0.5  # a little over a quarter of a circle


def as_arcs(bundle: Bundle, tolerance: float) -> tuple[Points, Floats, Ints]:
    """Each arc's start and bulge, and the number of arcs in each path.

    The bulge is the tangent of a quarter of the angle turned, from x towards y. A line has none.
    """
    cubic = np.arange(len(bundle.cubics))
    low, high = np.zeros(len(cubic)), np.ones(len(cubic))
    found = [(cubic[:0], low[:0], low[:0])]
    while len(cubic):
        bulge, miss = _through_middle(bezier.section(bundle.cubics[cubic], low, high))
        done = miss <= MARGIN * tolerance
        found.append((cubic[done], low[done], bulge[done]))
        cubic, low, high = cubic[~done], low[~done], high[~done]
        middle = (low + high) / 2
        cubic, low, high = np.tile(cubic, 2), np.append(low, middle), np.append(middle, high)
    cubic, low, bulge = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((low, cubic))
    starts = bezier.evaluate(bundle.cubics[cubic[order]], low[order])
    return starts, bulge[order], np.bincount(bundle.owner[cubic])


def _through_middle(cubics: Points) -> tuple[Floats, Floats]:
    """The bulge of the arc through each cubic's ends and middle, and how far the cubic strays."""
    chord = cubics[:, 3:] - cubics[:, :1]
    half = np.abs(chord) / 2
    # Seen from the middle of the chord, which lies along x.
    heading = np.where(half > 0, bezier.unit(chord), 1)
    probes = (bezier.evaluate(cubics[:, None], PROBES) - cubics[:, :1] - chord / 2) / heading
    middle = probes[:, [len(PROBES) // 2]]
    turn = np.angle((half - middle) * (middle + half).conj())
    bulge = np.tan(turn / 2).clip(-WIDEST_BULGE, WIDEST_BULGE)
    # The circle's equation, scaled so that it gives the distance from it even as it flattens.
    angle = 2 * np.arctan(bulge)
    off = (np.abs(probes) ** 2 - half**2) * np.sin(angle) / np.maximum(2 * half, 1e-12)
    across = np.abs(off - probes.imag * np.cos(angle))
    return bulge[:, 0], np.maximum(across, np.abs(probes.real) - half).max(axis=1)
