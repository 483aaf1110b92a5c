"""Playing a refereed game through the API, with a bot's help."""

from starledger import v1 as pb
from starledger.bots.player import as_command
from starledger.scenarios import bot_for


def token_for(game, name):
    return f"{game}-{name}".ljust(32, "0")


def prompt_of(view, seat):
    return next(each for each in view.prompts if each.prompt.seat == seat)


class BotTable:
    """`seats` has each player's own handle on the game."""

    def __init__(self, host, seats):
        self.host, self.seats = host, seats
        scenario = self.summary.setup.scenario
        self._bots = {name: bot_for(pb.Setup(scenario=scenario), name) for name in seats}

    @property
    def summary(self):
        return self.host.state().game

    def answer(self, name):
        view = self.seats[name].board()
        asked = prompt_of(view, name)
        self.seats[name].submit(as_command(self._bots[name](view, asked), view, asked))

    def play(self, until=lambda summary: False):
        while (summary := self.summary).waiting_for and not until(summary):
            self.answer(summary.waiting_for[0])
