"""The paper's sampling rule, shared by both recipes."""

import numpy as np

from sketchkin.geometry.bezier import Floats, Ints


def choose(probabilities: Floats, dice: Floats, epsilon: float, chance: float) -> Ints:
    """The best option; or, with the given chance, the runner-up if it is within ε of the best.

    Options lie along the last axis, and `dice` has one uniform number for each choice.
    """
    best = probabilities.argmax(axis=-1)[..., None]
    rest = np.where(np.arange(probabilities.shape[-1]) == best, 0, probabilities)
    second = rest.max(axis=-1)
    is_close = (probabilities.max(axis=-1) - second < epsilon) & (second > 0)
    deviates = is_close & (dice < chance)
    return np.asarray(np.where(deviates, rest.argmax(axis=-1), best[..., 0]))
