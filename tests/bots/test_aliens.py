"""The Grave Yard's bot with Kra'Vak and Phalon systems, and against them."""

from collections import Counter
from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant
from starledger.domain.thrust.space.geometry import Point
from starledger.formats.thrust_catalogue import find_design
from starledger.scenarios.grave_yard.bot import Privateer
from tests.support import random_thrust
from tests.support.bot_games import MatchOfPeople, setup_of
from tests.support.random_battles import play_out
from tests.support.yard import Yard, design, duel, hulk

ADRIFT = {"thrust": 0, "marines": 12}


def bot_order(yard, question, seat="South"):
    yard.offered(seat, question)
    return Privateer()(*yard.prompted(seat))


def test_it_puts_a_bolt_on_a_foe_and_clear_of_a_friend():
    yard = Yard().place("South", "Anvil", design("plasma-bolt 2", "firecon"), (0, -20), 12)
    yard.place("South", "Friend", design(), (4, 0)).place("North", "Brand", hulk(**ADRIFT), (0, 0))
    (aim,) = bot_order(yard, pb.QUESTION_MISSILES).missiles.salvos
    assert Point.of(aim.at).is_within(6, Point(0, 0))
    assert not Point.of(aim.at).is_within(6, Point(4, 0))


def test_it_puts_no_bolt_where_it_has_ordered_its_own_ship():
    yard = duel(design("plasma-bolt 2", "firecon", thrust=8), hulk(**ADRIFT), 8)
    yard.plot("Anvil", "+8")
    assert not bot_order(yard, pb.QUESTION_MISSILES).missiles.salvos


def carrier_and_foe():
    """Anvil's Group-1 is 3 MU south of Brand, which is at (0, 0)."""
    yard = duel(design("plasma-bolt 2", "hangar 6", "firecon"), hulk(**ADRIFT), 20)
    yard.plot("Anvil", launch=["hangar-1"])
    yard.fly("Group-1", (0, -3), 12)
    return yard


def test_it_puts_a_bolt_clear_of_its_own_fighters():
    (aim,) = bot_order(carrier_and_foe(), pb.QUESTION_MISSILES).missiles.salvos
    assert Point.of(aim.at).is_within(6, Point(0, 0))
    assert not Point.of(aim.at).is_within(6, Point(0, -3))


@pytest.mark.parametrize(("bolt", "target"), [((0, -4), "Brand"), ((0, 0), "")])
def test_its_fighters_leave_a_blast_and_attack_from_outside_if_they_can(bolt, target):
    yard = carrier_and_foe()
    yard.aim("Anvil", "plasma-bolt-1", bolt)
    (sortie,) = bot_order(yard, pb.QUESTION_SORTIES).sorties.groups
    assert sortie.target == target
    yard.answer(pb.QUESTION_SORTIES, "Group-1", sorties=pb.Sorties(groups=[sortie]))
    assert yard.events("spent")[-1].ship == "Bolt-2"
    assert yard.group("Group-1").craft == 6


@pytest.mark.parametrize(
    ("ours", "theirs", "shrouds"),
    [("pds", "beam 4", True), ("pds", "k-gun 4", False), ("beam 4", "beam 2", False)],
)
def test_it_shrouds_if_that_saves_more_than_it_could_do(ours, theirs, shrouds):
    anvil = design("shroud", ours, "firecon", thrust=0)
    yard = duel(anvil, hulk(theirs, "firecon", **ADRIFT))
    assert bot_order(yard, pb.QUESTION_PLOT).plot.ships[0].shroud == shrouds


def test_it_turns_pulsers_and_one_scattergun_on_a_bolt():
    brand = hulk("beam 1", *["pulser"] * 3, "scattergun", "scattergun")
    yard = duel(design("plasma-bolt 3", "firecon"), brand, 20)
    yard.aim("Anvil", "plasma-bolt-1", (0, 0))
    guards = bot_order(yard, pb.QUESTION_DEFENCE, "North").defence.guards
    assert {w for each in guards for w in each.weapons} == {"pulser-1", "pulser-2", "scattergun-1"}


@pytest.mark.parametrize(("theirs", "fired"), [("pds", True), ("hangar 6", False)])
def test_it_keeps_a_scattergun_while_there_may_be_something_to_shoot_down(theirs, fired):
    yard = duel(design("scattergun", "k-gun 2", "firecon"), hulk(theirs, **ADRIFT), 5)
    (volley,) = bot_order(yard, pb.QUESTION_BROADSIDE).broadside.volleys
    assert set(volley.weapons) == {"k-gun-1", *["scattergun-1"] * fired}


def test_an_automaton_puts_no_bolt_where_it_would_be_caught():
    robot = design("plasma-bolt 1", "firecon", thrust=0)
    yard = Yard().place("South", "Anvil", hulk(), (0, -2)).lay("8C", robot)
    yard.place("North", "Brand", hulk(), (-500, 0)).start()
    yard.board("Anvil", name := yard.derelict("8C"), dice=[4])
    yard.override(name, parties={"South": 0})
    yard.put("Anvil", (-5, 0))
    yard.next_turn()
    assert yard.events("salvo_launched") == []
    yard.put("Anvil", (-9, 0))
    yard.next_turn()
    assert [each.at for each in yard.events("salvo_launched")] == [pb.Spot(x=-9)]


def alien_match(seed, **rulings):
    fleets = {
        "Red": ("Shingle Bank", "Flint Knapper", "Sea Lawyer"),
        "Blue": ("Paper Nautilus", "Sea Nettle", "Sea Nettle"),
    }
    entrants = [
        Entrant(name, Privateer(seed), pb.Muster(thrust={"ships": map(recruit, designs)}))
        for name, designs in fleets.items()
    ]
    return MatchOfPeople(setup_of("grave-yard", 10, rulings), entrants, seed)


def recruit(name):
    return pb.Privateer(design=find_design(name))


def deeds_in(match):
    bodies = (pb.CommitBody.FromString(commit.body) for commit in match.local.commits)
    for told in (event.thrust for body in bodies for event in body.events):
        yield from (("fired", name.rpartition("-")[0]) for name in told.shot.systems)
        if told.defended.target.startswith("Bolt"):
            yield from (("at a bolt", name.rpartition("-")[0]) for name in told.defended.systems)
        if told.shot.ship.startswith("Bolt"):
            yield "burst"
        if told.HasField("shrouded"):
            yield "shrouded"


@pytest.mark.long
def test_bots_use_every_alien_system_in_games_that_verify_and_leak_nothing():
    deeds = Counter()
    for seed, rulings in enumerate([{}, {"sheets": "closed"}, {"movement": "vector"}] * 2):
        match = alien_match(seed, **rulings)
        play_out(random_thrust, match, Random(seed))
        deeds.update(deeds_in(match))
    assert deeds.keys() >= {
        *(("fired", kind) for kind in ("k-gun", "mkp", "pulser")),
        *(("at a bolt", kind) for kind in ("pds", "scattergun")),
        *("burst", "shrouded"),
    }
