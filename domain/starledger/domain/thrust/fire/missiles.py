"""Salvos and plasma bolts are aimed at a point before the ships move. A salvo then seeks one."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.refusal import illegal
from starledger.common.words import listed
from starledger.domain.game.refereed.name_lookup import NameLookup, by_seat
from starledger.domain.thrust.battle import Battle
from starledger.domain.thrust.battle_view import BattleView, Salvo, Ship
from starledger.domain.thrust.damage.hull import attack
from starledger.domain.thrust.fire.plasma_bolts import BOLT_RANGE, blast_radius
from starledger.domain.thrust.fire.weapons import Hit
from starledger.domain.thrust.movement.helm import after, movement_of
from starledger.domain.thrust.ships.design import Kind
from starledger.domain.thrust.space.arcs import open_arcs
from starledger.domain.thrust.space.geometry import TOLERANCE, Point
from starledger.domain.thrust.step import Step

LAUNCHERS = (Kind.LAUNCHER, Kind.RACK, Kind.PLASMA_BOLT)
RANGE, EXTENDED_RANGE = 24, 36


class Launcher(NamedTuple):
    weapon: pb.ThrustSystem
    store: pb.ThrustSystem
    """Its magazine, or else the weapon itself."""
    salvos: int

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def bolt(self) -> int:
        """The class of its plasma bolts, if it fires those."""
        return self.weapon.rating

    @property
    def reach(self) -> int:
        if self.bolt:
            return BOLT_RANGE
        return EXTENDED_RANGE if self.store.improved else RANGE


def launchers(ship: Ship) -> list[Launcher]:
    """Those that can launch now."""
    if not (weapons := ship.weapons(*LAUNCHERS)) or not ship.firecons:
        return []
    magazines = {each.name: each for each in ship.working(Kind.MAGAZINE) if ship.left_in(each)}
    return [
        Launcher(weapon, store, ship.left_in(store)) if store else Launcher(weapon, weapon, 1)
        for weapon in weapons
        if (store := magazines.get(weapon.magazine)) or weapon.kind != Kind.LAUNCHER
    ]


def resting(ship: Ship) -> list[str]:
    """As a turn begins: the plasma bolt launchers that fired in the last."""
    used = ship.stance.used[:]
    fitted = ship.design.systems if used else ()
    return [each.name for each in fitted if each.kind == Kind.PLASMA_BOLT and each.name in used]


def _might_launch(ship: Ship) -> bool:
    return ship.can_fight and (ship.is_contact or bool(launchers(ship)))


class Aiming(Step[pb.Missiles]):
    question, answer = pb.QUESTION_MISSILES, "missiles"

    def choosers(self, battle: BattleView) -> dict[str, list[str]]:
        return by_seat(filter(_might_launch, battle.ships))

    def offer(self, battle: BattleView, seat: str, options: pb.ThrustOptions) -> None:
        for ship in battle.ships_of(seat):
            for each in launchers(ship):
                option = options.launchers.add(ship=ship.name, weapon=each.name, range=each.reach)
                option.salvos, option.arcs[:] = each.salvos, _arcs(each)
                option.bolt = each.bolt
                option.seeks = (
                    blast_radius(battle.house) if each.bolt else movement_of(battle).seeking_range
                )
                option.targets.extend(_in_reach(ship, each))

    def has_a_choice(self, battle: BattleView, options: pb.ThrustOptions) -> bool:
        return bool(options.launchers)

    def read(
        self, battle: BattleView, seat: str, answer: pb.Missiles
    ) -> list[tuple[Ship, Launcher, Point]]:
        ships, salvos = battle.own_ships(seat), list[tuple[Ship, Launcher, Point]]()
        drawn: Counter[tuple[Ship, str]] = Counter()
        for aim in answer.salvos:
            ship, at = ships.find(aim.ship, "ship"), Point.of(aim.at)
            ready = NameLookup(launchers(ship), f"a launcher or rack that {ship.name} can fire now")
            launcher = ready.find(aim.weapon, "weapon")
            if any(each[:2] == (ship, launcher) for each in salvos):
                raise illegal("salvos", "weapon", f"{launcher.name} fires one salvo in a turn.")
            drawn[ship, launcher.store.name] += 1
            if drawn[ship, launcher.store.name] > launcher.salvos:
                message = f"{ship.name}'s {launcher.store.name} has only {launcher.salvos} left."
                raise illegal("salvos", "weapon", message)
            _check_aim(ship, launcher, at if aim.HasField("at") else None)
            salvos.append((ship, launcher, at))
        return salvos

    def carry_out(self, battle: Battle, answers: Mapping[str, pb.Missiles]) -> bool:
        salvos = [each for seat in answers for each in self.read(battle, seat, answers[seat])]
        for ship, launcher, at in salvos:
            battle.use(ship, [launcher.weapon])
            if not launcher.bolt:
                battle.edit(ship, pb.Condition).spent[launcher.store.name] += 1
            name = battle.launch("Bolt" if launcher.bolt else "Salvo", ship, at)
            battle.umpire.put(name, pb.Salvo(bolt=launcher.bolt))
            battle.tell(salvo_launched=pb.Passage(ship=ship.name, target=name, at=at.spot()))
        return True


def _in_reach(ship: Ship, launcher: Launcher) -> Iterator[str]:
    for target in ship.battle.targets_for(ship):
        end = Point.of(after(target).at)
        is_near = ship.at.is_within(launcher.reach, end)
        if is_near and set(ship.arcs_holding(end)) & set(_arcs(launcher)):
            yield target.name


def _arcs(launcher: Launcher) -> list[str]:
    """The ship has not moved yet, so nobody knows whether it will coast."""
    return open_arcs(launcher.weapon, aft=False)


def _check_aim(ship: Ship, launcher: Launcher, at: Point | None) -> None:
    if at is None or not ship.at.is_within(launcher.reach, at):
        message = f"{launcher.name} needs a point within {launcher.reach} MU of {ship.at}."
        raise illegal("salvos", "at", message)
    arcs, holding = _arcs(launcher), ship.arcs_holding(at)
    if set(arcs).isdisjoint(holding):
        message = f"{at} is in arc {holding[0]}, and {launcher.name} fires through {listed(arcs)}."
        raise illegal("arcs", "at", message)


def seek(battle: Battle) -> None:
    """Each salvo makes for the nearest enemy. A ship that nobody commands is not one."""
    for salvo in (each for each in battle.salvos if not each.bolt):
        enemies = [ship for ship in battle.targets_for(salvo) if ship.seat]
        reach = movement_of(battle).seeking_range
        near = {e: salvo.range_to(e) for e in enemies if salvo.is_within(reach, e)}
        if not near:
            battle.spend(salvo, "finds nothing to attack")
            continue
        nearest = [ship for ship in near if near[ship] <= min(near.values()) + TOLERANCE]
        target = battle.edit(salvo, pb.Salvo).target = battle.umpire.pick(nearest).name
        battle.tell(attack_declared=pb.Deed(ship=salvo.name, target=target))


def strike(battle: Battle, salvo: Salvo) -> None:
    target = battle.ship(salvo.target)
    if target.is_gone:
        battle.spend(salvo, "has lost its target")
        return
    missiles = max(0, battle.roll() - salvo.part(pb.Salvo).kills)
    hits = [Hit(split=face) for face in battle.faces(missiles)]
    battle.remove(salvo)
    damage = sum(hit.total for hit in hits)
    battle.tell(shot=pb.Deed(ship=salvo.name, target=target.name, amount=damage))
    attack(battle, target, hits)
