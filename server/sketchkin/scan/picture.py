"""Reading a photo, a scan or a page of a PDF into upright RGB pixels of a workable size."""

import threading
import warnings
from collections.abc import Iterator
from io import BytesIO
from typing import NamedTuple

import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from sketchkin.errors import InputError
from sketchkin.scan.raster import Boxes, Pixels, resized

MAX_PIXELS = 80_000_000  # A3 at 600 DPI is 70 million
MAX_PAGES = 500
LONGEST, SHORTEST = 2000, 1200  # the longer side is brought between these
PDF_DPI = 300  # a page has no pixels of its own, so boxes are given as if it had this many
MM_PER_INCH = 25.4
LEAST_SCAN_DPI = 150  # cameras and screenshots claim 72 to 144, whatever they show
UNSCALED_MM = 297.0  # a picture of unknown size is taken to be as long as A4
FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "GIF", "BMP", "AVIF")

DAMAGED = "The picture is damaged or cut short. Save or scan it again."
TOO_LARGE = f"The picture has over {MAX_PIXELS // 10**6} million pixels. Save a smaller copy."

_pdfium_lock = threading.Lock()  # PDFium must never be entered by two threads


class Picture(NamedTuple):
    rgb: Pixels
    size: tuple[int, int]  # width and height in the file's own pixels, once upright
    mm_per_pixel: float  # of `rgb`
    pages: int

    def in_file_pixels(self, boxes: Boxes) -> Boxes:
        scaled = boxes * np.tile(np.divide(self.size, self.rgb.shape[1::-1]), 2)
        return np.asarray(scaled.round(), np.int64)


def read_pages(data: bytes) -> Iterator[Picture]:
    yield (first := read_picture(data))
    yield from (read_picture(data, page) for page in range(1, first.pages))


def read_picture(data: bytes, page: int = 0) -> Picture:
    if b"%PDF-" in data[:1024]:
        return _read_pdf(data, page)
    try:
        with warnings.catch_warnings(action="ignore"):  # of bad EXIF, and sizes refused below
            return _read_image(Image.open(BytesIO(data), formats=FORMATS), page)
    except Image.DecompressionBombError as error:
        raise InputError(TOO_LARGE) from error
    except UnidentifiedImageError as error:
        if data[4:12] in (b"ftypheic", b"ftypheix", b"ftypmif1"):
            raise InputError("HEIC photos cannot be read. Export this one as JPEG.") from error
        raise InputError("This is not a PNG, JPEG, WebP, TIFF or PDF, or it is damaged.") from error
    except (OSError, SyntaxError, ValueError, TypeError, KeyError, EOFError) as error:
        raise InputError(DAMAGED) from error  # Pillow's decoders raise all of these


def _check_page(page: int, pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(f"The file has over {MAX_PAGES} pages. Save the ones that you need.")
    if page >= pages:
        raise InputError(f"There is no page {page + 1}: the file has {pages}.")


def _read_image(image: Image.Image, page: int) -> Picture:
    # Other formats' frames are animations or a camera's depth maps.
    pages = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
    _check_page(page, pages)
    image.seek(page)
    if image.width * image.height > MAX_PIXELS:
        raise InputError(TOO_LARGE)
    size, dpi = image.size, np.nan_to_num(np.array(image.info.get("dpi", (0, 0)), float))
    exif = image.getexif()
    if exif.get(ExifTags.Base.Orientation) in (5, 6, 7, 8):
        size, dpi = size[::-1] if image.format != "TIFF" else size, dpi[::-1]
    shrink = max(1, max(size) // LONGEST)
    image.draft(None, (max(1, image.width // shrink), max(1, image.height // shrink)))
    ImageOps.exif_transpose(image, in_place=True)

    scanned = dpi.max() >= LEAST_SCAN_DPI and dpi.min() >= dpi.max() / 4
    inches = np.divide(size, dpi if scanned else 1)  # a fax's pixels are not square
    photographed = ExifTags.Base.FocalLength in exif.get_ifd(ExifTags.IFD.Exif)
    length_mm = inches.max() * MM_PER_INCH if scanned and not photographed else UNSCALED_MM
    side = np.clip(max(size), SHORTEST, LONGEST)
    width, height = (inches * side / inches.max()).round().astype(int).tolist()
    return Picture(resized(_opaque(image), width, height), size, float(length_mm / side), pages)


def _opaque(image: Image.Image) -> Pixels:
    """Eight-bit RGB. What is transparent becomes white, or black behind white ink."""
    if image.mode.startswith(("I", "F")):  # Pillow would clip deep greys, not scale them
        image = _eight_bit(image)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in "1L" else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(max(1, max(image.size) // (2 * LONGEST) * 2))
    if mode == "RGBA":
        sample = np.asarray(image.reduce(max(1, min(image.size) // 500)))
        shown = sample[sample[..., 3] > 0][:, :3].min(axis=1)
        white_ink = 0 < len(shown) < sample[..., 3].size / 2 and np.percentile(shown, 2) > 200
        backing = Image.new("RGBA", image.size, "black" if white_ink else "white")
        image = Image.alpha_composite(backing, image)
    return np.asarray(image.convert("RGB"))


def _eight_bit(image: Image.Image) -> Image.Image:
    levels = np.nan_to_num(np.asarray(image, np.float32), copy=True, posinf=0).clip(0, None)
    levels *= 255 / max(float(levels.max()), 1e-6)
    return Image.fromarray(levels.astype(np.uint8))


def _read_pdf(data: bytes, page: int) -> Picture:
    import pypdfium2 as pdfium

    try:
        with _pdfium_lock, pdfium.PdfDocument(data) as document:
            _check_page(page, len(document))
            sheet = document[page]
            inches = np.divide(sheet.get_size(), 72)
            scale = (LONGEST - 0.5) / (72 * inches.max())  # PDFium rounds sizes up
            rgb = np.array(sheet.render(scale, rev_byteorder=True).to_numpy()[..., :3])
            width, height = (inches * PDF_DPI).round().astype(int).tolist()
            mm_per_pixel = float(inches.max() * MM_PER_INCH / LONGEST)
            return Picture(rgb, (width, height), mm_per_pixel, len(document))
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError("The PDF is locked. Save a copy without its password.") from error
        raise InputError("The PDF is damaged or cut short. Save or scan it again.") from error
