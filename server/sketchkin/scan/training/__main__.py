"""Rebuild a splitter's weights: `python -m sketchkin.scan.training unet`."""

from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor, nn

from sketchkin.assets import asset_folder
from sketchkin.scan.networks import NETWORKS
from sketchkin.scan.networks.detr import Detr, matching_loss
from sketchkin.scan.networks.layers import MASK, view
from sketchkin.scan.raster import grow, resized, silhouette
from sketchkin.scan.training.sheets import MOST_FIGURES, ComposedSheet, compose

BATCH = 16
PEAK_RATE = {"unet": 4e-3, "hrnet": 4e-3, "medt": 4e-3, "detr": 1.5e-3}
WARM_UP = 0.03  # the share of the steps over which the rate rises to its peak
GAP_WEIGHT = 6.0  # one wrong pixel between two figures joins them


class Lessons(NamedTuple):
    views: Tensor  # (sheets, 1, 256, 256)
    masks: Tensor  # (sheets, 2, 128, 128): the figures, and the gaps that matter most
    boxes: Tensor  # (sheets, most, 4), as shares of the sheet's sides


def _lesson(sheet: ComposedSheet) -> tuple[Tensor, Tensor, Tensor]:
    """Label each figure by point-shooting it alone, which leaves out captions and frames."""
    figures, claims = np.zeros((2, MASK, MASK), np.uint8)
    for number in range(1, len(sheet.boxes) + 1):
        hit = resized((sheet.owners == number) * np.uint8(255), MASK, MASK) > 0
        shot = 1 - grow(1 - silhouette(grow(hit.view(np.uint8), 2)), 2)
        figures |= shot
        claims += grow(shot, 2)
    clutter = resized(((sheet.ink > 0) & (sheet.owners == 0)) * np.uint8(255), MASK, MASK) > 0
    boxes = torch.zeros(MOST_FIGURES, 4)
    boxes[: len(sheet.boxes)] = torch.tensor(sheet.boxes / np.tile(sheet.ink.shape[::-1], 2))
    masks = np.stack([figures, (figures == 0) & ((claims > 1) | clutter)])
    return torch.tensor(view(sheet.ink))[None], torch.tensor(masks), boxes


def _batch(lessons: Lessons, rng: np.random.Generator) -> Lessons:
    """Some sheets at random, all turned or mirrored the same way."""
    chosen = torch.tensor(rng.integers(len(lessons.views), size=BATCH))
    views, masks, boxes = (part[chosen] for part in lessons)
    for _ in range(rng.integers(4)):
        views, masks = views.mT.flip(3), masks.mT.flip(3)
        x0, y0, x1, y1 = boxes.unbind(-1)
        boxes = torch.stack([1 - y1, x0, 1 - y0, x1], dim=-1)
    if rng.random() < 0.5:
        views, masks, boxes = views.mT, masks.mT, boxes[..., [1, 0, 3, 2]]
    strength = (0.7 + 0.4 * torch.rand(BATCH, 1, 1, 1)) / 255  # as if by a finer pen
    return Lessons(views.contiguous() * strength, masks.contiguous().float(), boxes)


def _loss(network: nn.Module, batch: Lessons) -> Tensor:
    answer = network(batch.views)
    if isinstance(network, Detr):
        return matching_loss(answer, batch.boxes)
    figures, gaps = batch.masks[:, :1], batch.masks[:, 1:]
    return nn.functional.binary_cross_entropy_with_logits(answer, figures, 1 + GAP_WEIGHT * gaps)


def train(name: str, lessons: Lessons, steps: int, out: Path) -> None:
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    network = NETWORKS[name]().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    losses: list[float] = []
    for done in np.linspace(0, 1, steps, endpoint=False).tolist():
        optimiser.param_groups[0]["lr"] = PEAK_RATE[name] * min(done / WARM_UP, 1 - done)
        loss = _loss(network, _batch(lessons, rng))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        losses.append(loss.item())
        if len(losses) % 500 == 0:
            click.echo(f"{name}: {done:.0%}, loss {np.mean(losses[-500:]):.4f}", err=True)
    weights = {key: value.half().contiguous() for key, value in network.state_dict().items()}
    facts = {"steps": str(steps), "sheets": str(len(lessons.views))}
    save_file(weights, out / f"split-{name}.safetensors", facts)


@click.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice(list(NETWORKS)))
@click.option("--steps", default=7_500, show_default=True, help="For each network.")
@click.option("--sheets", default=8000, show_default=True, help="How many sheets to compose.")
@click.option("--out", type=click.Path(file_okay=False, exists=True, path_type=Path))
def main(names: tuple[str, ...], steps: int, sheets: int, out: Path | None) -> None:
    """Train the named networks on composed sheets, one after another, on a GPU or one thread."""
    torch.set_num_threads(1)
    composed = (_lesson(compose(seed)) for seed in range(sheets))
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    lessons = Lessons(*(torch.stack(part).to(device) for part in zip(*composed, strict=True)))
    with device:
        for name in names:
            train(name, lessons, steps, out or asset_folder("models"))


if __name__ == "__main__":
    main()
