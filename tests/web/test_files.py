"""Uploads, saved drawings and downloads, over HTTP."""

import io
import json
import zipfile

import pytest

from sketchkin.cli import main
from sketchkin.files.writing.archive import zipped
from tests.files.programs import SAVED_BY
from tests.files.sheets import bounds, read_back


@pytest.fixture
def client(server, connect):
    """On a drawing of a part 100 mm wide with a hole."""
    client = connect(server)
    client.open()
    upload = json.loads(server.http("/api/uploads?name=Part.svg", SAVED_BY["Inkscape"]).data)
    client.edit("import", upload=upload["upload"])
    return client


@pytest.fixture
def saved(server, client):
    return server.http(f"/api/drawings/{client.drawing}/file", {}).data


def export(server, client, **request):
    return server.http(f"/api/drawings/{client.drawing}/export", request)


def test_a_selection_gets_a_page_of_its_own(server, client):
    hole = max(client.strokes.values(), key=lambda stroke: stroke["z"])
    response = export(server, client, ids=[hole["id"]], settings={"preset": "laser"})
    assert bounds(read_back(response.data)) == pytest.approx([2.5, 2.5, 22.5, 22.5])
    assert "Part.svg" in response.headers["Content-Disposition"]


def test_a_setting_out_of_bounds_is_named(server, client):
    response = export(server, client, settings={"preset": "laser", "kerf": -1})
    assert response.status == 400
    assert "kerf" in json.loads(response.data)["error"]


def test_a_saved_drawing_reopens_whole(server, client, connect):
    client.draw([20 + 100j, 60 + 140j, 90 + 100j], pressure=[0.1, 0.9, 0.4])
    saved = server.http(f"/api/drawings/{client.drawing}/file", {}).data
    other = connect(server)
    other.open(json.loads(server.http("/api/uploads", saved).data)["drawing"])
    assert other.drawing != client.drawing
    assert len(other.strokes) == 3
    assert export(server, other).data == export(server, client).data


def test_the_command_exports_a_saved_drawing(server, client, saved, tmp_path, monkeypatch):
    monkeypatch.setattr("gc.disable", lambda: None)
    (source := tmp_path / "part.sketchkin").write_bytes(saved)
    main(["export", str(source), "--out", str(tmp_path / "part.svg")], standalone_mode=False)
    wanted = export(server, client, settings={"preset": "laser"}).data
    assert (tmp_path / "part.svg").read_bytes() == wanted


def test_a_damaged_saved_drawing_is_refused(server, saved):
    content = json.loads(zipfile.ZipFile(io.BytesIO(saved)).read("drawing.json"))

    def changed(**fields):
        return zipped({"drawing.json": json.dumps(content | fields).encode()})

    for cause, data in {
        "cut short": saved[:-40],
        "neither an SVG file": zipped({"photo.jpg": b""}),
        "same id": changed(strokes=content["strokes"] * 2),
        "damaged: Expected `array`": changed(strokes=7),
    }.items():
        response = server.http("/api/uploads", data)
        assert response.status == 400
        assert cause in json.loads(response.data)["error"]
