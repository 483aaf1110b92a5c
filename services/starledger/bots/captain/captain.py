"""Each question goes to the officer whose job it is."""

from starledger import v1 as pb
from starledger.bots.captain.energy import allocate
from starledger.bots.captain.gunnery import open_fire
from starledger.bots.captain.helm import steer
from starledger.bots.captain.launches import launch
from starledger.bots.captain.situation import Situation


class Captain:
    """A `Player`. It remembers nothing, so another with the same seed can take over at any time."""

    def __init__(self, seed: int | str = 0) -> None:
        self._seed = seed

    def __call__(self, view: pb.BoardView, asked: pb.PromptView) -> pb.Order:
        order, options, seat = pb.Order(prompt=asked.prompt.id), asked.hex, asked.prompt.seat
        if options.energy:
            order.energy.forms.extend(allocate(Situation(view, seat), options.energy))
        elif len(options.moves) > len(asked.prompt.units):
            order.move.manoeuvres.extend(steer(Situation(view, seat), options.moves))
        elif options.launches:
            launches = launch(Situation(view, seat), options.launches, self._seed)
            order.activity.launches.extend(launches)
        elif options.shots:
            order.fire.shots.extend(open_fire(Situation(view, seat), options.shots))
        return order
