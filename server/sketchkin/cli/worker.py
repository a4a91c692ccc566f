"""`sketchkin worker`: do a server's long jobs on another machine."""

import os
import signal
from functools import partial

import click

from sketchkin.errors import InputError


@click.command()
@click.option(
    "--queue",
    required=True,
    envvar="SKETCHKIN_QUEUE",
    show_envvar=True,
    metavar="redis://HOST:PORT/0",
    help="The Redis queue that the server was given.",
)
def worker(queue: str) -> None:
    """Take jobs from a server's Redis queue."""
    from sketchkin.jobs.queue import QueueError, RedisQueue
    from sketchkin.jobs.worker import work_for

    jobs = RedisQueue(queue)
    try:
        jobs.check()
    except QueueError as error:
        raise InputError(str(error)) from error
    for how in (signal.SIGINT, signal.SIGTERM):
        signal.signal(how, lambda *_: os._exit(0))  # a job under way goes to another worker
    work_for(jobs, partial(click.echo, err=True))
