import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, alongside, boarded, design, hulk

ROBOT = design("beam 2 F FS AS AP FP", "firecon", "screen", "cloak")
"""Its hull gives it 3 boarding factors."""
BOARDERS_LOSE = [1, 6, 6, 6]


def roused(roll, sheet=ROBOT, brand=(-500, 0), **rulings):
    """South boarded it with one factor in turn 1. It is now turn 2."""
    yard = Yard(**rulings).place("South", "Anvil", hulk(), (0, -2)).lay("8C", sheet)
    yard.place("North", "Brand", hulk(), brand).start()
    yard.board("Anvil", robot := yard.derelict("8C"), dice=[roll])
    return yard, robot


def free(roll, anvil, brand, sheet=ROBOT, **rulings):
    """At the start of turn 2, rid of its boarders, with the privateers moved."""
    yard, robot = roused(roll, sheet, **rulings)
    yard.override(robot, parties={"South": 0})
    yard.put("Anvil", anvil)
    yard.put("Brand", brand)
    return yard, robot


def targets(yard):
    return {shot.target for shot in yard.events("shot")}


@pytest.mark.parametrize(
    ("card", "rolls"), [("8C", [2]), ("JC", [2]), ("6D", [2]), ("10D", [2]), ("QC", []), ("8D", [])]
)
def test_four_cards_are_rolled_for_when_they_are_first_boarded(card, rolls):
    yard, _ = boarded(card, dice=[2])
    assert [each.roll for each in yard.events("automaton")] == rolls


def test_an_automaton_is_rolled_for_once_in_a_game():
    yard, robot = roused(1)
    yard.board(robot, "Anvil", abandon=True)
    yard.board("Anvil", robot, dice=[5])
    assert (len(yard.events("automaton")), yard[robot].seat) == (1, "South")


@pytest.mark.parametrize(("initiative", "first"), [([6, 1], "South"), ([1, 6], "North")])
def test_of_rivals_who_board_together_the_initiative_says_who_was_first(initiative, first):
    yard, robot = alongside("8C")
    yard.put("Brand", (0, 5))
    yard.plot("Anvil", dice=initiative)
    yard.board("Anvil", robot, go=False)
    yard.board("Brand", robot)
    assert [each.player for each in yard.events("automaton")] == [first]


def test_neither_a_hit_nor_a_tow_wakes_an_automaton():
    yard, robot = alongside("8C", tug=True)
    yard.override(robot, damage=1)
    yard.next_turn()
    yard.plot("Anvil", tow=robot)
    yard.next_turn()
    assert (yard[robot].tug.name, yard.events("automaton")) == ("Anvil", [])


@pytest.mark.parametrize("roll", [1, 2])
def test_on_one_or_two_it_is_a_normal_salvage(roll):
    yard, robot = roused(roll)
    thrusts = []
    for turn in (2, 3, 4, 5):
        yard.run_to(turn)
        thrusts.append(yard[robot].thrust())
    assert (thrusts, yard[robot].parties) == ([0, 0, 2, 4], {"South": 1})


@pytest.mark.parametrize(("y", "end"), [(1, 24), (-1, -24), (0, 24)])
def test_on_three_it_runs_for_the_nearer_edge_at_full_thrust_and_fires_nothing(y, end):
    yard, robot = free(3, (10, 0), (-10, 0))
    yard.put(robot, (0, y))
    yard.next_turn()
    assert yard[robot].track.thrust_used == 4
    yard.run_to(7)
    assert robot not in yard
    last = [each for each in yard.events("flew") if each.ship == robot][-1]
    assert last.at.y / end > 1
    assert (yard.scored, yard.awards) == ([], [])


def test_on_four_it_hunts_the_side_that_boarded_it_and_nobody_else():
    yard, robot = free(4, (-60, 0), (-15, 2))
    yard.run_to(8)
    assert targets(yard) == {"Anvil"}
    assert yard[robot].range_to(yard["Anvil"]) < 24


@pytest.mark.parametrize(("near", "far"), [("Anvil", "Brand"), ("Brand", "Anvil")])
def test_on_five_it_attacks_the_nearest_ship_of_either_side(near, far):
    places = {near: (-15, 0), far: (-22, 0)}
    yard, _ = free(5, places["Anvil"], places["Brand"])
    yard.next_turn()
    assert targets(yard) == {near}


def test_a_host_can_have_a_five_spare_the_boarders_side():
    yard, _ = free(5, (-15, 0), (-22, 0), **{"automaton-five": "others"})
    yard.run_to(4)
    assert targets(yard) == {"Brand"}


def test_a_hunter_uses_its_fighters_missiles_and_wave_gun():
    sheet = hulk("hangar 6", "rack", "wave-gun", "firecon")
    yard, _ = free(4, (-20, 0), (-500, 0), sheet)
    yard.next_turn()
    assert {shot.ship for shot in yard.events("shot")} == {"Group-1", "Salvo-2"}
    assert len(yard.events("wave_charged")) == 1


def test_a_hunter_stays_on_the_table():
    yard, robot = free(4, (0, -23), (-500, 0), design())
    yard.run_to(20)
    assert robot in yard


def test_on_six_it_obeys_at_once_with_everything_but_must_be_flown_home():
    yard, robot = roused(6)
    (options,) = (each for each in yard.asked("South").thrust.plots if each.ship == robot)
    assert (yard.now.turn, options.thrust, bool(options.cloak)) == (2, 4, True)
    assert (yard[robot].screens, yard[robot].firecons, yard.awards) == (1, 1, [])
    yard.put(robot, (0, -22), 6)
    yard.plot(robot, "+4")
    assert yard.awards == [("South", "prize", 100)]


def test_an_obedient_automaton_that_the_enemy_takes_is_a_normal_salvage():
    yard, robot = roused(6)
    yard.put("Brand", (0, 5))
    yard.board("Brand", robot, dice=[6, 1])
    assert (yard[robot].seat, yard[robot].thrust()) == ("North", 0)
    yard.run_to(2 + 3)
    assert yard[robot].thrust() == 2


def grappled(roll):
    """At the boarding step of turn 2, with an automaton that cannot move."""
    yard, robot = roused(roll, design(thrust=0))
    assert (yard[robot].seat, yard[robot].parties) == (robot, {robot: 3, "South": 1})
    return yard, robot


@pytest.mark.parametrize("roll", [3, 4, 5])
def test_its_crew_wakes_in_the_next_turn_and_fights_the_boarders(roll):
    yard, robot = grappled(roll)
    assert yard.events("fought") == []
    yard.answer(pb.QUESTION_BOARDING, "Anvil", BOARDERS_LOSE, boarding=pb.Boarding())
    assert (yard[robot].parties, yard.awards) == ({robot: 3}, [])


def test_once_its_crew_is_beaten_a_normal_salvage_begins():
    yard, robot = roused(4, design("firecon", thrust=0))
    yard.board("Anvil", robot, dice=[6, 6, 1, 1, 1])
    yard.run_to(2 + 3)
    assert (yard[robot].seat, yard[robot].parties) == ("South", {"South": 2})
    assert yard[robot].firecons == 0
    yard.next_turn()
    assert (yard[robot].firecons, yard.awards) == (1, [])


def test_an_automaton_that_wakes_breaks_its_tow_and_cannot_be_towed():
    yard, robot = alongside("8C", design(thrust=0), tug=True)
    yard.next_turn()
    yard.plot("Anvil", tow=robot)
    yard.board("Anvil", robot, dice=[3])
    assert (yard[robot].tug, yard.awards) == (None, [])
    with yard.refuses("towing", f"{robot} is awake"):
        yard.plot("Anvil", tow=robot)


def test_an_automatons_fighters_are_lost_with_it():
    yard, robot = free(4, (-20, 0), (-500, 0), design("hangar 6"))
    yard.next_turn()
    assert "Group-1" in yard
    yard.override(robot, destroy=True)
    assert "Group-1" not in yard


def test_its_crew_has_as_many_boarding_factors_as_any_other():
    yard, robot = roused(3, **{"boarding-factors": "2"})
    assert yard[robot].parties == {robot: 2 * 2, "South": 1}
