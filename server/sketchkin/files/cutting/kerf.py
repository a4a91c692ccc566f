"""Moving cuts into the waste by half the beam's width, so that parts come out at their size."""

import numpy as np
import shapely

from sketchkin.files.cutting.pieces import loops_among
from sketchkin.geometry import region
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.simplify import simplified
from sketchkin.geometry.trim import CLIP_TOLERANCE_MM

MITRE_LIMIT = 2  # square corners stay sharp; a spike does not run on into its neighbour


def compensated(bundle: Bundle, kerf: float) -> tuple[Bundle, Bundle]:
    """Outlines grown and holes shrunk, and the paths that have no side to be moved to."""
    lines = region.as_lines(bundle, CLIP_TOLERANCE_MM)
    loops = loops_among(bundle, lines)
    areas = region.loop_areas(lines[loops])
    inner = shapely.STRtree(areas).query(areas, predicate="covers")[1]
    outward = np.where(np.bincount(inner, minlength=len(loops)) % 2, 1, -1)  # each covers itself
    moved = shapely.buffer(areas, outward * kerf / 2, join_style="mitre", mitre_limit=MITRE_LIMIT)
    stays = np.ones(len(lines), bool)
    stays[loops] = shapely.is_empty(moved)
    edges = simplified(region.from_lines(region.rings_of(moved)), CLIP_TOLERANCE_MM)
    return edges, bundle.take(stays)
