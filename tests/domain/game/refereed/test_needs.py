"""A pass that asks when it is needed."""

import pytest

from starledger import v1 as pb
from starledger.domain.game.narration.play_by_play import woken_told
from starledger.domain.hex.ships.weapon_kinds import KINDS
from tests.support.arena import meeting
from tests.support.battle import Skirmish, armed, design, face_off, prepared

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


STEER = "time to check your course"
BEGUN = (4, pb.QUESTION_MOVE, STEER)


def test_a_weapon_is_offered_once_at_each_firing_range():
    assert [each for each in stops(closing("phaser-1", distance=10)) if STEER not in each] == [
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


def test_a_ship_is_steered_once_in_every_8_impulses_wherever_its_course_ends():
    drawn, plain = closing(), closing()
    expected = [(impulse, pb.QUESTION_MOVE, STEER) for impulse in (4, 12, 20, 28)]
    assert stops(drawn, file_plan=pb.Plan(text="head for 2017; straight")) == expected
    assert stops(plain, file_plan=pb.Plan(text="straight")) == expected
    assert drawn.seen_by("Red") == plain.seen_by("Red")


@pytest.mark.parametrize("plan", ["", "straight"])
def test_the_edge_stops_a_ship_once_whether_or_not_a_course_keeps_it_off(plan):
    battle = face_off(at="0130")
    battle.allocate(Anvil={"speed": 28})
    causes = [cause for _, _, cause in stops(battle, file_plan=pb.Plan(text=plan))]
    assert sum("Anvil is near the edge" in cause for cause in causes) == 1


def test_a_stop_does_not_show_that_a_plan_is_about_to_slip_into_a_shop():
    arena = meeting(at="4030", shops=["2119"])
    arena.allocate(Anvil={"speed": 8})
    assert stops(arena, file_plan=pb.Plan(text="8: slip right")) == [BEGUN]
    assert "Anvil" not in arena


def test_a_shop_that_is_dead_ahead_stops_a_ship():
    arena = meeting(at="4030", shops=["2018"])
    arena.allocate(Anvil={"speed": 8})
    assert stops(arena)[1] == (8, pb.QUESTION_MOVE, "shop-1 is dead ahead of Anvil")


def test_a_drone_stops_a_pass_only_when_it_can_be_foiled_or_shot_and_its_hit_does_not():
    battle = face_off(design("phaser-3"), design("rack-a"), distance=6)
    battle.allocate(Anvil=prepared(pb.MISSION_WEASEL))
    battle.run_to(2)
    battle.allocate(Anvil=prepared(pb.MISSION_WEASEL))
    battle.send("Blue", pass_until=NEEDED)
    battle.launch("Brand", "rack1", "Anvil", go=False)
    battle.send("Red", pass_until=pb.Pass())
    while battle.now.turn == 2:
        answer(battle)
    assert [cause for cause in battle.woken if not cause.startswith("it is")] == [
        "Brand is at range 6 from Anvil",  # It is stopped, and could turn on the spot.
        f"{battle.drone} is at range 4 from Anvil",  # To turn,
        f"{battle.drone} is at range 4 from Anvil",  # and to launch its weasel.
        f"{battle.drone} is at range 1 from Anvil",
    ]
    assert battle.events("seeker_struck")


def test_internal_damage_stops_a_pass_at_the_next_move_and_no_sooner():
    battle = face_off(design(boxes={"battery": 0}), design("phaser-1"), distance=7)
    battle.override("Anvil", boxes={"shield-1": 30})
    battle.allocate(Anvil={"speed": 8})
    battle.run_to(1, 5)
    battle.wait_for(pb.QUESTION_FIRE, "Brand")
    battle.send("Blue", pass_until=NEEDED)
    battle.fire("Brand", "ph1", "Anvil", dice=[1], go=False)
    battle.send("Red", pass_until=pb.Pass())
    hurt = "Anvil has taken internal damage"
    assert (battle.now.impulse, battle.question) == (8, pb.QUESTION_MOVE)
    assert battle.woken[-1].startswith(hurt)
    assert f"The pass will stop: {hurt}" in map(woken_told, wakings(battle))


def wakings(battle):
    return [event.woken for event, _ in battle._record() if event.HasField("woken")]


def open_to_boarding(transporters=2, batteries=2):
    anvil = design(boxes={"transporter": transporters, "battery": batteries})
    battle = face_off(anvil, distance=6)
    battle.override("Brand", boxes={"shield-1": 30})
    return battle


def test_a_ship_with_no_transporters_is_not_stopped_to_board():
    battle = open_to_boarding(transporters=0)
    battle.allocate(Anvil={"speed": 8})
    assert pb.QUESTION_ACTIVITY not in [question for _, question, _ in stops(battle)]


def test_a_ship_with_no_energy_to_board_stops_all_the_same_and_only_its_own_seat_knows():
    able, unable = open_to_boarding(batteries=0), open_to_boarding(batteries=0)
    able.allocate(Anvil={"speed": 8, "transporters": "1"})
    unable.allocate(Anvil={"speed": 8})
    assert (4, pb.QUESTION_ACTIVITY, "Brand is open to boarding") in stops(able)
    stops(unable)
    assert "Brand is open to boarding" not in unable.woken
    assert sum(each.goes_on.stop.needless for each in wakings(unable)) == 1
    assert able.seen_by("Red") == unable.seen_by("Red")


def test_ships_that_stop_for_one_target_give_one_cause():
    battle = Skirmish().place("Red", "Brand", design(), "2011", "D")
    for name, place in (("Anvil", "2020"), ("Axe", "2120")):
        battle.place("Blue", name, design("phaser-1", "phaser-1"), place)
    battle.start().allocate(Anvil={"speed": 8}, Axe={"speed": 8})
    assert stops(battle)[:2] == [BEGUN, (4, pb.QUESTION_FIRE, "Brand is at range 8 from Anvil")]


def test_an_order_can_begin_a_pass_and_any_pass_says_why_it_asks():
    battle = closing()
    battle.send("Red", pass_until=pb.Pass(until=pb.GameTime(turn=3)))
    answer(battle, pass_until=pb.Pass(still_ask=[pb.QUESTION_MOVE]))
    assert battle.prompted("Blue")[0].passes["Blue"].stop.cause == "you chose to be asked this"
    answer(battle, pass_until=pb.Pass())
    assert battle.prompted("Red")[0].passes["Red"].stop.cause == "energy is always asked for"
