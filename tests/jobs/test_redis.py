"""A server and a worker that share nothing but a real Redis."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from redis import Redis

from tests.harness import Server, flower, free_port, is_listening, refusal, running, until


@contextmanager
def redis_server(port, folder):
    options = "--port", port, "--bind", "127.0.0.1", "--save", "", "--dir", folder
    with running("redis-server", *options, stdout=subprocess.DEVNULL):
        until(lambda: is_listening(port))
        with Redis("127.0.0.1", port) as client:
            yield client


def worker(url, home):
    home.mkdir(exist_ok=True)
    command = sys.executable, "-m", "sketchkin", "worker", "--queue", url
    return running(*command, cwd=home, env=os.environ | {"HOME": str(home)}, stderr=subprocess.PIPE)


def trouble(window, cause):
    while cause not in (status := window.wait("learning", state="failed"))["message"]:
        pass
    return status


@pytest.mark.skipif(not shutil.which("redis-server"), reason="needs redis-server")
def test_a_worker_elsewhere_learns_and_every_loss_is_reported_and_mended(tmp_path, connect):
    port = free_port()
    url = f"redis://127.0.0.1:{port}/0"
    with Server(tmp_path / "data", "--queue", url) as server:
        assert not server.workers()
        window = connect(server)
        window.open()
        window.sketch(flower())
        assert trouble(window, "Redis")["retry"]

        with redis_server(port, tmp_path) as redis:
            trouble(window, "sketchkin worker")
            with worker(url, tmp_path / "elsewhere") as first:
                window.wait("learning", state="learning")
                assert all(redis.ttl(key) != -1 for key in redis.keys("huey.r.*"))
                first.kill()
            with worker(url, tmp_path / "elsewhere") as second:
                assert len(window.gallery()) == 16
                assert redis.keys() == [b"huey.r.sketchkin.worker"]

                redis.shutdown()
                assert "Taking jobs" in second.stderr.readline()
                assert "cannot reach its Redis" in second.stderr.readline()
                window.heard.clear()
                window.draw(flower(centre=150 + 100j)[0])
                trouble(window, "Redis")
                with redis_server(port, tmp_path):
                    window.wait("learning", state="ready")
                    second.send_signal(signal.SIGINT)
                    assert second.wait() == 0
                assert "Traceback" not in second.stderr.read()
    assert not (tmp_path / "data" / "jobs.db").exists()


def test_a_wrong_queue_gets_one_plain_line():
    assert "redis://host" in refusal("worker", "--queue", "nonsense")
    unreachable = refusal("worker", "--queue", f"redis://:hush@127.0.0.1:{free_port()}")
    assert "cannot reach its Redis" in unreachable
    assert "hush" not in unreachable
