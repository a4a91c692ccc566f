"""Settling: the drawing that comes nearest to a set of changes and still holds together.

Each change asks the edges of the web within its limb for a new length and direction. One sparse
least-squares problem over the skin's unknowns meets all the requests at once. It is linear, so it
is factorised once and a whole gallery settles in one solve.
"""

import numpy as np
from scipy import sparse

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points, dot, unit
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.beads import iron
from sketchkin.variation.changes import CHANGES, pushes
from sketchkin.variation.sight import Sight
from sketchkin.variation.skin import skin
from sketchkin.variation.solver import Solver
from sketchkin.variation.web import Web

SUPPLENESS = 5.0  # a smooth stroke spreads a kink over this much ink
WALL_STIFFNESS = 5.0  # against the wall's own resistance to turning, which is 1
ALIGNMENT_STIFFNESS = 40.0
TETHER = 2e-6  # keeps the drawing from drifting over the page
POSE_DAMPING = 0.05

# What counts as full strain.
PINCH = 0.72  # a gap closing by this share
STRETCH = 0.85  # ink stretching or turning by this much
PARTING = 0.8  # a join opening this far
NARROWEST_GAP = 2.5  # gaps under this are as good as contacts
OUTLIERS = 1 / 400  # in dense ink this share of the edges may overstrain unseen
EASINGS = 3
EASED = 0.85  # easing aims under full strain, since each round only gets part of the way


class Rig:
    def __init__(self, anatomy: Anatomy, locked: Bools) -> None:
        beads, web = anatomy.beads, anatomy.web
        self._beads, self._web = beads, web
        self._skin = skin(beads, anatomy.moves, locked)
        self._point_skin = self._skin[::3]
        self._edges = self._differences(web.edges) @ self._point_skin
        self._spans = np.diff(beads.points[web.edges])[:, 0]
        self._is_spring = np.arange(len(web.edges)) >= len(web.edges) - web.springs
        self._give = _give(web, len(beads.links), np.abs(self._spans))

        self.sight = Sight(beads, self._point_skin)

        weights = sparse.vstack(
            [sparse.diags_array(np.sqrt(web.stiffness)), self._bending(anatomy)]
        )
        misfit = weights @ self._edges
        held = sparse.vstack([misfit, np.sqrt(TETHER) * self._point_skin, self._turns()])
        normal = (held.conj().T @ held).real + 1e-9 * sparse.eye_array(held.shape[1])
        self._solve = Solver(normal.tocsc())
        self._loads = (misfit.conj().T @ weights @ self._requests(anatomy)).real.tocsr()
        self._pulls, self._shares = self._edges.T, self._loads.T
        poses = np.stack([1j * self._spans, self._spans.conj(), 1j * self._spans.conj()], axis=1)
        extras = np.column_stack([self._closing(), poses * (not locked.any())])
        solved = self._solve((misfit.conj().T @ (weights @ extras)).real)
        self.snug, self._poses = solved[:, 0], solved[:, 1:]
        self._pose_fit = self._fit_poses()

    def settle(self, amounts: Floats) -> Floats:
        """The skin's unknowns (unknowns, cases), from each case's steps (cases, limbs, changes)."""
        return self._solve(self._loads @ amounts.reshape(len(amounts), -1).T)

    def settle_gently(self, amounts: Floats) -> Floats:
        """As `settle`, but the changes that are to blame for any overstrain are made smaller."""
        amounts = amounts.reshape(len(amounts), -1).copy()
        for _ in range(EASINGS):
            unknowns = self.settle(amounts)
            change = self._edges @ unknowns
            strains = self._strains(change)
            excess = np.maximum(strains - EASED, 0) * (self._worst(strains) > 1)
            if not excess.any():
                return unknowns
            # The solve is symmetric, so one more gives each change's share in the squared excess.
            ways = np.where(self._is_spring[:, None], -unit(self._spans)[:, None], unit(change))
            pull = (self._pulls @ (excess * self._give[:, None] * ways.conj())).real
            blame = np.maximum(amounts * (self._shares @ self._solve(pull)).T, 0)
            needed = (excess**2).sum(axis=0) / np.maximum((blame**2).sum(axis=1), 1e-12)
            amounts *= np.maximum(1 - needed[:, None] * blame, 0)
        unknowns = self.settle(amounts)
        return np.asarray(unknowns / np.maximum(self.strain(unknowns), 1))

    def pose(self, unknowns: Floats) -> Floats:
        """The part of each case that only tilts or squashes the whole drawing."""
        return np.asarray(self._poses @ (self._pose_fit @ unknowns))

    def nodes(self, unknowns: Floats) -> Points:
        """One case's beads and handles: (beads, 3)."""
        nodes: Points = self._beads.nodes + (self._skin @ unknowns).reshape(-1, 3)
        iron(nodes, *self._beads.smooth)  # a tight bend may flex as a corner does, but is none
        return nodes

    def strain(self, unknowns: Floats) -> Floats:
        """How near each case is to folding, pinching or parting, at 1. It scales with the case."""
        return self._worst(self._strains(self._edges @ unknowns))

    def strain_both_ways(self, unknowns: Floats) -> Floats:
        """The strain of each case and of its opposite: (cases, 2). Only springs tell them apart."""
        strains = self._strains(self._edges @ unknowns)
        forwards = self._worst(strains)
        strains[self._is_spring] *= -1
        return np.stack([forwards, self._worst(strains)], axis=1)

    def _strains(self, change: Points) -> Floats:
        strains = np.abs(change)
        springs = slice(len(change) - self._web.springs, None)
        strains[springs] = -dot(change[springs], unit(self._spans[springs, None]))
        return np.asarray(strains * self._give[:, None])

    def _worst(self, strains: Floats) -> Floats:
        rank = len(strains) - 1 - int(OUTLIERS * len(strains))
        return np.asarray(np.partition(strains, rank, axis=0)[rank])

    def _differences(self, pairs: Ints, scale: Points | Floats | float = 1.0) -> sparse.csr_array:
        """The matrix that takes each pair's first bead from its second."""
        values = np.broadcast_to(scale, len(pairs))[:, None] * [-1, 1]
        shape = len(pairs), len(self._beads.points)
        return sparse.csr_array(
            (values.ravel(), pairs.ravel(), 2 * np.arange(len(pairs) + 1)), shape
        )

    def _bending(self, anatomy: Anatomy) -> sparse.csr_array:
        """Rows that ask neighbouring links of smooth ink to miss their requests alike."""
        links = self._beads.links
        corners = [move.first for move in anatomy.moves if not move.smooth_start]
        first = np.flatnonzero((np.diff(links) == 1) & ~np.isin(links[1:], corners))
        pairs = np.stack([first, first + 1], axis=1)
        spans = self._spans[pairs]
        lengths = np.maximum(np.abs(spans), 0.05)
        values = (
            SUPPLENESS
            * spans.conj()
            / lengths**2
            * [-1, 1]
            / np.sqrt(lengths.mean(1, keepdims=True).clip(0.5))
        )
        shape = len(pairs), len(self._spans)
        return sparse.csr_array(
            (values.ravel(), pairs.ravel(), 2 * np.arange(len(pairs) + 1)), shape
        )

    def _turns(self) -> sparse.csr_array:
        """Rows that keep walls from turning, and aligned lines from turning apart."""
        points, web = self._beads.points, self._web

        def turn(lines: Ints, weight: Floats) -> sparse.csr_array:
            chords = np.diff(points[lines])[:, 0]
            turns = self._differences(lines, np.sqrt(weight) / chords) @ self._point_skin
            return sparse.csr_array(turns.imag)

        walls = WALL_STIFFNESS * np.abs(np.diff(points[web.walls]))[:, 0]
        weight = ALIGNMENT_STIFFNESS * np.abs(np.diff(points[web.alignments]))[:, ::2].min(axis=1)
        apart = turn(web.alignments[:, :2], weight) - turn(web.alignments[:, 2:], weight)
        return sparse.vstack([turn(web.walls, walls), apart])

    def _fit_poses(self) -> Floats:
        """Least squares, damped because walls and exact figures all but rule some poses out."""
        moved = self._point_skin @ self._poses
        moved -= moved.mean(axis=0)
        damping = POSE_DAMPING * len(moved) * self._beads.points.var() * np.eye(3)
        shares = np.asarray(self._point_skin.T @ moved.conj()).real.T
        return np.linalg.solve((moved.conj().T @ moved).real + damping, shares)

    def _closing(self) -> Points:
        """The request that would close the gap between each end and the nearest ink it touches."""
        joins = len(self._beads.links) + np.arange(self._web.joins)
        joins = joins[np.argsort(np.abs(self._spans[joins]), kind="stable")]
        nearest = joins[np.unique(self._web.edges[joins, 0], return_index=True)[1]]
        closing = np.zeros_like(self._spans)
        closing[nearest] = -self._spans[nearest]
        return closing

    def _requests(self, anatomy: Anatomy) -> sparse.csr_array:
        """What one step of each change asks of each edge: (edges, limbs × changes)."""
        points, edges = self._beads.points, self._web.edges
        first, second = edges.T.copy()
        rows, values = [], []
        for limb in anatomy.limbs:
            grip = np.full(len(points), np.nan)
            grip[limb.beads] = limb.grip
            grips = (grip[first] + grip[second]) / 2
            inside = np.flatnonzero(grips > 0)
            ends = pushes(limb, points[edges[inside].ravel()])
            rows.append(inside)
            values.append((ends[1::2] - ends[::2]) * grips[inside, None])
        limb_of = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
        columns = limb_of[:, None] * len(CHANGES) + np.arange(len(CHANGES))
        where = np.concatenate(rows).repeat(len(CHANGES)), columns.ravel()
        shape = len(edges), len(rows) * len(CHANGES)
        return sparse.csr_array((np.concatenate(values).ravel(), where), shape)


def _give(web: Web, links: int, lengths: Floats) -> Floats:
    """The strain on each edge for each unit by which it changes. Crossings may slide freely."""
    give = np.zeros(len(lengths))
    give[:links] = 1 / (STRETCH * np.maximum(lengths[:links], 0.3))
    give[links : links + web.joins] = 1 / PARTING
    springs = slice(len(lengths) - web.springs, None)
    give[springs] = lengths[springs] / (PINCH * np.maximum(lengths[springs], NARROWEST_GAP) ** 2)
    return give
