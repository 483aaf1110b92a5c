"""Each question goes to the officer whose job it is."""

from starledger import v1 as pb
from starledger.bots.captain.activities import act
from starledger.bots.captain.by_post.author import write_a_plan
from starledger.bots.captain.energy import allocate
from starledger.bots.captain.gunnery import open_fire
from starledger.bots.captain.helm import steer
from starledger.bots.captain.passing import lull
from starledger.bots.captain.refits import ready
from starledger.bots.captain.situation import Situation
from starledger.bots.captain.tractors import bid


class Captain:
    """A `Player`. It remembers nothing, so another with the same seed can take over at any time."""

    def __init__(self, seed: int | str = 0) -> None:
        self._seed = seed

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order | pb.Pass:
        prompt, options = asked.prompt, asked.hex
        order = pb.Order(prompt=prompt.id)
        if prompt.question == pb.QUESTION_PLAN:
            order.plan.CopyFrom(write_a_plan(Situation(view, prompt.seat), view.game.setup))
        elif prompt.question == pb.QUESTION_ACTIVITY:
            situation = Situation(view, prompt.seat)
            if (activity := act(situation, options, self._seed)).ByteSize():
                order.activity.CopyFrom(activity)
            elif situation.stakes and prompt.seat not in view.passes:
                return lull(situation, options) or order
        elif options.energy:
            order.energy.forms.extend(allocate(Situation(view, prompt.seat), options.energy))
        elif len(options.moves) > len(prompt.units):
            order.move.manoeuvres.extend(steer(Situation(view, prompt.seat), options.moves))
        elif options.shots:
            order.fire.shots.extend(open_fire(Situation(view, prompt.seat), options.shots))
        elif options.bids:
            order.tractor.bids.extend(bid(Situation(view, prompt.seat), options.bids))
        elif prompt.question == pb.QUESTION_READY:
            situation = Situation(view, prompt.seat)
            order.ready.ships.extend(ready(situation, berth) for berth in options.berths)
        return order
