"""The checkout's virtual environment, made and filled on first use. Needs only Python itself."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

OLDEST_PYTHON = (3, 11)


def run(*command):
    """Run a command at the top of the checkout, and stop if it fails."""
    print("+", *command, file=sys.stderr, flush=True)
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(f"Stopped: {Path(command[0]).name} failed, as it says above.")


def install_once(stamp, files, *command):
    """Run an installer, unless it has succeeded here since the files last changed."""
    lists = b"".join((ROOT / name).read_bytes() for name in files)
    digest = hashlib.sha256(bytes(ROOT) + lists).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        run(*command)
        stamp.write_text(digest)


def prepare(dev=False):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Sketchkin needs Python {}.{} or later.".format(*OLDEST_PYTHON))
    if not PYTHON.with_stem("pip").exists():
        print(f"Setting up {HOME}. This takes a few minutes, once.", file=sys.stderr)
        venv.create(HOME, with_pip=True, symlinks=os.name != "nt")
    # Compiling every module is slow. It is worth that to a user, whose first start is then quick.
    target = ["--no-compile", "--editable", ".[dev]"] if dev else ["--editable", "."]
    stamp = HOME / ("installed-dev" if dev else "installed")
    files = "pyproject.toml", "requirements.txt"
    install_once(stamp, files, PYTHON, "-m", "pip", "install", *target)
