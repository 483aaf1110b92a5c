import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.thrust.narration.events import tell
from starledger.domain.thrust.ships.shipyard import checked_design
from tests.support.yard import design, duel, hangar, hulk

MORALE = {"fighter-morale": "yes"}


def launched(types, brand=None, craft=6, **rulings):
    """Anvil's Group-1 has Brand 5 MU dead ahead."""
    yard = duel(design(hangar(types, craft)), brand or hulk(), distance=5, **rulings)
    yard.plot("Anvil", launch=["hangar-1"])
    return yard


def met(ours, theirs, **rulings):
    """Anvil's and Brand's groups, 5 MU apart. Returns the yard and their names."""
    yard = duel(design(hangar(ours)), design(hangar(theirs)), distance=5, **rulings)
    yard.plot("Anvil", launch=["hangar-1"], go=False)
    yard.plot("Brand", launch=["hangar-1"])
    names = {each.ship: each.target for each in yard.events("group_launched")}
    return yard, names["Anvil"], names["Brand"]


def told(yard, kind):
    return [tell(pb.Event(thrust={kind: each})) for each in yard.events(kind)]


@pytest.mark.parametrize(
    ("ours", "theirs", "by_face"),
    [
        ("", "", [0, 0, 0, 1, 1, 2]),
        ("interceptor", "", [0, 0, 1, 1, 2, 2]),
        ("attack", "", [0, 0, 0, 0, 0, 1]),
        ("torpedo", "", [0, 0, 0, 0, 0, 1]),
        ("", "heavy", [0, 0, 0, 0, 1, 2]),
        ("interceptor", "heavy", [0, 0, 0, 1, 2, 2]),
    ],
)
def test_each_type_has_its_own_dice_in_a_dogfight(ours, theirs, by_face):
    yard, group, foe = met(ours, theirs, rerolls="no")
    for face in range(1, 7):
        yard.sortie(group, foe, dice=[face] + [1] * 11)
        yard.next_turn()
        if yard[foe].is_gone:
            break
    assert [each.amount for each in yard.events("defended") if each.ship == group] == by_face


def test_interceptors_cannot_attack_ships():
    yard = launched("interceptor")
    [options] = yard.offered("South", pb.QUESTION_SORTIES).groups
    assert (options.targets, options.dogfights_only) == ([], True)
    with yard.refuses("fighter-types", "is of interceptors"):
        yard.sortie("Group-1", "Brand")
    assert told(yard, "group_launched") == [
        "Anvil launches Group-1, 6 strong, of interceptor fighters"
    ]


@pytest.mark.parametrize(("screens", "damage"), [(0, 1 + 1 + 2 + 2), (1, 1 + 2 + 2), (2, 3)])
def test_attack_fighters_add_one_against_ships_and_reroll_only_a_true_six(screens, damage):
    yard = launched("attack", hulk(*["screen"] * screens))
    yard.sortie("Group-1", "Brand", dice=[1, 2, 3, 4, 5, 6, 3])
    assert yard.scored == [damage + 1]


def test_long_range_fighters_have_nine_endurance():
    assert launched("long-range").group("Group-1").endurance == 9


def test_a_four_from_point_defence_does_nothing_to_heavy_fighters():
    yard = launched("heavy", hulk("pds", "pds", "pds"))
    yard.sortie("Group-1", "Brand")
    yard.defend("Brand", "pds-1 pds-2 pds-3", "Group-1", dice=[4, 5, 6, 4, 1, 1, 1])
    assert yard.group("Group-1").craft == 6 - 1 - 2


def test_each_torpedo_of_four_or_more_does_its_face_through_screens_and_half_on_armour():
    yard = launched("torpedo", hulk("screen", "screen", armour=20))
    yard.sortie("Group-1", "Brand", dice=[1, 2, 3, 4, 5, 6])
    assert yard.marked("Brand") == (2 + 3 + 3, 2 + 2 + 3)
    assert told(yard, "shot") == ["Group-1 hits Brand for 15, with its torpedoes"]


def test_torpedo_fighters_attack_a_ship_once_in_a_game_even_if_they_land():
    yard = launched("torpedo")
    yard.sortie("Group-1", "Brand", dice=[1] * 6)
    with yard.refuses("fighter-types", "has fired its torpedoes"):
        yard.sortie("Group-1", "Brand")
    yard.sortie("Group-1", land="Anvil")
    assert yard["Anvil"].condition.disarmed == ["hangar-1"]
    yard.plot("Anvil", launch=["hangar-1"])
    with yard.refuses("fighter-types", "has fired its torpedoes"):
        yard.sortie("Group-2", "Brand")
    assert yard["Anvil"].condition.disarmed == []


def test_by_default_point_defence_takes_torpedo_fighters_first():
    yard = duel(design(hangar(), hangar("torpedo")), hulk("pds"), distance=5)
    yard.plot("Anvil", launch=["hangar-1", "hangar-2"])
    sorties = [pb.Sortie(group=group, target="Brand") for group in ("Group-1", "Group-2")]
    yard.answer(pb.QUESTION_SORTIES, "Group-1", sorties=pb.Sorties(groups=sorties))
    yard.next_turn()
    assert [each.target for each in yard.events("defended")] == ["Group-2"]


def test_a_dogfight_spends_no_torpedoes():
    yard, group, foe = met("torpedo", "")
    yard.sortie(group, foe, dice=[1] * 12)
    yard.sortie(group, "Brand", dice=[4, 1, 1, 1, 1, 1])
    assert yard.scored == [4]


def test_a_group_lands_only_in_a_hangar_for_its_type():
    yard = duel(design(hangar("heavy"), hangar("attack")))
    yard.plot("Anvil", launch=["hangar-1", "hangar-2"])
    yard.sortie("Group-2", land="Anvil")
    assert dict(yard["Anvil"].condition.spent) == {"hangar-1": 6, "hangar-2": 0}


def test_fighters_that_only_have_a_types_name_for_a_label_are_standard():
    """That is how earlier releases imported them."""
    labelled = pb.ThrustSystem(kind="hangar", rating=6, label="torpedo")
    yard = duel(design(labelled), hulk(), distance=5)
    yard.plot("Anvil", launch=["hangar-1"])
    assert yard.group("Group-1") == pb.FighterGroup(craft=6, endurance=6, fresh=True)
    yard.sortie("Group-1", "Brand", dice=[4, 5, 1, 1, 1, 1])
    assert yard.scored == [2]


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (hangar("bomber"), '"bomber" is not a type of fighter'),
        (hangar("attack interceptor"), "only one of"),
        (hangar("heavy " * 7), "The number of types"),
        (pb.ThrustSystem(kind="pds", fighter_types=["heavy"]), "only for hangar"),
    ],
)
def test_a_design_with_impossible_fighters_is_refused(system, message):
    with pytest.raises(Refusal, match=message):
        checked_design(design(system))


def thinned(**rulings):
    """Group-1 has 4 of its 6 left."""
    yard = launched("", **rulings)
    yard.override("Group-1", damage=2)
    return yard


def test_morale_is_not_rolled_unless_the_host_asks_for_it():
    yard = thinned()
    yard.sortie("Group-1", "Brand", dice=[5, 1, 1, 1])
    assert (yard.scored, yard.events("morale_rolled")) == ([1], [])


def test_a_group_that_has_lost_nobody_needs_no_morale_roll():
    yard = launched("", craft=2, **MORALE)
    yard.sortie("Group-1", "Brand", dice=[5, 1])
    assert (yard.scored, yard.events("morale_rolled")) == ([1], [])


def test_a_die_above_its_numbers_calls_an_attack_off_at_no_cost():
    yard = thinned(**MORALE)
    yard.sortie("Group-1", "Brand", dice=[5])
    assert (yard.scored, yard.group("Group-1").endurance) == ([], 6)
    yard.sortie("Group-1", "Brand", dice=[4, 5, 1, 1, 1])
    assert (yard.scored, yard.group("Group-1").endurance) == ([1], 5)
    assert told(yard, "morale_rolled") == [
        "Group-1 calls off its attack on Brand",
        "Group-1 keeps its nerve",
    ]


def test_three_failures_running_send_a_group_home_for_good():
    yard = thinned(**MORALE)
    for dice in ([6], [6], [1] * 5, [6], [6]):
        yard.sortie("Group-1", "Brand", dice=dice)
    assert "Group-1" in yard
    yard.sortie("Group-1", "Brand", dice=[6])
    assert ("Group-1" in yard, yard["Anvil"].condition.spent["hangar-1"]) == (False, 6)
    assert told(yard, "spent") == ["Group-1 has lost its nerve, and goes home for good"]


def test_a_group_that_calls_off_its_attack_still_fires_back():
    yard, group, foe = met("", "", **MORALE)
    yard.override(group, damage=5)
    yard.sortie(group, "Brand", go=False)
    yard.sortie(foe, group, dice=[2, *[1] * 6, 4])
    assert yard.group(foe).craft == 5
