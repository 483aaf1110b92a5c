"""A refereed game under any rules, with set dice."""

from collections import deque
from contextlib import contextmanager
from types import MappingProxyType

from starledger import v1 as pb
from starledger.app.offline.local import LocalGame
from starledger.domain.game.narration.events import event_line
from starledger.domain.game.record.dice import Dice
from starledger.domain.game.record.envelopes import secret_events
from starledger.domain.scoring.standings import ranked
from starledger.scenarios import scenario_of
from tests.support.table import refused, totals

SEED = "5eed" * 16


@contextmanager
def illegal(rule, saying):
    with refused("ILLEGAL_ORDER", saying) as caught:
        yield
    assert caught.value.rule == rule


class Refereed:
    """A subclass gives its `scenario`, a `start`, and its units by name."""

    pacing = MappingProxyType({})
    """More of its set-up."""

    def __init__(self, turn_limit=0, **rulings):
        rulings = {name: str(value) for name, value in rulings.items()}
        setup = pb.Setup(
            title="Test",
            scenario=self.scenario,
            refereed=True,
            rulings=rulings,
            turn_limit=turn_limit,
            **self.pacing,
        )
        self.dice = deque()
        self.local = LocalGame("test", setup, SEED, self._throw)
        self.referee = self.local.admit("Referee", pb.ROLE_REFEREE)
        self.grants, self._fleets = {}, {}

    def set_dice(self, *faces):
        """The next dice, one face for each. When they run out, the game's own are used."""
        self.dice.extend(faces)

    def _throw(self, dice, number, count, sides):
        fair = Dice.throw(dice, number, count, sides)
        return [self.dice.popleft() if self.dice else face for face in fair]

    @property
    def game(self):
        return self.local.game

    @property
    def now(self):
        return self.game.clock

    def __contains__(self, name):
        return name in self.game.play.board

    @property
    def totals(self):
        return totals(ranked(self.game.card, self.game.totals))

    @property
    def question(self):
        return next((prompt.question for prompt in self.game.play.prompts.values()), None)

    @property
    def ending(self):
        """Why the game is over, if it is."""
        return "".join(event.game_ended.cause for event, _ in self._record())

    def prompted(self, seat):
        """What a bot is given: the seat's view, and its open prompt."""
        view = self.local.view(self.grants[seat])
        return view, next((each for each in view.prompts if each.prompt.seat == seat), None)

    def asked(self, seat):
        """The seat's open prompt, with its options."""
        return self.prompted(seat)[1]

    def lines(self):
        return [event_line(scenario_of(self.game), *each) for each in self._record()]

    @property
    def woken(self):
        """Why each pass ended."""
        return [event.woken.cause for event, _ in self._record() if event.HasField("woken")]

    def _record(self):
        for commit in self.local.commits:
            body = pb.CommitBody.FromString(commit.body)
            secrets = secret_events(commit, body)
            for number, event in enumerate(body.events, body.first_event):
                yield event, body.actor
                yield from ((secret, body.actor) for _, secret in secrets.get(number, ()))

    def send(self, seat, **command):
        return self.local.send(self.grants[seat], pb.Command(**command))

    def go(self):
        """Everybody who has yet to answer the open prompt takes the default."""
        for prompt in [each for each in self.game.play.prompts.values() if not each.answered]:
            self.send(prompt.seat, order=pb.Order(prompt=prompt.id))

    def wait_for(self, question, ship=None):
        """To the next prompt of a kind, perhaps about one ship, within two turns."""
        deadline = self.start().now.turn + 2
        while not any(
            prompt.question == question and ship in (None, *prompt.units)
            for prompt in self.game.play.prompts.values()
        ):
            assert not self.game.ended, "The game ended first."
            assert self.now.turn < deadline, "Nobody was asked that."
            self.go()

    def _order(self, question, ship, go, seat="", **part):
        """It is added to whatever its seat has sealed for the same prompt."""
        self.wait_for(question, ship)
        seat = seat or self[ship].seat
        order = pb.Order(prompt=self.game.play.prompts[seat].id)
        order.MergeFrom(self.game.play.sealed.get(seat, pb.Order()))
        order.MergeFrom(pb.Order(**part))
        self.send(seat, order=order)
        if go and any(each.id == order.prompt for each in self.game.play.prompts.values()):
            self.go()
