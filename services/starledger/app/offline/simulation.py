"""Programs playing a whole game against each other."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from starledger import v1 as pb
from starledger.app.offline.files import recorded_score
from starledger.app.offline.local import LocalGame
from starledger.app.reading import views
from starledger.app.reading.boards import board_view
from starledger.bots.player import as_command
from starledger.common import limits
from starledger.common.progress import Progress, unheeded
from starledger.common.refusal import bad_value, over_limit
from starledger.domain.game.access.roles import Everything, holders
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.contracts.bots import MatchResult, Player
from starledger.domain.game.contracts.scenario import Scenario
from starledger.scenarios import find_scenario, scenario_for

COLOURS = ("Red", "Blue", "Gold", "Green", "Violet", "Silver", "Orange", "Teal")
USUAL_TURNS = 12
"""For a scenario that has no limit of its own."""


@dataclass(frozen=True)
class Entrant:
    name: str
    player: Player
    muster: pb.Muster = field(default_factory=pb.Muster)
    """With no fleet, in a scenario where ships are drawn."""


def player_names(players: int) -> list[str]:
    if not 2 <= players <= limits.SEATS:
        raise bad_value("players", f"A game has 2 to {limits.SEATS} players, not {players}.")
    rounds = (divmod(number, len(COLOURS)) for number in range(players))
    return [COLOURS[colour] + (f" {again + 1}" if again else "") for again, colour in rounds]


def _game_id(dice: str, setup: pb.Setup, entrants: Sequence[Entrant], start: pb.Start) -> str:
    """Different matches differ in it, so that one server can import them all."""
    digest = sha256(" ".join([dice, *(each.name for each in entrants)]).encode())
    for message in (setup, start, *(each.muster for each in entrants)):
        digest.update(message.SerializeToString(deterministic=True))
    return f"sim{digest.hexdigest()[:9]}"


class Match:
    """The same seed and the same entrants play the same game."""

    def __init__(
        self,
        setup: pb.Setup,
        entrants: Sequence[Entrant],
        seed: int,
        start: pb.Start | None = None,
    ) -> None:
        self.entrants, start = entrants, start or pb.Start()
        dice = sha256(f"dice {seed}".encode()).hexdigest()
        self.local = LocalGame(_game_id(dice, setup, entrants, start), setup, dice)
        self.grants = {entrant.name: self._seat(entrant.name) for entrant in entrants}
        self.players: Mapping[str, Player] = {each.name: each.player for each in entrants}
        self._muster([entrant for entrant in entrants if entrant.muster.WhichOneof("fleet")])
        self.local.send(self.local.host, pb.Command(start=start))

    def _seat(self, name: str) -> pb.Grant:
        """The record says that a program plays, which keeps it out of the player records."""
        self.local.send(self.local.host, pb.Command(seat_bot=pb.SeatBot(seat=name)))
        (grant,) = holders(self.local.game, name)
        return grant

    def _muster(self, entrants: Sequence[Entrant]) -> None:
        for entrant in entrants:
            self.local.send(self.grants[entrant.name], pb.Command(muster=entrant.muster))

    def next_prompt(self) -> tuple[pb.BoardView, pb.PromptView]:
        """The first that is unanswered, as its own seat sees it."""
        play = self.local.game.play
        assert play, "A match is refereed."
        seat = next(seat for seat, prompt in play.prompts.items() if not prompt.answered)
        view = self.local.view(self.grants[seat])
        return view, next(each for each in view.prompts if each.prompt.seat == seat)

    def answer(self, view: pb.BoardView, asked: pb.PromptView) -> None:
        seat = asked.prompt.seat
        self.local.send(self.grants[seat], as_command(self.players[seat](view, asked), view, asked))

    def play(self, progress: Progress = unheeded) -> None:
        while not (game := self.local.game).ended:
            progress(game.clock.turn - 1, game.created.setup.turn_limit)
            self.answer(*self.next_prompt())

    def result(self) -> MatchResult:
        ships, kinds, ending = dict[int, pb.Ship](), Counter[str](), ""
        befell = set[tuple[str, int]]()
        waits = set[tuple[int, int]]()
        for commit in self.local.commits:
            for event in pb.CommitBody.FromString(commit.body).events:
                kinds[views.event_kind(event)] += 1
                ending = event.game_ended.cause or ending
                if event.HasField("prompted"):
                    waits.add((event.prompted.wait.turn, event.prompted.wait.number))
                changed = {ship.id: ship for ship in event.fact_recorded.outcome.ships}
                ships |= changed
                befell.update((kind_of(event.fact_recorded.fact), ship) for ship in changed)
        score = recorded_score(self.local.game, self.local.commits)
        return MatchResult(
            standings=score.standings,
            awards=score.awards,
            musters={each.name: each.muster for each in self.entrants},
            ships=list(ships.values()),
            befell=befell,
            event_counts=dict(sorted(kinds.items())),
            waits=len(waits),
            ending=ending,
            board=board_view(self.local.game, Everything(), ()),
        )


def fair_musters(
    scenario: str, players: int | None, ships: int | None, seed: int
) -> list[pb.Muster]:
    """What is not given is what the scenario usually has."""
    bots = find_scenario(scenario).bot_setup
    players = len(player_names(bots.players if players is None else players))
    ships = bots.ships if ships is None else ships
    if ships < 1:
        raise bad_value("ships", "Each player needs at least one ship.")
    if players * ships > limits.SHIPS_ON_A_BOARD:
        raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
    return bots.even_fleets(players, ships, seed)


def usual_turns(scenario: Scenario) -> int:
    return scenario.refereeing.turn_limit or USUAL_TURNS


def bot_match(
    scenario: str,
    rulings: Mapping[str, str],
    *,
    players: int | None = None,
    ships: int | None = None,
    turns: int | None = None,
    seed: int,
    title: str = "Simulation",
    pacing: pb.Pacing.ValueType = pb.PACING_UNSPECIFIED,
    window: int = 0,
    rules: str = "",
) -> Match:
    """A bot for each player, on fair sides."""
    found = scenario_for(pb.Setup(scenario=scenario, rules=rules))
    turns = usual_turns(found) if turns is None else turns
    if not 1 <= turns <= limits.TURNS:
        raise bad_value("turns", f"A simulation lasts 1 to {limits.TURNS:,} turns, not {turns}.")
    musters = fair_musters(found.name, players, ships, seed)
    if fit := found.bot_setup.fit:
        fit(musters, found.settle(rulings, refereed=True))
    entrants = [
        Entrant(name, found.bot_setup.bot(f"{seed} {name}"), muster)
        for name, muster in zip(player_names(len(musters)), musters, strict=True)
    ]
    setup = pb.Setup(
        title=title, scenario=found.name, rulings=rulings, refereed=True, turn_limit=turns
    )
    setup.pacing, setup.window, setup.rules = pacing, window, rules
    return Match(setup, entrants, seed)
