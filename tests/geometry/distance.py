import shapely

from sketchkin.geometry.bezier import xy


def gap(path, points):
    """The largest distance between the path and the polyline, either way."""
    curve, ink = (shapely.LineString(xy(line)) for line in (path.flatten(1e-3), points))
    return max(_furthest(curve, ink), _furthest(ink, curve))


def _furthest(line, other):
    probes = shapely.get_coordinates(shapely.segmentize(line, line.length / 500))
    shapely.prepare(other)  # and so indexed
    return shapely.length(shapely.shortest_line(other, shapely.points(probes))).max()
