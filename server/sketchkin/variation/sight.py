"""How much of a change can be seen. Ink that slides along its own line has not changed at all."""

import numpy as np
from scipy import sparse

from sketchkin.geometry.bezier import Floats, dot, unit
from sketchkin.variation.beads import Beads

STRETCH_WORTH = 0.25  # a copy that is only stretched or turned is this much of a new drawing


class Sight:
    """Measures a rig's unknowns. Each result has a row for each bead, to be summed as sizes."""

    def __init__(self, beads: Beads, point_skin: sparse.csr_array[np.complex128]) -> None:
        tangents = np.concatenate(
            [np.gradient(line) if len(line) > 1 else [1] for line in beads.lines]
        )
        normals = 1j * unit(tangents) * beads.shares / beads.shares.sum()
        self._across = (sparse.diags_array(normals.conj()) @ point_skin).real.tocsr()
        z = beads.points
        maps = [z**0, 1j * z**0, z, 1j * z, z.conj(), 1j * z.conj()]
        self._affine = dot(np.stack(maps, axis=1), normals[:, None])
        self._placing = self._affine[:, :3]
        self._affine_fit, self._placing_fit = map(np.linalg.pinv, (self._affine, self._placing))

    def departure(self, unknowns: Floats) -> Floats:
        """How far the ink leaves its line, apart from a change in the drawing's place or size."""
        across = self._across @ unknowns
        return np.asarray(across - self._placing @ (self._placing_fit @ across))

    def novelty(self, unknowns: Floats) -> Floats:
        """The departure, less most of what stretching or turning a copy could also do."""
        departure = self.departure(unknowns)
        stretch = self._affine @ (self._affine_fit @ departure)
        return np.asarray(departure - (1 - STRETCH_WORTH) * stretch)


def mean_gap(rows: Floats) -> Floats:
    """A `Sight`'s result as one distance for each case."""
    return np.asarray(np.abs(rows).sum(axis=0))
