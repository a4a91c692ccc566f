"""Motifs on demand: in the design's shares, and none of them twice."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import count

import numpy as np

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import Stroke, bounds
from sketchkin.pattern.design import Design
from sketchkin.pattern.motif import UNITS, Motif
from sketchkin.pattern.stock import Stock
from sketchkin.variation.example import Example, Settings, Slot

MAX_PATTERN_BYTES = 40_000_000  # of nodes, which is some three million of them
BATCH = 16  # as many as the model makes at once
DEAL = 20  # shares are exact in every run of this many motifs, and shuffled within it
PATIENCE = 16  # repeats to pass over before believing that the model has nothing new


Varier = Callable[[Settings, Sequence[Slot]], Iterator[tuple[Stroke, ...]]]  # as `Model.vary`


def digest(value: object) -> str:
    return hashlib.blake2b(codec.encode(value), digest_size=8).hexdigest()


class Source:
    """One drawing that motifs are varied from. It is learned only if one must be made."""

    def __init__(
        self, strokes: tuple[Stroke, ...], learn: Callable[[Example], Varier], stock: Stock
    ) -> None:
        self.strokes = strokes
        self._learn = learn
        self._stock = stock
        self._vary: Varier | None = None

    @cached_property
    def digest(self) -> str:
        """Unlike the example's key it has the colours, and nothing of the variation engine."""
        return digest([(s.paths, s.style, s.locked, len(s.groups)) for s in self.strokes])

    @cached_property
    def size(self) -> float:
        Example((self.strokes,)).check()
        return bounds(self.strokes).size

    @cached_property
    def motif(self) -> Motif:
        return Motif.of(self.strokes, UNITS / self.size)

    def motifs(self, deviation: float, slots: Sequence[Slot]) -> list[Motif]:
        if not deviation:
            return [self.motif] * len(slots)
        orders = {s: f"{self.digest} {deviation:g} {s.seed} {s.index} {s.rerolls}" for s in slots}
        found = {slot: motif for slot in slots if (motif := self._stock.get(orders[slot]))}
        if missing := [slot for slot in slots if slot not in found]:
            self._vary = self._vary or self._learn(Example((self.strokes,)))
            variations = self._vary(Settings(deviation), missing)
            for slot, strokes in zip(missing, variations, strict=True):
                found[slot] = Motif.of(strokes, UNITS / self.size, orders[slot])
                self._stock.keep([found[slot]])
        return [found[slot] for slot in slots]


class Supply:
    """The same design gets the same motifs in the same order, so a new layout needs no new ones."""

    def __init__(self, sources: Sequence[Source], design: Design, taken: Iterable[Motif]) -> None:
        shares = np.append(design.shares, np.ones(len(sources)))[: len(sources)]
        shares = shares * [bool(source.strokes) for source in sources]
        if not shares.any():
            drawn = any(source.strokes for source in sources)
            raise InputError("Give a motif a share." if drawn else "Draw a motif first.")
        self.sources = {i: source for i, source in enumerate(sources) if shares[i]}
        largest = max(source.size for source in self.sources.values())
        # The millimetres in a unit, for each source. They keep the sizes they were drawn in.
        self.scales = {i: design.size * s.size / largest / UNITS for i, s in self.sources.items()}
        self.shares = shares / shares.sum()
        self._design = design
        self._seen = {motif.key for motif in taken}
        self._bytes = 0
        self._deal = self._dealt()
        self._source = next(self._deal)
        self._streams: dict[tuple[int, float], Iterator[Motif]] = {}
        self._heads: dict[tuple[int, float], Motif] = {}

    def peek(self, deviation: float) -> tuple[int, Motif]:
        """The next motif and the number of its source."""
        key = self._source, deviation
        if key not in self._heads:
            if key not in self._streams:
                self._streams[key] = self._stream(*key)
            self._heads[key] = next(self._streams[key])
        return self._source, self._heads[key]

    def take(self, deviation: float, source: int | None = None) -> tuple[int, Motif]:
        """Use up the next motif, or the next of one source if that is still in use."""
        self._source = source if source in self.sources else self._source
        source, motif = self.peek(deviation)
        del self._heads[source, deviation]
        self._source = next(self._deal)
        self._bytes += len(motif.nodes)
        if self._bytes > MAX_PATTERN_BYTES:
            raise InputError("These motifs are too detailed for so many. Use fewer, or simpler.")
        return source, motif

    def _dealt(self) -> Iterator[int]:
        random, owed = np.random.default_rng(self._design.seed), np.zeros(len(self.shares))
        while True:
            hand = []
            for _ in range(DEAL):
                owed += self.shares
                hand.append(int(owed.argmax()))
                owed[hand[-1]] -= 1
            yield from random.permutation(hand).tolist()

    def _stream(self, source: int, deviation: float) -> Iterator[Motif]:
        graded = self._design.gradient != "none"
        # The steps of a gradient get slots of their own, or they would vary in the same ways.
        start = round(deviation * 1e4) << 16 if graded else 0
        patience = PATIENCE
        for first in count(start, BATCH):
            slots = [Slot(self._design.seed, index) for index in range(first, first + BATCH)]
            for motif in self.sources[source].motifs(deviation, slots):
                if motif.key not in self._seen:
                    patience = PATIENCE
                elif patience:
                    patience -= 1
                    continue
                self._seen.add(motif.key)
                yield motif
