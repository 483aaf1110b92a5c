"""An override's changes to the table."""

from collections import Counter
from collections.abc import Iterable

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import A_SLIP, fold, listed, suggestion
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.thrust.battle import Arena, Battle
from starledger.domain.thrust.battle_view import BattleView, Group, Ship, Unit
from starledger.domain.thrust.damage.hull import attack, knock_out, restore
from starledger.domain.thrust.equipment.boarding_combat import settle_command
from starledger.domain.thrust.equipment.cloak import reappear
from starledger.domain.thrust.equipment.towing import release
from starledger.domain.thrust.fighters.sorties import clear_wreckage
from starledger.domain.thrust.fire.weapons import Hit
from starledger.domain.thrust.movement.helm import movement_of
from starledger.domain.thrust.ships.command import destroy
from starledger.domain.thrust.ships.design import stages_of, system_names
from starledger.domain.thrust.space.geometry import COURSES, Point

MOST = 1_000
"""Of damage, velocity or boarding factors."""
FURTHEST = 1_000_000

_FOR_SHIPS = ("velocity", "facing", "lose", "restore", "parties")


def checked_override(
    arena: Arena, battle: BattleView, asked: pb.ThrustOverride
) -> pb.ThrustOverride:
    units = NameLookup[Unit](
        [*battle.ships, *battle.groups], "a ship or fighter group on the table"
    )
    unit, change = units.find(asked.unit, "unit"), copied(asked)
    change.unit = unit.name
    given = {each.name for each, _ in asked.ListFields()} - {"unit"}
    if not given:
        raise bad_value("override", "The override changes nothing.")
    at = Point.of(asked.at)
    if not (abs(at.x) <= FURTHEST and arena.is_on_the_table(battle, at)):
        raise bad_value("at", f"{at} is off the table.")
    for name in ("course", "facing"):
        if (point := getattr(asked, name)) and point not in COURSES:
            raise bad_value(name, f"A {name} is from 1 to 12, not {point}.")
    if asked.facing and not battle.house.vector:
        raise bad_value("facing", "Under cinematic movement a unit faces along its course.")
    for name in ("damage", "velocity"):
        if not 0 <= getattr(asked, name) <= MOST:
            raise bad_value(name, f"The {name} is from 0 to {MOST:,}.")
    if isinstance(unit, Ship):
        _check_systems(unit, change)
        _check_parties(unit, change)
    elif wrong := [name for name in _FOR_SHIPS if name in given]:
        raise bad_value(wrong[0], f"{unit.name} is not a ship, so it takes no {wrong[0]}.")
    return change


def _systems(ship: Ship, names: Iterable[str], field: str) -> list[str]:
    every = system_names(ship.design)
    known = {fold(name): name for name in every}
    for name in names:
        if fold(name[:200]) not in known:
            secret = " Its sheet is still secret." * ship.is_contact
            hint = secret or suggestion(name, every, A_SLIP)
            raise bad_value(field, f'{ship.name} has no known system called "{name[:40]}".{hint}')
    return [known[fold(name[:200])] for name in names]


def _check_systems(ship: Ship, change: pb.ThrustOverride) -> None:
    change.lose[:] = _systems(ship, change.lose, "lose")
    change.restore[:] = _systems(ship, change.restore, "restore")
    for system, times in Counter(change.restore).items():
        if times > ship.hits_on(system):
            raise impossible("restore", f"{ship.name}'s {system} is not that badly damaged.")
    for system, times in (Counter(change.lose) - Counter(change.restore)).items():
        if ship.hits_on(system) + times > stages_of(system):
            raise impossible("lose", f"{ship.name}'s {system} cannot be lost again.")


def _check_parties(ship: Ship, change: pb.ThrustOverride) -> None:
    crews = [*ship.battle.sides, *[ship.name] * (ship.seat == ship.name)]
    seats, asked = {fold(seat): seat for seat in crews}, sorted(change.parties.items())
    change.parties.clear()
    for name, number in asked:
        if fold(name[:200]) not in seats:
            raise bad_value("parties", f'"{name[:40]}" has no boarders. {listed(crews)} do.')
        if not 0 <= number <= MOST:
            raise bad_value("parties", f"Boarding factors are from 0 to {MOST:,}.")
        change.parties[seats[fold(name)]] = number


def _steers(change: pb.ThrustOverride) -> bool:
    return any((change.HasField("at"), change.course, change.facing, change.HasField("velocity")))


def shown_by(battle: BattleView, change: pb.ThrustOverride) -> list[str]:
    ship = battle.ship(change.unit)
    if not ship.has(pb.Stance):
        return []
    opens = change.lose or change.restore or change.parties or change.damage or change.destroy
    secrets = {
        f"{ship.name}'s sheet": ship.is_contact and opens,
        f"where {ship.name} is": ship.is_cloaked and (opens or _steers(change)),
    }
    return [secret for secret, is_shown in secrets.items() if is_shown]


def make_override(battle: Battle, override: pb.Override) -> None:
    change = override.thrust
    ship = battle.ship(change.unit)
    if ship.has(pb.Stance):
        cause = "by an override" if override.asked_by else "by the referee's word"
        _change_ship(battle, ship, change, cause)
        return
    group = Group(battle, change.unit)
    _place(battle, group, change)
    state = battle.edit(group, pb.FighterGroup)
    state.craft = 0 if change.destroy else max(state.craft - change.damage, 0)
    clear_wreckage(battle)


def _place(battle: Battle, unit: Unit, change: pb.ThrustOverride) -> None:
    track = battle.edit(unit, pb.Track)
    if change.course and isinstance(unit, Ship):
        movement_of(battle).set_course(track, change.course)
    track.course, track.facing = change.course or track.course, change.facing or track.facing
    if change.HasField("velocity"):
        track.velocity = change.velocity
    if change.HasField("at"):
        track.at.CopyFrom(change.at)
        del track.path[:]


def _change_ship(battle: Battle, ship: Ship, change: pb.ThrustOverride, cause: str) -> None:
    if _steers(change):
        reappear(battle, ship)
        release(battle, ship)
        release(battle, ship.tow)
        _place(battle, ship, change)
    if change.lose or change.restore or change.parties:
        battle.identify(ship)
    if change.parties:
        _put_aboard(battle, ship, sorted(change.parties.items()))
    for system in change.restore:
        restore(battle, ship, system)
    for system in change.lose:
        if not ship.is_gone and ship.hits_on(system) < stages_of(system):
            knock_out(battle, ship, system, cause)
    if change.damage and not ship.is_gone:
        attack(battle, ship, [Hit(ordinary=change.damage)])
    if change.destroy and not ship.is_gone:
        destroy(battle, ship)


def _put_aboard(battle: Battle, ship: Ship, parties: list[tuple[str, int]]) -> None:
    """Enemies who now share the ship fight when boarders next do."""
    for seat, number in parties:
        is_first = number and not ship.seat and not ship.parties
        battle.set_parties(ship, seat, number)
        if is_first:
            battle.arena.boarded(battle, ship, seat)
    settle_command(battle, ship, was_fought_for=False)
