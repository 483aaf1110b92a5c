"""Shields, ECM, tractors, boarders and fighters, by plan."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.bots.captain.flight_deck import launch_range
from starledger.bots.captain.marines import send_parties
from starledger.bots.captain.shops import is_stranded
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tractors import grab, in_tow
from starledger.bots.captain.warfare import planned_retuning
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.equipment import tractors, transporters
from starledger.domain.hex.space.facing import facing_shields


def errands(situation: Situation, ship: Ship, foes: Sequence[Ship]) -> Iterator[pb.PlanStep]:
    for shield in ship.readiness.dropped:
        switch = pb.Switch(system=pb.SYSTEM_SHIELD, shield=shield, on=True)
        yield pb.PlanStep(always=True, activity=pb.Activity(switches=[switch]))
    yield from planned_retuning(ship, foes)
    if foes and any(each.HasField("fighter") for each in ship.stores.shuttles):
        sortie = pb.Activity(craft_launches=[pb.CraftLaunch(shuttle="fighter")])
        yield pb.PlanStep(always=True, within=launch_range(ship), activity=sortie)
    if not situation.stakes:
        return
    if is_stranded(situation, ship):
        yield pb.PlanStep(activity=pb.Activity(self_destructs=[ship.name]))
    for activity in (*_grabs(situation, ship, foes), *_parties(situation, ship)):
        yield pb.PlanStep(from_impulse=situation.battle.now.impulse, activity=activity)
    if held := in_tow(situation, ship):
        bid = pb.Bid(energy=tractors.tractor_energy(ship))
        yield pb.PlanStep(always=True, target=held.name, bid=bid)


def _grabs(situation: Situation, ship: Ship, foes: Sequence[Ship]) -> Iterator[pb.Activity]:
    battle = situation.battle
    if (held := battle.partner_of(ship)) is None:
        near = (foe for foe in foes if ship.range_to(foe) <= tractors.REACH)
        options = [pb.Grab(ship=ship.name, target=foe.name) for foe in near]
    elif battle.holder_of(held) is ship:
        options = [pb.Grab(ship=ship.name, target=held.name, grip=pb.GRIP_RELEASE)]
    else:
        return
    yield from (pb.Activity(grabs=[each]) for each in grab(situation, options))


def _parties(situation: Situation, ship: Ship) -> Iterator[pb.Activity]:
    if not (parties := transporters.can_send(ship)):
        return
    options = [
        pb.TransportOption(
            transport=pb.Transport(ship=ship.name, target=each.name, parties=parties),
            raids=[weapon.name for weapon in each.weapons],
        )
        for each in situation.enemies
        if ship.range_to(each) <= transporters.REACH
        and not all(map(each.shield_strength, facing_shields(each, ship)))
    ]
    yield from (pb.Activity(transports=[each]) for each in send_parties(situation, options))
