"""Path data, read up to its first error as browsers do."""

import cmath
import math
import re
from itertools import accumulate

import numpy as np

from sketchkin.files.reading.values import NUMBER, numbers
from sketchkin.geometry.bundle import Bundle

WIDEST_ARC = math.pi / 4  # a cubic then misses by 0.004 mm on a radius of a metre
SEAM = 1e-9  # of the coordinates: relative commands miss their own start by this much rounding

_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_FOREIGN = re.compile(r"[^-+.,0-9\seEMLHVCSQTAZmlhvcsqtaz]")
# Repeats of a drawing command are one run, which saves a turn of the loop for each.
_RUN = re.compile(r"([LHVCSQTAlhvcsqta])((?:[-+.,\d\seE]++|\1)*+)|([MZmz])([-+.,\d\seE]*)")
# An arc's two flags need nothing between them.
_ARC = re.compile(
    r"[\s,Aa]*"
    + r"[\s,]*".join(f"((?>{'[01]' if c == 'f' else NUMBER.pattern}))" for c in "nnnffnn")
)


class Pen:
    """Collects subpaths as cubics."""

    def __init__(self) -> None:
        self.at = 0j
        self._start = 0j
        self._controls: list[complex] = []
        self._counts: list[int] = []
        self._closed: list[bool] = []
        self._done = 0

    def move(self, to: complex) -> None:
        self._finish(closed=False)
        self.at = self._start = to

    def lines(self, corners: list[complex]) -> None:
        for to in corners:
            self._controls += (self.at, self.at, to, to)
            self.at = to

    def curve(self, leaving: complex, arriving: complex, to: complex) -> None:
        self._controls += (self.at, leaving, arriving, to)
        self.at = to

    def arc(
        self, rx: float, ry: float, degrees: float, large: bool, sweep: bool, to: complex
    ) -> None:
        """As in the SVG specification's notes, on the circle that the ellipse is stretched from."""
        if to == self.at:
            return
        rx, ry, tilt = abs(rx), abs(ry), cmath.rect(1, math.radians(degrees))
        chord = (to - self.at) / tilt / 2
        half = complex(chord.real / rx, chord.imag / ry) if rx and ry else 0
        if not half:
            self.lines([to])
            return
        growth = max(abs(half), 1)  # radii too small to reach are scaled up
        rx, ry, half = rx * growth, ry * growth, half / growth
        angle = 2 * math.asin(min(abs(half), 1))
        angle = (2 * math.pi - angle if large else angle) * (1 if sweep else -1)
        steps = max(1, math.ceil(abs(angle) / WIDEST_ARC - SEAM))
        heading, turn = (
            half / abs(half) * cmath.rect(1, -angle / 2),
            cmath.rect(1, angle / steps / 2),
        )
        handle, stride = 4 / 3 * math.tan(abs(angle) / steps / 4), 2 * abs(turn.imag)
        for step in range(1, steps + 1):
            leaving, across, arriving = (
                complex(v.real * rx, v.imag * ry) * tilt
                for v in (heading * handle, heading * turn * stride, heading * turn**2 * handle)
            )
            end = to if step == steps else self.at + across
            self.curve(self.at + leaving, end - arriving, end)
            heading *= turn**2

    def close(self) -> None:
        gap = self._start - self.at
        if len(self._controls) > self._done and abs(gap) <= SEAM * (1 + abs(self._start)):
            on_anchor = self._controls[-2] == self.at
            self._controls[-2:] = self._start if on_anchor else self._controls[-2], self._start
        else:
            self.lines([self._start])
        self.at = self._start
        self._finish(closed=True)

    def bundle(self) -> Bundle:
        self._finish(closed=False)
        cubics = np.array(self._controls, dtype=np.complex128).reshape(-1, 4)
        return Bundle(cubics, np.array(self._counts, np.intp), np.array(self._closed, bool))

    def _finish(self, closed: bool) -> None:
        if len(self._controls) > self._done:
            self._counts.append((len(self._controls) - self._done) // 4)
            self._closed.append(closed)
            self._done = len(self._controls)


def follow(data: str, pen: Pen) -> bool:
    """Draw path data with the pen, and say whether all of it could be read."""
    foreign = _FOREIGN.search(data)
    text = data[: foreign.start() if foreign else None].lstrip()
    if text[:1] not in "Mm":
        return False
    mirrored = ("", 0j)
    for drawing, run, other, rest in _RUN.findall(text):
        letter = drawing or other
        command = letter.upper()
        given = _arc_numbers(run) if command == "A" else numbers(run or rest)
        if command == "Z":
            pen.close()
            mirrored, complete = ("", 0j), not given
        else:
            if len(given) % _ARGUMENTS[command] and command != "A":
                given = _up_to_error((run or rest).split(letter), _ARGUMENTS[command])
            spare = len(given) % _ARGUMENTS[command]
            mirrored = _draw(pen, command, letter != command, given[: len(given) - spare], mirrored)
            complete = bool(given) and not spare
        if not complete:
            return False
    return not foreign


def _up_to_error(repeats: list[str], arguments: int) -> list[float]:
    """The numbers of a run as far as the repeat that is short of some."""
    given: list[float] = []
    for text in repeats:
        if not len(given) % arguments:
            given += numbers(text)
    return given


def _arc_numbers(run: str) -> list[float]:
    given, position = [], 0
    while match := _ARC.match(run, position):
        given += [float(word) for word in match.groups()]
        position = match.end()
    return given + numbers(run[position:])[:1]


def _points(given: list[float]) -> list[complex]:
    return list(map(complex, given[::2], given[1::2], strict=True))


def _draw(
    pen: Pen, command: str, relative: bool, given: list[float], mirrored: tuple[str, complex]
) -> tuple[str, complex]:
    """Draw one run. `mirrored` is the last curve's kind and the control that S or T reflects."""
    if command in "CSQT":
        return _curves(pen, command, relative, _points(given), mirrored)
    if command == "A":
        for i in range(0, len(given), 7):
            rx, ry, degrees, large, sweep, x, y = given[i : i + 7]
            pen.arc(rx, ry, degrees, bool(large), bool(sweep), complex(x, y) + pen.at * relative)
        return "", 0j
    if command in "ML":
        corners = _points(given)
    else:
        still = 0j if relative else pen.at
        corners = [
            complex(v, still.imag) if command == "H" else complex(still.real, v) for v in given
        ]
    if relative:
        corners = list(accumulate(corners, initial=pen.at))[1:]
    if command == "M" and corners:
        pen.move(corners.pop(0))
    pen.lines(corners)
    return "", 0j


def _curves(
    pen: Pen, command: str, relative: bool, points: list[complex], mirrored: tuple[str, complex]
) -> tuple[str, complex]:
    kind, count = "C" if command in "CS" else "Q", _ARGUMENTS[command] // 2
    for i in range(0, len(points), count):
        at, controls = pen.at, points[i : i + count]
        if relative:
            controls = [point + at for point in controls]
        if command in "ST":
            controls.insert(0, 2 * at - mirrored[1] if mirrored[0] == kind else at)
        if kind == "C":
            pen.curve(*controls)
        else:
            control, to = controls
            pen.curve(at + (control - at) * 2 / 3, to + (control - to) * 2 / 3, to)
        mirrored = kind, controls[-2]
    return mirrored
