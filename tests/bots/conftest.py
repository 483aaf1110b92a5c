import pytest

from starledger.bots.captain import Captain
from starledger.domain.game.clock import Time
from tests.support.battle import Skirmish


class Drill(Skirmish):
    """Red is the bot. Everybody else takes the default, unless the test gives an order."""

    def go(self):
        for prompt in [each for each in self.game.play.prompts.values() if not each.answered]:
            order = self.bot_order() if prompt.seat == "Red" else {"prompt": prompt.id}
            self.send(prompt.seat, order=order)

    def bot_order(self):
        """From a new bot each time, since it needs no memory."""
        return Captain()(self.local.view(self.grants["Red"]), self.asked("Red"))

    def bot_form(self):
        self.start()
        return self.bot_order().energy.forms[0]

    def begin_turn(self, **forms):
        """Blue's ships fill in these forms, or stop, and the bot fills in its own."""
        prompt = self.start().game.play.prompts["Blue"]
        filled = [{"ship": ship, **forms.get(ship, {})} for ship in prompt.units]
        self.send("Blue", order={"prompt": prompt.id, "energy": {"forms": filled}})
        self.go()

    def shots(self, kind=""):
        """The bot's, each as its target and range."""
        return [
            (fired.target, fired.range)
            for fired in self.events("fired")
            for shot in fired.shots
            if fired.ship.startswith("Anvil") and shot.kind.startswith(kind)
        ]

    def track(self, ship, turn):
        """The ship at every prompt until this turn begins, or it leaves."""
        while self.now < Time(turn, 1) and ship in self and not self.game.ended:
            yield self[ship]
            self.go()


@pytest.fixture
def drill():
    def set_up(ours, at, facing, theirs, their_hex, their_facing, **rulings):
        battle = Drill(**rulings).place("Red", "Anvil", ours, at, facing)
        return battle.place("Blue", "Mark", theirs, their_hex, their_facing)

    return set_up
