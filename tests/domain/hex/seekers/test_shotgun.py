import pytest

from starledger import v1 as pb
from tests.support.battle import Skirmish, armed, design, face_off
from tests.support.plans import PlannedSkirmish
from tests.support.refereed import illegal

SHOTGUN = armed("plasma1", load=pb.LOAD_SHOTGUN)
FOES = {"Brand": "2016", "Cinder": "2318", "Dross": "1718", "Ember": "2024"}
"""Ember is astern, and the rest are within 5 hexes ahead."""


def surrounded(kind=Skirmish):
    """Anvil's R is armed as a shotgun, and its F is ready."""
    battle = kind().place("Blue", "Anvil", design("plasma-r FP", "plasma-f FP", "rack-a"), "2020")
    for name, at in FOES.items():
        battle.place("Red", name, design(), at, "D")
    battle.start().allocate(Anvil=SHOTGUN)
    return battle


def launches(*targets, weapon="plasma1", **how):
    return [pb.SeekerLaunch(ship="Anvil", weapon=weapon, target=each, **how) for each in targets]


def struck(battle):
    return sorted((each.target, each.damage) for each in battle.events("seeker_struck"))


@pytest.mark.parametrize(("kind", "cost", "torpedoes"), [("r", 10, 5), ("s", 8, 3), ("g", 6, 2)])
def test_a_shotgun_costs_double_on_its_last_turn_and_cannot_be_held(kind, cost, torpedoes):
    battle = face_off(design(f"plasma-{kind} FP"), impulses=16)
    if kind != "r":
        with illegal("arming", "can be armed as standard."):
            battle.allocate(Anvil=SHOTGUN)
        for form in ({}, armed("plasma1"), armed("plasma1")):
            battle.allocate(Anvil=form)
    battle.allocate(Anvil=SHOTGUN)
    assert battle.spent("Anvil")["plasma1 (shotgun)"] == str(cost)
    assert [each.torpedoes for each in battle.offered("Blue").launches] == [torpedoes, 0]
    battle.wait_for(pb.QUESTION_ENERGY)
    assert "plasma1" not in battle["Anvil"].stores.charges


def test_a_shotgun_leaves_as_type_fs_with_one_facing_and_the_rest_are_lost():
    battle = surrounded()
    battle.act("Anvil", launches=launches("Brand", "Cinder"))
    assert [battle.where(f"plasma-{n}") for n in (1, 2)] == [("2020", "A")] * 2
    with illegal("plasma", "is not armed"):
        battle.launch("Anvil", "plasma1", "Dross")
    battle.run_to(1, 8)
    assert struck(battle) == [("Brand", 20), ("Cinder", 20)]


@pytest.mark.parametrize(
    ("order", "rule", "cause"),
    [
        (launches("Brand", "Brand"), "shotgun", "each takes a different target"),
        (launches("Brand", "Ember"), "launch", "outside the FP arc"),
        (launches("Brand") + launches("Cinder", facing="B"), "shotgun", "which is A"),
        (launches("Brand") + launches("Dross", weapon="plasma2"), "shotgun", "no other tube"),
        (launches("Dross", weapon="plasma2") + launches("Brand"), "shotgun", "no other tube"),
        (launches("Brand") + launches("Dross", pseudo=True), "launch", "only once"),
    ],
)
def test_what_cannot_go_with_a_shotgun(order, rule, cause):
    with illegal(rule, cause):
        surrounded().act("Anvil", launches=order)


def test_a_type_g_shotgun_has_no_third_torpedo():
    battle = Skirmish(impulses=16).place("Blue", "Anvil", design("plasma-g FP"), "2020")
    for name, at in FOES.items():
        battle.place("Red", name, design(), at)
    for form in ({}, armed("plasma1"), armed("plasma1"), SHOTGUN):
        battle.start().allocate(Anvil=form)
    with illegal("shotgun", "has 2 torpedoes"):
        battle.act("Anvil", launches=launches("Brand", "Cinder", "Dross"))


def test_a_drone_can_go_with_a_shotgun():
    battle = surrounded()
    battle.act("Anvil", launches=launches("Brand") + launches("Ember", weapon="rack1"))
    assert len(battle.battle_view.seekers) == 2


def test_with_simple_details_there_is_no_shotgun():
    with illegal("arming", "standard, delayed or enveloping"):
        face_off(design("plasma-r FP"), details="simple").allocate(Anvil=SHOTGUN)


@pytest.mark.parametrize(
    ("plan", "targets"),
    [
        ("launch plasma1", ["Brand", "Cinder", "Dross"]),
        ("1 launch plasma1 at Dross; 1 launch plasma1 at Brand", ["Brand", "Dross"]),
    ],
)
def test_a_plan_names_each_target_of_a_shotgun_or_spreads_it(plan, targets):
    battle = surrounded(PlannedSkirmish)
    battle.file("Blue", plan)
    battle.run_to(2)
    assert [target for target, _ in struck(battle)] == targets


def test_a_plan_that_launches_all_plasma_prefers_the_shotgun():
    battle = PlannedSkirmish().place("Blue", "Anvil", design("plasma-f FP", "plasma-r FP"), "2020")
    for name, at in FOES.items():
        battle.place("Red", name, design(), at)
    battle.start().allocate(Anvil=armed("plasma2", load=pb.LOAD_SHOTGUN))
    battle.file("Blue", "1: launch plasma")
    battle.run_to(2)
    assert len(struck(battle)) == 3
