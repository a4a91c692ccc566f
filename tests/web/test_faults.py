"""Starting, stopping, and what happens when something breaks."""

import resource
import signal
import sqlite3
from contextlib import closing

import numpy as np
import psutil
import pytest

from sketchkin.web.allowance import BURST, MESSAGES_PER_S, Allowance, TooFastError
from sketchkin.web.faults import explain
from tests.harness import Server, flat, refusal, until
from tests.trials.kills import kill_while_drawing


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_busy_port_or_data_folder_gets_one_plain_line(server, tmp_path):
    serve = "--no-browser", "--port"
    assert f"Port {server.port} is in use" in refusal(*serve, server.port, "--data", tmp_path)
    assert "already running" in refusal(*serve, 0, "--data", server.data)


@pytest.mark.parametrize(
    ("runtime", "how"),
    [("eventlet", signal.SIGINT), ("threading", signal.SIGINT), ("eventlet", signal.SIGKILL)],
)
def test_no_process_is_left_behind(tmp_path, connect, capfd, runtime, how):
    (tmp_path / "jobs.db").write_text("torn by a power cut " * 99)
    with Server(tmp_path, "--runtime", runtime) as server:
        connect(server).open()
        (worker,) = server.workers()
        assert server.stop(how) == (0 if how == signal.SIGINT else -how)
    until(lambda: has_ended(worker))
    assert "Traceback" not in capfd.readouterr().err


def test_a_killed_server_loses_and_doubles_no_stroke(own_server):
    tally = kill_while_drawing(own_server, kills=3)
    assert tally.acknowledged >= 3
    assert (tally.lost, tally.doubled) == (0, 0)


def refused_for_now(window, cause):
    edit = window.edit_message("draw", points=flat(np.arange(9) * 1j), pixel=0.2)
    answer = window.ask("edit", edit)
    assert answer["retry"]
    assert cause in answer["error"]
    assert edit["id"] not in window.strokes
    return edit


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_a_locked_database_or_full_disk_is_reported_and_the_edit_can_be_resent(own_server, connect):
    window = connect(own_server)
    window.open()
    limits = resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    first = refused_for_now(window, "disk")
    resource.prlimit(own_server.process.pid, resource.RLIMIT_FSIZE, limits)

    with closing(sqlite3.connect(own_server.data / "sketchkin.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        second = refused_for_now(window, "Another program")
    for edit in (first, second):
        assert window.call("edit", **edit)["ids"] == [edit["id"]]


def test_a_flood_is_refused_until_it_slows():
    now = 0.0
    allowance = Allowance(lambda: now)
    for _ in range(BURST):
        allowance.spend()
    with pytest.raises(TooFastError, match="1,000 messages a second") as refused:
        allowance.spend()
    assert explain(refused.value).answer["retry"]
    for _ in range(2 * BURST):
        now += 1.01 / MESSAGES_PER_S
        allowance.spend()
