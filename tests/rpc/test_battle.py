import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.bots.captain import Captain
from starledger.bots.player import as_command
from starledger.domain.hex.house_rules import FAST_PLAY
from tests.support.lengths import long
from tests.support.table import totals


def fight(game):
    captain = Captain()
    for view, asked in game.prompts():
        game.submit(as_command(captain(view, asked), view, asked))


@pytest.mark.parametrize(
    ("store_url", "rulings"),
    [("sqlite", FAST_PLAY), ("postgresql", {}), long("sqlite", {}), long("postgresql", FAST_PLAY)],
    ids=lambda each: each if isinstance(each, str) else f"{16 if each else 32} impulses",
    indirect=["store_url"],
)
def test_two_clients_play_a_battle_to_its_end_and_its_export_verifies(server, store_url, rulings):
    host = server.client().create_game("Duel", scenario="fleet-battle", rulings=rulings)
    code = host.invite()
    red, blue = (server.client().join(code, name) for name in ("Red", "Blue"))
    # So uneven that it is soon over, whatever the dice.
    red.muster(pb.Commission(catalogue="Architrave", hex="2112", facing="D"), "Billhook")
    blue.muster(pb.Commission(catalogue="Footpad", hex="2118", facing="A"))
    with ThreadPoolExecutor(2) as pool:
        fights = [pool.submit(fight, game) for game in (red, blue)]
        host.start()
        for each in fights:
            each.result()

    (end,) = host.history(kinds=["game-ended"])
    assert end.event.game_ended.cause == "Only Red is left on the map."
    assert host.standings().players[0].name == "Red"
    findings = verify_export(blue.export(), [], host.head().public_key, deep=True)
    assert (findings.ok, findings.trust, findings.unchecked) == (True, pb.TRUST_TRUSTED, [])


@pytest.mark.long
def test_six_seats_play_spring_cleaning_and_its_sheet_scores_the_same(server, cli):
    turns, fast_play = 20, {"impulses": "16", "turns": "easy"}
    host = server.client().create_game("Arena", refereed=True, rulings=fast_play, turn_limit=turns)
    code, captain = host.invite(), Captain()
    seats = {name: server.client().join(code, name) for name in "ABCDEF"}
    host.start()
    while waiting := [x.prompt.seat for x in host.board().prompts if not x.prompt.answered]:
        for name in waiting:
            view = seats[name].board()
            (asked,) = (each for each in view.prompts if each.prompt.seat == name)
            seats[name].submit(as_command(captain(view, asked), view, asked))

    standings = host.standings()
    assert (standings.stage, standings.clock.turn) == (pb.STAGE_FINAL, turns)
    Path("arena.starledger").write_bytes(seats["A"].export())
    assert json.loads(cli("verify arena.starledger --deep --json"))["ok"]
    Path("arena.csv").write_text(cli("sheet arena.starledger"))
    scored = json.loads(cli("score arena.csv --json"))["players"]
    assert {each["name"]: each["total"] for each in scored} == totals(standings)
    assert any(totals(standings).values())
