"""A pass that asks when it is needed."""

import pytest

from starledger import v1 as pb
from starledger.domain.hex.ships.weapon_kinds import KINDS
from tests.support.battle import armed, design, face_off

NEEDED = pb.Pass(when_needed=True)


def answer(battle, seat="Blue", **parts):
    battle.send(seat, order=pb.Order(prompt=battle.game.play.prompts[seat].id, **parts))


def stops(battle, **first):
    """Red passes, and Blue takes the default at each stop of turn 1."""
    battle.send("Blue", pass_until=NEEDED)
    battle.send("Red", pass_until=pb.Pass())
    found = []
    while battle.now.turn == 1:
        stop = battle.prompted("Blue")[0].passes["Blue"].stop
        found.append((battle.now.impulse, battle.question, stop.cause))
        answer(battle, **first)
        first = {}
    return found


def closing(*weapons, distance=12, **form):
    """At speed 8 Anvil moves on every fourth impulse."""
    battle = face_off(design(*weapons), distance=distance)
    battle.allocate(Anvil={"speed": 8, **form})
    return battle


FIRST_MOVE = "it is Anvil's first move"
BEGUN = (4, pb.QUESTION_MOVE, FIRST_MOVE)


def test_a_weapon_is_offered_once_at_each_firing_range():
    assert stops(closing("phaser-1", distance=10)) == [
        BEGUN,
        (8, pb.QUESTION_FIRE, "Brand is at range 8 from Anvil"),
        (24, pb.QUESTION_FIRE, "Brand is at range 4 from Anvil"),
        (32, pb.QUESTION_FIRE, "Brand is at range 2 from Anvil"),
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_a_ship_with_any_weapon_closes_to_the_end_of_the_turn(kind):
    battle = closing(f"{kind} FA", distance=10)
    assert BEGUN in stops(battle)
    assert battle.now.turn == 2


def test_a_web_caster_is_offered_as_a_fist():
    shot = (8, pb.QUESTION_FIRE, "Brand is at range 8 from Anvil")
    assert shot in stops(closing("web-caster FA", distance=10))


def test_the_stops_are_the_same_whether_or_not_the_weapon_is_armed():
    loaded = closing("disruptor FA", **armed("disruptor1"))
    empty = closing("disruptor FA")
    assert stops(loaded) == stops(empty)
    assert loaded.seen_by("Red") == empty.seen_by("Red")


@pytest.mark.parametrize("arming", [armed("disruptor1"), {}])
def test_only_its_own_seat_is_told_that_a_prompt_has_no_choice(arming):
    battle = closing("disruptor FA", **arming)
    battle.wait_for(pb.QUESTION_FIRE, "Anvil")
    assert battle.asked("Blue").no_choice == (not arming)
    assert not any(each.no_choice for each in battle.prompted("Red")[0].prompts)


def test_an_order_files_a_course_and_the_pass_stops_at_its_end():
    assert stops(closing(), file_plan=pb.Plan(text="head for 2017"))[:2] == [
        BEGUN,
        (16, pb.QUESTION_MOVE, "Anvil has reached 2017"),
    ]


def test_the_edge_stops_a_ship_that_has_no_course_to_keep_it_off():
    def causes(**first):
        battle = face_off(at="0130")
        battle.allocate(Anvil={"speed": 16})
        return {cause for _, _, cause in stops(battle, **first)}

    assert causes() == {FIRST_MOVE, "Anvil is near the edge"}
    assert causes(file_plan=pb.Plan(text="straight")) == {FIRST_MOVE}


def test_a_launch_a_drone_and_its_hit_each_stop_the_pass_once():
    battle = face_off(design("phaser-3"), design("rack-a"), distance=6)
    battle.allocate()
    battle.send("Blue", pass_until=NEEDED)
    battle.launch("Brand", "rack1", "Anvil", go=False)
    battle.send("Red", pass_until=pb.Pass())
    while battle.now.turn == 1:
        answer(battle)
    assert [cause for cause in battle.woken if not cause.startswith("it is")] == [
        f"Brand has launched {battle.drone}",
        "Brand is at range 6 from Anvil",  # It is stopped, and could turn on the spot.
        f"{battle.drone} is at range 4 from Anvil",
        f"{battle.drone} is at range 1 from Anvil",
        "Anvil has been hit",
    ]


def test_an_order_can_begin_a_pass_and_any_pass_says_why_it_asks():
    battle = closing()
    battle.send("Red", pass_until=pb.Pass(until=pb.GameTime(turn=3)))
    answer(battle, pass_until=pb.Pass(still_ask=[pb.QUESTION_MOVE]))
    assert battle.prompted("Blue")[0].passes["Blue"].stop.cause == "you chose to be asked this"
    answer(battle, pass_until=pb.Pass())
    assert battle.prompted("Red")[0].passes["Red"].stop.cause == "energy is always asked for"
