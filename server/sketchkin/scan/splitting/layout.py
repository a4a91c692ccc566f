"""The default splitter. It reads the page's layout: frame, captions, and the gaps between ink."""

import numpy as np

from sketchkin.geometry.bezier import Ints
from sketchkin.scan.raster import Pixels, blots
from sketchkin.scan.splitting import merging
from sketchkin.scan.splitting.captions import Words, find_words
from sketchkin.scan.splitting.clusters import Clusters
from sketchkin.scan.splitting.figures import Figures
from sketchkin.scan.splitting.frames import without_frame
from sketchkin.scan.splitting.pieces import Gap, Pieces, find_pieces

SMALLEST_ALONE = 0.012  # of the sheet's longer side: with nothing larger, this is a drawing


def split_by_layout(ink: Pixels) -> Figures:
    ink, framed = without_frame(ink)
    if not ink.any():
        return Figures.of(blots(ink), np.zeros(1, np.intp))
    pieces = find_pieces(ink)
    gaps = pieces.gaps()
    words = find_words(pieces, gaps, framed)
    clusters = _gather(pieces, gaps, words, framed)
    drawings = {root for root, cluster in clusters.by_root.items() if cluster.is_body}
    if not drawings:  # a page of lettering, or of small marks
        clusters = _gather(pieces, gaps, Words(0 * words.numbers, np.zeros(1, bool)), framed)
        drawings = {root for root, c in clusters.by_root.items() if c.length > SMALLEST_ALONE}
    roots = map(clusters.root, range(len(words.numbers)))
    groups: Ints = np.array([root if root in drawings else 0 for root in roots])
    return Figures.of(pieces.blots, groups)


def _gather(pieces: Pieces, gaps: list[Gap], words: Words, framed: bool) -> Clusters:
    """Merge pieces across the gaps between them, narrowest first, by ever bolder rules."""
    clusters, in_caption = Clusters(pieces, words.numbers), words.is_caption[words.numbers]
    captions = {clusters.of(piece) for piece in np.flatnonzero(in_caption).tolist()}
    gaps = [gap for gap in gaps if not (in_caption[gap.one] or in_caption[gap.other])]
    clusters.merge(
        [gap for gap in gaps if gap.width < merging.WIDEST_DASH_GAP], merging.is_broken_line
    )
    clusters.merge(gaps, merging.is_part)
    if not framed:  # on a framed plate, figures are packed too tightly for more
        bodies = [cluster for cluster in clusters.by_root.values() if cluster.is_body]
        counted = captions and bodies
        clusters.merge(
            gaps, merging.ByCaption(bodies, captions) if counted else merging.is_loose_part
        )
    return clusters
