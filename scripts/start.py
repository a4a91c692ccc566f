"""Set Sketchkin up if need be, and run it: `python3 scripts/start.py [OPTIONS]`."""

import os
import signal
import subprocess
import sys

from environment import PYTHON, prepare

prepare()
command = [str(PYTHON), "-m", "sketchkin", *sys.argv[1:]]
if os.name != "nt":
    os.execv(PYTHON, command)
# Windows has no true exec, so the app runs as a child. Ctrl-C is for it to handle.
signal.signal(signal.SIGINT, lambda *_: None)
sys.exit(subprocess.call(command))
