"""A drawing as a machine will run it."""

from typing import NamedTuple

import numpy as np

from sketchkin.files.cutting.operations import Tool
from sketchkin.files.problems import Problem
from sketchkin.files.settings import Operation, Settings
from sketchkin.geometry.bezier import Points
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Page

LENGTH_TOLERANCE_MM = 0.01
ENGRAVING_PITCH_MM = 0.1  # between the lines of a raster pass


class Machine(NamedTuple):
    """Typical of its kind. Speeds are in mm/s."""

    working: float
    travel: float
    lift_s: float  # to stop one path and start the next


MACHINES = {
    "laser": Machine(10, 200, 0.05),  # 40 W in 3 mm plywood
    "plotter": Machine(40, 150, 0.3),
    "vinyl": Machine(100, 250, 0.1),
}
LIGHT_SPEEDS: dict[Operation, float] = {"score": 60, "engrave": 200}


class Pass(NamedTuple):
    tool: Tool
    paths: Bundle


class Totals(NamedTuple):
    paths: int
    length: float
    travel: float
    seconds: float


class Job(NamedTuple):
    page: Page
    passes: list[Pass]  # in the order they run
    operations: dict[str, Operation]  # by colour in the drawing
    bridges: Points
    problems: list[Problem]

    def moves(self) -> Points:
        """The (n, 2) ends of the moves between paths."""
        return Bundle.joined([paths for _, paths in self.passes]).ends.ravel()[1:-1].reshape(-1, 2)

    def totals(self, settings: Settings) -> Totals:
        machine = MACHINES[settings.preset]
        travel = float(np.abs(np.diff(self.moves())).sum())
        count = sum(len(paths.counts) for _, paths in self.passes)
        length, seconds = 0.0, travel / machine.travel + count * machine.lift_s
        for tool, paths in self.passes:
            covered = float(paths.lengths(LENGTH_TOLERANCE_MM).sum())
            length += covered
            if tool.operation == "engrave" and not settings.hatch:
                left, top, right, bottom = paths.boxes()[paths.closed].T
                covered += float(((right - left) * (bottom - top)).sum()) / ENGRAVING_PITCH_MM
            seconds += covered / LIGHT_SPEEDS.get(tool.operation, settings.speed or machine.working)
        return Totals(count, length, travel, seconds)
