import os
import subprocess

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import bot_match
from tests.support.bot_games import MatchOfPeople
from tests.support.lengths import long
from tests.support.servers import STARLEDGER

QUICK = "simulate fleet-battle --fast-play --ships 2 --turns 3"


def test_json_has_the_standings_and_counts_every_event(cli):
    result = cli.json(f"{QUICK} --players 3")
    totals = [player["total"] for player in result["players"]]
    assert (len(totals), totals) == (3, sorted(totals, reverse=True))
    for player in result["players"]:
        points = sum(award["points"] for award in player["awards"])
        assert points == pytest.approx(player["total"])
    counts = result["event_counts"]
    assert sum(counts.values()) == result["events"]
    assert counts["launch"] == len(result["ships"]) == 6
    assert counts["award"] == sum(len(player["awards"]) for player in result["players"]) > 0


@pytest.mark.parametrize("scenario", ["fleet-battle", long("spring-cleaning")])
def test_windows_stop_play_at_most_ten_times_a_turn_and_far_less_than_live(cli, scenario):
    line = f"simulate {scenario} --players 3 --ships 1 --turns 2"
    played = cli.json(f"{line} --pacing windows --export game.starledger")
    assert 2 * (1 + 32 // 4) <= played["waits"] <= 2 * 10
    assert cli.json(line)["waits"] > 4 * played["waits"]
    assert played["event_counts"]["fired"] > 0
    assert cli.json("verify --deep game.starledger")["ok"]


def test_a_window_implies_its_pacing_and_breaks_have_none(cli):
    line = "simulate fleet-battle --ships 1 --turns 1"
    assert cli.json(f"{line} --window 16")["waits"] == 1 + 32 // 16
    assert cli.json(f"{line} --pacing breaks")["waits"] >= 2
    assert "Only the pacing windows" in cli.refusal(f"{line} --pacing breaks --window 8")


def test_the_grave_yard_has_waits_but_no_plans(cli):
    assert cli.json("simulate grave-yard --turns 1")["waits"] > 0
    assert "written orders, and no plans" in cli.refusal("simulate grave-yard --pacing windows")


def test_the_export_verifies_and_replays_to_the_same_standings(cli):
    played = cli.json(f"{QUICK} --export game.starledger")
    assert cli.json("verify --deep game.starledger")["ok"]
    replayed = cli.json("replay game.starledger")
    assert (replayed["players"], replayed["events"]) == (played["players"], played["events"])


def test_a_battle_tells_of_fleets_fates_awards_and_standings(cli):
    printed = cli("simulate fleet-battle --fast-play")
    parts = ["Navy", "Fate", "destroyed at ", "(destroyed-share)", "Rank", "Final."]
    assert sorted(parts, key=printed.index) == parts


def test_spring_cleaning_seats_six_and_its_export_verifies(cli):
    line = "simulate spring-cleaning --fast-play --turns 1 --window 8 --ruling redraws=yes"
    played = cli.json(f"{line} --export game.starledger")
    assert len(played["players"]) == 6 <= played["event_counts"]["ship-drawn"]
    assert cli.json("verify --deep game.starledger")["ok"]


def test_spring_cleaning_tells_of_ships_and_standings_but_of_no_fleets(cli):
    printed = cli("simulate spring-cleaning --players 2 --turns 1 --fast-play")
    assert [part in printed for part in ("Navy", "Fate", "At 1.16,")] == [False, True, True]


@pytest.mark.parametrize(
    "line",
    [
        "simulate fleet-battle --ruling impulses=16 --players 3 --ships 1 --turns 2",
        "simulate spring-cleaning --fast-play --players 3 --turns 2",
        "simulate grave-yard --players 2 --ships 2 --turns 6",
    ],
)
def test_the_same_seed_plays_the_same_game_in_any_process(cli, line):
    def elsewhere(hash_seed):
        command = [STARLEDGER, *f"{line} --seed 5 --json".split()]
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        return subprocess.run(command, env=environment, capture_output=True, text=True).stdout

    assert elsewhere("1") == cli(f"{line} --seed 5 --json")


def test_another_seed_plays_another_game(cli):
    line = "simulate fleet-battle --fast-play --ships 1 --turns 1"
    assert cli.json(f"{line} --seed 5")["ships"] != cli.json(f"{line} --seed 6")["ships"]


def test_a_ruling_outweighs_fast_play(cli):
    line = "simulate fleet-battle --ships 1 --turns 1 --fast-play"
    assert "At 1.16," in cli(line)
    assert "At 1.32," in cli(f"{line} --impulses 32 --pacing live")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("spring-cleaning --ships 2", "draws one ship at a time"),
        ("chess", 'no scenario called "chess"'),
        ("fleet-battle --pacing slow", 'not "slow"'),
        ("grave-yard --ruling points-limit=300 --ships 9", "Ask for fewer players or ships"),
        ("fleet-battle --players 1", "2 to 24 players"),
        ("fleet-battle --ships 0", "at least one ship"),
        ("fleet-battle --ships 101", "200"),
        ("fleet-battle --turns 0", "1 to 100,000 turns"),
        ("fleet-battle --ruling impulses=8", "32 or 16"),
        ("fleet-battle --turns 1 --export nowhere/game", "Cannot write"),
    ],
)
def test_a_refusal_gives_its_cause(cli, arguments, cause):
    assert cause in cli.refusal(f"simulate {arguments}")


def test_one_server_imports_different_simulations_of_one_seed(online):
    for turns in (1, 2):
        online(f"simulate fleet-battle --fast-play --ships 1 --turns {turns} --export {turns}.game")
        online(f"import {turns}.game")
    assert online("games --mine").count("sim") == 2


def test_in_the_grave_yard_a_total_is_net_points_and_the_export_verifies(cli):
    played = cli.json("simulate grave-yard --export game.starledger")
    assert [each["card"] != "" for each in played["ships"]] == [True] * 6 + [False] * 6
    for player in played["players"]:
        theirs = [each for each in played["ships"] if each["holder"] == player["name"]]
        prizes = sum(each["points"] for each in theirs if each["fate"].endswith("-home"))
        losses = sum(each["points"] for each in player["awards"] if each["rule"] == "loss")
        assert player["total"] == prizes + losses
    assert sum(played["event_counts"].values()) == played["events"]
    assert cli.json("verify --deep game.starledger")["ok"]
    assert cli.json("replay game.starledger")["players"] == played["players"]


def test_the_grave_yard_tells_of_every_derelict_even_if_nobody_reached_it(cli):
    printed = cli("simulate grave-yard --turns 1 --ships 1")
    assert [printed.count(part) for part in ("untouched", "intact")] == [6, 2]


def test_more_than_two_players_form_two_sides_in_the_grave_yard(cli):
    played = cli.json("simulate grave-yard --players 3 --ships 2 --turns 1")
    sides = {side["name"]: sorted(side["players"]) for side in played["sides"]}
    assert sides == {"North": ["Gold", "Red"], "South": ["Blue"]}
    assert played["event_counts"]["launch"] == 6


def test_fast_play_is_noticed_to_mean_nothing_in_the_grave_yard(cli):
    line = "simulate grave-yard --turns 1 --ships 1"
    status, printed, notices = cli.attempt(f"{line} --fast-play")
    assert (status, printed) == (0, cli(line))
    assert "--fast-play changes nothing" in notices


@pytest.mark.parametrize(("players", "limit"), [(2, 300), (3, 500)])
def test_privateers_are_chosen_within_a_points_limit(cli, players, limit):
    line = f"simulate grave-yard --turns 1 --players {players} --ruling Points_Limit={limit}"
    played = cli.json(line)
    for side in played["sides"]:
        theirs = [each["points"] for each in played["ships"] if each["player"] in side["players"]]
        assert len(theirs) == 3 * len(side["players"])
        assert 0.8 * limit < sum(theirs) <= limit


@pytest.mark.parametrize(
    "game", ["fleet-battle --ships 1", "spring-cleaning --players 2", "grave-yard --ships 1"]
)
def test_simulated_bots_earn_no_player_record_once_imported(online, server, game):
    online(f"simulate {game} --turns 1 --export bots.game")
    online("import bots.game")
    (listed,) = server.client().games()
    assert (listed.stage, len(listed.players)) == (pb.STAGE_FINAL, 2)
    assert list(server.client().player_records()) == []


def test_nor_do_those_of_a_simulation_that_seated_them_as_people_as_0_1_0_did(host):
    bots = bot_match("grave-yard", {}, ships=1, turns=1, seed=1)
    match = MatchOfPeople(bots.local.game.created.setup, bots.entrants, seed=1)
    match.play()
    assert host.import_game(b"".join(match.local.export())).standings().stage == pb.STAGE_FINAL
    assert list(host.player_records()) == []
