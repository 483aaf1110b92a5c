from starledger import v1 as pb
from tests.support.yard import PLAIN_CARDS, Yard, boarded, design, duel, hulk

GUNS = design("beam 1", "firecon")


def send_home(yard, prize):
    yard.put(prize, (0, -23), 6, 4)
    yard.next_turn()


def test_a_total_is_the_prizes_less_the_privateers_that_were_lost():
    yard, prize = boarded(sheet=design(points=321), anvil=design(points=45))
    yard.override("Anvil", destroy=True)
    send_home(yard, prize)
    assert yard.awards == [("South", "loss", -45), ("South", "prize", 321)]
    assert yard.totals == {"South": 276, "North": 0}


def test_destroying_an_enemy_earns_nothing():
    yard = duel(GUNS, design(hull=1, points=30))
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    assert yard.totals == {"South": 0, "North": -30}


def test_the_fact_of_a_hull_loss_is_not_told_as_a_second_loss():
    yard = duel(GUNS, design(hull=10))
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    assert [line for line in yard.lines() if "Brand loses" in line or "Brand's loss" in line] == [
        "T1 Brand loses 1 hull, and has 9 hull left.",
        "T1 Brand's loss of 1 hull box is noted.",
    ]


def test_a_captured_privateer_is_a_loss_at_once_and_a_prize_when_it_is_home():
    yard = duel(brand=design(points=60), distance=2, course=12)
    yard.board("Anvil", "Brand", 2, dice=[6, 6, 1, 1])
    assert yard.awards == [("North", "loss", -60)]
    send_home(yard, "Brand")
    assert yard.totals == {"South": 60, "North": -60}


def test_a_prize_that_is_destroyed_costs_its_holder_nothing():
    yard, prize = boarded()
    yard.override(prize, destroy=True)
    assert yard.awards == []


def test_the_game_ends_when_the_last_derelict_has_gone():
    yard, prize = boarded()
    for card in PLAIN_CARDS[1:]:
        yard.override(yard.derelict(card), destroy=True)
    assert not yard.game.ended
    send_home(yard, prize)
    assert (yard.ending, yard.totals["South"]) == ("No derelict is left on the table.", 100)


def test_the_game_ends_when_neither_side_has_a_crew_on_the_table():
    yard, prize = boarded()
    for ship in ("Brand", "Anvil"):
        yard.override(ship, destroy=True)
    assert not yard.game.ended
    send_home(yard, prize)
    assert yard.ending == "Neither side has a crew left on the table."


def test_the_game_ends_after_thirty_turns_or_the_hosts_limit_and_a_prize_in_hand_is_worthless():
    for limit, last in ((0, 30), (3, 3)):
        yard, _ = boarded(turn_limit=limit)
        yard.run_to(99)
        assert (yard.ending, yard.awards) == (f"Turn {last} was the last.", [])


def test_insurance_pays_a_quarter_once_when_over_a_tenth_of_the_hull_is_lost():
    yard = Yard(insurance="on").place("South", "Anvil", hulk(hull=60, armour=5, points=203))
    yard.place("South", "Friend", hulk(hull=40), (0, 0)).place("North", "Brand", at=(-500, 0))
    yard.override("Anvil", damage=5 + 10)
    assert yard.awards == []
    for _ in range(2):
        yard.override("Friend", damage=1)
    assert yard.awards == [("South", "insurance", 75)]


def test_there_is_no_insurance_unless_the_host_chooses_it():
    yard = duel()
    yard.override("Anvil", damage=2)
    assert yard.awards == []


def test_a_side_names_its_insured_player_or_else_it_is_the_first():
    for named, paid in (("", "Sue"), ("Sam", "Sam")):
        yard = Yard(insurance="on").place("Sue", "Anvil", side="South")
        yard.place("Sam", "Friend", side="South").place("North", "Brand", at=(-500, 0))
        if named:
            yard.send(named, report=pb.Fact(insure=pb.Insure(player=named)))
        for ship in ("Anvil", "Friend"):
            yard.override(ship, damage=2)
        assert yard.awards == [(paid, "insurance", 25)]
