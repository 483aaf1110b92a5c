from starledger import v1 as pb
from tests.support.yard import Yard, design, duel, hulk

GUNS = hulk("beam 1", "firecon")


def fleets(*seats):
    """Each seat is (name, side, ships). All lie stopped abreast, facing the other side."""
    yard, x = Yard(), 0
    for seat, side, ships in seats:
        y, course = (4, 6) if side == "North" else (-4, 12)
        for ship in ships.split():
            yard.place(seat, ship, GUNS, (x := x + 0.5, y), course, side=side)
    return yard.start()


def firing_order(yard, dice):
    """Each seat that is asked holds the fire of its first ship."""
    yard.set_dice(*dice)
    yard.go()
    order = []
    while yard.question == pb.QUESTION_BROADSIDE:
        (prompt,) = yard.game.play.prompts.values()
        order.append(prompt.units[0])
        yard.broadside(prompt.units[0])
    return " ".join(order)


def test_the_highest_die_wins_the_initiative_and_ties_are_rolled_again():
    yard = duel()
    yard.plot("Anvil", dice=[5, 2])
    yard.plot("Anvil", dice=[3, 3, 6, 6, 1, 2])
    orders = [list(each.order) for each in yard.events("initiative_rolled")]
    assert orders == [["South", "North"], ["North", "South"]]


def test_the_winner_fires_one_ship_and_then_the_sides_alternate():
    seats = ("Sue", "South", "S1 S2 S3"), ("Ned", "North", "N1")
    assert firing_order(fleets(*seats), [6, 1]) == "S1 N1 S2 S3"
    assert firing_order(fleets(*seats), [1, 6]) == "N1 S1 S2 S3"


def test_teammates_share_their_sides_turns():
    yard = fleets(("Sue", "South", "A1 A2"), ("Sam", "South", "B1"), ("Ned", "North", "N1 N2"))
    assert firing_order(yard, [5, 6, 1]) == "B1 N1 A1 N2 A2"


def test_a_ship_has_one_turn_to_fire():
    yard = fleets(("Sue", "South", "S1 S2"), ("Ned", "North", "N1"))
    yard.plot("S1", dice=[6, 1])
    yard.broadside("S1")
    with yard.refuses("fire", "S1 has had its turn"):
        yard.answer(pb.QUESTION_BROADSIDE, "S2", broadside=pb.Broadside(ship="S1"))


def test_a_player_who_names_no_ship_fires_no_more_in_that_turn():
    yard = fleets(("Sue", "South", "S1 S2"), ("Ned", "North", "N1"))
    yard.plot("S1", dice=[6, 1])
    yard.go()
    yard.broadside("N1")
    assert yard.question == pb.QUESTION_PLOT


def exchange(**rulings):
    """Anvil shoots first, and does as much damage as Brand has hull."""
    yard = duel(GUNS, design("beam 1", "firecon", hull=1), **rulings)
    yard.plot("Anvil", dice=[6, 1])
    yard.fire("Anvil", "beam-1", "Brand", dice=[4])
    return yard


def test_a_ship_can_be_destroyed_before_it_fires():
    yard = exchange()
    assert "Brand" not in yard
    assert yard.now.turn == 2


def test_with_damage_together_a_doomed_ship_still_fires():
    yard = exchange(damage="together")
    yard.fire("Brand", "beam-1", "Anvil", dice=[5])
    assert (yard.marked("Anvil"), "Brand" in yard) == ((0, 1), False)
