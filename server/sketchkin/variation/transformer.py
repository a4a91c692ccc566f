"""The Transformer decoder, shared by both recipes.

Wieluch and Schwenker, "StrokeCoder: Path-Based Image Generation from Single Examples using
Transformers" (2020), after Vaswani and others (2017). Each layer normalises before its sub-layers,
which lets it learn at a far higher rate.

Shapes: B sentences, T words, W width.
"""

import torch
from msgspec import Struct
from torch import Tensor, nn
from torch.nn import functional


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


class Layer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.width
        self.heads = config.heads
        self.attend_norm, self.think_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project, self.merge = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.widen = nn.Linear(width, config.expansion * width)
        self.narrow = nn.Linear(config.expansion * width, width)

    def forward(self, x: Tensor, past: Tensor | None) -> tuple[Tensor, Tensor]:
        """(B, T, W) to the same, and the keys and values so far: (2, B, heads, T, W / heads)."""
        projected = self.project(self.attend_norm(x)).unflatten(2, (3, self.heads, -1))
        query, memory = projected.permute(2, 0, 3, 1, 4).split([1, 2])
        if past is not None:
            memory = torch.cat([past, memory], dim=3)
        keys, values = memory
        attended = functional.scaled_dot_product_attention(
            query[0], keys, values, is_causal=past is None
        )
        x = x + self.merge(attended.transpose(1, 2).flatten(2))
        return x + self.narrow(self.widen(self.think_norm(x)).relu()), memory


class Transformer(nn.Module):
    positions: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.words = nn.Embedding(config.words, config.width)
        nn.init.normal_(self.words.weight, std=0.2)
        self.cues = nn.Parameter(torch.randn(config.cues, config.width) / 2)
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))
        self.norm = nn.LayerNorm(config.width)
        self.answer = nn.Linear(config.width, config.questions * config.options)
        rates = 10_000 ** (-torch.arange(0, config.width, 2) / config.width)
        angles = torch.arange(config.context)[:, None] * rates
        waves = torch.stack([angles.sin(), angles.cos()], dim=2).flatten(1)
        self.register_buffer("positions", 0.2 * waves, persistent=False)

    def forward(self, words: Tensor, cues: Tensor, memory: list[Tensor] | None = None) -> Tensor:
        """Words (B, T) and their cues (B, T, cues) to logits (B, T, questions, options).

        To read one word at a time, pass the same list as `memory` each time, empty at first.
        """
        start = memory[0].shape[3] if memory else 0
        x = self.words(words) + cues @ self.cues + self.positions[start : start + words.shape[1]]
        remembered = []
        for k, layer in enumerate(self.layers):
            x, kept = layer(x, memory[k] if memory else None)
            remembered.append(kept)
        if memory is not None:
            memory[:] = remembered
        logits: Tensor = self.answer(self.norm(x))
        return logits.view(*words.shape, self.config.questions, self.config.options)
