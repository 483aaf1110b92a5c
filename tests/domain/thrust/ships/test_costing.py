import pytest

from starledger import v1 as pb
from starledger.domain.thrust.ships.costing import faults, mass_used, points_of
from starledger.domain.thrust.ships.design import ARCS
from starledger.domain.thrust.ships.shipyard import checked_design


def part(kind, rating=0, arcs=0, improved=False):
    return {"kind": kind, "rating": rating, "arcs": ARCS[:arcs], "improved": improved}


def ship(*systems, **changes):
    sheet = {"name": "Tern", "mass": 100, "hull": 10} | changes
    return checked_design(pb.ThrustDesign(**sheet, systems=systems))


def added(*systems, mass=100, **changes):
    """The mass and points that they add to a bare hull."""
    bare, fitted = ship(mass=mass), ship(*systems, mass=mass, **changes)
    return mass_used(fitted) - mass_used(bare), points_of(fitted) - points_of(bare)


def test_a_bare_hull_costs_its_mass_and_two_a_box():
    assert (mass_used(ship()), points_of(ship())) == (10, 120)


@pytest.mark.parametrize(
    ("system", "cost"),
    [
        (part("firecon"), (1, 4)),
        (part("adfc"), (2, 8)),
        (part("pds"), (1, 3)),
        (part("beam", 1), (1, 3)),
        (part("beam", 2, 3), (2, 6)),
        (part("beam", 2, 6), (3, 9)),
        (part("beam", 3, 1), (4, 12)),
        (part("beam", 3, 3), (6, 18)),
        (part("beam", 4, 2), (10, 30)),
        (part("beam", 5, 3), (24, 72)),
        (part("torpedo", 0, 1), (4, 12)),
        (part("torpedo", 0, 3), (6, 18)),
        (part("needle"), (2, 6)),
        (part("submunition"), (1, 3)),
        (part("launcher"), (3, 9)),
        (part("magazine", 3), (6, 18)),
        (part("magazine", 3, improved=True), (9, 27)),
        (part("rack"), (4, 12)),
        (part("rack", improved=True), (5, 15)),
        (part("hangar"), (9, 27)),
        (part("hangar", 6), (9, 45)),
        (part("hangar", 6, improved=True), (9, 51)),
        (part("wave-gun"), (12, 36)),
        (part("cloak"), (10, 100)),
        (part("hold", 17), (17, 0)),
        (part("sensors"), (1, 15)),
        (part("sensors", improved=True), (2, 30)),
        (part("ecm"), (2, 20)),
        (part("ecm", improved=True), (3, 30)),
        (part("ftl"), (10, 20)),
        (part("ftl", 60), (22, 44)),
        (part("inert"), (0, 0)),
    ],
)
def test_each_row_of_the_table(system, cost):
    assert added(system) == cost


def test_armour_parties_and_drives():
    assert added(armour=3) == (3, 6)
    assert added(marines=2, damage_control=1) == (0, 15)
    assert added(thrust=4, advanced_drive=True) == (20, 60)


def test_a_drive_is_rounded_once_with_halves_up_and_weighs_at_least_one():
    assert added(mass=30, thrust=3) == (5, 10)
    assert added(mass=14, thrust=6) == (4, 8)
    assert added(mass=6, thrust=1) == (1, 2)


def test_screens_and_cloaks_have_a_least_size_and_level_two_is_one_part():
    screen = part("screen")
    assert added(screen, mass=20) == (3, 9)
    assert added(screen, screen, mass=20) == (6, 18)
    assert added(screen, mass=90) == (5, 15)
    assert added(screen, screen, mass=90) == (9, 27)
    assert added(screen, screen, screen, mass=90) == (14, 42)
    assert added(part("cloak"), mass=10) == (2, 20)


@pytest.mark.parametrize(
    ("design", "fault"),
    [
        (ship(part("hold", 91)), "weigh 101"),
        (ship(hull=9), "at least 10 hull boxes"),
        (ship(part("beam", 2, 4)), "beam-1 must have 3 or 6 adjacent arcs"),
        (ship({"kind": "torpedo", "arcs": ["FP", "FS"]}), "adjacent arcs"),
        (ship(part("torpedo", 0, 4)), "adjacent arcs"),
        (ship(part("needle", 0, 2)), "needle-1 must have one arc"),
    ],
)
def test_what_cannot_be_built(design, fault):
    [found] = faults(design)
    assert fault in found


def test_a_ship_that_is_exactly_full_is_legal():
    assert faults(ship(part("hold", 87), part("beam", 2, 6))) == []
