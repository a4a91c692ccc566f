"""Nests: like outlines, each inside the one before, as in a target or a tree's rings."""

from collections.abc import Iterator, Sequence

import numpy as np

from sketchkin.variation.contacts import Contacts
from sketchkin.variation.parts import Part

FEWEST = 3
OFF_CENTRE = 0.3  # of the difference in size; further off, one is a pupil or a window in the other
UNEVEN = 2.0  # the largest ratio between two gaps that follow each other
UNLIKE = 0.25  # in girth, or in ink over size


def find_nests(contacts: Contacts, parts: Sequence[Part]) -> Iterator[tuple[Part, ...]]:
    """Outermost first, and each without what it encloses. `parts` are single strokes."""
    free = sorted(parts, key=lambda part: part.size)
    while free:
        nest = [free.pop()]
        if contacts.encloses[nest[0].paths[0]].sum() < FEWEST - 1:
            continue
        for part in reversed(free):
            if contacts.encloses[nest[-1].paths[0], part.paths[0]] and _goes_on(nest, part):
                nest.append(part)
        if len(nest) >= FEWEST:
            free = [part for part in free if part not in nest]
            yield tuple(part._replace(paths=part.paths[:1]) for part in nest)


def _goes_on(nest: list[Part], part: Part) -> bool:
    last = nest[-1]
    gap = last.size - part.size
    before = nest[-2].size - last.size if len(nest) > 1 else gap
    unlike = max(abs(part.girth - last.girth), abs(np.log(max(part.ink, 1) / max(last.ink, 1))))
    is_even = before / UNEVEN < gap < before * UNEVEN
    return bool(is_even and unlike < UNLIKE and abs(part.centre - last.centre) < OFF_CENTRE * gap)
