"""The six ways to reshape a limb, each of which can go up or down by one step."""

import numpy as np

from sketchkin.geometry.bezier import Floats, Points
from sketchkin.variation.limbs import Level, Limb

CHANGES = ("size", "length", "girth", "lean", "bend", "taper")

# One step at the default deviation: a share of the limb's size, or radians. Chosen by eye from
# contact sheets. Zero rules a change out. On a move, length, girth and lean are its stretch,
# bulge and turn.
STEPS: dict[Level, tuple[float, ...]] = {
    "whole": (0, 0.14, 0, 0.07, 0.36, 0.42),
    "region": (0.48, 0.52, 0.48, 0.36, 0, 0),
    "part": (0.27, 0.34, 0.32, 0.25, 0.62, 0.50),
    "move": (0, 0.26, 0.40, 0.16, 0, 0),
}
LARGE = 30.0  # a larger limb takes smaller steps, or it would take the subject with it
CURVES = np.isin(CHANGES, ("bend", "taper"))
NEEDS_GIRTH = np.isin(CHANGES, ("size", "girth", "bend", "taper"))


def steps(limb: Limb) -> Floats:
    usual = np.where(limb.straight & NEEDS_GIRTH, 0.0, STEPS[limb.level])
    if limb.level in ("whole", "region"):
        return usual
    tempered = usual * min(LARGE / abs(limb.axis), 1) ** 0.8
    return np.asarray(np.where(CURVES, 0.3 + 0.7 * limb.curviness, 1) * tempered)


def pushes(limb: Limb, points: Points) -> Points:
    """How far one step of each change would move the points: (points, changes)."""
    local = (points - limb.foot) / limb.axis
    u, v = local.real, limb.hand * local.imag  # along the axis and across it
    local = u + 1j * v
    fields = np.stack(
        [local, u, 1j * v, 1j * local, 0.5j * (local - 0.5) ** 2, 2j * v * (u - 0.5)], axis=1
    )
    if limb.level == "region":
        fields *= np.exp(-(np.abs(local) ** 2))[:, None]
    return np.asarray((fields.real + 1j * limb.hand * fields.imag) * limb.axis * steps(limb))
