"""The repairs that every machine needs, moving no line more than 0.05 mm."""

import numpy as np

from sketchkin.files.cutting.joining import TOUCH_MM, joined
from sketchkin.files.cutting.overlaps import SAME_LINE_MM, without_overlaps
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.simplify import simplified

SIMPLIFY_MM = 0.0425  # the rest of the 0.05 mm is for the file's rounding
SPECK_MM = 0.2  # about the width of a beam: anything smaller is only a burn mark


def tidied(bundle: Bundle, gap: float, keep_dots: bool, keep_closed: bool) -> tuple[Bundle, Bundle]:
    """The paths undoubled, joined, closed and thinned, and the specks that were dropped."""
    paths, trimmed, standing_in = without_overlaps(bundle, keep_closed)
    paths, part_of = joined(paths, TOUCH_MM)
    if gap > TOUCH_MM:
        paths, further = joined(paths, gap, only_loops=True)
        part_of = further[part_of]
    trimmed, standing_in = (np.bincount(part_of, flags) > 0 for flags in (trimmed, standing_in))

    left, top, right, bottom = paths.boxes().T
    size = np.hypot(right - left, bottom - top)
    # A short piece that is left of a long line may be all that holds a part in.
    speck = (size < np.where(trimmed, SAME_LINE_MM, SPECK_MM)) & ~(keep_dots & (size == 0))
    thinned = [
        simplified(paths.take(~speck & ~standing_in), SIMPLIFY_MM),
        simplified(paths.take(~speck & standing_in), SIMPLIFY_MM - SAME_LINE_MM),
    ]
    return Bundle.joined(thinned), paths.take(speck & ~trimmed)
