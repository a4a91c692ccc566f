"""Lineups: who stands in a repeat after the model has added, dropped and exchanged members."""

import numpy as np

from sketchkin.geometry.bezier import Ints
from sketchkin.variation.recount import Entry, Guest, Lineup
from sketchkin.variation.repeats import Repeat

COUNT, EXCHANGE = 0, 1  # the two questions asked of a repeat. Up is to add, or to take a guest.
STRIDE = 7  # in a repeat of this many members, one choice adds or drops one
MOST_CHANGE = 0.27  # of a count, for each unit of boldness; it can always change by one


def line_up(
    repeat: Repeat, answers: Ints, boldness: float, luck: np.random.Generator
) -> Lineup | None:
    """The members after one sentence's answers (words, questions), or None if nothing changes."""
    count = repeat.members
    reach = max(int(MOST_CHANGE * boldness * count), 1)
    change = int(answers[:, COUNT].sum()) * max(round(count / STRIDE), 1)
    change = min(max(change, -reach, repeat.fewest - count), reach, repeat.most - count)
    exchanges = answers[(2 * np.arange(count) + 1) * len(answers) // (2 * count), EXCHANGE]
    free = range(1, count - 1) if repeat.has_ends and count > 2 else range(count)

    members: list[int | Guest] = list(range(count))
    first_guest = int(luck.integers(max(len(repeat.guests), 1)))
    for seat in np.flatnonzero(exchanges).tolist():
        if exchanges[seat] > 0 and repeat.guests:
            members[seat] = repeat.guests[(first_guest + seat) % len(repeat.guests)]
        elif exchanges[seat] < 0 and seat in free and (seat + 1) % count in free:
            members[seat] = (seat + 1) % count
    if not change and all(member == seat for seat, member in enumerate(members)):
        return None

    chosen = np.resize(luck.permutation(free), abs(change)).tolist()
    lineup = []
    for seat, member in enumerate(members):
        if change > 0 or seat not in chosen:
            lineup.append(Entry(member, seat))
        # Where there is no order to keep, a copy stands far off and is not seen as one.
        original = members[seat if repeat.has_ends else (seat + count // 2) % count]
        lineup += [Entry(original, None)] * (chosen.count(seat) if change > 0 else 0)
    return lineup
