"""A game whose package is missing can be read, and is not played on or called proved."""

from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.admin import backups
from starledger.app.offline.files import ExportedGame
from starledger.app.verifying.verification import verify_export
from starledger.client.facts import hit
from starledger.domain.scoring.standings import ranks
from tests.support.clock import DAY, HOUR, Clock
from tests.support.packages import RUSH, RUSH_TOTALS, installed, stake
from tests.support.servers import eventually
from tests.support.table import Table, refused, rule, strike, totals

NEEDS = "the package claim-jumpers 1.0, which is not installed"
TOKEN = "host" * 8


def test_verify_names_what_is_missing_and_does_not_call_the_scoring_proved(rush):
    findings = verify_export(rush.export(), [], "", deep=True)
    assert (findings.ok, findings.deep) == (True, False)
    assert (findings.missing_package.name, findings.missing_package.version) == (
        "claim-jumpers",
        "1.0",
    )
    assert findings.summary == (
        "This record's scoring was NOT checked, for want of the package claim-jumpers 1.0: "
        "it says that Red and Blue lead with 16 points each."
    )
    assert findings.proved == ["Each commit follows from the one before, up to the head."]
    assert any(NEEDS in each for each in findings.unchecked)
    with refused("MISSING_PACKAGE", NEEDS):
        verify_export(rush.export(), [], "", deep=True, insist=True)


def test_the_dice_of_a_refereed_game_are_still_checked(match):
    findings = verify_export(b"".join(match.local.export()), [], "", deep=True)
    assert any("The seed that was promised beforehand" in each for each in findings.proved)


def test_a_table_game_imports_lists_and_reads(host, store_url, rush):
    game = host.import_game(rush.export())
    assert totals(game.standings()) == RUSH_TOTALS
    assert [(x.scenario_title, totals(x)) for x in host.games()] == [("Claim Jumpers", RUSH_TOTALS)]
    assert NEEDS in game.scenario().missing
    assert "1.1 Blue: stake, Bishop, cloud north." in [entry.text for entry in game.history()]
    envy = "1.1 Blue +6 (envy): Envy, Anvil; 3 internals x 2 held."
    assert envy in [each.explanation for each in game.awards()]
    explained = game.explain("Blue")
    assert (explained.total, explained.explanations[0].award.explanation) == ("16", envy)
    assert NEEDS in explained.explanations[0].reasons[0]
    assert totals(game.standings(next(game.history(kinds=["hit"])).number - 1))["Red"] == 20
    assert [ship.name for ship in game.ships()] == ["Anvil", "Bishop"]
    assert [each.struck for each in game.list_facts()] == [True] + [False] * len(RUSH)
    assert [each.verdict for each in game.disputes()] == [pb.VERDICT_UPHELD]
    assert "Red 16" in game.situation().text
    assert game.verify().missing_package.name == "claim-jumpers"
    assert totals(ExportedGame(game.export()).replay(pb.Point(), {}).standings) == RUSH_TOTALS


def test_whatever_needs_the_scorer_is_refused(host, rush):
    game = host.import_game(rush.export())
    for attempt in (
        lambda: game.report(stake("Red", "Anvil", "middle")),
        lambda: game.report(hit("Anvil", "Blue", shields=1)),
        lambda: game.import_sheet(b"turn,impulse,event,player\n1,1,join,Gold\n"),
        lambda: game.dispute(None, "Not so.", strike(3)),
        lambda: game.what_if(rule("claim", "1")),
        lambda: host.join(game.invite(), "Gold"),
        game.weigh_rulings,
        game.undo,
        game.fork,
        lambda: ExportedGame(rush.export()).replay(pb.Point(), {"claim": "1"}),
        ExportedGame(rush.export()).sheet,
    ):
        with refused("MISSING_PACKAGE", NEEDS):
            attempt()


def test_access_and_talk_go_on_as_they_would_with_the_package(server, host, rush, example_site):
    game = host.import_game(rush.export())
    server.client().join(game.invite(pb.ROLE_SPECTATOR), "Eve")
    game.revoke(game.state().grants[-1].id)
    game.erase(game.talk("Who has the rules?").entries[-1].number)
    game.end()
    assert [(x.name, x.wins) for x in host.player_records()] == [("Blue", 1), ("Red", 1)]
    export = game.export()
    server.stop()
    with installed(example_site):
        assert verify_export(export, [], "", deep=True, insist=True).deep


def test_an_open_dispute_and_a_rules_file_do_not_keep_it_shut(host, example_site):
    rules = 'name = "Golf"\nextends = "claim-jumpers"\nwins = "fewest"\n[values]\nclaim = 7'
    with installed(example_site):
        table = Table(scenario="claim-jumpers")
        table.report(*RUSH)
        table.amend(pb.Amendment(rules=rules))
        table.send(open_dispute=pb.OpenDispute(subject=pb.Subject(ruling="jumped"), reason="Mean."))
        table.dispute(table.last_fact, strike(table.last_fact))
    game = host.import_game(table.export())
    standings = game.standings()
    assert (totals(standings), standings.winners) == ({"Red": 10, "Blue": 13}, ["Red"])
    assert not any(player.stakes for player in standings.players)
    assert len(list(game.disputes(open_only=True))) == 2
    assert game.scenario().rules == rules
    with refused("MISSING_PACKAGE", NEEDS):
        game.standings(pb.Point(as_corrected=True))


def test_the_command_line_reads_a_refereed_game(online, match):
    Path("bots").write_bytes(b"".join(match.local.export()))
    recorded = totals(ranks(match.local.game))
    assert online.totals("replay bots") == recorded
    assert "verifies only in part" in online("verify bots")
    assert NEEDS in online.refusal("verify bots --deep")
    assert "dust" in online("board bots")
    assert NEEDS in online.attempt("import bots").err
    assert online.totals("standings") == recorded
    assert "claim-jumpers" in online("games")
    assert "(claim): A claim staked" in online("history")
    assert online("board") == online("board bots")
    assert "1 of 1 games verify, 1 of them only in part" in online("verify --all")
    assert "launch" in online("report --help")
    online.refuses({"report stake Red Corbel north": NEEDS, "fork": NEEDS})


@pytest.fixture
def stranded(serve, sqlite_url, example_site, monkeypatch):
    """A game against a bot, with an hour for each wait. Its server has lost the package since."""
    clock = Clock(monkeypatch)
    with installed(example_site):
        host = (server := serve(sqlite_url)).client(TOKEN)
        game = host.create_game(
            "Post", scenario="claim-jumpers", refereed=True, deadline_seconds=HOUR
        )
        host.join(game.invite(), "Red").muster("Corbel")
        game.seat_bot("Blue")
        game.muster("Sandfly", player="Blue")
        with monkeypatch.context() as held_back:
            held_back.setattr("starledger.app.jobs.bot_seats.awaited_bot", lambda game: None)
            game.start()
            server.stop()

    def open_again():
        server = serve(sqlite_url)
        return server, server.client(TOKEN).game(game.id)

    return clock, open_again


def test_a_refereed_game_waits_for_its_package_and_its_players_lose_no_time(
    stranded, example_site, caplog
):
    clock, open_again = stranded
    server, game = open_again()
    head = game.head().head
    assert [each.prompt.seat for each in game.board().prompts] == ["Red", "Blue"]
    with refused("MISSING_PACKAGE", NEEDS):
        game.order(pb.Order(prompt=game.board().prompts[0].prompt.id))
    clock.run(3 * DAY)
    eventually(lambda: NEEDS in caplog.text)
    assert game.head().head == head
    server.stop()
    with installed(example_site):
        server, game = open_again()
        clock.run(HOUR)
        eventually(lambda: game.state().game.wait.deadline.seconds > clock.now + DAY - HOUR)
        eventually(lambda: game.state().game.waiting_for == ["Red"])
        assert not list(game.history(kinds=["timed-out"]))
        server.stop()
    assert "ERROR" not in caplog.text


def test_a_store_that_has_such_a_game_is_backed_up_and_restored(
    stranded, sqlite_url, serve, example_site, tmp_path
):
    backups.back_up(sqlite_url, tmp_path / "server.key", tmp_path / "backup")
    url = f"sqlite:///{tmp_path}/restored.sqlite"
    (findings,) = backups.restore(tmp_path / "backup", url, tmp_path / "restored.key").reports
    assert (findings.ok, findings.missing_package.name) == (True, "claim-jumpers")
    with installed(example_site):
        server = serve(url, "restored.key")
        (game := server.client(TOKEN).game(findings.game_id)).end()
        assert game.verify(deep=True).deep
        server.stop()
