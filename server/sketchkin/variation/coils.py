"""Coils: the end of a stroke that spirals inwards, and can be wound tighter or looser."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints, Points
from sketchkin.variation.beads import Beads
from sketchkin.variation.strands import Strand

TURN = 2 * np.pi
NUDGE = 0.01  # of a handle: the step that measures how winding moves it
FEWEST_TURNS = 1.6
HELD_TURNS = 0.75  # the outermost ink gives the coil its outline, and is never wound
NARROWING = 0.96  # each turn is at most this share as wide as the one around it
SMALLEST = 7.0  # across the outer turn; anything smaller is a scribbled dot


class Coil(NamedTuple):
    path: int
    inner: int  # the bead at the stroke's end
    outer: int  # and the one where it stops being a coil
    eye: int  # how many beads from the end have their mean at the centre
    half_turns: int
    pitch: float  # the gap between two turns

    @property
    def beads(self) -> range:
        return range(min(self.inner, self.outer), max(self.inner, self.outer))


def find_coils(beads: Beads) -> list[Coil]:
    coils = []
    for path in np.flatnonzero(~beads.closed & (beads.lengths > 4 * SMALLEST)).tolist():
        own = beads.of([path])
        found = [coil for way in (own, own[::-1]) if (coil := _coil(path, way, beads.points[way]))]
        if len(found) == 2 and found[0].outer >= found[1].outer:
            found.remove(min(found, key=lambda coil: coil.half_turns))
        coils += found
    return coils


def wind(strand: Strand, coil: Coil, half_turns: int) -> Strand:
    """The strand with its coil wound to so many half turns, within the same outline."""
    # Runs elsewhere on the path may have been recounted, so count from the coil's own end.
    span = np.arange(abs(coil.outer - coil.inner) + 1)
    span = span if coil.inner < coil.outer else -1 - span
    centre = strand.points[span[: coil.eye]].mean()
    arms = strand.points[span] - centre
    swept = _swept(arms)
    way = np.sign(swept[-1])
    old = np.maximum.accumulate(way * swept)
    profile = np.append(-TURN / 4, old), np.append(0, np.abs(arms))  # carried on to the centre
    held = old[-1] - TURN * HELD_TURNS

    def wound(steps: Points) -> Points:
        """Where points go that lie a small step from each bead."""
        moved = arms + steps
        angle = old + way * np.angle(moved * arms.conj())
        twist = np.pi * (coil.half_turns - half_turns) * np.maximum(1 - angle / held, 0) ** 1.3
        # In its new direction a point lies between two old turns. It keeps its depth among them.
        part = -twist % TURN / TURN
        inside, own, outside = (np.interp(angle + TURN * k, *profile) for k in (-part, 0, 1 - part))
        radius = part * outside + (1 - part) * inside
        return np.asarray(moved * radius / np.maximum(own, 1e-9) * np.exp(1j * way * twist))

    nodes = strand.nodes.copy()
    points = wound(0 * arms)
    nodes[span, 0] = centre + points
    for handle in (1, 2):
        step = nodes[span, handle]
        nodes[span, handle] = (wound(NUDGE * step) - wound(-NUDGE * step)) / (2 * NUDGE)
    return strand._replace(nodes=nodes)


def _swept(arms: Points) -> Floats:
    return np.append(0, np.angle(arms[1:] * arms[:-1].conj()).cumsum())


def _coil(path: int, beads: Ints, line: Points) -> Coil | None:
    """The coil that the line starts in, if it does."""
    turned = np.abs(_swept(line[2:] - line[:-2]))
    if turned.max() < TURN * FEWEST_TURNS:
        return None
    eye = int(np.argmax(turned > 0.75 * TURN)) + 2
    arms = line - line[:eye].mean()
    angle, radius = np.abs(_swept(arms)), np.abs(arms)
    inside = np.interp(angle - TURN, np.maximum.accumulate(angle), radius, left=0)
    holds = (inside < NARROWING * radius) & (np.gradient(angle) > 0)
    holds[: 2 * eye] |= angle[: 2 * eye] < 1.2 * TURN
    last = len(line) - 1 if holds.all() else int(holds.argmin()) - 1
    turns = angle[last] / TURN
    if turns < FEWEST_TURNS or 2 * radius[last] < SMALLEST:
        return None
    pitch = float((radius - inside)[: last + 1].mean())
    return Coil(path, int(beads[0]), int(beads[last]), eye, round(2 * turns), pitch)
