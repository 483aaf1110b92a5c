"""Direct fire: everybody's shots are revealed together, and resolved in three damage steps."""

from collections.abc import Iterator, Mapping, Sequence

from starledger import v1 as pb
from starledger.domain.hex.amounts import spelled
from starledger.domain.hex.armoury import HEAVY, Family
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.explosions import explode
from starledger.domain.hex.facing import bearing, facing_shield
from starledger.domain.hex.field import Seeker, Ship
from starledger.domain.hex.fire_orders import Declared, Gunner, declare_fire
from starledger.domain.hex.gunnery import feedback, outcomes, shift
from starledger.domain.hex.internals import Volley, allocate_volleys
from starledger.domain.hex.losses import destroy
from starledger.domain.hex.recycle import note_use
from starledger.domain.hex.seekers import drop_strays, harm_seeker
from starledger.domain.hex.shields import HELLBORE, Blow, land

FIRST_HELLBORES, OTHER_WEAPONS, SECOND_HELLBORES = STEPS = range(3)
SUICIDE_INTERNALS = 1


def fire(battle: Battle, orders: Mapping[str, pb.Order]) -> None:
    declared = {
        gunner.ship.name: gunner
        for seat, order in orders.items()
        for gunner in declare_fire(battle, seat, order.fire)
    }
    if not declared:
        return
    gunners = [declared[ship.name] for ship in battle.ships if ship.name in declared]
    for gunner in gunners:
        _spend(battle, gunner)
    salvoes, volleys = _Salvoes(battle, gunners), list[Volley]()
    for step in STEPS:
        volleys += salvoes.fire(step)
    allocate_volleys(battle, volleys)
    for gunner in gunners:
        _burn_out(battle, gunner)
    explode(battle)
    drop_strays(battle)


def _spend(battle: Battle, gunner: Gunner) -> None:
    ship, stores = gunner.ship, battle.stores(gunner.ship)
    stores.capacitor = spelled(gunner.capacitor)
    for weapon, *_ in gunner.shots:
        if weapon.family in HEAVY:
            del stores.charges[weapon.name]
        elif weapon.family is Family.ANTI_DRONE:
            stores.magazines[weapon.name].rounds -= 1
        if weapon.family is not Family.PLASMA:
            note_use(battle, ship, weapon)
    gunner.reserve.settle(battle)


def _step_of(shot: Declared) -> int:
    if shot.weapon.family is not Family.HELLBORE:
        return OTHER_WEAPONS
    return SECOND_HELLBORES if shot.second_option else FIRST_HELLBORES


class _Salvoes:
    def __init__(self, battle: Battle, gunners: Sequence[Gunner]) -> None:
        self._battle = battle
        self._steps = [dict[tuple[Ship, Ship | Seeker], list[Declared]]() for _ in STEPS]
        # A tie between two shields is settled once for each firer, before any damage.
        self._shields: dict[tuple[Ship, Ship | Seeker], int] = {}
        for gunner in gunners:
            for shot in gunner.shots:
                pair = gunner.ship, shot.target
                self._steps[_step_of(shot)].setdefault(pair, []).append(shot)
                if feedback(shot.aim, shot.seen.range):
                    self._shields[pair] = facing_shield(*pair)
                if (
                    isinstance(shot.target, Ship)
                    and (shot.target, gunner.ship) not in self._shields
                ):
                    self._shields[shot.target, gunner.ship] = facing_shield(
                        shot.target, gunner.ship
                    )

    def fire(self, step: int) -> list[Volley]:
        blows: list[Blow] = []
        on_seekers: dict[Seeker, int] = {}
        for (ship, target), shots in self._steps[step].items():
            damages = self._roll(ship, target, shots)
            blows += self._blows(ship, target, list(zip(shots, damages, strict=True)))
            if isinstance(target, Seeker):
                on_seekers[target] = on_seekers.get(target, 0) + sum(damages)
        for seeker, damage in on_seekers.items():
            if damage and seeker.in_play:
                harm_seeker(self._battle, seeker, damage)
        return land(self._battle, blows)

    def _roll(self, ship: Ship, target: Ship | Seeker, shots: Sequence[Declared]) -> list[int]:
        seen = shots[0].seen
        fired = pb.Fired(
            ship=ship.name, target=target.name, range=seen.range, effective_range=seen.effective
        )
        for weapon, aim, *_ in shots:
            roll = self._battle.roll(aim.dice)
            fired.shots.add(
                weapon=weapon.name,
                kind=aim.kind,
                load=aim.load,
                roll=roll,
                shift=shift(aim, seen),
                damage=outcomes(aim, seen)[roll],
            )
        self._battle.tell(fired=fired)
        return [shot.damage for shot in fired.shots]

    def _blows(
        self, ship: Ship, target: Ship | Seeker, shots: Sequence[tuple[Declared, int]]
    ) -> Iterator[Blow]:
        for shot, damage in shots:
            if damage and (back := feedback(shot.aim, shot.seen.range)):
                yield Blow(ship, self._shields[ship, target], back, ship.seat, shot.seen.bearing)
            if damage and isinstance(target, Ship):
                envelops = shot.weapon.family is Family.HELLBORE and not shot.aim.direct
                shield = HELLBORE if envelops else self._shields[target, ship]
                yield Blow(target, shield, damage, ship.seat, bearing(target, ship))


def _burn_out(battle: Battle, gunner: Gunner) -> None:
    """A suicide overload destroys its own fusion beam, and does an internal besides."""
    ship = gunner.ship
    for weapon, aim, *_ in gunner.shots:
        if aim.load == pb.LOAD_SUICIDE and ship not in battle.wrecks:
            destroy(battle, ship, [weapon.name] if weapon.name not in ship.damage.weapons else [])
            allocate_volleys(battle, [Volley(ship, internals=SUICIDE_INTERNALS, from_within=True)])
