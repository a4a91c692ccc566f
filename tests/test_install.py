"""The app as users install it, away from the checkout."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness import Server, flower

ROOT = Path(__file__).parents[1]


def pip(*arguments):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", *arguments, *offline], check=True)


def wheel(folder):
    pip("wheel", ROOT, "--wheel-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_serves_its_own_page_and_learns(source, tmp_path, monkeypatch, connect):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site)
    assert {path.name for path in site.iterdir() if "-" not in path.name} == {"bin", "sketchkin"}
    assert any((site / "sketchkin" / "models").iterdir())
    (site / "sketchkin" / "static" / "proof.txt").write_text("installed")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", os.fspath(site))
    with Server(tmp_path / "data", command=[site / "bin" / "sketchkin"]) as server:
        assert server.http("/static/proof.txt").data == b"installed"
        assert b"<svg" in server.http("/").data
        assert server.http("/static/js/main.js").status == 200
        window = connect(server)
        window.open()
        for line in flower():
            window.draw(line)
        assert len(window.gallery()) == 16
