import gzip

import numpy as np
import pytest

from sketchkin.errors import InputError
from sketchkin.files.reading import markup, read_svg
from sketchkin.geometry.drawing import bounds
from tests.files.rules import BOX, DISC, svg

INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
ILLUSTRATOR = b"<!-- Generator: Adobe Illustrator 27.0, SVG Export Plug-In -->"


def square(side, root):
    return svg(f'<rect width="{side}" height="{side}"/>', root)


@pytest.mark.parametrize(
    "data",
    [
        square(377.953, 'width="500" height="500"'),
        square(50, 'width="20cm" height="20cm" viewBox="0 0 100 100"'),
        square(283.465, 'width="400pt" height="400pt" viewBox="0 0 400 400"'),
        square(377.953, 'width="100%" height="100%" viewBox="0 0 500 500"'),
        square("100mm", ""),
        ILLUSTRATOR + square(283.465, 'viewBox="0 0 400 400"'),
        ILLUSTRATOR + square(283.465, 'width="400px" height="400px" viewBox="0 0 400 400"'),
        ILLUSTRATOR + square(100, 'width="200mm" height="200mm" viewBox="0 0 200 200"'),
        square(354.331, f'width="210mm" height="297mm" {INKSCAPE} inkscape:version="0.48.4 r9939"'),
        square(377.953, f'width="210mm" height="297mm" {INKSCAPE} inkscape:version="0.92.4"'),
    ],
)
def test_true_size(data):
    box = bounds(read_svg(data).drawing.strokes)
    assert (box.width, box.height) == pytest.approx((100, 100), abs=0.001)


def declared(encoding):
    return f'<?xml version="1.0" encoding="{encoding}"?>' + svg(f"<title>é</title>{DISC}").decode()


SAVED = {
    "gzip": gzip.compress(svg(DISC)),
    "UTF-16": declared("UTF-16").encode("utf-16"),
    "UTF-16, big end first": b"\xfe\xff" + declared("UTF-16").encode("utf-16-be"),
    "UTF-16 saved again as UTF-8": declared("UTF-16").encode(),
    "UTF-8 saved again as UTF-16": declared("UTF-8").encode("utf-16"),
    "a byte order mark": declared("UTF-8").encode("utf-8-sig"),
    "Latin-1": declared("ISO-8859-1").encode("latin-1"),
    "blank lines first": b"\r\n\r\n" + declared("UTF-8").encode(),
    "entities": b'<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY r "60">]>'
    + svg(DISC.replace("60", "&r;")),
    "a script": svg(f"<script>document.querySelector('circle').remove()</script>{DISC}"),
    "no namespace": f'<svg width="200" height="200">{DISC}</svg>'.encode(),
    "an undeclared xlink": b'<svg width="200" height="200"><defs><circle id="c" r="60"/></defs>'
    b'<use xlink:href="#c" x="100" y="100"/></svg>',
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_they_are_really_saved(name):
    (stroke,), (clean,) = (read_svg(data).drawing.strokes for data in (SAVED[name], svg(DISC)))
    assert stroke.paths[0].cubics == pytest.approx(clean.paths[0].cubics)


def test_curves_stay_curves_and_holes_stay_holes():
    body = (
        '<path d="M0 0C9 0 20 9 20 20Z M9 5h3v3z" fill="#08f8" fill-rule="evenodd" stroke="red"/>'
    )
    (stroke,) = read_svg(svg(body, 'width="20mm" viewBox="0 0 20 20"')).drawing.strokes
    outer, hole = stroke.paths
    assert outer.cubics[0] == pytest.approx(np.array([0, 9, 20 + 9j, 20 + 20j]))
    assert (outer.span, hole.closed) == (2, True)
    style = stroke.style
    assert (style.colour, style.fill, style.fill_rule) == ("#ff0000", "#0088ff88", "evenodd")


def test_layers_and_groups_are_kept():
    layer = '<g inkscape:groupmode="layer" inkscape:label="{}">{}</g>'.format
    body = layer("Back", f"<g>{BOX}{DISC}</g>{BOX}") + layer("Front", DISC)
    drawing = read_svg(svg(body, f'width="200" height="200" {INKSCAPE}')).drawing
    names = {layer.id: layer.name for layer in drawing.layers}
    assert [names[stroke.layer] for stroke in drawing.strokes] == ["Back"] * 3 + ["Front"]
    assert [len(stroke.groups) for stroke in drawing.strokes] == [1, 1, 0, 0]


def test_no_other_file_is_opened(tmp_path):
    (other := tmp_path / "other.svg").write_bytes(svg(BOX.replace("<rect", '<rect id="a"')))
    (sheet := tmp_path / "other.css").write_text("circle { fill: red }")
    body = f'<style>@import "{sheet.as_uri()}";</style><use href="{other.as_uri()}#a"/>{DISC}'
    drawing, left_out = read_svg(svg(body))
    assert [stroke.style.fill for stroke in drawing.strokes] == ["#000000"]
    assert "other files" in left_out[0]
    with pytest.raises(InputError, match="secret"):
        read_svg(
            f'<!DOCTYPE svg [<!ENTITY secret SYSTEM "{other.as_uri()}">]>'.encode()
            + svg("&secret;")
        )


def doubling(rounds):
    clones = (f'<g id="g{i + 1}"><use href="#g{i}"/><use href="#g{i}"/></g>' for i in range(rounds))
    return svg(f'<g id="g0">{DISC}</g>{"".join(clones)}')


def laughs():
    entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(10))
    return f'<!DOCTYPE svg [<!ENTITY e0 "ha">{entities}]>'.encode() + svg("<desc>&e10;</desc>")


REFUSED = {
    "empty": b" \n",
    "not an SVG": b"GIF89a",
    "not an SVG file": b"<html><body>404</body></html>",
    "damaged: .*line 1": svg(DISC)[:-9],
    "compressed file is damaged": gzip.compress(svg(DISC))[:-20],
    "no lines or shapes.*Text was left out": svg("<text>Hello</text>"),
    "more than 128 deep": svg("<g>" * 5000 + DISC + "</g>" * 5000),
    "With its clones": doubling(40),
    "entities expand": laughs(),
    "reaches past": svg('<path d="M0 0L1e300 5 5 9Z"/>'),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_svg(REFUSED[cause])


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(InputError, match="50 MB"):
        read_svg(gzip.compress(svg(" " * markup.MAX_BYTES), 1))
