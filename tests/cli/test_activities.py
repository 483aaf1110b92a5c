import re
import shlex

from tests.cli.playing import BLUE, overrule, run_to, tried


def both(cli, red, blue="default"):
    """Red's order, and then Blue's. Returns what Blue is told."""
    cli("prompt")
    cli(f"order {red}")
    cli(f"prompt {BLUE}")
    return cli(f"order {blue} {BLUE}")


def examples_are_legal(cli, who=""):
    lines = re.findall(r"^  starledger (order .*)", cli(f"prompt --all {who}"), re.MULTILINE)
    for line in lines:
        cli(f"{line} --dry-run {who}")
    return {shlex.split(line)[1] for line in lines}


def test_a_ship_cloaks_and_another_casts_web(battle):
    cli = battle("Cutpurse --hex 2112 --facing D", "Heddle --hex 2118 --facing A")
    both(cli, "energy --speed 0 --cloak", "energy --speed 0")
    run_to(cli, "ACTIVITY")
    assert "Say what to switch" in cli.refusal("order switch")
    both(cli, "switch --cloak --drop 4,5 --no-fire-control")
    assert "web" in examples_are_legal(cli, BLUE)
    assert "--direction" in cli.refusal(f"order web --hex 2115 --length 2 {BLUE}")
    cli(f"order fire caster1 --more {BLUE}")
    told = cli.json(f"order web --hex 2115 --direction c --length 2 {BLUE}")
    assert told["order"]["fire"]["shots"] == []
    board = cli("board")
    assert re.search("fire control off, fading out, .*#4 and #5 dropped", board)
    assert "2115 2215, cast by Heddle" in board
    assert "& web" in board


def test_a_tractor_is_bid_for_and_a_ship_is_raided_and_boarded(battle, referee):
    cli = battle(
        "Architrave --name Anvil --hex 2112 --facing D",
        "Balestra --name Bolt --hex 2113 --facing A",
    )
    referee()
    overrule(cli, "Bolt --mark shield-1=30")
    both(cli, "energy --speed 0 --tractors 6 --transporters 0.6", "energy --speed 0")
    run_to(cli, "ACTIVITY")
    assert {"tractor", "board", "raid"} <= examples_are_legal(cli)
    assert "either --release" in cli.refusal("order tractor --release --break-free")
    assert "at least one" in cli.refusal("order board --parties 0")
    assert "which boxes" in cli.refusal("order raid Anvil")
    cli("order raid lab --more")
    assert re.search(r"raid lab on Bolt\nAnvil: board Bolt with 2", cli("order board --more"))
    told = both(cli, "tractor")
    assert "Anvil raids Bolt's lab" in told
    assert "to resist Anvil" in told
    assert "whole number" in cli.refusal(f"order bid lots {BLUE}")
    both(cli, "bid Anvil 3", "bid 0")
    board = cli("board --no-map")
    assert "holds Bolt (grip 1)" in board
    assert re.search(r"boarded by \d parties of Red's, held by Anvil", board)

    run_to(cli, "ACTIVITY")
    assert tried(cli, "tractor --release")["activity"]["grabs"][0]["grip"] == "GRIP_RELEASE"
    assert "break free of Anvil" in cli(f"prompt {BLUE}")
    assert "Bolt: break free" in cli(f"order tractor --break-free --dry-run {BLUE}")
    cli("pass --ask bid --until 3")
    cli(f"pass --until 3 {BLUE}")
    both(cli, "default")
    assert "it can --rotate" in cli("prompt")
    assert "bid 3 against Bolt rotate C" in cli("order bid 3 --rotate c --dry-run")


def test_shuttles_are_launched_identified_flown_and_landed(battle):
    cli = battle(
        "Architrave --name Anvil --hex 2112 --facing D",
        "Ichneumon --name Bolt --hex 2112 --facing A",
        "--fast-play --ruling energy-form=full",
    )
    both(cli, "energy --speed 0", "energy --speed 0 --shuttle shuttle1=scatter-pack")
    run_to(cli, "ACTIVITY", BLUE)
    sent = tried(cli, f"shuttle --at anvil --trigger 3 {BLUE}")["activity"]["craft_launches"][0]
    assert (sent["shuttle"], sent["target"], sent["trigger"]) == ("shuttle1", "Anvil", 3)
    assert "one craft at a time" in cli.refusal(f"order shuttle shuttle1 shuttle2 {BLUE}")
    assert "no target" in cli.refusal(f"order land {BLUE}")
    both(cli, "shuttle --speed 0 --facing C", "shuttle shuttle2 --speed 0")

    run_to(cli, "ACTIVITY")
    assert {"identify", "land"} <= examples_are_legal(cli)
    assert "no probe ready" in cli.refusal("order identify --at shuttle-2 --probe")
    assert "either --probe" in cli.refusal("order identify --labs 0")
    assert "Anvil: land shuttle-1" in cli("order land --dry-run")
    both(cli, "identify --labs 1")
    assert re.search(r"\^ +shuttle-2 .*from Bolt, \[secret\] identified, not seeking", cli("board"))
    assert "identified" not in cli(f"board {BLUE}")
    assert "phaser-3" in cli("board --ship shuttle-1")
    assert re.search("Shuttle bay +shuttle1 .scatter-pack, ready", cli(f"board --ship Bolt {BLUE}"))

    cli(f"pass {BLUE}")
    assert "shuttle-1 can fly at up to 3" in cli("pass")
    assert "no energy form" in cli.refusal("order energy shuttle-1 --speed 3 --hets 1")
    cli("order energy --speed 0 --more")
    both(cli, "energy Shuttle-1 --speed 3", "energy --speed 0")
    assert "shuttle-1 is now at speed 3" in cli("prompt")


def test_a_shuttle_turns_twice_and_a_ship_disengages(battle):
    cli = battle("Inkwell --hex 2102 --facing A", "Copybook --hex 2120", "--fast-play")
    both(cli, "energy --speed 6", "energy --speed 0")
    cli(f"pass {BLUE}")
    run_to(cli, "ACTIVITY")
    cli("order shuttle --facing D")
    cli("pass --ask move")
    assert "left then right" in cli("order move straight")
    assert 'found "left"' in cli.refusal("order move shuttle-1 left+left")
    told = cli("order move shuttle-1 left+then-left Inkwell disengage")
    assert "shuttle-1 moves to 2202" in told
    assert "Inkwell disengages" in told
