import re

from tests.cli.playing import BLUE, REF, overrule, run_to, tried


def test_the_board_shows_the_edges_the_ships_and_their_bearings(salvage):
    told = salvage("board")
    assert told.index("North: Red's edge") < told.index("A<") < told.index("1<")
    assert told.index("1<") < told.index("C^") < told.index("South: Blue's edge")
    assert re.search(r"Derelict 1 +\(-15, 0\) +9 +8 +\d+\? +2.0 +6 +AP/FP", told)
    assert re.search(r"Anvil +Red +\(-15, 2\) +9 +8 +24 +7/7", told)
    assert "A column is 2 MU." in told
    assert re.search(r"Derelict 1 .* \? ", salvage(f"board {BLUE}"))
    assert re.search(r"Derelict 6 .* 4.0 +6", salvage("board --from mule --no-map"))
    near = salvage("board --around 6")
    assert "A<" in near
    assert "edge" not in near
    assert 'Did you mean "Anvil"?' in salvage.refusal("board --from Anvl")
    salvage("export yard.starledger")
    assert "Brand" in salvage("board yard.starledger --at T1")


def test_closed_sheets_and_cloaks_are_shown_only_to_their_owner(placed):
    ships = "Moonraker --name Anvil", "Beachcomber --name Brand"
    cli = placed(*ships, "--ruling sheets=closed", Anvil="200,10 6 4", Brand="200,-10 12 0")
    assert "Moonraker" in cli("board")
    assert "Moonraker" not in cli(f"board {BLUE}") + cli(f"board --ship Anvil {BLUE}")
    cli("order plot --cloak 2")
    cli(f"prompt {BLUE}")
    assert tried(cli, f"plot --scan anvil {BLUE}")["plot"]["ships"][0]["scan"] == ["Anvil"]
    run_to(cli, "PLOT")
    assert "[secret] It is at (200, 6), course 6, velocity 4." in cli("board")
    assert "(200, 6)" not in cli(f"board {BLUE}")


def test_a_referee_overrides_and_forks(salvage):
    cli = salvage
    assert "takes no --hex" in cli.refusal(f"override Anvil --hex 2112 --reason Why {REF}")
    assert "as X,Y" in cli.refusal(f"override Anvil --to north --reason Why {REF}")
    overrule(cli, "Brand --destroy --dry-run")
    overrule(cli, "d2 --aboard Blue=2")
    overrule(cli, "Mule --lose drive")
    overrule(cli, "Mule --restore drive --damage 1")
    codes = cli.json(f"fork {REF}")["seat_codes"]
    cli(f"join {codes['Blue']} {BLUE}")
    told = cli(f"board {BLUE}")
    assert re.search(r"Derelict 2 +Blue", told)
    assert re.search(r"Mule +Red .* 5/6", told)
    assert "Out of action" not in told
    assert "Blue is to write orders for Brand" in cli(f"prompt {BLUE}")
