import re

from tests.cli.playing import BLUE, asked, run_to, tried

SHOPS = "--shops 2015,2215,2415,2615,2815,3015"
ONE_DESIGN = f"--pile Architrave --no-catalogue {SHOPS}"


def table_of_two(cli, options=""):
    code = cli.json(f"new --refereed --fast-play --as Red {options}")["invitation_code"]
    cli(f"join {code} Blue {BLUE}")


def test_two_commands_start_a_game_against_bots_and_each_order_waits_for_them(online):
    assert "The server plays Bot1." in online("new --as Red --bots 1 --fast-play")
    assert "Bot2" in online("add-bot")
    assert "Seated: Red, Bot1 and Bot2" in online("board")
    online("balance Red --smallest dd --largest DD --navy ostrand")
    assert re.search("Red drew (Lintel|Mullion)", online("start"))
    assert "Red is to allocate energy for Anvil" in online("order ready --name Anvil")
    assert "Red" in online.json("order default")["waiting_for"]
    assert online.json("enough")["stage"] != "STAGE_PLAYING"


def test_the_host_lays_out_the_arena_and_the_table_demands_a_redraw(online):
    table_of_two(online, "--ruling redraws=yes")
    terrain = "--terrain heat=1010:1 --terrain drag=1010+1210:0 --extra-terrain dust"
    assert "order redraw berth-" in online(f"start {terrain} {ONE_DESIGN}")
    assert "Say which draw" in online.refusal("order redraw Red")
    online("order redraw blue")
    online(f"prompt {BLUE}")
    assert online(f"order default {BLUE}").count("Blue draws Architrave") == 1

    board = online("board")
    assert re.search(r"\? berth-\d: comes in at \d{4}, Red's Architrave", board)
    assert "$ shop-1: 2015." in board
    assert '$ Chop Shop   ? a ship to come   ~ heat   = drag   " dust' in board
    assert "Flagship" in online("board --ship berth-1")
    online("prompt")
    assert 'or "Flagship"' in online.refusal("order ready --refit Gilding")
    online("order ready architrave --refit flagship --facing b --name Anvil")
    online(f"order ready {BLUE}")
    near = online("board --around 3")
    assert re.search(r"Anvil +Red +\d{4} B", near)
    assert len(near) < len(board)
    assert "--around takes 2" in online.refusal("board --around 0")


def test_a_ship_meets_the_barrier_and_a_shop_and_blows_itself_up(online, referee):
    table_of_two(online)
    referee()
    online(f"start --no-terrain {ONE_DESIGN}")
    online("order ready --name Anvil")
    online(f"prompt {BLUE}")
    online(f"order ready --name Bolt {BLUE}")
    online(f"order energy --speed 0 {BLUE}")
    online(f"pass {BLUE}")
    online("prompt")
    online("order energy --speed 20")
    activities = online("prompt")
    assert "self-destruct" in activities
    assert len(activities.splitlines()) <= 7
    assert tried(online, "self-destruct")["activity"]["self_destructs"] == ["Anvil"]

    online("override Anvil --hex 2016 --facing A --reason Test --profile ref")
    run_to(online, "MOVE")
    assert "to 2015 facing A: shop-1" in online("prompt")
    online("override Anvil --hex 2101 --reason Test --profile ref")
    assert re.search("bounce left +hits the barrier", online("prompt"))
    assert '"left" or "right"' in online.refusal("order move straight --at-barrier back")
    assert "barrier surrounds" in online.refusal("order move disengage")
    online("order move straight --at-barrier left")
    assert re.search("Anvil +Red +2101 F", online("board --no-map"))


def test_players_agree_to_end_leave_and_come_back(online):
    table_of_two(online)
    online(f"start --no-terrain {ONE_DESIGN}")
    online("enough")
    assert "Red has had enough" in online("board --no-map")
    assert "wants to play on" in online("enough --cancel")
    assert "has not left" in online.refusal(f"retire --cancel {BLUE}")
    assert "Blue has left" in online(f"retire {BLUE}")
    assert not asked(online, BLUE)
    assert "Blue joins" in online(f"retire --cancel {BLUE}")


def test_a_bad_set_up_is_refused_with_its_cause(online):
    assert "room for 0 to 23" in online.refusal("new --as Red --bots 24")
    assert online.json("games --mine")["games"] == []
    table_of_two(online)
    online.refuses(
        {
            "start --terrain heat": "KIND=HEX",
            "start --terrain lava=1010": "nebula or radiation",
            "start --terrain heat=1010:wide": "whole number",
            "start --no-terrain --extra-terrain dust": "no terrain",
            "start --shops 1010": "6 to 10",
            "start --no-catalogue": "designs of your own",
            "start --pile nowhere.toml": "Cannot read",
            "balance Red --smallest huge": "The classes are",
            f"add-bot {BLUE}": "Only a host",
            "muster Inkwell": "drawn and not chosen",
            "enough": "not started",
        }
    )


def test_a_game_in_play_is_not_called_damaged_for_lacking_what_a_deep_check_needs(online):
    table_of_two(online)
    online("start")
    online("export game")
    result = online.attempt("verify --deep game")
    assert (result.status, result.out, "needs every secret" in result.err) == (1, "", True)
    assert "verifies" in online("verify game")
