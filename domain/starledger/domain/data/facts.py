"""The facts of a game that stand, in game order, without holding them all as a ledger does."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field

from starledger import v1 as pb
from starledger.common.clock import DAWN, Time
from starledger.common.messages import copied
from starledger.domain.data.record import Record
from starledger.domain.game.contracts.hindsight import Attack, Design, Hindsight
from starledger.domain.game.state.board import Board
from starledger.domain.scoring.corrections import is_inherited
from starledger.domain.scoring.ledger import AMENDMENTS, amended_fact
from starledger.domain.scoring.revisions import Worth, pay
from starledger.domain.scoring.timeline import Timeline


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
    """An amendment disturbs the order of only the impulses that it names.

    So those go through a timeline, and the facts of all the others come straight from the log.
    """

    def __init__(self, record: Record) -> None:
        self.corrected: set[int] = set()
        self.inherited = 0
        """The id of the last fact that a fork has from its parent."""
        self.paid: dict[int, Worth] = {}
        """By fact id, in a package's game, whose scorer may be missing or have changed."""
        self.seen = Sightings()
        self._record = record
        self._disturbed: set[Time] = set()
        self._of_players: dict[int, pb.Event] = {}
        """By number, the renamings and removals, which reach every fact before them."""
        self._survey()

    def _survey(self) -> None:
        record, furthest = self._record, DAWN
        lookout = record.hindsight and _Lookout(record.hindsight, self.seen)
        keeps_awards, first = record.game.created.HasField("package"), pb.CommitBody()
        is_a_fork = record.game.created.HasField("parent")
        for number, event, body in record.events():
            first = body if number == 1 else first
            kind = event.WhichOneof("kind")
            if kind == "fact_recorded":
                if (time := Time.of(event.fact_recorded.fact.at)) < furthest:
                    self._disturbed.add(time)
                furthest = max(furthest, time)
                if is_a_fork and is_inherited(first, body):
                    self.inherited = number
            elif kind in AMENDMENTS:
                self._note_amendment(number, event)
            elif kind == "points_awarded" and keeps_awards:
                award = copied(event.points_awarded)
                pay(self.paid.setdefault(award.fact, {}), award)
            if lookout:
                lookout.watch(number, event, body)

    def _note_amendment(self, number: int, event: pb.Event) -> None:
        change = event.fact_corrected
        named = event.fact_added.fact, event.fact_struck, change.was, change.now.fact
        self._disturbed.update(Time.of(fact.at) for fact in named if fact.id)
        self.corrected.add(amended_fact(event))
        if event.HasField("player_renamed") or event.player_removed:
            self._of_players[number] = copied(event)

    def standing(self) -> Iterator[pb.Fact]:
        if not self._disturbed:
            return self._undisturbed()
        timeline = Timeline()
        for _, event, _ in self._record.events():
            if Time.of((fact := event.fact_recorded.fact).at) in self._disturbed:
                timeline.add(copied(fact))  # Or it would keep its whole commit in memory.
            elif event.WhichOneof("kind") in AMENDMENTS:
                timeline.amend(copied(event))
        return heapq.merge(timeline.standing(), self._undisturbed(), key=lambda x: Time.of(x.at))

    def _undisturbed(self) -> Iterator[pb.Fact]:
        for number, event, _ in self._record.events():
            fact = event.fact_recorded.fact
            if not fact.id or Time.of(fact.at) in self._disturbed:
                continue
            if later := [each for at, each in self._of_players.items() if at > number]:
                (alone := Timeline()).add(fact)
                for amendment in later:
                    alone.amend(amendment)
                yield from alone.standing()
            else:
                yield fact
