"""The rules that say whether two neighbouring clusters of ink are one drawing.

Each gets the smaller cluster first. Lengths are shares of the sheet's longer side. The measures are
empirical, from patent sheets, plates and sketchbook pages.
"""

from collections.abc import Iterable

from sketchkin.scan.splitting.clusters import SMALL_BODY, Cluster
from sketchkin.scan.splitting.pieces import Gap

SKIP = 0.003  # of a pen, or of a worn print
SPECK = 0.004
DASH_GAP, WIDEST_DASH_GAP, LONGEST_DASH = 0.012, 0.025, 0.04
NEAR = 0.016
SCATTER = 0.04  # between a drawing and its loose parts
SHOWER = 0.07  # between bare strokes, such as raindrops
EXPLODED = 0.2  # the widest gap in a figure that has one caption
OPEN = 0.4  # the solidity below which a cluster does not look complete
MINOR = 0.4  # of its neighbour's girth


def is_broken_line(small: Cluster, large: Cluster, gap: Gap) -> bool:
    """Whether the gap is a skip of the pen, or lies between dashes or stipple."""
    writing = small.is_writing or large.is_writing
    if gap.dash and gap.dash < LONGEST_DASH and gap.width < max(DASH_GAP, 1.3 * gap.dash):
        return not writing
    if small.is_body or large.is_body:
        return gap.width < SKIP
    return gap.width < DASH_GAP and not writing


def is_part(small: Cluster, large: Cluster, gap: Gap) -> bool:
    """Whether one cluster lies within the other, or close by and is no drawing itself."""
    if large.is_writing:
        small, large = large, small
    if small.is_writing:
        near = gap.width < 0.7 * small.thickness
        return large.is_body and (near or small.share_within(large) > 0.95)
    within, near = small.share_within(large), gap.width < NEAR
    if not small.is_body:
        return within > 0.5 or gap.width < (SPECK if small.length < SPECK else NEAR)
    incomplete = small.solidity < OPEN or small.area < SMALL_BODY**2
    if near and incomplete and (gap.width < 2 * SKIP or small.girth < MINOR * large.girth):
        return True
    return within > (0.2 if near else 0.7) or (near and _is_cut_from(small, large))


def _is_cut_from(small: Cluster, large: Cluster) -> bool:
    """Whether the two are one shape with a break across it, which stands for any length."""
    level = max(map(min, small.alongside(large), large.alongside(small), strict=True)) > 0.9
    return level and min(small.solidity, large.solidity) < OPEN


def is_loose_part(small: Cluster, large: Cluster, gap: Gap) -> bool:
    """Freehand drawings are loose: rays stand off from a sun, and raindrops from each other."""
    if is_part(small, large, gap):
        return True
    if small.is_writing or large.is_writing or small.length < SPECK:
        return False
    if small.is_strokes and large.is_strokes:
        return gap.width < max(0.3 * small.length, min(3 * small.length, SHOWER))
    if small.girth < MINOR * large.girth:
        reach = 0.25 * large.girth
        return gap.width < (reach if small.is_strokes else min(reach, SCATTER, small.girth / 2))
    return gap.width < min(0.25 * small.girth, 0.02 if small.solidity < OPEN else NEAR)


class ByCaption:
    """There are as many figures as captions, so parts with no caption join their neighbours."""

    def __init__(self, bodies: list[Cluster], captions: Iterable[Cluster]) -> None:
        nearest = [min(bodies, key=caption.distance_to) for caption in captions]
        self._named, self._spare = set(nearest), len(bodies) - len(nearest)

    def __call__(self, small: Cluster, large: Cluster, gap: Gap) -> bool:
        if small.is_writing or large.is_writing or not small.is_body:
            stray = small.is_strokes and small.length > 2 * SPECK and gap.width < SCATTER
            return (stray and large.is_body) or is_part(small, large, gap)
        if self._spare <= 0 or gap.width > EXPLODED or {small, large} <= self._named:
            return False
        if small in self._named:
            self._named.add(large)
        self._spare -= 1
        return True
