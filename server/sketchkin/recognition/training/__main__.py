"""`python -m sketchkin.recognition.training` rebuilds the shipped model."""

from sketchkin.assets import asset_folder
from sketchkin.recognition.shapes import MODEL_FILE
from sketchkin.recognition.training.model import train
from sketchkin.recognition.training.samples import generate

SAMPLES = 40_000

path = asset_folder("models") / MODEL_FILE
shapes = train(generate(SAMPLES, seed=0))
shapes.save(path)
print(f"{path}: {len(shapes.svm.labels)} support vectors")
