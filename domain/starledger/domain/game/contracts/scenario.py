"""What a game needs from a scenario, and from its own history."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.refusal import Refusal, impossible
from starledger.domain.game.basics.rulings import chosen, defaults, when_unrecorded
from starledger.domain.game.contracts.bots import BotSetup
from starledger.domain.game.contracts.briefing import Briefing
from starledger.domain.game.contracts.catalogue import CatalogueResolver
from starledger.domain.game.contracts.hindsight import Hindsight
from starledger.domain.game.contracts.planner import Planner
from starledger.domain.game.contracts.rules import Rules
from starledger.domain.game.game import Game
from starledger.domain.game.state.scorecard import Scorecard

SCENARIO_NAME = re.compile(r"[a-z][a-z0-9-]{0,39}")


class Judgement(NamedTuple):
    """What one fact does."""

    outcome: pb.Outcome
    awards: Sequence[pb.Award] = ()


class Evidence(NamedTuple):
    """Why an award is what it is: sentences, and the ids of the earlier facts behind it."""

    reasons: Sequence[str] = ()
    facts: Sequence[int] = ()


Lives = Mapping[int, Sequence[pb.Fact]]
"""By ship id, the facts that have changed that ship."""


class Scorer(Protocol):
    """One version of a scenario's scoring, under one set of rulings. It keeps no state."""

    @property
    def turn_length(self) -> int:
        """In impulses. 0 if a turn has none."""

    def judge(self, card: Scorecard, fact: pb.Fact) -> Judgement:
        """Score the next fact, or raise a Refusal if it cannot have happened."""

    def evidence(self, card: Scorecard, lives: Lives, award: pb.Award) -> Evidence:
        """Account for an award, given how things stood just before its fact."""

    def look_alike(self, one: pb.Fact, other: pb.Fact) -> bool:
        """Whether two reports, a few impulses apart at most, may well be of the same happening."""


class Referee(NamedTuple):
    """What a scenario needs to be refereed."""

    rules: Callable[[Mapping[str, str]], Rules]
    tell: Callable[[pb.Event], str]
    """In words, the part of an event that only its rule system understands."""
    briefing: Briefing
    hindsight: Hindsight
    fast_play: Mapping[str, str]
    """The rulings that "fast play" stands for."""
    rulings: Sequence[pb.Ruling] = ()
    """Those that a table game has no use for."""
    musters: bool = True
    """Whether players bring fleets."""
    open_seating: bool = False
    """Whether they may join and leave once it has started."""
    turn_limit: int = 0
    """For a game whose host sets none."""
    seals_fleets: Callable[[Mapping[str, str]], bool] = lambda rulings: False
    """Whether, under these rulings, the designs in a muster are secret."""
    system: str = "hex"
    """Its rule system, by the name of its field in a muster or a prompt."""
    arcs: Mapping[str, tuple[int, int]] = {}
    """By name, where each starts and ends, in degrees clockwise from the bow."""
    add_briefs: Callable[[pb.BoardView], None] = lambda view: None
    """Adds to a view what the rules make of it, for those who show it."""
    forecast: Callable[[pb.BoardView, pb.ForecastPlotRequest], pb.PlotForecast] | None = None
    """Where written orders would lead, if its rule system has them."""
    start_field: str = ""
    """The field of `Start` that sets it up, if there is one."""


class Sample(NamedTuple):
    """Games for a newcomer to look at."""

    table_game: Callable[[], pb.CreateGameRequest] | None = None
    """It must never change, or a store that has the game would refuse its request id."""
    players: int | None = None
    ships: int | None = None
    turns: int | None = None
    """With those two, a short game of bots in which much happens. None: as in any simulation."""
    sheet: Callable[[], bytes] | None = None
    """A short game to try a rules file on."""


class SizeChart(NamedTuple):
    classes: tuple[str, ...]
    up_to: tuple[int, ...]
    """The highest BPV of each class but the last."""
    factors: tuple[tuple[str, ...], ...]
    """A row for each defender's class, and a column for each attacker's."""


class Sizing(NamedTuple):
    """A scenario's size chart, and the scenario as it would be with another."""

    chart: SizeChart
    under: Callable[[SizeChart], "Scenario"]
    class_of: Callable[[Mapping[str, str], int], str]
    """Under some rulings, the class of a BPV."""


@dataclass(frozen=True, eq=False)
class Scenario:
    """Everything that the rest of the program knows of one scenario."""

    name: str
    title: str
    description: str
    forms: Sequence[pb.HappeningForm]
    """One for each kind of fact that its scorer knows."""
    rulings: Sequence[pb.Ruling]
    scorers: Mapping[int, Callable[[Mapping[str, str]], Scorer]]
    """By version. A released one stays for good, so that old games still verify."""
    tell: Callable[[pb.Fact], str]
    """A fact in words, without its time or a full stop."""
    show_working: Callable[[pb.Award], str]
    """An award's arithmetic in words, without a full stop."""
    tables: Callable[[Mapping[str, str]], Sequence[pb.RulesTable]] = lambda rulings: ()
    """The charts of its rule system, and its own under some rulings and values."""
    table: bool = True
    """Whether it can be a table game."""
    referee: Referee | None = None
    sheet: bool = False
    """Whether its facts can be written as a score sheet."""
    draws: Sequence[pb.DrawForm] = ()
    """What its table draws lots for, besides dice and the players' order."""
    victory: pb.Victory = field(default_factory=pb.Victory)
    pays_sides: bool = False
    """Whether whatever one player earns goes to each player of their side."""
    values: Sequence[pb.Ruling] = ()
    """Its own numbers. Its scorer finds among the rulings those that a game has changed."""
    awards: Sequence[pb.AwardKind] = ()
    """Those that a rules file can switch off."""
    sizing: Sizing | None = None
    declarations: Collection[str] = ()
    """The kinds of fact that players report for themselves before a refereed game starts."""
    ship_at: Callable[[Scorecard, pb.Ship, Time], pb.Ship] = lambda card, ship, time: ship
    """A ship of the card as it is at some time, if the clock alone can change it."""
    catalogue: CatalogueResolver = field(default_factory=CatalogueResolver)
    bots: BotSetup | None = None
    sample: Sample | None = None
    order: int = 0
    """Its place among those that are built in. The first is the default."""
    package: pb.ScenarioPackage | None = None
    """Where it was loaded from, if it is not built in."""
    missing: str = ""
    """A sentence, if it only stands in for a package's scenario, so that a game can be read."""
    tracer: Callable[[Mapping[str, str]], Scorer] | None = None
    """If so: a scorer that pays nothing, but can follow the players and ships."""
    house_rules: str = ""
    base: "Scenario | None" = None
    """If it was made by a rules file: the file's text, and the scenario that it extends."""

    @property
    def newest_scorer(self) -> int:
        return max(self.scorers)

    @property
    def house_happenings(self) -> set[str]:
        """Those that its rules file adds. No referee's rules know of them."""
        return {x.name for x in self.forms} - {x.name for x in (self.base or self).forms}

    def scorer(self, version: int, rulings: Mapping[str, str]) -> Scorer:
        if version not in self.scorers:
            message = f"This game uses scorer version {version}, which needs a newer Starledger."
            raise Refusal(pb.REASON_TOO_NEW, message)
        return self.scorers[version]({**self._unrecorded_at_a_table, **rulings})

    def require_package(self) -> None:
        if self.missing:
            raise Refusal(pb.REASON_MISSING_PACKAGE, self.missing)

    @property
    def refereeing(self) -> Referee:
        if self.referee is None:
            raise impossible("refereed", f"{self.title} can only be a table game.")
        return self.referee

    @property
    def bot_setup(self) -> BotSetup:
        if self.bots is None:
            raise impossible("scenario", f"No bot plays {self.title}.")
        return self.bots

    def offered(self, refereed: bool) -> Sequence[pb.Ruling]:
        return (*self.rulings, *self.refereeing.rulings) if refereed else self.rulings

    def choices(self, refereed: bool = False) -> Sequence[pb.Ruling]:
        return (*self.offered(refereed), *self.values)

    def settle(self, asked: Mapping[str, str], *, refereed: bool) -> dict[str, str]:
        """Every ruling, as asked for or by default, and any values that were asked for."""
        return defaults(self.offered(refereed)) | chosen(self.choices(refereed), asked)

    def rules(self, rulings: Mapping[str, str]) -> Rules:
        return self.refereeing.rules({**self._unrecorded, **rulings})

    def planner(self, rulings: Mapping[str, str]) -> Planner:
        if (planner := self.rules(rulings).planner) is None:
            raise impossible("plan", f"{self.title} has written orders, and no plans.")
        return planner

    def in_force(self, game: Game) -> dict[str, str]:
        """Every ruling. One that is newer than the game is as the game was played."""
        return (self._unrecorded if game.play else self._unrecorded_at_a_table) | game.rulings

    @cached_property
    def _unrecorded_at_a_table(self) -> dict[str, str]:
        return when_unrecorded(self.offered(refereed=False))

    @cached_property
    def _unrecorded(self) -> dict[str, str]:
        return when_unrecorded(self.offered(refereed=True))


class LastEntry(NamedTuple):
    facts: Sequence[pb.Fact] = ()
    sent: int = 0
    """When, in seconds."""


class Participation(NamedTuple):
    """Who has taken part in a game, and since when. Times are numbers of events."""

    began: int
    """When setting up gave way to play. 0 if it has not yet."""
    ended: int
    """0 if the game has not."""
    played: Mapping[str, int]
    """By player, their first play that stands, which is usually a launch."""
    tenures: Sequence[tuple[pb.Grant, int]]
    """Each grant of a seat, oldest first, with its revocation or 0."""
    reporters: Mapping[str, Collection[int]]
    """By player, the devices that have reported their launches or volleys."""
    officials: Collection[int]
    """The devices that have ever been an official's."""


class Past(Protocol):
    """The facts behind a game's state. Only the commands that look back use it."""

    def fact(self, fact_id: int) -> pb.Fact:
        """A fact as it now stands, even if struck out."""

    def award(self, event: int) -> pb.Award:
        """The award that an event made."""

    def card_at(self, time: Time) -> Scorecard:
        """The players and ships at the end of an impulse, as corrected."""

    def last_entry(self, is_wanted: Callable[[pb.CommitBody], bool], since_turn: int) -> LastEntry:
        """What still stands of the last wanted report or sheet. A fork's inheritance is neither.

        One from before `since_turn` need not be found.
        """

    def participation(self) -> Participation:
        """It reads the whole game."""

    def has_heard(self, grants: Collection[int], since: int) -> bool:
        """Whether any of these has sent a command since a time, in seconds."""

    def correct(self, remedy: pb.Remedy, first_event: int) -> Sequence[pb.Event]:
        """The events of a remedy: its amendments, one `rescored`, and the differences."""
