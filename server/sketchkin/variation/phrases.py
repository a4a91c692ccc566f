"""Phrases: a drawing's limbs, in the sets that tend to change together."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from sketchkin.geometry.affine import Box
from sketchkin.geometry.bezier import Floats, unit, xy
from sketchkin.variation.beads import Beads
from sketchkin.variation.coils import Coil
from sketchkin.variation.families import Family
from sketchkin.variation.limbs import Limb, bonded
from sketchkin.variation.mirrors import mirrored, mirrors_itself, paired
from sketchkin.variation.moves import Move, sag
from sketchkin.variation.parts import DOT, Part
from sketchkin.variation.runs import Run

LONGEST_PHRASE = 8  # words; in a longer family, neighbours share one
MOST_PARTS = 72  # in a larger drawing, the smaller parts and moves only ride along
MOST_MOVES = 96
SHORTEST_MOVE = 9.0
NEARLY_STRAIGHT = (0.04, 0.14)  # the sags between which a line becomes a curve
LOBE = 0.55  # a piece of outline whose neck is under this share of its length
LOBE_MOVES = 4
FADE = 6.0  # a change dies away over this much ink where no corner can take it up
WITHIN_A_CURVE = 0.6  # a move with no corner at either end changes less, or the curve gets lumpy
REGION_REACH = 34.0


def find_phrases(
    beads: Beads,
    moves: Sequence[Move],
    parts: Sequence[Part],
    families: Sequence[Family],
    runs: Sequence[Run],
    coils: Sequence[Coil],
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
    # Coils and runs have a rhythm, which a change to one move would only spoil.
    rhythmic = [(coil.beads.start, coil.beads.stop) for coil in coils]
    rhythmic += [(run.cuts[0], run.cuts[-1]) for run in runs]
    loose = [m for m in moves if not any(a < m.last and m.first < b for a, b in rhythmic)]
    singles += [_of_span(beads, *ends, starts) for ends in _lobes(beads, loose)]
    of_parts = [*(bonded(limbs, "family") for limbs in repeats), *paired(beads, singles)]
    of_moves, is_symmetric = list(_of_moves(beads, loose, starts)), mirrors_itself(beads)
    curviness = np.ones(len(beads.points))
    for move in moves:
        curviness[move.first : move.last + 1] = _curviness(beads, move)
    return [
        *_of_whole(beads, is_symmetric),
        *(
            [limb._replace(curviness=float(curviness[limb.beads].mean())) for limb in phrase]
            for phrase in _largest(of_parts, MOST_PARTS)
        ),
        *_largest(mirrored(of_moves) if is_symmetric else [[m] for m in of_moves], MOST_MOVES),
    ]


def _curviness(beads: Beads, move: Move) -> float:
    if move.smooth_start or move.smooth_end:
        return 1
    return float(np.interp(sag(beads.points[move.first : move.last + 1]), NEARLY_STRAIGHT, [0, 1]))


def _largest(phrases: list[list[Limb]], most: int) -> list[list[Limb]]:
    phrases = sorted(phrases, key=lambda limbs: -np.mean([abs(limb.axis) for limb in limbs]))
    before = np.cumsum([0, *(min(len(limbs), LONGEST_PHRASE) for limbs in phrases)])
    return [limbs for limbs, used in zip(phrases, before, strict=False) if used < most]


def _of_whole(beads: Beads, is_symmetric: bool) -> Iterator[list[Limb]]:
    """The drawing along its height and along its width, then each region of it that has ink."""
    points, box = beads.points, Box.around(beads.points)
    everything, firmly = np.arange(len(points)), np.ones(len(points))
    for axis in (-1j * box.height, box.width + 0j):
        if abs(axis) > 2 * REGION_REACH / 3:
            yield [Limb("whole", everything, firmly, box.centre - axis / 2, axis)]

    ink = KDTree(xy(points))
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
            yield bonded(pair, "mirror")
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


def _lobes(beads: Beads, moves: Sequence[Move]) -> Iterator[tuple[int, int]]:
    """Ears, fins and arms: pieces of an outline that go out and come back, narrowest neck first."""
    free = np.zeros(len(beads.points), dtype=bool)
    for move in moves:
        free[move.first : move.last] = True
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


def _of_moves(beads: Beads, moves: Sequence[Move], is_smooth: dict[int, bool]) -> Iterator[Limb]:
    for first, last, straight, smooth_start, smooth_end in moves:
        foot, tip, path = beads.points[first], beads.points[last], int(beads.path_of[first])
        is_whole_stroke = beads.along[last] - beads.along[first] == beads.lengths[path]
        if abs(tip - foot) > SHORTEST_MOVE and not is_whole_stroke:
            grip = _grip(beads, first, last, is_smooth)
            grip *= WITHIN_A_CURVE if smooth_start and smooth_end else 1
            span = np.arange(first, last + 1)
            yield Limb("move", span, grip, complex(foot), complex(tip - foot), straight=straight)
