"""A dry run: where a plan takes its units, if their enemies fly on and nothing is hit."""

from collections.abc import Mapping

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.words import listed
from starledger.domain.hex.battle import Battle
from starledger.domain.hex.battle_view import Craft
from starledger.domain.hex.energy.allocation import budgets, power_up
from starledger.domain.hex.energy.form import add_up
from starledger.domain.hex.energy.options import default_form
from starledger.domain.hex.equipment.tractor_towing import make_owed_moves
from starledger.domain.hex.movement.deceleration import announce_deceleration, halt_ships
from starledger.domain.hex.movement.entering_hexes import has_just_arrived, web_strength
from starledger.domain.hex.movement.order_of_movement import plan_waves
from starledger.domain.hex.movement.ship_moves import move_wave
from starledger.domain.hex.movement.speed import make_changes
from starledger.domain.hex.movement.tactical_manoeuvres import make_tacs
from starledger.domain.hex.plans.following import follow
from starledger.domain.hex.plans.reviewing import review_steps, why_lost
from starledger.domain.hex.plans.running_plan import RunningPlan
from starledger.domain.hex.plans.steps import Phase, kind_of, phase_of
from starledger.domain.hex.plans.writing import step_text
from starledger.domain.hex.roster import own_ships
from starledger.domain.hex.shuttles.craft import begin_turn, check_throttles
from starledger.domain.hex.space.terrain import terrain_name

_STEERING = ("move", "course", "decelerations", "self_destructs")


class Flight:
    """The rest of the turn, flown on a rehearsal of the battle."""

    def __init__(self, battle: Battle, mishaps: dict[str, str], seat: str, plan: pb.Plan) -> None:
        self._battle, self._mishaps, self._seat = battle, mishaps, seat
        steps = (step for step in plan.steps if kind_of(step) in _STEERING and not step.state)
        self._running = RunningPlan(battle, seat, pb.Plan(turn=plan.turn, steps=steps))
        flown = [each for each in battle.vessels_of(seat) if not each.is_seeking]
        self.paths = {each.name: pb.PlannedPath(ship=each.name) for each in flown}
        self.warnings: list[pb.PlanNote] = []
        for each in flown:
            self.paths[each.name].points.add(hex=each.helm.hex, facing=each.helm.facing)
        self._terrain = {each.name: battle.terrain.at(each.hex) for each in flown}

    def fly(self, sealed: pb.Order | None) -> None:
        battle = self._battle
        given = sealed if sealed and sealed.WhichOneof("kind") in ("move", "activity") else None
        if phase_of(battle.cursor) is Phase.BETWEEN_TURNS:
            self._power_up(sealed.energy if sealed else pb.Allocation())
        if not battle.cursor.turn_begun:
            self._begin_impulse()
        while True:
            self._finish_impulse(given)
            self._plot()
            if battle.now.impulse == battle.house.turn_length:
                break
            given = None
            battle.move_clock(Time(battle.now.turn, battle.now.impulse + 1))
            self._begin_impulse()
        for step in self._running.plan.steps:
            if step.cause not in ("", why_lost(battle, self._seat, step)):
                text = f'{step.ship} would drop "{step_text(step)}". {step.cause}'
                self.warnings.append(pb.PlanNote(line=step.line, text=text))

    def _power_up(self, order: pb.Allocation) -> None:
        battle, seat = self._battle, self._seat
        given = {budget.ship.name: budget for budget in budgets(battle, seat, order)}
        for craft, speed in check_throttles(battle, seat, order).items():
            if isinstance(flier := battle.ship(craft), Craft):
                begin_turn(battle, flier, speed)
        for ship in battle.ships_of(seat):
            power_up(battle, given.get(ship.name) or add_up(ship, default_form(ship)))

    def _begin_impulse(self) -> None:
        battle = self._battle
        make_changes(battle)
        make_owed_moves(battle)
        plan_waves(battle)
        cursor = battle.edit_cursor()
        cursor.step, cursor.turn_begun = pb.HEX_STEP_MOVE, True

    def _orders(self, given: pb.Order | None) -> Mapping[str, pb.Order]:
        review_steps(self._running)
        return {self._seat: follow(self._running, given)}

    def _finish_impulse(self, given: pb.Order | None) -> None:
        battle = self._battle
        while battle.cursor.step == pb.HEX_STEP_MOVE:
            move_wave(battle, self._orders(given))
            given = None
            if not battle.cursor.waves:
                battle.edit_cursor().step = pb.HEX_STEP_TAC
        if battle.cursor.step == pb.HEX_STEP_TAC:
            make_tacs(battle, self._orders(given))
            halt_ships(battle)
            given, battle.edit_cursor().step = None, pb.HEX_STEP_ACTIVITY
        if battle.cursor.step == pb.HEX_STEP_ACTIVITY:
            activity, own = self._orders(given)[self._seat].activity, own_ships(battle, self._seat)
            for each in activity.decelerations:
                announce_deceleration(battle, own.find(each.ship, ""), ())
            for ship in own.find_each(activity.self_destructs, ""):
                self._mishaps[ship.name] = "blows itself up"
                battle.remove(ship)

    def _plot(self) -> None:
        battle, impulse = self._battle, self._battle.now.impulse
        for name, path in self.paths.items():
            last, helm = path.points[-1], battle.helms.get(name)
            point = pb.Waypoint(impulse=impulse, facing=last.facing)
            warning = self._mishaps.pop(name, "") or (self._new_terrain(name) if helm else "")
            if warning:
                text = f"On impulse {impulse}, {name} {warning}."
                self.warnings.append(pb.PlanNote(text=text))
            if helm:
                point.hex, point.facing = helm.hex, helm.facing
                events = {helm.het_at: "high energy turn", helm.halts_at: "stops"}
                point.note = events.get(battle.tick, "")
            point.note = warning or point.note
            if point.note or (point.hex, point.facing) != (last.hex, last.facing):
                path.points.append(point)

    def _new_terrain(self, name: str) -> str:
        unit = self._battle.unit(name)
        was, self._terrain[name] = self._terrain[name], self._battle.terrain.at(unit.hex)
        kinds = [terrain_name(x) for x in pb.Terrain.values() if x in self._terrain[name] - was]
        kinds += ["web"] * bool(has_just_arrived(unit) and web_strength(unit))
        return f"enters {listed(kinds)} in {unit.helm.hex}" if kinds else ""
