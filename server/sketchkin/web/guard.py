"""Who may talk to the app. It wraps the whole WSGI stack, so it covers every route and socket."""

import hashlib
import hmac
import ipaddress
from collections.abc import Collection, Iterable
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug import Request, Response
from werkzeug.utils import redirect

COOKIE_AGE_S = 365 * 24 * 3600
PROXY_HEADERS = "Forwarded", "X-Forwarded-For", "X-Real-IP"

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """Refuses other sites' pages, and, if there is a secret, everyone who has not been given it."""

    def __init__(self, app: WSGIApplication, secret: str | None, names: Collection[str]) -> None:
        self._app = app
        self._secret = secret
        self._names = {"localhost", *(name.lower() for name in names)}
        # Cookies are shared by all ports of a host, and each server must keep its own.
        self._cookie = f"sketchkin-{hashlib.sha256((secret or '').encode()).hexdigest()[:8]}"

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        answer = self._answer(Request(environ, populate_request=False, shallow=True))

        def start(status: str, headers: list[tuple[str, str]], *fault: Any) -> Any:
            return start_response(status, [*headers, *HEADERS.items()], *fault)

        return (answer or self._app)(environ, start)

    def _answer(self, request: Request) -> Response | None:
        host = request.headers.get("Host", "").lower()
        if not self._is_own(host):
            return _refusal("Sketchkin does not answer to that name. Use the address it printed.")
        if request.origin not in (None, f"http://{host}", f"https://{host}"):
            return _refusal("Sketchkin does not answer to other sites' pages.")
        if self._secret is None:
            # Through a proxy, all the world would seem to be on this machine.
            proxied = any(header in request.headers for header in PROXY_HEADERS)
            return (
                _refusal("Behind a proxy, run Sketchkin as its manual says.") if proxied else None
            )
        if request.path == "/" and self._is_secret(request.args.get("secret")):
            # The secret leaves the address bar, where it would be seen, bookmarked and shared.
            response = redirect("/")
            response.set_cookie(
                self._cookie,
                self._secret,
                COOKIE_AGE_S,
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
            return response
        if self._is_secret(request.cookies.get(self._cookie)):
            return None
        return _refusal("Open the link, or scan the QR code, that Sketchkin printed as it started.")

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but never own a bare address."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in self._names:
                return True
            return ipaddress.ip_address(name).is_loopback or self._secret is not None
        except ValueError:
            return False

    def _is_secret(self, offered: str | None) -> bool:
        return hmac.compare_digest((offered or "").encode(), (self._secret or "").encode())


def _refusal(message: str) -> Response:
    return Response(f"{message}\n", 403, mimetype="text/plain")
