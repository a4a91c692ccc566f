"""PNG at a chosen DPI, drawn by resvg."""

import struct
import zlib

import resvg_py

from sketchkin.errors import InputError
from sketchkin.files.settings import Settings
from sketchkin.files.sheet import Sheet
from sketchkin.files.writing.svg import markup

MAX_PIXELS = 150_000_000  # A0 at 300 DPI, in 600 MB of memory
MM_PER_INCH = 25.4
HEADER_END = 33  # a PNG file's signature and IHDR chunk


def write(sheet: Sheet, settings: Settings) -> bytes:
    per_mm = settings.dpi / MM_PER_INCH
    width, height = (max(1, round(mm * per_mm)) for mm in (sheet.page.width, sheet.page.height))
    if width * height > MAX_PIXELS:
        raise InputError(
            f"That picture would be {width:,} × {height:,} pixels, and the limit is"
            f" {MAX_PIXELS // 10**6} million in all. Choose a lower DPI."
        )
    paper = None if settings.transparent else "#ffffff"
    png = resvg_py.svg_to_bytes(
        markup(sheet, (width, height)), background=paper, skip_system_fonts=True
    )
    # Pillow could add the resolution too, but only by compressing every pixel again.
    chunk = struct.pack(">4sIIB", b"pHYs", *[round(per_mm * 1000)] * 2, 1)
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:HEADER_END] + framed + png[HEADER_END:]
