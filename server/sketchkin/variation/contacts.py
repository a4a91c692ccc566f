"""Where ink meets ink: joined ends, crossings and enclosures."""

from typing import NamedTuple

import numpy as np
import shapely
from scipy.spatial import KDTree

from sketchkin.geometry.bezier import Bools, Ints, Points, ragged_range, xy
from sketchkin.variation.beads import Beads

TOUCH = 3.4  # a hand that ends a stroke this near other ink meant to join it
REST = 1.3  # beads this near lie on ink that touches
PROBE_SPACING = 1.6  # in mean lengths of a link
NEARLY_CLOSED = 0.3  # an outline with a gap under this share of its length still encloses


class Contacts(NamedTuple):
    joins: Ints  # (n, 2): a stroke's end bead, and the bead that it touches
    rests: Ints  # (n, 2): the beads at which ink rests on other ink
    crossings: Ints  # (n, 2): the beads before two links that cross
    encloses: Bools  # (paths, paths): whether the row's path surrounds the column's


def find_contacts(beads: Beads) -> Contacts:
    joins, crossed = _joins(beads), crossings(beads.points, beads.links)
    rests = _rests(beads, np.concatenate([joins, crossed]))
    return Contacts(joins, rests, crossed, _enclosures(beads))


def crossings(points: Points, links: Ints) -> Ints:
    """The pairs of links, each from a point to the next, that cross."""
    start, step = points[links], points[links + 1] - points[links]
    pairs = _near_pairs(start, step)
    a, b = pairs[links[pairs[:, 1]] - links[pairs[:, 0]] > 1].T
    gap, first, second = start[b] - start[a], step[a].conj(), step[b].conj()
    twist, side_b, side_a = (first * step[b]).imag, (first * gap).imag, (second * gap).imag
    crossed = (side_b * (side_b + twist) < 0) & (side_a * (side_a + twist) < 0)
    distinct = np.unique(a[crossed] * len(links) + b[crossed])
    return np.asarray(links[np.stack(np.divmod(distinct, len(links)), axis=1)])


def _near_pairs(start: Points, step: Points) -> Ints:
    """Links that may cross, the earlier first. Long ones are probed at several points each.

    Searching as far as the longest link reaches would pair up nearly all of a dense drawing's.
    """
    lengths = np.abs(step)
    reach = max(PROBE_SPACING * float(lengths.sum()) / max(len(step), 1), 1e-9)
    counts = (lengths // reach).astype(np.intp) + 1
    link, probe = ragged_range(counts)
    share = (probe + 0.5) / counts[link]
    tree = KDTree(xy(start[link] + share * step[link]), balanced_tree=False, compact_nodes=False)
    return np.asarray(link[tree.query_pairs(reach, output_type="ndarray")])


def _joins(beads: Beads) -> Ints:
    """For each open end, the nearest bead of each path that it touches, its own included."""
    is_open = ~beads.closed & (beads.lengths > TOUCH)
    ends = np.concatenate([beads.starts[:-1][is_open], beads.starts[1:][is_open] - 1])
    near = KDTree(xy(beads.points[ends])).sparse_distance_matrix(
        KDTree(xy(beads.points)), TOUCH, output_type="ndarray"
    )
    near = near[np.argsort(near["v"], kind="stable")]
    pairs = np.stack([ends[near["i"]], near["j"]], axis=1)
    pairs = pairs[beads.apart(*pairs.T) > 3 * TOUCH]
    meetings = pairs[:, 0] * len(beads.closed) + beads.path_of[pairs[:, 1]]
    return np.asarray(pairs[np.unique(meetings, return_index=True)[1]], dtype=np.intp)


def _rests(beads: Beads, met: Ints) -> Ints:
    """Where two paths that touch come nearest, unless both are open and have already met."""
    has_met = np.zeros((len(beads.closed),) * 2, dtype=bool)
    a, b = beads.path_of[met].T
    has_met[a, b] = has_met[b, a] = True
    pairs = KDTree(xy(beads.points)).query_pairs(REST, output_type="ndarray")
    a, b = beads.path_of[pairs].T
    pairs = pairs[(a != b) & (beads.closed[a] | beads.closed[b] | ~has_met[a, b])]
    pairs = pairs[np.argsort(np.abs(np.diff(beads.points[pairs]))[:, 0], kind="stable")]
    return np.asarray(pairs[np.unique(beads.path_of[pairs], axis=0, return_index=True)[1]])


def _enclosures(beads: Beads) -> Bools:
    count = len(beads.closed)
    encloses = np.zeros((count, count), dtype=bool)
    sizes = np.diff(beads.starts)
    for path, line in enumerate(beads.lines):
        if len(line) > 3 and abs(line[0] - line[-1]) < NEARLY_CLOSED * beads.lengths[path]:
            inside = shapely.contains_xy(shapely.Polygon(xy(line)), xy(beads.points))
            encloses[path] = np.bincount(beads.path_of, inside) > 0.8 * sizes
            encloses[path, path] = False
    return encloses & ~encloses.T
