"""The folders that ship with the code."""

from pathlib import Path
from typing import Literal


def asset_folder(name: Literal["static", "templates", "models"]) -> Path:
    """A wheel has them inside the package; a checkout, at its top."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
