"""The app for gunicorn behind a proxy, as docs/serving.md sets it up. It always has a secret."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from flask import Flask

from sketchkin.errors import InputError
from sketchkin.web.address import kept_secret
from sketchkin.web.app import create_app


def app(url: str, data: str) -> Flask:
    """`url` is the address that users open, and `data` the folder that drawings are saved in."""
    public = urlsplit(url)
    if not public.hostname or public.path.strip("/"):
        raise InputError("Sketchkin needs a host of its own, as in https://draw.example.org.")
    secret = kept_secret(Path(data))
    made = create_app(
        Path(data), secret, [public.hostname], "threading", os.environ.get("SKETCHKIN_QUEUE")
    )
    print(f"{public.scheme}://{public.netloc}/?secret={secret}", flush=True)
    return made
