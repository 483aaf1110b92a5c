import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from starledger import v1 as pb
from starledger.common.refusal import Refusal
from starledger.domain.thrust.ships.costing import faults
from starledger.domain.thrust.ships.design import ARCS, Kind
from starledger.domain.thrust.ships.shipyard import checked_design


def sheet(*systems, **changes):
    fitted = [{"kind": each} if isinstance(each, str) else each for each in systems]
    return pb.ThrustDesign(**{"name": "Tern", "mass": 40, "hull": 12} | changes, systems=fitted)


def test_names_are_made_up_round_those_that_are_given():
    design = checked_design(sheet("beam", "pds", {"kind": "BEAM", "name": "Beam-1"}, "pds"))
    assert [each.name for each in design.systems] == ["beam-2", "pds-1", "beam-1", "pds-2"]


@pytest.mark.parametrize(
    ("system", "arcs"),
    [
        ({"kind": "beam", "arcs": ["F"]}, "F FS AS A AP FP"),
        ({"kind": "beam", "rating": 2}, "FP F FS"),
        ({"kind": "beam", "rating": 3, "arcs": ["f", "ap", "fp", "F"]}, "AP FP F"),
        ("torpedo", "F"),
        ("rack", "FP F FS"),
        ("pds", ""),
    ],
)
def test_arcs_are_filled_in_and_run_clockwise(system, arcs):
    assert checked_design(sheet(system)).systems[0].arcs == arcs.split()


def test_launchers_take_the_magazines_in_turn_unless_they_name_one():
    named = {"kind": "launcher", "magazine": "MAGAZINE-2"}
    design = checked_design(sheet(named, "launcher", "launcher", "magazine", "magazine"))
    assert [each.magazine[-1] for each in design.systems[:3]] == ["2", "1", "1"]


def test_points_are_worked_out_only_if_blank_and_the_original_is_untouched():
    asked = sheet("firecon", thrust=4)
    assert checked_design(asked).points == 40 + 2 * 12 + 2 * 8 + 4
    assert asked == sheet("firecon", thrust=4)
    assert checked_design(sheet(points=7)).points == 7


def test_damaged_systems_are_named_as_on_the_sheet():
    design = checked_design(sheet("pds", damaged=["PDS-1", "drive", "Drive", "bridge"]))
    assert design.damaged == ["pds-1", "drive", "drive", "bridge"]


def test_a_design_that_could_not_be_built_is_not_refused():
    assert faults(checked_design(sheet("wave-gun", "launcher", mass=5, hull=50)))


@pytest.mark.parametrize(
    ("design", "field", "cause"),
    [
        (sheet(name=" "), "name", "missing"),
        (sheet(type="\x1b"), "type", "control character"),
        (sheet(note="x" * 2001), "note", "2,000"),
        (sheet(mass=0), "mass", "from 1 to 1,000"),
        (sheet(hull=0), "hull", "from 1"),
        (sheet(rows=7), "rows", "from 3 to 6"),
        (sheet(armour=-1), "armour", "from 0"),
        (sheet(thrust=21), "thrust", "to 20"),
        (sheet(marines=51), "marines", "to 50"),
        (sheet(damage_control=-1), "damage_control", "from 0"),
        (sheet(points=-5), "points", "from 1"),
        (sheet(*["pds"] * 151), "systems", "to 150"),
        (sheet(*["hangar"] * 25), "systems[25].kind", "at most 24"),
        (sheet("pds", "torpeedo"), "systems[2].kind", 'Did you mean "torpedo"'),
        (sheet({"kind": "beam", "rating": 9}), "systems[1].rating", "from 1 to 8"),
        (sheet({"kind": "hangar", "rating": 7}), "systems[1].rating", "to 6"),
        (sheet({"kind": "screen", "rating": 2}), "systems[1].rating", "not for screen"),
        (sheet({"kind": "pds", "improved": True}), "systems[1].improved", "not for pds"),
        (sheet({"kind": "needle", "arcs": ["FA"]}), "systems[1].arcs", "not an arc"),
        (sheet({"kind": "launcher", "magazine": "m"}), "systems[1].magazine", "its magazines"),
        (sheet({"kind": "pds", "name": "Power-Core"}), "systems[1].name", "already"),
        (sheet({"kind": "pds", "name": "two words"}), "systems[1].name", "a word"),
        (sheet(*[{"kind": "pds", "name": "a"}] * 2), "systems[2].name", "Two systems"),
        (sheet("pds", damaged=["pds-2"]), "damaged", "not one of its systems"),
        (sheet("pds", damaged=["pds-1"] * 2), "damaged", "too often"),
        (sheet(damaged=["drive"] * 3), "damaged", "too often"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(design, field, cause):
    with pytest.raises(Refusal, match=cause) as caught:
        checked_design(design)
    assert caught.value.field == field


SYSTEMS = st.fixed_dictionaries(
    {"kind": st.sampled_from(Kind)},
    optional={"name": st.sampled_from(["Beam-1", "pds-2", "magazine-1"]), "label": st.text()},
) | st.fixed_dictionaries(
    {
        "kind": st.just("beam"),
        "rating": st.integers(0, 5),
        "arcs": st.lists(st.sampled_from(ARCS), max_size=6),
    }
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(SYSTEMS, max_size=8))
def test_checking_twice_changes_nothing(systems):
    try:
        design = checked_design(sheet(*systems))
    except Refusal:
        return
    assert checked_design(design) == design
