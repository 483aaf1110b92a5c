import pytest

from starledger import v1 as pb
from starledger.app.offline.simulation import Entrant, Match
from starledger.bots.player import as_command
from starledger.common.clock import Time
from starledger.domain.game.game import Game
from starledger.formats.catalogue import find_design
from starledger.scenarios import bot_for
from tests.support.arena import Arena
from tests.support.battle import Skirmish
from tests.support.bot_games import setup_of
from tests.support.random_battles import _check_for_leaks, check_record


class Drill(Skirmish):
    """Red is the bot. Everybody else takes the default, unless the test gives an order."""

    def go(self):
        for prompt in [each for each in self.game.play.prompts.values() if not each.answered]:
            if prompt.seat == "Red":
                seen = self.prompted("Red")
                self.local.send(self.grants["Red"], as_command(self.bot_order(), *seen))
            else:
                self.send(prompt.seat, order={"prompt": prompt.id})

    def bot_order(self):
        """From a new bot each time, since it needs no memory."""
        return bot_for(self.game.created.setup, "0")(*self.prompted("Red"))

    def bot_form(self):
        self.start()
        return self.bot_order().energy.forms[0]

    def begin_turn(self, **forms):
        """The others' ships fill in these forms, or stop, and the bot fills in its own."""
        for seat, prompt in dict(self.start().game.play.prompts).items():
            filled = [{"ship": ship, **forms.get(ship, {})} for ship in prompt.units]
            if seat != "Red":
                self.send(seat, order={"prompt": prompt.id, "energy": {"forms": filled}})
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


class ArenaDrill(Drill, Arena):
    def play_turns(self, turns):
        """The others stay where they are."""
        for _ in range(turns):
            self.wait_for(pb.QUESTION_ENERGY)
            self.begin_turn()
            self.run_to(self.now.turn + 1)


@pytest.fixture
def arena():
    """The bot's Anvil is in 2124, facing A."""

    def set_up(ours, theirs, their_hex, their_facing="D", **setup):
        battle = ArenaDrill(**setup).place("Red", "Anvil", ours, "2124")
        return battle.place("Blue", "Mark", theirs, their_hex, their_facing)

    return set_up


@pytest.fixture
def drill():
    def set_up(ours, at, facing, theirs, their_hex, their_facing, **rulings):
        battle = Drill(**rulings).place("Red", "Anvil", ours, at, facing)
        return battle.place("Blue", "Mark", theirs, their_hex, their_facing)

    return set_up


def _fought(pacing, red, blue, apart, turns, rulings=None, abreast=1):
    """The events of a battle that has been checked for leaks, and verified."""
    setup, entrants = setup_of("fleet-battle", turns, rulings, pacing=pacing), []
    for seat, designs, row, facing in (("Red", red, 8, "D"), ("Blue", blue, 8 + apart, "A")):
        ships = [
            pb.Commission(
                design=find_design(name), hex=f"{20 + n * abreast}{row:02}", facing=facing
            )
            for n, name in enumerate(designs)
        ]
        entrants.append(Entrant(seat, bot_for(setup, seat), pb.Muster(hex={"ships": ships})))
    match = Match(setup, entrants, seed=1)
    local, own_copy = match.local, Game(match.local.game.id)
    while not local.game.ended:
        view, asked = match.next_prompt()
        _check_for_leaks(local, own_copy, view, asked.prompt.seat)
        match.answer(view, asked)
    check_record(local)
    return [x.hex for commit in local.commits for x in pb.CommitBody.FromString(commit.body).events]


@pytest.fixture
def fought():
    return _fought
