"""What a frontend is told, so that it needs no rules."""

import pytest

from starledger import v1 as pb
from starledger.domain.scenarios.grave_yard.refereed.briefs import add_briefs
from starledger.domain.scenarios.grave_yard.refereed.pilot import forecast
from starledger.domain.thrust.ships.sheet_layout import layout_of
from starledger.domain.thrust.ships.shipyard import checked_design
from tests.support.refereed import illegal
from tests.support.yard import Yard, alongside, boarded, design


def foreseen(yard, survey="", seat="South", **order):
    plot = pb.Plot(ships=[pb.ShipOrder(**order)] if order else [])
    request = pb.ForecastPlotRequest(seat=seat, plot=plot, survey=survey)
    return forecast(yard.local.view(yard.grants[seat]), request)


def briefs(yard, seat):
    add_briefs(view := yard.local.view(yard.grants[seat]))
    return {each.ship: each for each in view.briefs}


def described(yard, seat):
    add_briefs(view := yard.local.view(yard.grants[seat]))
    return {each.name: each for each in view.thrust_brief.units}


def test_a_layout_has_the_rows_the_crew_and_the_ranges():
    layout = layout_of(checked_design(design("beam 2 F", "rack + F", "torpedo F", hull=10)))
    assert [(row.boxes, row.fails_on) for row in layout.rows] == [(3, 6), (3, 5), (2, 4), (2, 0)]
    assert layout.crew_marks == [5, 10]
    assert layout.ranges == {"beam-1": 24, "rack-1": 36, "torpedo-1": 30}


def test_a_brief_says_what_a_prize_may_use_and_nothing_of_a_secret_card():
    yard, prize = boarded()
    yard.run_to(4)
    seen = briefs(yard, "North")
    assert (seen[prize].waking_row, seen[prize].thrust, seen[prize].parties) == (3, 2, {"South": 1})
    assert seen[prize].salvage.startswith("Waking row 3: it may use half thrust")
    hidden = yard.derelict("2S")
    assert seen[hidden] == pb.ShipBrief(ship=hidden, prize=True)


def test_a_survey_marks_the_moves_that_match_for_boarding_and_for_a_tow():
    yard, derelict = alongside(tug=True)
    moves = {each.move: each for each in foreseen(yard, "Anvil").moves}
    assert set(moves) == {e.move for e in yard.offered("South", pb.QUESTION_PLOT).plots[0].courses}
    near = {move for move, each in moves.items() if each.boards == each.tows == [derelict]}
    assert near == {"-", "+1", "P1", "P1+1", "S1", "S1+1"}
    assert not any(each.boards for move, each in moves.items() if move not in near)


def test_a_typed_move_is_spelled_flown_and_warned_of_or_else_refused():
    yard = Yard().place("South", "Anvil", at=(0, -22), course=6).place("North", "Brand").start()
    (prospect,) = foreseen(yard, ship="anvil", move="0+4: 4").ordered
    assert (prospect.move, prospect.track.at.y, prospect.edge) == ("+4", -26, "South")
    assert prospect.warnings == ["That takes Anvil off the table by South's edge, for good."]
    with illegal("thrust", "takes 5 thrust"):
        foreseen(yard, ship="Anvil", move="+5")


def test_a_ship_that_comes_back_from_past_an_edge_is_forecast_to_stay_as_it_does():
    yard = Yard().place("South", "Anvil", at=(0, -12), course=6, velocity=3, tug=True)
    yard.place("North", "Brand").lay("AS", at=(0, -15), course=6, velocity=3).run_to(2)
    yard.plot("Anvil", tow=(prize := yard.derelict("AS")))
    yard.board("Anvil", prize)
    yard.run_to(5)
    yard.override("Anvil", destroy=True)
    yard.override(prize, course=12, velocity=4)
    assert yard.where(prize)[1] == -27
    (prospect,) = foreseen(yard).ordered
    yard.next_turn()
    assert (prospect.edge, prospect.home, yard.where(prize)[1]) == ("", False, -23)


def test_a_cloaked_ship_is_forecast_from_where_the_reader_last_saw_it():
    yard = Yard().place("South", "Anvil", design("cloak"), velocity=4).place("North", "Brand")
    yard.start().plot("Anvil", "+2", cloak=3)
    yard.run_to(2)
    request = pb.ForecastPlotRequest(seat="South")
    own, enemy = (forecast(yard.local.view(yard.grants[s]), request) for s in ("South", "North"))
    assert (own.ordered[0].track.at.x, enemy.ordered[0].track.at.x) == (-12, -4)


def test_a_cloaked_ship_is_matched_only_by_the_move_in_which_it_reappears():
    yard, derelict = alongside(anvil=design("cloak"))
    yard.plot("Anvil", cloak=3)
    for turn, matched, advice in ((2, [], "Close on"), (3, [derelict], "Match")):
        yard.run_to(turn)
        seen = foreseen(yard, "Anvil")
        assert seen.ordered[0].boards == matched
        assert seen.advice[0].text.startswith(f"{advice} {derelict}")


@pytest.mark.parametrize("tug", [False, True])
@pytest.mark.parametrize("dice", [(1, 1), (2, 3), (3, 4), (4, 5), (6, 6)])
def test_taking_the_first_advice_brings_a_prize_home_from_any_speed_of_entry(dice, tug):
    yard = Yard().place("South", "Anvil", design(thrust=6), tug=tug).place("North", "Brand")
    yard.deal()
    yard.put("Anvil", (-12, -24), 12, sum(dice))
    yard.put("Brand", (500, 0), 3, 0)
    yard.go()
    while not yard.awards:
        assert yard.now.turn < 20
        if yard.question == pb.QUESTION_PLOT:
            ships = yard.asked("South").prompt.units
            advised = ((ship, *foreseen(yard, ship).advice[:1]) for ship in ships)
            plot = [
                pb.ShipOrder(ship=s, move=a.move, tow=a.tow) for s, *one in advised for a in one
            ]
            yard.answer(pb.QUESTION_PLOT, ships[0], plot=pb.Plot(ships=plot))
        elif yard.question == pb.QUESTION_BOARDING and not tug and not yard.events("crossed"):
            yard.board("Anvil", yard.asked("South").thrust.crossings[0].target)
        else:
            yard.go()
    assert [(player, points) for player, _, points in yard.awards] == [("South", 100)]


def suggested(yard, seat="South"):
    request = pb.ForecastPlotRequest(seat=seat, suggest=True)
    return forecast(yard.local.view(yard.grants[seat]), request).suggested


def test_the_ships_of_a_fleet_are_sent_after_different_prizes():
    yard = Yard().place("South", "Anvil", at=(0, -2)).place("South", "Mule", at=(1, -2), tug=True)
    yard.place("North", "Brand", at=(-500, 0)).lay("AS").lay("2S", at=(-4, 0)).start()
    assert {each.ship: each.text for each in suggested(yard)} == {
        "Mule": f"Match {yard.derelict('AS')} for a tow",
        "Anvil": f"Match {yard.derelict('2S')} to board it",
    }


@pytest.mark.parametrize("tug", [True, False])
def test_a_ship_that_follows_the_suggestions_turns_back_before_the_edge(tug):
    """With thrust 2 it needs 20 MU to stop, and the edge is 24 away."""
    yard = Yard().place("South", "Anvil", design(thrust=2), (0, 0), 12, 10, tug=tug)
    yard.place("North", "Brand", at=(-500, 0)).lay("AS", at=(0, 23)).start()
    for turn in range(2, 10):
        for each in suggested(yard):
            if each.ship == "Anvil":
                yard.plot("Anvil", each.move)
        yard.run_to(turn)
        assert not yard["Anvil"].is_gone


def test_an_automaton_that_wakes_by_itself_has_no_waking_row():
    yard, name = alongside("8C")
    yard.board("Anvil", name, dice=[6])
    notes = described(yard, "South")[name].notes
    assert "An automaton that obeys those who boarded it, from turn 2." in notes
    assert "Waking row" not in notes


def test_a_prize_is_described_and_a_secret_card_is_not():
    yard, prize = boarded()
    yard.run_to(4)
    seen = described(yard, "North")
    assert (seen[prize].states, seen[prize].crews) == (["prize, row 3"], "1 of South's")
    hidden = seen[yard.derelict("2S")]
    assert (hidden.identity, hidden.notes, hidden.mass) == ("Face down", "", 0)
