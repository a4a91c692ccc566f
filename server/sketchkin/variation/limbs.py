"""Limbs: everything in a drawing that can be reshaped, from the whole down to one move.

Limbs come in phrases, whose members tend to change together: a family or a mirrored pair.

"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, Ints, Points, unit, xy
from sketchkin.geometry.polyline import resample
from sketchkin.variation.beads import Beads
from sketchkin.variation.families import Family
from sketchkin.variation.moves import Move, sag
from sketchkin.variation.parts import DOT, Part
from sketchkin.variation.runs import Run

Level = Literal["whole", "region", "part", "move"]
Bond = Literal["none", "family", "mirror"]

LONGEST_PHRASE = 8  # words; in a longer family, neighbours share one
MOST_PARTS = 72  # in a larger drawing, the smaller parts and moves only ride along
MOST_MOVES = 96
SHORTEST_MOVE = 9.0
NEARLY_STRAIGHT = (0.04, 0.14)  # the sags between which a line becomes a curve
LOBE = 0.55  # a piece of outline whose neck is under this share of its length
LOBE_MOVES = 4
FADE = 6.0  # a change dies away over this much ink where no corner can take it up
REGION_REACH = 34.0
MIRROR_MISFIT = 0.11  # the mean gap between a part and its twin's reflection, over their size
MIRROR_TILT = np.radians(28)  # of the line between two twins, from level or upright
SYMMETRIC = 4.0  # the mean gap between a symmetric drawing and its reflection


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


def find_phrases(
    beads: Beads,
    moves: Sequence[Move],
    parts: Sequence[Part],
    families: Sequence[Family],
    runs: Sequence[Run],
) -> list[list[Limb]]:
    starts = {move.first: move.smooth_start for move in moves}
    repeats = [[_of_part(beads, part) for part in family.members] for family in families]
    repeats += [[_of_span(beads, *ends, starts) for ends in pairwise(run.cuts)] for run in runs]
    members = {part.paths for family in families for part in family.members}
    singles = [
        _turned_outwards(_of_part(beads, part), part)
        for part in parts
        if part.paths not in members and part.size > DOT and len(parts) > 1
    ]
    singles += [_of_span(beads, *ends, starts) for ends in _lobes(beads, moves, runs)]
    of_parts = [*(_bonded(limbs, "family") for limbs in repeats), *_paired(beads, singles)]
    curviness = np.ones(len(beads.points))
    for move in moves:
        curviness[move.first : move.last + 1] = _curviness(beads, move)
    return [
        *_of_whole(beads),
        *(
            [limb._replace(curviness=float(curviness[limb.beads].mean())) for limb in phrase]
            for phrase in _largest(of_parts, MOST_PARTS)
        ),
        *_largest(list(_of_moves(beads, moves, starts)), MOST_MOVES),
    ]


def _curviness(beads: Beads, move: Move) -> float:
    if move.smooth_start or move.smooth_end:
        return 1
    return float(np.interp(sag(beads.points[move.first : move.last + 1]), NEARLY_STRAIGHT, [0, 1]))


def _bonded(limbs: Sequence[Limb], bond: Bond) -> list[Limb]:
    return [limbs[0], *(limb._replace(bond=bond) for limb in limbs[1:])]


def _largest(phrases: list[list[Limb]], most: int) -> list[list[Limb]]:
    phrases = sorted(phrases, key=lambda limbs: -np.mean([abs(limb.axis) for limb in limbs]))
    before = np.cumsum([0, *(min(len(limbs), LONGEST_PHRASE) for limbs in phrases)])
    return [limbs for limbs, used in zip(phrases, before, strict=False) if used < most]


def _of_whole(beads: Beads) -> Iterator[list[Limb]]:
    """The drawing along its height and along its width, then each region of it that has ink."""
    points, box = beads.points, Box.around(beads.points)
    everything, firmly = np.arange(len(points)), np.ones(len(points))
    for axis in (-1j * box.height, box.width + 0j):
        if abs(axis) > 2 * REGION_REACH / 3:
            yield [Limb("whole", everything, firmly, box.centre - axis / 2, axis)]

    ink = KDTree(xy(points))
    reflected = 2 * box.centre.real - points.conj()
    is_symmetric = np.average(ink.query(xy(reflected))[0], weights=beads.shares) < SYMMETRIC
    centres: list[complex] = []
    for across, down in ((0, -0.36), (0, 0.36), (0.38, 0), (0.3, -0.33), (0.3, 0.33), (0, 0)):
        pair = []
        for hand in (1, -1) if across else (1,):
            centre = box.centre + complex(hand * across * box.width, down * box.height)
            is_new = all(abs(centre - other) > REGION_REACH / 2 for other in centres)
            if is_new and ink.query(xy(np.array(centre)))[0] < REGION_REACH / 2:
                centres.append(centre)
                outwards = complex(unit(np.array(centre - box.centre))) or -1j
                pair.append(
                    Limb("region", everything, firmly, centre, REGION_REACH * outwards, hand)
                )
        if is_symmetric and pair:
            yield _bonded(pair, "mirror")
        else:
            yield from ([limb] for limb in pair)


def _of_part(beads: Beads, part: Part) -> Limb:
    foot, axis = part.frame(beads.points)
    if not part.has_direction:
        axis = -1j * max(part.size, DOT)
        foot = part.centre - axis / 2
    own = beads.of(part.paths)
    return Limb("part", own, np.ones(len(own)), foot, axis, straight=part.girth < 0.05)


def _turned_outwards(limb: Limb, part: Part) -> Limb:
    """A plain stroke's foot is the end nearer the middle of the drawing, as is its twin's."""
    tip = limb.foot + limb.axis
    if part.has_direction and part.base[0] == part.base[1] and abs(tip) < abs(limb.foot):
        return limb._replace(foot=tip, axis=-limb.axis)
    return limb


def _grip(beads: Beads, first: int, last: int, is_smooth: dict[int, bool]) -> Floats:
    along = beads.along[first : last + 1]
    fade = min(FADE, (along[-1] - along[0]) / 3)
    room = np.minimum(
        along - along[0] if is_smooth.get(first, False) else np.inf,
        along[-1] - along if is_smooth.get(last, False) else np.full(len(along), np.inf),
    )
    return np.asarray(np.sin(np.pi / 2 * np.minimum(room / fade, 1)))


def _of_span(beads: Beads, first: int, last: int, is_smooth: dict[int, bool]) -> Limb:
    line = beads.points[first : last + 1]
    foot = complex(line[0] + line[-1]) / 2
    offsets, neck = line - foot, line[-1] - line[0]
    axis = complex(offsets[np.abs(offsets).argmax()])
    if abs(neck) > abs(axis):  # a low bump stands square on its neck
        heights = (offsets * unit(neck).conj()).imag
        axis = complex(1j * unit(neck) * heights[np.abs(heights).argmax()])
    grip = _grip(beads, first, last, is_smooth)
    return Limb("part", np.arange(first, last + 1), grip, foot, axis)


def _lobes(beads: Beads, moves: Sequence[Move], runs: Sequence[Run]) -> Iterator[tuple[int, int]]:
    """Ears, fins and arms: pieces of an outline that go out and come back, narrowest neck first."""
    free = np.ones(len(beads.points), dtype=bool)
    for run in runs:
        free[run.cuts[0] : run.cuts[-1]] = False
    necks = {}
    for k, start in enumerate(moves):
        path = beads.path_of[start.first]
        for end in moves[k : k + LOBE_MOVES]:
            ink = beads.along[end.last] - beads.along[start.first]
            if (
                beads.path_of[end.last] == path
                and 2 * SHORTEST_MOVE < ink < 0.6 * beads.lengths[path]
            ):
                necks[start.first, end.last] = (
                    abs(beads.points[end.last] - beads.points[start.first]) / ink
                )
    for first, last in sorted(necks, key=necks.__getitem__):
        if necks[first, last] < LOBE and free[first:last].all():
            free[first:last] = False
            yield first, last


def _of_moves(
    beads: Beads, moves: Sequence[Move], is_smooth: dict[int, bool]
) -> Iterator[list[Limb]]:
    for first, last, straight, _, _ in moves:
        foot, tip, path = beads.points[first], beads.points[last], int(beads.path_of[first])
        is_whole_stroke = beads.along[last] - beads.along[first] == beads.lengths[path]
        if abs(tip - foot) > SHORTEST_MOVE and not is_whole_stroke:
            grip = _grip(beads, first, last, is_smooth)
            span = np.arange(first, last + 1)
            yield [Limb("move", span, grip, complex(foot), complex(tip - foot), straight=straight)]


def _paired(beads: Beads, limbs: list[Limb]) -> Iterator[list[Limb]]:
    """Mirrored twins two by two, and the other limbs alone."""
    limbs = sorted(limbs, key=lambda limb: -abs(limb.axis))[:MOST_PARTS]
    outlines = [resample(beads.points[limb.beads], 24) for limb in limbs]
    misfits = {
        (i, j): _mirror_misfit(outlines[i], outlines[j])
        for j, b in enumerate(limbs)
        for i, a in enumerate(limbs[:j])
        if abs(a.axis) < 1.9 * abs(b.axis) and not (a.beads[0] in b.beads or b.beads[0] in a.beads)
    }
    single = set(range(len(limbs)))
    for i, j in sorted(misfits, key=misfits.__getitem__):
        if misfits[i, j] < MIRROR_MISFIT and {i, j} <= single:
            single -= {i, j}
            yield _bonded([limbs[i], limbs[j]._replace(hand=-1)], "mirror")
    yield from ([limbs[i]] for i in sorted(single))


def _mirror_misfit(a: Points, b: Points) -> float:
    """How far two outlines are from mirroring each other across a level or upright line."""
    between = b.mean() - a.mean()
    a, b = a - a.mean(), b - b.mean()
    tilt = abs((np.angle(between) + np.pi / 4) % (np.pi / 2) - np.pi / 4)
    size = 2 * float(np.abs(a).max())
    if tilt > MIRROR_TILT or abs(between) < size / 3:
        return np.inf
    reflected = -(unit(between) ** 2) * b.conj() * (a.std() / b.std())
    gaps = np.abs(a[:, None] - reflected)
    return float(gaps.min(axis=0).mean() + gaps.min(axis=1).mean()) / (2 * size)
