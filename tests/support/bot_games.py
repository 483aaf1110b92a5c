"""Whole games with bots in them. An illegal order or plan is refused, and so fails the game."""

from contextlib import suppress

from starledger import v1 as pb
from starledger.app.offline.simulation import Match
from starledger.common.refusal import Refusal
from tests.support.consenting import admit_referee
from tests.support.random_player import RandomPlayer


class MatchOfPeople(Match):
    """The programs sit as people, who can be away, agree to end, or have their seats reissued."""

    def _seat(self, name):
        return self.local.admit(name)

    def _muster(self, entrants):
        super()._muster(entrants)
        for entrant in entrants:  # Again, to accept any team-mates.
            self.local.send(self.grants[entrant.name], pb.Command(muster=pb.Muster()))


def setup_of(scenario, turns=0, rulings=None, **more):
    return pb.Setup(
        title="Test", scenario=scenario, refereed=True, rulings=rulings, turn_limit=turns, **more
    )


def is_won_by(name, match):
    match.play()
    first, second = match.result().standings.players
    return first.name == name and first.rank < second.rank


def _mishap(random, view):
    ships = [piece.name for piece in view.board.pieces if piece.HasField("ship")]
    change = random.choice(
        [
            {"damage": random.randint(10, 70)},
            {"damage": random.randint(10, 70), "shield": random.randint(1, 6)},
            {"captor": random.choice(view.seats).name},
            {"speed": random.randint(0, 16), "facing": random.choice("ABCDEF")},
        ]
    )
    override = pb.HexOverride(unit=random.choice(ships or [""]), **change)
    return pb.Command(override=pb.Override(reason="At random.", hex=override))


def play_with_mishaps(match, random, *, mishaps, odds_of_random_play=lambda asked: 0):
    """At each prompt of a hex game, these are the odds of an override and of a random answer."""
    local, stand_in = match.local, RandomPlayer(random.random())
    referee = admit_referee(local)
    while not local.game.ended:
        view, asked = match.next_prompt()
        if random.random() < mishaps:
            with suppress(Refusal):
                local.send(referee, _mishap(random, view))
        elif random.random() < odds_of_random_play(asked):
            local.send(match.grants[asked.prompt.seat], pb.Command(order=stand_in(view, asked)))
        else:
            match.answer(view, asked)
    return match.result()


def check_that_it_remembers_nothing(bot, match):
    veteran = bot(7)
    while not match.local.game.ended:
        view, asked = match.next_prompt()
        assert veteran(view, asked) == bot(7)(view, asked)
        match.answer(view, asked)
