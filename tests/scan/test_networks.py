"""The composed sheets, and the training that rebuilds the weights from them."""

import numpy as np
import pytest
import torch
from click.testing import CliRunner
from safetensors.torch import load_file

from sketchkin.assets import asset_folder
from sketchkin.scan.networks import NETWORKS
from sketchkin.scan.networks.detr import matching_loss
from sketchkin.scan.splitting import SPLITTERS
from sketchkin.scan.training.__main__ import main
from sketchkin.scan.training.sheets import compose
from tests.scan.paper import overlaps


def test_a_seed_gives_one_sheet_whose_boxes_hold_their_figures():
    for seed in range(20):
        ink, owners, boxes = compose(seed)
        assert np.array_equal(ink, compose(seed).ink)
        for number, (x0, y0, x1, y1) in enumerate(boxes, start=1):
            assert (owners[y0:y1, x0:x1] == number).sum() == (owners == number).sum() > 0


@pytest.mark.parametrize("name", NETWORKS)
def test_the_shipped_weights_split_sheets_that_they_never_saw(name):
    sheets = map(compose, range(10**6, 10**6 + 10))
    best = [overlaps(s.boxes, SPLITTERS[name](s.ink).boxes).max(axis=1, initial=0) for s in sheets]
    assert np.mean(np.concatenate(best) > 0.7) > 0.7


def test_the_matching_loss_ignores_which_query_found_which_figure():
    truth = torch.tensor([[[0.1, 0.1, 0.3, 0.3], [0.5, 0.5, 0.9, 0.9], [0, 0, 0, 0]]])
    queries = torch.tensor([[0.7, 0.7, 0.4, 0.4, 20], [0.5, 0.5, 0.1, 0.1, -20], [0.2] * 4 + [20]])
    assert matching_loss(queries[None, None], truth) == pytest.approx(0, abs=1e-4)
    assert matching_loss(queries.flip(0)[None, None], truth) == pytest.approx(0, abs=1e-4)
    assert matching_loss(queries[None, None, :2], truth) > 5


def test_the_rebuild_command_writes_weights_of_the_shipped_shape(tmp_path):
    threads = torch.get_num_threads()
    options = ["--steps", "2", "--sheets", "2", "--out", str(tmp_path)]
    CliRunner().invoke(main, ["unet", "detr", *options], catch_exceptions=False)
    torch.set_num_threads(threads)
    for name in "unet", "detr":
        new, shipped = (
            {key: value.shape for key, value in load_file(f / f"split-{name}.safetensors").items()}
            for f in (tmp_path, asset_folder("models"))
        )
        assert new == shipped
