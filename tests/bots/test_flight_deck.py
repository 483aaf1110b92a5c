"""The bot plays South, and uses each type of fighter for what it is good at."""

from random import Random

import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant
from starledger.formats.thrust_catalogue import find_fleet
from starledger.scenarios.grave_yard.bot import Privateer
from tests.bots.test_privateer import cleared, drill
from tests.support import random_thrust
from tests.support.bot_games import MatchOfPeople, setup_of
from tests.support.random_battles import play_out
from tests.support.yard import hangar, hulk

FIGHTERS = hulk(hangar(), thrust=0, marines=30)


def facing(ours, **theirs):
    """A carrier that cannot move, with ships that cannot either some 15 MU north of it."""
    yard = drill(hulk(*map(hangar, ours), thrust=0), at=(0, -10), course=12, velocity=0)
    for place, (name, sheet) in enumerate(theirs.items()):
        yard.place("North", name, sheet, (16 * place - 8, 5), 6)
    return cleared(yard.lay("AS", at=(-900, 0)))


def attacked(yard):
    ours = {each.target for each in yard.events("group_launched") if each.ship == "Anvil"}
    return [each.target for each in yard.events("attack_declared") if each.ship in ours]


def launched_by(yard, ship):
    return [each.target for each in yard.events("group_launched") if each.ship == ship]


def test_interceptors_stay_aboard_while_the_enemy_has_no_fighters():
    yard = facing(["interceptor", "attack"], Brand=hulk(thrust=0))
    yard.run_to(3)
    assert [each.cause for each in yard.events("group_launched")] == ["attack"]


def test_interceptors_go_for_torpedo_fighters_first():
    yard = facing(["interceptor"], Brand=hulk(hangar(), hangar("torpedo"), thrust=0))
    yard.plot("Brand", launch=["hangar-1", "hangar-2"])
    yard.next_turn()
    assert attacked(yard) == launched_by(yard, "Brand")[1:]


@pytest.mark.parametrize(("types", "dogfights"), [("", True), ("attack", False)])
def test_poor_dogfighters_start_no_dogfight(types, dogfights):
    yard = facing([types], Brand=FIGHTERS)
    yard.plot("Brand", launch=["hangar-1"])
    yard.wait_for(pb.QUESTION_SORTIES)
    yard.override(launched_by(yard, "Brand")[0], at=yard[launched_by(yard, "Anvil")[0]].track.at)
    yard.put("Brand", (500, 0))
    yard.next_turn()
    assert attacked(yard) == launched_by(yard, "Brand") * dogfights


@pytest.mark.parametrize(("types", "target"), [("attack", "Bare"), ("torpedo", "Screened")])
def test_torpedoes_take_the_dearer_ship_whose_screens_would_blunt_beams(types, target):
    screened = hulk("screen", "screen", thrust=0, points=130)
    yard = facing([types], Bare=hulk(thrust=0), Screened=screened)
    yard.next_turn()
    assert attacked(yard) == [target]


@pytest.mark.parametrize(("types", "target"), [("", "Bare"), ("heavy", "Guarded")])
def test_heavy_fighters_brave_point_defence(types, target):
    guarded = hulk("pds", "pds", "pds", thrust=0, points=142)
    yard = facing([types], Bare=hulk(thrust=0), Guarded=guarded)
    yard.next_turn()
    assert attacked(yard) == [target]


def test_torpedo_fighters_strike_once_and_then_land_for_good():
    yard = facing(["torpedo"], Brand=hulk(thrust=0))
    yard.run_to(5)
    assert (attacked(yard), yard["Anvil"].condition.disarmed) == (["Brand"], ["hangar-1"])


@pytest.mark.long
def test_bots_use_every_type_in_games_that_verify_and_leak_nothing():
    used, morale = set(), 0
    for seed in range(3):
        ships = [pb.Privateer(design=each) for each in find_fleet("Murmuration").designs]
        muster = pb.Muster(thrust=pb.ThrustFleet(ships=ships))
        rulings = {"fighter-morale": "yes", "sheets": "closed"}
        entrants = [Entrant(name, Privateer(seed), muster) for name in ("Red", "Blue")]
        match = MatchOfPeople(setup_of("grave-yard", 8, rulings), entrants, seed)
        play_out(random_thrust, match, Random(seed))
        bodies = (pb.CommitBody.FromString(commit.body) for commit in match.local.commits)
        events = [event.thrust for body in bodies for event in body.events]
        types = {each.group_launched.target: each.group_launched.cause for each in events}
        used |= {word for e in events for word in types.get(e.attack_declared.ship, "").split()}
        morale += sum(each.HasField("morale_rolled") for each in events)
    assert used == {"interceptor", "attack", "long-range", "heavy", "torpedo"}
    assert morale
