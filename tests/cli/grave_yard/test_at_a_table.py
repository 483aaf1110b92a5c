import pytest

from starledger.domain.scenarios.grave_yard.cards import CARDS


@pytest.fixture
def table(online):
    """Ann boards Hulk in turn 1, and Bea's tug has Cube in tow."""
    online("new Salvage --scenario grave-yard")
    for report in (
        "join Ann --side North",
        "join Abe --side North",
        "join Bea --side South",
        "launch Ann Anvil 150 --hull 24",
        "launch Bea Ox 60 --tug --mass 10 --thrust 6",
        "deal 2H Hulk --points 70 --thrust 5",
        "deal 6D Cube --points 90 --mass 20",
        "board Ann Hulk",
        "tow Ox Cube",
    ):
        online(f"report {report}")
    return online


def ships(cli, options=""):
    return {ship["name"]: ship for ship in cli.json(f"fleet {options}")["ships"]}


def test_the_clock_moves_a_turn_at_a_time_and_prizes_wake_with_it(table):
    assert "The clock moves to T2." in table("clock next")
    table("clock t4")
    assert table("clock") == "T4\n"
    assert "Hulk may use half thrust" in table("fleet")
    assert "Next turn: full thrust, 1 screen" in table("ship hulk")
    assert ships(table)["Ox"]["status"]["now"]["thrust"] == 2
    assert ships(table, "--at T2")["Hulk"]["status"]["now"]["row"] == 1
    assert "1 -> 3" in table("diff T2")
    assert "no impulses" in table.refusal("clock 4.2")
    assert "T2 for a turn alone" in table.refusal("clock 5")


def test_standings_give_the_sides_in_every_form(table, server):
    table("report retrieve Hulk")
    table("report retrieve Cube")
    table("report destroyed Ox")
    result = table.json("standings")
    assert result["winners"] == ["Ann", "Abe"]
    assert [(side["name"], side["total"], side["succeeded"]) for side in result["sides"]] == [
        ("North", 70, True),
        ("South", 30, True),
    ]
    assert table("standings --csv").splitlines()[-1] == "3,Abe,0,North,1,70,yes"
    assert "North 70" in table("games")
    assert "retrieved at T1" in table("fleet --all")
    assert "Ox takes Cube in tow" in table("history --ship Ox")
    table("end")
    wins = {record["name"]: record["wins"] for record in table.json("players")["records"]}
    assert wins == {"Ann": 1, "Abe": 1, "Bea": 0}


def test_a_disputed_game_forks_exports_verifies_and_replays(table):
    table("report retrieve Cube --at T3")
    assert "Bea held its tug, Ox" in table("explain Bea")
    table("dispute open insurance 'We agreed to it' --ruling insurance=on")
    table("dispute uphold --ruling insurance=on --add 'hull-damage Anvil 3 --at T2'")
    table("end")
    table("export night.starledger")
    assert "verifies" in table("verify night.starledger --deep")
    assert table.totals("replay night.starledger") == {"Bea": 90, "Ann": 37, "Abe": 0}
    assert table.totals("replay night.starledger --ruling insurance=off")["Ann"] == 0
    assert table.totals("replay night.starledger --at T2 --corrected")["Bea"] == 0
    table("fork --at T2 --corrected")
    assert (table("clock"), ships(table)["Cube"]["towed_by"]) == ("T2\n", "Ox")


def test_there_is_no_score_sheet(table):
    table("export night.starledger")
    for line in (
        "sheet night.starledger",
        "import examples/club-night.csv",
        "new --scenario grave-yard --sheet examples/club-night.csv",
    ):
        assert "no score sheets for Star Ship Grave Yard" in table.refusal(line)


def test_the_service_draws_cards_that_are_left_and_rolls_dice_that_verify(table):
    table("report retrieve Hulk")
    result = table.json("draw card")
    lots = next(e["event"] for e in result["receipt"]["entries"] if e["kind"] == "lots-drawn")
    assert set(CARDS) - set(lots["lots_drawn"]["choices"]) == {"2H", "6D"}
    card, *ship = result["drawn"]
    labels = CARDS[card].labels
    assert ship in ([[label] for label in labels] if len(labels) > 1 else [[]])
    dice = table.json("draw dice 3")["drawn"]
    assert (len(dice), set(dice) <= set("123456")) == (3, True)
    assert "1 to 20 dice" in table.refusal("draw dice 0")
    table("end")
    assert "verifies" in table("verify --deep")
