"""The four networks of Hoque and others, "Segmenting Technical Drawing Figures in US Patents".

Each takes a batch of sheets as (batch, 1, 256, 256) ink. U-Net, HR-Net and MedT give the logits of
a 128×128 mask of the figures; DETR gives boxes.
"""

from collections.abc import Callable

from torch import nn

from sketchkin.scan.networks.detr import Detr
from sketchkin.scan.networks.hrnet import HrNet
from sketchkin.scan.networks.medt import MedT
from sketchkin.scan.networks.unet import UNet

NETWORKS: dict[str, Callable[[], nn.Module]] = {
    "unet": UNet,
    "hrnet": HrNet,
    "medt": MedT,
    "detr": Detr,
}
