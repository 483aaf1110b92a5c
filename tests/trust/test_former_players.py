"""Whoever has played keeps what they were allowed to see, and gains nothing later."""

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import connection, facts
from starledger.client.transport.blocking import finish
from starledger.common.signed_heads import is_genuine
from starledger.domain.game.record.envelopes import opened
from starledger.formats.export import ExportReader
from tests.support.consenting import agree
from tests.support.duel import Duel, piece
from tests.support.table import refused, totals
from tests.support.twins import seen_by


def set_private(host, private=True):
    return host.submit(pb.Command(set_privacy=pb.SetPrivacy(private=private))).receipt.head


def shut_out(host, game):
    return host.revoke(game.state().my_grants[0].id).head


def hit(host, internals):
    return host.report(facts.hit("Bolt", "Red", internals=internals)).head


def links(game, **asked):
    request = pb.ListLinksRequest(game_id=game.id, **asked)
    return finish(game._wire.call(game._wire.audit.ListLinks, request))


def speeds_in(commits):
    """Of the energy orders that can be opened."""
    return [
        form.speed
        for commit in commits
        for _, secrets in opened(commit, pb.CommitBody.FromString(commit.body))
        for form in secrets.command.order.energy.forms
    ]


@pytest.fixture
def table(host):
    game = host.create_game("Friday", private=True)
    game.report(facts.launch("Red", "Anvil", 100))
    game.report(facts.launch("Blue", "Bolt", 100))
    hit(game, 5)
    return game


@pytest.mark.parametrize(
    "role", [pb.ROLE_SEAT, pb.ROLE_SCOREKEEPER, pb.ROLE_REFEREE, pb.ROLE_HOST], ids=pb.Role.Name
)
def test_they_read_and_export_a_private_game_as_it_was(server, table, role):
    client = server.client()
    red = client.join(table.invite(role), "Red")
    before, last = totals(red.standings()), shut_out(table, red)
    hit(table, 7)
    table.end()
    assert table.timeline().events > last.events == red.timeline().events

    assert totals(red.standings()) == before != totals(table.standings())
    assert list(red.history())[-1].kind == "access-revoked"
    assert red.head().head == last
    assert is_genuine(red.head())
    findings = verify_export(red.export(), [last], table.head().public_key)
    assert (findings.ok, findings.events, red.verify().events) == (True, last.events, last.events)
    for mine in (False, True):
        (listed,) = client.games(mine=mine)
        assert (listed, listed.as_it_was, listed.events) == (red.state().game, True, last.events)
    assert not list(client.games(stage=pb.STAGE_FINAL))
    with refused("PAST_THE_END"):
        red.standings(last.events + 1)
    for deed in (red.fork, red.recovery_code, lambda: hit(red, 1)):
        with refused("GAME_NOT_FOUND", "no longer hold"):
            deed()


def test_a_spectator_and_an_agent_that_was_let_in_keep_nothing(server, table):
    red = server.client().join(table.invite(), "Red")
    for code in (table.invite(pb.ROLE_SPECTATOR), red.invite_agent()):
        client = server.client()
        shut_out(table, game := client.join(code, "Sam"))
        with refused("GAME_NOT_FOUND", "no longer hold"):
            game.standings()
        assert not list(client.games())


def test_the_view_ends_where_they_last_lost_sight_of_the_game(server, table):
    client = server.client()
    red = client.join(table.invite(), "Red")
    revoked = shut_out(table, red)
    assert red.head().head == revoked
    set_private(table, False)
    assert (hit(table, 1), red.state().game.as_it_was) == (red.head().head, False)
    hidden = set_private(table)
    hit(table, 2)
    set_private(table)
    assert red.head().head == hidden

    client.join(table.invite(seat="Red"))
    assert (hit(table, 3), red.state().game.as_it_was) == (red.head().head, False)


def test_the_server_never_swears_that_the_game_ends_there(server, table):
    red = server.client().join(table.invite(), "Red")
    challenge = "ab" * 32
    assert links(red, challenge=challenge).latest_signature
    last = shut_out(table, red)
    hit(table, 1)
    page = links(red, challenge=challenge)
    assert (page.signed_head.head, len(page.links)) == (last, last.commits)
    assert not page.latest_signature


def test_erasing_their_own_talk_gives_them_no_later_head(server, table):
    red = server.client().join(table.invite(), "Red")
    said = red.talk("Call 555 0100").head.events
    last = shut_out(table, red)
    hit(table, 1)
    for _ in ("first", "again"):
        receipt = red.submit(pb.Command(erase={"event": said}), request_id="erase").receipt
        assert receipt.head == receipt.extension.signed_head.head == last == red.head().head
    assert not any("555" in each.text for game in (red, table) for each in game.history())
    assert red.verify().ok


def test_a_stream_tells_of_the_revocation_and_ends(server, table):
    red = server.client().join(table.invite(), "Red")
    stream = red.watch(red.head().head.events)
    assert next(stream).HasField("caught_up")
    last = shut_out(table, red)
    hit(table, 1)
    for each in (stream, red.watch()):
        heard = []
        with refused("GAME_NOT_FOUND", "no longer hold Red's seat"):
            heard.extend(each)
        final = [reply for reply in heard if reply.HasField("entry")][-1]
        assert (final.entry.kind, final.extension.signed_head.head) == ("access-revoked", last)


def test_their_games_keep_their_places_in_a_paged_list(server, host, monkeypatch):
    monkeypatch.setattr(connection, "PAGE_SIZE", 2)
    client = server.client()
    for number in range(6):
        game = host.create_game(str(number), private=number != 4)
        seat = client.join(game.invite(), "Red")
        if number not in (1, 5):
            shut_out(game, seat)
    for mine in (False, True):
        listed = [each.setup.title + "-" * each.as_it_was for each in client.games(mine=mine)]
        assert listed == ["5", "4", "3-", "2-", "1", "0-"]


@pytest.mark.parametrize("private", [False, True])
def test_a_seats_secrets_stay_theirs_until_it_changes_hands(server, private):
    duel = Duel(server, private=private).start()
    red = duel.red
    sealed = duel.allocate(red, "Anvil", speed=7).head
    substitute = duel.substitute("Red")
    duel.allocate(substitute, "Anvil", speed=9)
    duel.allocate(duel.blue, "Bolt", speed=11)

    assert speeds_in(ExportReader(substitute.export()).commits()) == [7, 9]
    assert speeds_in(ExportReader(red.export()).commits()) == [7]
    assert speeds_in(links(red, whole=True).commits) == [7]
    assert not speeds_in(links(red, whole=True, seat="Blue").commits)
    orders = [each.text for entry in red.history(kinds=["order-sealed"]) for each in entry.secrets]
    assert [x for x in orders if "order is" in x] == ["1.1 The order is: Anvil at speed 7."]
    then = red.board(sealed.events)
    assert then.prompts[0].sealed.energy.forms[0].speed == 7
    assert piece(then.lockers[0].contents, "Anvil").HasField("stores")
    assert [each.seat for each in red.board().lockers] == ["Red"] * private
    assert verify_export(red.export(), [sealed], red.head().public_key).ok


def test_nothing_that_happens_later_shows_by_any_route(server):
    duel = Duel(server, private=True).start()
    red = duel.red
    duel.red = duel.substitute("Red")
    before = seen_by(red)
    duel.fire(duel.red, "Anvil", ["ph1"], "Bolt")
    duel.go()
    seen_by(duel.blue)  # To fill whatever the server keeps.
    duel.host.end()
    assert seen_by(red) == before


def test_a_player_whom_a_bot_replaced_and_an_ended_game_that_is_hidden(server):
    duel = Duel(server).start()
    duel.allocate(duel.blue, "Bolt", speed=11)
    duel.host.seat_bot("Red")
    agree(duel.red)
    assert not speeds_in(ExportReader(duel.red.export()).commits())
    duel.host.end()
    set_private(duel.host)
    assert 11 in speeds_in(ExportReader(duel.red.export()).commits())
    assert duel.red.state().game.as_it_was
    assert duel.red.verify(deep=True).ok


def test_the_command_line_says_so_and_exports(online, table):
    online(f"join {table.invite()} Red")
    table.revoke(table.state().grants[-1].id)
    last = table.head().head
    hit(table, 1)
    assert f"shut out of this game at event {last.events}" in online.attempt("standings").err
    assert "when you left" in online("games --mine")
    online("export mine.starledger")
    assert online.json("verify mine.starledger")["events"] == last.events
