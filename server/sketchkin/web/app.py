"""The app factory."""

import contextvars
import mimetypes
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from flask import Flask, request

from sketchkin.assets import asset_folder
from sketchkin.web.faults import explain
from sketchkin.web.guard import Guard
from sketchkin.web.page import add_page
from sketchkin.web.runtime import MAX_MESSAGE_BYTES, RUNTIMES, ThreadRuntime
from sketchkin.web.sockets import Sockets
from sketchkin.web.studio import Studio
from sketchkin.web.topics import TOPICS


def create_app(
    data: Path, secret: str | None, names: Collection[str], mode: str, queue_url: str | None
) -> Flask:
    """`names` are the host names that the app answers to, besides localhost and bare addresses."""
    studio = Studio(data, queue_url)
    mimetypes.add_type("text/javascript", ".js")  # the Windows registry may say text/plain
    app = Flask(
        __name__, static_folder=asset_folder("static"), template_folder=asset_folder("templates")
    )
    app.config["MAX_CONTENT_LENGTH"] = MAX_MESSAGE_BYTES
    runtime = RUNTIMES[mode](app)
    app.extensions.update(studio=studio, runtime=runtime)

    Sockets(runtime, studio, TOPICS)
    for topic in TOPICS:
        app.register_blueprint(topic.routes)
    for endpoint, view in app.view_functions.items():
        if endpoint != "static":
            app.view_functions[endpoint] = partial(_offloaded, runtime, view)
    add_page(app)
    app.register_error_handler(Exception, _error_response)
    app.wsgi_app = Guard(app.wsgi_app, secret, names)  # type: ignore[method-assign]
    return app


def _offloaded(runtime: ThreadRuntime, view: Callable[..., Any], **arguments: str) -> Any:
    request.get_data()  # only the loop may read from its sockets
    return runtime.offload(partial(contextvars.copy_context().run, view, **arguments))


def _error_response(error: Exception) -> tuple[dict[str, str], int]:
    fault = explain(error)
    return {"error": fault.message}, fault.status
