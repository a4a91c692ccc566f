"""A worker process. `Supervisor` starts the app's own as `python -m sketchkin.jobs.worker FILE`."""

import logging
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path

from sketchkin.jobs.queue import RENEW_S, LocalQueue, Queue, QueueError, RedisQueue
from sketchkin.jobs.tasks import warm_up

NICENESS = 3  # ink and sliders come first
HEAD_START_S = 1.2  # for the page to load in, which importing torch would slow
PICKUP_S = 0.02  # Huey's default backs off to ten seconds
PATIENT_PICKUP_S = 0.5  # on Redis it is woken, so this is only the wait after an error


def work_for(queue: RedisQueue, say: Callable[[str], None]) -> None:
    """Take jobs until the process is stopped, waiting out any loss of Redis."""
    # Huey logs a traceback at each try; `say` gives each loss one line.
    logging.getLogger("huey.consumer").setLevel(logging.CRITICAL)
    _start_consuming(queue, PATIENT_PICKUP_S)
    said = None
    while True:
        try:
            queue.report_for_duty()
            trouble = ""
        except QueueError as error:
            trouble = str(error)
        if bool(trouble) != said:
            say(f"{trouble} Trying again." if trouble else "Taking jobs. Ctrl-C stops it.")
            said = bool(trouble)
        time.sleep(RENEW_S)


def _start_consuming(queue: Queue, pickup_s: float) -> None:
    queue.huey.on_startup()(warm_up)
    consumer = queue.huey.create_consumer(initial_delay=pickup_s, max_delay=pickup_s)
    # Only its worker thread: nothing is scheduled, and stopping must not wait for a job to end.
    ((_, thread),) = consumer.worker_threads
    thread.start()


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(NICENESS)
    time.sleep(HEAD_START_S)
    _start_consuming(LocalQueue(Path(sys.argv[1])), PICKUP_S)
    # The parent holds the other end of stdin, which closes however the parent ends.
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)
