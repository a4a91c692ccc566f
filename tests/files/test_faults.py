"""The faults that ruin a cut, each on a small file."""

import io
import re

import ezdxf
import numpy as np
import pytest
import shapely
from lxml import etree

from sketchkin.files.exporting import export
from sketchkin.files.reading import read_svg
from sketchkin.files.settings import Settings
from sketchkin.geometry.drawing import Drawing, Layer, Page, Stroke, Style
from sketchkin.geometry.path import Path
from tests.files.rules import svg
from tests.files.sheets import (
    CUT,
    ENGRAVE,
    SCORE,
    bounds,
    box,
    circle,
    drawn,
    length,
    pieces,
    problems,
    run,
    shape,
)

MACHINES = ["laser", "plotter", "vinyl"]
SQUARE = box(10, 10, 100)


def markup(drawing, preset="laser", **settings):
    return etree.fromstring(export(drawing, Settings(preset=preset, **settings)))


def data(drawing, **settings):
    return [path.get("d") for path in markup(drawing, **settings).iter("{*}path")]


def labels(root):
    return root.xpath("*/@*[local-name() = 'label']")


@pytest.mark.parametrize("preset", [*MACHINES, "artwork"])
def test_size_and_view_box_have_the_same_numbers(preset):
    drawing = drawn(box(5, 5, 40), root='width="12cm" height="6in" viewBox="0 0 60 76.2"')
    root = markup(drawing, preset)
    assert (root.get("width"), root.get("height")) == ("120mm", "152.4mm")
    assert root.get("viewBox") == "0 0 120 152.4"


def test_dxf_is_in_millimetres_with_polylines_and_arcs():
    content = export(drawn(SQUARE, circle(60, 60, 20)), Settings(preset="laser", format="dxf"))
    document = ezdxf.read(io.StringIO(content.decode()))
    hole, square = document.modelspace()
    assert document.header["$INSUNITS"] == 4
    assert (square.dxftype(), square.closed, square.has_arc) == ("LWPOLYLINE", True, False)
    arcs = list(hole.virtual_entities())
    assert [arc.dxf.radius for arc in arcs] == pytest.approx([20] * 8, abs=0.01)
    assert all(arc.dxf.center.distance((60, 140)) < 0.01 for arc in arcs)


@pytest.mark.parametrize("preset", MACHINES)
def test_a_line_with_pressure_is_one_centreline(preset):
    path = Path.from_corners([10 + 10j, 50 + 10j, 90 + 10j], pressure=np.array([0.2, 1, 0.4]))
    (track,) = run(Drawing((Stroke((path,), Style(width=4)),)), preset)
    assert bounds([track]) == pytest.approx([10, 10, 90, 10])
    assert track.line.length == pytest.approx(80)


@pytest.mark.parametrize(
    ("parts", "once"),
    [
        ([box(10, 10, 40), box(50, 10, 40)], 280),
        ([box(10, 10, 40), box(50, 20, 20)], 220),
        ([box(10, 10, 40), box(50.01, 10.005, 40)], 280),
        ([box(x, y, 20) for x in (10, 30, 50) for y in (10, 30, 50)], 480),
        ([SQUARE, SQUARE, "M110 110V10H10V110Z"], 400),
        (["M10 10L70 90", "M100 130L40 50"], 150),
        (["M10 10H90H30"], 80),
        (["M10 10H90", "M20 10H30", "M25 10H60", "M90 10H10"], 80),
        ([circle(60, 60, 30), "M81.213 38.787A30 30 0 0 1 78 84"], 60 * np.pi),
        (
            [circle(60, 60, 30), f'<g transform="rotate(17 60 60)">{circle(60, 60, 30)}</g>'],
            60 * np.pi,
        ),
        (
            [f'<rect x="{x}" y="9" width="40" height="40" rx="5"/>' for x in (9, 49)],
            210 + 20 * np.pi,
        ),
        (["M10 50Q50 0 90 50", "M10 50Q50 100 90 50"] * 2, 195.11),
    ],
)
def test_nothing_is_cut_twice(parts, once):
    assert length(run(drawn(*parts))) == pytest.approx(once, abs=0.1)


@pytest.mark.parametrize(
    "parts",
    [
        [circle(50, 60, 40), circle(130, 60, 40)],
        [box(10, 10, 40), box(50.1, 10, 40)],
        ["M50 90C50 60 10 50 10 30C10 0 50 0 50 40C50 0 90 0 90 30C90 50 50 60 50 90Z"],
    ],
)
def test_shapes_that_only_graze_stay_whole(parts):
    assert [track.closed for track in run(drawn(*parts))] == [True] * len(parts)


def test_a_score_on_a_cut_is_another_operation_and_stays():
    tracks = run(drawn(SQUARE, '<path stroke="blue" d="M10 10H110"/>'))
    assert [(t.colour, round(t.line.length)) for t in tracks] == [(SCORE, 100), (CUT, 400)]


NESTED = {
    "three deep": [box(1, 1, 150), circle(70, 70, 60), box(60, 60, 20), "M65 70H75"],
    "an outline in four lines": ["M1 1H99", "M1 99H99", "M1 1V99", "M99 1V99", circle(80, 80, 5)],
    "an outline of crossing lines": ["M0 5H99", "M0 90H99", "M5 0V99", "M90 0V99", box(70, 70, 9)],
    "shared edges": [box(x, y, 30) for x in (1, 31, 61) for y in (1, 31, 61)]
    + [circle(x, y, 4) for x in (16, 46, 76) for y in (16, 46, 76)],
    "lines that stop a hair short": ["M1 1H90V90H1Z", "M40 1.03V89.97", box(70, 70, 9)],
    "a hole on a slit": [box(1, 1, 90), "M0 80H99", circle(80, 80, 5)],
}


@pytest.mark.parametrize("name", NESTED)
def test_nothing_comes_free_before_what_lies_in_it_is_cut(name):
    tracks = run(drawn(*NESTED[name]))
    for done in range(1, len(tracks)):
        cut = shapely.union_all([track.line.buffer(0.05) for track in tracks[:done]])
        free = [shapely.Polygon(r) for part in shapely.get_parts(cut) for r in part.interiors]
        small = [t.line for t in tracks[done:] if t.closed or t.line.length < 20]
        assert not any(piece.intersects(line) for piece in free for line in small)
    assert len(tracks) > 1


@pytest.mark.parametrize(
    "parts",
    [
        ["M10 10H50V50H10V10"],
        ["M10 10H50V50H10V10.25"],
        ["M10.1 10H50", "M50 50V10.2", "M49.9 50.1H10V10.1"],
    ],
)
def test_a_nearly_closed_shape_is_closed(parts):
    (track,) = run(drawn(*parts))
    assert track.closed
    assert shapely.Polygon(track.line).area == pytest.approx(1600, abs=5)


@pytest.mark.parametrize("prepare", [True, False])
@pytest.mark.parametrize(
    "part",
    [
        "M10 10H50V50H10V10.5",
        "M10 10H50Z",
        "M10 10L20 20L30 30Z",
        "M10 10H50V10.1H10",
        '<path fill="teal" d="M10 10H50V50"/>',
    ],
)
def test_an_open_stroke_gains_no_closing_line(part, prepare):
    (path,) = data(drawn(part), prepare=prepare)
    assert "Z" not in path


def test_lines_side_by_side_are_not_joined():
    assert len(run(drawn(*(f"M10 {10 + 0.2 * row}h50" for row in range(5))))) == 5


def test_only_plain_paths_are_written():
    body = (
        "<style>.a{stroke:black;fill:none}</style><defs><circle id='c' class='a' r='5'/></defs>"
        "<g transform='translate(-30 -30) scale(2)'><use href='#c' x='10' y='10'/></g>"
    )
    drawing = read_svg(svg(body, 'width="99mm" height="99mm" viewBox="-50 -50 99 99"')).drawing
    root = markup(drawing)
    assert [etree.QName(e).localname for e in root.iter()] == ["svg", "title", "g", "path"]
    assert not root.xpath("//@transform | //@class | //@style")
    path = root[1][0].attrib
    assert (path["fill"], path["stroke"]) == ("none", CUT)
    assert re.fullmatch(r"M[MLCZ\d. ]+", path["d"])
    assert bounds(run(drawing)) == pytest.approx([30, 30, 50, 50])


def test_a_clip_trims_and_is_not_cut():
    clip = f'<clipPath id="c"><path d="{box(50, 0, 40)}"/></clipPath>'
    tracks = run(drawn(clip, '<path clip-path="url(#c)" d="M0 20H200"/>'))
    assert bounds(tracks) == pytest.approx([50, 20, 90, 20], abs=0.01)


@pytest.mark.parametrize(
    "extra",
    [
        '<rect width="100%" height="100%" fill="white" stroke="none"/>',
        '<rect x="-5" y="-5" width="300" height="300" fill="ivory" stroke="ivory"/>',
        f'<g style="display:none">{circle(9, 9, 5)}</g>',
        '<rect width="150" height="150" stroke="none"/>',
        '<s:namedview xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">'
        '<s:guide position="5,5"/></s:namedview>',
    ],
)
def test_backgrounds_guides_and_hidden_things_stay_out(extra):
    assert length(run(drawn(extra, SQUARE), "plotter")) == pytest.approx(400)


def test_a_part_as_large_as_the_page_is_no_background():
    assert length(run(drawn(shape(box(0, 0, 200))))) == pytest.approx(800)
    assert len(run(drawn(box(0, 0, 200), SQUARE))) == 2
    assert len(run(drawn(shape(box(0, 0, 200)), SQUARE), background=True)) == 2


def test_a_hidden_layer_stays_out():
    lines = [Stroke((Path.from_corners([x, x + 9j]),), layer=f"l{x}") for x in (10, 20)]
    drawing = Drawing(tuple(lines), layers=(Layer("l10"), Layer("l20", hidden=True)))
    assert bounds(run(drawing)) == pytest.approx([10, 0, 10, 9])


def test_ink_off_the_page_is_announced_and_trimmed():
    drawing = drawn("M-30 50H100", circle(200, 100, 30), shape(box(180, 180, 50)), box(300, 0, 9))
    warning = problems(drawing)["off-page"]
    assert "4 strokes" in warning.message
    assert warning.where.ends.real.min() == -30
    tracks = run(drawing)
    assert bounds(tracks) == pytest.approx([0, 50, 200, 200], abs=1e-4)
    assert [piece.area for piece in pieces(tracks)] == pytest.approx([400])
    assert markup(drawing).get("width") == "200mm"


@pytest.mark.parametrize("preset", ["laser", "artwork"])
def test_the_page_can_grow_instead(preset):
    drawing = drawn("M-30 50H100")
    assert "off-page" in problems(drawing, preset)
    assert "off-page" not in problems(drawing, preset, off_page="grow")
    left, _, right, _ = bounds(run(drawing, preset, off_page="grow"))
    assert left > 0
    assert right - left == pytest.approx(130)


def test_touching_lines_are_one_path():
    (track,) = run(drawn("M50 10H90", "M10 50V10", "M50.03 10H10", "M90 50V10.02"), "plotter")
    assert track.line.length == pytest.approx(160, abs=0.1)


def test_travel_is_short():
    rows = np.random.default_rng(1).permutation(30)
    tracks = run(drawn(*(f"M10 {10 + 2 * row}H190" for row in rows)), "plotter")
    ends = np.array([[track.line.coords[0], track.line.coords[-1]] for track in tracks])
    assert np.linalg.norm(ends[1:, 0] - ends[:-1, 1], axis=1).sum() == pytest.approx(58, abs=0.01)


def test_specks_and_surplus_nodes_go():
    dense = "M10 10" + "l.05 0" * 800 + "l0 .05" * 800
    drawing = drawn(dense, "M90 90h.05", circle(80, 80, 0.04))
    assert data(drawing) in (["M10 10L50 10L50 50"], ["M50 50L50 10L10 10"])
    assert "2 specks" in problems(drawing)["note"].message


def test_a_pen_keeps_its_dots_and_a_laser_does_not():
    dot = '<path stroke-linecap="round" d="M50 50h0"/>'
    drawing = drawn("M10 10H20", dot, dot)
    assert len(data(drawing, preset="plotter")) == 2
    assert len(data(drawing, preset="laser")) == 1


def test_no_path_has_32000_nodes():
    steps = np.arange(33_000)
    zigzag = Path.from_corners(0.2 * steps + 1j * (steps % 2))
    paths = data(Drawing((Stroke((zigzag,)),), Page(7000, 10)), preset="plotter")
    assert max(path.count("L") for path in paths) < 32_000
    assert sum(path.count("L") for path in paths) == 32_999


def test_each_operation_has_one_exact_colour_and_cuts_come_last():
    drawing = drawn(
        f'<path stroke="#ed1c24" d="{SQUARE}"/>',
        '<path stroke="#1010f0" d="M20 20H90"/>',
        shape(box(40, 40, 9), "#333333"),
        '<path stroke="#fe0000" stroke-opacity=".5" d="M20 90H90"/>',
    )
    assert [track.colour for track in run(drawing)] == [ENGRAVE, SCORE, CUT, CUT]
    assert labels(markup(drawing)) == ["1 Engrave", "2 Score", "3 Cut"]
    chosen = {"#333333": "skip", "#fe0000": "score"}
    assert [track.colour for track in run(drawing, operations=chosen)] == [SCORE, SCORE, CUT]


def test_pens_are_numbered_layers():
    colours = ["#008000", "#ff0000", "#008000", "#800080"]
    drawing = drawn(*(f'<path stroke="{c}" d="M10 {9 * i}H90"/>' for i, c in enumerate(colours)))
    assert labels(markup(drawing, "plotter")) == ["1 Pen", "2 Pen", "3 Pen"]
    root = markup(drawing, "plotter", operations={"#ff0000": 5, "#800080": 1})
    assert labels(root) == ["1 Pen", "5 Pen"]
    assert root.xpath("//@stroke") == ["#008000"] * 3 + ["#ff0000"]


def test_import_says_what_was_left_out():
    body = '<path stroke="red" stroke-dasharray="2" d="M0 0H9"/><text>a</text><image href="a.png"/>'
    said = " ".join(read_svg(svg(body)).left_out)
    assert re.search("Text was left out.*Bitmap images were left out.*Dashed lines", said)
