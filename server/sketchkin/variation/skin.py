"""The skin: how every bead and handle follows a few unknowns at the ends of its move.

Each end of a move has a shift and a local turn-and-scale, and the ink between blends the two.
Whatever their values, a straight move stays straight, a smooth joint smooth, a closed path closed,
an exact figure exact, and a locked path still.
"""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.variation import exact
from sketchkin.variation.beads import Beads
from sketchkin.variation.moves import Move

NUDGE = 1e-4  # of a handle: the step that measures how the skin moves along it
SLOTS = 8  # real unknowns that one bead can follow: two shifts and two turn-and-scales


def skin(beads: Beads, moves: Sequence[Move], locked: Bools) -> csr_array[np.complex128]:
    """The matrix from real unknowns to the displacement of `beads.nodes`, flattened."""
    count = len(beads.points)
    weights = np.zeros((count, 3, SLOTS), dtype=np.complex128)
    columns = np.zeros((count, 3, SLOTS), dtype=np.intp)
    table = np.array(moves, dtype=np.intp)
    unknowns = _number(beads, table)
    everything = np.arange(count)
    leaving = (np.searchsorted(table[:, 0], everything, "right") - 1).clip(0)
    arriving = np.searchsorted(table[:, 1], everything).clip(max=len(table) - 1)

    weights[:, 0], columns[:, 0] = _blend(beads, table[leaving], 0, 0), unknowns[leaving]
    for column, move, way in ((1, arriving, -1), (2, leaving, 1)):
        step = NUDGE * beads.nodes[:, column]
        ahead = _blend(beads, table[move], step, way * np.abs(step))
        weights[:, column] = (ahead - _blend(beads, table[move], 0, 0)) / NUDGE
        columns[:, column] = unknowns[move]

    used = int(unknowns.max()) + 1
    for path, span in enumerate(beads.spans):
        maps = [] if span.stop - span.start == 1 else exact.freedoms(beads, path)
        if maps is not None:
            nodes = beads.nodes[span] - [beads.points[span].mean(), 0, 0]
            weights[span], columns[span] = 0, used + np.arange(SLOTS)
            weights[span, 0, :2] = 1, 1j
            for slot, (a, b) in enumerate(maps, start=2):
                weights[span, :, slot] = a * nodes + b * nodes.conj()
            used += SLOTS
    weights[locked[beads.path_of]] = 0

    rows, slots = np.nonzero(weights.reshape(-1, SLOTS))
    kept, columns = np.unique(columns.reshape(-1, SLOTS)[rows, slots], return_inverse=True)
    values = weights.reshape(-1, SLOTS)[rows, slots]
    return csr_array((values, (rows, columns)), shape=(3 * count, max(len(kept), 1)))


def _number(beads: Beads, table: Ints) -> Ints:
    """Each move's unknowns. Neighbours share a shift, and if smooth a turn-and-scale too."""
    first, last, _, _, smooth_end = table.T
    path = beads.path_of[first]
    own = np.arange(len(table))
    is_final = last == beads.starts[path + 1] - 1
    following = np.where(is_final, np.searchsorted(first, beads.starts[path]), own + 1)
    is_joined = ~is_final | beads.closed[path]
    numbers = np.stack(
        [
            4 * own,
            np.where(is_joined, 4 * following, 4 * own + 1),
            4 * own + 2,
            np.where(is_joined & (smooth_end == 1), 4 * following + 2, 4 * own + 3),
        ],
        axis=1,
    )
    return np.asarray((2 * numbers[:, :, None] + [0, 1]).reshape(-1, SLOTS))


def _blend(beads: Beads, table: Ints, step: Points | float, onward: Floats | float) -> Points:
    """Each bead's weights within the move given for it, a small step further along the ink."""
    first, last, straight = table[:, 0], table[:, 1], table[:, 2] == 1
    from_first, from_last = (beads.points + step - beads.points[end] for end in (first, last))
    t = (beads.along + onward - beads.along[first]) / (beads.along[last] - beads.along[first])
    chord = np.where(straight, beads.points[last] - beads.points[first], 1)
    share = np.where(straight, from_first / chord, t * t * (3 - 2 * t))
    bends = (1 - share) * from_first * ~straight, share * from_last * ~straight
    weights = np.stack([1 - share, share, *bends], axis=1)
    return np.asarray((weights[:, :, None] * [1, 1j]).reshape(-1, SLOTS))
