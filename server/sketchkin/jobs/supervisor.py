"""Keeps one worker process running for as long as the app does."""

import subprocess
import sys
import threading
from pathlib import Path

from sketchkin.jobs.queue import LocalQueue

RESTART_S = 0.5  # a worker that dies at once must not spin


class Supervisor:
    def __init__(self, path: Path) -> None:
        # Whoever asked for the last run's jobs is gone, and a power cut may have torn the file.
        for leftover in path.parent.glob(f"{path.name}*"):
            leftover.unlink(missing_ok=True)
        self.queue = LocalQueue(path)
        # -P: a file in the user's current folder must not stand in for a module.
        self._command = [sys.executable, "-P", "-m", "sketchkin.jobs.worker", str(path)]
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._process = self._start()
        threading.Thread(target=self._watch, daemon=True).start()

    def _start(self) -> subprocess.Popen[bytes]:
        # In a group of its own, Ctrl-C reaches only the app, which then stops the worker.
        return subprocess.Popen(self._command, stdin=subprocess.PIPE, process_group=0)

    def _watch(self) -> None:
        while not self._stopped.is_set():
            with self._process:
                self._process.wait()
            self.queue.deaths += 1
            self._stopped.wait(RESTART_S)
            with self._lock:
                if not self._stopped.is_set():
                    self._process = self._start()

    def stop(self) -> None:
        with self._lock:
            self._stopped.set()
            self._process.kill()
        self._process.wait()
