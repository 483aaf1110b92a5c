"""The short run: every fault once. `make faults` is the long one."""

import sys
from contextlib import closing

import pytest

from starledger import v1 as pb
from starledger.store.store import Store
from tests.faults.faults import ON_ONE, Faults, require_unavailable
from tests.faults.play import HOST
from tests.faults.servers import TRANSPORTS
from tests.faults.stores import Postgres, Sqlite
from tests.faults.trial import CUT_SHORT, TOO_LATE, Trial
from tests.support.postgres import Cluster, find_programs

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It needs Linux's prlimit.")


def require_sound(trial, plan):
    found = trial.run(plan, lambda fault, seconds: print(f"{fault} took {seconds:.1f} s"))
    assert not found, "\n".join(found)
    for what in ("kills", "deadlines passed", "bots' commands", "races through different servers"):
        assert trial.tally[what], what


@pytest.mark.parametrize("kind", [Sqlite, Postgres])
@pytest.mark.parametrize("said", [CUT_SHORT, TOO_LATE], ids=["unfinished", "finished"])
def test_a_kill_counts_as_during_set_up_only_if_that_was_unfinished(request, tmp_path, kind, said):
    store = Sqlite(tmp_path) if kind is Sqlite else Postgres(request.getfixturevalue("cluster"), 1)
    if said == CUT_SHORT:
        store.sql("CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
    else:
        Store(store.url).close()
    with closing(Trial(store, tmp_path, seed=1, servers=1)) as trial:
        trial.kill_during_set_up()
        assert {CUT_SHORT, TOO_LATE} & set(trial.tally) == {said}


@pytest.mark.long
def test_postgresql_loses_nothing(cluster, tmp_path):
    plan = [Faults.corrupt_projections, Faults.corrupt_snapshots, *ON_ONE[Postgres.name]]
    with (
        Cluster(find_programs()) as own,
        closing(Trial(Postgres(own, seed=1), tmp_path, seed=1, servers=2)) as trial,
    ):
        require_sound(trial, plan)


def test_sqlite_loses_nothing_and_the_audit_finds_what_is_then_planted(tmp_path):
    plan = [Faults.delete_projections, *ON_ONE[Sqlite.name], Faults.delete_snapshots]
    with closing(Trial(Sqlite(tmp_path), tmp_path, seed=1, servers=2)) as trial:
        require_sound(trial, plan)
        (server,) = trial.servers.all()
        for transport in TRANSPORTS:
            with pytest.raises(AssertionError, match="got an answer"):
                require_unavailable(server, pb.ListGamesRequest(), transport)

        planted = plant_faults(trial, server)
        found = "\n".join(trial.audit.findings())
        assert [each for each in planted if each not in found] == [], found


def plant_faults(trial, server):
    """In the real store and the real watchers' notes. Gives what must be said of each."""
    sql, answers = trial.store.sql, trial.callers.answers
    game_id = next(x for x in answers if answers[x][0].request_id.startswith("Long table"))

    def invite(request_id):
        command = pb.Command(invite=pb.Invite(role=pb.ROLE_SPECTATOR))
        request = pb.SubmitCommandRequest(game_id=game_id, request_id=request_id, command=command)
        return trial.callers.send(request, HOST, trial.audit.dice, server).receipt.head

    for table in ("commits", "commit_index"):
        for verb in ("update", "delete"):
            sql(f"DROP TRIGGER {table}_refuses_{verb}")

    of_game = "WHERE game_id = ? AND number = ?"
    forget = f"UPDATE commit_index SET request_key = 'forgotten', signed_request = NULL {of_game}"
    sql(forget, game_id, invite("doubled").commits)
    invite("doubled")

    ((earlier_head,),) = sql("SELECT signed_head FROM heads WHERE game_id = ?", game_id)
    last = invite("dropped").commits
    server.call(pb.ListGamesRequest(), HOST)
    sql("UPDATE heads SET signed_head = ? WHERE game_id = ?", earlier_head, game_id)
    sql("DELETE FROM commits WHERE originator_id = ? AND originator_version = ?", game_id, last)
    sql(f"DELETE FROM commit_index {of_game}", game_id, last)

    del trial.load.watchers[game_id][0].seen[6]
    (fed := trial.load.feed_readers[1].seen[game_id]).insert(3, fed[2])
    trial.load.club.told.pop()
    sql("DELETE FROM timers")
    return [
        "The league: Its history is not what was acknowledged",
        "doubled was applied twice",
        "dropped was acknowledged at event",
        "It does not verify",
        "It repeats one that was sent only once",
        "was rolled back or rewritten",
        "gap: event 8 came when 7 was due",
        "A reader of the feed saw event 3 again",
        "timers lacked 1",
    ]
