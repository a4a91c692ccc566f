"""What a machine does with each colour."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sketchkin.files.settings import MAX_PENS, Operation, Settings
from sketchkin.geometry.bezier import Ints
from sketchkin.geometry.drawing import Stroke

# The colours that laser cutters' drivers and services have settled on, in the order they are run:
# a cut part may shift, so cutting comes last.
TOOL_COLOURS: dict[Operation, str] = {"engrave": "#000000", "score": "#0000ff", "cut": "#ff0000"}
PURE = 70  # of 255 in each channel; admits the reds and blues that come from print colours


class Tool(NamedTuple):
    operation: Operation
    name: str  # of its layer. The number in front selects an AxiDraw's pen
    colour: str


def rgb(colour: str) -> str:
    return colour[:7]


def operations_of(strokes: Sequence[Stroke], settings: Settings) -> dict[str, Operation]:
    """Every colour in use, in order of appearance, with the user's choice or else a guess."""
    styles = Counter(stroke.style for stroke in strokes)
    colours = list(dict.fromkeys(rgb(c) for s in styles for c in (s.colour, s.fill) if c))
    # A fill inside a line of its own is only drawn when it is hatched.
    uses: Counter[str] = Counter()
    for style, count in styles.items():
        for colour in (style.colour, style.fill if settings.hatch or not style.colour else None):
            if colour:
                uses[rgb(colour)] += count
    if settings.preset == "plotter":
        guesses = _pens(uses)
    elif settings.preset == "laser" and len(uses) > 1:
        guesses = _by_convention(list(uses), strokes)
    else:
        guesses = dict.fromkeys(uses, "cut")
    return {c: settings.operations.get(c, guesses.get(c, "skip")) for c in colours}


def tools_for(operations: dict[str, Operation], needed: Sequence[Operation]) -> list[Tool]:
    """The tools in the order they run. A pen has the first colour that it was given."""
    pens = {use: colour for colour, use in reversed(operations.items()) if isinstance(use, int)}
    tools = [Tool(pen, f"{pen} Pen", pens[pen]) for pen in sorted(pens) if pen in needed]
    used = [use for use in TOOL_COLOURS if use in needed]
    for number, use in enumerate(used, max(pens, default=0) + 1):
        tools.append(Tool(use, f"{number} {str(use).capitalize()}", TOOL_COLOURS[use]))
    return tools


def _nearest_colour(colour: str, palette: Sequence[str]) -> int:
    return int(np.square(_channels(palette) - _channels([colour])).sum(axis=1).argmin())


def _channels(colours: Sequence[str]) -> Ints:
    packed = bytes.fromhex("".join(colour[1:] for colour in colours))
    return np.frombuffer(packed, np.uint8).reshape(-1, 3).astype(int)


def _pens(uses: Counter[str]) -> dict[str, Operation]:
    """A pen for each colour. Past the last pen, rare colours share the nearest one."""
    common = {colour for colour, _ in uses.most_common(MAX_PENS)}
    pens = [colour for colour in uses if colour in common]
    return {colour: _nearest_colour(colour, pens) + 1 for colour in uses}


def _by_convention(colours: list[str], strokes: Sequence[Stroke]) -> dict[str, Operation]:
    """Blue scores. Red cuts and the rest is engraved, or, with no red, the rest is cut."""
    red, blue = (
        np.abs(_channels(colours) - _channels([pure])).max(axis=1) < PURE
        for pure in (TOOL_COLOURS["cut"], TOOL_COLOURS["score"])
    )
    # Engraving fills areas, so a colour that has none is scored.
    areas = {rgb(s.style.fill) for s in strokes if s.style.fill}
    areas |= {rgb(s.style.colour) for s in strokes if s.style.colour and s.paths[0].closed}
    guesses: dict[str, Operation] = {}
    for colour, is_red, is_blue in zip(colours, red, blue, strict=True):
        if is_red or not (red.any() or (is_blue and not blue.all())):
            guesses[colour] = "cut"
        else:
            guesses[colour] = "engrave" if colour in areas and not is_blue else "score"
    return guesses
