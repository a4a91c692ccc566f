"""What the user is told when a handler raises, on the socket and over HTTP alike."""

import logging
from http import HTTPStatus
from typing import NamedTuple

from msgspec import DecodeError
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from sketchkin.errors import InputError
from sketchkin.jobs.queue import JobError, QueueError
from sketchkin.store.database import StoreError
from sketchkin.web.allowance import TooFastError
from sketchkin.web.runtime import MAX_MESSAGE_BYTES

log = logging.getLogger(__name__)


class Fault(NamedTuple):
    message: str
    status: int = HTTPStatus.BAD_REQUEST

    @property
    def answer(self) -> dict[str, object]:
        """As the socket says it."""
        retry = self.status in (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.TOO_MANY_REQUESTS)
        return {"ok": False, "error": self.message, "retry": retry}


def explain(error: Exception) -> Fault:
    match error:
        case InputError():
            return Fault(str(error))
        case DecodeError() | UnicodeError():
            return Fault(f"Sketchkin could not read that message: {error}.")
        case TooFastError():
            return Fault(str(error), HTTPStatus.TOO_MANY_REQUESTS)
        case StoreError() | QueueError():
            return Fault(str(error), HTTPStatus.SERVICE_UNAVAILABLE)
        case JobError():
            return Fault(str(error), HTTPStatus.INTERNAL_SERVER_ERROR)
        case RequestEntityTooLarge():
            return Fault(f"That is over the limit of {MAX_MESSAGE_BYTES / 1e6:g} MB.", error.code)
        case HTTPException(code=int(status)):
            return Fault(error.name, status)
    log.error("A handler failed", exc_info=error)
    message = "Sketchkin hit a fault and did nothing. Its details are in the terminal."
    return Fault(message, HTTPStatus.INTERNAL_SERVER_ERROR)
