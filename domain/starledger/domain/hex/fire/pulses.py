"""The plasmatic pulsar device, or PPD (E11): a pulse on each impulse, at one target."""

from collections.abc import Iterator, Sequence

from starledger import v1 as pb
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import BattleView, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.damage.internals import Volley
from starledger.domain.hex.damage.shields import Blow, land
from starledger.domain.hex.equipment.cloak import after_cloak
from starledger.domain.hex.fire.charts import PPD_SPLASH, column
from starledger.domain.hex.fire.orders import bears
from starledger.domain.hex.fire.recycle import why_no_weapons
from starledger.domain.hex.fire.shots import Aim, outcomes, reach, shift, sight
from starledger.domain.hex.fire.volley import Gunner, why_held_back
from starledger.domain.hex.seekers.in_flight import harm_seeker
from starledger.domain.hex.ships.weapon_kinds import OVERLOAD, STANDARD
from starledger.domain.hex.shuttles.weasels import void_weasel
from starledger.domain.hex.space.facing import bearing, facing_shields, owners_order

TARGET_GONE = "its target is gone"


def runs_of(ship: Ship) -> Sequence[pb.PulseRun]:
    part = ship.battle.board.parts(pb.PulseRuns).get(ship.name)
    return part.runs if part else ()


def is_pulsing(battle: BattleView) -> bool:
    return any(part.runs for part in battle.board.parts(pb.PulseRuns).values())


def _edit_runs(battle: Battle, ship: Ship) -> pb.PulseRuns:
    return battle.umpire.edit(ship.name, pb.PulseRuns)


def begin_runs(battle: Battle, gunner: Gunner) -> None:
    for shot in (each for each in gunner.shots if each.aim.pulses):
        run = pb.PulseRun(weapon=shot.weapon.name, target=shot.target.name, pulses=shot.aim.pulses)
        _edit_runs(battle, gunner.ship).runs.append(run)


def _aim(ship: Ship, run: pb.PulseRun) -> Aim:
    kind = ship.design.weapons[run.weapon].spec
    extra = run.pulses - kind.pulses
    return Aim(kind, OVERLOAD if extra else STANDARD, extra_pulses=extra)


def _why_cut_short(ship: Ship, run: pb.PulseRun) -> str:
    battle = ship.battle
    if run.weapon in ship.damage.weapons:
        return "it is destroyed"
    if why_no_weapons(ship):
        return "the ship can use no weapons"
    if run.target not in battle.helms or (target := battle.unit(run.target)).side == ship.side:
        return TARGET_GONE
    weapon, aim, seen = ship.design.weapons[run.weapon], _aim(ship, run), sight(ship, target)
    if seen.range not in reach(aim):
        return f"its target is at range {seen.range}"
    if seen.bearing not in weapon.arc:
        return "its target has left the arc"
    can_fire = bears(ship, weapon, seen) and outcomes(aim, seen) and not why_held_back(ship, target)
    return "" if can_fire else "it no longer has a shot"


def _pulse(battle: Battle, ship: Ship, run: pb.PulseRun) -> tuple[Unit, int]:
    """Its target, and the damage. It rolls until one pulse hits, and again if the shift worsens."""
    target, aim = battle.unit(run.target), _aim(ship, run)
    seen = sight(ship, target)
    added, by_roll = shift(aim, seen), outcomes(aim, seen)
    shot = pb.ShotResult(weapon=run.weapon, kind=aim.kind, load=aim.load, shift=added)
    shot.pulse, shot.pulses = run.fired + 1, run.pulses
    if run.HasField("locked_shift") and added <= run.locked_shift:
        shot.damage = max(outcomes(aim, seen._replace(effective=0, ecm=0)).values())
    else:
        shot.roll = battle.roll(aim.dice)
        shot.damage = by_roll[shot.roll]
    shot.lost = shot.damage - after_cloak(battle, target, shot.damage)
    _note_pulse(battle, ship, shot)
    fired = pb.Fired(ship=ship.name, target=target.name, shots=[shot])
    fired.range, fired.effective_range = seen.range, seen.effective
    battle.tell(fired=fired)
    return target, shot.damage - shot.lost


def _note_pulse(battle: Battle, ship: Ship, shot: pb.ShotResult) -> None:
    run = next(each for each in _edit_runs(battle, ship).runs if each.weapon == shot.weapon)
    run.fired = shot.pulse
    if not shot.damage:
        run.ClearField("locked_shift")
    elif shot.roll:
        run.locked_shift = shot.shift
    if run.fired == run.pulses:
        _end_run(battle, ship, shot.weapon)


def _end_run(battle: Battle, ship: Ship, weapon: str) -> None:
    runs = _edit_runs(battle, ship).runs
    del runs[[each.weapon for each in runs].index(weapon)]


def _cut_short(battle: Battle, ship: Ship, run: pb.PulseRun, cause: str) -> None:
    news = pb.Dealing(ship=ship.name, target=run.target, number=run.pulses - run.fired)
    news.detail = f"{run.weapon} stops, for {cause}"
    _end_run(battle, ship, run.weapon)
    battle.tell(pulses_lost=news)


def check_pulses(battle: Battle) -> None:
    """A run ends as its target leaves play, since a newcomer may take the same name."""
    for ship in battle.ships if is_pulsing(battle) else ():
        for run in [each for each in runs_of(ship) if each.target not in battle.helms]:
            _cut_short(battle, ship, run, TARGET_GONE)


def _stronger_first(ship: Ship, shields: Sequence[int]) -> list[int]:
    return sorted(owners_order(ship, shields), key=lambda each: -ship.shield_strength(each))


def _spread(ship: Ship, target: Ship, damage: int) -> Iterator[Blow]:
    """What a cloak takes off a pulse comes off its splash first."""
    shields, source = facing_shields(target, ship), bearing(target, ship)
    if len(shields) == 2:
        order, parts = _stronger_first(target, shields), [-(-damage // 2), damage // 2]
    else:
        order = [shields[0], *_stronger_first(target, [(shields[0] + x) % 6 for x in (-1, 1)])]
        parts = list(column(PPD_SPLASH, ship.range_to(target)) or ())
    for shield, part in zip(order, parts, strict=True):
        yield Blow(target, shield, min(part, damage), ship.seat, source)
        damage = max(0, damage - part)


def fire_pulses(battle: Battle) -> list[Volley]:
    """A damage step of its own, before all other fire."""
    hits: list[tuple[Ship, Unit, int]] = []
    for ship in battle.ships:
        for run in runs_of(ship)[:]:
            if cause := _why_cut_short(ship, run):
                _cut_short(battle, ship, run, cause)
            else:
                hits.append((ship, *_pulse(battle, ship, run)))
    blows: list[Blow] = []
    for ship, target, damage in hits:
        if is_ship(target):
            blows += _spread(ship, target, damage)
        elif isinstance(target, Ship):
            blows.append(Blow(target, 0, damage, ship.seat))
        elif isinstance(target, Seeker) and damage and target.in_play:
            harm_seeker(battle, target, damage)
    volleys = land(battle, blows)
    for ship in dict.fromkeys(ship for ship, _, _ in hits):
        void_weasel(battle, ship, "fires")
    return volleys
