"""The checkout's virtual environment, made and filled on first use. Needs only Python itself."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv"
BIN = HOME / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")

# One behind the latest Python, for which scikit-image has no build yet.
VERSION = (ROOT / ".python-version").read_text().strip()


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


def base_python():
    """The command for the Python that the project is built for, whichever runs this script."""
    if sys.version.startswith(f"{VERSION}."):
        return [sys.executable]
    if found := shutil.which(f"python{VERSION}"):
        return [found]
    if launcher := shutil.which("py"):
        return [launcher, f"-{VERSION}"]
    sys.exit(f"Sketchkin needs Python {VERSION}. Install it beside this one, then try again.")


def prepare(dev=False):
    if not PYTHON.with_stem("pip").exists():
        print(f"Setting up {HOME}. This takes a few minutes, once.", file=sys.stderr)
        run(*base_python(), "-m", "venv", HOME)
    # Compiling every module is slow. It is worth that to a user, whose first start is then quick.
    target = ["--no-compile", "--editable", ".[dev]"] if dev else ["--editable", "."]
    stamp = HOME / ("installed-dev" if dev else "installed")
    files = "pyproject.toml", "requirements.txt"
    install_once(stamp, files, PYTHON, "-m", "pip", "install", *target)
