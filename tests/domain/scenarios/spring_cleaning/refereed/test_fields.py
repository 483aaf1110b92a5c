"""SG.454: the ESG and the PPD score as any other weapon, and leave with their ship."""

from tests.support.arena import hulk, meeting
from tests.support.battle import armed, design
from tests.support.fields import announce, struck


def test_a_fields_damage_scores_for_its_ship():
    arena = meeting(design("esg"), hulk(), "2017")
    arena.allocate(Anvil={"speed": 8})
    announce(arena, 1)
    arena.run_to(1, 9)
    assert [(player, points) for player, _, points in arena.awards] == [("Blue", 18)]


def test_every_pulse_scores_with_its_splash():
    arena = meeting(design("ppd"), hulk())
    arena.allocate(Anvil=armed("ppd1"))
    arena.fire("Anvil", "ppd1", "Brand", [1, 1])
    arena.run_to(1, 6)
    assert sum(points for player, _, points in arena.awards if player == "Blue") == 4 * 6


def test_a_field_passes_over_a_shop_and_goes_in_with_its_ship_and_the_pulses():
    arena = meeting(design("esg", "ppd"), hulk(), shops=["2016"])
    arena.allocate(Anvil={"speed": 16, **armed("ppd1")})
    announce(arena, 1)
    arena.run_to(1, 7)
    arena.fire("Anvil", "ppd1", "Brand", [1, 1])
    arena.run_to(1, 12)
    assert "Anvil" not in arena
    assert (struck(arena), len(arena.events("fired"))) == ([], 1)


def test_pulses_stop_when_their_target_goes_into_a_shop():
    arena = meeting(design("ppd"), hulk(), shops=["2011"])
    arena.allocate(Anvil=armed("ppd1"), Brand={"speed": 16})
    arena.fire("Anvil", "ppd1", "Brand", [1, 1])
    arena.run_to(1, 5)
    assert [each.number for each in arena.events("pulses_lost")] == [3]
