"""A hex game, as the statistics read it."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.domain.game.contracts.hindsight import (
    Attack,
    Design,
    Handful,
    Hindsight,
    Misread,
    Stakes,
)
from starledger.domain.game.state.board import Board, Position
from starledger.domain.hex.battle_view import BattleView, Craft, Ship, is_ship
from starledger.domain.hex.equipment.boarding import casualty_charts, security_bonus
from starledger.domain.hex.equipment.cloak import DIVISORS
from starledger.domain.hex.equipment.transporters import GUARDED, MEETS_A_GUARD, RAID
from starledger.domain.hex.fire.aids import BURNS_OUT_ON, aid_at
from starledger.domain.hex.fire.charts import PHOTON_WARHEAD
from starledger.domain.hex.fire.shots import Aim, by_roll, without_splash
from starledger.domain.hex.house_rules import HouseRules
from starledger.domain.hex.movement.breakdown import breaks_down_on
from starledger.domain.hex.ships.own_weapons import kinds_of
from starledger.domain.hex.ships.weapon_kinds import MOST_WEB_ENERGY, Family
from starledger.domain.hex.space.hazards import asteroid_damage
from starledger.domain.hex.space.sighting import is_hidden

MEAN_FACE = 3.5

# These have no good side, or odds that only one seat knows.
_NOT_WEIGHED = {
    "internals_scored": "damage allocation",
    "shield_struck": "shield struck",
    "braked": "braking",
    "broke_down": "breakdown",
    "seeker_struck": "seeking weapon",
    "hazard": "web",
}


def _seat_of(board: Board, unit: str) -> str:
    for kind in (pb.HexShip, pb.Craft, pb.Seeker):
        if (part := board.parts(kind).get(unit)) is not None:
            return str(part.seat)  # type: ignore[attr-defined]
    return ""


def _stakes(battle: BattleView, purpose: str, unit: str) -> Stakes:
    return Stakes(purpose, unit, _seat_of(battle.board, unit))


def _aim(design: pb.HexDesign, shot: pb.ShotResult) -> Aim:
    """A miss does not show how strong a weapon was, so every one counts at its strongest."""
    kind = kinds_of(design)[shot.kind]
    kind = kind.rack.round if kind.rack and kind.rack.round else kind
    match kind.family:
        case Family.PHOTON if shot.load == pb.LOAD_OVERLOAD:
            return Aim(kind, shot.load, 2 * PHOTON_WARHEAD)
        case Family.WEB:
            return Aim(kind, shot.load, MOST_WEB_ENERGY)
    return Aim(kind, shot.load)


def _fire(battle: BattleView, fired: pb.Fired, dice: Handful) -> None:
    target = battle.unit(fired.target) if fired.target in battle.helms else None
    firer = battle.board.parts(pb.HexShip).get(fired.ship, pb.HexShip())
    for shot in fired.shots:
        aim = _aim(firer.design, shot)
        if shot.pulse and target and not is_ship(target):
            aim = without_splash(aim, fired.range)
        stakes = _stakes(battle, "fire", fired.ship)._replace(detail=shot.kind)
        aid = aid_at([shot.aid], shot.load, fired.effective_range)
        effective = aid.hits_as_at if aid else fired.effective_range
        chart: list[float] = [*by_roll(aim, fired.range, effective, shot.shift).values()]
        rolls_damage = aim.family is Family.ANTI_DRONE and isinstance(target, Craft)
        if rolls_damage:
            chart = [MEAN_FACE * bool(damage) for damage in chart]
        if shot.roll and dice.read(stakes._replace(chart=chart), aim.dice) != shot.roll:
            raise Misread
        if rolls_damage and shot.damage:
            dice.read(stakes.worth(lambda face: face - MEAN_FACE))
        if target and is_hidden(target) and shot.damage:
            dice.read(stakes._replace(chart=[shot.damage // x - shot.damage for x in DIVISORS]))


def _melee(battle: BattleView, melee: pb.Melee, dice: Handful) -> None:
    ship = battle.ship(melee.ship)
    for seat, charts in (
        (melee.seat, casualty_charts(melee.attackers)),
        (ship.seat, casualty_charts(melee.defenders, security_bonus(ship))),
    ):
        for chart in charts:
            dice.read(Stakes("boarding", ship.name, seat, chart=chart))


def _raid(battle: BattleView, raid: pb.Dealing, dice: Handful) -> None:
    stakes = _stakes(battle, "raid", raid.ship)
    if MEETS_A_GUARD in raid.detail:
        dice.read(stakes.worth(lambda face: GUARDED[face - 1] is None))
    dice.read_the_rest(stakes.worth(lambda face: RAID[face - 1][0]))


def _read_dice(
    before: Position, rulings: Mapping[str, str], event: pb.Event, dice: Handful
) -> Stakes | None:
    battle, told = BattleView(before, HouseRules.of(rulings)), event.hex
    match kind := told.WhichOneof("kind"):
        case "fired":
            _fire(battle, told.fired, dice)
        case "uim_tested":
            dice.read(_stakes(battle, "UIM", told.uim_tested.ship).worth(BURNS_OUT_ON.__lt__))
        case "melee":
            _melee(battle, told.melee, dice)
        case "raided":
            _raid(battle, told.raided, dice)
        case "lock_on":
            stakes = _stakes(battle, "lock-on", told.lock_on.ship)
            dice.read(stakes.worth(lambda face: face <= told.lock_on.sensor))
        case "lock_on_to_cloak":
            stakes = _stakes(battle, "lock-on", told.lock_on_to_cloak.ship)
            most = int(told.lock_on_to_cloak.detail.split()[-1])
            dice.read(stakes.worth(lambda face: face <= most))
        case "beams_rolled":
            beams = told.beams_rolled
            stakes = _stakes(battle, "beams against ECM", beams.ship)._replace(detail=beams.beam)
            dice.read_the_rest(stakes.worth(beams.works_on.__ge__))
        case "het":
            least = breaks_down_on(battle.ship(told.het.ship)) or 0
            dice.read(_stakes(battle, "high energy turn", told.het.ship).worth(least.__gt__))
        case "probed":
            distance = battle.ship(told.probed.ship).range_to(battle.unit(told.probed.target))
            dice.read_the_rest(_stakes(battle, "labs", told.probed.ship).worth(distance.__lt__))
        case "hazard" if told.hazard.terrain == pb.TERRAIN_ASTEROIDS:
            unit = battle.unit(told.hazard.ship)
            chart = [-x for x in asteroid_damage(unit)] if isinstance(unit, Ship) else []
            dice.read(_stakes(battle, "asteroids", unit.name)._replace(chart=chart))
        case _ if kind in _NOT_WEIGHED:
            return _stakes(battle, _NOT_WEIGHED[kind], getattr(told, kind).ship)
    return None


def _attack(board: Board, event: pb.Event) -> Attack | None:
    told = event.hex
    match told.WhichOneof("kind"):
        case "fired" if any(shot.damage > shot.lost for shot in told.fired.shots):
            unit, target = told.fired.ship, told.fired.target
            craft = board.parts(pb.Craft).get(unit)
            return Attack(craft.ship if craft else unit, _seat_of(board, unit), target)
        case "sphere_struck":
            ship = told.sphere_struck.ship
            return Attack(ship, _seat_of(board, ship), told.sphere_struck.target)
        case "seeker_struck" if (news := told.seeker_struck).damage:
            return Attack(news.ship, _seat_of(board, news.seeker), news.target)
        case "raided" if (raid := told.raided).number:
            return Attack(raid.ship, _seat_of(board, raid.ship), raid.target)
    return None


def _design_of(board: Board, ship: str) -> Design | None:
    part = board.parts(pb.HexShip).get(ship)
    return Design(part.design.name, part.design.name) if part else None


HINDSIGHT = Hindsight(_read_dice, _seat_of, _attack, _design_of)
