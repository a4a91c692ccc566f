"""Where the app listens, and the link that leads to it."""

import errno
import os
import secrets
import socket
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple, Self

import ifaddr

from sketchkin.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. If Sketchkin is already running, open "
                f"http://localhost:{port}/; otherwise choose another with --port."
            ) from error
        raise InputError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from error
    # Connections inherit this. Without it, an answer that follows an event waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class Address(NamedTuple):
    link: str
    local_link: str  # browsers allow a page on loopback more: the clipboard, every pen sample
    secret: str | None = None
    names: tuple[str, ...] = ()

    @classmethod
    def of(cls, listener: socket.socket, host: str, data: Path) -> Self:
        bound, port = listener.getsockname()[:2]
        if ip_address(bound).is_loopback:
            link = _link(bound, port)
            return cls(link, link, names=(host,))
        secret, name = kept_secret(data), socket.gethostname()
        reached, local = bound, bound
        if ip_address(bound).is_unspecified:
            reached, local = (name, "::1") if ":" in bound else (_own_address(), "127.0.0.1")
        links = (f"{_link(place, port)}?secret={secret}" for place in (reached, local))
        return cls(next(links), next(links), secret, (host, name, f"{name}.local"))


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_address() -> str:
    """The address that a tablet most likely shares: homes use 192.168, containers and VPNs not."""
    found = [ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)]
    usable = (text for text in found if not text.startswith(("127.", "169.254.")))
    return min(usable, key=lambda text: not text.startswith("192.168."), default="127.0.0.1")


def kept_secret(data: Path) -> str:
    """Kept across restarts, so that a tablet can still send the ink it drew meanwhile."""
    data.mkdir(0o700, parents=True, exist_ok=True)
    with open(data / "secret", "a+", opener=lambda p, flags: os.open(p, flags, 0o600)) as file:
        file.seek(0)
        secret = file.read().strip()
        if not secret:
            file.write(secret := secrets.token_urlsafe(16))
    return secret
