"""A Full Thrust game, as the statistics read it."""

from collections.abc import Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.game.contracts.hindsight import Attack, Design, Handful, Hindsight, Stakes
from starledger.domain.game.state.board import Board, Position
from starledger.domain.thrust.battle_view import BattleView, Group, Salvo, Ship, Unit
from starledger.domain.thrust.damage.core_systems import explodes_on
from starledger.domain.thrust.damage.hull import failing_faces
from starledger.domain.thrust.damage.repairs import mends
from starledger.domain.thrust.equipment.boarding_combat import strongest
from starledger.domain.thrust.fighters.strikes import strike_charts
from starledger.domain.thrust.fire.flak import FLAK, ON_A_SIX
from starledger.domain.thrust.fire.plasma_bolts import WEAKENED, blast_dice
from starledger.domain.thrust.fire.wave_gun import screens_against
from starledger.domain.thrust.fire.weapons import BEAM_DAMAGE, MEAN_ROLL, Dice, dice_of
from starledger.domain.thrust.house_rules import HouseRules
from starledger.domain.thrust.initiative import contenders
from starledger.domain.thrust.ships.design import POWER_CORE, Kind

# These have no good side, or one that is not counted in anything.
_NOT_WEIGHED = {
    "scanned": "sensors",
    "arc_rolled": "arc",
    "attack_declared": "choice of target",
    "core_news": "core system",
    "identified": "core system",
    "wave_charged": "charging",
}


def _seat_of(board: Board, unit: str) -> str:
    return board.parts(pb.Colours).get(unit, pb.Colours()).seat


def _stakes(unit: Unit, purpose: str, detail: str = "") -> Stakes:
    return Stakes(purpose, unit.name, unit.seat, detail)


def _scored(
    dice: Handful, stakes: Stakes, number: int, table: Sequence[int], rerolls: Sequence[int] | None
) -> None:
    """Each 6 earns another die, which is a roll of its own."""
    sixes = sum(dice.read(stakes._replace(chart=table)) == 6 for _ in range(number))
    if rerolls and sixes:
        _scored(dice, stakes, sixes, rerolls, rerolls)


def _damage_dice(dice: Handful, stakes: Stakes) -> None:
    """The roll that earned them was worth their mean, so each is worth what it adds to that."""
    dice.read_the_rest(stakes.worth(lambda face: face - MEAN_ROLL))


def _weigh(dice: Handful, stakes: Stakes, thrown: Dice) -> None:
    """A roll to hit is worth the mean damage, and the damage what it adds to that."""
    if not thrown.needs:
        _scored(dice, stakes, thrown.number, thrown.scores, thrown.rerolls)
        return
    mean = thrown._replace(needs=0).mean
    dice.read(stakes.worth(lambda face: mean * (face >= thrown.needs)))
    dice.read_the_rest(stakes._replace(chart=[score - mean for score in thrown.scores]))


def _sign(firer: Unit, target: Unit) -> int:
    return -1 if target.side == firer.side else 1


def _systems(ship: Ship, names: Sequence[str]) -> list[pb.ThrustSystem]:
    return [each for each in ship.design.systems if each.name in names]


def _shot(battle: BattleView, deed: pb.Deed, dice: Handful) -> None:
    """A ship whose sheet is still secret counts as having no screens."""
    firer, target = battle.ship(deed.ship), battle.ship(deed.target)
    screens = 0 if target.is_contact else screens_against(target, firer.at)
    if classes := firer.part(pb.Salvo).bolt:
        chart = [_sign(firer, target) * each for each in blast_dice(classes, screens).scores]
        dice.read_the_rest(_stakes(firer, "fire", Kind.PLASMA_BOLT)._replace(chart=chart))
    elif firer.has(pb.Salvo):
        stakes, kills = _stakes(firer, "fire", "salvo"), firer.part(pb.Salvo).kills
        dice.read(stakes.worth(lambda face: MEAN_ROLL * max(0, face - kills)))
        _damage_dice(dice, stakes)
    elif firer.has(pb.FighterGroup):
        charts = strike_charts(Group(battle, firer.name), screens)
        _scored(dice, _stakes(firer, "fire", "fighters"), dice.thrown_together, *charts)
    for weapon in _systems(firer, deed.systems):
        stakes = _stakes(firer, "fire", weapon.kind)
        if weapon.kind == Kind.WAVE_GUN:
            dice.read_the_rest(stakes.worth(_sign(firer, target).__mul__))
        else:
            _weigh(dice, stakes, dice_of(weapon, firer.range_to(target), screens, battle.house))


def _defence(battle: BattleView, deed: pb.Deed, dice: Handful) -> None:
    firer = battle.ship(deed.ship)
    kinds = [each.kind for each in _systems(firer, deed.systems)]
    stakes, is_salvo = _stakes(firer, "point defence"), deed.target in battle.board.parts(pb.Salvo)
    attacker = Salvo(battle, deed.target) if is_salvo else Group(battle, deed.target)
    if firer.has(pb.Salvo):
        bolt = _stakes(firer, "fire", Kind.PLASMA_BOLT)
        dice.read_the_rest(bolt.worth(_sign(firer, attacker).__mul__))
    elif not kinds and deed.cause == WEAKENED:
        dice.read_the_rest(stakes._replace(detail="fighters", chart=ON_A_SIX))
    elif not kinds:
        chart = Group(battle, deed.ship).fighters.against(Group(battle, deed.target).fighters)
        dice.read_the_rest(_stakes(firer, "dogfight")._replace(chart=chart))
    elif Kind.WAVE_GUN in kinds:
        dice.read_the_rest(stakes._replace(detail=Kind.WAVE_GUN).worth(float))
    for kind, flak in FLAK.items():
        _weigh(dice, stakes._replace(detail=kind), flak.dice(kinds.count(kind), attacker))


def _clash(battle: BattleView, clash: pb.Clash, dice: Handful) -> None:
    for side in clash.sides:
        stakes = Stakes("boarding", clash.ship, strongest(battle.ship(clash.ship), side.side))
        if battle.house.beam_dice_boarding:
            _scored(dice, stakes, side.parties, BEAM_DAMAGE[0], BEAM_DAMAGE[0])
        else:
            for _ in range(side.parties):
                dice.read(stakes.worth(float))


def _roll_off(dice: Handful, seats: Sequence[str]) -> None:
    if len(seats) > 1:
        rolls = {seat: dice.read(Stakes("initiative", seat=seat)) for seat in seats}
        for face in range(6, 0, -1):
            _roll_off(dice, [seat for seat in seats if rolls[seat] == face])


def _read_dice(
    before: Position, rulings: Mapping[str, str], event: pb.Event, dice: Handful
) -> Stakes | None:
    battle, told = BattleView(before, HouseRules.of(rulings)), event.thrust
    if (kind := told.WhichOneof("kind")) is None:
        return None
    deed = getattr(told, kind)
    ship = battle.ship(getattr(deed, "ship", ""))
    match kind:
        case "shot":
            _shot(battle, deed, dice)
        case "defended":
            _defence(battle, deed, dice)
        case "fought":
            _clash(battle, deed, dice)
        case "morale_rolled":
            dice.read(_stakes(ship, "morale").worth(ship.part(pb.FighterGroup).craft.__ge__))
        case "initiative_rolled":
            _roll_off(dice, contenders(battle))
        case "threshold_checked":
            for system, least in failing_faces(ship).items():
                dice.read(_stakes(ship, "threshold check", system).worth(least.__gt__))
        case "mended" | "repair_failed":
            stakes = _stakes(ship, "repair", deed.systems[0])
            dice.read(stakes.worth(lambda face: mends(face, deed.amount, battle.house)))
        case "core_news" if POWER_CORE in deed.systems:
            dice.read(_stakes(ship, "power core").worth(explodes_on(ship).__gt__))
        case _ if kind in _NOT_WEIGHED:
            return _stakes(ship, _NOT_WEIGHED[kind])
    return None


def _attack(board: Board, event: pb.Event) -> Attack | None:
    shot = event.thrust.shot
    return Attack(shot.ship, _seat_of(board, shot.ship), shot.target) if shot.amount else None


def _design_of(board: Board, ship: str) -> Design | None:
    design = board.parts(pb.ThrustDesign).get(ship)
    return Design(design.name, design.type or design.name) if design else None


HINDSIGHT = Hindsight(_read_dice, _seat_of, _attack, _design_of)
