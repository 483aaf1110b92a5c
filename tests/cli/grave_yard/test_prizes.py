import re

from tests.cli.playing import BLUE, overrule, run_to, tried


def test_a_prize_is_boarded_woken_and_taken_back_from(salvage):
    cli = salvage
    assert "Derelict 1's sheet is secret. Sensors show a mass of" in cli("board --ship d1")
    assert cli.json("board --ship d1")["design"] is None
    run_to(cli, "BOARDING")
    assert "Anvil can send up to 3 to Derelict 1 (empty)." in cli("prompt")
    assert "(boarding)" in cli.refusal("order board Anvil --at d5")
    assert "Red takes Derelict 1" in cli("order board --at d1")
    assert "Aboard: 1 of Red's. Waking row 1: nothing works until turn 4." in cli("board")
    assert "Hull" in cli("board --ship 'derelict 1'")

    run_to(cli, "BOARDING")
    assert (
        tried(cli, "board Anvil --at d1")["boarding"]["crossings"][0]["parties"] == 1
    )  # One guards.
    assert "(prize-crew)" in cli.refusal("order board d1 --at Anvil")
    assert tried(cli, "board d1 --at Anvil --abandon")["boarding"]["crossings"][0]["abandon"]
    cli("pass --until 30")
    cli("order default")
    run_to(cli, "PLOT", BLUE)
    cli(f"order default {BLUE}")
    assert "Waking row 3: it may use half thrust" in cli("board --no-map")
    assert "Home is 24.0 MU away, on course 12." in cli("prompt")
    [written] = tried(cli, "plot Derelict 1 -1")["plot"]["ships"]
    assert (written["ship"], written["move"]) == ("Derelict 1", "-1")


def test_a_tug_tows_and_lets_go(salvage):
    cli = salvage
    overrule(cli, "Mule --to 15,2")
    cli("pass --until 30")
    for order, news in (
        ("-", "To tow Derelict 6, with --tow d6: straight on"),
        ("--tow d6", "It can also --release"),
    ):
        run_to(cli, "PLOT")
        cli(f"order plot Mule {order}")
        run_to(cli, "PLOT", BLUE)
        cli(f"order default {BLUE}")
        assert news in re.sub(r"--scan \S+ or ", "", cli("prompt"))
    assert "Towed by Mule." in cli("board")
    assert tried(cli, "plot Mule --release")["plot"]["ships"][0]["release"]
