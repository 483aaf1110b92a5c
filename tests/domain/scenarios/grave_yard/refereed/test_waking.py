import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, boarded, design, hulk

FITTED = hulk(
    *["screen"] * 2,
    *["firecon"] * 7,
    *("beam 1", "pds", "rack", "wave-gun", "hangar 6", "sensors", "ecm", "cloak"),
    thrust=6,
)
ONE_ROUND = {"boarding-rounds": "one"}


def at_row(row, sheet=FITTED, card="AS", **rulings):
    """It was boarded in turn 1, so row n comes in turn 1 + n."""
    yard, prize = boarded(card, sheet, **rulings)
    yard.run_to(1 + row)
    return yard, prize


def plot_options(yard, prize):
    plots = yard.asked(yard[prize].seat).thrust.plots
    return next((each for each in plots if each.ship == prize), pb.PlotOptions())


@pytest.mark.parametrize(
    ("row", "thrust", "screens", "firecons", "weapons", "sensors", "cloak"),
    [
        (1, 0, 0, 0, False, False, False),
        (2, 0, 0, 0, False, False, False),
        (3, 3, 0, 0, False, False, False),
        (4, 6, 1, 1, True, False, False),
        (5, 6, 2, 2, True, False, False),
        (6, 6, 2, 3, True, True, False),
        (7, 6, 2, 4, True, True, True),
        (8, 6, 2, 5, True, True, True),
        (9, 6, 2, 6, True, True, True),
        (11, 6, 2, 7, True, True, True),
    ],
)
def test_each_row_of_the_waking_table(row, thrust, screens, firecons, weapons, sensors, cloak):
    yard, prize = at_row(row)
    options = plot_options(yard, prize)
    assert (options.thrust, options.charge, bool(options.cloak)) == (thrust, weapons, cloak)
    assert (options.ecm, bool(options.launch), bool(options.scans)) == (sensors,) * 3
    assert (yard[prize].screens, yard[prize].firecons) == (screens, firecons)
    yard.put("Brand", (-10, 0))
    asked = yard.rest_of_turn()
    assert (pb.QUESTION_MISSILES in asked, pb.QUESTION_BROADSIDE in asked) == (weapons, weapons)


def test_a_prize_is_refused_what_has_not_woken():
    yard, prize = at_row(2)
    with yard.refuses("thrust", f"{prize} has 0"):
        yard.answer(pb.QUESTION_PLOT, "Anvil", plot=pb.Plot(ships=[{"ship": prize, "move": "+1"}]))
    yard.next_turn()
    for rule, order in (
        ("thrust", {"move": "+4"}),
        ("turning", {"move": "P2"}),
        ("wave-gun", {"charge": True}),
        ("ecm", {"ecm": True}),
        ("cloak", {"cloak": 1}),
    ):
        with yard.refuses(rule):
            yard.plot(prize, **order)
    yard.plot(prize, "P1+2")
    assert yard.where(prize)[2:] == (8, 2)


@pytest.mark.parametrize(("thrust", "half"), [(5, 2), (1, 1), (0, 0)])
def test_half_thrust_is_rounded_down_but_a_working_drive_gives_one(thrust, half):
    assert plot_options(*at_row(3, design(thrust=thrust))).thrust == half


@pytest.mark.parametrize(("row", "damage"), [(3, [1, 2]), (4, [0, 2]), (5, [0, 1])])
def test_screens_come_up_one_at_a_time(row, damage):
    yard = Yard().place("South", "Anvil", at=(0, -2)).lay("AS", hulk("screen", "screen"))
    yard.place("North", "Brand", design("beam 1", "beam 1", "firecon"), (10, 0)).start()
    yard.board("Anvil", prize := yard.derelict("AS"))
    yard.run_to(1 + row)
    yard.fire("Brand", "beam-1 beam-2", prize, dice=[4, 6, 1])
    assert yard.scored == damage


@pytest.mark.parametrize(("row", "kills"), [(3, []), (4, [1])])
def test_point_defence_wakes_with_the_weapons(row, kills):
    yard = Yard().place("South", "Anvil", at=(0, -2)).lay("AS", hulk("pds"))
    yard.place("North", "Brand", design("rack", "firecon"), (10, 0)).start()
    yard.board("Anvil", yard.derelict("AS"))
    yard.run_to(1 + row)
    yard.aim("Brand", "rack-1", (0, 0), dice=[4])
    yard.next_turn()
    assert [each.amount for each in yard.events("defended")] == kills


def test_a_spare_screen_generator_wakes_at_row_six():
    yard, prize = at_row(5, design("screen", "screen", "screen"))
    yard.override(prize, lose=["screen-1"])
    assert yard[prize].screens == 1
    yard.repair(prize)
    assert yard[prize].screens == 2


def test_a_prize_crew_repairs_damage_while_the_rest_wakes():
    yard, prize = boarded(sheet=design("screen", damaged=["screen-1"]), parties=2)
    with yard.refuses("repairs", "has 2 damage control parties"):
        yard.repair(prize, {"screen-1": 3})
    for _ in range(4):
        yard.repair(prize, {"screen-1": 2}, dice=[4])
    assert (plot_options(yard, prize).thrust, yard[prize].screens) == (4, 0)
    yard.repair(prize, {"screen-1": 2}, dice=[5])
    assert yard[prize].screens == 1


def test_a_dormant_core_cannot_explode_until_row_three():
    yard, prize = boarded(sheet=design(damaged=["power-core"]))
    for _ in range(3):
        yard.repair(prize)
    assert (yard.now.turn, yard.events("core_news")) == (4, [])
    yard.repair(prize, dice=[5])
    assert (prize in yard, yard.awards) == (False, [])


@pytest.mark.parametrize(
    ("system", "holder", "thrust"), [("life-support", "", 0), ("bridge", "South", 4)]
)
def test_the_countdowns_of_a_dormant_ship_begin_at_row_three(system, holder, thrust):
    yard, prize = at_row(1, design())
    yard.set_dice(1)
    yard.override(prize, lose=[system])
    for _ in range(2):
        yard.repair(prize)
    assert (yard.now.turn, yard[prize].seat, yard.lost(prize)) == (4, "South", [system])
    yard.repair(prize)
    assert (yard[prize].seat, yard[prize].thrust()) == (holder, thrust)


def first_turn_with(yard, prize, thrust):
    while plot_options(yard, prize).thrust < thrust:
        yard.next_turn()
        assert not yard.game.ended
    return yard.now.turn


def raided(row, dice, **rulings):
    """North sends one factor against South's one. The attacker's die comes first."""
    yard, prize = at_row(row, design(), **rulings)
    yard.put("Brand", (0, 5))
    yard.board("Brand", prize, dice=dice)
    return yard, prize


def test_a_contest_before_row_three_starts_the_count_again():
    assert first_turn_with(*raided(2, [1, 2]), thrust=2) == 3 + 3


def test_a_contest_from_row_three_on_costs_one_turn():
    yard, prize = raided(3, [1, 2])
    assert (yard.now.turn, plot_options(yard, prize).thrust) == (5, 2)
    assert first_turn_with(yard, prize, thrust=4) == 6


def test_every_turn_of_a_long_fight_is_contested():
    yard, prize = raided(3, [2, 2], **ONE_ROUND)
    yard.answer(pb.QUESTION_BOARDING, prize, [1, 2], boarding=pb.Boarding())
    assert first_turn_with(yard, prize, thrust=4) == 7


def test_a_new_holder_starts_from_nothing():
    yard, prize = raided(5, [2, 1])
    assert yard[prize].seat == "North"
    assert first_turn_with(yard, prize, thrust=1) == 6 + 3


def test_a_teammate_does_not_contest_and_can_take_over():
    yard = Yard().place("Sue", "Anvil", at=(0, -2), side="South").lay("AS")
    yard.place("Sam", "Friend", at=(0, 2), side="South").place("North", "Brand", at=(-500, 0))
    yard.board("Anvil", prize := yard.start().derelict("AS"))
    yard.board("Friend", prize)
    yard.board(prize, "Anvil", abandon=True)
    assert yard[prize].parties == {"Sam": 1}
    assert first_turn_with(yard, prize, thrust=2) == 1 + 3


def test_one_factor_must_stay_and_a_prize_that_is_left_empty_starts_again():
    yard, prize = at_row(4, design())
    with yard.refuses("prize-crew", "One factor must stay"):
        yard.board(prize, "Anvil")
    yard.board(prize, "Anvil", abandon=True)
    assert (yard[prize].seat, yard.awards) == ("", [])
    yard.board("Anvil", prize)
    assert first_turn_with(yard, prize, thrust=1) == 6 + 3


def test_a_captured_privateer_wakes_by_the_same_table():
    yard = Yard().place("South", "Anvil", at=(0, 0)).place("North", "Brand", at=(0, 2))
    yard.board("Anvil", "Brand", 2, dice=[6, 6, 1, 1])
    assert [first_turn_with(yard, "Brand", thrust) for thrust in (2, 4)] == [1 + 3, 1 + 4]
