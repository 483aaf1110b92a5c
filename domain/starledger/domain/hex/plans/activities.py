"""Launches, other activities and bids, by plan."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from starledger import v1 as pb
from starledger.common.messages import changed, copied
from starledger.common.refusal import Refusal, illegal
from starledger.domain.hex.battle_view import Ship, Unit
from starledger.domain.hex.energy.warfare import check_retuning, most_points
from starledger.domain.hex.equipment.activity_orders import check_activity
from starledger.domain.hex.equipment.labs import labs_left
from starledger.domain.hex.equipment.sphere_strikes import feels_fields
from starledger.domain.hex.equipment.spheres import is_live, spheres_of
from starledger.domain.hex.equipment.tractor_auctions import bidders, check_bids
from starledger.domain.hex.equipment.tractors import tractor_energy
from starledger.domain.hex.equipment.transporters import can_send
from starledger.domain.hex.fire.charts import PLASMA
from starledger.domain.hex.fire.recycle import uses_left
from starledger.domain.hex.plans.orders import Orders, aimed
from starledger.domain.hex.plans.steps import AS_MANY_AS_CAN, kind_of
from starledger.domain.hex.plans.threats import threats_to
from starledger.domain.hex.plans.weapons import (
    ESG,
    ONE_DRONE,
    TRACTORS,
    WEASEL,
    chosen,
    generators,
    means,
)
from starledger.domain.hex.plans.writing import action_of
from starledger.domain.hex.seekers.launching import PELLET, pellets_in
from starledger.domain.hex.ships.design import Weapon
from starledger.domain.hex.shuttles.bay import SEEKING
from starledger.domain.hex.shuttles.special_shuttles import shuttle_named

FIELD_RANGE = 8
"""From which a defence announces a field, unless its step gives a range."""
KINDS_OF_POINT: tuple[Literal["ecm", "eccm"], ...] = ("ecm", "eccm")
MISSIONS = {
    "shuttle": pb.MISSION_UNSPECIFIED,
    "fighter": pb.MISSION_UNSPECIFIED,
    WEASEL: pb.MISSION_WEASEL,
    "suicide-shuttle": pb.MISSION_SUICIDE,
    "scatter-pack": pb.MISSION_SCATTER_PACK,
}


def _shuttle_meant(ship: Ship, word: str) -> pb.Shuttle:
    if word not in MISSIONS:
        return shuttle_named(ship, word)
    for shuttle in ship.stores.shuttles:
        is_ready = shuttle.mission == MISSIONS[word] and (shuttle.ready or not shuttle.mission)
        if is_ready and shuttle.HasField("fighter") == (word == "fighter"):
            return shuttle
    raise illegal("shuttles", "shuttle", f"{ship.name} has no {word} ready.")


def _most_it_can(ship: Ship, so_far: pb.Retuning, kind: str, wanted: int) -> int:
    for points in range(min(wanted, getattr(most_points(ship), kind)), 0, -1):
        with suppress(Refusal):
            check_retuning(ship, changed(so_far, **{kind: points}))
            return points
    return 0


class ActivityOrders(Orders):
    actions = ("launch", "activity", "defence")

    def _add(self, more: pb.Activity) -> None:
        whole = copied(self.order.activity)
        whole.MergeFrom(more)
        check_activity(self.battle, self.seat, whole)
        self.order.activity.CopyFrom(whole)

    def _at_most(self, wanted: int, left: int) -> int:
        return min(wanted, max(1, left)) if self.makes_do or wanted == AS_MANY_AS_CAN else wanted

    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        if step.HasField("launch"):
            self._launch(ship, step, aimed(target))
            return
        if step.activity.spheres:
            self._sphere(ship, step.activity.spheres[0])
            return
        if step.activity.retunings:
            self._retune(ship, step.activity.retunings[0])
            return
        filled, so_far = copied(step), self.order.activity
        action, kind = action_of(filled), kind_of(step)
        if kind == "self_destructs":
            filled.activity.self_destructs[0] = ship.name
        elif kind == "handovers":
            action.seeker = step.target
        else:
            action.ship = ship.name
        match kind:
            case "grabs":
                action.target = aimed(target).name
            case "landings":
                action.craft = aimed(target).name
            case "probings":
                used = sum(each.labs for each in so_far.probings if each.ship == ship.name)
                action.target = aimed(target).name
                action.labs = self._at_most(action.labs, labs_left(ship) - used)
            case "transports":
                used = sum(x.parties or 1 for x in so_far.transports if x.ship == ship.name)
                action.target = aimed(target).name
                action.parties = self._at_most(action.parties, can_send(ship) - used)
            case "craft_launches":
                shuttle = _shuttle_meant(ship, action.shuttle)
                action.shuttle = shuttle.name
                if shuttle.mission in SEEKING or (step.target and not step.HasField("within")):
                    action.target = aimed(target).name
        self._add(filled.activity)

    def _launch(self, ship: Ship, step: pb.PlanStep, target: Unit) -> None:
        launch, refusals = copied(step.launch), []
        launch.ship, launch.target = ship.name, target.name
        named, grouped = chosen(ship, [launch.weapon], seeking=True)
        launchers = [x for x in (*named, *grouped) if not step.always or uses_left(ship, x)]
        # A shotgun goes first, since it cannot be held, and no other tube can go with it.
        for launcher in sorted(launchers, key=lambda each: not pellets_in(ship, each)):
            launch.weapon = launcher.name
            try:
                self._add(pb.Activity(launches=[launch]))
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                if pellets_in(ship, launcher) and not (step.target or launch.pseudo):
                    self._spread(ship, launcher)
                if step.launch.weapon == ONE_DRONE:
                    return
        if len(refusals) == len(launchers):
            lacking = illegal("launch", "weapon", f"{ship.name} has nothing to launch.")
            raise refusals[0] if refusals else lacking

    def _retune(self, ship: Ship, asked: pb.Retuning) -> None:
        """A ship has one order for both kinds, so a step joins an earlier one for the other."""
        kinds = [kind for kind in KINDS_OF_POINT if asked.HasField(kind)]
        own = (each for each in self.order.activity.retunings if each.ship == ship.name)
        earlier = next((x for x in own if not any(x.HasField(kind) for kind in kinds)), None)
        whole = copied(earlier) if earlier else pb.Retuning(ship=ship.name)
        for kind in kinds:
            wanted = getattr(asked, kind)
            points = _most_it_can(ship, whole, kind, wanted) if self.makes_do else wanted
            setattr(whole, kind, points)
        if earlier:
            check_retuning(ship, whole)
            earlier.CopyFrom(whole)
        else:
            self._add(pb.Activity(retunings=[whole]))

    def _sphere(self, ship: Ship, asked: pb.SphereOrder) -> None:
        """Unless a generator is named, the first that can announces, and all that can drop."""
        meant, refusals = generators(ship, [asked.weapon or ESG]), []
        for generator in meant:
            try:
                order = changed(asked, ship=ship.name, weapon=generator.name)
                self._add(pb.Activity(spheres=[order]))
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                if not asked.drop:
                    return
        if len(refusals) == len(meant):
            raise refusals[0]

    def _shelter(self, ship: Ship, step: pb.PlanStep) -> None:
        """One field at a time, of radius 0, which is the strongest and spares any neighbour."""
        ordered = (each for each in self.order.activity.spheres if each.ship == ship.name)
        if any(ordered) or any(map(is_live, spheres_of(ship).values())):
            return
        looking = step if step.HasField("within") else changed(step, within=FIELD_RANGE)
        if any(feels_fields(threat.unit) for threat in threats_to(ship, looking)):
            for generator in generators(ship, step.defence.means):
                with suppress(Refusal):
                    self._sphere(ship, pb.SphereOrder(weapon=generator.name))
                    return

    def _try_launch(self, ship: Ship, launcher: Weapon, target: Unit) -> bool:
        launch = pb.SeekerLaunch(ship=ship.name, weapon=launcher.name, target=target.name)
        try:
            self._add(pb.Activity(launches=[launch]))
        except Refusal:
            return False
        return True

    def _spread(self, ship: Ship, shotgun: Weapon) -> None:
        """The rest of its torpedoes take the nearest ships that they can reach, and then craft."""
        enemies = (each for each in self.battle.vessels if each.side != ship.side)
        near = (each for each in enemies if ship.range_to(each) <= max(PLASMA[PELLET]))
        for enemy in sorted(near, key=lambda each: (not each.is_large, ship.range_to(each))):
            self._try_launch(ship, shotgun, enemy)

    def _intercept(self, ship: Ship, racks: Sequence[Weapon], step: pb.PlanStep) -> None:
        """One plasma-D for each threat that has none after it yet."""
        taken = {each.payload.target for each in self.battle.seekers if each.seat == self.seat}
        taken |= {each.target for each in self.order.activity.launches}
        for unit in (threat.unit for threat in threats_to(ship, step)):
            if unit.name not in taken:
                any(self._try_launch(ship, rack, unit) for rack in racks)

    def keep_up(self, ship: Ship, step: pb.PlanStep) -> None:
        """A weasel answers every threat at once, and a tractor link would void it."""
        words = step.defence.means
        named, grouped = chosen(ship, words, seeking=True)
        if racks := [each for each in (*named, *grouped) if each.is_plasma_rack]:
            self._intercept(ship, racks, step)
        if generators(ship, words):
            self._shelter(ship, step)
        has_tractors = any(means(word, TRACTORS) for word in words)
        if not (has_tractors or WEASEL in words) or not (threats := threats_to(ship, step)):
            return
        if WEASEL in words:
            with suppress(Refusal):
                launch = pb.CraftLaunch(ship=ship.name, shuttle=_shuttle_meant(ship, WEASEL).name)
                self._add(pb.Activity(craft_launches=[launch]))
                return
        taken = {grab.target for grab in self.order.activity.grabs}
        for threat in (each for each in threats if has_tractors and each.unit.name not in taken):
            with suppress(Refusal):
                self._add(pb.Activity(grabs=[pb.Grab(ship=ship.name, target=threat.unit.name)]))


class BidOrders(Orders):
    actions = ("bid",)

    def is_time_for(self, ship: Ship, step: pb.PlanStep) -> bool:
        rivals = (other.name for bidder, other, _ in bidders(self.battle) if bidder is ship)
        return any(step.target in ("", name) for name in rivals)

    def carry_out(self, ship: Ship, step: pb.PlanStep, target: Unit | None) -> None:
        bid = copied(step.bid)
        bid.ship, bid.target = ship.name, aimed(target).name
        if self.makes_do:
            bid.energy = min(bid.energy, tractor_energy(ship))
            bid.rotate = "" if self.battle.cursor.turn_begun else bid.rotate
        if any((x.ship, x.target) == (bid.ship, bid.target) for x in self.order.tractor.bids):
            raise illegal("auction", "bids", f"An earlier step bids against {bid.target}.")
        check_bids(self.battle, self.seat, pb.Bidding(bids=[bid]))
        self.order.tractor.bids.append(bid)
