"""`sketchkin pattern`, and patterns of the real model's variations."""

from functools import cache

import numpy as np
import pytest
import shapely
from click.testing import CliRunner

from sketchkin.cli import main
from sketchkin.files.reading import read_svg
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.drawing import bounds
from sketchkin.variation import learning
from sketchkin.variation.example import Example
from sketchkin.variation.model import Model
from tests.pattern.motifs import SAMPLES, SLACK_MM, arranged, ink, least_gap, sample

learn = learning.learn
LEAF = SAMPLES / "leaf.svg"


@cache
def learned_leaf():
    return learn(Example((sample("leaf"),)))


@pytest.fixture
def pattern(tmp_path, monkeypatch):
    """Runs the command on the leaf, which is learned only once."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.disable", lambda: None)
    monkeypatch.setattr(learning, "learn", lambda _: learned_leaf())
    return lambda line: CliRunner().invoke(main, ["pattern", str(LEAF), *line.split()])


def test_no_two_motifs_are_the_same_at_the_default_settings():
    def model(example):
        return Model(example, learned_leaf()).vary

    brief, placements = arranged(sample("leaf"), learn=model, width=200, height=200, size=36)
    outlines = []
    for placement in placements:  # apart from where they lie and how large they are
        strokes = placement.motif.strokes()
        box = bounds(strokes)
        to_unit = Affine.similarity(1 / box.size, -box.centre / box.size)
        points = (s.transformed(to_unit).paths[0].flatten(0.002) for s in strokes)
        outlines.append(shapely.MultiLineString([np.c_[p.real, p.imag] for p in points]))
    a, b = np.triu_indices(len(outlines), 1)
    assert len(outlines) > 30
    assert shapely.hausdorff_distance(np.take(outlines, a), np.take(outlines, b)).min() > 0.01
    assert least_gap(brief, placements) >= 2 - SLACK_MM


def test_the_same_seed_gives_the_same_file(pattern, tmp_path):
    for name, seed in ("a", 7), ("b", 7), ("c", 8):
        result = pattern(f"--out {name}.svg --size 80x60mm --seed {seed}")
        assert (result.exit_code, result.stdout.strip()) == (0, f"{name}.svg")
    a, b, c = ((tmp_path / f"{name}.svg").read_bytes() for name in "abc")
    assert a == b != c


def test_options_reach_the_file(pattern, tmp_path):
    options = "--layout grid --sheet --motif-size 1in --spacing 1cm --limit 3 --ground F4EAD5"
    result = pattern(f"--out out.svg --size 5x2in {options}")
    drawing = read_svg((tmp_path / "out.svg").read_bytes()).drawing
    ground, *strokes = drawing.strokes
    leaves = shapely.get_parts(ink(strokes))
    assert (drawing.page.width, drawing.page.height) == pytest.approx((127, 50.8))
    assert (ground.style.fill, len(leaves)) == ("#f4ead5", 3)
    assert leaves[0].distance(leaves[1]) >= 10 - SLACK_MM
    assert "Motifs: 3" in result.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--size big", "200x200mm"),
        ("--size 0x10mm", "--size"),
        ("--size 90000x90000mm", "limit is 10,000"),
        ("--deviation 2", "--deviation"),
        ("--deviation nan", "--deviation"),
        ("--seed -1", "--seed"),
        ("--share 1 --share 2", "--share"),
        ("--share inf", "--share"),
        ("--ground beige", "--ground"),
        ("missing.svg", "missing.svg"),
    ],
)
def test_a_bad_option_gets_one_line_and_no_file(pattern, tmp_path, options, cause):
    result = pattern(f"--out out.svg {options}")
    assert result.exit_code != 0
    assert cause in result.stderr.splitlines()[-1]
    assert list(tmp_path.iterdir()) == []
