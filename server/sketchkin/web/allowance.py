"""How fast one window may send."""

import time
from collections.abc import Callable

# A 240 Hz stylus and a slider together send half of this; a burst is a day's offline ink.
MESSAGES_PER_S = 1_000
BURST = 5_000


class TooFastError(Exception):
    pass


class Allowance:
    """A token bucket."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left = float(BURST)
        self._filled = clock()

    def spend(self) -> None:
        now = self._clock()
        self._left = min(BURST, self._left + (now - self._filled) * MESSAGES_PER_S)
        self._filled = now
        if self._left < 1:
            raise TooFastError(f"A window may send up to {MESSAGES_PER_S:,} messages a second.")
        self._left -= 1
