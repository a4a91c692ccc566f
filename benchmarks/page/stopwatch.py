"""Timing what a user sees: each span ends when the frame that shows it has been painted."""

import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from sketchkin.editing.selection import Clip
from sketchkin.geometry import codec
from tests.browser.driver import DESKTOP, Window, chromium
from tests.harness import Client, Server, flower

VARIED = "#gallery[aria-busy=false]"

# A message posted from a frame's callback arrives once that frame is painted.
PAINTED = """() => new Promise((resolve) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.timeOrigin + performance.now());
  port2.postMessage(null);
}))"""


class Studio:
    """A server whose worker is warm, a window on it, and a socket client to edit its drawing."""

    def __init__(self, server, context):
        self.server, self.client = server, Client(server)
        self.window = Window(context, server)
        self.new_drawing()
        self.client.sketch(flower())
        self.window.varied()

    def new_drawing(self):
        """The page is loaded again too, so that no tool, panel or message is left over."""
        self.client.close()  # it answers no pings while it is idle
        self.client = Client(self.server)
        self.client.drawing = self.client.call("create")["drawing"]
        self.window.page.evaluate("localStorage.clear()")
        self.window.show(self.client.drawing)

    def paste(self, strokes):
        """As one edit, without waiting for its answer."""
        clip = codec.encode(Clip(tuple(strokes))).decode()
        self.client.emit("edit", **self.client.edit_message("paste", clip=clip))

    def seconds(self, action, selector):
        """From the start of an action to the first frame in which the selector matches."""
        began = time.time()
        action()
        self.window.until(selector)
        return self.window.page.evaluate(PAINTED) / 1000 - began


@contextmanager
def studio():
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server, chromium() as browser:
        yield Studio(server, browser.new_context(**DESKTOP))


def spread(seconds):
    return "median {:.0f} ms, p95 {:.0f}, most {:.0f}".format(
        *1000 * np.percentile(seconds, [50, 95, 100])
    )
