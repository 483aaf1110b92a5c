"""Passes each question to the module that answers it."""

from starledger import v1 as pb
from starledger.scenarios.grave_yard.bot import flight_deck, gunnery
from starledger.scenarios.grave_yard.bot.damage_control import repairs
from starledger.scenarios.grave_yard.bot.helm import entrance
from starledger.scenarios.grave_yard.bot.marines import cross
from starledger.scenarios.grave_yard.bot.orders import plot
from starledger.scenarios.grave_yard.bot.passing import lull
from starledger.scenarios.grave_yard.bot.situation import Situation


class Privateer:
    """A `Player`. It remembers nothing, so another with the same seed can take over at any time."""

    def __init__(self, seed: int | str = 0) -> None:
        self._seed = str(seed)

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order | pb.Pass:
        prompt = asked.prompt
        situation = Situation(view, prompt.seat)
        order = self._order(situation, asked)
        order.prompt = prompt.id
        may_pass = prompt.question in (pb.QUESTION_BROADSIDE, pb.QUESTION_BOARDING)
        if may_pass and order == asked.default_order and prompt.seat not in view.passes:
            return lull(situation, prompt.question) or order
        return order

    def _order(self, situation: Situation, asked: pb.PromptView) -> pb.Order:
        options, usual = asked.thrust, asked.default_order
        match asked.prompt.question:
            case pb.QUESTION_ENTRY:
                return pb.Order(entry=entrance(situation, options.entries, self._seed))
            case pb.QUESTION_PLOT:
                return pb.Order(plot=plot(situation, options.plots))
            case pb.QUESTION_FLIGHT:
                return pb.Order(flight=flight_deck.flight(situation, options.groups))
            case pb.QUESTION_MISSILES:
                return pb.Order(missiles=gunnery.missiles(situation, options.launchers))
            case pb.QUESTION_SORTIES:
                return pb.Order(sorties=flight_deck.sorties(situation, options.groups))
            case pb.QUESTION_DEFENCE:
                return pb.Order(defence=gunnery.defence(options.guards, usual.defence))
            case pb.QUESTION_BROADSIDE:
                return pb.Order(broadside=gunnery.broadside(situation, options.broadsides))
            case pb.QUESTION_BOARDING:
                return pb.Order(boarding=cross(situation))
        return pb.Order(repairs=repairs(situation, options.repairs, usual.repairs))
