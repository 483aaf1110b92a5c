"""What a refereed game needs from a rule system."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from starledger import v1 as pb
from starledger.domain.game.contracts.planner import Planner
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.state.board import Position


class Occasion(NamedTuple):
    """A step of the sequence of play, as it concerns one passing seat."""

    prompt: pb.Prompt
    """The seat's prompt, with no question if the seat has no choice at this step."""
    news: Sequence[pb.Event]
    """All that has happened in public since the last step."""
    noticed: Container[str]
    """The keys of the needs that the seat has had in this turn."""
    known: Callable[[], Position]
    """The position with the seat's secrets. They may word a stop, but not cause or prevent it."""


class Need(NamedTuple):
    key: str
    """Identifies the need. A pass stops only once in a turn for each key."""
    stop: pb.PassStop
    is_news: bool = False
    """News is only noticed. A later need can stop for it, once there is a choice to make."""


class Rules(Protocol):
    """A scenario's rules of play, under one set of rulings. It keeps no state.

    Each method is shown only the secrets that its result may depend on. One that is given an
    umpire sees them all, and never refuses.
    """

    @property
    def planner(self) -> Planner | None:
        """None if its players cannot file plans."""

    @property
    def turn_question(self) -> pb.Question.ValueType:
        """The question that is asked in every turn, and that a pass cannot answer."""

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
        """The server's secrets, less those that would give away what is to come in this game."""

    def resume(self, umpire: Umpire) -> None:
        """In a fork or after a restore, deal again whatever `for_a_fork` took out."""

    def checked_balance(self, known: Position, asked: pb.Balance) -> pb.Balance:
        """Checked limits on a seat's draws, or a refusal that gives away no secret."""

    def between_turns(self, public: Position) -> bool: ...

    def welcome(self, umpire: Umpire, seat: str) -> None:
        """Set up for a player who has joined between turns."""

    def withdraw(self, umpire: Umpire, seat: str) -> None:
        """Take a leaving player's pieces off the board."""

    def prompts(self, public: Position) -> Sequence[pb.Prompt]:
        """A prompt for each seat that has a choice at this step. There may be none."""

    def offer(self, known: Position, view: pb.PromptView) -> None:
        """Fill in the options and the default of a prompt."""

    def check(self, known: Position, prompt: pb.Prompt, order: pb.Order) -> Sequence[pb.Event]:
        """Refuse an illegal order. For a legal one, return any notes, as secret events."""

    def read_order(
        self, known: Position, prompt: pb.Prompt, asked: pb.ReadOrderRequest
    ) -> pb.Order:
        """The order with some typed lines added, or a refusal."""

    def order_lines(self, order: pb.Order) -> Sequence[str]:
        """An order in words. It need not be legal."""

    def resolve(self, umpire: Umpire, orders: Mapping[str, pb.Order]) -> None:
        """Carry out this step and go on to the next. Whatever has no order does its default."""

    def why_not_pass(self, public: Position, passing: pb.Pass, prompt: pb.Prompt) -> str:
        """Why a passing seat must still be asked, in a few words. Empty if its default is safe."""

    def needs(self, public: Position, occasion: Occasion) -> Iterable[Need]:
        """The reasons, at this step, to stop a pass that has `when_needed` set."""

    def wakes(self, public: Position, seat: str, passing: pb.Pass, news: Sequence[pb.Event]) -> str:
        """Which condition other than time ends a pass now, in a few words. Empty if none does."""

    def keep_defaults(self, umpire: Umpire, seat: str, defaults: pb.Defaults) -> None:
        """Store a seat's defaults. Unlike other methods with an umpire, this one may refuse."""

    def check_override(
        self, public: Position, override: pb.Override, seats: Mapping[str, pb.Seat]
    ) -> pb.Override:
        """The override with its names spelled as on the board, or a refusal."""

    def shown_by(self, public: Position, override: pb.Override) -> Sequence[str]:
        """The secrets that a checked override could give away, such as "Anvil's sheet"."""

    def override(self, umpire: Umpire, override: pb.Override) -> None: ...
