import os
import re
import threading
from pathlib import Path

import pytest

from starledger import v1 as pb
from starledger.bots.captain import Captain
from starledger.cli.commands.local import bot
from starledger.cli.profile import Profile
from starledger.cli.systems.hex import hex_map
from starledger.client import Client, Game
from tests.cli.playing import BLUE, overrule


def stand_still(cli):
    cli("order energy --speed 0 --reinforce 2=3")
    cli(f"order energy --speed 0 {BLUE}")


@pytest.fixture
def game_of(online):
    """The current game of a profile, through the Python client."""
    clients, address = [], os.environ["STARLEDGER_SERVER"]

    def find(name):
        profile = Profile(name)
        clients.append(Client(address, profile.token(address)))
        return clients[-1].game(profile.game(address))

    yield find
    for each in clients:
        each.close()


def test_a_refusal_in_play_says_why(duel):
    duel.refuses(
        {
            "board --ship Anvl": 'Did you mean "Anvil"?',
            "pass --until soon": "TURN.IMPULSE",
            "pass --ask energy": "launch, fire, bid or redraw",
            "pass --range 9": "would end at once",
            "pass --cancel": "not passing",
            "defaults --reserve sometimes": "internals, always or never",
            "defaults --shield-ties 1,1": "named once",
            "defaults --for Blue": "Only a referee",
            "bot --for Blue": "Only a referee",
            "override Bolt --damage 5 --reason Spite --for Blue": "Only a referee",
            "override Bolt --destroy --disengage --reason Why": "either --destroy",
            "fork": "only somebody who sees all",
        }
    )


def test_a_table_game_has_no_board(online):
    online("new")
    for line in ("board", "prompt", "order default", "pass", "bot"):
        assert "A table game has no board" in online.refusal(line)


def test_even_columns_are_drawn_half_a_hex_lower_and_the_map_stops_at_its_edge():
    grid = pb.HexGrid(columns=42, rows=30, digits=2, even_columns_lower=True)
    marks = [("0101", "aC"), ("0201", "bF"), ("0301", "+A"), ("0301", "*A")]
    assert list(hex_map.draw(grid, marks)) == [
        "    01    03    05",
        "       02    04",
        "01  aC    ##    .",
        "       bF    .",
        "02  .     .     .",
        "       .     .",
        "03  .     .     .",
        "       .     .",
    ]
    other = pb.HexGrid(columns=2, rows=1, digits=1, even_columns_lower=False)
    assert list(hex_map.draw(other, [("11", "aC")])) == ["       2", "    1", "1      .", "    aC"]


def test_the_board_gives_ranges_and_shields_from_your_own_ship(duel, referee):
    referee()
    duel("override Bolt --facing B --mark shield-6=7 --reason Mines --profile ref")
    assert re.search(r"Bolt +Blue +2116 B +31 +30 26 20 20 20 19 +4 +#1 to #6", duel("board"))
    assert re.search(r"Anvil .* 4 +#6 to #1", duel(f"board {BLUE}"))
    assert "Ranges are from Bolt" in duel("board --from bolt --no-map --profile ref")
    assert "#6: 19 of 26" in duel("board --ship Bolt")


def test_secrets_are_shown_to_their_owner_alone_until_the_game_ends(duel):
    stand_still(duel)
    assert re.search("Reinforcement +3 on #2", duel("board --ship Anvil"))
    assert "Secret" not in duel(f"board --ship Anvil {BLUE}")
    assert duel.json(f"board --ship Anvil {BLUE}")["stores"] is None
    assert re.search(r"\[secret: Red\] 1.1 Anvil.* reinforcing #2 3", duel("history"))
    assert "secret: Red" not in duel(f"history {BLUE}")
    duel("end")
    assert "secret: Red" in duel(f"history {BLUE}")
    assert "The game has ended" in duel.refusal("order default")


def test_the_history_leaves_out_routine_unless_asked(duel):
    stand_still(duel)
    duel("pass --until .3")
    duel(f"pass --until .3 {BLUE}")
    for routine in ("Waiting for", "order is in", "The clock moves"):
        assert routine not in duel("history")
        assert routine in duel("history --all")
    assert "Waiting for" in duel("history --kind orders")
    assert "secret records" not in duel("history --all")
    assert "prompted" in [entry["kind"] for entry in duel.json("history")["entries"]]


def test_an_exported_board_needs_no_server(duel, monkeypatch):
    duel("order energy --speed 16")
    duel(f"order energy --speed 0 {BLUE}")
    duel("pass --until .6")
    duel(f"pass --until .6 {BLUE}")
    duel("export game")
    monkeypatch.setenv("STARLEDGER_SERVER", "unix:no-server")
    then = duel("board game --at 1.2")
    assert re.search("Anvil +Red +2113 D", then)
    assert "ended" not in then


def test_news_is_told_once_and_in_full_however_long(battle):
    places = " ".join(f"--hex {column:02}02" for column in range(1, 17))
    cli = battle(f"16xInkwell {places} --facing D", "Satchel --hex 4028", "--fast-play")
    cli("order default")
    cli(f"order energy --speed 0 {BLUE}")
    cli(f"pass {BLUE}")
    told = cli.json("pass --until 2")
    assert len(told["entries"]) > len(told["receipt"]["entries"])
    assert told["entries"][-1]["number"] == int(told["receipt"]["head"]["events"])
    assert cli.json("prompt")["entries"] == []
    assert cli(f"prompt {BLUE}").count(" moves to ") == 16


def test_a_pass_takes_every_condition_and_can_be_cancelled(duel):
    duel("pass --until 3 --range 1 --seeker-range 2 --launch --damage --ask fire,launch,bid")
    passing = duel.json("board")["passes"]["Red"]
    assert passing.pop("stop")["cause"] == "energy is always asked for"
    assert passing == {
        "until": {"turn": 3, "impulse": 1},
        "range": 1,
        "seeker_range": 2,
        "launch": True,
        "damage": True,
        "still_ask": ["QUESTION_ACTIVITY", "QUESTION_FIRE", "QUESTION_TRACTOR"],
        "cancel": False,
        "when_needed": False,
        "noticed": [],
    }
    assert "The pass stops: energy is always asked for." in duel("prompt")
    assert "Red stops passing" in duel("pass --cancel")


def test_defaults_change_one_at_a_time(duel):
    duel("defaults --lose-first phaser-3,lab --shield-ties 2,1")
    duel("defaults --reserve never --keep-reserve 2 --give-ground")
    assert duel.json("defaults") == {
        "lose_first": ["phaser-3", "lab"],
        "shield_ties": [2, 1],
        "reserve": "RESERVE_USE_NEVER",
        "keep_reserve": 2,
        "give_ground": True,
    }
    duel("defaults --reset")
    assert "the least valuable" in duel("defaults")


def test_waiting_ends_when_you_are_asked(duel, game_of, monkeypatch):
    blue, watch = game_of("blue"), Game.watch
    answer = threading.Thread(
        target=blue.order, args=[pb.Order(prompt=blue.board().prompts[0].prompt.id)]
    )

    def watch_and_answer(game, after):
        answer.start()
        return watch(game, after)

    monkeypatch.setattr(Game, "watch", watch_and_answer)
    told = duel("order energy --speed 9 --wait")
    answer.join()
    assert "Anvil is at speed 9" in told
    assert "Red is to launch or announce" in told


def test_the_bot_plays_a_game_out_though_a_prompt_goes_stale(battle, referee, game_of, monkeypatch):
    cli = battle("Inkwell", "Copybook", "--fast-play --turns 1")
    referee()
    red, umpire, captain, seen = game_of("default"), game_of("ref"), Captain(), []

    def overtaken_once(view, prompt):
        seen.append(prompt.prompt.question)
        if len(seen) == 1:
            umpire.override(pb.HexOverride(unit="Copybook", facing="F"), "A slip")
            stopped = pb.Allocation(forms=[pb.EnergyForm(ship="Inkwell")])
            red.order(pb.Order(prompt=red.board().prompts[0].prompt.id, energy=stopped))
            red.pass_until()
        return captain(view, prompt)

    monkeypatch.setattr(bot, "bot_for", lambda *_: overtaken_once)
    result = cli.json(f"bot {BLUE}")
    assert seen[:2] == [pb.QUESTION_ENERGY] * 2
    assert result["final"]


def test_the_bot_may_pass_and_takes_the_default_if_it_is_refused(battle, game_of, monkeypatch):
    cli = battle("Inkwell", "Copybook", "--fast-play --turns 1")
    cli("order energy --speed 0")
    game_of("default").pass_until()
    answers = iter([pb.Pass(range=-1)])
    monkeypatch.setattr(bot, "bot_for", lambda *_: lambda view, prompt: next(answers, pb.Pass()))
    result = cli.attempt(f"bot {BLUE}")
    assert "takes the default" in result.err
    assert "Final" in result.out
    assert "Blue is passing" in cli("history")


def test_a_fleet_battle_is_disputed_explained_and_forked(duel, referee):
    referee()
    assert "destroyed" in overrule(duel, "Bolt --destroy --dry-run")
    assert "Bolt disengages" in overrule(duel, "Bolt --disengage")
    assert "disengaged at 1.1" in duel("fleet --all")
    assert "Recorded by the server" in duel("explain Red")
    changes = duel.json("what-if --add 'crippled Anvil' --add 'disengage Anvil'")["players"]
    assert {each["name"]: each["after"] for each in changes} == {"Red": "36", "Blue": "68.5"}

    codes = duel.json("fork")["seat_codes"]
    duel(f"join {codes['Blue']} {BLUE}")
    assert "Blue is to allocate energy for Bolt" in duel(f"prompt {BLUE}")
    assert "For Red's seat:" in duel("fork --profile ref")


def test_an_archive_plays_on_at_another_server(duel, server, serve, tmp_path):
    duel("order energy --speed 7")
    game = duel.json("status")["game"]["game_id"]
    assert "no game" in duel.refusal(f"admin archive nosuch all --store {server.url}")
    database = server.url.removeprefix("sqlite:///")
    assert "would replace" in duel.refusal(f"admin archive {game} {database} --store {server.url}")
    duel(f"admin archive {game} all --store {server.url}")
    assert Path("all").stat().st_mode & 0o077 == 0

    there = f"--server {serve(f'sqlite:///{tmp_path}/other.sqlite', key='other.key').address}"
    duel(f"import all {there} --profile new-host")
    code = duel.json(f"invite --seat Blue {there} --profile new-host")["invitation_code"]
    duel(f"join {code} {there} {BLUE}")
    duel(f"prompt {there} {BLUE}")
    assert "Anvil is at speed 7" in duel(f"order default {there} {BLUE}")
