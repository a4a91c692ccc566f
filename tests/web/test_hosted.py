"""The manual's recipe for gunicorn behind nginx, run as it is written."""

import re
import shlex
import shutil
import ssl
import subprocess
import sys
from http.client import HTTPSConnection
from pathlib import Path
from types import SimpleNamespace

import pytest
from websocket import WebSocketBadStatusException

from tests.harness import flower, free_port, is_listening, running, until

MANUAL = Path(__file__).parents[2] / "docs" / "serving.md"
TEMPORARY = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"

pytestmark = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl"
)


@pytest.fixture
def site(tmp_path):
    inner, outer = free_port(), free_port()
    url, recipe = f"https://localhost:{outer}", MANUAL.read_text()
    for theirs, ours in {
        "https://draw.example.org": url,
        "draw.example.org": "localhost",
        "listen 443": f"listen 127.0.0.1:{outer}",
        ":8642": f":{inner}",
        "/var/lib": str(tmp_path),
        "/etc/ssl": str(tmp_path),
        "\\\n": "",
    }.items():
        recipe = recipe.replace(theirs, ours)
    command = shlex.split(re.search(r"```sh\n(gunicorn.*?)```", recipe, re.S)[1])
    block = re.search(r"```nginx\n(.*?)```", recipe, re.S)[1]
    folders = "".join(f"{name}_temp_path {tmp_path / name};" for name in TEMPORARY)
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path / 'pid'}; events {{}} "
        f"http {{ access_log off; {folders} {block} }}"
    )
    certify = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout sketchkin.key -out sketchkin.crt "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(certify.split(), cwd=tmp_path, check=True, capture_output=True)
    trust = ssl.create_default_context(cafile=tmp_path / "sketchkin.crt")
    with (
        running(sys.executable, "-m", *command, stdout=subprocess.PIPE, cwd=tmp_path) as gunicorn,
        running("nginx", "-e", "stderr", "-c", tmp_path / "nginx.conf"),
    ):
        link = gunicorn.stdout.readline().strip()
        until(lambda: is_listening(outer))
        yield SimpleNamespace(url=url, link=link, port=outer, trust=trust)


def fetch(site, path, body=None, **headers):
    connection = HTTPSConnection("localhost", site.port, context=site.trust)
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    response.data = response.read()
    connection.close()
    return response


def test_the_recipe_serves_only_those_with_the_link(site, connect):
    secure = {"sslopt": {"context": site.trust}}
    assert fetch(site, "/").status == 403
    assert fetch(site, "/", Host="127.0.0.1").status == 403
    with pytest.raises(WebSocketBadStatusException, match="403"):
        connect(site, **secure)

    cookie, *attributes = (
        fetch(site, site.link.removeprefix(site.url)).headers["Set-Cookie"].split("; ")
    )
    assert "Secure" in attributes
    assert b"<svg" in fetch(site, "/", Cookie=cookie).data
    window = connect(site, cookie=cookie, origin=site.url, **secure)
    window.open()
    window.sketch(flower())
    assert len(window.gallery()) == 16
    thumbnail = fetch(site, f"/api/drawings/{window.drawing}/thumbnail.svg", Cookie=cookie)
    assert b"<path" in thumbnail.data
    window.close()
