"""An order that is typed in the plan notation. Each line is a step for the present prompt."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from itertools import groupby

from starledger import v1 as pb
from starledger.common.messages import changed
from starledger.common.phrases import question_told
from starledger.common.refusal import Refusal, bad_value, illegal
from starledger.common.words import listed
from starledger.domain.hex.battle_view import BattleView, Ship, Unit, is_ship
from starledger.domain.hex.energy.form import MOST_ON_A_LINE
from starledger.domain.hex.plans.activities import MISSIONS
from starledger.domain.hex.plans.checking import check_step
from starledger.domain.hex.plans.energy_lines import FormReading
from starledger.domain.hex.plans.following import ORDERS, why_out_of_range
from starledger.domain.hex.plans.orders import Orders
from starledger.domain.hex.plans.reading import Reader
from starledger.domain.hex.plans.replacing import without
from starledger.domain.hex.plans.steps import kind_of
from starledger.domain.hex.plans.targets import in_range
from starledger.domain.hex.plans.words import Words
from starledger.domain.hex.plans.writing import action_of, step_text
from starledger.domain.hex.roster import own_vessels

_FOR_NOW = "An order is for this prompt alone. A plan has steps for later, and breaks."


def read_order(battle: BattleView, asked: pb.PromptView, request: pb.ReadOrderRequest) -> pb.Order:
    """`asked` has its options, and the request's order is legal."""
    seat, older = asked.prompt.seat, request.order
    reader = _OrderReader(battle, asked, fills_in=request.fill_in)
    reader.read(pb.Plan(text=request.text))
    for problem in reader.problems:
        raise Refusal(problem.reason, problem.message, field="text", rule=problem.rule)
    if reader.plan.breaks or reader.plan.turn not in (0, battle.now.turn):
        raise bad_value("text", _FOR_NOW)
    if asked.prompt.question == pb.QUESTION_ENERGY:
        newer = pb.Order(energy=reader.allocation())
        first, second = (newer, older) if request.fill_in else (older, newer)
        order = without(battle, seat, first, second)
        order.MergeFrom(second)
        return order
    steps = reader.plan.steps
    if not request.fill_in:
        # A first pass on an empty order shows which units and weapons the lines are about.
        newer = _carried_out(battle, seat, steps, pb.Order(), strictly=False)
        older = without(battle, seat, older, newer)
    order = _carried_out(battle, seat, steps, older, strictly=not request.fill_in)
    if steps:  # An order with no kind would follow the seat's plan.
        getattr(order, asked.default_order.WhichOneof("kind") or "").SetInParent()
    _join_shots(order.fire)
    return order


class _OrderReader(Reader):
    def __init__(self, battle: BattleView, asked: pb.PromptView, *, fills_in: bool) -> None:
        super().__init__(battle.helms, battle.now.impulse)
        self._battle, self._asked, self._fills_in = battle, asked, fills_in
        self._forms: dict[str, FormReading] = {}
        self._speeds: dict[str, int] = {}

    def _read_step(self, words: Words, step: pb.PlanStep) -> None:
        battle, prompt = self._battle, self._asked.prompt
        if prompt.question == pb.QUESTION_ENERGY:
            _require_now(step, battle.now.impulse)
            self._read_energy(words, self._own(step.ship))
            return
        takes_nearest = "nearest" in words.keys
        step.impulse = step.impulse or (0 if step.always or step.from_impulse else self._now)
        _require_now(step, battle.now.impulse)
        super()._read_step(words, step)
        step = self.plan.steps[-1]
        orders = ORDERS.get(battle.cursor.step)
        if orders is None or step.WhichOneof("action") not in orders.actions:
            told = step_text(changed(step, impulse=0, from_impulse=0))
            message = f'It is time to {question_told(prompt.question)}, and not to "{told}".'
            raise illegal("sequence", "text", message)
        step.ship = self._own(step.ship or self._implied_ship(step)).name
        if not step.target and not takes_nearest and not step.HasField("within"):
            step.target = _only(list(dict.fromkeys(_offered(self._asked.hex, step))))
        try:
            check_step(battle, prompt.seat, step)
        except Refusal:
            if not self._fills_in:
                raise
            del self.plan.steps[-1]

    def _own(self, name: str) -> Ship:
        """A shuttle or a fighter must be named, if the prompt is about a real ship too."""
        battle, prompt = self._battle, self._asked.prompt
        if name:
            return own_vessels(battle, prompt.seat).find(name, "text")
        vessels = [each for each in battle.vessels if each.name in prompt.units]
        ships = [each for each in vessels if is_ship(each)] or vessels
        if len(ships) != 1:
            names = listed([each.name for each in ships or battle.vessels_of(prompt.seat)], "or")
            raise bad_value("text", f"Say which ship: {names}.")
        return ships[0]

    def _implied_ship(self, step: pb.PlanStep) -> str:
        """Any ship will do for a handover, and the only one with room for a landing."""
        if step.activity.handovers:
            return next((x.name for x in self._battle.ships_of(self._asked.prompt.seat)), "")
        landings = self._asked.hex.landings if step.activity.landings else ()
        decks = {each.ship for each in landings if step.target.lower() in ("", each.craft)}
        return decks.pop() if len(decks) == 1 else ""

    def _read_energy(self, words: Words, ship: Ship) -> None:
        words.take("energy")
        if is_ship(ship):
            if ship.name not in self._forms:
                asked, place = self._asked, self._asked.prompt.units[:].index(ship.name)
                default = asked.default_order.energy.forms[place]
                self._forms[ship.name] = FormReading(ship, default, asked.hex.energy[place])
            self._forms[ship.name].read(words)
        elif words.take("speed") and len(words.keys) == 1:
            self._speeds[ship.name] = words.number("a speed", 0, MOST_ON_A_LINE)
        else:
            raise bad_value("text", f"{ship.name} has no energy form. Give it only a speed.")

    def allocation(self) -> pb.Allocation:
        return pb.Allocation(
            forms=[each.finished() for each in self._forms.values()],
            throttles=[pb.Throttle(craft=name, speed=x) for name, x in self._speeds.items()],
        )


def _require_now(step: pb.PlanStep, now: int) -> None:
    if step.always or step.from_impulse or step.impulse not in (0, now):
        raise bad_value("text", _FOR_NOW)


def _offered(options: pb.HexOptions, step: pb.PlanStep) -> Iterator[str]:
    """The targets that the prompt offers for such a step."""
    ship, action = step.ship, action_of(step)
    match kind_of(step):
        case "fire":
            aimed = (at for x in options.shots if x.shot.ship == ship for at in x.targets)
            yield from (each.target for each in aimed if each.expected_damage)
        case "launch":
            yield from (at for x in options.launches if x.launch.ship == ship for at in x.targets)
        case "craft_launches":
            for x in options.craft_launches:
                is_meant = (
                    action.shuttle == x.launch.shuttle or MISSIONS.get(action.shuttle) == x.mission
                )
                yield from x.targets if x.launch.ship == ship and is_meant else ()
        case "grabs":
            yield from (x.target for x in options.grabs if (x.ship, x.grip) == (ship, action.grip))
        case "probings":
            yield from (x.target for x in options.probings if x.ship == ship)
        case "transports":
            sent = (x.transport for x in options.transports if x.raids or not action.raid)
            yield from (each.target for each in sent if each.ship == ship)
        case "landings":
            yield from (x.craft for x in options.landings if x.ship == ship)
        case "bid":
            yield from (x.bid.target for x in options.bids if x.bid.ship == ship)


def _only(targets: Sequence[str]) -> str:
    """With none on offer, the step goes to the nearest, whose refusal says why."""
    if len(targets) > 1:
        raise bad_value("text", f"Name the target: {listed(targets, 'or')}.")
    return "".join(targets)


def _carried_out(
    battle: BattleView, seat: str, steps: Sequence[pb.PlanStep], so_far: pb.Order, *, strictly: bool
) -> pb.Order:
    if not steps:
        return so_far
    orders = ORDERS[battle.cursor.step](battle, seat, so_far)
    for step in steps:
        with nullcontext() if strictly else suppress(Refusal):
            _carry_out(orders, battle.ship(step.ship), step)
    return orders.finish()


def _carry_out(orders: Orders, ship: Ship, step: pb.PlanStep) -> None:
    if step.WhichOneof("action") in ("course", "defence"):
        if not orders.is_time_for(ship, step):
            raise illegal("sequence", "text", f"{ship.name} does not move now.")
        orders.keep_up(ship, step)
        return None
    targets: Sequence[Unit | None] = in_range(ship, step)
    if not targets and step.HasField("within"):
        raise illegal("orders", "text", why_out_of_range(ship, step))
    refusals = []
    for target in targets or [None]:
        try:
            return orders.carry_out(ship, step, target)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _join_shots(fire: pb.Fire) -> None:
    """A group fires each of its weapons as a shot of its own, and like ones can be one shot."""
    runs = groupby(fire.shots, lambda shot: changed(shot, weapons=None))
    joined = [changed(way, weapons=[x for shot in run for x in shot.weapons]) for way, run in runs]
    if joined:
        del fire.shots[:]
        fire.shots.extend(joined)
