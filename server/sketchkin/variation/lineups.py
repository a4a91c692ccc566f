"""Lineups: who stands in a repeat after the model has added, dropped and exchanged members."""

import numpy as np

from sketchkin.geometry.bezier import Ints, Points
from sketchkin.variation.guests import Repeat
from sketchkin.variation.recount import Entry, Guest, Lineup
from sketchkin.variation.runs import Run

COUNT, EXCHANGE = 0, 1  # the two questions asked of a repeat. Up is to add, or to take a guest.
STRIDE = 8  # in a repeat of this many members, one choice adds or drops one
CLOSEST = 2.5  # members any closer would run together
MOST_GROWTH = 1.5
MOST_LOSS = 0.33


def bounds(repeat: Repeat, points: Points) -> tuple[int, int]:
    """The fewest and the most members with which the repeat is still the same thing."""
    shape, count = repeat.shape, repeat.members
    if count == 1:
        return 1, 1
    fewest = round((1 - MOST_LOSS) * count)
    if isinstance(shape, Run):
        is_ring, stops = shape.is_ring, points[list(shape.cuts)]
    elif shape.layout == "scatter":
        return max(fewest, 4), count + len(shape.vacancies)
    else:
        is_ring, stops = shape.layout == "ring", np.array([part.centre for part in shape.members])
    room = count * np.abs(np.diff(stops)).mean() / CLOSEST
    fewest = min(count, max(fewest, 4 if is_ring else 2))
    return fewest, max(count, int(min(MOST_GROWTH * count, room)))


def line_up(
    repeat: Repeat, limits: tuple[int, int], choices: Ints, luck: np.random.Generator
) -> Lineup | None:
    """The members after one sentence's choices (words, questions), or None if nothing changes."""
    count, words = repeat.members, len(choices)
    wanted = count + int(choices[:, COUNT].sum()) * max(round(count / STRIDE), 1)
    change = min(max(wanted, limits[0]), limits[1]) - count
    exchanges = choices[(2 * np.arange(count) + 1) * words // (2 * count), EXCHANGE]
    if not change and not exchanges.any():
        return None
    shift, *spare = luck.permutation(max(count, len(repeat.guests)) + 1).tolist()
    members: list[int | Guest] = list(range(count))
    for i in np.flatnonzero(exchanges).tolist():
        if exchanges[i] < 0:
            members[i] = (i + 1 + shift % max(count - 1, 1)) % count
        elif repeat.guests:
            members[i] = repeat.guests[(i + shift) % len(repeat.guests)]
    chosen = [i for i in [*spare, shift] if i < count][: abs(change)]
    lineup = [Entry(member, seat) for seat, member in enumerate(members)]
    if change < 0:
        return [entry for entry in lineup if entry.seat not in chosen]
    for i in chosen:  # a copy stands well away from its original, where it is not seen as one
        lineup.insert((i + len(lineup) // 2) % len(lineup) + 1, Entry(members[i], None))
    return lineup
