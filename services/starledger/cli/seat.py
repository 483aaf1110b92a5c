"""One person's place in a refereed game: what they have been told, and what they are asked."""

import shlex
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property

from starledger import v1 as pb
from starledger.cli.panels import REFEREED
from starledger.cli.profile import Bookmark
from starledger.cli.render import prompts, views
from starledger.cli.render.terminal import emit, notice, say, warn
from starledger.cli.session import Session
from starledger.cli.systems.registry import system_of
from starledger.client import Game
from starledger.common.people import seats_held
from starledger.common.refusal import Refusal, bad_value, impossible, not_allowed
from starledger.common.words import fold, listed

PANEL = REFEREED
BOT_SECONDS = 10
"""How long a command stays for the server's bots to answer."""

_GLANCE_SECONDS = 0.1
_NOT_THEIRS = "Only a referee may act for another player."
_OF_A_SEAT = ("order", "file_plan", "pass_until", "set_defaults", "agree", "retire")


def _seats(session: Session) -> list[pb.Grant]:
    return list(seats_held(session.game().state().my_grants).values())


def own_seat(session: Session) -> str:
    """The newest. Empty if they hold none."""
    return seats[-1].name if (seats := _seats(session)) else ""


def seat_meant(session: Session, named: str) -> str:
    """An agent's seats are different people's, so it must say which."""
    if named or not (seats := _seats(session)):
        return named
    if seats[1:] and any(each.agent for each in seats):
        names = listed([each.name for each in seats])
        raise bad_value("seat", f"You are the agent of {names}. Name one with --for.")
    return seats[-1].name


class Seat:
    """Somebody who only watches has one with no name."""

    def __init__(self, session: Session, named: str = "") -> None:
        self.session = session
        self._named, self._has_told = named, False
        name = seat_meant(session, named)
        self.game = session.game(name)
        self.view = self.game.board()
        self.system = system_of(self.view)
        self.name = next((s.name for s in self.view.seats if fold(s.name) == fold(name)), name)
        events = self.view.game.events
        mark = session.profile.bookmark(session.address, self.game.id, self.name)
        self._mark = mark if 0 < mark.events <= events else Bookmark(events)

    def _remember(self, mark: Bookmark) -> None:
        self._mark = mark
        self.session.profile.keep_bookmark(self.session.address, self.game.id, self.name, mark)

    def _follow_rewind(self) -> None:
        """The profile takes a bookmark back when it finds that the game was rolled back."""
        mark = self.session.profile.bookmark(self.session.address, self.game.id, self.name)
        if 0 < mark.events < self._mark.events:
            self._mark = mark

    def require_one(self) -> None:
        if not self.name:
            raise not_allowed("You hold no seat in this game. A referee names one with --for.")

    def secrets(self) -> pb.Locker:
        self.require_one()
        for locker in self.view.lockers:
            if locker.seat == self.name:
                return locker
        raise not_allowed(_NOT_THEIRS)

    @property
    def prompt(self) -> pb.PromptView | None:
        return next((each for each in self.view.prompts if each.prompt.seat == self.name), None)

    @property
    def is_over(self) -> bool:
        return self.view.game.stage not in (pb.STAGE_MUSTERING, pb.STAGE_PLAYING)

    @property
    def draft(self) -> pb.Order | None:
        """It lapses with the prompt that it was for."""
        order = pb.Order.FromString(bytes.fromhex(self._mark.draft))
        return order if self.prompt and self.prompt.prompt.id == order.prompt else None

    def words_of(self, order: pb.Order) -> Sequence[str]:
        return self.game.read_order(onto=order).lines

    def keep_draft(self, order: pb.Order | None) -> None:
        self._remember(self._mark._replace(draft=order.SerializeToString().hex() if order else ""))

    def prompt_to_answer(self, number: int = 0) -> pb.PromptView:
        """The open prompt, provided that it is the one last shown, or else has this number."""
        self.require_one()
        if self.is_over:
            raise Refusal(pb.REASON_GAME_ENDED, "The game has ended.")
        if (prompt := self.prompt) is None:
            raise impossible("order", f"{self.name} is not asked. {prompts.waiting(self.view)}")
        if not prompt.HasField("default_order"):
            raise not_allowed(_NOT_THEIRS)
        now = prompt.prompt.id
        if now == (number or self._mark.prompt):
            return prompt
        if number:
            message = f"Prompt {number} is not open for {self.name}. Theirs is {now}."
        elif self.session.json:
            message = f"You have not seen prompt {now}. Read it with `starledger prompt`."
        else:
            self.report()
            message = f"Nothing was sent, since you had not seen prompt {now}. It is shown above."
        raise Refusal(pb.REASON_STALE_PROMPT, message, field="prompt")

    def send(self, command: pb.Command) -> pb.Receipt:
        playing = command.WhichOneof("kind") in _OF_A_SEAT
        receipt = self.session.submit(command, seat=self.name if playing else "").receipt
        self._follow_rewind()
        warn(receipt.warnings)
        self.view = self.game.board()
        if command.WhichOneof("kind") in ("order", "pass_until", "start"):
            self._let_bots_answer()
        return receipt

    def _let_bots_answer(self) -> None:
        """Otherwise somebody who plays only bots would have to follow each order with `prompt`."""
        if not self.name or self.name in self._awaited or not self._awaited:
            return
        bots = {each.name for each in self.game.state().grants if each.bot}
        deadline = time.monotonic() + BOT_SECONDS
        while self._awaited and bots.issuperset(self._awaited) and time.monotonic() < deadline:
            time.sleep(_GLANCE_SECONDS)
            self.view = self.game.board()

    @property
    def _awaited(self) -> list[str]:
        return [each.prompt.seat for each in self.view.prompts if not each.prompt.answered]

    def _news(self) -> list[pb.Entry]:
        seen = self.session.client.witness.expected(self.game.id)
        if [each.head.events for each in seen] != [self.view.game.events]:
            self.game.witness()  # So that a head covers all that they are told.
        self._follow_rewind()
        after, until = self._mark.events, self.view.game.events
        entries = list(self.game.history(after=after, until=until)) if after < until else []
        if not self.session.json:
            # Others start and stop passing all the time.
            news = [each for each in entries if each.event.pass_changed.name in ("", self.name)]
            self._has_told |= self.system.digest(news)
            sys.stdout.flush()
        self._remember(self._mark._replace(events=until))
        return entries

    @property
    def _must_wait(self) -> bool:
        return not self.is_over and (self.prompt is None or self.prompt.prompt.answered)

    @cached_property
    def patient_game(self) -> Game:
        """For a command that runs on."""
        return self.session.patient_client.game(self.game.id, seat=self.name)

    def _wait_for_a_change(self) -> None:
        if self.view.game.requests:
            self.session.tell_of_requests()
        with closing(self.patient_game.watch(self.view.game.events)) as news:
            next(each for each in news if each.HasField("entry"))
        self.view = self.patient_game.board()

    def prompts(self) -> Iterator[pb.PromptView]:
        """Until the game ends. Each comes again until it is answered."""
        while not self.is_over:
            if self.prompt is None or self._must_wait:
                self._wait_for_a_change()
            else:
                yield self.prompt
                self.view = self.patient_game.board()

    def _news_until_asked(self) -> list[pb.Entry]:
        entries: list[pb.Entry] = []
        if self._must_wait and not self.session.json:
            notice(f"{prompts.waiting(self.view)} Ctrl-C stops waiting.")
        while self._must_wait:
            self._wait_for_a_change()
            entries += self._news()
        return entries

    def report(
        self, *, wait: bool = False, in_full: bool = False, also: Mapping[str, object] | None = None
    ) -> None:
        """Tell what has happened since they were last told, and what they are asked now."""
        entries = self._news()
        entries += self._news_until_asked() if wait else []
        if self.session.json:
            emit({**(also or {}), "entries": entries, **self._situation()})
        else:
            if self._has_told:
                say()
            self._say_situation(in_full)
        if self.prompt:
            self._remember(self._mark._replace(prompt=self.prompt.prompt.id))

    def _situation(self) -> dict[str, object]:
        return {
            "stage": pb.Stage.Name(self.view.game.stage),
            "clock": self.view.game.clock,
            "waiting_for": self._awaited,
            "wait": self.view.game.wait,
            "requests": list(self.view.game.requests),
            "away": [seat.name for seat in self.view.seats if seat.away],
            "prompt": self.prompt,
            "draft": self.draft,
        }

    def _say_situation(self, in_full: bool) -> None:
        if self.is_over:
            views.standings(self.game.standings())
        else:
            flag = f" --for {shlex.quote(self.name)}" if self._named else ""
            prompts.describe(self.game, self.view, self.prompt, self.name, flag, in_full)
            self._say_orders(flag)
            prompts.describe_pass(self.view, self.name)

    def _say_orders(self, flag: str) -> None:
        asked = self.prompt
        if asked and asked.prompt.question == pb.QUESTION_PLAN and asked.prompt.answered:
            say(f"{self.name} has answered, and can file another plan until the last player does.")
        elif asked and asked.HasField("sealed"):
            label = f"Sealed for prompt {asked.prompt.id}, and open to change"
            prompts.list_lines(label, self.words_of(asked.sealed))
        if draft := self.draft:
            prompts.list_lines("Drafted", self.words_of(draft))
            say(f"To send it: starledger order seal{flag}")
