"""One pass over a game's public record, which keeps only what the rows need."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from starledger import v1 as pb
from starledger.common.messages import copied
from starledger.domain.game.contracts.hindsight import Attack, Design, Hindsight
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.state.board import Board
from starledger.domain.scoring.corrections import is_inherited
from starledger.domain.scoring.ledger import AMENDMENTS, amended_fact
from starledger.domain.scoring.revisions import Worth, pay
from starledger.domain.scoring.timeline import Timeline


@dataclass(frozen=True)
class Record:
    """A game and its commits. No envelope is in it, so nothing made of it can hold a secret."""

    game: Game
    scenario: Scenario
    bodies: Callable[[], Iterable[pb.CommitBody]]
    """Each call reads them from the first, so that they need never be in memory together."""

    def events(self) -> Iterator[tuple[int, pb.Event, pb.CommitBody]]:
        for body in self.bodies():
            for number, event in enumerate(body.events[:], body.first_event):
                yield number, event, body

    @cached_property
    def rulings(self) -> dict[str, str]:
        return self.scenario.in_force(self.game)

    @property
    def hindsight(self) -> Hindsight | None:
        return self.scenario.refereeing.hindsight if self.game.play else None


@dataclass
class Sightings:
    """What the board of a refereed game showed, and its facts do not say."""

    attacks: dict[int, list[Attack]] = field(default_factory=dict)
    """By the id of a fact, those on its ship that led up to it."""
    designs: dict[int, Design] = field(default_factory=dict)
    """By ship id."""


class _Lookout:
    def __init__(self, hindsight: Hindsight, seen: Sightings) -> None:
        self._hindsight, self._seen, self._board = hindsight, seen, Board()
        self._attacks: dict[str, list[Attack]] = {}
        self._told_of: set[str] = set()
        self._moment: object = None
        self._unknown: dict[str, int] = {}

    def watch(self, number: int, event: pb.Event, body: pb.CommitBody) -> None:
        if (moment := (body.number, event.at.turn, event.at.impulse)) != self._moment:
            self._attacks, self._moment = {}, moment
        if attack := self._hindsight.attack(self._board, event):
            if attack.target in self._told_of:  # Those before it are over.
                self._told_of.remove(attack.target)
                self._attacks.pop(attack.target, None)
            self._attacks.setdefault(attack.target, []).append(attack)
        self._board.apply(event.changes)
        for ship in event.fact_recorded.outcome.ships:
            if attacks := self._attacks.get(ship.name):
                self._seen.attacks[number] = attacks
                self._told_of.add(ship.name)
            if ship.id not in self._seen.designs:
                self._unknown[ship.name] = ship.id
        for name in list(self._unknown):
            if design := self._hindsight.design_of(self._board, name):
                self._seen.designs[self._unknown.pop(name)] = design


class Facts:
    """A ledger holds the whole record. This takes a fifth of the room."""

    def __init__(self, record: Record) -> None:
        self.timeline = Timeline()
        self.corrected: set[int] = set()
        self.inherited = 0
        """The id of the last fact that a fork has from its parent."""
        self.paid: dict[int, Worth] = {}
        """By fact id, in a package's game, whose scorer may be missing or have changed."""
        self.seen = Sightings()
        self._read(record)

    def _read(self, record: Record) -> None:
        lookout = record.hindsight and _Lookout(record.hindsight, self.seen)
        keeps_awards, first = record.game.created.HasField("package"), pb.CommitBody()
        for number, event, body in record.events():
            first = body if number == 1 else first
            kind = event.WhichOneof("kind")
            if kind == "fact_recorded":
                self.timeline.add(copied(event.fact_recorded.fact))  # Or it keeps its whole commit.
                self.inherited = number if is_inherited(first, body) else self.inherited
            elif kind in AMENDMENTS:
                self.timeline.amend(copied(event))
                self.corrected.add(amended_fact(event))
            elif kind == "points_awarded" and keeps_awards:
                award = copied(event.points_awarded)
                pay(self.paid.setdefault(award.fact, {}), award)
            if lookout:
                lookout.watch(number, event, body)
