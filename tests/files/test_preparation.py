import numpy as np
import pytest
import shapely
from msgspec.structs import replace

from sketchkin.errors import InputError
from sketchkin.files.exporting import export, laid_out
from sketchkin.files.settings import Settings
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import Drawing, Stroke, Style
from sketchkin.geometry.path import Path
from tests.files.sheets import (
    CUT,
    ENGRAVE,
    SCORE,
    bounds,
    box,
    centrelines,
    circle,
    drawn,
    length,
    pieces,
    problems,
    run,
    scribbles,
    shape,
    strays,
)

WASHER = box(50, 50, 100), circle(100, 100, 20)
RING = box(10, 10, 60) + box(30, 30, 20)
FACE = circle(100, 100, 50), circle(80, 85, 6), circle(120, 85, 6), "M75 115Q100 140 125 115"


@pytest.mark.parametrize("seed", range(12))
def test_preparation_moves_no_line_more_than_a_twentieth_of_a_millimetre(seed):
    drawing = scribbles(seed)
    nudged = (stroke.transformed(Affine(e=0.012, f=0.012)) for stroke in drawing.strokes[:4])
    drawing = replace(drawing, strokes=(*drawing.strokes, *nudged))
    before, after = centrelines(drawing), [track.line for track in run(drawing, gap=0)]
    no_specks = [line for line in before if shapely.minimum_bounding_radius(line) > 0.1]
    assert strays(after, before) <= 0.05
    assert strays(no_specks, after) <= 0.05


def test_a_dense_circle_becomes_a_few_curves():
    points = 100 + 100j + 50 * np.exp(2j * np.pi * np.arange(2000) / 2000)
    drawing = Drawing((Stroke((Path.from_corners(points, closed=True),)),))
    (path,) = laid_out(drawing, Settings(preset="laser")).sheet.layers[0].paths
    assert 4 <= path["d"].count("C") <= 8
    assert "L" not in path["d"]


def test_a_fill_is_cut_by_its_true_outline():
    assert length(run(drawn(shape(RING, more='fill-rule="evenodd"')))) == pytest.approx(320)
    assert length(run(drawn(shape(RING)))) == pytest.approx(240)
    (track,) = run(drawn(shape("M10 10H50V50" + "M90 90H99")))
    assert track.closed


def test_engraved_shapes_that_overlap_are_one_area():
    drawing = drawn(shape(box(10, 10, 20)), shape(box(20, 20, 20)))
    (track,) = run(drawing, operations={"#000000": "engrave"})
    assert shapely.Polygon(track.line).area == pytest.approx(700)


def test_kerf_grows_parts_and_shrinks_holes():
    island, hole, outline = run(drawn(*WASHER, box(95, 95, 10)), kerf=0.2)
    assert bounds([outline]) == pytest.approx([49.9, 49.9, 150.1, 150.1], abs=0.001)
    assert hole.line.length / (2 * np.pi) == pytest.approx(19.9, abs=0.01)
    assert bounds([island]) == pytest.approx([94.9, 94.9, 105.1, 105.1], abs=0.001)


def test_kerf_makes_room_and_marks_what_it_cannot_move():
    drawing = drawn(box(0, 0, 200), "M50 50H90")
    slit, outline = run(drawing, kerf=0.4)
    assert outline.line.length == pytest.approx(4 * 200.4)
    assert min(bounds([outline])) >= 0
    marks = problems(drawing, kerf=0.4)["kerf"].where.ends
    assert marks.imag == pytest.approx(slit.line.coords[0][1], abs=0.01)


@pytest.mark.parametrize(("rule", "area"), [("evenodd", 3200), ("nonzero", 3600)])
@pytest.mark.parametrize("angle", [0, 45, 90])
def test_hatching_covers_the_fill_and_no_hole(rule, area, angle):
    drawing = drawn(shape(RING, more=f'fill-rule="{rule}"'))
    hatches = [t for t in run(drawing, "plotter", hatch=2, hatch_angle=angle) if not t.closed]
    assert length(hatches) == pytest.approx(area / 2, rel=0.02)
    (x0, y0), (x1, y1) = hatches[0].line.coords
    assert np.degrees(np.arctan2(abs(y1 - y0), abs(x1 - x0))) == pytest.approx(angle, abs=0.5)


def test_a_laser_engraves_hatching_and_never_cuts_it():
    tracks = run(drawn(shape(box(10, 10, 20))), hatch=1)
    assert {track.colour for track in tracks[:-1]} == {ENGRAVE}
    assert (tracks[-1].colour, tracks[-1].closed) == (CUT, True)


def test_lines_under_opaque_fills_are_removed():
    cover, glass = shape(box(20, 0, 20)), shape(box(60, 0, 20), more='opacity=".5"')
    drawing = drawn("M0 10H100", cover, glass, "M0 15H100")
    assert length(run(drawing, "plotter")) == pytest.approx(360)
    assert length(run(drawing, "plotter", occlude=True)) == pytest.approx(340, abs=0.03)


@pytest.mark.parametrize(
    "parts", [WASHER, FACE, [box(x, y, 30) for x in (9, 39, 69) for y in (9, 39, 69)]]
)
def test_bridges_hold_every_piece(parts):
    plain, held = run(drawn(*parts)), run(drawn(*parts), bridges=1)
    assert pieces(plain)
    assert not pieces(held)
    assert 0.95 * length(plain) < length(held) < length(plain)
    assert "loose" not in problems(drawn(*parts), bridges=1)


def test_a_bridge_has_its_width_after_the_kerf_and_is_no_open_end():
    drawing = drawn(box(10, 10, 40))
    assert length(run(drawing, bridges=1, kerf=0.2)) == pytest.approx(160.8 - 2 * 1.2, abs=0.03)
    assert not problems(drawing, bridges=1)


def test_a_weld_is_one_piece_that_holds_all_the_ink():
    drawing = drawn(*FACE, "M170 20V40")
    tracks = run(drawing, cuttable="weld", thickness=4)
    piece = shapely.build_area(shapely.MultiLineString([track.line for track in tracks]))
    assert all(track.closed for track in tracks)
    assert piece.geom_type == "Polygon"
    assert all(piece.covers(line.buffer(1.9)) for line in centrelines(drawing))
    assert piece.buffer(-1.5).geom_type == "Polygon"  # no strut is thinner than the lines
    assert not piece.covers(shapely.Point(100, 70))


def test_a_sticker_has_one_outline_round_everything():
    drawing = drawn(*FACE, "M170 20V40")
    (outline,) = run(drawing, "vinyl", cuttable="sticker", border=5)
    assert outline.closed
    assert min(outline.line.distance(line) for line in centrelines(drawing)) == pytest.approx(
        5.5, abs=0.1
    )
    assert all(shapely.Polygon(outline.line).covers(line) for line in centrelines(drawing))
    assert [track.colour for track in run(drawing, cuttable="sticker")] == [SCORE] * 5 + [CUT]


def test_a_tile_gets_no_cut_along_its_edge():
    tracks = run(drawn(shape(box(180, 50, 40))), tile=True)
    assert length(tracks) == pytest.approx(80, abs=0.01)


def test_open_ends_are_marked_but_not_those_on_a_line():
    marks = problems(drawn(box(10, 10, 80), "M10 50H40", "M60 10.02V89.98"))["open"].where
    assert marks.ends[:, 0] == pytest.approx([40 + 50j])
    assert not problems(drawn("M10 10H90"), "plotter")


def test_pieces_that_fall_out_are_marked():
    assert not problems(drawn(box(10, 10, 40), box(60, 10, 40)))
    loose = problems(drawn(*WASHER))["loose"]
    assert loose.message.startswith("1 piece ")
    assert loose.where.boxes()[0] == pytest.approx([80, 80, 120, 120], abs=0.05)
    assert problems(drawn(circle(50, 50, 20), circle(70, 50, 20)))["loose"].message[0] == "3"


def test_thin_places_are_marked_and_corners_are_not():
    drawing = drawn("M10 10H90L10 90Z", circle(30, 30, 5), circle(40.6, 30, 5))
    spots = problems(drawing)["thin"].where.ends[:, 0]
    assert np.abs(spots - (35.3 + 30j)).max() < 1.5
    assert "thin" not in problems(drawing, thinnest=0.5)


def test_lengths_and_time():
    settings = Settings(preset="plotter", speed=20)
    totals = laid_out(drawn("M0 0H100", "M0 30H100"), settings).job.totals(settings)
    assert totals == pytest.approx((2, 200, 30, 200 / 20 + 30 / 150 + 2 * 0.3))


AWKWARD = {
    "a dot": [[5 + 5j]],
    "repeated points": [[5 + 5j, 5 + 5j, 9 + 5j, 9 + 5j, 9 + 9j], [20 + 20j] * 3],
    "there and back": [[5, 50 + 5j, 5]],
    "a bow tie": [[5 + 5j, 50 + 50j, 50 + 5j, 5 + 50j]],
    "off the page": [[-9 - 9j, -5 - 9j, -5 - 5j]],
    "vast": [[-4e4 - 4e4j, 4e4, 4e4j]],
    "a star": [[50 + 50j, 50 + 50j + 30 * 1j ** (k / 20)] for k in range(80)],
}
REQUESTS = [
    {"preset": "artwork", "format": "dxf"},
    {"preset": "artwork", "format": "pdf", "off_page": "grow"},
    {"preset": "laser", "kerf": 0.2, "bridges": 1, "format": "dxf"},
    {"preset": "laser", "prepare": False, "kerf": 0.2, "occlude": True},
    {"preset": "laser", "cuttable": "weld", "operations": {"#008000": "engrave"}},
    {"preset": "laser", "cuttable": "weld", "operations": {"#1e1e1e": "skip"}},
    {"preset": "vinyl", "cuttable": "sticker", "tile": True, "format": "pdf"},
    {"preset": "plotter", "hatch": 20, "occlude": True, "format": "png", "dpi": 10},
]


@pytest.mark.parametrize("style", [Style(), Style(None, fill="#008000")], ids=["line", "fill"])
@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_ink_gives_a_file_or_a_reason(name, closed, style):
    paths = (Path.from_corners(corners, closed) for corners in AWKWARD[name])
    drawing = Drawing(tuple(Stroke((path,), style) for path in paths))
    for request in REQUESTS:
        problems(drawing, **request)
        try:
            outcome = export(drawing, Settings(**request))
        except InputError as error:
            outcome = str(error).encode()
        assert outcome.startswith((b"<?xml", b"%PDF", b"\x89PNG", b"  0\nSECTION", b"There is no"))
        assert b"nan" not in outcome.split()
