import pytest

from starledger import v1 as pb
from starledger.domain.hex.narration.units import notes
from tests.support.battle import armed, design, face_off
from tests.support.plans import PlannedSkirmish
from tests.support.refereed import illegal

OVERLOAD = pb.LOAD_OVERLOAD
BOTH = ("disruptor1", "disruptor2")
HOLDS, BURNS_OUT = 3, 2


def cruiser(**aids):
    return design(*[pb.Mount(kind="disruptor", range=40)] * 2, "phaser-1", boxes=aids)


def armed_at(distance, load=pb.LOAD_UNSPECIFIED, **aids):
    battle = face_off(cruiser(**aids), at=f"20{30 - distance:02}" if distance < 30 else "2001")
    battle.override("Anvil", hex="2030")
    battle.allocate(Anvil=armed(*BOTH, load=load))
    return battle


def hits(distance, roll, load=pb.LOAD_UNSPECIFIED, use_uim=False, **aids):
    battle = armed_at(distance, load, **aids)
    battle.fire("Anvil", "disruptor1", "Brand", dice=[roll, HOLDS], uim=use_uim)
    return battle.scored[0]


def test_derfacs_hits_beyond_range_22_as_at_22_for_the_same_damage():
    assert (hits(23, 3), hits(23, 3, derfacs=1), hits(23, 4, derfacs=1)) == (0, 2, 0)
    assert hits(22, 4, derfacs=1) == 0


def test_a_uim_hits_at_16_to_22_as_at_15():
    assert [hits(x, 4, use_uim=True, uim=1) for x in (16, 22, 23)] == [2, 2, 0]
    assert (hits(16, 4, uim=1), hits(16, 5, use_uim=True, uim=1)) == (0, 0)


def test_a_uim_hits_with_overloads_at_3_to_8_as_at_2():
    assert [hits(x, 5, OVERLOAD, use_uim=True, uim=1) for x in (3, 8)] == [8, 6]
    assert hits(3, 5, use_uim=True, uim=1) == 0


def test_a_uim_is_offered_and_risked_only_where_it_helps():
    def guided(battle):
        options = battle.offered("Blue", pb.QUESTION_FIRE).shots
        return [each.targets[0].expected_damage for each in options if each.shot.uim]

    assert guided(armed_at(16, uim=1)) == [pytest.approx(2 * 4 / 6)]
    battle = armed_at(15, uim=1)
    assert guided(battle) == []
    battle.fire("Anvil", "disruptor1", "Brand", dice=[4], uim=True)
    assert battle.events("uim_tested") == []


def test_one_roll_is_made_for_all_that_a_uim_guided_and_3_spares_it():
    battle = armed_at(16, uim=1)
    battle.fire("Anvil", " ".join(BOTH), "Brand", dice=[4, 4, HOLDS], uim=True)
    assert [each.number for each in battle.events("uim_tested")] == [0]
    assert battle["Anvil"].left("uim") == 1


def test_a_burn_out_jams_the_disruptors_that_it_guided_for_32_impulses():
    battle = armed_at(16, uim=1)
    battle.run_to(1, 10)
    battle.fire("Anvil", "disruptor1", "Brand", dice=[4, BURNS_OUT], uim=True)
    assert (battle.scored, battle["Anvil"].left("uim")) == ([2], 0)
    assert "disruptor1 jammed" in notes(battle["Anvil"])
    with illegal("uim", "Anvil has no UIM left"):
        battle.fire("Anvil", "disruptor2", "Brand", uim=True)
    battle.allocate(Anvil=armed(*BOTH))
    battle.run_to(2, 9)
    with illegal("uim", "disruptor1 can fire again at 2.10"):
        battle.fire("Anvil", "disruptor1", "Brand")
    battle.fire("Anvil", "disruptor2", "Brand", dice=[3])
    battle.fire("Anvil", "disruptor1", "Brand", dice=[3])
    assert len(battle.events("fired")) == 3


def test_a_spare_uim_takes_over_after_8_impulses():
    battle = armed_at(16, uim=2)
    battle.fire("Anvil", "disruptor1", "Brand", dice=[4, BURNS_OUT], uim=True)
    battle.run_to(1, 8)
    with illegal("uim", "spare UIM takes over at 1.9"):
        battle.fire("Anvil", "disruptor2", "Brand", uim=True)
    battle.run_to(1, 9)
    battle.fire("Anvil", "disruptor2", "Brand", dice=[4, HOLDS], uim=True)
    assert battle.scored == [2]


def test_a_uim_needs_a_lock_on_and_guides_only_disruptors():
    battle = face_off(cruiser(uim=1), distance=4)
    battle.allocate(Anvil=armed(*BOTH, load=OVERLOAD) | {"fire_control_off": True})
    with illegal("uim", "needs a lock-on"):
        battle.fire("Anvil", "disruptor1", "Brand", uim=True)
    with illegal("phasers", "cannot fire with a UIM"):
        battle.fire("Anvil", "ph1", "Brand", uim=True)


@pytest.mark.parametrize("box", ["uim", "derfacs"])
def test_a_raid_destroys_a_uim_or_derfacs(box):
    battle = face_off(brand=cruiser(uim=1, derfacs=1), distance=2)
    battle.allocate(Anvil={"transporters": "1"}, Brand={"shields": pb.SHIELD_LEVEL_OFF})
    battle.beam("Anvil", "Brand", dice=[1], raid=box)
    assert (battle.lost, battle["Brand"].left(box)) == ([box], 0)


def test_no_roll_for_damage_falls_on_a_uim_or_derfacs():
    battle = face_off(cruiser(uim=1, derfacs=1))
    battle.override("Anvil", damage=200)
    assert battle.events("internals_scored")[-1].fatal
    assert not {"uim", "derfacs"} & set(battle.lost)


def test_derfacs_can_be_repaired_and_a_uim_cannot():
    battle = face_off(cruiser(uim=1, derfacs=1))
    battle.override("Anvil", boxes={"uim": 1, "derfacs": 1})
    [options] = battle.offered("Blue", pb.QUESTION_ENERGY).energy
    assert [each.box for each in options.repairs] == ["derfacs"]


def test_a_standing_step_uses_the_uim_while_there_is_one():
    battle = PlannedSkirmish().place("Blue", "Anvil", cruiser(uim=1), "2020")
    battle.place("Red", "Brand", design(), "2004", "D").start()
    battle.allocate(Anvil=armed(*BOTH))
    battle.set_dice(4, BURNS_OUT, 3)
    battle.file(
        "Blue",
        "1: fire disruptor1 at Brand with uim\nfire disruptors with uim from impulse 2 always",
    )
    battle.run_to(2)
    assert [each.shots[0].aid for each in battle.events("fired")] == ["uim", ""]
