"""What will go wrong in a cut, and where."""

import numpy as np
import shapely

from sketchkin.files.cutting import pieces
from sketchkin.files.cutting.job import Job
from sketchkin.files.cutting.joining import TOUCH_MM
from sketchkin.files.problems import Problem, counted
from sketchkin.files.settings import Settings
from sketchkin.geometry import bezier, region
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.bundle import Bundle

MAX_SOUNDINGS = 60_000  # on a long cut, thickness is measured less often
NEIGHBOUR_MM = 5 * TOUCH_MM
FACING = np.cos(np.radians(20))  # lines at a wider angle make a corner, not a thin place


def checked(job: Job, settings: Settings) -> list[Problem]:
    cuts = Bundle.joined([paths for tool, paths in job.passes if tool.operation == "cut"])
    if not len(cuts.counts):
        return []
    width = settings.bridges + settings.kerf
    return [*_open(cuts, job.bridges, width), *_loose(cuts), *_thin(cuts, settings)]


def _open(cuts: Bundle, bridges: Points, width: float) -> list[Problem]:
    ends, stopped = pieces.open_ends(cuts)
    free = ends[~stopped]
    tree = shapely.STRtree(region.as_points(free))
    free = np.delete(free, tree.query(region.as_points(bridges), "dwithin", width)[1])
    message = f"Cuts stop short at {counted(len(free), 'open end')}, and leave only a slit."
    return [Problem("open", message, Bundle.of_lines(free, free))] if len(free) else []


def _loose(cuts: Bundle) -> list[Problem]:
    """The pieces in or beside another. One that stands alone is a part, and meant to come free."""
    if pieces.is_tangled(region.as_lines(cuts, pieces.FLAT_MM)):
        return [Problem("loose", "These cuts cross so often that the work will fall to pieces.")]
    faces = pieces.pieces_between(cuts)
    filled = pieces.solid(faces)
    face, other = shapely.STRtree(filled).query(filled, "dwithin", NEIGHBOUR_MM)
    shapely.prepare(filled)
    holds = shapely.intersects(filled[face], shapely.point_on_surface(faces)[other])
    loose = faces[np.unique(face[~holds])]
    message = f"{counted(len(loose), 'piece')} will fall out. Bridges would hold them."
    where = region.from_lines(region.rings_of(loose))
    return [Problem("loose", message, where)] if len(loose) else []


def _thin(cuts: Bundle, settings: Settings) -> list[Problem]:
    """Look square across from points along the cuts, for another cut that runs alongside."""
    if not settings.thinnest:
        return []
    reach = settings.thinnest + settings.kerf - TOUCH_MM / 2
    starts, stops = region.segments_of(region.as_lines(cuts, pieces.FLAT_MM))
    heading, along = bezier.unit(stops - starts), np.cumsum(np.abs(stops - starts))
    pace = max(settings.thinnest / 3, along[-1] / MAX_SOUNDINGS)
    at = np.arange(pace / 2, along[-1], pace)
    own = np.searchsorted(along, at)
    points = stops[own] - heading[own] * (along[own] - at)
    across = 1j * heading[own] * reach
    sounding, other, _ = region.crossings(points - across, points + across, starts, stops)
    depth = ((starts[other] - points[sounding]) / heading[other]).imag
    facing = np.abs(bezier.dot(heading[own[sounding]], heading[other])) > FACING
    thin = points[np.unique(sounding[facing & (np.abs(depth) > TOUCH_MM / 2)])]
    message = f"Some places are thinner than {settings.thinnest:g} mm, and may burn or break."
    return [Problem("thin", message, Bundle.of_lines(thin, thin))] if len(thin) else []
