import pytest

from starledger import v1 as pb
from tests.support.battle import design, face_off, two_dice, under_way
from tests.support.table import refused


def with_a_drone():
    battle = face_off(design("rack-a", "phaser-1"))
    battle.allocate()
    battle.launch("Anvil", "rack1", "Brand")
    return battle


def test_an_override_places_and_turns_a_unit():
    battle = with_a_drone()
    battle.override("anvil", hex="0505", facing="c")
    battle.override("drone-1", hex="2012")
    assert (battle.where("Anvil"), battle.where("drone-1")) == (("0505", "C"), ("2012", "A"))


def test_an_override_sets_a_speed_for_the_rest_of_the_turn():
    battle = under_way(speed=4, speed_changes=[{"impulse": 20, "speed": 8}])
    battle.run_to(1, 17)
    battle.override("Anvil", speed=16)
    battle.run_to(2)
    assert battle.where("Anvil") == ("2010", "A")


def test_an_override_marks_and_restores_boxes():
    battle = face_off(design("phaser-1", "phaser-1"))
    battle.override("Anvil", boxes={"shield-2": 7, "lab": 3, "ph1": 1})
    battle.override("Anvil", boxes={"shield-2": -2, "lab": -1, "ph1": -1, "ph2": 1})
    anvil = battle["Anvil"]
    assert (battle.marked("Anvil")[1], anvil.left("lab")) == (5, 2)
    assert [weapon.name for weapon in anvil.weapons] == ["ph1"]


def test_an_override_deals_damage_by_the_usual_rules_to_a_players_credit():
    battle = under_way(design(boxes={"battery": 0}), general_reinforcement=4)
    battle.set_dice(*two_dice(8))
    battle.override("Anvil", damage=2 + 20 + 1, shield=3, by="red")
    hit = battle.events("hit")[0]
    assert (hit.shields, battle.lost, hit.attackers[0].player) == (20, ["aft-hull"], "Red")


def test_an_override_with_no_shield_deals_internals():
    battle = under_way(general_reinforcement=4)
    battle.internals("Anvil", 6, 8)
    assert (battle.lost, battle.marked("Anvil")) == (["forward-hull", "aft-hull"], [0] * 6)


@pytest.mark.parametrize(
    ("removal", "fact", "blasts"),
    [(pb.REMOVAL_DESTROYED, "destroyed", 1), (pb.REMOVAL_DISENGAGED, "disengage", 0)],
)
def test_an_override_takes_a_ship_off_the_map(removal, fact, blasts):
    battle = face_off()
    battle.override("Brand", remove=removal)
    assert [each.ship for each in battle.events(fact)] == ["Brand"]
    assert ("Brand" in battle, len(battle.events("exploded"))) == (False, blasts)


def test_an_override_harms_or_removes_a_seeking_weapon():
    battle = with_a_drone()
    battle.override("drone-1", damage=3)
    assert battle["drone-1"].looks.damage == 3
    battle.override("drone-1", remove=pb.REMOVAL_DESTROYED)
    assert "drone-1" not in battle


def test_after_an_override_sealed_orders_are_void_and_the_prompt_is_asked_again():
    battle = face_off(design("phaser-1"), design("phaser-1"))
    battle.allocate()
    battle.fire("Anvil", "ph1", "Brand", go=False)
    battle.override("Brand", hex="2015")
    assert (battle.question, battle.asked("Blue").prompt.answered) == (pb.QUESTION_FIRE, False)
    battle.go()
    assert not battle.events("fired")


@pytest.mark.parametrize(
    ("unit", "change", "reason", "saying"),
    [
        ("Anvil", {}, "BAD_VALUE", "changes nothing"),
        ("Ghost", {"speed": 1}, "ILLEGAL_ORDER", "That is Anvil, Brand or drone-1."),
        ("Anvil", {"hex": "4331"}, "BAD_VALUE", "from 0101 to 4230"),
        ("Anvil", {"facing": "G"}, "BAD_VALUE", "a letter from A to F"),
        ("Anvil", {"speed": 32}, "BAD_VALUE", "from 0 to 31"),
        ("Anvil", {"boxes": {"labs": 1}}, "BAD_VALUE", 'Did you mean "lab"?'),
        ("Anvil", {"boxes": {"lab": 5}}, "IMPOSSIBLE", "4 can be marked and 0 restored"),
        ("Anvil", {"boxes": {"sensor": 6}}, "IMPOSSIBLE", "5 can be marked"),
        ("Anvil", {"damage": 5, "shield": 7}, "BAD_VALUE", "on shield 1 to 6 or none"),
        ("Anvil", {"damage": 5, "by": "Gold"}, "BAD_VALUE", "Blue and Red do."),
        ("Anvil", {"captor": "Blue"}, "IMPOSSIBLE", "on Blue's side already"),
        ("drone-1", {"speed": 4}, "BAD_VALUE", "is not a ship, so it takes no speed"),
    ],
)
def test_an_override_that_cannot_be_made_is_refused(unit, change, reason, saying):
    battle = with_a_drone()
    with refused(reason, saying):
        battle.override(unit, **change)
