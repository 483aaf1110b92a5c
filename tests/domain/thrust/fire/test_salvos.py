import pytest

from starledger import v1 as pb
from tests.support.yard import Yard, alongside, design, duel, hulk

RACK = design("rack", "firecon")
BRAND = (0, -10)


def test_a_die_gives_the_missiles_that_hit_and_each_does_a_die_half_on_armour():
    yard = duel(RACK, hulk("screen", "screen", armour=20))
    yard.aim("Anvil", "rack-1", BRAND, dice=[3, 6, 5, 1, 6])
    assert yard.marked("Brand") == (3 + 3 + 1, 3 + 2 + 0)
    assert "Salvo-1" not in yard


@pytest.mark.parametrize(("velocity", "scored"), [(6, [4]), (7, [])])
def test_a_salvo_attacks_a_ship_that_ends_its_move_within_six(velocity, scored):
    yard = duel(RACK, hulk())
    yard.put("Brand", BRAND, 3, velocity)
    yard.aim("Anvil", "rack-1", BRAND, dice=[1, 4])
    assert yard.scored == scored
    assert "Salvo-1" not in yard


def crowd(brand, cinder):
    yard = Yard().place("South", "Anvil", RACK, (0, -20), 12).place("South", "Friend", None, (0, 0))
    return yard.place("North", "Brand", hulk(), brand).place("North", "Cinder", hulk(), cinder)


def test_a_salvo_takes_the_nearest_enemy_and_a_die_settles_a_tie():
    yard = crowd((5, 0), (-4, 0))
    yard.aim("Anvil", "rack-1", (0, 0), dice=[1, 4])
    assert [shot.target for shot in yard.events("shot")] == ["Cinder"]
    struck = set()
    for face in (1, 2):
        yard = crowd((4, 0), (-4, 0))
        yard.aim("Anvil", "rack-1", (0, 0), dice=[face, 1, 4])
        struck.add(yard.events("shot")[0].target)
    assert struck == {"Brand", "Cinder"}


def test_a_salvo_ignores_a_ship_that_nobody_commands():
    yard, _ = alongside(anvil=RACK)
    yard.aim("Anvil", "rack-1", (-1, 0))
    assert [each.cause for each in yard.events("spent")] == ["finds nothing to attack"]


@pytest.mark.parametrize(
    ("systems", "reach"),
    [
        (["rack"], 24),
        (["rack +"], 36),
        (["launcher", "magazine 1"], 24),
        (["launcher", "magazine 1 +"], 36),
    ],
)
def test_a_salvo_is_aimed_within_its_range(systems, reach):
    yard, weapon = duel(design(*systems, "firecon")), systems[0].split()[0] + "-1"
    with yard.refuses("salvos", f"within {reach} MU"):
        yard.aim("Anvil", weapon, (0, reach - 19.99))
    yard.aim("Anvil", weapon, (0, reach - 20))
    assert yard.events("salvo_launched")[0].at.y == reach - 20


def test_a_salvo_needs_a_point_in_its_arcs():
    yard = duel(RACK)
    with yard.refuses("arcs", "is in arc AS"):
        yard.aim("Anvil", "rack-1", (10, -21))
    for point in (None, (float("nan"), 0)):
        with yard.refuses("salvos", "needs a point"):
            yard.aim("Anvil", "rack-1", point)


def test_a_rack_fires_once():
    yard = duel(RACK)
    yard.aim("Anvil", "rack-1", (0, 0))
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]


def test_launchers_fire_once_a_turn_until_their_magazine_is_empty():
    yard = duel(design("launcher", "launcher", "magazine 3", "firecon"))
    with yard.refuses("salvos", "one salvo in a turn"):
        yard.aim("Anvil", "launcher-1 launcher-1", (0, 0))
    yard.aim("Anvil", "launcher-1 launcher-2", (0, 0))
    with yard.refuses("salvos", "magazine-1 has only 1 left"):
        yard.aim("Anvil", "launcher-1 launcher-2", (0, 0))
    yard.aim("Anvil", "launcher-2", (0, 0))
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]


def test_a_magazine_that_is_lost_is_empty_even_when_repaired():
    yard = duel(design("launcher", "magazine 3", "firecon"))
    yard.override("Anvil", lose=["magazine-1"])
    yard.override("Anvil", restore=["magazine-1"])
    assert yard.rest_of_turn() == [pb.QUESTION_PLOT]


def test_salvos_are_aimed_in_secret_and_launched_together():
    yard = duel(design("rack", "firecon", hull=1), design("rack", "firecon", hull=1))
    yard.aim("Anvil", "rack-1", BRAND, go=False)
    assert yard.battle_view.salvos == []
    yard.aim("Brand", "rack-1", (0, -20))
    assert sorted(yard.awards) == [("North", "loss", -100), ("South", "loss", -100)]


def test_a_salvo_can_wreck_a_ship_before_it_fires():
    yard = duel(RACK, design("beam 2", "firecon"))
    yard.aim("Anvil", "rack-1", BRAND, dice=[1, 3, 6, 1, 1])
    assert yard.lost("Brand") == ["beam-1"]
    assert pb.QUESTION_BROADSIDE not in yard.rest_of_turn()
