"""The Transformer decoder, shared by both recipes.

Wieluch and Schwenker, "StrokeCoder: Path-Based Image Generation from Single Examples using
Transformers" (2020), after Vaswani and others (2017). Each layer normalises before its sub-layers,
which lets it learn at a far higher rate.

It runs on torch's arrays to learn, and on numpy's to answer. So only a process that trains pays
for importing torch, which takes seconds and up to 500 MB.

Shapes: B sentences, T words, W width.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from msgspec import Struct

type Array = Any  # numpy's or torch's


class Config(Struct, frozen=True):
    words: int
    cues: int  # numbers given beside each word
    questions: int  # choices made at each word
    options: int  # of each choice
    width: int
    layers: int
    heads: int
    context: int
    expansion: int  # the feed-forward width, in widths


class Kernels(NamedTuple):
    """The operations that numpy and torch spell differently."""

    linear: Callable[[Array, Array, Array], Array]  # of values, weight and bias
    norm: Callable[[Array, Array, Array], Array]
    attend: Callable[[Array, Array, Array], Array]  # causally; of queries, keys and values
    relu: Callable[[Array], Array]


def softmax(x: Array) -> Array:
    powers = np.exp(x - x.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def _linear(x: Array, weight: Array, bias: Array) -> Array:
    """As one product. numpy would take a stack of matrices one by one."""
    return (x.reshape(-1, x.shape[-1]) @ weight.T + bias).reshape(*x.shape[:-1], -1)


def _norm(x: Array, weight: Array, bias: Array) -> Array:
    width = x.shape[-1]
    x = x - np.einsum("...i->...", x)[..., None] / width  # far quicker than `mean` on short rows
    return x / np.sqrt(np.einsum("...i,...i", x, x)[..., None] / width + 1e-5) * weight + bias


def _attend(queries: Array, keys: Array, values: Array) -> Array:
    scores = queries @ keys.mT * queries.shape[-1] ** -0.5
    asked, known = scores.shape[-2:]
    return softmax(np.where(np.tri(asked, known, known - asked, bool), scores, -np.inf)) @ values


NUMPY = Kernels(_linear, _norm, _attend, lambda x: np.maximum(x, 0))


class Transformer(NamedTuple):
    config: Config
    weights: dict[str, Array]
    positions: Array  # (context, W)
    kernels: Kernels

    @classmethod
    def of(cls, config: Config, weights: dict[str, Array]) -> Self:
        rates = 10_000 ** (-np.arange(0, config.width, 2) / config.width)
        angles = np.arange(config.context)[:, None] * rates
        waves = np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(config.context, -1)
        return cls(config, weights, np.float32(0.2 * waves), NUMPY)

    def __call__(self, words: Array, cues: Array, memory: list[Array] | None = None) -> Array:
        """Words (B, T) and their cues (B, T, cues) to logits (B, T, questions, options).

        To read one word at a time, pass the same list as `memory` each time, empty at first.
        """
        start = memory[0].shape[3] if memory else 0
        x = self.weights["words.weight"][words] + cues @ self.weights["cues"]
        x = x + self.positions[start : start + words.shape[1]]
        remembered = []
        for k in range(self.config.layers):
            x, kept = self._layer(f"layers.{k}", x, memory[k] if memory else None)
            remembered.append(kept)
        if memory is not None:
            memory[:] = remembered
        logits = self._linear("answer", self._norm("norm", x))
        return logits.reshape(*words.shape, self.config.questions, self.config.options)

    def _layer(self, name: str, x: Array, past: Array | None) -> tuple[Array, Array]:
        """(B, T, W) to the same, and the projections so far: (3, B, heads, T, W / heads)."""
        projected = self._linear(f"{name}.project", self._norm(f"{name}.attend_norm", x))
        parted = projected.reshape(*x.shape[:2], 3, self.config.heads, -1)
        seen = parted.swapaxes(0, 2).swapaxes(1, 2).swapaxes(2, 3)
        queries, keys, values = seen
        if past is not None:
            _, keys, values = seen = np.concatenate([past, seen], axis=3)
        attended = self.kernels.attend(queries, keys, values).swapaxes(1, 2).reshape(x.shape)
        x = x + self._linear(f"{name}.merge", attended)
        wide = self._linear(f"{name}.widen", self._norm(f"{name}.think_norm", x))
        return x + self._linear(f"{name}.narrow", self.kernels.relu(wide)), seen

    def _linear(self, name: str, x: Array) -> Array:
        return self.kernels.linear(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])

    def _norm(self, name: str, x: Array) -> Array:
        return self.kernels.norm(x, self.weights[f"{name}.weight"], self.weights[f"{name}.bias"])
