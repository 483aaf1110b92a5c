"""A player that makes legal choices at random. It is there to find faults, and to be beaten."""

from collections.abc import Iterator, Sequence
from random import Random

from starledger import v1 as pb
from starledger.domain.game.board import Position
from starledger.domain.game.facts import copied
from starledger.domain.game.refusal import Refusal
from starledger.domain.scenarios import find_scenario

AMOUNTS = ("0.5", "1", "1.5", "2", "3", "1/3")


class RandomPlayer:
    """It proposes small additions to its order, and keeps those that the rules allow."""

    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order:
        setup, prompt = view.game.setup, asked.prompt
        rules, known = find_scenario(setup.scenario).rules(setup.rulings), Position.of(view)

        def is_legal(order: pb.Order) -> bool:
            try:
                rules.check(known, prompt, order)
            except Refusal:
                return False
            return True

        order = pb.Order(prompt=prompt.id)
        for options in asked.hex.energy:
            form = pb.EnergyForm(ship=options.ship, fire_control_off=True)
            form.shields = pb.SHIELD_LEVEL_OFF
            for change in self._changes_to_form(options):
                trial = _merged(form, change)
                if is_legal(pb.Order(energy=pb.Allocation(forms=[trial]))):
                    form = trial
            order.energy.forms.append(form)
        for addition in self._additions(asked.hex):
            trial_order = copied(order)
            trial_order.MergeFrom(addition)
            if is_legal(trial_order):
                order = trial_order
        return order

    def _chance(self, odds: float) -> bool:
        return self._random.random() < odds

    def _six(self, most: int) -> list[int]:
        return [self._random.randint(1, most) * self._chance(0.3) for _ in range(6)]

    def _changes_to_form(self, options: pb.EnergyOptions) -> list[dict[str, object]]:
        draw, pick = self._random.randint, self._random.choice
        speed, impulse = draw(0, options.top_speed) * self._chance(0.85), draw(2, 14)
        changes = [
            pb.SpeedChange(impulse=impulse + 8 * step, speed=max(0, speed + draw(-6, 9)))
            for step in range(draw(1, 3))
        ]
        odds: list[tuple[float, dict[str, object]]] = [
            (0.9, {"fire_control_off": False}),
            (0.9, {"shields": pick([pb.SHIELD_LEVEL_UNSPECIFIED] * 5 + [pb.SHIELD_LEVEL_MINIMUM])}),
            (1.0, {"speed": speed}),
            (0.1, {"reverse": True, "speed": draw(1, 10), "braking_shortfall": pick([0, 0, 3])}),
            (0.3, {"speed_changes": changes}),
            (0.3, {"hets": 1}),
            (0.5, {"warp_tacs": draw(0, 4), "impulse_tac": self._chance(0.5)}),
            (0.8, {"phasers": pick([options.capacitor_room, *AMOUNTS[:2]])}),
            (0.3, {"general_reinforcement": draw(1, 6)}),
            (0.3, {"specific_reinforcement": self._six(4)}),
            (0.5, {"shield_repairs": self._six(1)}),
            (0.4, {"recharge": pick(AMOUNTS)}),
            (0.3, dict.fromkeys(("battery", "reserve_warp"), str(options.battery_capacity))),
            (0.005, {"self_destruct": True}),
        ]
        for payment in options.arming:
            odds.append((0.6, {"arming": [payment.arming]}))
        for job in options.repairs:
            odds.append((0.5, {"repairs": [pb.RepairJob(box=job.box, points=draw(1, job.points))]}))
        chosen = [change for chance, change in odds if self._chance(chance)]
        return chosen[:2] + self._random.sample(chosen[2:], len(chosen[2:]))

    def _shuffled(self, options: Sequence[pb.MoveOption]) -> list[pb.MoveOption]:
        """A high energy turn, or leaving the map, is seldom first."""

        def lateness(option: pb.MoveOption) -> float:
            return self._random.random() + 0.8 * (bool(option.manoeuvre.het) or not option.hex)

        return sorted(options, key=lateness)

    def _additions(self, options: pb.HexOptions) -> Iterator[pb.Order]:
        pick = self._random.choice
        moves = {
            each.manoeuvre.ship: each.manoeuvre for each in self._shuffled(options.moves)[::-1]
        }
        if moves:
            yield pb.Order(move=pb.Movement(manoeuvres=moves.values()))
        for handover in options.handovers:
            if self._chance(0.02):
                change = pb.Handover(seeker=handover.seeker, ship=pick(["", *handover.ships]))
                yield pb.Order(activity=pb.Activity(handovers=[change]))
        for option in options.launches:
            if self._chance(0.15):
                launch = copied(option.launch)
                launch.target, launch.facing = pick(option.targets), pick(["", pick("ABCDEF")])
                yield pb.Order(activity=pb.Activity(launches=[launch]))
        for ship in options.decelerations:
            if self._chance(0.005):
                stop = pb.Deceleration(ship=ship, shields=pick([[], [1], [6, 2], [3, 4, 5]]))
                yield pb.Order(activity=pb.Activity(decelerations=[stop]))
        for way in options.shots:
            if self._chance(0.1):
                shot, weapons = copied(way.shot), way.shot.weapons[:]
                shot.weapons[:] = self._random.sample(
                    weapons, self._random.randint(1, len(weapons))
                )
                shot.target = pick(way.targets).target
                yield pb.Order(fire=pb.Fire(shots=[shot]))


def _merged(form: pb.EnergyForm, change: dict[str, object]) -> pb.EnergyForm:
    merged = copied(form)
    for line, value in change.items():
        if isinstance(value, list):
            getattr(merged, line).extend(value)
        else:
            setattr(merged, line, value)
    return merged
