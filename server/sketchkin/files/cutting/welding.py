"""Making a line drawing cuttable: as one piece of thickened lines, or as a sticker."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sketchkin.files.cutting import fills
from sketchkin.files.cutting.pieces import FLAT_MM, solid
from sketchkin.files.framing import ink_reach
from sketchkin.geometry import region
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Stroke


def welded(strokes: Sequence[Stroke], thickness: float, thinnest: float) -> Bundle:
    """The edge of one piece made of the ink. Holes too narrow to cut are filled."""
    piece = _connected(_ink(strokes, thickness / 2, 0), thickness)
    holes = region.polygons_of(shapely.difference(solid(region.polygons_of(piece)), piece))
    slivers = holes[shapely.is_empty(shapely.buffer(holes, -thinnest / 2))]
    return region.edge_of(shapely.union_all([piece, *slivers]), FLAT_MM)


def sticker(strokes: Sequence[Stroke], border: float) -> Bundle:
    """One smooth outline, at least `border` from all of the ink."""
    islands = shapely.union_all(solid(region.polygons_of(_ink(strokes, 0, border))))
    # Growing and shrinking again rounds off the notches, which a blade would tear.
    smooth = _connected(islands, 2 * border).buffer(2 * border).buffer(-2 * border)
    return region.edge_of(shapely.union_all(solid(region.polygons_of(smooth))), FLAT_MM)


def _ink(strokes: Sequence[Stroke], least_reach: float, margin: float) -> BaseGeometry:
    bundle, stroke = Bundle.of_strokes(strokes)
    reach = np.maximum([ink_reach(stroke) for stroke in strokes], least_reach) + margin
    lines = shapely.simplify(region.as_lines(bundle, FLAT_MM), FLAT_MM)
    filled = fills.areas_of([stroke for stroke in strokes if stroke.style.fill])
    return shapely.union_all([*shapely.buffer(lines, reach[stroke], quad_segs=16), *filled])


def _connected(area: BaseGeometry, width: float) -> BaseGeometry:
    """The area with the shortest struts that make it one piece (Borůvka's method)."""
    while len(islands := region.polygons_of(area)) > 1:
        one, other = shapely.STRtree(islands).query_nearest(
            islands, exclusive=True, all_matches=False
        )
        struts = shapely.shortest_line(islands[one], islands[other])
        area = shapely.union_all([area, *shapely.buffer(struts, width / 2, quad_segs=16)])
    return area
