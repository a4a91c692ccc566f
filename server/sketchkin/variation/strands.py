"""Strands: the paths of a variation while it is being put together."""

from typing import NamedTuple

import numpy as np

from sketchkin.geometry.bezier import Ints, Points, unit


class Strand(NamedTuple):
    nodes: Points  # as in `Beads`
    beads: Ints  # the bead that each node once was, counting through all the drawings
    closed: bool

    @property
    def points(self) -> Points:
        return self.nodes[:, 0]

    def mapped(self, origin: complex, to: complex, a: complex, b: complex = 0) -> Strand:
        """The strand under z → to + a(z − origin) + b·conj(z − origin)."""
        nodes = a * self.nodes + b * self.nodes.conj() if b else a * self.nodes
        nodes[:, 0] += to - a * origin - b * origin.conjugate()
        return Strand(nodes, self.beads, self.closed)

    def fanned(self, hub: complex, heading: complex, factor: float) -> Strand:
        """The strand with its angles from the heading, as seen from the hub, scaled."""
        local = self.nodes * heading.conjugate()
        local[:, 0] -= hub * heading.conjugate()
        arms = local[:, :1]
        ways = unit(arms)
        turn = np.exp(1j * (factor - 1) * ways.imag)  # a sine has no jump behind the hub
        local[:, 1:] += 1j * (factor - 1) * ways * ways.real * (local[:, 1:] * ways.conj()).imag
        nodes = local * turn * heading
        nodes[:, 0] += hub
        return Strand(nodes, self.beads, self.closed)

    def pulled(self, at_start: complex, at_end: complex) -> Strand:
        """The strand with its ends shifted, and the ink between following evenly."""
        nodes = self.nodes.copy()
        along = np.abs(nodes[1:, 0] - nodes[:-1, 0]).cumsum()
        slope = (at_end - at_start) / max(along[-1], 1e-9)
        nodes[:, 0] += at_start
        nodes[1:, 0] += slope * along
        nodes[:, 1:] += np.abs(nodes[:, 1:]) * (-slope, slope)
        return Strand(nodes, self.beads, self.closed)

    def piece(self, span: slice) -> Strand:
        return Strand(self.nodes[span], self.beads[span], False)


# What each path of the example has become: itself, nothing, or several strands.
Cast = list[list[Strand]]
