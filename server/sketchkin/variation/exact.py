"""Exact figures, such as a snapped circle or rectangle, and the changes that keep them exact."""

import numpy as np

from sketchkin.geometry.bezier import Points, unit
from sketchkin.variation.beads import Beads

PRECISION = 2e-3  # of a figure's size; no hand draws this well, and four cubics make a finer circle
ROUND = 0.03  # a hand's oval that is this near an ellipse would only be spoilt by lumps


def freedoms(beads: Beads, path: int) -> list[tuple[complex, complex]] | None:
    """The linear maps z → az + bz̄, as (a, b), that may be added to an exact figure; else None."""
    if not beads.closed[path]:
        return None
    nodes = beads.nodes[beads.spans[path]]
    line = nodes[:-1, 0]
    similar: list[tuple[complex, complex]] = [(1, 0), (1j, 0)]
    if nodes[:, 1:].any():
        squash, error = _ellipse(line)
        if error > PRECISION:
            return [*similar, (0, 1), (0, 1j)] if error < ROUND else None
        return (
            similar
            if abs(squash) < 5 * PRECISION
            else [*similar, (0, complex(unit(np.array(squash))))]
        )
    sides = _sides(line)
    if len(sides) < 3:
        return None
    turns, lengths = np.angle(np.roll(sides, -1) / sides), np.abs(sides)
    if np.ptp(np.abs(turns)) > PRECISION or np.ptp(turns) > PRECISION:
        return None
    if np.ptp(lengths) < PRECISION * lengths.max():
        return similar
    return [(1, 0), (0, complex(unit(sides[0]) ** 2))] if len(sides) == 4 else None


def _sides(line: Points) -> Points:
    steps = np.roll(line, -1) - line
    corners = line[np.abs(np.angle(steps * np.roll(steps, 1).conj())) > PRECISION]
    return np.roll(corners, -1) - corners


def _ellipse(line: Points) -> tuple[complex, float]:
    """Fit |z|² = Re(sz̄²) + Re(cz̄) + r. Gives s, at twice the axis's angle, and the worst error."""
    z = (line - line.mean()) / line.std()
    terms = np.stack([(z * z).real, (z * z).imag, z.real, z.imag, np.ones(len(z))], axis=1)
    fit = np.linalg.lstsq(terms, np.abs(z) ** 2)[0]
    squash = complex(fit[0], fit[1])
    error = np.abs(terms @ fit - np.abs(z) ** 2).max() / max(2 * abs(fit[4]), 1e-9)
    return squash, float(error) if abs(squash) < 1 else np.inf
