"""`sketchkin split` and `sketchkin trace`."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from sketchkin.cli import main
from sketchkin.files.reading import read_file
from sketchkin.geometry.drawing import bounds
from tests.scan.paper import TWO_HOUSES, blank, overlaps, saved, two_houses


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "houses.png").write_bytes(saved(two_houses(), dpi=(254, 254)))
    (tmp_path / "blank.png").write_bytes(saved(blank(60, 40)))
    (tmp_path / "torn.png").write_bytes(saved(two_houses())[:500])
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_split_gives_boxes_in_the_files_own_pixels(run):
    Image.fromarray(two_houses()).resize((3600, 2700)).save("large.jpg")
    line = json.loads(run("split", "large.jpg").stdout)
    assert list(line) == ["file", "boxes"]
    assert line["file"] == "large.jpg"
    assert (
        overlaps([[3 * n for n in box] for box in TWO_HOUSES], line["boxes"]).diagonal().min() > 0.9
    )


def test_each_page_has_a_line(run):
    Image.fromarray(blank()).save(
        "book.tif", save_all=True, append_images=[Image.open("houses.png")]
    )
    lines = map(json.loads, run("split", "book.tif").stdout.splitlines())
    assert [(line["page"], len(line["boxes"])) for line in lines] == [(1, 0), (2, 2)]


def test_trace_writes_each_drawing_at_its_size_on_the_paper(run, tmp_path):
    assert run("trace", "houses.png", "--out", "out").exit_code == 0
    files = sorted((tmp_path / "out" / "houses").iterdir())
    assert [file.name for file in files] == ["001.svg", "002.svg"]
    sizes = [bounds(read_file(file).drawing.strokes).size for file in files]
    assert sizes == pytest.approx([26, 40], abs=0.5)


@pytest.mark.parametrize(
    ("image", "cause"), [("blank.png", "blank"), ("torn.png", "damaged"), ("no.png", "No such")]
)
def test_a_bad_image_gets_one_line_and_does_not_stop_the_rest(run, tmp_path, image, cause):
    result = run("trace", image, "houses.png", "--out", "out")
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert line.startswith(f"Error: {image}: ")
    assert cause in line
    assert [folder.name for folder in (tmp_path / "out").iterdir()] == ["houses"]


def test_images_with_one_name_do_not_overwrite_each_other(run, tmp_path):
    result = run("trace", "houses.png", "other/Houses.jpg", "--out", "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (1, False)


def test_the_default_splitter_does_without_torch(run):
    command = [sys.executable, "-X", "importtime", "-m", "sketchkin", "split", "houses.png"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " cv2" in imports
    assert " torch" not in imports
