"""The worker's side of one job: doing it, and reporting on it."""

import logging
import sqlite3
import threading

from huey import Huey
from msgspec import Struct
from redis import RedisError

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.jobs.tasks import Job

REPORT_S = 0.05

log = logging.getLogger(__name__)


class Report(Struct):
    beat: int = 0
    progress: float = 0.0
    result: bytes | None = None
    error: str | None = None
    refused: bool = False  # the error lies in the input


class _UnwantedError(BaseException):
    """Not an `Exception`, so that it passes through the job's own handlers."""


class Performance:
    def __init__(self, huey: Huey, job_id: str) -> None:
        self._huey = huey
        self._id = job_id
        self._report = Report()
        self._wanted = True
        self._finished = threading.Event()

    def give(self, text: str) -> None:
        report, heart = self._report, threading.Thread(target=self._beat, daemon=True)
        self._publish()
        heart.start()
        try:
            self._on_progress(0.0)
            report.result = codec.decode(text, Job).run(self._on_progress)
        except _UnwantedError:
            return
        except InputError as error:
            report.error, report.refused = str(error), True
        except Exception:
            log.exception("A job failed")
            report.error = "The worker hit a fault. Its details are in Sketchkin's terminal."
        finally:
            self._finished.set()
            heart.join()
        self._publish()

    def _on_progress(self, progress: float) -> None:
        if not self._wanted:
            raise _UnwantedError
        self._report.progress = float(progress)

    def _beat(self) -> None:
        while not self._finished.wait(REPORT_S) and self._wanted:
            self._publish()

    def _publish(self) -> None:
        self._report.beat += 1
        try:
            self._huey.put_result(f"report:{self._id}", codec.encode(self._report).decode())
            if not self._huey.get(f"wanted:{self._id}", peek=True):
                self._wanted = False
                self._huey.delete(f"report:{self._id}")
        except (RedisError, sqlite3.Error) as error:
            self._wanted = False  # whoever asked will find the job lost, and ask again
            log.warning("A job was dropped, since the queue failed: %s", error)
