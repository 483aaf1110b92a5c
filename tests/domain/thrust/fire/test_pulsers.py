import pytest

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from tests.support.yard import Yard, design, duel, hulk


def pulser(setting=""):
    return pb.ThrustSystem(kind="pulser", setting=setting)


@pytest.mark.parametrize(
    ("setting", "reach", "dice"), [("close", 12, 6), ("", 24, 2), ("long", 36, 1)]
)
def test_a_pulser_rolls_its_settings_dice_at_any_range_that_it_reaches(setting, reach, dice):
    yard = duel(design(pulser(setting), "beam 4", "firecon"), hulk(), reach + 0.01)
    with yard.refuses("range", f"reaches {reach}"):
        yard.fire("Anvil", "pulser-1", "Brand")
    for distance in (reach, 1):
        yard.put("Brand", (0, distance - 20))
        yard.fire("Anvil", "pulser-1", "Brand", dice=[4] * dice)
    assert yard.scored == [dice, dice]


def test_a_pulser_meets_screens_and_rerolls_as_a_beam_does():
    yard = duel(design(pulser(), "firecon"), hulk("screen", armour=9))
    yard.fire("Anvil", "pulser-1", "Brand", dice=[4, 6, 4])
    assert yard.marked("Brand") == (2, 1)


def test_a_pulser_defends_as_one_pds_with_an_adfc_and_gives_up_its_shot():
    yard = Yard().place("South", "Anvil", design("rack", "firecon"), (0, -20), 12)
    escort = hulk(pulser("close"), pulser("close"), "adfc", "firecon")
    yard.place("North", "Escort", escort, (1, -10), 6).place("North", "Brand", hulk(), (0, -10))
    yard.aim("Anvil", "rack-1", (0, -10))
    yard.defend("Escort", "pulser-1", "Salvo-1", dice=[6, 4, 4, 5])
    assert yard.scored == [5]
    (broadside,) = yard.offered("North", pb.QUESTION_BROADSIDE).broadsides
    assert [each.weapon for each in broadside.bearings] == ["pulser-2"]


def mustered(sheet, **pulsers):
    yard = Yard().place("South", "Anvil")
    fleet = pb.ThrustFleet(ships=[pb.Privateer(name="Anvil", design=sheet, pulsers=pulsers)])
    yard.send("South", muster=pb.Muster(thrust=fleet))
    yard.place("North", "Brand").start()
    return [each.setting for each in yard["Anvil"].design.systems]


def test_pulsers_are_set_at_the_muster():
    sheet = design(pulser(), pulser("long"), pulser("long"))
    assert mustered(sheet) == ["medium", "long", "long"]
    assert mustered(sheet, **{"Pulser-2": "Close"}) == ["medium", "close", "long"]
    assert mustered(sheet, **{"all": "close", "pulser-1": "long"}) == ["long", "close", "close"]


@pytest.mark.parametrize(
    ("system", "pulsers", "saying"),
    [
        ("pulser", {"all": "far"}, "Choose from close, medium or long"),
        ("pulser", {"pulser-2": "long"}, "Test has pulser-1"),
        ("beam", {"all": "long"}, "Test has no pulsers"),
    ],
)
def test_a_setting_that_fits_no_pulser_is_refused(system, pulsers, saying):
    with pytest.raises(Refusal, match=saying):
        mustered(design(system), **pulsers)
