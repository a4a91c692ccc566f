"""What holds for every layout, on seeded random designs."""

from collections import Counter
from typing import get_args

import numpy as np
import pytest
import shapely

from sketchkin.errors import InputError
from sketchkin.pattern.design import Layout
from tests.pattern.motifs import (
    BLOB,
    SHAPES,
    SLACK_MM,
    ZIGZAG,
    arranged,
    ink,
    least_gap,
    line,
    ring,
)

LAYOUTS = get_args(Layout)


def random_design(seed):
    random = np.random.default_rng(seed)
    drawings = [SHAPES[i] for i in random.permutation(len(SHAPES))[: random.integers(1, 3)]]
    return drawings, {
        "width": random.uniform(70, 120),
        "height": random.uniform(70, 120),
        "size": random.uniform(18, 32),
        "spacing": random.uniform(0.3, 6),
        "size_range": random.uniform(0, 0.6),
        "turn": random.uniform(-180, 180),
        "turn_range": random.choice([0, 30, 180]),
        "toss": random.choice([0, 30, 180]),
        "deviation": random.uniform(0.2, 1),
        "seed": seed,
    }


def inks(placements):
    return [ink(placement.strokes()) for placement in placements]


@pytest.mark.parametrize("area", ["tile", "sheet"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_spacing_is_kept_across_seams_and_from_edges(layout, area):
    for trial in range(6 if layout == "scatter" else 3):
        drawings, design = random_design(100 * LAYOUTS.index(layout) + trial)
        brief, placements = arranged(*drawings, layout=layout, area=area, **design)
        assert least_gap(brief, placements) >= design["spacing"] - SLACK_MM, design
        if area == "sheet":
            assert shapely.contains(brief.field.region, inks(placements)).all(), design


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("sides", [(30, 30), (24, 200), (200, 26)])
def test_a_motif_keeps_clear_of_its_own_repeat_in_a_small_tile(layout, sides):
    brief, placements = arranged(BLOB, layout=layout, width=sides[0], height=sides[1])
    assert least_gap(brief, placements) >= 2 - SLACK_MM


def test_a_scatter_runs_over_every_edge_of_a_tile_and_packs_up_to_the_spacing():
    brief, placements = arranged(ZIGZAG)
    left, top, right, bottom = shapely.total_bounds(inks(placements))
    assert max(left, top) < 0 < min(right - 100, bottom - 80)
    assert least_gap(brief, placements) < 3


def test_small_motifs_fill_the_gaps_and_move_no_large_one():
    _, large = arranged(BLOB, fillers=False)
    _, both = arranged(BLOB)
    assert [p.at for p in both[: len(large)]] == [p.at for p in large]
    assert max(p.scale for p in both[len(large) :]) < min(p.scale for p in large)


@pytest.mark.parametrize(
    ("layout", "next_row", "next_column"),
    [("grid", 0, 0), ("half-drop", 0, 0.5), ("brick", 0.5, 0), ("hex", 0.5, None)],
)
def test_rows_and_columns_are_offset_as_the_layout_says(layout, next_row, next_column):
    disc = (ring(0, 10),)
    _, placements = arranged(disc, layout=layout, width=96, height=96, deviation=0, size_range=0)
    places = np.array([p.at for p in placements])
    across, down = places[1] - places[0], places[4] - places[0]
    assert down.real / across.real == pytest.approx(next_row, abs=0.01)
    if next_column is not None:
        assert across.imag / down.imag == pytest.approx(next_column, abs=0.01)


def test_a_mirror_reflects_each_neighbour_and_a_ring_faces_outward():
    _, mirror = arranged(BLOB, layout="mirror", width=48, height=44)
    signs = [(np.sign(p.affine.a), np.sign(p.affine.d)) for p in mirror]
    assert signs == [(1, 1), (-1, 1), (1, -1), (-1, -1)]
    _, (_, *rings) = arranged(BLOB, layout="radial", area="sheet", width=150, height=150)
    tops = [np.angle((p.at - 75 - 75j) / (-1j * np.exp(1j * p.turn))) for p in rings]
    assert len(rings) > 10
    assert np.abs(tops).max() < 0.2


@pytest.mark.parametrize("layout", ["grid", "scatter"])
def test_sizes_and_turns_fill_their_ranges(layout):
    ranges = {"size_range": 0.4, "turn": 40, "turn_range": 20, "toss": 20}
    _, placements = arranged(BLOB, layout=layout, size=10, fillers=False, **ranges)
    sizes, turns = [100 * p.scale for p in placements], np.degrees([p.turn for p in placements])
    assert 6 <= min(sizes) < 6.5 < 9.5 < max(sizes) <= 10
    assert 20 <= min(turns) < 25 < 55 < max(turns) <= 60


@pytest.mark.parametrize("layout", ["brick", "scatter"])
def test_each_motif_gets_its_share(layout):
    shares = (1, 0.25, 0)
    _, placements = arranged(BLOB, ZIGZAG, BLOB, layout=layout, size=12, shares=shares, limit=40)
    assert Counter(p.source for p in placements) == {0: 32, 1: 8}


def test_deviation_rises_across_a_sheet_and_returns_across_a_tile():
    graded = {"layout": "grid", "size": 8, "gradient": "across", "gradient_start": 0}
    for area, place in ("sheet", lambda x: x / 100), ("tile", lambda x: 1 - abs(x / 50 - 1)):
        _, placements = arranged(BLOB, area=area, deviation=0.8, **graded)
        for placement in placements:
            assert placement.deviation == pytest.approx(0.8 * place(placement.x), abs=0.08)


@pytest.mark.parametrize("layout", ["hex", "scatter"])
def test_a_fill_keeps_inside_its_shape_and_out_of_its_holes(layout):
    guides = ring(100 + 100j, 60), ring(110 + 100j, 20)
    brief, placements = arranged(BLOB, area="fill", guides=guides, layout=layout, size=12)
    band = shapely.Point(100, 100).buffer(60) - shapely.Point(110, 100).buffer(19.9)
    covered = shapely.union_all(inks(placements))
    assert band.contains(covered)
    assert covered.area > 0.2 * band.area
    assert least_gap(brief, placements) >= 2 - SLACK_MM


PATHS = {
    "straight": line([0, 200]),
    "square": line([0, 120, 120 + 90j, 90j], closed=True),
    "circle": ring(0, 45),
    "hairpin": line([0, 100, 100 + 14j, 14j]),
}


@pytest.mark.parametrize("bend", [True, False])
@pytest.mark.parametrize("path", PATHS)
def test_a_border_runs_all_along_its_path_and_keeps_the_spacing(path, bend):
    brief, placements = arranged(ZIGZAG, area="border", guides=[PATHS[path]], bend=bend)
    track, covered = ink([PATHS[path]]), shapely.union_all(inks(placements))
    assert least_gap(brief, placements) >= 2 - SLACK_MM
    assert track.buffer(8).contains(covered)
    assert covered.buffer(7).intersection(track).area > 0.85 * track.area


@pytest.mark.parametrize("path", ["straight", "square", "circle"])
def test_a_line_runs_on_unbroken_through_a_border_with_no_spacing(path):
    wave = line([0, 20 - 25j, 45 - 20j, 25 - 12j, 40]), ring(10 - 30j, 2)
    _, placements = arranged(wave, area="border", guides=[PATHS[path]], spacing=0)
    starts, ends = np.transpose([p.strokes()[0].paths[0].anchors[[0, -1]] for p in placements])
    gaps = np.abs(np.roll(starts, -1) - ends)
    if path == "circle":
        assert np.abs(starts) == pytest.approx(45, abs=0.2)
    assert gaps[: None if PATHS[path].paths[0].closed else -1].max() < 0.05


@pytest.mark.parametrize(
    ("drawings", "design", "cause"),
    [
        ([()], {}, "Draw a motif first"),
        ([BLOB], {"shares": (0,)}, "Give a motif a share"),
        ([(line([5, 5]),)], {}, "A dot"),
        ([BLOB], {"area": "fill"}, "Select a closed shape"),
        ([BLOB], {"area": "fill", "guides": ZIGZAG}, "Only a closed shape"),
        ([BLOB], {"area": "border", "guides": [line([0, 1])]}, "No motif fits"),
        ([BLOB], {"area": "sheet", "size": 900}, "No motif fits"),
        ([BLOB], {"area": "sheet", "spacing": 500, "layout": "grid"}, "No motif fits|no room"),
        ([BLOB], {"width": 90_000, "height": 90_000}, "limit is 10,000"),
        ([BLOB], {"width": 90_000, "height": 90_000, "layout": "hex"}, "limit is 10,000"),
        ([BLOB], {"width": 90_000, "height": 90_000, "layout": "radial"}, "limit is 10,000"),
    ],
)
def test_what_cannot_be_arranged_is_refused_with_the_cause(drawings, design, cause):
    with pytest.raises(InputError, match=cause):
        arranged(*drawings, **design)


def test_the_width_of_a_line_does_not_cost_a_sheet_a_row():
    sheet = {"area": "sheet", "layout": "grid", "width": 125, "height": 125}
    brief, placements = arranged((ring(0, 20),), size=20, spacing=5, **sheet)
    assert len(placements) == 25
    assert least_gap(brief, placements) >= 5 - SLACK_MM


def test_a_row_that_is_squeezed_in_counts_towards_the_limit_at_once():
    sheet = {"area": "sheet", "layout": "grid", "size": 10, "spacing": 2}
    with pytest.raises(InputError, match="about 10,201 motifs"):
        arranged((ring(0, 20, width=0.001),), width=1190, height=1190, **sheet)
