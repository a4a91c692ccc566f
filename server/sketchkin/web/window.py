"""One connected browser window."""

from collections.abc import Callable

import msgspec

from sketchkin.web.allowance import Allowance
from sketchkin.web.views import Message


def encoded(message: object) -> msgspec.Raw:
    """Encode on the caller's thread, so that the event loop only has bytes to copy."""
    return msgspec.Raw(msgspec.json.encode(message))


class Window:
    def __init__(self, client: str, send: Callable[[str, msgspec.Raw], None]) -> None:
        self.client = client  # stays the same across reloads, unlike the socket
        self.allowance = Allowance()
        self._send = send

    def send(self, event: str, message: Message) -> None:
        self._send(event, encoded(message))
