from starledger import v1 as pb
from tests.support.yard import alongside, design, duel, hulk

GHOST = design("cloak", "beam 2", "firecon", "ecm", "hangar 6")
GUNS = hulk("beam 3", "firecon")


def test_a_marker_stays_until_the_last_cloaked_move_and_then_the_ship_may_fire():
    yard = duel(GHOST, hulk(), distance=20)
    yard.plot("Anvil", "+3", cloak=3)
    yard.plot("Anvil", "+1")
    assert yard.where("Anvil") == (0, -20, 12, 0)
    yard.plot("Anvil", "-2")
    assert yard.where("Anvil") == (0, -11, 12, 2)
    yard.fire("Anvil", "beam-1", "Brand", dice=[4, 4])
    assert (yard.now.turn, yard.scored) == (4, [2])


def test_only_its_captain_knows_where_a_cloaked_ship_is():
    yard = duel(GHOST)
    yard.plot("Anvil", "+3", cloak=5)
    assert "y: -17" in yard.seen_by("South")
    assert "y: -17" not in yard.seen_by("North")
    assert "hideout" not in yard.seen_by("North")


def test_a_cloaked_ship_cannot_fire_or_be_fired_at():
    yard = duel(GHOST, GUNS)
    yard.plot("Anvil", cloak=3)
    assert (yard.now.turn, yard.rest_of_turn()) == (2, [pb.QUESTION_PLOT])


def test_a_salvo_does_not_find_a_cloaked_ship():
    yard = duel(GHOST, design("rack", "firecon"))
    yard.plot("Anvil", cloak=2)
    yard.aim("Brand", "rack-1", (0, -20))
    assert [each.cause for each in yard.events("spent")] == ["finds nothing to attack"]


def test_a_cloaked_ship_neither_boards_nor_is_boarded():
    yard = duel(GHOST, distance=2, course=12)
    yard.plot("Anvil", cloak=2)
    assert (yard.now.turn, yard.question) == (2, pb.QUESTION_PLOT)
    assert pb.QUESTION_BOARDING in yard.rest_of_turn()


def test_a_cloaked_ship_cannot_scan_jam_launch_or_tow():
    yard, derelict = alongside(anvil=GHOST, tug=True)
    for extra in ({"scan": [derelict]}, {"ecm": True}, {"tow": derelict}):
        with yard.refuses("cloak", "cannot scan, jam or tow"):
            yard.plot("Anvil", cloak=3, **extra)
    yard.plot("Anvil", cloak=3)
    for rule, extra in (
        ("sensors", {"scan": [derelict]}),
        ("ecm", {"ecm": True}),
        ("towing", {"tow": derelict}),
        ("orders", {"launch": ["hangar-1"]}),
        ("cloak", {"cloak": 1}),
    ):
        with yard.refuses(rule):
            yard.plot("Anvil", **extra)


def test_cloaking_takes_a_working_cloak_and_one_to_twenty_turns():
    yard = duel(GHOST)
    for turns in (-1, 21):
        with yard.refuses("cloak", "1 to 20 turns"):
            yard.plot("Anvil", cloak=turns)
    with yard.refuses("cloak", "Brand has no cloak"):
        yard.plot("Brand", cloak=1)


def test_a_ship_that_loses_its_cloak_is_seen_at_once():
    yard = duel(GHOST)
    yard.plot("Anvil", "+3", cloak=5)
    yard.set_dice(6, 1, 1, 1, 1, 1)
    yard.override("Anvil", damage=3)
    assert (yard.lost("Anvil"), yard.where("Anvil")) == (["cloak-1"], (0, -17, 12, 3))
