"""Learning the shape model from nothing, a step at a time."""

from dataclasses import replace

import numpy as np

from sketchkin.recognition.shapes import CLASSES, GENERATED_SLACK, Shapes
from sketchkin.recognition.svm import Svm
from sketchkin.recognition.training.samples import Samples

STEP = 1000
DIMENSIONS = 80  # principal components; the rest is noise, and would double the file
# The variance that each block of features is scaled to, which is also the kernel's width.
BLOCK_VARIANCES = (0.02, 0.1, 0.15, 0.1)


def train(samples: Samples) -> Shapes:
    raw = samples.raw
    shapes = untrained(samples)
    for start in range(0, len(raw), STEP):
        step = slice(start, start + STEP)
        svm = shapes.svm.updated(shapes.project(raw[step]), samples.labels[step], GENERATED_SLACK)
        shapes = replace(shapes, svm=svm)
    return shapes


def untrained(samples: Samples) -> Shapes:
    scales = []
    for block, variance in zip(samples.blocks, BLOCK_VARIANCES, strict=True):
        halfway = block.std(axis=0) ** -0.5  # between raw and standardised, which inflates noise
        scales.append(halfway * np.sqrt(variance / (block * halfway).var(axis=0).sum()))
    scale = np.concatenate(scales)
    _, axes = np.linalg.eigh(np.cov(samples.raw * scale, rowvar=False))
    projection = (scale[:, None] * axes[:, -DIMENSIONS:]).astype(np.float32)
    centre = samples.raw.mean(axis=0).astype(np.float32)
    return Shapes(centre, projection, Svm.empty(DIMENSIONS, len(CLASSES)))
