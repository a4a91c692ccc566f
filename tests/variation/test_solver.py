from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
from scipy import sparse

from sketchkin.variation.solver import Solver


def test_a_solver_made_on_one_thread_and_dropped_on_another_leaks_nothing():
    chain = sparse.diags_array([-1.0, 4.0, -1.0], offsets=[-1, 0, 1], shape=(80, 80))
    grid = sparse.kronsum(chain, chain, "csc")
    loads, megabytes = np.arange(80.0**2), []
    with ThreadPoolExecutor(1) as other:
        for _ in range(40):
            solve = other.submit(Solver, grid).result()
            assert np.abs(grid @ solve(loads) - loads).max() < 1e-6
            megabytes.append(psutil.Process().memory_info().rss / 1e6)
    assert megabytes[-1] - megabytes[9] < 25
