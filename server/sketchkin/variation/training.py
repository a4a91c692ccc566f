"""The trainer, shared by both recipes: Adam on cross-entropy."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

# The class `torch.optim.Adam` imports the compiler, which costs two seconds.
from torch.optim.adam import adam

from sketchkin.variation.transformer import Config, Transformer

Progress = Callable[[float], None]
WORTH_A_GPU = 1_000_000  # weights; under this, launching the kernels takes longer than the sums
MOST_LOGITS = 8_000_000  # held at once; a batch with more is taken in pieces


class Batch(NamedTuple):
    words: Tensor  # (B, T)
    cues: Tensor  # (B, T, cues)
    targets: (
        Tensor  # the right option (B, T, questions), or each option's probability (..., options)
    )


def untrained(config: Config) -> Transformer:
    """A network with the same starting weights every time."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        return Transformer(config)


def train(
    network: Transformer, batches: Iterable[Batch], rates: Sequence[float], on_progress: Progress
) -> float:
    """Take a step at each learning rate; return the last loss. `on_progress` may raise to stop."""
    is_large = sum(weight.numel() for weight in network.parameters()) > WORTH_A_GPU
    device = "cuda" if is_large and torch.cuda.is_available() else "cpu"
    weights = list[Tensor](network.to(device).parameters())
    means, squares = ([torch.zeros_like(weight) for weight in weights] for _ in range(2))
    counts = [torch.zeros((), device=device) for _ in weights]
    config = network.config
    rows = max(MOST_LOGITS // (config.context * config.questions * config.options), 1)
    loss = torch.zeros(())
    for step, (rate, batch) in enumerate(zip(rates, batches, strict=False), start=1):
        loss = torch.zeros((), device=device)
        for words, cues, targets in zip(
            *(torch.split(t.to(device), rows) for t in batch), strict=True
        ):
            mean = functional.cross_entropy(
                network(words, cues).flatten(0, 2), targets.flatten(0, 2)
            )
            share = mean * (len(words) / len(batch.words))
            torch.autograd.backward(share)
            loss += share.detach()
        gradients = [weight.grad for weight in weights if weight.grad is not None]
        network.zero_grad()
        with torch.no_grad():
            adam(
                weights, gradients, means, squares, [], counts, fused=True, amsgrad=False,
                beta1=0.9, beta2=0.98, lr=rate, weight_decay=0, eps=1e-9, maximize=False,
            )  # fmt: skip
        on_progress(step / len(rates))
    network.to("cpu")
    return loss.item()
