"""Direct fire and webs, by plan."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, illegal
from starledger.common.words import listed
from starledger.domain.hex.battle_view import BattleView, Ship, Spot, Unit
from starledger.domain.hex.fire.aids import why_no_uim
from starledger.domain.hex.fire.modes import suited
from starledger.domain.hex.fire.orders import declare_fire, rocks_ahead
from starledger.domain.hex.fire.recycle import uses_left
from starledger.domain.hex.fire.shots import mean_damage, outcomes
from starledger.domain.hex.fire.volley import Declared, Gunner
from starledger.domain.hex.plans.orders import Orders, aimed
from starledger.domain.hex.plans.targets import bears
from starledger.domain.hex.plans.threats import Threat, threats_to
from starledger.domain.hex.plans.weapons import chosen
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.ships.weapon_kinds import Family, worth_of

USUAL_DEFENCE = ("anti-drones", "phasers")
LIKELY, NEARLY_SURE = 0.6, 0.9
"""The chance of a kill that a defence fires for, and the chance if it is the last."""


def _chance_of(damage: int, shots: list[Declared]) -> float:
    """That they do so much, or more."""
    odds = {0: 1.0}
    for shot in shots:
        by_roll, after = outcomes(shot.aim, shot.seen), dict[int, float]()
        ways = Counter[int]()
        for roll, scored in by_roll.items():
            ways[scored] += 1 if shot.aim.dice == 1 else 6 - abs(roll - 7)
        for so_far, chance in odds.items():
            for scored, number in ways.items():
                total = min(damage, so_far + scored)
                after[total] = after.get(total, 0) + chance * number / ways.total()
        odds = after
    return odds.get(damage, 0)


def _in_the_way(ship: Ship, spot: Spot) -> Unit:
    for rocks in rocks_ahead(ship):
        if rocks.name == spot.name:
            return rocks
    message = f"{spot.name} is not a hex of asteroids that {ship.name} could enter next impulse."
    raise illegal("asteroids", "target", message)


class FireOrders(Orders):
    actions = ("fire", "web", "defence")

    def __init__(self, battle: BattleView, seat: str, typed: pb.Order | None = None) -> None:
        super().__init__(battle, seat, typed)
        self._gunners = {each.ship: each for each in declare_fire(battle, seat, self.order.fire)}

    def _gunner(self, ship: Ship) -> Gunner:
        """A copy, to try things on."""
        return self._gunners[ship].copy() if ship in self._gunners else Gunner(ship)

    def _fire(self, ship: Ship, shot: pb.Shot, target: Unit, *, must_harm: bool) -> None:
        gunner = self._gunner(ship)
        gunner.declare(shot, target)
        last = gunner.shots[-1]
        if must_harm and not any(outcomes(last.aim, last.seen).values()):
            is_jammed = any(outcomes(last.aim, last.seen._replace(ecm=0)).values())
            # This goes into the record, and games with no ECCM to buy have never had it.
            can_counter = ship.battle.house.electronic_warfare
            where = "from there" + ", because of ECM" * (is_jammed and can_counter)
            message = f"{ship.name}'s {last.weapon.name} cannot harm {target.name} {where}."
            raise illegal("orders", "target", message)
        self._gunners[ship] = gunner
        self.order.fire.shots.append(shot)
        self.order.fire.shots[-1].ship, self.order.fire.shots[-1].target = ship.name, target.name

    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        if step.HasField("web"):
            self._cast(ship, step)
            return
        target = _in_the_way(ship, target) if isinstance(target, Spot) else aimed(target)
        (named, grouped), before = chosen(ship, step.fire.weapons), len(self.order.fire.shots)
        if named:
            shot = copied(step.fire)
            shot.weapons[:] = [weapon.name for weapon in named]
            self._fire(ship, shot, target, must_harm=False)
        able = [x for x in grouped if self._shots_left(ship, x) and bears(ship, x, target)]
        # Unless the step stands, its owner is to be told why nothing fires.
        weapons, refusals = able or ([] if step.always else grouped), []
        way = copied(step.fire)
        way.uim = way.uim and not (step.always and why_no_uim(ship))
        for weapon in self._within_capacitor(ship, weapons, way, target):
            try:
                self._fire(ship, suited(weapon, way), target, must_harm=True)
            except Refusal as refusal:
                refusals.append(refusal)
        if len(self.order.fire.shots) > before:
            return
        if any(weapon.family is Family.PHASER for weapon in able) and not refusals:
            message = f"{ship.name}'s capacitor is spent. Name a phaser to fire it on batteries."
            raise illegal("capacitor", "weapons", message)
        lacking = f"{ship.name} has no {listed(step.fire.weapons, 'or')} to fire."
        raise refusals[0] if refusals else illegal("arming", "weapons", lacking)

    def _within_capacitor(
        self, ship: Ship, weapons: Sequence[Weapon], way: pb.Shot, target: Unit
    ) -> list[Weapon]:
        """The shots of a group, as each weapon once for each.

        Phasers spare the batteries. The capacitor goes to those that do most for their energy.
        """
        shots = [each for each in weapons for _ in range(max(1, self._shots_left(ship, each)))]
        phasers = []
        for place, weapon in enumerate(shots):
            if weapon.family is Family.PHASER:
                with suppress(Refusal):
                    trial = self._gunner(ship)
                    trial.declare(suited(weapon, way), target)
                    _, aim, _, seen, _ = trial.shots[-1]
                    cost = aim.spec.shot
                    phasers.append((mean_damage(outcomes(aim, seen)) / cost, cost, place))
        left, unpaid = self._gunner(ship).capacitor, set()
        for _, cost, place in sorted(phasers, key=lambda each: -each[0]):
            if cost <= left:
                left -= cost
            else:
                unpaid.add(place)
        return [weapon for place, weapon in enumerate(shots) if place not in unpaid]

    def _shots_left(self, ship: Ship, weapon: Weapon) -> int:
        if weapon.name in ship.damage.weapons:
            return 0
        shots = self._gunners[ship].shots if ship in self._gunners else ()
        return uses_left(ship, weapon) - sum(shot.weapon is weapon for shot in shots)

    def _cast(self, ship: Ship, step: pb.PlanStep) -> None:
        """With the first caster that can, unless one is named."""
        cast, refusals = copied(step.web), []
        cast.ship, cast.hex = ship.name, step.target
        named, grouped = chosen(ship, [cast.weapon or "caster"])
        for caster in (*named, *grouped):
            cast.weapon, gunner = caster.name, self._gunner(ship)
            try:
                gunner.cast(cast)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                self._gunners[ship] = gunner
                self.order.fire.webs.append(cast)
                return
        raise refusals[0] if refusals else illegal("web", "weapon", f"{ship.name} has no caster.")

    def keep_up(self, ship: Ship, step: pb.PlanStep) -> None:
        """Every threat gets a likely kill before any gets more. The cheapest weapons go first."""
        if not (threats := threats_to(ship, step)):
            return
        named, grouped = chosen(ship, step.defence.means or USUAL_DEFENCE)
        weapons = sorted((*named, *grouped), key=lambda weapon: worth_of(weapon.fires_as))
        for threat in threats:
            self._meet(ship, weapons, threat, LIKELY)
        for threat in (each for each in threats if each.is_imminent):
            self._meet(ship, weapons, threat, NEARLY_SURE)

    def _meet(self, ship: Ship, weapons: list[Weapon], threat: Threat, wanted: float) -> None:
        for weapon in weapons:
            if (
                weapon.fires_as.family is Family.RACK
                or weapon.is_plasma_rack
                or not bears(ship, weapon, threat.unit)
            ):
                continue
            with suppress(Refusal):
                while self._shots_left(ship, weapon) > 0:
                    if self._chance_to_kill(threat) >= wanted:
                        return
                    self._fire(ship, pb.Shot(weapons=[weapon.name]), threat.unit, must_harm=True)

    def _chance_to_kill(self, threat: Threat) -> float:
        shots = (shot for gunner in self._gunners.values() for shot in gunner.shots)
        return _chance_of(threat.toughness, [x for x in shots if x.target is threat.unit])
