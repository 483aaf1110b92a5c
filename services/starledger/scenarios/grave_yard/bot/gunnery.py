"""What is shot at and what is spared, with guns, missiles and point defence."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.thrust import tactics
from starledger.domain.thrust.fire.missiles import LAUNCHERS
from starledger.domain.thrust.fire.plasma_bolts import blast_radius
from starledger.domain.thrust.movement.helm import movement_of
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.geometry import Point
from starledger.scenarios.grave_yard.bot.bolts import bolts
from starledger.scenarios.grave_yard.bot.jobs import Jobs
from starledger.scenarios.grave_yard.bot.situation import Situation

_THREAT = 4
"""In points, what each point of a foe's firepower adds to the worth of damaging it."""
_GUARDED = 3
"""The weapons that are enough for one attacker, so that the rest can keep their shot."""


def targets(situation: Situation) -> dict[str, float]:
    """By ship, what a point of damage is worth: the best first, and below 0 for those to spare."""
    jobs, hostiles, worth = Jobs(situation), set(situation.hostiles), dict[str, float]()
    for ship in situation.battle.ships:
        box = situation.points(ship) / situation.boxes_left(ship)
        if ship not in hostiles or ship.parties_of(situation.side) or jobs.is_wanted(ship):
            worth[ship.name] = -box
        else:
            is_nobodys_loss = ship.seat == ship.name
            towed = situation.points(tow) / situation.boxes_left(ship) if (tow := ship.tow) else 0
            threat = _THREAT * jobs.battery(ship).close_in / sqrt(situation.boxes_left(ship))
            worth[ship.name] = (1 if is_nobodys_loss else box) + towed + threat
    return dict(sorted(worth.items(), key=lambda each: -each[1]))


def foes(worth: tactics.Worth) -> list[str]:
    return [name for name, value in worth.items() if value > 0]


def broadside(situation: Situation, options: Sequence[pb.BroadsideOptions]) -> pb.Broadside:
    """The ship with the best shot fires first, in case it is not there later."""
    aimed_at = {situation.battle.ship(each.target) for ship in options for each in ship.bearings}
    if aimed_at.isdisjoint(situation.hostiles):
        return pb.Broadside()
    worth = targets(situation)
    options = [_sparing_scatterguns(situation, each) for each in options]
    best, value = max((tactics.best_broadside(e, worth) for e in options), key=lambda e: e[1])
    return best if value > 0 else pb.Broadside()


def _sparing_scatterguns(situation: Situation, options: pb.BroadsideOptions) -> pb.BroadsideOptions:
    """They are kept while an enemy has anything for them to shoot down."""
    others = [each for each in options.bearings if each.kind != Kind.SCATTERGUN]
    if len(others) == len(options.bearings):
        return options
    has_fighters = any(group.side != situation.side for group in situation.battle.groups)
    if has_fighters or any(foe.working(*LAUNCHERS, Kind.HANGAR) for foe in situation.hostiles):
        return pb.BroadsideOptions(ship=options.ship, firecons=options.firecons, bearings=others)
    return options


def missiles(situation: Situation, launchers: Sequence[pb.LauncherOptions]) -> pb.Missiles:
    """A salvo takes the nearest enemy, so none is aimed near one to be spared, or by a bolt."""
    if not launchers or not situation.hostiles:
        return pb.Missiles()
    battle, worth = situation.battle, targets(situation)
    places = {ship.name: situation.forecast(ship).after(1).at for ship in situation.hostiles}
    spared = [place for name, place in places.items() if worth[name] < 0]
    berth = movement_of(battle).seeking_range / 2
    marks = [
        mark
        for mark in map(places.__getitem__, foes(worth))
        if abs(mark.y) <= situation.bounds.north
        and not any(mark.is_within(berth, place) for place in spared)
    ]
    aims = list(bolts(situation, [each for each in launchers if each.bolt], worth))
    blasts = [Point.of(aim.at) for aim in aims]
    marks = [
        x for x in marks if not any(x.is_within(blast_radius(battle.house), b) for b in blasts)
    ]
    racks = [each for each in launchers if not each.bolt]
    return pb.Missiles(salvos=[*aims, *tactics.salvos_at(battle, racks, marks).salvos])


def defence(options: Sequence[pb.GuardOptions], usual: pb.Defence) -> pb.Defence:
    """Guns join the default's weapons where those are too few, but a scattergun is saved."""
    answer = copied(usual)
    for each in options:
        firing = {w: x.target for x in usual.guards if x.ship == each.ship for w in x.weapons}
        guarded = Counter(firing.values())
        for weapon in (x for x in each.weapons if x.name not in firing and not x.once):
            own = [target for target in reversed(weapon.targets) if target in each.attackers]
            if own and guarded[target := min(own, key=guarded.__getitem__)] < _GUARDED:
                guarded[target] += 1
                answer.guards.add(ship=each.ship, weapons=[weapon.name], target=target)
    return answer
