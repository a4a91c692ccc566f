"""Set up the tools, then run every check and test: `python3 scripts/check.py [PYTEST OPTIONS]`."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from environment import BIN, HOME, PYTHON, ROOT, install_once, prepare, run

BROWSERS = "chromium", "chromium-browser", "google-chrome"
IN_PARALLEL = "--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile"


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()


def has_chromium():
    return any(map(shutil.which, BROWSERS))


def chromium_from_apt():
    """Where that needs no password, as in a container. A failure leaves the other way to try."""
    if not has_chromium() and shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"])
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", "chromium"])


def set_up():
    folders = BIN, HOME / "node" / BIN.name, os.environ["PATH"]
    os.environ["PATH"] = os.pathsep.join(map(str, folders))
    # The tests start Python a hundred times, and must not compile torch for each.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    together(lambda: prepare(dev=True), chromium_from_apt)
    if not has_chromium():
        run(PYTHON, "-m", "playwright", "install", "chromium")
    if not shutil.which("npm"):
        run(PYTHON, "-m", "nodeenv", "--force", "--node=26.15.1", HOME / "node")
    stamp = ROOT / "node_modules" / ".installed"
    install_once(stamp, ["package-lock.json"], shutil.which("npm"), "ci")


def lint():
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "lint-imports", "--no-logo")
    run(shutil.which("npm"), "run", "check")


set_up()
together(lint, lambda: run(BIN / "mypy"))
run(BIN / "pytest", *IN_PARALLEL, *sys.argv[1:])
