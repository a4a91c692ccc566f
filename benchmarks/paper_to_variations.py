"""From a dropped photo to its variations: `python -m benchmarks.paper_to_variations FOLDER`.

Each photo gets a new server, so its time includes every import that a first drop pays for.
"""

import tempfile
import threading
import time
from pathlib import Path

import click

from tests.browser.driver import DESKTOP, Window, chromium
from tests.harness import Server

WARM_UP_S = 4  # the page has been open this long


def measure(browser, photo, shots):
    with tempfile.TemporaryDirectory() as data, Server(Path(data)) as server:
        window = Window(context := browser.new_context(**DESKTOP), server)
        time.sleep(WARM_UP_S)
        done, megabytes = threading.Event(), []

        def watch():
            while not done.wait(0.05):
                megabytes.append(server.megabytes())

        threading.Thread(target=watch, daemon=True).start()
        start = time.perf_counter()
        window.page.set_input_files("#import-chooser", photo)
        window.until("#scan-dialog[open]")
        boxes = time.perf_counter() - start
        window.until("#scan-preview[aria-busy=false] path")
        traced = time.perf_counter() - start
        if shots:
            window.page.screenshot(path=shots / f"{photo.stem}-dialog.png", animations="disabled")
            start = time.perf_counter() - traced
        window.button("Vary").click()
        window.until("#scan-dialog:not([open])")
        window.until("#gallery[aria-busy=false] .card path")
        varied = time.perf_counter() - start
        done.set()
        if shots:
            window.page.screenshot(path=shots / f"{photo.stem}-varied.png", animations="disabled")
        context.close()
        return boxes, traced, varied, max(megabytes)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--shots", type=click.Path(path_type=Path), help="A folder for screenshots.")
def main(folder, shots):
    print("| photo | boxes, s | traced, s | 16 variations, s | peak MB |\n|---|---|---|---|---|")
    with chromium() as browser:
        for photo in sorted(folder.glob("*.jpg")):
            row = "| {} | {:.1f} | {:.1f} | {:.1f} | {:.0f} |"
            print(row.format(photo.name, *measure(browser, photo, shots)), flush=True)


if __name__ == "__main__":
    main()
