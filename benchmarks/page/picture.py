"""The manual's picture of the page at work: `python -m benchmarks.page.picture OUT.png`."""

import sys

from benchmarks.page.stopwatch import studio


def main(out):
    with studio() as at:
        at.new_drawing()
        at.window.button("Flower").click()
        at.window.varied()
        at.window.page.wait_for_timeout(1000)  # for the cards to fade in
        at.window.page.screenshot(path=out)


if __name__ == "__main__":
    main(*sys.argv[1:])
