"""A package whose code fails stops its own game, and no other."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from starledger import v1 as pb
from starledger.app.admin.maintenance import verify_store
from starledger.app.verifying.verification import verify_export
from starledger.client import new_token
from starledger.client.facts import launch
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.packages import RUSH, RUSH_TOTALS, altered, installed
from tests.support.servers import eventually
from tests.support.table import refused, totals

STAKING = "    holder = entry.notes.get(cloud)\n"


def failing(line, mistake):
    """The mistake comes just before the line."""
    indent = line.removesuffix(line.lstrip())
    return line, f"{indent}{mistake}\n{line}"


def refereed(host, scenario="claim-jumpers"):
    game = host.create_game("Duel", scenario=scenario, refereed=True, rulings=FAST_PLAY)
    host.join(game.invite(), "Red").muster("Corbel")
    game.seat_bot("Blue")
    game.muster("Sandfly", player="Blue")
    return game


@pytest.mark.parametrize(
    ("mistake", "error"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("entry.award('clam', entry.player, 1)", "KeyError"),
        ("entry.notes[1] = 2", "TypeError"),
    ],
)
def test_a_scorer_that_fails_stores_nothing_and_is_named(
    mistake, error, afterwards, tmp_path, serve, sqlite_url, caplog
):
    afterwards.enter_context(altered(tmp_path, failing(STAKING, mistake)))
    host = serve(sqlite_url).client()
    game, other = host.create_game("Rush", scenario="claim-jumpers"), host.create_game("Other")
    head = game.report(RUSH[0]).head
    with refused("INTERNAL", f"The scorer of Claim Jumpers failed with {error}."):
        game.report(RUSH[2])
    assert game.head().head == head
    assert "failed" in caplog.text
    for each in (other, game):
        each.report(RUSH[1])
        assert each.verify(deep=True).ok


def test_a_slow_scorer_keeps_no_other_game_waiting(
    afterwards, tmp_path, serve, sqlite_url, monkeypatch
):
    began, go_on = Event(), Event()
    monkeypatch.setattr("builtins.dawdle", lambda: (began.set(), go_on.wait(60)), raising=False)
    afterwards.enter_context(altered(tmp_path, failing(STAKING, "dawdle()")))
    host = serve(sqlite_url).client()
    game, other = host.create_game("Rush", scenario="claim-jumpers"), host.create_game("Other")
    game.report(RUSH[0])
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(game.report, RUSH[2])
        assert began.wait(60)
        other.report(launch("Red", "Anvil", 100))
        assert not slow.done()
        go_on.set()
    assert totals(game.standings()) == {"Red": 10}


@pytest.mark.parametrize(
    ("mistake", "error"),
    [("raise SystemExit", "SystemExit"), ("battle.report('steak')", "KeyError")],
)
def test_a_hook_that_fails_leaves_the_game_where_it_was(
    mistake, error, afterwards, tmp_path, serve, sqlite_url
):
    change = failing("        for centre in CLOUDS.values():\n", mistake)
    afterwards.enter_context(altered(tmp_path, change))
    game = refereed(serve(sqlite_url).client())
    head = game.head().head
    with refused("INTERNAL", f"The hook begin of Claim Jumpers failed with {error}."):
        game.start()
    assert game.head().head == head
    game.end()


def test_a_battle_that_a_hook_has_stopped_plays_on_once_the_package_is_mended(
    tmp_path, example_site, serve, sqlite_url, caplog
):
    change = failing("        ships = battle.ships\n", "1 / (battle.impulse - 3)")
    with altered(tmp_path, change):
        host = (server := serve(sqlite_url)).client(token := new_token())
        game = host.create_game(
            "Bots", scenario="claim-jumpers", refereed=True, rulings=FAST_PLAY, turn_limit=1
        )
        for player in ("Red", "Blue"):
            game.seat_bot(player)
        game.muster("Corbel", player="Red")
        game.muster("Sandfly", player="Blue")
        game.start()
        eventually(lambda: "The hook impulse_ends of Claim Jumpers failed" in caplog.text)
        assert game.state().game.stage == pb.STAGE_PLAYING
        server.stop()
    with installed(example_site):
        game = (server := serve(sqlite_url)).client(token).game(game.id)
        eventually(lambda: game.state().game.stage == pb.STAGE_FINAL)
        assert game.verify(deep=True).deep
        server.stop()


@pytest.mark.parametrize(
    ("line", "command", "what"),
    [
        (STAKING, "score examples/claim-jumpers/rush.csv --scenario claim-jumpers", "scorer"),
        ("        ships = battle.ships\n", "simulate claim-jumpers", "hook impulse_ends"),
        ("    held = held_by(ship.player, board.notes)\n", "simulate claim-jumpers", "bot"),
    ],
    ids=["scorer", "hook", "bot"],
)
def test_the_command_line_shows_the_author_their_own_line(line, command, what, cli, tmp_path):
    with altered(tmp_path, failing(line, "1 / 0")):
        shown = cli.refusal(command)
    assert 'claim_jumpers.py", line' in shown
    assert shown.rstrip().endswith(f"The {what} of Claim Jumpers failed with ZeroDivisionError.")


def test_a_bot_that_fails_takes_its_default_and_other_bots_play_on(
    afterwards, tmp_path, serve, sqlite_url, caplog
):
    change = "kit.captain(nearest_to_stake)", "lambda seed: lambda *_: __import__('sys').exit()"
    afterwards.enter_context(altered(tmp_path, change))
    host = serve(sqlite_url).client()
    for game in (refereed(host), refereed(host, "fleet-battle")):
        game.start()
        eventually(lambda game=game: game.state().game.waiting_for == ["Red"])
    assert "A bot takes its default" in caplog.text


def test_a_store_is_verified_past_a_game_that_its_package_fails_on(
    rush, tmp_path, host, sqlite_url
):
    game, other = host.import_game(rush.export()), host.create_game("Other")
    with altered(tmp_path, failing(STAKING, "1 / 0")):
        reports = {each.game_id: each for each in verify_store(sqlite_url, deep=True)}
        assert totals(game.standings()) == RUSH_TOTALS
    assert reports[other.id].ok
    (problem,) = reports[game.id].problems
    assert "The scorer of Claim Jumpers failed with ZeroDivisionError" in problem.message
    assert reports[game.id].summary.startswith("This record could NOT be checked: its scenario's")


def test_a_newer_scorer_that_fails_does_not_spoil_an_older_game(rush, tmp_path):
    scorers = "{1: score}", "{1: score, 2: lambda entry: 1 / 0}"
    with altered(tmp_path, scorers, ("{1: Prospecting()}", "dict.fromkeys([1, 2], Prospecting())")):
        findings = verify_export(rush.export(), [], "", deep=True)
    assert (findings.ok, findings.deep) == (True, True)
    assert "could not be compared" in findings.notices[-1]
