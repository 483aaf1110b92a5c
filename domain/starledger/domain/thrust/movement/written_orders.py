"""Written orders. They stay in each seat's secrets, and the steps that follow read them there."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import count
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.game.state.board import ITSELF
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Ship
from starledger.domain.thrust.equipment import cloak, sensors, shroud
from starledger.domain.thrust.fighters.hangars import launch_group, loaded_hangars
from starledger.domain.thrust.fire import wave_gun
from starledger.domain.thrust.initiative import roll_initiative
from starledger.domain.thrust.movement.helm import checked_move, movement_of
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.step import Step


def steered_by(battle: BattleView) -> dict[str, list[str]]:
    """If no player can steer, all are asked, so that the game never runs on unwatched."""
    able = by_seat(ship for ship in battle.ships if ship.is_under_control or ship.tow)
    if able.keys().isdisjoint(battle.sides):
        able |= by_seat(ship for ship in battle.ships if ship.seat in battle.sides)
    return able


class Plotting(Step[pb.Plot]):
    question, answer = pb.QUESTION_PLOT, "plot"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        return steered_by(battle)

    def _towable(self, battle: BattleView, tug: Ship) -> list[Ship]:
        ships = battle.ships if tug.is_tug else ()
        return [ship for ship in ships if not self.arena.why_not_tow(battle, tug, ship)]

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for ship in map(battle.ship, self.choosers(battle).get(seat, ())):
            scans = sensors.scans_allowed(ship)
            plot = options.plots.add(
                ship=ship.name,
                thrust=ship.thrust(),
                cloak=cloak.LONGEST * (cloak.can_cloak(ship) and not ship.tow),
                charge=bool(wave_gun.chargeable(ship)),
                ecm=bool(ship.auxiliaries(Kind.ECM)) and not ship.is_cloaked,
                scan=[each.name for each in sensors.contacts_for(ship)] if scans else (),
                scans=scans,
                launch=[hangar.name for hangar in loaded_hangars(ship)],
                tow=[each.name for each in self._towable(battle, ship)],
                release=bool(ship.tow),
                shroud=shroud.can_shroud(ship),
            )
            movement_of(battle).offer(ship, plot)

    def read(self, battle: BattleView, seat: str, answer: pb.Plot) -> list[pb.ShipOrder]:
        """With every name and move in its usual spelling."""
        ships = battle.own_ships(seat).find_each([each.ship for each in answer.ships], "ship")
        return [self._checked(*each) for each in zip(ships, answer.ships, strict=True)]

    def _checked(self, ship: Ship, asked: pb.ShipOrder) -> pb.ShipOrder:
        if asked.release and not ship.tow:
            raise illegal("towing", "release", f"{ship.name} has nothing in tow.")
        move = checked_move(ship, asked)
        order = pb.ShipOrder(ship=ship.name, move=str(move), release=asked.release)
        order.cloak, order.charge, order.ecm = asked.cloak, asked.charge, asked.ecm
        _check_switches(ship, asked)
        if asked.shroud:
            shroud.check_shroud(ship, asked)
            order.shroud = True
        if asked.scan:
            order.scan.extend(_checked_scans(ship, asked))
        if asked.launch:
            hangars = NameLookup(loaded_hangars(ship), f"a hangar that {ship.name} can launch from")
            order.launch.extend(each.name for each in hangars.find_each(asked.launch, "launch"))
            if move.thrust:
                message = f"{ship.name} may use no thrust in a turn when it launches fighters."
                raise illegal("carriers", "launch", message)
        if asked.tow:
            tow = NameLookup(ship.battle.ships, "a ship on the table").find(asked.tow, "tow")
            if cause := self.arena.why_not_tow(ship.battle, ship, tow):
                raise illegal("towing", "tow", cause)
            order.tow = tow.name
        return order

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Plot]) -> bool:
        plots = {keeper: pb.Plot() for keeper in (SERVER, *battle.sides)}
        for seat, answer in answers.items():
            plots[battle.keeper(seat)].ships.extend(self.read(battle, seat, answer))
        for keeper, plot in plots.items():
            if plot != battle.lockers[keeper].parts(pb.Plot).get(ITSELF, pb.Plot()):
                battle.umpire.put(ITSELF, plot, keeper)
        roll_initiative(battle)
        for ship in battle.ships:
            order = battle.order_for(ship)
            if order.ecm:
                battle.edit(ship, pb.Stance).ecm = True
                battle.tell(jamming=pb.Deed(ship=ship.name))
            if order.shroud:
                shroud.raise_shroud(battle, ship)
            for hangar in loaded_hangars(ship) if order.launch else ():
                if hangar.name in order.launch:
                    launch_group(battle, ship, hangar)
        return True


def _check_switches(ship: Ship, asked: pb.ShipOrder) -> None:
    name = ship.name
    if asked.cloak and not cloak.can_cloak(ship):
        why = "is cloaked already" if ship.is_cloaked else "has no cloak that it can use now"
        raise illegal("cloak", "cloak", f"{name} {why}.")
    if not 0 <= asked.cloak <= cloak.LONGEST:
        raise illegal("cloak", "cloak", f"A ship cloaks for 1 to {cloak.LONGEST} turns.")
    if asked.cloak and (asked.scan or asked.tow or asked.ecm or (ship.tow and not asked.release)):
        raise illegal("cloak", "cloak", f"{name} cannot scan, jam or tow while it is cloaked.")
    if asked.ecm and (ship.is_cloaked or not ship.auxiliaries(Kind.ECM)):
        raise illegal("ecm", "ecm", f"{name} has no ECM that it can use now.")
    if asked.charge and not wave_gun.chargeable(ship):
        raise illegal("wave-gun", "charge", f"{name} has no wave gun that it can charge now.")


def _checked_scans(ship: Ship, asked: pb.ShipOrder) -> list[str]:
    if len(asked.scan) > (allowed := sensors.scans_allowed(ship)):
        message = (
            f"{ship.name} can make {count(allowed, 'scan')}. A warship whose sensors are awake "
            "has one for each fire control."
        )
        raise illegal("sensors", "scan", message)
    contacts = NameLookup(sensors.contacts_for(ship), "a ship whose sheet is secret")
    return [contact.name for contact in contacts.find_each(asked.scan, "scan")]
