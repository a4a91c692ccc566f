"""From a picture to its ink: flatten the light, take out the ruling, and threshold."""

from typing import NamedTuple

import cv2
import numpy as np

from sketchkin.scan.lighting import find_paper, is_light_on_dark
from sketchkin.scan.picture import Picture
from sketchkin.scan.raster import Pixels, blots, blurred, grow
from sketchkin.scan.ruling import without_ruling

FAINTEST = 14  # of 255: JPEG's ripples and the far side's show-through stay below this
CRISP = 235  # ink as dark as this is print, whose fine detail must not be blurred
SOFTENING = 1.0  # pixels of blur, which hide a sensor's noise and a pencil's grain
COARSEST_GRAIN = 28  # darker than this is not grain but a page full of ink
GRAIN_SPREADS = 4.0  # paper's grain stays within this many deviations of its mean
INK_SHARE = 0.16  # by default a mark counts from this share of firm ink's darkness
FIRM = 2.2  # and somewhere it must be this much darker than the threshold
PLAIN = 50  # the sensitivity at which the threshold is left as found
REACH = 4.0  # at either end, it moves the threshold by this factor
SPECK = 5  # pixels
RIM = 0.025  # of the longer side


class Sheet(NamedTuple):
    picture: Picture
    colours: Pixels  # as if on white paper in even light
    darkness: Pixels  # 0 is bare paper
    threshold: float  # the darkness from which a mark is ink, unless the user says otherwise

    def ink(self, sensitivity: int = PLAIN, window: tuple[slice, ...] = ()) -> Pixels:
        """The mask of the ink. From 0 to 100, `sensitivity` takes in ever fainter marks."""
        threshold = self.threshold * REACH ** (1 - sensitivity / PLAIN)
        darkness = self.darkness[window]
        # A line ends where it is half as dark as its middle, so that blur does not widen it.
        edge = np.maximum(grow(darkness, 2) // 2, round(min(threshold, 200)))
        marks = blots((darkness >= edge).view(np.uint8))
        firm = np.zeros(len(marks.areas), bool)
        firm[marks.labels[darkness >= min(FIRM * threshold, 220)]] = True
        return marks.mask(firm & (marks.areas >= SPECK))


def clean(picture: Picture) -> Sheet:
    rgb = 255 - picture.rgb if is_light_on_dark(picture.rgb) else picture.rgb
    paper = find_paper(rgb)
    colours = np.asarray(cv2.divide(rgb, np.maximum(paper.colour, 1), scale=255), np.uint8)
    # Grey alone would lose yellow ink; the darkest channel alone has JPEG's coarse colour.
    grey, darkest = cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY), np.minimum.reduce(cv2.split(colours))
    darkness = ~np.asarray(cv2.addWeighted(grey, 0.5, darkest, 0.5, 0), np.uint8) * paper.extent

    if _grain(darkness, paper.extent)[1] > 1 or _ink_level(darkness, FAINTEST) < CRISP:
        darkness = blurred(darkness, SOFTENING)
    usual, spread = _grain(darkness, paper.extent)
    darkness = np.maximum(darkness, usual) - usual
    floor = max(FAINTEST, GRAIN_SPREADS * spread)
    darkness = without_ruling(darkness, paper.extent, floor, _ink_level(darkness, floor))
    threshold = max(floor, INK_SHARE * _ink_level(darkness, floor))
    return Sheet(picture, colours, _without_rim(darkness, paper.extent, threshold), threshold)


def _without_rim(darkness: Pixels, extent: Pixels, threshold: float) -> Pixels:
    """Rub out marks that touch the paper's edge and never leave it: its shadow, a scanner's lid."""
    paper = np.pad(extent[::4, ::4], 1)
    depth = 4 * cv2.distanceTransform(paper, cv2.DIST_L2, 3)[1:-1, 1:-1]
    marks = blots((grow(darkness, 2)[::4, ::4] > threshold).view(np.uint8))
    touches = marks.at_border | (marks.covered(grow(1 - paper[1:-1, 1:-1], 3)) > 0)
    rim = touches & (marks.covered(depth > RIM * max(darkness.shape)) == 0)
    if not rim[1:].any():
        return darkness
    rubbed = grow(marks.mask(rim), 1).repeat(4, 0).repeat(4, 1)
    return darkness * (1 - rubbed[: darkness.shape[0], : darkness.shape[1]])


def _grain(darkness: Pixels, extent: Pixels) -> tuple[int, int]:
    """The usual darkness of bare paper, and its deviation."""
    on_paper = np.append(darkness[::5, ::5][extent[::5, ::5] > 0], np.uint8(0))
    low, middle = np.percentile(on_paper, [16, 50]).clip(0, COARSEST_GRAIN).astype(int).tolist()
    return middle, middle - low


def _ink_level(darkness: Pixels, floor: float) -> float:
    """How dark the firmer marks are."""
    marks = darkness[darkness > floor]
    return float(np.percentile(marks[:: 1 + len(marks) // 50_000], 98)) if len(marks) else floor
