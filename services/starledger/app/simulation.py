"""Programs playing a whole game against each other."""

from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from hashlib import sha256
from random import Random

from starledger import v1 as pb
from starledger.app import views
from starledger.app.local import LocalGame
from starledger.app.offline import Score, recorded_score
from starledger.app.scribe import Progress, unheeded
from starledger.bots.captain import Captain
from starledger.bots.player import Player, as_command
from starledger.domain.game import limits
from starledger.domain.game.refusal import bad_value, over_limit
from starledger.domain.hex.boxes import WARP
from starledger.domain.scenarios import find_scenario
from starledger.formats.catalogue import catalogue

COLOURS = ("Red", "Blue", "Gold", "Green", "Violet", "Silver", "Orange", "Teal")
USUAL_BPV = range(70, 200)


@dataclass(frozen=True)
class Entrant:
    name: str
    player: Player
    ships: Sequence[pb.Commission]
    side: str = ""


@dataclass(frozen=True)
class Debrief:
    """What the record of a match adds up to."""

    score: Score
    ships: Sequence[pb.Ship]
    """Each as it was last seen, in the order of their launch."""
    crippled: Set[int]
    """The ids of the ships that were, at any time."""
    event_counts: Mapping[str, int]
    ending: str


def player_names(players: int) -> list[str]:
    if not 2 <= players <= limits.SEATS:
        raise bad_value("players", f"A game has 2 to {limits.SEATS} players, not {players}.")
    rounds = (divmod(number, len(COLOURS)) for number in range(players))
    return [COLOURS[colour] + (f" {again + 1}" if again else "") for again, colour in rounds]


def even_fleets(players: int, ships: int, seed: int) -> list[list[pb.Commission]]:
    """Each from one navy of the catalogue, and as near as may be to the same BPV."""
    if ships < 1:
        raise bad_value("ships", "Each player needs at least one ship.")
    if players * ships > limits.SHIPS_ON_A_BOARD:
        raise over_limit("ships in a refereed game", limits.SHIPS_ON_A_BOARD, "ships")
    random, navies = Random(f"fleets {seed}"), dict[str, list[pb.HexDesign]]()
    for design in catalogue():
        if not design.cadet and any(design.boxes.get(engine) for engine in WARP):
            navies.setdefault(design.navy, []).append(design)
    order = random.sample(list(navies.values()), len(navies))
    first = _fleet(order[0], [random.choice(USUAL_BPV) for _ in range(ships)])
    sizes = [ship.design.bpv for ship in first]
    return [_fleet(order[player % len(order)], sizes) for player in range(players)]


def _fleet(navy: Sequence[pb.HexDesign], sizes: Sequence[int]) -> list[pb.Commission]:
    fleet, owed = [], 0
    for size in sizes:
        owed += size
        design = min(navy, key=lambda each: abs(each.bpv - owed))
        owed -= design.bpv
        fleet.append(pb.Commission(design=design))
    return fleet


def _game_id(
    dice: str, setup: pb.Setup, entrants: Sequence[Entrant], arena: pb.ArenaSetup | None
) -> str:
    """Different matches differ in it, so that one server can import them all."""
    fleets = (pb.HexFleet(ships=each.ships) for each in entrants)
    digest = sha256(" ".join([dice, *(each.name for each in entrants)]).encode())
    for message in (setup, arena or pb.ArenaSetup(), *fleets):
        digest.update(message.SerializeToString(deterministic=True))
    return f"sim{digest.hexdigest()[:9]}"


class Match:
    """The same seed and the same entrants play the same game."""

    def __init__(
        self,
        setup: pb.Setup,
        entrants: Sequence[Entrant],
        seed: int,
        arena: pb.ArenaSetup | None = None,
    ) -> None:
        self.entrants = entrants
        dice = sha256(f"dice {seed}".encode()).hexdigest()
        self.local = LocalGame(_game_id(dice, setup, entrants, arena), setup, dice)
        self.grants = {entrant.name: self.local.admit(entrant.name) for entrant in entrants}
        self.players: Mapping[str, Player] = {each.name: each.player for each in entrants}
        mustering = [entrant for entrant in entrants if entrant.ships]
        for entrant in mustering:
            muster = pb.Muster(side=entrant.side, hex=pb.HexFleet(ships=entrant.ships))
            self.local.send(self.grants[entrant.name], pb.Command(muster=muster))
        for entrant in mustering:  # Again, to accept any team-mates.
            self.local.send(self.grants[entrant.name], pb.Command(muster=pb.Muster()))
        self.local.send(self.local.host, pb.Command(start=pb.Start(arena=arena)))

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

    def debrief(self) -> Debrief:
        ships, crippled, kinds, ending = dict[int, pb.Ship](), set[int](), Counter[str](), ""
        for commit in self.local.commits:
            for event in pb.CommitBody.FromString(commit.body).events:
                kinds[views.event_kind(event)] += 1
                ending = event.game_ended.cause or ending
                changed = {ship.id: ship for ship in event.fact_recorded.outcome.ships}
                ships |= changed
                if event.fact_recorded.fact.HasField("crippled"):
                    crippled.update(changed)
        score = recorded_score(self.local.game, self.local.commits)
        return Debrief(score, list(ships.values()), crippled, dict(sorted(kinds.items())), ending)


def bot_match(
    scenario: str, rulings: Mapping[str, str], *, players: int, ships: int, turns: int, seed: int
) -> Match:
    """A bot for each player, on a side of its own, with an even fleet or else drawn ships."""
    found = find_scenario(scenario)
    if found.referee is None:
        message = f"{found.title} cannot be simulated, since Starledger does not referee it."
        raise bad_value("scenario", message)
    if not 1 <= turns <= limits.TURNS:
        raise bad_value("turns", f"A simulation lasts 1 to {limits.TURNS:,} turns, not {turns}.")
    names = player_names(players)
    if not found.referee.musters and ships != 1:
        message = f"In {found.title} each player draws one ship at a time, not {ships}."
        raise bad_value("ships", message)
    fleets = even_fleets(players, ships, seed) if found.referee.musters else [[]] * players
    entrants = [
        Entrant(name, Captain(f"{seed} {name}"), fleet)
        for name, fleet in zip(names, fleets, strict=True)
    ]
    setup = pb.Setup(
        title="Simulation", scenario=found.name, rulings=rulings, refereed=True, turn_limit=turns
    )
    return Match(setup, entrants, seed)
