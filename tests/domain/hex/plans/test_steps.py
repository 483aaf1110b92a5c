"""When a step is done, and when it is dropped. At speed 16 a ship moves on even impulses."""

from starledger import v1 as pb
from tests.support.battle import armed, design
from tests.support.plans import by_post
from tests.support.table import refused

OVERLOADED = armed("photon1", load=pb.LOAD_OVERLOAD, overload="2")


def closing(plan, at="2010", form=None, **setup):
    """Anvil flies at Brand, which is stopped 10 hexes ahead."""
    anvil = design("phaser-1 FA", "phaser-1 RA", "photon FA", "photon FA")
    battle = by_post(anvil, at=at, **setup)
    battle.allocate(Anvil={"speed": 16} | (form or {}))
    battle.notes = battle.file("Blue", plan)
    return battle


def test_a_timed_step_is_done_on_its_impulse():
    battle = closing("4: slip left; 7: fire ph1 at Brand; 8: right")
    battle.run_to(1, 9)
    assert battle.track() == [
        (2, "2019", "A"),
        (4, "1919", "A"),
        (6, "1918", "A"),
        (8, "2017", "B"),
    ]
    assert battle.volleys() == [("1.7", "Brand", "ph1")]
    assert (battle.plan().text, battle.told()) == ("", [])


def test_an_illegal_move_is_dropped_in_the_words_of_its_rule_and_is_not_made_later():
    battle = closing("2: left; 4: left; 5: right; 1: het D")
    battle.run_to(1, 17)
    assert battle.told() == [
        '1.1 Anvil drops "1: het D". No high energy turn is made on the first impulse.',
        '1.4 Anvil drops "4: left". Anvil\'s turn mode is 4, and it has flown 1 straight. '
        "It can go straight, slip left or slip right.",
        '1.5 Anvil drops "5: right". At its speed, Anvil next moves on impulse 6.',
    ]
    assert battle.where("Anvil") == ("1216", "F")


def test_a_shot_is_dropped_though_its_seat_has_no_prompt_to_fire():
    battle = by_post(design("phaser-1 RA"))
    battle.allocate()
    battle.file("Blue", "2: fire ph1")
    battle.run_to(1, 5)
    assert "Brand is outside the RA arc of Anvil's ph1" in battle.told()[0]


def test_overloads_at_range_4_or_less_fire_as_the_range_comes_to_4():
    battle = closing("overloads at range 4 or less", form=OVERLOADED)
    battle.run_to(1, 17)
    assert battle.volleys() == [("1.12", "Brand", "photon1")]


def test_a_condition_that_held_already_does_not_fire_and_the_filing_says_so():
    battle = closing("fire ph1 within 12")
    assert battle.notes == [
        "The condition holds already for Brand, and counts only when it comes about anew. "
        'To act now, write "1: fire ph1".'
    ]
    battle.run_to(1, 9)
    assert battle.volleys() == []
    battle.override("Brand", hex="2001")
    battle.run_to(1, 17)
    assert battle.volleys() == [("1.14", "Brand", "ph1")]


def test_coming_into_arc_is_a_change():
    battle = closing("fire ph2 within 12")
    battle.run_to(1, 25)
    assert (battle.notes, battle.volleys()) == ([], [("1.22", "Brand", "ph2")])


def test_a_condition_counts_for_each_target_by_itself():
    battle = by_post(design("phaser-1"), at="2022", start=False)
    battle.place("Green", "Cinder", design(), "2012").allocate(Anvil={"speed": 16})
    battle.file("Blue", "fire ph1 within 6")
    battle.run_to(1, 9)
    assert battle.volleys() == [("1.4", "Cinder", "ph1")]


def test_a_conditional_step_that_is_illegal_when_it_comes_about_never_fires_later():
    plan = "fire photon1 within 9"
    battle = closing(plan, form=OVERLOADED)
    battle.run_to(1, 5)
    assert "Brand is at range 9, and Anvil's photon1 fires as overload" in battle.told()[0]
    (note,) = battle.file("Blue", plan.upper())
    assert note.startswith('"fire photon1 within 9" was dropped at 1.2, and is not tried again.')
    battle.override("Brand", hex="2001")
    battle.run_to(2)
    assert battle.volleys() == []


def test_filing_again_does_not_repeat_what_is_done_or_forget_what_is_not():
    plan = "2: fire ph1; fire photons within 7"
    battle = closing(plan, form=armed("photon1"))
    battle.run_to(1, 5)
    assert battle.file("Blue", plan) == ['"2: fire ph1" was done at 1.2, and is not tried again.']
    battle.run_to(1, 9)
    assert battle.volleys() == [("1.2", "Brand", "ph1"), ("1.6", "Brand", "photon1")]


def test_of_two_like_steps_the_one_that_is_still_to_come_is_kept():
    battle = closing("left; left")
    battle.run_to(1, 5)
    assert battle.plan().text == "Anvil:\n  left"
    assert battle.file("Blue", battle.plan().text) == []
    battle.run_to(1, 21)
    assert battle.where("Anvil")[1] == "E"


def test_a_step_with_no_time_or_condition_is_done_at_the_first_chance():
    """While Anvil faces F, Brand is outside its FA arc."""
    battle = closing("2: left; right; from 7: fire ph1")
    battle.run_to(1, 21)
    assert [(impulse, facing) for impulse, _, facing in battle.track()][3:5] == [
        (8, "F"),
        (10, "A"),
    ]
    assert (battle.where("Anvil")[1], battle.volleys()) == ("A", [("1.10", "Brand", "ph1")])


def test_a_range_on_a_timed_step_is_a_limit():
    battle = closing("4: fire ph1 within 7")
    battle.run_to(1, 17)
    assert battle.told() == ['1.4 Anvil drops "4: fire ph1 within 7". Brand is at range 8.']


def test_steps_that_want_one_weapon_or_one_move_go_in_order():
    battle = closing("4: fire ph1; 4: fire ph1 low-power; 4: slip left; 4: slip right")
    battle.run_to(1, 5)
    assert [shot.kind for shot in battle.events("fired")[0].shots] == ["phaser-1"]
    assert battle.where("Anvil") == ("1919", "A")
    assert ["slip right" in battle.told()[0], "low-power" in battle.told()[1]] == [True, True]


def test_a_step_that_is_refused_takes_no_energy_from_the_next():
    battle = by_post(design("disruptor RA", "disruptor FA", boxes={"battery": 2}), at="2015")
    battle.allocate(Anvil=armed("disruptor1", "disruptor2"))
    battle.file("Blue", "1: fire disruptor1 overloaded; 1: fire disruptor2 overloaded")
    battle.run_to(1, 5)
    assert battle.volleys() == [("1.1", "Brand", "disruptor2")]


def test_a_step_whose_target_is_gone_is_dropped_at_once():
    battle = by_post(design("phaser-1"), start=False)
    battle.place("Green", "Cinder", design(), "3012").allocate()
    battle.file("Blue", "pursue Brand; 20: fire ph1 at Brand; flee; break within 2 of Brand")
    battle.override("Brand", remove=pb.REMOVAL_DISENGAGED)
    assert [note.endswith("Brand has left play.") for note in battle.told()] == [True] * 3
    assert battle.plan().text == "Anvil:\n  flee"


def test_a_step_whose_ship_is_captured_is_dropped_at_once():
    battle = by_post(start=False).place("Blue", "Bolt", design(), "3012").start()
    battle.file("Blue", "Bolt: pursue")
    battle.override("Bolt", captor="Red")
    assert battle.told() == ['1.1 Bolt drops "pursue". Bolt is Red\'s now.']


def test_a_seat_with_two_ships_says_which():
    battle = by_post(start=False).place("Blue", "Bolt", design(), "3012").start()
    with refused("BAD_VALUE", "Line 1: Say which ship, Anvil or Bolt"):
        battle.file("Blue", "pursue")


def test_at_a_new_turn_only_what_stands_is_left():
    battle = closing(
        "flee; from 9: pursue; defend; from 30: always fire ph1; tractor within 0 of Brand;"
        "raise shield 1; break at 3",
        at="4001",
    )
    battle.run_to(2)
    assert battle.plan().text == "Anvil:\n  pursue\n  defend\n  always fire ph1\nbreak at 3"


def test_an_always_step_fires_whenever_it_can():
    battle = by_post(design("phaser-3"), at="2018")
    battle.allocate()
    battle.file("Blue", "from 30: always fire phasers within 2")
    battle.run_to(2, 9)
    assert [time for time, _, _ in battle.volleys()] == ["1.30", "2.6"]


def test_a_plan_for_another_turn_or_a_past_impulse_is_refused():
    battle = closing("")
    battle.run_to(1, 5)
    with refused("IMPOSSIBLE", "The plan is for turn 2, and it is turn 1."):
        battle.file("Blue", "turn 2; pursue")
    with refused("BAD_VALUE", "too late to do that on impulse 4. The next chance is on impulse 5."):
        battle.file("Blue", "4: fire ph1")
