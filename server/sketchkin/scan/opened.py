"""A file that someone is working on, which keeps what has been worked out from it."""

from functools import lru_cache
from io import BytesIO

from PIL import Image

from sketchkin.geometry.drawing import Stroke
from sketchkin.scan.cleaning import Sheet, clean
from sketchkin.scan.drawings import Corners, SplitSheet, split_sheet
from sketchkin.scan.picture import read_picture

KEPT_TRACES = 64


class OpenedScan:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self.sheet = lru_cache(1)(self._sheet)
        self.split = lru_cache(1)(self._split)
        self.trace = lru_cache(KEPT_TRACES)(self._trace)

    def _sheet(self, page: int) -> Sheet:
        return clean(read_picture(self._data, page))

    def _split(self, page: int, sensitivity: int) -> SplitSheet:
        return split_sheet(self.sheet(page), sensitivity=sensitivity)

    def _trace(
        self, page: int, split_at: int, box: Corners, own: tuple[int, ...], sensitivity: int
    ) -> list[Stroke]:
        return self.split(page, split_at).trace(box, own, sensitivity)

    def picture_jpeg(self, page: int) -> bytes:
        """Browsers cannot show TIFF or PDF pages themselves."""
        Image.fromarray(self.sheet(page).picture.rgb).save(file := BytesIO(), "JPEG", quality=80)
        return file.getvalue()

    def ink_png(self, page: int, sensitivity: int) -> bytes:
        """Black ink on a clear ground."""
        image = Image.fromarray(self.sheet(page).ink(sensitivity))
        image.putpalette([0] * 6)
        image.save(file := BytesIO(), "PNG", bits=1, transparency=0, compress_level=1)
        return file.getvalue()
