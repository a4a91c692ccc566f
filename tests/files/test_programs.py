import pytest

from sketchkin.files.reading import read_svg
from tests.files.programs import SAVED_BY
from tests.files.sheets import CUT, run


@pytest.mark.parametrize("program", SAVED_BY)
def test_each_program_s_file_gives_the_same_cut(program):
    drawing, left_out = read_svg(SAVED_BY[program])
    hole, rim = run(drawing)
    assert hole.line.bounds == pytest.approx((50, 30, 70, 50), abs=0.02)
    assert rim.line.bounds == pytest.approx((10, 10, 110, 70), abs=0.02)
    assert (hole.closed, hole.colour, rim.closed, rim.colour) == (True, CUT, True, CUT)
    assert left_out == ()
