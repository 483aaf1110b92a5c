"""Direct fire: everybody's shots are revealed together, and resolved in damage steps."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.common.amounts import spelled
from starledger.common.words import listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft, Rocks, Seeker, Ship, Unit, is_ship
from starledger.domain.hex.damage.internals import Volley, allocate_volleys
from starledger.domain.hex.damage.losses import destroy
from starledger.domain.hex.damage.shields import HELLBORE, Blow, land
from starledger.domain.hex.equipment.cloak import after_cloak
from starledger.domain.hex.fire.aids import BURNS_OUT_ON, IMPULSES_JAMMED
from starledger.domain.hex.fire.orders import declare_fire
from starledger.domain.hex.fire.pulses import begin_runs, fire_pulses, is_pulsing
from starledger.domain.hex.fire.recycle import note_use
from starledger.domain.hex.fire.shots import aid_of, bolt_feedback, feedback, outcomes, shift
from starledger.domain.hex.fire.volley import Declared, Gunner
from starledger.domain.hex.seekers.in_flight import harm_seeker
from starledger.domain.hex.seekers.racks import fire_rack
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.weapon_kinds import (
    FUSION_CHARGES,
    HEAVY,
    ONE_CHARGE_RANGE,
    SEEKING,
    Family,
)
from starledger.domain.hex.shuttles.weasels import void_weasel
from starledger.domain.hex.space.facing import bearing, facing_shield
from starledger.domain.hex.space.map import Bearing
from starledger.domain.hex.space.sighting import is_hidden
from starledger.domain.hex.space.webs import cast_web

FIRST_HELLBORES, OTHER_WEAPONS, SECOND_HELLBORES = STEPS = range(3)
SUICIDE_INTERNALS = 1


def fire(battle: Battle, orders: Mapping[str, pb.Order]) -> bool:
    """Whether anybody did."""
    declared = {
        gunner.ship.name: gunner
        for seat, order in orders.items()
        for gunner in declare_fire(battle, seat, order.fire)
    }
    if not declared and not is_pulsing(battle):
        return False
    gunners = [declared[ship.name] for ship in battle.vessels if ship.name in declared]
    for gunner in gunners:
        _spend(battle, gunner)
        begin_runs(battle, gunner)
    salvoes = _Salvoes(battle, gunners)
    volleys = fire_pulses(battle) if is_pulsing(battle) else []
    for step in STEPS:
        volleys += salvoes.fire(step)
    for gunner, casting in ((each, casting) for each in gunners for casting in each.casts):
        cast_web(battle, gunner.ship, casting)
    allocate_volleys(battle, volleys)
    for gunner in gunners:
        _burn_out(battle, gunner)
        _test_uim(battle, gunner)
        void_weasel(battle, gunner.ship, "fires")
    return True


def _spend(battle: Battle, gunner: Gunner) -> None:
    ship, stores = gunner.ship, battle.stores(gunner.ship)
    stores.capacitor = spelled(gunner.capacitor)
    for weapon in [each.weapon for each in gunner.shots] + [each.weapon for each in gunner.casts]:
        if weapon.family in HEAVY:
            del stores.charges[weapon.name]
        elif weapon.family is Family.ANTI_DRONE:
            stores.magazines[weapon.name].rounds -= 1
        if weapon.family not in SEEKING:
            note_use(battle, ship, weapon)
    for shot in (each for each in gunner.shots if each.weapon.round):
        fire_rack(battle, ship, shot.weapon, shot.target)
    for shot in (each for each in gunner.shots if each.weapon.family is Family.FIGHTER_FUSION):
        charges = 1 if shot.seen.range <= ONE_CHARGE_RANGE else FUSION_CHARGES
        stores.magazines[shot.weapon.name].rounds -= charges
    gunner.reserve.settle(battle)


def _step_of(shot: Declared) -> int:
    if not shot.weapon.spec.envelops:
        return OTHER_WEAPONS
    return SECOND_HELLBORES if shot.second_option else FIRST_HELLBORES


class _Salvoes:
    """Craft may be gone by a later step, so all that depends on places is settled first."""

    def __init__(self, battle: Battle, gunners: Sequence[Gunner]) -> None:
        self._battle = battle
        self._steps = [dict[tuple[Ship, Unit], list[Declared]]() for _ in STEPS]
        self._faces: dict[tuple[Ship, Unit], tuple[int, Bearing]] = {}
        self._hidden: set[Unit] = set()
        for gunner in gunners:
            for shot in (each for each in gunner.shots if not each.aim.spec.pulses):
                ship, target = gunner.ship, shot.target
                self._steps[_step_of(shot)].setdefault((ship, target), []).append(shot)
                aim, distance = shot.aim, shot.seen.range
                may_feed_back = feedback(aim, distance) or bolt_feedback(ship, aim, distance)
                if may_feed_back and not isinstance(target, Rocks):
                    self._face(ship, target)
                if is_ship(target):
                    self._face(target, ship)
                    self._hidden |= {target} if is_hidden(target) else set()

    def _face(self, ship: Ship, other: Unit) -> None:
        """A tie between two shields is settled once for each firer, before any damage."""
        if (ship, other) not in self._faces:
            self._faces[ship, other] = facing_shield(ship, other), bearing(ship, other)

    def fire(self, step: int) -> list[Volley]:
        blows: list[Blow] = []
        on_seekers: dict[Seeker, int] = {}
        for (ship, target), shots in self._steps[step].items():
            damages = self._roll(ship, target, shots)
            blows += self._blows(ship, target, list(zip(shots, damages, strict=True)))
            if isinstance(target, Seeker):
                on_seekers[target] = on_seekers.get(target, 0) + sum(damages)
            elif isinstance(target, Rocks):
                _clear_a_path(self._battle, ship, target, sum(damages))
        for seeker, damage in on_seekers.items():
            if damage and seeker.in_play:
                harm_seeker(self._battle, seeker, damage)
        return land(self._battle, blows)

    def _roll(self, ship: Ship, target: Unit, shots: Sequence[Declared]) -> list[int]:
        battle, seen = self._battle, shots[0].seen
        fired = pb.Fired(
            ship=ship.name, target=target.name, range=seen.range, effective_range=seen.effective
        )
        for weapon, aim, *_ in shots:
            roll = battle.roll(aim.dice)
            damage = outcomes(aim, seen)[roll]
            if damage and aim.family is Family.ANTI_DRONE and isinstance(target, Craft):
                damage = battle.roll()
            left = max(0, damage - seen.web)
            if target in self._hidden:
                left = after_cloak(battle, target, left)
            fired.shots.add(
                weapon=weapon.name,
                kind=aim.kind,
                load=aim.load,
                roll=roll,
                shift=shift(aim, seen),
                damage=damage,
                lost=damage - left,
                aid=aid.box if (aid := aid_of(aim, seen)) else "",
                bolt_feedback=bolt_feedback(ship, aim, seen.range),
            )
        battle.tell(fired=fired)
        return [shot.damage - shot.lost for shot in fired.shots]

    def _blows(
        self, ship: Ship, target: Unit, shots: Sequence[tuple[Declared, int]]
    ) -> Iterator[Blow]:
        for shot, damage in shots:
            back = bolt_feedback(ship, shot.aim, shot.seen.range)
            if back := back or (damage and feedback(shot.aim, shot.seen.range)):
                shield, _ = self._faces.get((ship, target), (shot.seen.bearing // 4, 0))
                yield Blow(ship, shield, back, ship.seat, shot.seen.bearing)
            if damage and isinstance(target, Ship):
                shield, source = self._faces.get((target, ship), (0, 0))
                envelops = shot.weapon.spec.envelops and not shot.aim.direct
                yield Blow(target, HELLBORE if envelops else shield, damage, ship.seat, source)


def _clear_a_path(battle: Battle, ship: Ship, rocks: Rocks, damage: int) -> None:
    clearing = battle.readiness(ship).clearing
    if (clearing.hex, clearing.tick) != (rocks.name, battle.tick):
        clearing.CopyFrom(pb.Clearing(hex=rocks.name, tick=battle.tick))
    clearing.damage += damage


def _test_uim(battle: Battle, gunner: Gunner) -> None:
    """One roll, however many shots it has guided. If it burns out, their disruptors are jammed."""
    ship, aided = gunner.ship, ((x.weapon.name, aid_of(x.aim, x.seen)) for x in gunner.shots)
    guided = [name for name, aid in aided if aid and aid.box == Box.UIM]
    if not guided or ship in battle.wrecks:
        return
    if battle.roll() > BURNS_OUT_ON:
        battle.tell(uim_tested=pb.Dealing(ship=ship.name))
        return
    battle.readiness(ship).jammed.update(dict.fromkeys(guided, battle.tick))
    detail = f"{listed(guided)} cannot fire until {battle.time_after(battle.tick, IMPULSES_JAMMED)}"
    battle.tell(uim_tested=pb.Dealing(ship=ship.name, number=1, detail=detail))
    destroy(battle, ship, [str(Box.UIM)])


def _burn_out(battle: Battle, gunner: Gunner) -> None:
    """A suicide overload destroys its own fusion beam, and does an internal besides."""
    ship = gunner.ship
    for weapon, aim, *_ in gunner.shots:
        if aim.load == pb.LOAD_SUICIDE and ship not in battle.wrecks:
            destroy(battle, ship, [weapon.name] if weapon.name not in ship.damage.weapons else [])
            allocate_volleys(battle, [Volley(ship, internals=SUICIDE_INTERNALS, from_within=True)])
