"""All that is found out about one drawing before any learning."""

import numpy as np
from msgspec import Struct

from sketchkin.geometry.bezier import Points
from sketchkin.geometry.drawing import Stroke
from sketchkin.variation.beads import Beads, string, thread, tidied
from sketchkin.variation.coils import Coil, find_coils
from sketchkin.variation.contacts import Contacts, find_contacts
from sketchkin.variation.example import Example, bundles, normalised
from sketchkin.variation.families import Family, find_families
from sketchkin.variation.limbs import Limb
from sketchkin.variation.moves import Move, find_moves
from sketchkin.variation.parts import Part, find_parts, touching
from sketchkin.variation.phrases import find_phrases
from sketchkin.variation.rosettes import find_pin
from sketchkin.variation.runs import Run, find_runs
from sketchkin.variation.seams import reseamed
from sketchkin.variation.strands import Cast, Strand
from sketchkin.variation.web import Web, weave


class Anatomy(Struct, frozen=True, eq=False):
    beads: Beads
    moves: list[Move]
    contacts: Contacts
    parts: list[Part]
    runs: list[Run]
    coils: list[Coil]
    families: list[Family]  # inner ones first
    phrases: list[list[Limb]]
    web: Web
    first_bead: int  # the number of beads in the example's drawings before this one

    @property
    def limbs(self) -> list[Limb]:
        return [limb for phrase in self.phrases for limb in phrase]

    def cast(self, nodes: Points | None = None) -> Cast:
        """The drawing as strands: as drawn, or with its beads moved to `nodes`."""
        nodes = self.beads.nodes if nodes is None else nodes
        numbers = np.arange(self.first_bead, self.first_bead + len(nodes))
        paths = zip(self.beads.spans, self.beads.closed.tolist(), strict=True)
        return [[Strand(nodes[span], numbers[span], closed)] for span, closed in paths]


def study(example: Example) -> list[Anatomy]:
    anatomies: list[Anatomy] = []
    for strokes in example.drawings:
        anatomies.append(_study(strokes, sum(len(a.beads.points) for a in anatomies)))
    return anatomies


def _study(strokes: tuple[Stroke, ...], first_bead: int) -> Anatomy:
    threads = [thread(reseamed(path)) for path in tidied(normalised(strokes))]
    beads = string(threads)
    moves, contacts, coils = find_moves(beads), find_contacts(beads), find_coils(beads)
    runs = [run for run in find_runs(beads) if not any(_meet(run, coil) for coil in coils)]
    runs = [_pinned(run, beads, contacts) for run in runs]
    parts = find_parts(beads, contacts, bundles(strokes))
    families = find_families(beads, contacts, parts)
    joints = [*(move.first for move in moves), *(cut for run in runs for cut in run.cuts)]
    joints += [bead for coil in coils for bead in coil.beads[::2]]
    return Anatomy(
        string(threads, anchor=joints),
        moves,
        contacts,
        parts,
        runs,
        coils,
        families,
        find_phrases(beads, moves, parts, families, runs, coils),
        weave(beads, threads, moves, contacts),
        first_bead,
    )


def _pinned(run: Run, beads: Beads, contacts: Contacts) -> Run:
    span = beads.spans[run.path]
    if not beads.closed[run.path] or (run.cuts[0], run.cuts[-1] + 1) != (span.start, span.stop):
        return run
    pin = find_pin(beads, touching(beads, contacts), [run.path], run.centres(beads.points))
    return run._replace(pin=pin)


def _meet(run: Run, coil: Coil) -> bool:
    return run.cuts[0] < coil.beads.stop and coil.beads.start < run.cuts[-1]
