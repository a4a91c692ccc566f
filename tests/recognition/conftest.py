import pytest

from sketchkin.recognition.recogniser import Recogniser
from tests.recognition.figures import FLAG, HOUSE, LYING_H, TARGET, H, symbol


@pytest.fixture(scope="session")
def shipped():
    return Recogniser()


@pytest.fixture(scope="session")
def taught(shipped):
    figures = {"H": H, "I": LYING_H, "house": HOUSE, "flag": FLAG, "target": TARGET}
    return shipped.learning([symbol(name, figure) for name, figure in figures.items()])
