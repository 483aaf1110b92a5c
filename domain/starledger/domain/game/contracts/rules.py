"""What a refereed game needs from a rule system."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.contracts.planner import Planner
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.state.board import Position


class Occasion(NamedTuple):
    """A step of the sequence of play, as it concerns one passing seat."""

    prompt: pb.Prompt
    """It has no question if the seat has no choice at this step."""
    news: Sequence[pb.Event]
    """All that has happened in public since the last step."""
    plan: pb.Plan
    order: pb.Order
    """For a move, these are the seat's plan and what it would do. Otherwise they are empty."""


class Need(NamedTuple):
    key: str
    """A pass stops once in a turn for each."""
    stop: pb.PassStop


class Rules(Protocol):
    """A scenario's rules of play, under one set of rulings. It keeps no state.

    Each method is shown only the secrets that its result may depend on. One that is given an
    umpire sees them all, and never refuses.
    """

    @property
    def planner(self) -> Planner | None:
        """If its players may file plans."""

    @property
    def turn_question(self) -> pb.Question.ValueType:
        """The one that is asked in every turn, and that no pass answers."""

    def checked_muster(self, muster: pb.Muster, others: Sequence[pb.Muster]) -> pb.Muster:
        """A fleet with its blanks filled, or a refusal."""

    def outline(self, muster: pb.Muster) -> pb.Muster:
        """What everybody may know of a sealed fleet."""

    def checked_start(
        self, start: pb.Start, seats: Sequence[pb.Seat], musters: Sequence[pb.Muster]
    ) -> pb.Start:
        """The set-up with its blanks filled, or a refusal."""

    def begin(self, umpire: Umpire, start: pb.Start, musters: Sequence[pb.Muster]) -> None:
        """Set up the board."""

    def for_a_fork(self, secrets: pb.Changes) -> pb.Changes:
        """The server's secrets, with nothing left in them that foretells this game."""

    def resume(self, umpire: Umpire) -> None:
        """In a fork or after a restore, make good what `for_a_fork` took out."""

    def checked_balance(self, known: Position, asked: pb.Balance) -> pb.Balance:
        """It is shown the server's secrets, and must give none of them away."""

    def between_turns(self, public: Position) -> bool: ...

    def welcome(self, umpire: Umpire, seat: str) -> None:
        """A newcomer has sat down between turns."""

    def withdraw(self, umpire: Umpire, seat: str) -> None:
        """Take a leaving player's pieces off the board."""

    def prompts(self, public: Position) -> Sequence[pb.Prompt]:
        """Who has a choice at this step, at most once each. It may be nobody."""

    def offer(self, known: Position, view: pb.PromptView) -> None:
        """Fill in the options and the default of a prompt."""

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> Sequence[pb.Event]:
        """Refuse an illegal order. A legal one may earn its seat some notes."""

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        """Carry out this step and go on to the next. Whatever has no order does its default."""

    def why_not_pass(self, public: Position, passing: pb.Pass, prompt: pb.Prompt) -> str:
        """In a few words. Empty if the prompt is safe to answer with its default, unasked."""

    def needs(self, public: Position, occasion: Occasion) -> Iterable[Need]:
        """What a pass that asks when needed should stop for now."""

    def wakes(self, public: Position, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
        """Which of a pass's conditions holds, its time aside, in a few words. Empty if none."""

    def keep_defaults(self, umpire: Umpire, seat: str, defaults: pb.Defaults) -> None:
        """Store a seat's defaults. This one may refuse, for it throws no dice."""

    def check_override(
        self, public: Position, override: pb.Override, seats: Mapping[str, pb.Seat]
    ) -> pb.Override:
        """The override with its names spelled as on the board, or a refusal."""

    def override(self, umpire: Umpire, override: pb.Override) -> None: ...
