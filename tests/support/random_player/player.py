"""It proposes small additions to its order, and keeps those that the rules allow."""

from random import Random

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.common.refusal import Refusal
from starledger.domain.game.contracts.rules import Rules
from starledger.domain.game.state.board import Position
from starledger.domain.hex.battle_view import BattleView
from starledger.domain.hex.house_rules import HouseRules
from starledger.scenarios import find_scenario
from tests.support.random_player.hex import RandomHexOrders
from tests.support.random_player.hex_plans import random_lines
from tests.support.random_player.random_orders import RandomOrders
from tests.support.random_player.thrust import RandomThrustOrders

_BY_SYSTEM: dict[str | None, type[RandomOrders]] = {
    "hex": RandomHexOrders,
    "thrust": RandomThrustOrders,
}
"""By the kind of options that a prompt has."""


class RandomPlayer:
    def __init__(self, seed: int | str) -> None:
        self._random = Random(seed)

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order:
        setup, prompt = view.game.setup, asked.prompt
        rules, known = find_scenario(setup.scenario).rules(setup.rulings), Position.of(view)

        if prompt.question == pb.QUESTION_PLAN:
            return self._plan(rules, known, prompt, HouseRules.of(setup.rulings))

        def is_legal(order: pb.Order) -> bool:
            try:
                rules.check(known, prompt, order)
            except Refusal:
                return False
            return True

        order, kind = pb.Order(prompt=prompt.id), asked.default_order.WhichOneof("kind")
        orders = _BY_SYSTEM.get(asked.WhichOneof("options"))
        for addition in orders(self._random, known, is_legal).additions(asked) if orders else ():
            trial = copied(order)
            trial.MergeFrom(addition)
            if addition.WhichOneof("kind") == kind and is_legal(trial):
                order = trial
        return order

    def _plan(
        self, rules: Rules, known: Position, prompt: pb.Prompt, house: HouseRules
    ) -> pb.Order:
        """Less the lines that are refused. Now and then it lets its old plan stand."""
        assert rules.planner, "Only a game with plans asks for them."
        if self._random.random() < 0.2:
            return pb.Order(prompt=prompt.id)
        lines = random_lines(self._random, BattleView(known, house), prompt)
        try:
            rules.planner.filed(known, prompt.seat, pb.Plan(text="\n".join(lines)))
        except Refusal as refusal:
            bad = {problem.row for problem in refusal.problems}
            lines = [line for row, line in enumerate(lines, 1) if row not in bad]
        return pb.Order(prompt=prompt.id, plan=pb.Plan(text="\n".join(lines)))
