import pytest
from click.testing import CliRunner

from sketchkin.cli import main
from tests.files.rules import svg
from tests.files.sheets import CUT, PAGE, SCORE, bounds, box, read_back


@pytest.fixture
def export(tmp_path, monkeypatch):
    """Runs the command in a folder that holds in.svg."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("gc.disable", lambda: None)
    body = f'<path d="{box(9, 9, 100)}" fill="none" stroke="#000"/><text>Hi</text>'
    (tmp_path / "in.svg").write_bytes(svg(body + '<path d="M50 50H250" stroke="green"/>', PAGE))
    return lambda line: CliRunner().invoke(main, ["export", *line.split()])


def test_the_default_is_a_laser_file_of_the_same_size(export, tmp_path):
    result = export("in.svg --out cuts/out.svg")
    content = (tmp_path / "cuts" / "out.svg").read_bytes()
    assert b'width="200mm"' in content
    assert {track.colour for track in read_back(content)} == {CUT}
    assert bounds(read_back(content)) == pytest.approx([9, 9, 200, 109])
    assert result.stdout.strip().endswith("out.svg")
    assert "Text was left out" in result.stderr
    assert "off the page" in result.stderr


def test_options_reach_the_file(export, tmp_path):
    result = export("in.svg -o out.svg --map 008000=score --kerf 0.5 --off-page grow --check")
    score, cut = read_back((tmp_path / "out.svg").read_bytes())
    assert (score.colour, score.line.length) == (SCORE, pytest.approx(200))
    assert cut.line.length == pytest.approx(402)
    assert "Length: 602 mm" in result.stderr


@pytest.mark.parametrize(
    ("name", "start"), [("a.DXF", b"  0\nSECTION"), ("a.pdf", b"%PDF"), ("a.png", b"\x89PNG")]
)
def test_the_suffix_picks_the_format(export, tmp_path, name, start):
    export(f"in.svg --out {name}")
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("gone.svg --out out.svg", "gone.svg: No such file"),
        ("gone.sketchkin --out out.svg", "gone.sketchkin: No such file"),
        ("in.svg --out out.gcode", "must end in"),
        ("in.svg --out in.svg/out.svg", "in.svg/out.svg: "),
        ("in.svg --out in.svg", "over the drawing itself"),
        ("in.svg --out out.svg --kerf -1", "--kerf: Expected a number >= 0"),
        ("in.svg --out out.svg --kerf nan", "--kerf"),
        ("in.svg --out out.svg --kerf 0.2 --preset artwork", "--kerf is for"),
        ("in.svg --out out.svg --bridges 1 --preset plotter", "--bridges is for"),
        ("in.svg --out out.svg --hatch 1 --preset artwork", "--hatch is for"),
        ("in.svg --out out.svg --dpi 72", "--dpi is for"),
        ("in.svg --out out.svg --map red=cut", "ff0000=cut"),
        ("in.svg --out out.svg --map 123456=cut", "has no #123456"),
        ("in.svg --out out.svg --map 000000=skip --map 008000=skip", "nothing to export"),
        ("in.svg --out out.png --dpi 4000", "lower DPI"),
    ],
)
def test_a_mistake_gets_one_line_and_leaves_no_file(export, tmp_path, line, cause):
    result = export(line)
    assert result.exit_code == 1
    (said,) = result.stderr.splitlines()
    assert cause in said
    assert [file.name for file in tmp_path.iterdir()] == ["in.svg"]
