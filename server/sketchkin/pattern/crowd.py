"""Fitting one motif in among others that stay where they are."""

from collections.abc import Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from sketchkin.geometry.bezier import from_xy, xy
from sketchkin.pattern.field import TOUCH_MM, Field
from sketchkin.pattern.placement import Placement
from sketchkin.pattern.silhouette import silhouette

SHRINK = 0.96  # at each try


def body_of(placement: Placement) -> BaseGeometry:
    body = silhouette(placement.motif).body
    return shapely.transform(body, lambda points: xy(placement.to_page(from_xy(points))))


class Crowd:
    def __init__(self, field: Field, placements: Sequence[Placement] = ()) -> None:
        self.field = field
        self._placements = list(placements)
        self._bodies: dict[Placement, BaseGeometry] = {}
        self._centres = np.array([p.at for p in placements], np.complex128)
        self._radii = np.array([_radius(p) for p in placements], float)

    def add(self, placement: Placement) -> None:
        self._placements.append(placement)
        self._centres = np.append(self._centres, placement.at)
        self._radii = np.append(self._radii, _radius(placement))

    def remove(self, placement: Placement) -> None:
        self._radii[self._placements.index(placement)] = -np.inf

    def admits(self, placement: Placement) -> bool:
        return self.fitted(placement, placement.fit) is not None

    def fitted(self, placement: Placement, least: float) -> Placement | None:
        """The placement, shrunk to no less than `least`, so that it keeps the spacing."""
        field, repeats = self.field, self.field.repeats
        gap = field.design.spacing - TOUCH_MM
        if gap < 0 and field.design.area == "border":  # its motifs are meant to join
            return placement
        distances = np.abs(self._centres + repeats[:, None] - placement.at)
        shifts, near = np.nonzero(distances < self._radii + _radius(placement) + gap)
        pairs = zip(near.tolist(), repeats[shifts].tolist(), strict=True)
        others = [_shifted(self._body(self._placements[i]), shift) for i, shift in pairs]
        own_repeats = repeats[1:][np.abs(repeats[1:]) < 2 * _radius(placement) + gap].tolist()
        if not others and not own_repeats and field.room is None:
            return placement

        while placement.fit >= least:
            body = body_of(placement)
            inside = field.room is None or field.room.contains(body)
            shapely.prepare(body)
            around = [*others, *(_shifted(body, shift) for shift in own_repeats)]
            if inside and not np.any(shapely.dwithin(body, around, max(gap, 0))):
                return placement
            placement = replace(placement, fit=placement.fit * SHRINK)
        return None

    def _body(self, placement: Placement) -> BaseGeometry:
        if placement not in self._bodies:
            self._bodies[placement] = body_of(placement)
        return self._bodies[placement]


def _radius(placement: Placement) -> float:
    return silhouette(placement.motif).radius * placement.scale * placement.fit


def _shifted(body: BaseGeometry, shift: complex) -> BaseGeometry:
    return shapely.transform(body, lambda p: p + xy(np.array(shift))) if shift else body
