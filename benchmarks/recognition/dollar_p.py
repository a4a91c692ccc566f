"""The peer: Vatavu, Anthony and Wobbrock's $P point-cloud recogniser, on all templates at once."""

import numpy as np

POINTS = 32
STARTS = np.arange(0, POINTS, int(POINTS**0.5))


def cloud(lines):
    """Points evenly spaced along the ink, scaled to size one and centred on their mean."""
    points = np.concatenate(lines)
    steps = np.concatenate([np.append(0, np.abs(np.diff(line))) for line in lines])
    along = np.cumsum(steps + 1e-9)
    even = np.interp(np.linspace(along[0], along[-1], POINTS), along, points)
    return (even - even.mean()) / (max(np.ptp(even.real), np.ptp(even.imag)) or 1)


class DollarP:
    def __init__(self, samples):
        self._labels = [sample.label for sample in samples]
        self._templates = np.array([cloud(sample.lines) for sample in samples])

    def nearest(self, lines):
        """The label of the template with the least greedy matching cost, and that cost."""
        gaps = np.abs(cloud(lines)[:, None] - self._templates[:, None])
        gaps = np.stack([gaps, gaps.transpose(0, 2, 1)], axis=1)  # each cloud leads in turn
        taken = np.zeros((*gaps.shape[:2], len(STARTS), POINTS))
        costs = np.zeros(taken.shape[:-1])
        for step in range(POINTS):
            free = gaps[:, :, (STARTS + step) % POINTS] + taken
            partner = free.argmin(axis=-1, keepdims=True)
            costs += (1 - step / POINTS) * np.take_along_axis(free, partner, -1)[..., 0]
            np.put_along_axis(taken, partner, np.inf, -1)
        best = costs.min(axis=(1, 2))
        return self._labels[best.argmin()], best.min()
