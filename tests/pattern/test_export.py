"""Patterns as files: trimmed, closed, coloured and seamless."""

from io import BytesIO

import numpy as np
import pytest
import shapely
from PIL import Image

from sketchkin.errors import InputError
from sketchkin.files.exporting import export
from sketchkin.files.reading import read_svg
from sketchkin.files.settings import Settings
from sketchkin.geometry.drawing import bounds
from sketchkin.pattern.design import Colourway
from sketchkin.pattern.flatten import exported
from tests.pattern.motifs import BLOB, HOOK, ZIGZAG, arranged, ink, ring

PLAIN = Colourway()
NAVY = Colourway("#102040", {"#88cc88": "#ffcc00"})


def written(pattern, colours=PLAIN, **settings):
    brief, placements = pattern
    return export(*exported(brief.field, placements, colours, Settings(**settings)))


def strokes_in(svg):
    return read_svg(svg).drawing.strokes


def test_a_tile_holds_all_of_every_motif_as_paths_within_its_edge():
    pattern = arranged(BLOB, HOOK)
    svg = written(pattern)
    tile = shapely.box(0, 0, 100, 80)
    whole = sum(ink(placement.strokes()).area for placement in pattern[1])
    assert not any(tag in svg for tag in (b"clipPath", b"<use", b"<pattern"))
    assert b'width="100mm"' in svg
    assert bounds(strokes_in(svg)) == pytest.approx((0, 0, 100, 80), abs=0.01)
    assert ink(strokes_in(svg)).intersection(tile).area == pytest.approx(whole, rel=0.005)


def test_a_colourway_replaces_only_the_colours_that_it_names():
    ground, *motifs = strokes_in(written(arranged(BLOB), NAVY))
    assert (ground.style.fill, bounds([ground])) == ("#102040", pytest.approx((0, 0, 100, 80)))
    assert {c for s in motifs for c in (s.style.fill, s.style.colour) if c} == {
        "#ffcc00",
        "#224422",
    }


@pytest.mark.parametrize("motif", [BLOB, (ring(0, 10),)], ids=["filled", "outline"])
@pytest.mark.parametrize(
    "design",
    [
        {},
        {"area": "sheet", "bleed": True},
        {"area": "fill", "bleed": True, "guides": [ring(0, 40)]},
    ],
    ids=["tile", "sheet", "fill"],
)
def test_a_piece_that_the_edge_trims_is_still_cut_all_round(design, motif):
    brief, placements = pattern = arranged(motif, **design)
    assert not shapely.contains(brief.field.region, [ink(p.strokes()) for p in placements]).all()
    cuts = [s for s in strokes_in(written(pattern, preset="laser")) if s.style.colour]
    paths = [path for stroke in cuts for path in stroke.paths]
    assert len(paths) >= 0.9 * len(placements)
    assert all(path.closed for path in paths)
    assert bounds(cuts).width <= brief.field.box.width + 0.01


def test_each_motif_of_a_sheet_is_welded_into_a_piece_of_its_own():
    welded = {"preset": "laser", "cuttable": "weld", "thickness": 2}
    pattern = arranged(ZIGZAG, area="sheet", spacing=4, limit=6)
    paths = [path for stroke in strokes_in(written(pattern, **welded)) for path in stroke.paths]
    assert [path.closed for path in paths] == [True] * 6
    with pytest.raises(InputError, match="spacing over 2 mm"):
        written(arranged(ZIGZAG, area="sheet", spacing=1, limit=6), **welded)


@pytest.mark.parametrize("dpi", [150, 300])
@pytest.mark.parametrize("transparent", [False, True])
def test_a_png_tile_is_as_smooth_at_its_seams_as_inside(dpi, transparent):
    pattern = arranged(BLOB, HOOK, width=61.3, height=47.9, size=14)
    png = written(pattern, NAVY, format="png", dpi=dpi, transparent=transparent)
    image = Image.open(BytesIO(png))
    pixels = np.asarray(image.convert("RGBA"), float)
    assert image.size == pytest.approx((61.3 / 25.4 * dpi, 47.9 / 25.4 * dpi), abs=0.5)
    assert (pixels[..., 3] == 255).all()
    for axis in 0, 1:
        steps = np.abs(np.roll(pixels, -1, axis) - pixels).mean(axis=(1 - axis, 2))
        assert 0 < steps[-1] < 1.25 * np.r_[steps[:3], steps[-4:-1]].max()
