"""Keeps the recogniser and the stored lessons in step."""

import threading
from collections.abc import Callable, Sequence

from sketchkin.errors import InputError
from sketchkin.recognition.lessons import Correction, Symbol
from sketchkin.recognition.recogniser import Recogniser
from sketchkin.store.lessons import Lessons

MAX_SYMBOLS = 100
MAX_EXAMPLES = 20
MAX_CORRECTIONS = 500


class Tutor:
    """A lesson is learned, then stored, then used: a fault at any point changes nothing."""

    def __init__(self, lessons: Lessons) -> None:
        self._lessons = lessons
        self._lock = threading.RLock()
        self._recogniser: Recogniser | None = None

    @property
    def recogniser(self) -> Recogniser:
        """Learned from the stored lessons when it is first asked for."""
        if self._recogniser is None:
            with self._lock:
                self._recogniser = self._recogniser or Recogniser().learning(self._lessons.all())
        return self._recogniser

    def correct(self, correction: Correction) -> None:
        with self._lock:
            others = [c for c in self.recogniser.shapes.corrections if c.id != correction.id]
            if len(others) >= MAX_CORRECTIONS:
                raise InputError(
                    f"Up to {MAX_CORRECTIONS} corrections are kept. Forget some first."
                )
            self._learn(correction)

    def teach(self, symbol_id: str, revise: Callable[[Symbol | None], Symbol]) -> None:
        """`revise` gets the symbol as it stands, or None for a new one."""
        with self._lock:
            symbols = self.recogniser.symbols
            known = symbols.find(symbol_id)
            if not known and len(symbols.learned) >= MAX_SYMBOLS:
                raise InputError(f"Up to {MAX_SYMBOLS} symbols can be taught. Delete one first.")
            symbol = revise(known.symbol if known else None)
            if len(symbol.examples) > MAX_EXAMPLES:
                raise InputError(f"A symbol has up to {MAX_EXAMPLES} examples. Remove one first.")
            names = {one.symbol.name.casefold() for one in symbols.learned if one is not known}
            if symbol.name.casefold() in names:
                raise InputError(f"There is a symbol called “{symbol.name}” already.")
            self._learn(symbol)

    def forget(self, ids: Sequence[str]) -> None:
        with self._lock:
            rest = self.recogniser.forgetting(ids)
            self._lessons.delete(ids)
            self._recogniser = rest

    def _learn(self, lesson: Correction | Symbol) -> None:
        wiser = self.recogniser.learning([lesson])
        self._lessons.put(lesson)
        self._recogniser = wiser
