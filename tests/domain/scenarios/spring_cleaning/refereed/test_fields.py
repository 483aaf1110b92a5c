"""SG.454: the ESG and the PPD score as any other weapon, and leave with their ship."""

from starledger import v1 as pb
from tests.support.arena import hulk, meeting
from tests.support.battle import BOXES, armed, design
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


def test_pulses_do_not_pass_from_a_wreck_to_the_next_ship_of_its_name():
    arena = meeting(design("ppd"), hulk(shields=[1] * 6))
    arena.allocate(Anvil=armed("ppd1"))
    arena.run_to(1, 32)
    arena.override("Brand", boxes={box: BOXES[box] for box in BOXES if box != "battery"})
    arena.override("Brand", boxes={"sensor": 5, "scanner": 5, "damage-control": 5})
    arena.fire("Anvil", "ppd1", "Brand", [1, 1])
    arena.wait_for(pb.QUESTION_ENERGY)
    assert [each.ship for each in arena.events("destroyed")] == ["Brand"]
    arena.override("Brand", hex="2010")
    arena.run_to(2, 5)
    assert len(arena.events("fired")) == 1
