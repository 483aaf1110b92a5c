import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.queries import archive, long_reads
from starledger.app.workers.pool import Workers
from starledger.client import Client
from starledger.common.refusal import Refusal
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.lengths import second_store_long
from tests.support.servers import eventually
from tests.support.table import refused

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It looks at processes in /proc.")


def process_id(games):
    return os.getpid()


def die(games):
    os.kill(os.getpid(), signal.SIGKILL)


def die_in_mid_reply(games):
    def send_half(connection, data):
        os.write(connection.fileno(), data[: len(data) // 2])
        die(games)

    Connection._send = send_half


def fail(games):
    raise KeyError("A bug")


def linger(games, path):
    path.write_text(str(os.getpid()))
    time.sleep(60)


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def written(path):
    return int(eventually(lambda: path.exists() and path.read_text()))


@pytest.fixture
def pool(server, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))  # So that it finds these jobs.
    with closing(Workers(server.url, tmp_path / "server.key", 2)) as running:
        yield running


def test_a_worker_is_kept_through_a_failure_replaced_if_it_dies_and_let_go_when_idle(
    pool, monkeypatch
):
    first = pool.run(process_id)
    assert os.getpriority(os.PRIO_PROCESS, first) > os.getpriority(os.PRIO_PROCESS, 0)
    with pytest.raises(RuntimeError, match=r"KeyError.*in fail") as fault:
        pool.run(fail)
    assert "A bug" not in str(fault.value)
    assert pool.run(process_id) == first
    for death in (die, die_in_mid_reply):
        with pytest.raises(Refusal, match="has died"):
            pool.run(death)
    monkeypatch.setattr("starledger.app.workers.pool.IDLE_SECONDS", 0)
    second = pool.run(process_id)
    assert second not in (first, os.getpid())
    eventually(lambda: not is_running(second))


def test_a_death_fails_no_other_call(pool, tmp_path):
    idle = pool.run(process_id)
    os.kill(idle, signal.SIGKILL)
    eventually(lambda: not Path(f"/proc/{idle}").exists())
    with ThreadPoolExecutor() as threads:
        long_job = threads.submit(pool.run, linger, tmp_path / "pid")
        busy = written(tmp_path / "pid")
        with pytest.raises(Refusal, match="has died"):
            pool.run(die)
        assert (is_running(busy), long_job.done()) == (True, False)
        pool.close()


def test_a_worker_ignores_ctrl_c_and_the_current_folder_and_does_not_show_its_store(
    pool, server, tmp_path, monkeypatch
):
    (tmp_path / "multiprocessing.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    worker = pool.run(process_id)
    os.kill(worker, signal.SIGINT)
    assert pool.run(process_id) == worker
    assert server.url not in Path(f"/proc/{worker}/cmdline").read_text()


def test_a_long_job_holds_up_neither_another_nor_stopping(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        long_job = threads.submit(pool.run, linger, tmp_path / "pid")
        assert written(tmp_path / "pid") != pool.run(process_id)
        pool.close()
        assert long_job.exception().reason == pb.REASON_STOPPING


def test_a_busy_worker_does_not_outlive_a_server_that_is_killed(pool, server, tmp_path):
    program = (
        f"import sys, pathlib, {__name__} as jobs; key, pid = map(pathlib.Path, sys.argv[2:]); "
        "jobs.Workers(sys.argv[1], key, 1).run(jobs.linger, pid)"
    )
    arguments = [server.url, tmp_path / "server.key", tmp_path / "pid"]
    with subprocess.Popen([sys.executable, "-c", program, *arguments]) as parent:
        try:
            worker = written(tmp_path / "pid")
        finally:
            parent.kill()
    eventually(lambda: not is_running(worker), seconds=30)


def test_workers_read_verify_and_refuse_as_the_server_does(
    serve, store_url, club_night, monkeypatch
):
    def answers(game):
        with refused("UNKNOWN_PLAYER", 'Did you mean "Blue"'):
            game.explain("Bleu")
        corrected = game.standings(pb.Point(as_corrected=True))
        return game.explain("Blue"), game.timeline(), corrected, game.export(), game.verify()

    expected = answers(club_night)
    monkeypatch.setattr(long_reads, "LONG_GAME_EVENTS", 0)
    monkeypatch.setattr(archive, "LONG_GAME_EVENTS", 0)
    monkeypatch.setattr(archive, "COMMITS_PER_JOB", 1)
    other = serve(store_url, workers=True)
    game = other.client().game(club_night.id)
    game.head()  # The server has the present state, and from here on cannot replay.
    monkeypatch.setattr(other.service.store, "commits", None)
    assert answers(game) == expected


@second_store_long
def test_a_server_has_its_bots_think_in_a_worker(spawn, store_url, tmp_path):
    server = spawn("--store", store_url, "--key", tmp_path / "key")
    with Client(server.address) as host:
        game = host.create_game("Bots", scenario="fleet-battle", rulings=FAST_PLAY, turn_limit=1)
        for name in ("Ada", "Bob"):
            game.seat_bot(name)
            game.muster("Inkwell", player=name)
        game.start()
        eventually(lambda: game.state().game.stage == pb.STAGE_FINAL)
    threads = Path(f"/proc/{server.process.pid}/task").iterdir()
    children = [pid for each in threads for pid in (each / "children").read_text().split()]
    assert children
    assert "takes its default" not in server.output
    server.kill()
    eventually(lambda: not any(map(is_running, children)))
