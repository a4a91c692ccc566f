"""Limbs: everything in a drawing that can be reshaped, from the whole down to one move."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sketchkin.geometry.bezier import Floats, Ints

Level = Literal["whole", "region", "part", "move"]
Bond = Literal["none", "family", "mirror"]


class Limb(NamedTuple):
    level: Level
    beads: Ints
    grip: Floats  # how fully each bead takes the change
    foot: complex
    axis: complex  # from the foot to the tip
    hand: int = 1  # −1 where left and right are exchanged, so that twins change in mirror image
    bond: Bond = "none"  # to the limb before it in its phrase
    straight: bool = False
    curviness: float = 1.0  # 0 for ink that is all straight lines and corners


def bonded(limbs: Sequence[Limb], bond: Bond) -> list[Limb]:
    return [limbs[0], *(limb._replace(bond=bond) for limb in limbs[1:])]
