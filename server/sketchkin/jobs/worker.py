"""The worker process: `python -m sketchkin.jobs.worker QUEUE_FILE`, started by `Supervisor`."""

import os
import sys
import threading
from pathlib import Path

from sketchkin.jobs.queue import Queue
from sketchkin.jobs.tasks import warm_up

PICKUP_S = 0.02  # Huey's default backs off to ten seconds


def consume(queue: Queue) -> None:
    queue.huey.on_startup()(warm_up)
    queue.huey.create_consumer(periodic=False, initial_delay=PICKUP_S, max_delay=PICKUP_S).run()


def _exit_with_parent() -> None:
    """The parent holds the other end of stdin, which closes however the parent ends."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    consume(Queue(Path(sys.argv[1])))
