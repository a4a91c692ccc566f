"""The long trials, whose short forms are tests.

python -m benchmarks.endurance kills [--count 50]
python -m benchmarks.endurance nonsense [--count 10000] [--seed 0]
python -m benchmarks.endurance limits [WORD]
python -m benchmarks.endurance crowd [--clients 30] [--seconds 300]
"""

import re
import resource
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import click
import numpy as np

from tests.harness import Client, Server, flower
from tests.trials import crowd as crowding
from tests.trials.kills import kill_while_drawing
from tests.trials.limits import LIMITS
from tests.trials.nonsense import Nonsense

MEMORY_CAP_BYTES = 4_000_000_000  # for the server and for its worker
TOO_SLOW_S = 20


@click.group()
@click.option("--runtime", default="eventlet")
@click.pass_context
def main(context, runtime):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP_BYTES, MEMORY_CAP_BYTES))
    folder = context.with_resource(tempfile.TemporaryDirectory())
    context.obj = context.with_resource(Server(Path(folder), "--runtime", runtime))


@main.command()
@click.option("--count", default=50)
@click.pass_obj
def kills(server, count):
    print(f"{count} kills: {kill_while_drawing(server, count)}")


@main.command()
@click.option("--count", default=10_000)
@click.option("--seed", default=0)
@click.pass_obj
def nonsense(server, count, seed):
    sender = Nonsense(server, seed, TOO_SLOW_S)
    try:
        sender.send(count)
    finally:
        for miss in sender.misses:
            print(f"{miss.target}: {miss.what} {miss.sent!r:.1000}")
    print(f"{count} inputs: {dict(sender.outcomes)}; {len(sender.misses)} faults or stalls")
    print("slowest: {:.1f} s, {}".format(*sender.slowest))
    print(f"server and worker afterwards: {server.megabytes():.0f} MB")


@main.command()
@click.argument("word", default="")
@click.pass_obj
def limits(server, word):
    """Processor time and the server's peak memory, past and at each limit with the word in it."""
    for limit in (limit for limit in LIMITS if word in limit.name):
        server.stop()
        server.start()
        warm(server)
        for size in (limit.too_large, limit.size):
            with closing(Client(server)) as window:
                window.open()
                request = limit.trial(window, size)
                began = processor_seconds(server)
                outcome = request().get("error", "accepted")
                took = processor_seconds(server) - began
            print(f"{size:,} {limit.name}: {took:.2f} s, {peak_megabytes(server)} MB; {outcome}")


def warm(server):
    with closing(Client(server)) as window:
        window.open()
        window.sketch(flower())
        window.gallery()


def processor_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in server.processes())


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1024 // 10**6


@main.command()
@click.option("--clients", default=30)
@click.option("--seconds", default=300)
@click.pass_obj
def crowd(server, clients, seconds):
    warm(server)
    memory = []

    def weigh():
        for _ in range(10):
            time.sleep(seconds / 10)
            memory.append(f"{server.megabytes():.0f}")

    scales = threading.Thread(target=weigh)
    scales.start()
    artists, amiss = crowding.crowd(server, clients, seconds)
    scales.join()
    print(f"{sum(len(artist.acks) for artist in artists)} strokes, {amiss} lost or doubled")
    for name, times in (("stroke ack", "acks"), ("slider", "lags")):
        each = [1000 * np.array(getattr(artist, times)) for artist in artists]
        p50, p95, p99 = np.percentile(np.concatenate(each), [50, 95, 99])
        medians = [np.median(own) if len(own) else np.inf for own in each]
        print(
            f"{name}: p50 {p50:.0f} ms, p95 {p95:.0f}, p99 {p99:.0f}; "
            f"the clients' own medians run from {min(medians):.0f} to {max(medians):.0f}"
        )
    models = [artist.models for artist in artists]
    print(f"models learned for each client: {min(models)} to {max(models)}")
    print("MB at each tenth of the run:", *memory)


if __name__ == "__main__":
    main()
