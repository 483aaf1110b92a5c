"""Passes each question to the module that answers it."""

from functools import partial

from starledger import v1 as pb
from starledger.bots.captain.activities import act
from starledger.bots.captain.by_post.author import write_a_plan
from starledger.bots.captain.energy import allocate
from starledger.bots.captain.helm import steer
from starledger.bots.captain.passing import lull
from starledger.bots.captain.refits import ready
from starledger.bots.captain.situation import GoalOf, Situation, StakesOf
from starledger.bots.captain.tractors import bid
from starledger.bots.captain.weapons.gunnery import open_fire


class Captain:
    """A `Player`. It remembers nothing, so another with the same seed can take over at any time."""

    def __init__(
        self, seed: int | str = 0, stakes: StakesOf | None = None, goals: GoalOf | None = None
    ) -> None:
        self._seed, self._stakes, self._goals = seed, stakes, goals

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order | pb.Pass:
        prompt, options = asked.prompt, asked.hex
        order = pb.Order(prompt=prompt.id)
        look = partial(Situation, view, prompt.seat, self._stakes, self._goals)
        if prompt.question == pb.QUESTION_PLAN:
            order.plan.CopyFrom(write_a_plan(look(), view.game.setup))
        elif prompt.question == pb.QUESTION_ACTIVITY:
            situation = look()
            if (activity := act(situation, options, self._seed)).ByteSize():
                order.activity.CopyFrom(activity)
            elif situation.stakes and prompt.seat not in view.passes:
                return lull(situation, options) or order
        elif options.energy:
            order.energy.forms.extend(allocate(look(), options.energy))
        elif len(options.moves) > len(prompt.units):
            order.move.manoeuvres.extend(steer(look(), options.moves))
        elif options.shots:
            order.fire.shots.extend(open_fire(look(), options.shots))
        elif options.bids:
            order.tractor.bids.extend(bid(look(), options.bids))
        elif prompt.question == pb.QUESTION_READY:
            situation = look()
            order.ready.ships.extend(ready(situation, berth) for berth in options.berths)
        return order
