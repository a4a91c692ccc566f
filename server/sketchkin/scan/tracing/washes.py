"""Areas that are coloured in: the darker lines drawn across them, and their patches of colour."""

import cv2
import numpy as np

from sketchkin.scan.raster import Pixels, blots, blurred, grow

WIDEST_LINE = 0.03  # of the drawing's size
NARROWEST_WASH = 48  # pixels
LEAST_CHROMA = 30  # of 255
CONTRAST = 45  # of 255, between a line and the colour that it lies on
OTHER_COLOUR = 85  # a distance in RGB
MOST_COLOURS = 5
LEAST_SHARE = 0.06  # of all that is filled


def find_washes(filled: Pixels, colours: Pixels) -> Pixels:
    """The filled areas that are broad and coloured. The rest are solid ink, or pencil shading."""
    areas, channels = blots(filled), cv2.split(colours)
    coloured = np.maximum.reduce(channels) - np.minimum.reduce(channels) > LEAST_CHROMA
    broad = areas.covered(1 - grow(1 - filled, NARROWEST_WASH // 2)) > 0
    return areas.mask(broad & (areas.covered(coloured & filled) > areas.areas / 5))


def lines_over(washes: Pixels, colours: Pixels, size: int) -> Pixels:
    """The mask of the dark lines on the washes."""
    light = blurred(np.maximum.reduce(cv2.split(colours)), 1.5)
    reach = round(WIDEST_LINE * size / 2) + 1
    wash = 255 - grow(255 - grow(light * washes, reach), reach)
    marks = blots(washes & (cv2.subtract(wash, light) > np.maximum(CONTRAST, wash // 3)))
    return marks.mask(marks.lengths > 3 * reach)


def patches(filled: Pixels, lines: Pixels, colours: Pixels, size: int) -> list[Pixels]:
    """The filled areas, as a mask for each of their main colours."""
    blur = (round(WIDEST_LINE * size) | 1,) * 2
    bare = (1 - grow(1 - filled, 2)) & (1 - grow(lines, 2))
    weight = cv2.blur(bare.astype(np.float32), blur)[filled > 0]
    seen = cv2.blur(colours * bare[..., None].astype(np.float32), blur)[filled > 0]
    seen = seen / weight[:, None].clip(1e-6, None)
    left = seen[weight > 0.2][:: 1 + len(seen) // 400]
    mains: list[np.ndarray] = []
    least = LEAST_SHARE * len(left)
    while len(left) and len(mains) < MOST_COLOURS:
        distances = np.linalg.norm(left[:, None] - left, axis=-1)
        commonest = (distances < OTHER_COLOUR / 2).sum(axis=1).argmax()
        if (distances[commonest] < OTHER_COLOUR / 2).sum() < least:
            break
        mains.append(left[commonest])
        left = left[distances[commonest] > OTHER_COLOUR]
    if len(mains) < 2:
        return [filled]

    nearest = np.linalg.norm(seen[:, None] - mains, axis=-1).argmin(axis=1)
    votes = np.zeros((len(mains), *filled.shape), np.float32)
    votes[(nearest, *np.nonzero(filled))] = weight
    winner = np.argmax([cv2.blur(cv2.blur(vote, blur), blur) for vote in votes], axis=0)
    return [filled & (winner == number) for number in range(len(mains))]
