"""Both ends of the queue: asking for a job and following it, and doing one and reporting on it.

A job is wanted for as long as its `wanted` key exists, so deleting that key cancels it. The worker
keeps the job's `Report` fresh, since one that is killed says nothing.
"""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path

from huey import SqliteHuey
from huey.serializer import JSONSerializer
from msgspec import Struct

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import new_id
from sketchkin.jobs.tasks import Job

POLL_S = 0.01
REPORT_S = 0.05
LOST_S = 5.0  # a silence this long means that the worker has died
ATTEMPTS = 3

log = logging.getLogger(__name__)


class JobError(Exception):
    """The job did not finish. The message is for the user."""


class _UnwantedError(Exception):
    pass


class Report(Struct):
    beat: int = 0
    progress: float = 0.0
    result: bytes | None = None
    error: str | None = None


class Queue:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.huey = SqliteHuey(
            "sketchkin", filename=path, serializer=JSONSerializer(), results=False, fsync=False
        )
        self._enqueue = self.huey.task(name="work")(self._work)

    def run(self, job: Job, on_progress: Callable[[float | None], None]) -> bytes:
        """Wait for a job's result. Progress is None until it starts; raise there to cancel."""
        for _ in range(ATTEMPTS):
            job_id = new_id()
            try:
                self.huey.put(f"wanted:{job_id}", True)
                self._enqueue(job_id, codec.encode(job).decode())
                if (result := self._follow(job_id, on_progress)) is not None:
                    return result
            finally:
                self.huey.delete(f"wanted:{job_id}")
                self.huey.delete(f"report:{job_id}")
        raise JobError("The worker keeps stopping. The computer may be short of memory.")

    def _follow(self, job_id: str, on_progress: Callable[[float | None], None]) -> bytes | None:
        """The result, or None if the job was lost."""
        last, heard = None, time.monotonic()
        while time.monotonic() - heard < LOST_S:
            text = self.huey.get(f"report:{job_id}", peek=True)
            report = codec.decode(text, Report) if text else None
            if report and report.error:
                raise JobError(report.error)
            if report and report.result is not None:
                return report.result
            if text != last or (not report and self.huey.pending_count()):
                last, heard = text, time.monotonic()
            on_progress(report.progress if report else None)
            time.sleep(POLL_S)
        return None

    def _work(self, job_id: str, text: str) -> None:
        report, finished, unwanted = Report(), threading.Event(), threading.Event()

        def publish() -> None:
            report.beat += 1
            self.huey.put(f"report:{job_id}", codec.encode(report).decode())
            if not self.huey.get(f"wanted:{job_id}", peek=True):
                self.huey.delete(f"report:{job_id}")
                unwanted.set()

        def beat() -> None:
            while not finished.wait(REPORT_S):
                publish()

        def on_progress(progress: float) -> None:
            if unwanted.is_set():
                raise _UnwantedError
            report.progress = float(progress)

        publish()
        heart = threading.Thread(target=beat, daemon=True)
        heart.start()
        try:
            on_progress(0.0)
            report.result = codec.decode(text, Job).run(on_progress)
        except _UnwantedError:
            pass
        except InputError as error:
            report.error = str(error)
        except Exception:
            log.exception("A job failed")
            report.error = "The worker hit a fault. Its details are in Sketchkin's terminal."
        finally:
            finished.set()
            heart.join()
            publish()
