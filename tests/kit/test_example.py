"""The example package, as pip installs it, is played like any scenario."""

import ast
import os
import subprocess
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.verifying.verification import verify_export
from starledger.client import Client
from starledger.client.facts import hit, launch
from starledger.domain.game.snapshot import restore, take_snapshot
from starledger.domain.hex.house_rules import FAST_PLAY
from starledger.domain.hex.space.map import HEXES
from tests.support.forgery import bodies_of
from tests.support.packages import RUSH, RUSH_TOTALS, SOURCE, stake
from tests.support.servers import STARLEDGER, eventually
from tests.support.table import Table, refused, rule, strike, totals

pytestmark = pytest.mark.usefixtures("claim_jumpers")

CLOUDS = {"north": "2107", "middle": "2115", "south": "2123"}
HOUSE_RULES = """
name = "Gold rush"
extends = "claim-jumpers"
off = ["envy"]

[values]
claim = 7

[[awards]]
rule = "G1"
title = "First in"
on = "stake"
points = 100
once = "game"
"""


def play_rush(host, **setup):
    game = host.create_game("Rush", scenario="claim-jumpers", **setup)
    return game, [game.report(fact).entries[0].number for fact in RUSH]


def test_it_imports_only_what_is_public():
    imports = [x for x in ast.walk(ast.parse(SOURCE)) if isinstance(x, ast.Import | ast.ImportFrom)]
    assert [ast.unparse(each) for each in imports if "starledger" in ast.unparse(each)] == [
        "from starledger import kit",
        "from starledger import v1 as pb",
    ]


def test_it_is_offered_after_the_built_in_scenarios(host):
    *built_in, own = host.scenarios()
    assert [x.name for x in built_in] == ["spring-cleaning", "fleet-battle", "grave-yard", "table"]
    assert (own.package.name, own.package.version, own.table) == ("claim-jumpers", "1.0", True)
    assert (own.forms[0].name, own.forms[0].fields[2].choices) == ("stake", list(CLOUDS))
    assert host.create_game("As ever").state().game.setup.scenario == "spring-cleaning"


def test_a_table_game_is_scored_explained_and_verified(host, store_url):
    game, facts = play_rush(host)
    assert totals(game.standings()) == RUSH_TOTALS
    first, *_, last = (entry.text for entry in game.history(kinds=["game-created", "stake"]))
    assert first == '"Rush" begins: Claim Jumpers, from the package claim-jumpers 1.0.'
    assert last == "1.1 Blue stakes the north cloud with Bishop."
    (envy,) = game.explain(facts[4]).explanations
    assert envy.award.explanation == "1.1 Blue +6 (envy): Envy, Anvil; 3 internals x 2 held."
    with refused("IMPOSSIBLE", "Blue holds the north cloud already"):
        game.report(RUSH[-1])
    with refused("BAD_VALUE", "north, middle or south"):
        game.report(stake("Red", "Anvil", "east"))
    findings = game.verify(deep=True)
    assert findings.ok
    assert "Every award is what the game's scorer gives." in findings.proved


def test_a_correction_reaches_whatever_the_scorer_remembered(host):
    game, facts = play_rush(host)
    game.decide(game.dispute(pb.Subject(fact=facts[2]), "Never there."), strike(facts[2]))
    assert totals(game.standings()) == {"Red": 10, "Blue": 3 * 1 + 10}
    renaming = pb.Amendment(rename=pb.Renaming(player="Red", to="Rose"))
    game.decide(game.dispute(None, "Misheard.", renaming), renaming)
    for each in (game.fork(), game):
        each.report(stake("Blue", "Bishop", "south"))
        assert totals(each.standings()) == {"Rose": 10 - 4, "Blue": 13 + 10}
        assert each.verify(deep=True).ok


def test_a_value_can_be_changed_and_is_then_cited(host):
    game, facts = play_rush(host, rulings={"jumped": "2.5"})
    changes = game.what_if(rule("claim", "1")).players
    assert {each.name: each.after for each in changes} == {"Red": "-0.5", "Blue": "7"}
    assert "In this game, jumped is 2.5." in game.explain(facts[5]).explanations[1].reasons


def test_a_snapshot_has_the_notes():
    table = Table(scenario="claim-jumpers")
    table.report(*RUSH)
    table.game = restore(pb.Snapshot.FromString(take_snapshot(table.game).SerializeToString()))
    assert table.report(stake("Blue", "Bishop", "south")) == [
        ("Blue", "claim", 10),
        ("Red", "jumped", -4),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_corrections_equal_a_fresh_scoring(seed):
    """A player stakes a cloud at most once, so whatever is struck out, the rest can stand."""
    random, players = Random(seed), [f"P{number}" for number in range(14)]
    launches = [launch(each, f"{each}'s ship", 100) for each in players]
    facts = [stake(each, f"{each}'s ship", cloud) for each in players for cloud in CLOUDS]
    facts += [hit(f"{random.choice(players)}'s ship", "P0", internals=2) for _ in range(30)]
    random.shuffle(facts)
    corrected, fresh, standing = (
        Table(scenario="claim-jumpers"),
        Table(scenario="claim-jumpers"),
        {},
    )
    corrected.report(*launches)
    for fact in facts:
        corrected.report(fact)
        standing[corrected.last_fact] = fact
    for number in random.sample(list(standing), 8):
        corrected.amend(strike(number))
        del standing[number]
    fresh.report(*launches, *standing.values())
    assert (corrected.totals, corrected.game.card.notes) == (fresh.totals, fresh.game.card.notes)


def test_a_rules_file_extends_it(host):
    game, _ = play_rush(host, rules=HOUSE_RULES)
    assert totals(game.standings()) == {"Red": 100 + 7 + 7 - 4, "Blue": 7}
    assert game.verify(deep=True).ok


def test_its_games_go_to_a_sheet_and_back(cli, rush, tmp_path):
    (tmp_path / "rush").write_bytes(rush.export())
    (tmp_path / "rush.csv").write_text(cli(f"sheet {tmp_path}/rush"))
    assert cli.totals(f"score {tmp_path}/rush.csv --scenario claim-jumpers") == RUSH_TOTALS


def test_its_bots_fly_to_the_clouds_and_its_hooks_stake_them(match):
    events = [event for body in bodies_of(match.local.commits) for event in body.events]
    places, stakes = {}, []
    for fact in (event.fact_recorded.fact for event in events):
        places[fact.move.ship] = fact.move.hex
        if fact.HasField("custom"):
            centre = HEXES[CLOUDS[fact.custom.texts["cloud"]]]
            stakes.append(HEXES[places[fact.custom.ship]].range_to(centre))
    assert len(stakes) > 1
    assert max(stakes) <= 2
    assert not any(event.HasField("fact_set_aside") for event in events)
    zones = match.local.game.play.board.parts(pb.Space)[""].zones
    assert [(each.terrain, len(each.hexes)) for each in zones] == [(pb.TERRAIN_DUST, 19)] * 3
    findings = verify_export(b"".join(match.local.export()), [], "", deep=True, insist=True)
    assert findings.ok
    assert findings.deep


@pytest.mark.long
def test_a_server_that_has_it_plays_it_and_a_program_that_lacks_it_reads_it(
    example_site, spawn, monkeypatch, tmp_path
):
    """Bots think, and deep checks run, in processes of the server's."""

    def run(*arguments):
        done = subprocess.run([STARLEDGER, *arguments], capture_output=True, text=True, check=True)
        return done.stdout

    without = os.environ.get("PYTHONPATH", "")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(example_site), without]))
    server = spawn("--store", f"sqlite:///{tmp_path}/games.sqlite")
    with Client(server.address) as host:
        game = host.create_game(
            "Bots", scenario="claim-jumpers", refereed=True, turn_limit=2, rulings=FAST_PLAY
        )
        # Each starts alone in a cloud, and so stakes it whatever the server's dice do.
        for seat, cloud, facing in (("Red", "north", "D"), ("Blue", "south", "A")):
            game.seat_bot(seat)
            ship = pb.Commission(catalogue="Corbel", hex=CLOUDS[cloud], facing=facing)
            game.muster(ship, player=seat)
        game.start()
        eventually(lambda: game.state().game.stage == pb.STAGE_FINAL, seconds=240)
        assert {x.award.player for x in game.awards() if x.award.rule == "claim"} == {"Red", "Blue"}
        assert game.verify(deep=True).deep
        (export := tmp_path / "bots").write_bytes(game.export())
    assert "takes its default" not in server.output
    assert "This record holds" in run("verify", "--deep", export)
    standings = run("replay", export, "--csv", "standings")
    monkeypatch.setenv("PYTHONPATH", without)
    assert "NOT checked, for want of the package claim-jumpers 1.0" in run("verify", export)
    assert run("replay", export, "--csv", "standings") == standings
