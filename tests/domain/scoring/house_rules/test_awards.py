from decimal import Decimal

import pytest

from starledger.app.offline.files import score_sheet
from starledger.client.facts import capture, chop, custom, destroyed, fighter, hit, join, launch
from starledger.domain.scoring.standings import ranks
from tests.support.programs import EXAMPLES
from tests.support.table import Table, refused, totals

SAMPLES = EXAMPLES / "house-rules"
DELIVER = '[happenings.deliver]\nnumbers = ["crates"]\n'


def award(on="hit", points=10, **keys):
    lines = "".join(f"{key} = {value}\n" for key, value in keys.items())
    return f'[[awards]]\nrule = "H1"\non = "{on}"\npoints = {points}\n{lines}'


def scored(sheet, rules):
    text = (SAMPLES / rules).read_text()
    return score_sheet(sheet.read_bytes(), "Sheet", {}, rules=text).score()


def test_the_convoy_raid_gives_its_worked_result_with_its_arithmetic():
    score = scored(SAMPLES / "convoy.csv", "convoy.toml")
    assert totals(score.standings) == {"Blue": 7 + 12, "Red": 45 - Decimal("30.5")}
    loss = score.awards[-1]
    assert (loss.award.rule, loss.award.points) == ("C3", "-30.5")
    assert all(part in loss.explanation for part in ("Ship lost", "61", "-0.5"))


def test_tuesdays_rules_give_theirs():
    score = scored(EXAMPLES / "club-night.csv", "tuesday.toml")
    assert totals(score.standings) == {"Blue": 111, "Red": 102, "Gold": 71, "Green": 65}


def test_amounts_are_exact(battle):
    table = battle(award(points=0.1, per='"shields"'))
    assert table.report(hit("Anvil", "Blue", shields=3)) == [("Blue", "H1", Decimal("0.3"))]


@pytest.mark.parametrize("attacker", ["", "Red"])
def test_a_hit_by_nobody_or_on_ones_own_ship_earns_no_player_anything(battle, attacker):
    table = battle(award(once='"game"'))
    assert table.report(hit("Anvil", attacker, shields=3)) == []
    assert table.report(hit("Anvil", "Blue", shields=3)) == [("Blue", "H1", 10)]


def test_nor_does_a_hit_on_a_team_mate(battle):
    table = battle("sides = true\n" + award())
    table.report(join("Red", side="North"), join("Blue", side="North"), join("Gold", side="South"))
    assert table.report(hit("Anvil", "Blue", shields=3)) == []
    assert table.report(hit("Anvil", "Gold", shields=3)) == [("Gold", "H1", 10)]


@pytest.mark.parametrize(
    ("to", "paid"),
    [
        ("player", ["Gold"]),
        ("owner", ["Red"]),
        ("controller", ["Blue"]),
        ("enemies", ["Blue", "Gold"]),
    ],
)
def test_who_is_paid_for_the_loss_of_a_prize(battle, to, paid):
    table = battle(award("destroyed", to=f'"{to}"'))
    table.report(capture("Blue", "Anvil"), hit("Anvil", "Gold", internals=1))
    assert table.report(destroyed("Anvil")) == [(name, "H1", 10) for name in paid]


def test_a_ship_that_is_shot_to_pieces_is_destroyed_once(battle):
    table = battle(award("destroyed", 1, per='"bpv"'))
    assert table.report(hit("Anvil", "Blue", internals=30)) == [("Blue", "H1", 140)]
    assert table.report(destroyed("Anvil")) == []


def test_only_boxes_that_the_ship_had_count(battle):
    table = battle(award(points=1, per='"internals"'))
    assert table.points(hit("Anvil", "Blue", internals=45)) == 30


@pytest.mark.parametrize(
    ("once", "paid"),
    [("game", [10, 0, 0, 0]), ("player", [10, 0, 10, 0]), ("ship", [10, 0, 0, 10])],
)
def test_once(battle, once, paid):
    table = battle(award(once=f'"{once}"'))
    volleys = [("Anvil", "Blue"), ("Anvil", "Blue"), ("Anvil", "Gold"), ("Cinder", "Blue")]
    assert [table.points(hit(*each, shields=1)) for each in volleys] == paid


def test_at_least_needs_every_number(battle):
    table = battle(award(at_least="{ internals = 2, bpv = 135 }"))
    assert table.points(hit("Anvil", "Blue", internals=1)) == 0
    assert table.points(hit("Bishop", "Red", internals=2)) == 0
    assert table.points(hit("Cinder", "Red", internals=2)) == 10


def test_a_shared_volley_is_split_by_damage_and_a_flat_award_needs_a_share(battle):
    volley = hit("Anvil", {"Blue": 9, "Gold": 1}, shields=9, internals=1)
    each = battle(award(points=1, per='"shields"')).report(volley)
    assert each == [("Blue", "H1", 8), ("Gold", "H1", 1)]
    assert battle(award(at_least="{ internals = 1 }")).report(volley) == [("Blue", "H1", 10)]


def test_a_value_goes_through_the_size_chart_and_an_award_can_be_switched_off(battle):
    chart = '[size]\nclasses = ["Small", "Large"]\nup_to = [135]\nfactors = [[1, 0.5], [3, 1]]'
    table = battle(f'off = ["tough-guy"]\n[values]\ninternal = 2.5\n{chart}', "spring-cleaning")
    assert table.points(hit("Anvil", "Blue", internals=2)) == 2 * Decimal("2.5") * 3
    assert table.points(hit("Bishop", "Red", shields=4)) == 4 * Decimal("0.5")
    assert table.report(chop("Anvil")) == []


def test_a_games_own_choice_outranks_the_file(battle):
    table = battle(
        "[values]\nfighter = 5", "spring-cleaning", fighter=7, small_craft="unmultiplied"
    )
    assert table.points(fighter("Gold")) == 7


def test_the_fewest_points_can_win(battle):
    table = battle('wins = "fewest"\n' + award(to='"owner"'))
    table.report(hit("Anvil", "Blue", shields=1), hit("Anvil", shields=1), hit("Bishop", shields=1))
    assert [each.name for each in ranks(table.game)] == ["Gold", "Blue", "Red"]


def test_a_turn_is_as_long_as_the_file_says(battle):
    table = battle("impulses = 8")
    table.report(launch("Red", "Dart", 50), at=(1, 8))
    with refused("BAD_VALUE", "8"):
        table.report(launch("Red", "Eel", 50), at=(1, 9))


@pytest.mark.parametrize(
    ("fact", "saying"),
    [
        (custom("delivr", "Red", crates=1), "deliver"),
        (custom("deliver", "Red", crate=1), "crates"),
        (custom("deliver", crates=1), "player is missing"),
        (custom("deliver", "Red", crates=-1), "crates"),
        (custom("deliver", "Red", crates="many"), "wrong kind"),
        (custom("hit", "Red"), "hit"),
        (chop("Anvil"), "chop"),
    ],
)
def test_a_fact_must_fit_its_form(battle, fact, saying):
    with refused("BAD_VALUE", saying):
        battle(DELIVER).report(fact)


def test_a_side_is_spelled_as_the_file_has_it(battle):
    table = battle('sides = ["North", "South"]')
    table.report(join("Red", side="north"))
    assert table.game.card.player("Red").side == "North"


def test_an_award_may_cite_a_rule_that_the_scenario_cites_too():
    rules = f'name = "Ours"\nextends = "spring-cleaning"\n{award().replace("H1", "SG.511")}'
    sheet = (
        b"turn,event,player,ship,bpv,shields\n1,launch,Red,A,90\n,launch,Blue,B,90\n,hit,Red,B,,4"
    )
    usual, ours = score_sheet(sheet, "Sheet", {}, rules=rules).score().awards
    assert "4 x 1 = 4 basic" in usual.explanation
    assert "a flat 10" in ours.explanation


def test_in_a_fleet_battle_a_ship_that_loses_its_last_box_is_destroyed(battle):
    table = battle("table = true\n" + award("destroyed"), "fleet-battle")
    paid = table.report(hit("Anvil", "Blue", internals=35))
    shares = [(name, "destroyed-share", 140) for name in ("Blue", "Gold")]
    assert paid == [*shares, ("Blue", "H1", 10)]
    assert table.report(hit("Anvil", "Gold", internals=2), destroyed("Anvil")) == []


@pytest.mark.parametrize(
    ("keys", "paid"),
    [
        ({}, {"Red": 10, "Gold": 10, "Green": 10}),
        ({"per": '"shields"'}, {"Red": 60, "Gold": 60, "Green": 40}),
        ({"per": '"shields"', "to": '"enemies"'}, {"Red": 100, "Gold": 100, "Green": 100}),
        ({"to": '"owner"'}, {"Blue": 10, "Grey": 10}),
    ],
)
def test_in_a_fleet_battle_an_award_goes_to_the_whole_side_once(keys, paid):
    table = Table(rules=f'name = "Ours"\nextends = "fleet-battle"\ntable = true\n{award(**keys)}')
    sides = {"Red": "North", "Gold": "North", "Blue": "South", "Grey": "South", "Green": "West"}
    table.report(*(join(name, side=side) for name, side in sides.items()))
    table.report(launch("Blue", "Bishop", 130))
    awards = table.report(hit("Bishop", {"Red": 2, "Gold": 4, "Green": 4}, shields=10))
    assert sorted(awards) == sorted((name, "H1", points) for name, points in paid.items())


def test_in_a_fleet_battle_a_newcomers_award_goes_to_their_side_too():
    table = Table(rules=f'name = "Ours"\nextends = "fleet-battle"\ntable = true\n{award("join")}')
    assert table.report(join("Red", side="North")) == [("Red", "H1", 10)]
    assert sorted(table.report(join("Gold", side="North"))) == [
        ("Gold", "H1", 10),
        ("Red", "H1", 10),
    ]


def test_a_side_beside_a_launch_is_refused_unless_a_join_has_given_it():
    rules = 'name = "Ours"\nextends = "table"\nsides = true'
    sheet = b"turn,event,player,side,ship,bpv\n1,join,Red,North\n,launch,Red,north,Anvil,90\n"
    assert score_sheet(sheet, "Sheet", {}, rules=rules).game.card.player("Red").side == "North"
    with refused("BAD_SHEET") as caught:
        score_sheet(sheet + b",launch,Gold,North,Dart,30", "Sheet", {}, rules=rules)
    assert [(each.row, each.field) for each in caught.value.problems] == [(4, "side")]
