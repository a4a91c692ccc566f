"""Short uncut gaps that hold every piece to the sheet."""

import numpy as np
import shapely

from sketchkin.files.cutting.pieces import pieces_between
from sketchkin.geometry import bezier
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.trim import within

SPACING_MM = 120  # of rim for each bridge, on a large piece
WIDTHS_EACH = 6  # a rim shorter than this many widths has no room for a bridge
MAX_ROUNDS = 12


def bridged(bundle: Bundle, width: float) -> tuple[Bundle, Points]:
    """The cuts with gaps in them, and the middle of each gap."""
    places = [np.empty(0, np.complex128)]
    # Neighbours may only have been joined to each other, and are then one piece in the next round.
    for _ in range(MAX_ROUNDS):
        rims = shapely.get_exterior_ring(pieces_between(bundle))
        lengths = shapely.length(rims)
        wanted = np.maximum(2, np.ceil(lengths / SPACING_MM))
        counts = np.minimum(wanted, lengths // (WIDTHS_EACH * width)).astype(np.intp)
        if not counts.any():
            break
        rim, step = bezier.ragged_range(counts)
        share = (step + 1 / 4) / counts[rim]  # on a square, clear of the corners
        spots = shapely.line_interpolate_point(rims[rim], share, normalized=True)
        gaps = shapely.union_all(shapely.buffer(spots, width / 2))
        bundle = within(bundle, gaps, inside=False)[0]
        places.append(bezier.from_xy(shapely.get_coordinates(spots)))
    return bundle, np.concatenate(places)
