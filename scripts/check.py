"""Set up the tools, then run every check and test: `python3 scripts/check.py [PYTEST OPTIONS]`."""

import os
import shutil
import subprocess
import sys

from environment import BIN, HOME, PYTHON, ROOT, install_once, prepare, run

BROWSERS = "chromium", "chromium-browser", "google-chrome"


def from_apt(package):
    """Where that needs no password, as in a container. A failure leaves the other way to try."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", package])


def find_chromium():
    if not any(map(shutil.which, BROWSERS)):
        from_apt("chromium")
    if not any(map(shutil.which, BROWSERS)):
        run(PYTHON, "-m", "playwright", "install", "chromium")


def find_npm():
    if not shutil.which("npm"):
        from_apt("npm")
    if not shutil.which("npm"):
        run(PYTHON, "-m", "nodeenv", "--force", "--node=lts", HOME / "node")
    return shutil.which("npm")


def main():
    prepare(dev=True)
    folders = BIN, HOME / "node" / BIN.name, os.environ["PATH"]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))
    find_chromium()
    npm = find_npm()
    install_once(ROOT / "node_modules" / ".installed", ["package-lock.json"], npm, "ci")

    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports", "--no-logo")
    run(npm, "run", "check")
    run(BIN / "pytest", *sys.argv[1:])


main()
