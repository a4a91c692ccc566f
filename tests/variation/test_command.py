import pytest
from click.testing import CliRunner

from sketchkin.cli import main
from sketchkin.files.reading import read_file
from sketchkin.files.writing.svg import artwork_svg
from sketchkin.geometry.drawing import Drawing, bounds
from sketchkin.variation import learning
from tests.variation.drawings import star, wave


@pytest.fixture
def vary(tmp_path, monkeypatch):
    """Runs the command in a folder that holds a few drawings, good and bad."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(learning, "STEPS", 40)
    (tmp_path / "other").mkdir()
    for name, strokes in {"star": star(), "wave": wave(), "other/star": wave(), "bare": ()}.items():
        (tmp_path / f"{name}.svg").write_bytes(artwork_svg(Drawing(strokes)))
    (tmp_path / "notes.svg").write_text("Buy ink")
    return lambda line: CliRunner().invoke(main, ["vary", *line.split()])


def written(folder):
    return {f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*.svg")}


def test_each_file_gets_a_folder_of_numbered_variations_at_true_size(vary, tmp_path):
    assert vary("star.svg wave.svg --out out --count 2").stdout.split() == ["out/star", "out/wave"]
    files = written(tmp_path / "out")
    assert sorted(files) == ["star/001.svg", "star/002.svg", "wave/001.svg", "wave/002.svg"]
    assert len(set(files.values())) == 4

    vary("star.svg --out own --count 1 --deviation 0")
    (stroke,) = read_file(tmp_path / "own/star/001.svg")[0].strokes
    assert bounds([stroke]).size == pytest.approx(bounds(star()).size, abs=0.01)
    assert stroke.paths[0].closed
    assert stroke.style.width == pytest.approx(0.7)


def test_the_seed_fixes_the_files(vary, tmp_path):
    for out, seed in {"a": 5, "b": 5, "c": 6}.items():
        vary(f"star.svg --out {out} --count 2 --seed {seed}")
    assert written(tmp_path / "a") == written(tmp_path / "b") != written(tmp_path / "c")


def test_mixed_files_share_one_folder(vary, tmp_path):
    vary("star.svg wave.svg --out out --count 2 --mix")
    assert sorted(written(tmp_path / "out")) == ["mix/001.svg", "mix/002.svg"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("notes.svg", "notes.svg"),
        ("missing.svg", "missing.svg"),
        ("bare.svg", "bare.svg"),
        ("other/star.svg", "same folder"),
        ("--deviation 1.5", "deviation"),
        ("--chance nan", "chance"),
        ("wave.svg --mix --recipe paper", "cannot --mix"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(vary, tmp_path, arguments, message):
    result = vary(f"star.svg {arguments} --out out")
    assert result.exit_code != 0
    (line,) = result.stderr.splitlines()
    assert message in line
    assert not (tmp_path / "out").exists()
