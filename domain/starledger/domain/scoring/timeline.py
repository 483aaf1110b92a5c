"""Facts in the order in which they happened, which is not always that of the log."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from starledger import v1 as pb
from starledger.common.clock import DAWN, Time
from starledger.common.refusal import impossible, not_found
from starledger.common.words import fold
from starledger.domain.game.basics.facts import named_players, renamed


class OutOfReach(Exception):
    """What was asked for lies before the part of the history that has been read."""


def spanning(earlier: range, later: range) -> range:
    """The positions that two amendments changed. The later may have moved the others up by one."""
    if not (earlier and later):
        return earlier or later
    return range(min(earlier.start, later.start), max(earlier.stop + 1, later.stop))


@dataclass(slots=True)
class Timeline:
    """The facts recorded after some event. One that is struck out keeps its place."""

    after_event: int = 0
    after_time: Time = DAWN
    facts: list[pb.Fact] = field(default_factory=list)
    times: list[Time] = field(default_factory=list)
    by_id: dict[int, pb.Fact] = field(default_factory=dict)
    struck: set[int] = field(default_factory=set)

    def copy(self) -> "Timeline":
        return replace(
            self,
            facts=self.facts.copy(),
            times=self.times.copy(),
            by_id=self.by_id.copy(),
            struck=self.struck.copy(),
        )

    def standing(self) -> Iterator[pb.Fact]:
        return (fact for fact in self.facts if fact.id not in self.struck)

    @property
    def latest(self) -> Time:
        standing = (fact for fact in reversed(self.facts) if fact.id not in self.struck)
        return next((Time.of(fact.at) for fact in standing), self.after_time)

    @property
    def everything(self) -> range:
        """As `amend` gives it, for a change that can reach any fact."""
        return range(len(self.facts) + 1)

    def fact(self, fact_id: int) -> pb.Fact:
        if 0 < fact_id <= self.after_event:
            raise OutOfReach
        if fact_id not in self.by_id:
            raise not_found("fact", f"There is no fact with the number {fact_id}.")
        return self.by_id[fact_id]

    def position(self, fact_id: int) -> int:
        fact = self.fact(fact_id)
        return self.facts.index(fact, bisect_left(self.times, Time.of(fact.at)))

    def add(self, fact: pb.Fact, before: int = 0) -> int:
        """Put a fact last in its impulse, or just before another. Returns its position."""
        time = Time.of(fact.at)
        if before:
            position = self.position(before)
            if self.times[position] != time:
                message = f"Fact {before} is at {self.times[position]}, not at {time}."
                raise impossible("before", message)
        elif self.after_event and time < self.after_time:
            raise OutOfReach
        else:
            position = bisect_right(self.times, time)
        self.facts.insert(position, fact)
        self.times.insert(position, time)
        self.by_id[fact.id] = fact
        return position

    def amend(self, event: pb.Event) -> range:
        """Apply an amendment. Before and after the positions that it returns, no fact changes."""
        match event.WhichOneof("kind"):
            case "fact_added":
                return _between(self.add(event.fact_added.fact, event.fact_added.before))
            case "fact_corrected":
                return self._replace(event.fact_corrected.now.fact, event.fact_corrected.now.before)
            case "fact_struck":
                position = self.position(event.fact_struck.id)
                self.struck.add(event.fact_struck.id)
                return _between(position)
            case "game_reopened":
                return range(0)
        if self.after_event:  # The rest hold for the whole game.
            raise OutOfReach
        if event.HasField("player_renamed"):
            self.facts = [renamed(fact, event.player_renamed) for fact in self.facts]
            self.by_id = {fact.id: fact for fact in self.facts}
        elif event.player_removed:
            self.struck.update(fact.id for fact in self.naming(event.player_removed))
        return self.everything

    def naming(self, player: str) -> list[pb.Fact]:
        """Those of the whole game that stand, and name a player."""
        if self.after_event:
            raise OutOfReach
        return [x for x in self.standing() if fold(player) in map(fold, named_players(x))]

    def _replace(self, fact: pb.Fact, before: int) -> range:
        position = self.position(fact.id)
        self.struck.discard(fact.id)
        if before in (0, fact.id) and self.times[position] == Time.of(fact.at):
            self.facts[position] = self.by_id[fact.id] = fact
            return _between(position)
        del self.facts[position], self.times[position]
        return _between(position, self.add(fact, 0 if before == fact.id else before))


def _between(*positions: int) -> range:
    return range(min(positions), max(positions) + 1)
