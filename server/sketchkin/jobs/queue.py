"""Asking for a job and following it, through Huey on SQLite or on Redis.

A job is wanted for as long as its `wanted` key exists, so deleting that key cancels it. The worker
keeps the job's `Report` fresh, since one that is killed says nothing.
"""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from huey import Huey, RedisExpireHuey, SqliteHuey
from huey.serializer import JSONSerializer
from redis import ConnectionPool, RedisError

from sketchkin.errors import InputError
from sketchkin.geometry import codec
from sketchkin.geometry.drawing import new_id
from sketchkin.jobs.line import Line
from sketchkin.jobs.performing import Performance, Report
from sketchkin.jobs.tasks import Job

# From 0 to 1, or None while waiting for a turn. It raises once the work is no longer wanted.
Progress = Callable[[float | None], None]

POLL_S = 0.01
LOST_S = 5.0  # a silence this long means that the worker has died
ATTEMPTS = 3
RENEW_S = 1.0
EXPIRY_S = 20  # of all that is put in Redis, so that a killed server leaves nothing there
REDIS_TIMEOUT_S = 5.0
REDIS_JOBS_AT_ONCE = 16


class JobError(Exception):
    """The job did not finish. The message is for the user."""


class QueueError(JobError):
    """The queue is out of order: the same job may work later."""


class Queue:
    def __init__(self, huey: Huey, jobs_at_once: int) -> None:
        self.huey = huey
        self.deaths = 0  # of workers, where someone is watching them
        self._line = Line(jobs_at_once)
        self._enqueue = huey.task(name="work")(lambda key, job: Performance(huey, key).give(job))

    def run(self, job: Job, on_progress: Progress, since: float | None = None) -> bytes:
        """Wait for a job's result. Whoever has waited `since` the earliest time goes first."""
        with self._line.turn(since or time.monotonic(), lambda: on_progress(None)), _explained():
            for _ in range(ATTEMPTS):
                if (result := self._attempt(job, on_progress)) is not None:
                    return result
        raise JobError("The worker keeps stopping. The computer may be short of memory.")

    def _attempt(self, job: Job, on_progress: Progress) -> bytes | None:
        """The result, or None if the job was lost."""
        job_id = new_id()
        try:
            self._want(job_id)
            self._enqueue(job_id, codec.encode(job).decode())
            return self._follow(job_id, on_progress)
        finally:
            with suppress(QueueError), _explained():
                self.huey.delete(f"wanted:{job_id}")
                self.huey.delete(f"report:{job_id}")

    def _want(self, job_id: str) -> None:
        self.huey.put_result(f"wanted:{job_id}", True)

    def _follow(self, job_id: str, on_progress: Progress) -> bytes | None:
        last, deaths = None, self.deaths
        heard = renewed = time.monotonic()
        while (now := time.monotonic()) - heard < LOST_S and deaths == self.deaths:
            text = self.huey.get(f"report:{job_id}", peek=True)
            report = codec.decode(text, Report) if text else None
            if report and report.error:
                raise (InputError if report.refused else JobError)(report.error)
            if report and report.result is not None:
                return report.result
            if text != last or (not report and self.huey.pending_count()):
                last, heard = text, now
            if now - renewed > RENEW_S:
                self._want(job_id)
                renewed = now
            on_progress(report.progress if report else None)
            time.sleep(POLL_S)
        return None


class LocalQueue(Queue):
    """For one worker on this machine."""

    def __init__(self, path: Path) -> None:
        options = {"serializer": JSONSerializer(), "results": False, "fsync": False}
        super().__init__(SqliteHuey("sketchkin", filename=path, **options), jobs_at_once=1)


class RedisQueue(Queue):
    """For any number of servers and workers, which need share nothing else."""

    def __init__(self, url: str) -> None:
        try:
            timeouts = {
                "socket_timeout": REDIS_TIMEOUT_S,
                "socket_connect_timeout": REDIS_TIMEOUT_S,
            }
            pool = ConnectionPool.from_url(url, **timeouts)
        except ValueError as error:
            raise InputError("A queue's address looks like redis://host:6379/0.") from error
        options = {"serializer": JSONSerializer(), "results": False, "expire_time": EXPIRY_S}
        huey = RedisExpireHuey("sketchkin", connection_pool=pool, **options)
        super().__init__(huey, REDIS_JOBS_AT_ONCE)

    def check(self) -> None:
        """Raise `QueueError` unless Redis answers."""
        with _explained():
            self.huey.pending_count()

    def report_for_duty(self) -> None:
        with _explained():
            self.huey.put_result("worker", True)

    def _want(self, job_id: str) -> None:
        if not self.huey.get("worker", peek=True):
            raise QueueError("No worker is taking jobs. Start one with “sketchkin worker”.")
        super()._want(job_id)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except RedisError as error:
        raise QueueError(f"Sketchkin cannot reach its Redis queue: {error}") from error
    except sqlite3.Error as error:
        raise QueueError(f"Sketchkin cannot reach its worker just now: {error}.") from error
