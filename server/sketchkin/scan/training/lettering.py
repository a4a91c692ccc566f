"""Captions, headers and reference numerals for composed sheets."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from sketchkin.scan.raster import Pixels, resized

FONTS = ("Vera.ttf", "VeraBd.ttf", "VeraIt.ttf", "VeraBI.ttf")  # these come with ReportLab
CAPTIONS = ("FIG. {}", "FIG. {}", "Fig. {}", "Fig.{}.", "FIG.{}", "Figure {}", "FIGURE {}")
HEADERS = (
    "No. 1,208  GENERAL ARRANGEMENT",
    "2 SHEETS",
    "Sheet 3 of 7",
    "[All measures are in millimetres. Do not scale from this drawing.]",
    "Printed by the Stationery Office",
    "Patent      Mar. 4, 2014      Sheet 1 of 5",
)


@cache
def _set(text: str, font: str) -> Pixels:
    face = ImageFont.truetype(str(files("reportlab") / "fonts" / font), 48)
    image = Image.new("L", (int(face.getlength(text)) + 60, 72))
    ImageDraw.Draw(image).text((30, 4), text, 255, face)
    return np.asarray(image)


class Hand:
    """One sheet's way of writing: a font, slanted and squeezed."""

    def __init__(self, rng: Generator) -> None:
        self._font = str(rng.choice(FONTS))
        self._caption = str(rng.choice(CAPTIONS))
        self._slant = rng.choice([0, 0, 0.3])
        self._squeeze = rng.uniform(0.55, 1.2)
        self._cut = rng.uniform(70, 170)  # the grey that counts as ink, which sets the weight

    def caption(self, number: int, height: int) -> Pixels:
        return self.write(self._caption.format(number), height)

    def write(self, text: str, height: int) -> Pixels:
        grey = _set(text, self._font)
        lean = np.array([[1, -self._slant, 10], [0, 1, 0]])
        grey = np.asarray(cv2.warpAffine(grey, lean, (grey.shape[1], grey.shape[0])))
        x, y, across, down = cv2.boundingRect(grey)
        width = round(across * self._squeeze * height / down)
        small = resized(grey[y : y + down, x : x + across], width, height)
        return (small > self._cut).astype(np.uint8)
