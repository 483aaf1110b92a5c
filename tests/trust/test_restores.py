"""What a game gets after a restore, or after a time when no server ran."""

import pytest

from starledger import v1 as pb
from starledger.app.admin import backups
from starledger.app.admin.maintenance import archive_game
from starledger.app.verifying.verification import verify_export
from starledger.client import facts
from starledger.domain.game.lifecycle import restoring
from starledger.domain.game.record.dice import commitment_to
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.state.board import ITSELF
from tests.support.clock import DAY, HOUR, MINUTE
from tests.support.duel import Duel, token_of
from tests.support.forgery import database
from tests.support.post import Listener, PostalGame
from tests.support.seats import BotTable
from tests.support.servers import eventually
from tests.support.vote_table import VoteTable


@pytest.fixture
def back_up(server, serve, tmp_path):
    """Takes a backup, and gives a function that restores it and serves it."""

    def now():
        backups.back_up(server.url, tmp_path / "server.key", tmp_path / "backup")
        url = f"sqlite:///{tmp_path / 'restored.sqlite'}"

        def restore():
            server.stop()
            backups.restore(tmp_path / "backup", url, tmp_path / "restored.key")
            return serve(url, "restored.key")

        return restore

    return now


def hidden(server, game):
    return server.service.games.current(game.id).game.play.lockers[SERVER]


def test_a_seed_that_was_seen_foretells_no_ship(server, store_url, back_up):
    game = PostalGame(server, seconds=0)
    pile = hidden(server, game).parts(pb.Pile)[ITSELF].sheets
    restore = back_up()
    seed = game.host.end().entries[0].event.game_ended.seed
    game.through(again := restore())
    new_pile = hidden(again, game).parts(pb.Pile)[ITSELF].sheets
    assert sorted(new_pile) == sorted(pile)
    assert new_pile != pile
    (changed,) = game.host.history(kinds=["dice-changed"])
    assert changed.event.dice_changed.seed == seed
    assert verify_export(game.seats["Red"].export(), [], "").ok
    game.host.end()
    assert game.host.board().dice.seed != seed
    assert verify_export(game.host.export(), [], "", deep=True).ok


def test_nor_does_a_draw_fall_as_it_did(server, back_up):
    def draw(game):
        return game.draw("order", map(str, range(30))).entries[-1].event.lots_drawn.drawn

    game = server.client(token_of("Host")).create_game("Night")
    draw(game)
    restore, seen = back_up(), draw(game)
    game = restore().client(token_of("Host")).game(game.id)
    assert draw(game) != seen
    assert "1 roll, since" in str(verify_export(game.export(), [], "").unchecked)
    game.end()
    findings = game.verify(deep=True)
    assert (findings.ok, findings.unchecked) == (True, [])


@pytest.mark.parametrize("way", ["archive", "backup served where it lies"])
def test_nor_by_any_other_way_back(server, serve, tmp_path, way):
    def draw(game):
        return game.draw("order", map(str, range(30))).entries[-1].event.lots_drawn.drawn

    game = server.client(token_of("Host")).create_game("Night")
    draw(game)
    archive, head = archive_game(server.url, game.id), game.head().head
    backups.back_up(server.url, tmp_path / "server.key", tmp_path / "backup")
    seen = draw(game)
    if way == "archive":
        game = serve(f"sqlite:///{tmp_path}/new.sqlite", "new.key").client().import_game(archive)
        assert game.head().head == head
    else:
        again = serve(f"sqlite:///{tmp_path}/backup/games.sqlite")
        game = again.client(token_of("Host")).game(game.id)
    assert draw(game) != seen
    game.end()
    assert len(list(game.history(kinds=["dice-changed"]))) == 1
    assert game.verify(deep=True).ok


def test_new_dice_cannot_hide_that_the_old_were_not_those_promised(server, back_up, monkeypatch):
    def change_dice(draft):
        dice = pb.DiceState(commitment=commitment_to(draft.seed), seed="0" * 64)
        draft.record(pb.Event(dice_changed=dice))

    game = server.client(token_of("Host")).create_game("Night")
    game.draw("order", "AB")
    monkeypatch.setattr(restoring, "_change_dice", change_dice)
    export = back_up()().client().game(game.id).export()
    (problem,) = verify_export(export, [], "").problems
    assert "not the one that was promised" in problem.message


def test_the_grave_yards_cards_are_dealt_again_and_it_plays_on(server, back_up):
    host = server.client(token_of("Host")).create_game(
        "Yard", scenario="grave-yard", refereed=True, turn_limit=2
    )
    for name in ("Red", "Blue"):
        seat = server.client(token_of(name)).join(host.invite(), name)
        seat.muster(server.client().catalogue("thrust").thrust_designs[0].name)
    host.start()
    cards = dict(hidden(server, host).parts(pb.Salvage))
    again = back_up()()
    assert hidden(again, host).parts(pb.Salvage).keys() == cards.keys()
    assert dict(hidden(again, host).parts(pb.Salvage)) != cards
    host = again.client(token_of("Host")).game(host.id)
    seats = {x: again.client(token_of(x)).game(host.id, seat=x) for x in ("Red", "Blue")}
    BotTable(host, seats).play()
    assert host.verify(deep=True).ok


def test_a_host_is_shown_who_has_access_again(server, back_up):
    table, final = VoteTable(server), VoteTable(server)
    final.host.end()
    head, restore = final.host.head(), back_up()
    table.revoke("Gold")
    again = restore()
    client = again.client(token_of("Host"))
    assert client.game(final.id).head() == head
    host, (notice,) = client.game(table.id), Listener(client).opening
    assert (notice.kind, notice.game_id) == (pb.NOTICE_KIND_RESTORED, table.id)
    assert host.state().game.restored
    assert not again.client(token_of("Red")).game(table.id).report(facts.shuttle("Red")).warnings
    (warning,) = host.report(facts.shuttle("Blue")).warnings
    assert all("Gold (player" in text for text in (notice.text, warning))
    assert "Anybody can read it" in warning
    assert (host.report(facts.shuttle("Blue")).warnings, Listener(client).opening) == ([], [])
    assert host.verify(deep=True).ok


def test_a_restored_wait_has_its_time_and_its_notices_new_ids(server, back_up, clock):
    game = PostalGame(server)
    (before,) = Listener(server.client(token_of("Red"))).opening
    restore = back_up()
    server.stop()
    clock.jump(DAY)
    game.through(again := restore())
    assert game.wait.deadline.seconds - clock.now == pytest.approx(HOUR, abs=MINUTE)
    (after,) = Listener(again.client(token_of("Red"))).opening
    assert (after.prompt, after.id != before.id) == (before.prompt, True)


class TestOutages:
    def stopped_after(self, server, clock, monkeypatch, seconds):
        """The server has run so long, and noted it."""
        with monkeypatch.context() as running:
            running.setattr("starledger.app.jobs.outages.SHORTEST_OUTAGE", 10**18)
            clock.jump(seconds)
            table, now = server.service.store.timers, clock.now
            eventually(lambda: table.last_running() // 10**6 >= now)
            server.stop()

    @pytest.mark.long
    @pytest.mark.parametrize("outage", [10 * MINUTE, DAY])
    def test_a_wait_gets_back_what_it_had_left_once_however_many_servers_start(
        self, server, serve, store_url, clock, monkeypatch, outage
    ):
        game = PostalGame(server)
        self.stopped_after(server, clock, monkeypatch, 40 * MINUTE)
        clock.jump(outage)
        for _ in "12":
            game.through(serve(store_url))
        eventually(lambda: list(game.host.history(kinds=["time-given-back"])))
        assert game.wait.deadline.seconds - clock.now == pytest.approx(20 * MINUTE, abs=MINUTE)
        assert list(game.host.history(kinds=["timed-out"])) == []
        clock.run(21 * MINUTE)
        eventually(lambda: list(game.host.history(kinds=["timed-out"])))
        assert len(list(game.host.history(kinds=["time-given-back"]))) == 1
        game.host.end()
        assert game.host.verify(deep=True).ok

    def test_with_no_note_of_the_stop_it_goes_by_the_last_command(self, server, serve, clock):
        game = PostalGame(server)
        server.stop()
        with database(server.url) as sql:
            sql("DELETE FROM settings WHERE name = 'running'")
        clock.jump(50 * MINUTE)
        game.through(serve(server.url))
        eventually(lambda: game.wait.deadline.seconds - clock.now > 59 * MINUTE)

    def test_so_do_votes_and_requests_when_a_laptop_sleeps(self, server, clock):
        table, duel = VoteTable(server).dispute(), Duel(server).start()
        table.uphold("Blue", "Green")
        duel.host.invite(seat="Blue")
        clock.jump(DAY)
        eventually(lambda: table.view.dispute.closes.seconds > clock.now)
        eventually(lambda: duel.host.state().game.requests[0].closes.seconds > clock.now)
        assert table.verdict == ""

    def test_a_short_restart_writes_nothing_in_a_game_with_days_to_go(
        self, server, serve, clock, monkeypatch
    ):
        slow, quick = PostalGame(server, seconds=2 * DAY), PostalGame(server, seconds=5 * MINUTE)
        head = slow.host.head()
        self.stopped_after(server, clock, monkeypatch, 1)
        clock.jump(MINUTE)
        slow.through(again := serve(server.url))
        quick.through(again)
        eventually(lambda: list(quick.host.history(kinds=["time-given-back"])))
        assert slow.host.head() == head
