"""The fighters in each kind of file, and what a ship from one is worth."""

import json

import pytest

from starledger.common.refusal import Refusal
from starledger.domain.thrust.ships.system_words import described
from starledger.formats.thrust_file import read_thrust_file, write_thrust_file
from tests.support.ship_files import managed
from tests.support.yard import Yard, alongside

HULL = 90 + 2 * 20 + 2 * 18
CARRIER = HULL + 27
PRICES = {"interceptor": 18, "attack": 24, "long-range": 24, "heavy": 30, "torpedo": 36}


def read(document):
    text = document if isinstance(document, str) else json.dumps(document)
    [design], notices = read_thrust_file(text.encode())
    return design, [each.removeprefix('Ship "Skua": ') for each in notices]


def own(line):
    return f'name = "Skua"\nmass = 90\nhull = 20\nthrust = 4\nsystems = ["{line}"]'


def built(**fighters):
    systems = [{"name": "drive", "thrust": 4}, {"name": "hangar"}]
    ship = {"name": "Skua", "mass": 90, "hull": {"points": 20}}
    return ship | {"systems": systems, "fighters": [fighters]}


def carrying(kind, **changes):
    loadout = {"fighters": [{"hangar": "h", "type": kind}]}
    return managed({"uid": "h", "type": "hangar"}, default_loadout=loadout, **changes)


def printed(points):
    return {"source": {"kind": "catalog", "npv_book": points}}


@pytest.mark.parametrize(("kind", "price"), PRICES.items())
def test_each_type_at_the_fleet_books_price(kind, price):
    for file in (own(f"hangar {kind}"), carrying(kind.replace("-", "_"))):
        design, notices = read(file)
        assert described(design.systems[0]) == f"hangar fighters 6 {kind}"
        assert (design.points, notices) == (CARRIER + price, [])


@pytest.mark.parametrize(
    ("fighters", "played", "price"),
    [
        ({"type": "interceptor"}, "interceptor", 18),
        ({"type": "torpedo", "mods": ["heavy", "fast"]}, "fast heavy torpedo", 36 + 18 + 6),
        ({"type": "attack", "mods": ["longRange", "longRange"]}, "long-range attack", 24 + 6),
    ],
)
def test_the_builder_has_a_type_and_modifications_at_its_own_prices(fighters, played, price):
    design, notices = read(built(**fighters))
    assert described(design.systems[0]) == f"hangar fighters 6 {played}"
    assert (design.points, notices) == (CARRIER + price, [])


def test_what_is_known_of_strange_fighters_is_played():
    design, notices = read(built(type="graser", mods=["heavy"]))
    assert (design.systems[0].fighter_types, design.systems[0].label) == (["heavy"], "graser")
    assert notices[0] == 'Its "graser" fighters are played as heavy ones.'


def test_our_own_types_add_up_and_read_back():
    design, _ = read(own("hangar Torpedo heavy fighters 3 fast"))
    assert described(design.systems[0]) == "hangar fighters 3 fast heavy torpedo"
    assert design.points == CARRIER + (36 + 12 + 6) // 2
    assert read(write_thrust_file([design]))[0] == design


def test_a_label_is_not_a_type():
    design, _ = read(own("hangar: torpedo"))
    assert (design.systems[0].fighter_types, design.points) == ([], CARRIER + 18)


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (own("hangar attack torpedo"), "only one of interceptor, attack and torpedo"),
        (own("hangar bomber"), '"long-range", "heavy"'),
        (own("pds heavy"), "no option of pds"),
        (managed(**printed(10_001)), "source, npv_book: It must be from 0 to 10,000"),
        (managed(**printed("lots")), "source, npv_book: It must be a whole number"),
        (managed(ruleset="ft2", hull_boxes=0), "second-edition design"),
    ],
)
def test_refusals(file, message):
    with pytest.raises(Refusal, match=message):
        read(file)


@pytest.mark.parametrize(
    ("file", "points", "said"),
    [
        (managed(**printed(HULL)), HULL, []),
        (managed(**printed(0)), HULL, []),
        (managed(**printed(522)), 522, ["It is played at the file's 522 points, but costs 166."]),
        (
            carrying("heavy", **printed(CARRIER)),
            CARRIER,
            ["The file's 193 points leave out 30 for its fighters."],
        ),
    ],
)
def test_a_fleet_manager_ship_keeps_the_points_of_its_book(file, points, said):
    design, notices = read(file)
    assert (design.points, notices) == (points, said)


def test_a_tender_bay_is_a_hold_of_half_as_much_again_at_three_points_a_mass():
    design, notices = read(managed({"type": "tender_bay", "capacity": 5}))
    assert described(design.systems[0]) == "hold mass 8"
    assert (design.points, notices) == (HULL + 24, [])


def exported(flown, *designs):
    fleet = {"name": "Reds", "ships": [{"design_id": each} for each in flown]}
    return {"kind": "FTFleet", "fleet": fleet, "designs": designs}


def test_an_exported_fleet_says_which_ships_it_leaves_out():
    assert read(exported(["mine"], managed(id="mine")))[1] == []
    assert read(exported(["mine", "fb:tern", "mine"], managed(id="mine")))[1] == [
        'The fleet\'s file has no design for "fb:tern". Export each as a design.',
        "Each design is read once, however many of the fleet's ships have it.",
    ]
    with pytest.raises(Refusal, match='no design for "fb:tern"'):
        read(exported(["fb:tern"]))


def strange():
    return read(managed({"type": "stinger"}, **printed(522)))


def test_systems_that_are_not_known_are_paid_for():
    design, notices = strange()
    assert design.points == 522
    assert notices[1].endswith("522 points, but costs 166 without what is not known.")


def test_the_files_points_are_what_its_loss_costs():
    yard, _ = alongside(anvil=strange()[0])
    yard.override("Anvil", destroy=True)
    assert yard.awards == [("South", "loss", -522)]


def test_the_files_points_are_its_worth_as_a_prize():
    yard, prize = alongside(sheet=strange()[0])
    yard.board("Anvil", prize)
    yard.put(prize, (0, -23), 6, 4)
    yard.next_turn()
    assert yard.awards == [("South", "prize", 522)]


def test_the_files_points_count_towards_the_limit():
    yard = Yard(**{"points-limit": 500})
    with pytest.raises(Refusal, match="522"):
        yard.place("South", "Anvil", strange()[0])
