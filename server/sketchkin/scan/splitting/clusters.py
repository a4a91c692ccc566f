"""Sets of pieces that grow by merging. Lengths are shares of the sheet's longer side."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import NDArray

from sketchkin.geometry.bezier import Ints
from sketchkin.scan.splitting.pieces import Gap, Pieces

BODY = 0.06  # a cluster this long is a drawing, or a large part of one
SMALL_BODY = 0.016  # and so is a shorter one that encloses a square of this side
SHORTEST_BODY = 0.025
HAIRLINE = 0.006  # a bare line must be much longer
PLAIN_WINDING = 1.4  # of a mark that is one simple stroke


class Cluster:
    def __init__(
        self, pixels: NDArray[np.int32], side: int, area: float, plain: float, is_writing: bool
    ) -> None:
        self.area = area  # of its pieces and what they enclose
        self.is_writing = is_writing
        self._plain = plain  # how much of that area is in simple strokes
        self._side = side
        self._wrap(pixels)

    def _wrap(self, pixels: NDArray[np.int32]) -> None:
        self._hull = np.asarray(cv2.convexHull(pixels), np.int32)
        x, y, width, height = cv2.boundingRect(self._hull)
        self._box = x, y, x + width, y + height
        self.length = max(width, height) / self._side
        self.thickness = min(width, height) / self._side
        hull_area = max(cv2.contourArea(self._hull) / self._side**2, self.area)
        self.solidity = self.area / hull_area  # near 1 for a closed shape
        self.girth: float = (self.length**2 * hull_area) ** 0.25  # fair to thin things and round

    def take(self, other: Cluster) -> None:
        self.area += other.area
        self._plain += other._plain
        self.is_writing &= other.is_writing
        self._wrap(np.concatenate([self._hull, other._hull]))

    @property
    def is_body(self) -> bool:
        enclosing = self.area > SMALL_BODY**2 and self.length > SHORTEST_BODY
        long = self.length > BODY * (1 if self.thickness > HAIRLINE else 2.5)
        return (long or enclosing) and not self.is_writing

    @property
    def is_strokes(self) -> bool:
        return self._plain > 0.7 * self.area

    def distance_to(self, other: Cluster) -> float:
        """From its middle to the other's hull; negative inside."""
        x0, y0, x1, y1 = self._box
        return -cv2.pointPolygonTest(other._hull, ((x0 + x1) / 2, (y0 + y1) / 2), True) / self._side

    def share_within(self, other: Cluster) -> float:
        """How much of its hull lies in the other's."""
        if not min(self.alongside(other)):
            return 0.0
        if (area := cv2.contourArea(self._hull)) < 50 or len(other._hull) < 3:
            return float(self.distance_to(other) <= 0)
        return cv2.intersectConvexConvex(self._hull, other._hull)[0] / area

    def alongside(self, other: Cluster) -> tuple[float, float]:
        """The shares of its width and of its height that lie within the other's."""
        a, b = self._box, other._box
        x, y = ((min(a[k + 2], b[k + 2]) - max(a[k], b[k])) / (a[k + 2] - a[k]) for k in (0, 1))
        return max(x, 0), max(y, 0)


Rule = Callable[[Cluster, Cluster, Gap], bool]


class Clusters:
    """At first each word is a cluster, and so is each other piece."""

    def __init__(self, pieces: Pieces, words: Ints) -> None:
        # A word may have lost all its pieces to a caption, so the numbers can have gaps.
        _, firsts, ranks = np.unique(words, return_index=True, return_inverse=True)
        seeds = np.where(words > 0, firsts[ranks], np.arange(len(words)))
        self._parents: list[int] = seeds.tolist()
        x, y, piece = pieces.pixels
        order = np.argsort(seeds[piece], kind="stable")
        roots, starts = np.unique(seeds[piece][order], return_index=True)
        pixels = np.split(np.stack([x, y], axis=1).astype(np.int32)[order], starts[1:])
        own = pieces.blots.areas / pieces.side**2
        areas, plain = (
            np.bincount(seeds, a) for a in (own, own * (pieces.winding < PLAIN_WINDING))
        )
        self.by_root = {
            root: Cluster(
                points, pieces.side, areas.item(root), plain.item(root), words.item(root) > 0
            )
            for root, points in zip(roots.tolist(), pixels, strict=True)
        }

    def root(self, piece: int) -> int:
        parents = self._parents
        while parents[piece] != piece:
            parents[piece] = parents[parents[piece]]
            piece = parents[piece]
        return piece

    def of(self, piece: int) -> Cluster:
        return self.by_root[self.root(piece)]

    def merge(self, gaps: list[Gap], rule: Rule) -> None:
        """Close each gap that the rule agrees to, and go round again while any closes."""
        before = 0
        while before != (before := len(self.by_root)):
            gaps = [gap for gap in gaps if not self._close(gap, rule)]

    def _close(self, gap: Gap, rule: Rule) -> bool:
        a, b = self.root(gap.one), self.root(gap.other)
        if a == b:
            return True
        if self.by_root[a].girth > self.by_root[b].girth:
            a, b = b, a
        if closing := rule(self.by_root[a], self.by_root[b], gap):
            self.by_root[b].take(self.by_root.pop(a))
            self._parents[a] = b
        return closing
