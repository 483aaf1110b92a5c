"""An override's changes to the board."""

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, impossible
from starledger.common.words import A_SLIP, fold, listed, suggestion
from starledger.domain.game.refereed.name_lookup import NameLookup
from starledger.domain.hex.aftermath import clear_up
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Craft, Dock, Seeker, Ship, is_ship
from starledger.domain.hex.damage.internals import Volley, allocate_volleys
from starledger.domain.hex.damage.losses import destroy, restore
from starledger.domain.hex.damage.shields import Blow, land
from starledger.domain.hex.equipment.boarding import capture
from starledger.domain.hex.equipment.sphere_strikes import note_ranges
from starledger.domain.hex.movement.speed import set_speed, speed_limit
from starledger.domain.hex.seekers.in_flight import harm_seeker, lose_chaser
from starledger.domain.hex.ships.boxes import SHIELDS, TRACKS
from starledger.domain.hex.ships.commission import check_place
from starledger.domain.hex.shuttles.craft import harm_craft

MOST_DAMAGE = 1_000
_FOR_SHIPS = ("speed", "boxes", "shield", "by", "captor")


def checked_override(battle: BattleView, asked: pb.HexOverride) -> pb.HexOverride:
    unit, change = NameLookup(battle.units, "on the map").find(asked.unit, "unit"), copied(asked)
    change.unit, change.facing = unit.name, asked.facing.upper()
    given = {each.name for each, _ in asked.ListFields()} - {"unit"}
    if not given - {"shield", "by"}:
        raise bad_value("override", "The override changes nothing.")
    check_place(asked.hex, asked.facing)
    if asked.remove not in pb.Removal.values():
        raise bad_value("remove", "A unit is removed as destroyed or as disengaged.")
    if not (0 <= asked.damage <= MOST_DAMAGE and 0 <= asked.shield <= 6):
        raise bad_value("damage", f"Damage is up to {MOST_DAMAGE:,}, on shield 1 to 6 or none.")
    if isinstance(unit, Dock) and (asked.damage or asked.remove):
        raise impossible("unit", f"Nothing can harm {unit.name}. It can be moved.", "docks")
    if asked.remove == pb.REMOVAL_DISENGAGED and is_ship(unit) and battle.space.barrier:
        raise impossible("remove", "No ship disengages through a barrier.", "barrier")
    if is_ship(unit):
        _check_for_ship(unit, change)
    elif wrong := [name for name in _FOR_SHIPS if name in given]:
        raise bad_value(
            wrong[0], f"{unit.name} is not a ship, so it takes no {listed(wrong, 'or')}."
        )
    return change


def _check_for_ship(ship: Ship, change: pb.HexOverride) -> None:
    seats = {fold(seat): seat for seat in ship.battle.sides}
    for field in ("by", "captor"):
        if (name := getattr(change, field)[:200]) and fold(name) not in seats:
            raise bad_value(field, f'"{name[:40]}" has no seat. {listed([*seats.values()])} do.')
        setattr(change, field, name and seats[fold(name)])
    if change.captor and ship.battle.sides[change.captor] == ship.side:
        raise impossible("captor", f"{ship.name} is on {change.captor}'s side already.")
    if not 0 <= change.speed <= (limit := speed_limit(ship.design, ship.battle.house)):
        raise bad_value("speed", f"{ship.name}'s speed is from 0 to {limit}.")
    for box, boxes in sorted(change.boxes.items()):
        marked, left = _marks(ship, box)
        if not -marked <= boxes <= left:
            message = f"Of {ship.name}'s {box}, {left} can be marked and {marked} restored."
            raise impossible("boxes", message)


def _marks(ship: Ship, box: str) -> tuple[int, int]:
    """How many are marked, and how many more can be."""
    if box in SHIELDS:
        return ship.damage.shields[SHIELDS.index(box)], ship.shield_boxes(SHIELDS.index(box))
    if box in ship.design.weapons:
        return (1, 0) if box in ship.damage.weapons else (0, 1)
    if box in ship.design.boxes:
        return ship.damage.boxes.get(box, 0), ship.left(box) - (box in TRACKS)
    hint = suggestion(box, (*SHIELDS, *ship.design.weapons, *ship.design.boxes), A_SLIP)
    raise bad_value("boxes", f'{ship.name} has no box called "{box[:40]}".{hint}')


def shown_by(change: pb.HexOverride) -> list[str]:
    secrets = {
        "any reinforcement of that shield": change.damage and change.shield,
        f"{change.unit}'s secrets to its captor": change.captor,
    }
    return [secret for secret, is_shown in secrets.items() if is_shown]


def make_override(battle: Battle, change: pb.HexOverride) -> None:
    unit = battle.unit(change.unit)
    if change.hex or change.facing:
        helm = battle.helm(unit)
        helm.hex, helm.facing = change.hex or helm.hex, change.facing or helm.facing
        helm.came_from = "" if change.hex else helm.came_from
    if change.hex:
        note_ranges(battle, placed=unit)
    if is_ship(unit):
        _change_ship(battle, unit, change)
    elif isinstance(unit, Seeker | Craft):
        _change_small_unit(battle, unit, change)
    clear_up(battle)


def _change_small_unit(battle: Battle, seeker: Seeker | Craft, change: pb.HexOverride) -> None:
    if change.hex:
        battle.payload(seeker).ClearField("contact")
    if change.damage and isinstance(seeker, Craft):
        harm_craft(battle, seeker, {"": change.damage})
    elif change.damage and isinstance(seeker, Seeker):
        harm_seeker(battle, seeker, change.damage)
    if change.remove and seeker.in_play:
        lose_chaser(battle, seeker, "is taken off the map")


def _change_ship(battle: Battle, ship: Ship, change: pb.HexOverride) -> None:
    if change.hex or change.facing:
        battle.report(move=pb.Move(ship=ship.name, hex=ship.helm.hex, facing=ship.helm.facing))
    if change.HasField("speed"):
        set_speed(battle, ship, change.speed)
        del battle.stores(ship).speed_changes[:]
        battle.tell(speed_changed=pb.SpeedNotice(ship=ship.name, speed=change.speed))
    boxes = sorted(change.boxes.items())
    restore(battle, ship, [box for box, marks in boxes for _ in range(-marks)])
    destroy(battle, ship, [box for box, marks in boxes for _ in range(marks)])
    volleys = [Volley(ship, 0, change.damage, {change.by: change.damage} if change.by else {})]
    if change.shield:
        volleys = land(battle, [Blow(ship, change.shield - 1, change.damage, change.by)])
    allocate_volleys(battle, volleys)
    if ship in battle.wrecks:
        return
    if change.captor:
        capture(battle, ship, change.captor)
    if change.remove == pb.REMOVAL_DESTROYED:
        battle.wrecks.append(ship)
    elif change.remove:
        battle.arena.disengage(battle, ship)
