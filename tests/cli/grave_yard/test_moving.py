import re

from tests.cli.grave_yard.ships import piece
from tests.cli.playing import events, run_to, tried


def moves(cli, line):
    return {each["ship"]: each["move"] for each in tried(cli, f"plot {line}")["plot"]["ships"]}


def test_ships_enter_where_they_are_told(yard):
    cli = yard("Jackdaw Limpet --name Anvil --name Mule", "Mudlark")
    assert "from -36 in the west to 36" in cli("start")
    assert "within 36 MU" in cli.refusal("order enter Anvil -37")
    assert "Say which: Anvil or Mule" in cli.refusal("order enter 3")
    assert "a number of MU" in cli.refusal("order enter Anvil 1e9")
    cli("order enter Anvil -30.5 Mule 4")
    run_to(cli, "PLOT")
    assert [piece(cli, ship)["track"]["at"]["x"] for ship in ("Anvil", "Mule")] == [-30.5, 4]


def test_orders_are_written_as_players_write_them(salvage):
    for line, expected in {
        "Anvil P2+4": {"Anvil": "P2+4"},
        "anvil 8P2+4: 12": {"Anvil": "8P2+4: 12"},
        "Anvil +2,S1 Mule -2": {"Anvil": "+2,S1", "Mule": "-2"},
        "Anvil -2,S1 Mule -": {"Anvil": "-2,S1", "Mule": "-"},
        "Anvil --course 12 --velocity 5": {"Anvil": "S3-3"},
        "Anvil +1 --course 7": {"Anvil": "P2+1"},
    }.items():
        assert moves(salvage, line) == expected


def test_an_illegal_order_is_refused_with_its_rule_and_an_earlier_one_stands(salvage):
    salvage("order plot Anvil -1")
    before = events(salvage)
    salvage.refuses(
        {
            "plot Anvil P5+4": "takes 9 thrust, and Anvil has 8. (thrust)",
            "plot Anvil P5": "(turning)",
            "plot Anvil 7+1: 8": "is at velocity 8",
            "plot Anvil FTL": "(ftl)",
            "plot Anvil sideways": "is not an order",
            "plot Anvl P1": 'Did you mean "Anvil"?',
            "plot Brand P1": "is not one of Red's ships",
            "plot P1": "Say which: Anvil or Mule",
            "plot": "Write a move",
            "plot Anvil --clok 2": "no option --clok",
            "plot Anvil --cloak 2": "(cloak)",
            "plot Anvil --charge": "(wave-gun)",
            "plot Anvil --ecm": "(ecm)",
            "plot Anvil --launch all": "can launch now",
            "plot Anvil --tow d1": "Anvil is not a tug. (towing)",
            "plot Mule --release": "nothing in tow",
            "plot Anvil P1 --course 3": "Write a turn or give --course",
            "plot Anvil --course 13": "from 1 to 12",
            "plot Anvil - Mule - --ecm": "Options are for one ship",
            "fire all": "It is time to write orders. Use `order plot` or `order default`.",
            "energy --speed 3": "`order energy` is for hex games",
        },
        before="order",
    )
    assert events(salvage) == before
    assert "Anvil -1" in salvage("prompt")


def test_a_plot_shows_where_moves_end_and_what_they_match(salvage):
    told = salvage("prompt")
    assert "Anvil is at (-15, 2), course 9, velocity 8. Thrust 8, of which 4 may turn it." in told
    assert "-      to (-23, 2), course 9, velocity 8 (default)" in told
    assert "To board Derelict 1: straight on, " in told
    assert re.search(r"To match Derelict 6 for a tow: .*P1", told)
    assert "S1-7" in salvage("prompt --all")
    assert "S1-7" not in told
    told = salvage("order plot Anvil +3 --dry-run")
    assert "Anvil ends at (-26, 2), course 9, velocity 11." in told
    assert "Derelict 1 is then 3.6 MU off. For boarding it is 2 too fast." in told
    remarks = salvage.attempt("order plot Mule --tow d6 --dry-run").err
    assert "To tow Derelict 6, Mule ends 1.0 MU too far." in remarks


def test_a_move_off_the_table_is_pointed_out(placed):
    cli = placed("Jackdaw", "Mudlark", Jackdaw="0,20 12 6")
    assert "velocity 6: off by Red's edge" in cli("prompt")
    assert "off the table by Red's edge" in cli.attempt("order plot - --more").err
    assert "off the table" not in cli.attempt("order plot -2 --more").err
