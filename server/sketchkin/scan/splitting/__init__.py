"""Splitting a sheet's ink into its drawings, by any of several methods."""

from collections.abc import Callable
from functools import partial

from sketchkin.scan.raster import Pixels
from sketchkin.scan.splitting.figures import Figures
from sketchkin.scan.splitting.layout import split_by_layout
from sketchkin.scan.splitting.point_shooting import shoot_points

Splitter = Callable[[Pixels], Figures]


def _by_network(name: str, ink: Pixels) -> Figures:
    from sketchkin.scan.splitting.learned import split_by_network  # only these need torch

    return split_by_network(name, ink)


SPLITTERS: dict[str, Splitter] = {
    "layout": split_by_layout,
    "point-shooting": shoot_points,
    **{name: partial(_by_network, name) for name in ("unet", "hrnet", "medt", "detr")},
}
DEFAULT = "layout"
