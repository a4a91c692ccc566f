import io

import ezdxf
import ezdxf.bbox
import ezdxf.path
import numpy as np
import pypdfium2
import pytest
import shapely
from lxml import etree
from msgspec.structs import replace
from PIL import Image

from sketchkin.errors import InputError
from sketchkin.files.exporting import export
from sketchkin.files.names import file_name
from sketchkin.files.reading import read_svg
from sketchkin.files.settings import Settings
from sketchkin.geometry.bundle import Bundle
from sketchkin.geometry.drawing import Drawing, Layer, Page, Stroke, Style
from sketchkin.geometry.path import Path
from tests.files.sheets import bounds, box, centrelines, drawn, run, scribbles, shape, strays

PRESETS = ["artwork", "laser", "plotter", "vinyl"]
NAME = '</title><script>"&amp;(Fleur) \\ 花 🌸\n  0\nEOF\x00'


def dxf(drawing, **settings):
    content = export(drawing, Settings(format="dxf", **settings))
    return ezdxf.read(io.StringIO(content.decode("cp1252")))


def picture(drawing, **settings):
    return Image.open(io.BytesIO(export(drawing, Settings(format="png", **settings))))


def painting():
    """A line that swells, a ring, and a see-through square over the ring."""
    path = Path.from_corners([10 + 150j, 190 + 150j], pressure=np.array([0.0, 1]))
    ring = shape(box(10, 10, 90) + box(40, 40, 30), "#008000", 'fill-rule="evenodd"')
    drawing = drawn(
        ring, shape(box(80, 80, 40), "red", 'opacity=".5"'), "M150 10C190 9 190 90 150 90"
    )
    return replace(drawing, strokes=(*drawing.strokes, Stroke((path,), Style("#0000ff", 10))))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("corner", [0, 10.005, 33.3333])
def test_a_square_of_100_mm_measures_100_mm(preset, corner):
    drawing = drawn(box(corner, corner, 100))
    left, top, right, bottom = bounds(run(drawing, preset))
    assert (right - left, bottom - top) == pytest.approx((100, 100), abs=0.002)
    size = ezdxf.bbox.extents(dxf(drawing, preset=preset).modelspace()).size
    assert (size.x, size.y) == pytest.approx((100, 100), abs=0.002)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(8))
def test_export_then_import_moves_no_point(preset, seed):
    drawing = scribbles(seed)
    again = read_svg(export(drawing, Settings(preset=preset, prepare=False))).drawing
    before, after = (Bundle.of_strokes(each.strokes)[0] for each in (drawing, again))
    assert np.abs(after.cubics - before.cubics).max() <= 0.01
    assert after.closed.tolist() == before.closed.tolist()
    assert (again.page.width, again.page.height) == pytest.approx((200, 200))


@pytest.mark.parametrize("seed", range(4))
def test_dxf_arcs_follow_the_curves(seed):
    drawing = scribbles(seed)
    lines = [
        shapely.LineString([(v.x, 200 - v.y) for v in ezdxf.path.make_path(e).flattening(0.0005)])
        for e in dxf(drawing, preset="laser", prepare=False).modelspace()
    ]
    assert max(strays(lines, centrelines(drawing)), strays(centrelines(drawing), lines)) <= 0.01


def test_dxf_has_a_layer_and_a_colour_for_each_operation():
    drawing = drawn(f'<path stroke="red" d="{box(1, 1, 90)}"/>', shape(box(9, 9, 9)))
    entities = dxf(drawing, preset="laser").modelspace()
    found = [(e.dxf.layer, e.dxf.color, tuple(e.rgb)) for e in entities]
    assert found == [("1 Engrave", 7, (0, 0, 0)), ("2 Cut", 1, (255, 0, 0))]


def test_dxf_states_the_page_as_its_extents():
    header = dxf(drawn(box(10, 10, 50)), preset="laser").header
    assert (header["$EXTMIN"], header["$EXTMAX"]) == ((0, 0, 0), (200, 200, 0))


def test_artwork_in_dxf_has_solid_fills():
    document = dxf(painting())
    ring, glass, line, swelling = document.modelspace()
    assert (ring.dxftype(), len(ring.paths), tuple(ring.rgb)) == ("HATCH", 2, (0, 128, 0))
    assert glass.transparency == pytest.approx(0.5, abs=0.01)
    assert (line.dxftype(), line.dxf.lineweight) == ("LWPOLYLINE", 100)
    assert ezdxf.bbox.extents([swelling]).size.y == pytest.approx(17, abs=0.02)
    assert not document.audit().has_errors


def test_png_shows_pressure_fills_and_holes():
    image = picture(painting(), dpi=25.4).convert("RGB")
    white, blue = (255, 255, 255), (0, 0, 255)
    spots = [(20, 20), (55, 55), (180, 156), (20, 156)]
    assert [image.getpixel(spot) for spot in spots] == [(0, 128, 0), white, blue, white]
    assert image.getpixel((90, 90)) == pytest.approx((128, 64, 0), abs=1)


def test_png_has_its_dpi_and_can_be_clear():
    image = picture(replace(painting(), page=Page(210, 297)), dpi=150, transparent=True)
    assert image.size == (1240, 1754)
    assert image.info["dpi"] == pytest.approx((150, 150), abs=0.02)
    assert image.getpixel((0, 0))[3] == 0
    with pytest.raises(InputError, match="lower DPI"):
        picture(painting(), dpi=4800)


def test_pdf_is_vector_at_true_size_and_looks_like_the_png():
    (page,) = pypdfium2.PdfDocument(export(painting(), Settings(format="pdf")))
    assert np.array(page.get_size()) * 25.4 / 72 == pytest.approx([200, 200], abs=0.001)
    assert [part.type for part in page.get_objects()] == [pypdfium2.raw.FPDF_PAGEOBJ_PATH] * 4
    shown = np.asarray(page.render(399.9 / page.get_width()).to_pil().convert("RGB"), int)
    wanted = np.asarray(picture(painting(), dpi=50.8).convert("RGB"), int)
    assert (np.abs(shown - wanted).max(axis=2) > 100).mean() < 0.002  # along edges


def test_a_laser_pdf_has_hairlines():
    document = pypdfium2.PdfDocument(export(painting(), Settings(preset="laser", format="pdf")))
    width = pypdfium2.raw.c_float()
    pypdfium2.raw.FPDFPageObj_GetStrokeWidth(next(document[0].get_objects()), width)
    assert 0 < width.value <= 0.025


@pytest.mark.parametrize("preset", ["artwork", "laser"])
def test_names_stay_text(preset):
    strokes = (Stroke((Path.from_corners([5, 9j]),), layer=key) for key in "ab")
    drawing = Drawing(tuple(strokes), layers=(Layer("a", NAME), Layer("b", NAME)), name=NAME)
    shown = NAME.replace("\n", " ").replace("\x00", " ")

    root = etree.fromstring(export(drawing, Settings(preset=preset)))
    assert root.findtext("{*}title") == shown
    assert root.find(".//{*}script") is None
    pdf = pypdfium2.PdfDocument(export(drawing, Settings(preset=preset, format="pdf")))
    assert pdf.get_metadata_value("Title") == shown
    assert picture(drawing, preset=preset, dpi=10).size == (83, 117)
    if preset == "artwork":
        assert [layer.name for layer in read_svg(etree.tostring(root)).drawing.layers] == [
            shown
        ] * 2
        one, other = (ezdxf.decode_dxf_unicode(e.dxf.layer) for e in dxf(drawing).modelspace())
        assert one != other
        assert "(Fleur) _ 花" in one


def test_a_file_name_names_no_folder():
    assert file_name("../a/b\r\n: c", "svg") == "a b    c.svg"
    assert file_name("..", "pdf") == "Untitled.pdf"
    assert len(file_name("花" * 200, "dxf").encode()) < 255
