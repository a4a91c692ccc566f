"""Who is answered. Every request here goes to the test's own server, on loopback."""

import json
import re
from contextlib import closing
from urllib.parse import parse_qs, urlsplit

import pytest
from websocket import WebSocketBadStatusException

from sketchkin.web.app import create_app
from sketchkin.web.topics import TOPICS
from tests.harness import Server, free_port

PATHS = [
    "/",
    "/static/js/main.js",
    "/api/drawings/any/thumbnail.svg",
    "/api/a-route-of-tomorrow",
    "/socket.io/?EIO=4&transport=polling",
]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--host", "0.0.0.0") as running:
        yield running


def secret_of(server):
    return parse_qs(urlsplit(server.link).query)["secret"][0]


def cookie_of(server):
    response = server.http(f"/?secret={secret_of(server)}")
    assert (response.status, response.headers["Location"]) == (302, "/")
    assert "HttpOnly" in response.headers["Set-Cookie"]
    return response.headers["Set-Cookie"].split(";")[0]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"X-Forwarded-For": "192.0.2.1"},
    ],
)
def test_a_foreign_host_origin_or_proxy_is_refused(either_server, path, headers):
    assert either_server.http(path, **headers).status == 403


@pytest.mark.parametrize("options", [{"host": "other.example"}, {"origin": "http://other.example"}])
def test_so_is_its_websocket(either_server, connect, options):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        connect(either_server, **options)


def test_the_page_is_served_under_a_content_security_policy(either_server):
    page = either_server.http("/", Host=f"localhost:{either_server.port}")
    assert page.status == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    for path in PATHS:
        headers = either_server.http(path).headers
        assert headers["Content-Security-Policy"] == page.headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
    script = either_server.http("/static/js/main.js")
    assert script.headers["Content-Type"].startswith("text/javascript")


@pytest.mark.parametrize("path", [*PATHS, "/?secret=wrong", "/?secret=", "/?secret=%C3%A9"])
def test_beyond_loopback_nothing_answers_without_the_secret(shared, path):
    assert shared.http(path).status == 403
    assert shared.http(path, Cookie=cookie_of(shared) + "x").status == 403


def test_every_route_needs_the_secret(shared, tmp_path):
    app = create_app(tmp_path, None, (), "threading", f"redis://127.0.0.1:{free_port()}")
    with closing(app.extensions["studio"]):
        rules = list(app.url_map.iter_rules())
    assert {"page", "static", "drawings.thumbnail"} < {rule.endpoint for rule in rules}
    cookie = cookie_of(shared)
    for rule in rules:
        path = re.sub("<.*?>", "1", rule.rule)
        for method in rule.methods:
            assert shared.http(path, method=method).status == 403, (method, path)
            assert shared.http(path, method=method, Cookie=cookie).status not in (403, 405)


def test_every_event_needs_the_secret_even_on_a_session_that_has_it(shared):
    cookie, path = cookie_of(shared), "/socket.io/?EIO=4&transport=polling"
    path += "&sid=" + json.loads(shared.http(path, Cookie=cookie).data[1:])["sid"]
    shared.http(path, "40", Cookie=cookie)
    shared.http(path, Cookie=cookie)
    events = ["edit", "stop", *(name for t in TOPICS for name in (*t.events, *t.errands))]
    assert "list" in events
    for event in events:
        assert shared.http(path, "421" + json.dumps([event, {}])).status == 403, event
        assert shared.http(path).status == 403
        assert shared.http(path, "422" + json.dumps([event, 0]), Cookie=cookie).status == 200
        assert re.fullmatch(rb'432\[\{"ok":false.*\}\]', shared.http(path, Cookie=cookie).data)


def test_the_link_opens_pages_and_sockets(shared, connect):
    with pytest.raises(WebSocketBadStatusException, match="403"):
        connect(shared)
    cookie = cookie_of(shared)
    assert connect(shared, cookie=cookie).call("list")["drawings"] == []
    assert shared.http("/", Cookie=cookie, Host=urlsplit(shared.link).netloc).status == 200
    assert shared.http("/", Cookie=cookie, Host="other.example").status == 403


def test_the_secret_is_private_and_outlives_a_restart(shared):
    before = secret_of(shared)
    shared.stop()
    shared.start()
    assert secret_of(shared) == before
    assert (shared.data / "secret").stat().st_mode & 0o077 == 0
