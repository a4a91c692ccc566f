"""What learning leaves behind, as bytes for the store and the job queue. No pickle is involved."""

from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from sketchkin.geometry.bezier import Points
from sketchkin.variation.anatomy import Anatomy
from sketchkin.variation.patches import CUES
from sketchkin.variation.script import QUESTIONS, WORDS
from sketchkin.variation.transformer import Config, Transformer


def config(words: int) -> Config:
    return Config(
        words, CUES, QUESTIONS, 3, width=40, layers=2, heads=2, context=WORDS, expansion=2
    )


class Learned(msgspec.Struct, frozen=True, eq=False):
    anatomies: list[Anatomy]
    places: Points  # of each word, as in `Script`
    weights: dict[str, NDArray[np.float32]]
    loss: float

    def network(self) -> Transformer:
        return Transformer.of(config(len(self.places)), self.weights)

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode(self, enc_hook=_write)

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        return msgspec.msgpack.decode(data, type=cls, dec_hook=_read)


def _write(value: Any) -> object:
    if isinstance(value, complex):
        return value.real, value.imag
    if isinstance(value, np.ndarray):
        return value.dtype.str, value.shape, value.tobytes()
    return value.item()


def _read(kind: type, value: Any) -> object:
    if kind is complex:
        return complex(*value)
    dtype, shape, data = value
    return np.frombuffer(data, dtype).reshape(shape)
