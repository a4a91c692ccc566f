"""The trainer, shared by both recipes: Adam on cross-entropy. All of their torch is here."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

# The class `torch.optim.Adam` imports the compiler, which costs two seconds.
from torch.optim.adam import adam

from sketchkin.geometry.bezier import Ints
from sketchkin.variation.transformer import Array, Config, Kernels, Transformer

Progress = Callable[[float], None]
LARGE = 1_000_000  # weights; under this, a GPU or a second thread only adds waiting
MOST_LOGITS = 8_000_000  # held at once; a batch with more is taken in pieces

TORCH = Kernels(
    functional.linear,
    lambda x, weight, bias: functional.layer_norm(x, weight.shape, weight, bias),
    partial(functional.scaled_dot_product_attention, is_causal=True),
    torch.relu,
)


class Batch(NamedTuple):
    words: Ints  # (B, T)
    cues: Array  # (B, T, cues)
    targets: Array  # the right option (B, T, questions), or each option's odds (..., options)


def untrained(config: Config) -> Transformer:
    """A network with the same starting weights every time."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        words = nn.Embedding(config.words, config.width)
        nn.init.normal_(words.weight, std=0.2)
        cues = torch.randn(config.cues, config.width) / 2
        parts = {
            "words": words,
            "layers": nn.ModuleList(_untrained_layer(config) for _ in range(config.layers)),
            "norm": nn.LayerNorm(config.width),
            "answer": nn.Linear(config.width, config.questions * config.options),
        }
    weights = {"cues": cues, **nn.ModuleDict(parts).state_dict()}
    return Transformer.of(config, {name: weight.numpy() for name, weight in weights.items()})


def _untrained_layer(config: Config) -> nn.Module:
    width, wide = config.width, config.expansion * config.width
    parts = {
        "attend_norm": nn.LayerNorm(width),
        "think_norm": nn.LayerNorm(width),
        "project": nn.Linear(width, 3 * width),
        "merge": nn.Linear(width, width),
        "widen": nn.Linear(width, wide),
        "narrow": nn.Linear(wide, width),
    }
    return nn.ModuleDict(parts)


def on_torch(network: Transformer, device: str = "cpu") -> Transformer:
    """A copy whose weights take gradients."""
    tensor = partial(torch.tensor, device=device)
    weights = {name: tensor(weight, requires_grad=True) for name, weight in network.weights.items()}
    return Transformer(network.config, weights, tensor(network.positions), TORCH)


def train(
    network: Transformer, batches: Iterable[Batch], rates: Sequence[float], on_progress: Progress
) -> float:
    """Take a step at each learning rate; return the last loss. `on_progress` may raise to stop."""
    is_large = sum(weight.size for weight in network.weights.values()) > LARGE
    if not is_large:
        torch.set_num_threads(1)
    device = "cuda" if is_large and torch.cuda.is_available() else "cpu"
    pupil = on_torch(network, device)
    weights = list(pupil.weights.values())
    means, squares = ([torch.zeros_like(weight) for weight in weights] for _ in range(2))
    counts = [torch.zeros((), device=device) for _ in weights]
    config = network.config
    rows = max(MOST_LOGITS // (config.context * config.questions * config.options), 1)
    loss = torch.zeros(())
    for step, (rate, batch) in enumerate(zip(rates, batches, strict=False), start=1):
        loss = torch.zeros((), device=device)
        columns = (torch.split(torch.as_tensor(column, device=device), rows) for column in batch)
        for words, cues, targets in zip(*columns, strict=True):
            mean = functional.cross_entropy(pupil(words, cues).flatten(0, 2), targets.flatten(0, 2))
            share = mean * (len(words) / len(batch.words))
            torch.autograd.backward(share)
            loss += share.detach()
        with torch.no_grad():
            adam(
                weights, [weight.grad for weight in weights], means, squares, [], counts,
                fused=True, amsgrad=False, beta1=0.9, beta2=0.98, lr=rate, weight_decay=0, eps=1e-9,
                maximize=False,
            )  # fmt: skip
        for weight in weights:
            weight.grad = None
        on_progress(step / len(rates))
    network.weights.update({name: w.numpy(force=True) for name, w in pupil.weights.items()})
    return loss.item()
