"""However a picture is saved, it is read as the same upright picture, or refused plainly."""

import struct
import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

from sketchkin.errors import InputError
from sketchkin.scan.picture import read_pages, read_picture
from sketchkin.scan.raster import shrunk
from tests.scan.paper import blank, drawn, house, saved

PAGE = Image.fromarray(drawn(blank(400, 300), house(30, 40, 150), 9, (0, 0, 0)))
GREY = PAGE.convert("L")
UNTURN = {2: "FLIP_LEFT_RIGHT", 3: "ROTATE_180", 5: "TRANSPOSE", 6: "ROTATE_90", 8: "ROTATE_270"}


def on_clear(colour):
    image = Image.new("RGBA", PAGE.size, colour)
    image.putalpha(ImageOps.invert(GREY))
    return image


def turned(orientation, kind):
    exif = Image.Exif()
    exif[0x0112] = orientation
    return saved(PAGE.transpose(Image.Transpose[UNTURN[orientation]]), kind, exif=exif)


def deep(dtype, white):
    return Image.fromarray((np.asarray(GREY) / 255 * white * 0.9 + white * 0.1).astype(dtype))


def keyed():
    """A palette whose clear colour is as black as its ink."""
    image = Image.fromarray((np.asarray(GREY) < 128).view(np.uint8))
    image.putpalette([0] * 6)
    return saved(image, transparency=0)


FILES = {
    "png": lambda: saved(PAGE),
    "clear png": lambda: saved(on_clear("black")),
    "clear grey png": lambda: saved(on_clear("black").convert("LA")),
    "keyed png": keyed,
    "16-bit png": lambda: saved(deep(np.uint16, 65535)),
    "jpeg": lambda: saved(PAGE, "JPEG", progressive=True),
    "cmyk jpeg": lambda: saved(PAGE.convert("CMYK"), "JPEG"),
    "jpeg with a depth map": lambda: saved(PAGE, "MPO", save_all=True, append_images=[GREY]),
    "clear webp": lambda: saved(on_clear("black"), "WEBP"),
    "1-bit tiff": lambda: saved(PAGE.convert("1"), "TIFF", compression="group4"),
    "float tiff": lambda: saved(deep(np.float32, 1), "TIFF"),
    "lab tiff": lambda: saved(PAGE.convert("LAB"), "TIFF"),
    "gif": lambda: saved(PAGE, "GIF"),
    **{
        f"{kind} turned {orientation}": lambda o=orientation, k=kind: turned(o, k)
        for kind in ("JPEG", "TIFF", "WEBP", "PNG")
        for orientation in UNTURN
    },
}


def looks_like_the_page(rgb):
    return np.mean((shrunk(rgb, 400)[..., 1] < 128) != (np.asarray(GREY) < 128)) < 0.006


@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_picture(name):
    picture = read_picture(FILES[name]())
    assert (picture.size, picture.pages) == ((400, 300), 1)
    assert looks_like_the_page(picture.rgb)


def test_white_ink_on_a_clear_ground_is_not_lost():
    assert looks_like_the_page(255 - read_picture(saved(on_clear("white"))).rgb)


def test_a_fax_is_stretched_back_and_its_boxes_are_in_its_own_pixels():
    picture = read_picture(saved(GREY.resize((400, 150)), "TIFF", dpi=(200, 100)))
    assert looks_like_the_page(picture.rgb)
    assert picture.in_file_pixels(np.array([[0, 0, 1200, 900]])).tolist() == [[0, 0, 400, 150]]


@pytest.mark.parametrize(("dpi", "length_mm"), [(200, 50.8), (72, 297)])
def test_only_a_scanners_resolution_gives_the_size(dpi, length_mm):
    picture = read_picture(saved(PAGE, dpi=(dpi, dpi)))
    assert picture.rgb.shape[1] * picture.mm_per_pixel == pytest.approx(length_mm, rel=0.01)


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_each_page_is_read(kind):
    data = saved(ImageOps.mirror(PAGE), kind, save_all=True, append_images=[PAGE.copy()])
    assert [looks_like_the_page(page.rgb) for page in read_pages(data)] == [False, True]
    with pytest.raises(InputError, match="no page 3"):
        read_picture(data, 2)


def pdf(**options):
    canvas = Canvas(file := BytesIO(), pagesize=(144, 72), **options)
    canvas.setFillColorRGB(1, 0, 0)
    canvas.rect(0, 0, 72, 72, fill=True)
    canvas.save()
    return file.getvalue()


def test_a_pdf_keeps_its_size_and_colours():
    picture = read_picture(pdf())
    assert picture.rgb.shape[1] * picture.mm_per_pixel == pytest.approx(50.8)
    assert picture.rgb[500, [500, 1500]].tolist() == [[255, 0, 0], [255, 255, 255]]


def claiming(side):
    """A PNG whose header says that it is this large."""
    data, header = saved(GREY), b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a PNG"),
        (b"<svg/>", "not a PNG"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "HEIC"),
        (saved(PAGE)[:900], "damaged"),
        (saved(PAGE, "JPEG")[:2000], "damaged"),
        (pdf()[:300], "damaged"),
        (pdf(encrypt="secret"), "password"),
        (claiming(9_000), "80 million pixels"),
        (claiming(100_000), "80 million pixels"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_picture(data)


@pytest.mark.parametrize("name", ["png", "jpeg", "clear webp", "1-bit tiff", "gif"])
def test_corruption_is_never_a_crash(name):
    rng, refused = np.random.default_rng(1), 0
    for _ in range(20):
        data = np.frombuffer(FILES[name](), np.uint8).copy()
        data[rng.integers(-120, 120, 4)] = rng.integers(256, size=4)
        try:
            read_picture(data.tobytes())
        except InputError:
            refused += 1
    assert refused
