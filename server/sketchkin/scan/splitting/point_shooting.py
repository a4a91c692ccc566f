"""Point-shooting, from Hoque and others, "Segmenting Technical Drawing Figures in US Patents".

Dots are thrown at the sheet, those that hit ink are filled, and their contours are boxed. As in the
authors' code a dot lands on every pixel, so that chance plays no part.
"""

import numpy as np

from sketchkin.scan.raster import Pixels, blots, grow, sides, silhouette
from sketchkin.scan.splitting.figures import Figures

DOT_REACH = 7
SMALLEST_BOX = 50


def shoot_points(ink: Pixels) -> Figures:
    hits = blots(silhouette(grow(ink, DOT_REACH)))
    large = sides(hits.boxes).min(axis=1) >= SMALLEST_BOX
    return Figures.of(hits, np.arange(len(large)) * large)
