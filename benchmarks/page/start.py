"""From the start command to ink on the page: `python -m benchmarks.page.start`."""

import tempfile
import time
from pathlib import Path

from benchmarks.page.stopwatch import PAINTED, spread
from tests.browser.driver import DESKTOP, Window, chromium
from tests.harness import Server

STARTS = 5


def start_to_ink(browser):
    """With an empty data folder, and nothing in the browser's cache."""
    with tempfile.TemporaryDirectory() as folder, browser.new_context(**DESKTOP) as context:
        began = time.time()
        with Server(Path(folder)) as server:
            window = Window(context, server)
            window.trace(20 + 20j)
            return window.page.evaluate(PAINTED) / 1000 - began


if __name__ == "__main__":
    with chromium() as browser:
        print(f"Start command to ink: {spread([start_to_ink(browser) for _ in range(STARTS)])}")
