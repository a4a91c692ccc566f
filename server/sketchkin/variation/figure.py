"""A figure: one drawing, ready to be reshaped, recounted and checked."""

from collections.abc import Mapping, Sequence

import numpy as np

from sketchkin.geometry.bezier import Bools, Floats, Ints, Points
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.coils import Coil, wind
from sketchkin.variation.lineups import line_up
from sketchkin.variation.recount import Lineup
from sketchkin.variation.regroup import regroup
from sketchkin.variation.repeats import find_repeats
from sketchkin.variation.rig import Rig
from sketchkin.variation.runs import Run
from sketchkin.variation.script import compose
from sketchkin.variation.soundness import Inspector
from sketchkin.variation.splice import splice
from sketchkin.variation.strands import Cast

SIZE_HELD = 0.7  # parts may grow, but the drawing takes back this power of its growth


class Figure:
    def __init__(
        self, anatomies: Sequence[Anatomy], drawing: int, locked: Bools | None = None
    ) -> None:
        """`locked` marks the paths that must stay as they are."""
        self.drawing, self.anatomy = drawing, anatomies[drawing]
        beads = self.anatomy.beads
        self.locked = np.zeros_like(beads.closed) if locked is None else locked
        self.repeats = find_repeats(anatomies, drawing)
        self.script = compose(self.anatomy, self.repeats)
        self.rig = Rig(self.anatomy, self.locked)
        self._inspector = Inspector(self.anatomy, self.locked)

    def amounts(self, answers: Floats) -> Floats:
        """Each limb's steps (cases, limbs, changes) from the words' (cases, sentences, ...)."""
        return answers.reshape(len(answers), -1, answers.shape[-1])[:, self.script.word_of]

    def line_up(
        self, answers: Mapping[int, Ints], boldness: float, luck: np.random.Generator
    ) -> dict[int, Lineup]:
        """The lineups of the repeats that change, from the answers to the numbered sentences."""
        lineups = {
            k: line_up(self.repeats[k], own, boldness, luck)
            for sentence, own in answers.items()
            for k in self.script.counted[sentence]
            if own.any() and not self.locked[self.repeats[k].paths].any()
        }
        return {k: lineup for k, lineup in lineups.items() if lineup}

    def assemble(self, nodes: Points, lineups: Mapping[int, Lineup]) -> Cast | None:
        """The settled beads with the numbered repeats recounted, or None if that is broken."""
        beads = self.anatomy.beads
        if not self.locked.any():
            nodes = nodes * (beads.points.std() / nodes[:, 0].std()) ** SIZE_HELD
        cast = self.anatomy.cast(nodes)
        changed: set[int] = set()
        for k in sorted(lineups):
            shape, lineup = self.repeats[k].shape, lineups[k]
            changed.update(self.repeats[k].paths)
            if isinstance(shape, Run):
                cast[shape.path] = [
                    splice(cast[shape.path][0], beads.starts[shape.path], shape, lineup)
                ]
            elif isinstance(shape, Coil):
                cast[shape.path] = [wind(cast[shape.path][0], shape, len(lineup))]
            else:
                regroup(cast, nodes[:, 0], shape, lineup)
        is_sound = self._inspector.mend(cast, changed) and not self._inspector.is_tangled(cast)
        return cast if is_sound else None
