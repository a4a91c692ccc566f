"""The web app: routes and socket events over the store, the jobs and the features."""

import os

# Read as NumPy loads. Its matrices here are small, and spare threads spin on the worker's core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
