"""A factorised sparse system that any thread may make, use and drop.

SciPy frees a factorisation only on the thread that made it, and leaks it on any other. So one
thread makes them all, and lets go of those whose solvers are gone.
"""

from concurrent.futures import ThreadPoolExecutor
from weakref import ref

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import SuperLU, splu

from sketchkin.geometry.bezier import Floats

_keeper = ThreadPoolExecutor(1)
_kept: list[tuple[ref[Solver], SuperLU]] = []


class Solver:
    def __init__(self, matrix: sparse.csc_array) -> None:
        """The matrix is symmetric and positive definite, so it needs no pivoting."""
        _keeper.submit(self._factorise, matrix).result()

    def _factorise(self, matrix: sparse.csc_array) -> None:
        _kept[:] = [(solver, factors) for solver, factors in _kept if solver()]
        self._factors = splu(matrix, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0)
        _kept.append((ref(self), self._factors))

    def __call__(self, loads: Floats) -> Floats:
        return np.asarray(self._factors.solve(loads))
