"""The page in Chromium, driven as a user drives it. Points are complex: millimetres on the page."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from playwright.sync_api import expect, sync_playwright

from tests.harness import PATIENCE_S

ROOT = Path(__file__).resolve().parents[2]
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = "chromium", "chromium-browser", "google-chrome"

DESKTOP = {"viewport": {"width": 1440, "height": 900}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
MODIFIERS = {"Alt": 1, "Control": 2, "Shift": 8}  # the DevTools protocol's bits


@contextmanager
def chromium():
    """The system's Chromium, or else Playwright's own."""
    expect.set_options(timeout=1000 * PATIENCE_S / 2)
    with sync_playwright() as playwright:
        installed = next(filter(None, map(shutil.which, BROWSERS)), None)
        with playwright.chromium.launch(executable_path=installed) as browser:
            yield browser


class Window:
    """One window on one drawing. `page` is Playwright's, for all that is not here."""

    def __init__(self, context, server, drawing=""):
        self.page = context.new_page()
        self.cdp = context.new_cdp_session(self.page)
        self.errors = []  # uncaught exceptions, and breaches of the content security policy
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._note_breach)
        self.strokes = self.page.locator("#ink > g")
        self.cards = self.page.locator("#gallery .card")
        self.toasts = self.page.locator(".toast")
        self.page.goto(f"{server.url}/#{drawing}", wait_until="commit")
        self.ready()

    @property
    def drawing(self):
        return self.page.evaluate("location.hash.slice(1)")

    def show(self, drawing):
        """Load the page again, on another drawing."""
        self.page.evaluate("(id) => history.replaceState(null, '', `#${id}`)", drawing)
        self.reload()

    def reload(self):
        self.page.reload(wait_until="commit")
        self.ready()

    def ready(self):
        self.until("#canvas[aria-busy=false]")

    def saved(self):
        """Wait until the server has every edit, and the page shows the outcome."""
        self.until("#save-state[data-state=saved]")

    def varied(self):
        """Wait until the gallery shows all of the present example and view."""
        self.saved()
        self.until("#gallery[aria-busy=false]")

    def until(self, selector):
        """Wait for an element to match. It is seen at once, where Playwright's waits poll."""
        self.page.evaluate(UNTIL, [selector, 1000 * PATIENCE_S])

    def button(self, name):
        """The one button in view with exactly this label."""
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *chords):
        for chord in chords:
            self.page.keyboard.press(chord)

    def on_screen(self, points):
        """Where points of the page are in the window, in pixels."""
        scale, x, y = self.page.evaluate(PAGE_ON_SCREEN)
        return np.asarray(points) * scale + complex(x, y)

    def draw(self, *lines, **options):
        """Go along each line with the tool in hand, and wait for the server."""
        for line in lines:
            self.trace(line, **options)
        self.saved()

    def trace(self, line, pointer="pen", pressure=0.5, keys=(), button="left", lift=True):
        """Press, go along a line and lift, with a real pen or mouse. One point is a click."""
        spots = np.atleast_1d(self.on_screen(line))
        forces = np.broadcast_to(pressure, spots.shape)
        held = {"pointerType": pointer, "button": button, "clickCount": 1}
        held["modifiers"] = sum(MODIFIERS[key] for key in keys)
        for i, (spot, force) in enumerate(zip(spots, forces, strict=True)):
            self._pointer("mouseMoved" if i else "mousePressed", spot, force=float(force), **held)
        self.lift = lambda: self._pointer("mouseReleased", spots[-1], **held)
        if lift:
            self.lift()

    def touch(self, *lines):
        """A finger along each line, all at once. The page must have been opened as a tablet."""
        now = time.time()  # stamped, so that a tap is short however busy the machine is
        for i, spots in enumerate(self.on_screen(np.reshape(lines, (len(lines), -1))).T):
            fingers = [{"id": n, "x": spot.real, "y": spot.imag} for n, spot in enumerate(spots)]
            self._fingers("touchMove" if i else "touchStart", fingers, now)
        self._fingers("touchEnd", [], now)

    def download(self, button):
        """Click a button, and give the name and the bytes of the file that comes."""
        with self.page.expect_download() as coming:
            button.click()
        return coming.value.suggested_filename, coming.value.path().read_bytes()

    def accessibility_faults(self):
        """What axe finds wrong with the page as it is now."""
        if not self.page.evaluate("'axe' in window"):
            self.cdp.send("Runtime.evaluate", {"expression": AXE.read_text("utf-8")})
        return self.page.evaluate(AXE_FAULTS)

    def _pointer(self, kind, spot, **fields):
        event = {"type": kind, "x": spot.real, "y": spot.imag, **fields}
        self.cdp.send("Input.dispatchMouseEvent", event)

    def _fingers(self, kind, fingers, timestamp):
        event = {"type": kind, "touchPoints": fingers, "timestamp": timestamp}
        self.cdp.send("Input.dispatchTouchEvent", event)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


UNTIL = """([selector, patience]) => new Promise((resolve, reject) => {
  const look = () => document.querySelector(selector) && resolve(watcher.disconnect());
  const watcher = new MutationObserver(look);
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
  setTimeout(() => reject(new Error(`Nothing came to match ${selector}`)), patience);
  look();
})"""

PAGE_ON_SCREEN = """() => {
  const { a, e, f } = document.querySelector("#ink").getScreenCTM();
  return [a, e, f];
}"""

AXE_FAULTS = """async () => {
  const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""
