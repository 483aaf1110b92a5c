from starledger import v1 as pb
from tests.support.yard import design, duel, hulk


def test_a_shroud_is_a_level_two_screen_for_one_turn():
    yard = duel(design("beam 2", "k-gun 2", "firecon"), hulk("shroud"))
    yard.plot("Brand", shroud=True)
    yard.fire("Anvil", "beam-1 k-gun-1", "Brand", dice=[4, 6, 1, 6, 6])
    yard.fire("Anvil", "beam-1", "Brand", dice=[4, 6, 1])
    assert yard.scored == [1, 2, 3]


def test_a_shroud_takes_two_off_each_die_of_a_bolt():
    yard = duel(design("plasma-bolt 2", "firecon"), hulk("shroud"), 20)
    yard.plot("Brand", shroud=True)
    yard.aim("Anvil", "plasma-bolt-1", (0, 0), dice=[1, 5])
    assert yard.scored == [3]


def test_a_shrouded_ship_moves_but_fires_nothing_even_in_defence():
    brand = hulk("shroud", "pds", "beam 2", "rack", "firecon")
    yard = duel(design("rack", "firecon"), brand)
    yard.plot("Brand", "+2", shroud=True)
    assert [prompt.seat for prompt in yard.game.play.prompts.values()] == ["South"]
    yard.aim("Anvil", "rack-1", (0, -12), dice=[1, 4])
    assert (yard.now.turn, yard.scored, yard.where("Brand")) == (2, [4], (0, -12, 6, 2))


def test_a_shroud_must_work_and_goes_with_no_cloak_or_charge():
    yard = duel(design("shroud", "cloak", "wave-gun"), design("shroud", damaged=["shroud-1"]))
    offered = [yard.offered(seat, pb.QUESTION_PLOT).plots[0].shroud for seat in ("South", "North")]
    assert offered == [True, False]
    with yard.refuses("shroud", "no vapour shroud"):
        yard.plot("Brand", shroud=True)
    for extra in ({"cloak": 2}, {"charge": True}):
        with yard.refuses("shroud", "cannot cloak or charge"):
            yard.plot("Anvil", shroud=True, **extra)


def test_a_shroud_is_secret_until_the_orders_are_in_and_then_shows_the_sheet():
    yard = duel(design("shroud"), design("beam 1", "firecon"), sheets="closed")
    yard.plot("Anvil", shroud=True, go=False)
    assert "shroud" not in yard.seen_by("North")
    yard.go()
    assert yard["Anvil"].stance.shrouded
    assert not yard["Anvil"].is_contact
