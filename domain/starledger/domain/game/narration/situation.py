"""How a game stands for one player: why play stopped, what is due, and where everything is."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import time_told, until_told
from starledger.common.phrases import question_told, request_told
from starledger.common.points import signed
from starledger.common.words import listed
from starledger.domain.game.contracts.briefing import Sighting
from starledger.domain.game.contracts.planner import plan_of
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.disputes.tally import yet_to_vote
from starledger.domain.game.game import Game
from starledger.domain.game.narration.access_lines import shared_seats_told
from starledger.domain.game.narration.news import Line, Worth
from starledger.domain.game.refereed.waits import has_room_for_window
from starledger.domain.game.state.board import Position
from starledger.domain.game.state.refereed import RefereedState


class Situation:
    """A game as one seat sees it, with its side's secrets. With no seat, as a spectator does."""

    def __init__(self, game: Game, scenario: Scenario, seat: str) -> None:
        self._game, self._scenario, self.seat = game, scenario, seat
        play = game.play
        self.team = play.team_of(seat) if play and seat else set()
        self._known: Position | None = None
        if play and play.started:
            self._known = game.known_to(*self.team)
        prompt = play.prompts.get(seat) if play else None
        self.prompt = prompt if prompt and not prompt.answered else None

    def title(self) -> str:
        game = self._game
        if game.ended:
            state = "the game has ended"
        elif self.prompt:
            state = f"{self.seat} is to {question_told(self.prompt.question)}"
        elif game.play and game.play.started:
            state = f"waiting for {listed(game.play.waiting_for)}"
        else:
            state = "not yet started" if game.play else "in play"
        return f"{game.created.setup.title}, {game.clock}: {state}"

    def due(self, summary: pb.GameSummary, winners: Sequence[str]) -> list[Line]:
        game, lines = self._game, list[str]()
        if game.ended:
            verb = "win" if len(winners) > 1 else "wins"
            lines.append(f"The game has ended. {listed(winners) or 'Nobody'} {verb}.")
        elif game.play and game.play.started:
            lines += [self._why_stopped(game.play, summary.turn_length), *self._asked(game.play)]
        elif game.play:
            lines.append("The game has yet to be started by its host.")
        if disputes := [str(number) for number in game.disputes]:
            lines.append(f"The score may change, for these disputes are open: {listed(disputes)}.")
        lines += map(request_told, game.requests.values())
        lines += [
            f"You have yet to vote in dispute {each.id}, which closes at {time_told(each.closes)}."
            for each in game.disputes.values()
            if self.seat in yet_to_vote(each) and each.as_of
        ]
        opposed = (each for each in summary.shared_seats if each.opposed)
        notes = (f"{shared_seats_told(each)}, who are opponents." for each in opposed)
        return [*(Line(text, Worth.VITAL) for text in lines), *map(Line, notes)]

    def _why_stopped(self, play: RefereedState, turn_length: int) -> str:
        now, window = self._game.clock, self._game.created.setup.window
        plan = plan_of(self._known, self.seat) if self._known and self.seat else None
        if plan and plan.stopped_by:
            return f"Play stopped at {now} for your break: {plan.stopped_by.removesuffix('.')}."
        prompt = play.prompts.get(self.seat) or next(iter(play.prompts.values()), pb.Prompt())
        if play.wait.number == 1:
            return f"Play stopped for the start of turn {now.turn}."
        if prompt.question == pb.QUESTION_PLAN and window:
            last = now.impulse + window - 1 - (now.impulse - 1) % window
            setup, following = self._game.created.setup, Time(now.turn, last + 1)
            if not has_room_for_window(setup, following, play.wait.number, turn_length):
                last += window
            last = min(last, turn_length)
            return f"Play stopped at {now} for the window that ends with impulse {last}."
        asked = listed(list(play.prompts))
        return f"Play stopped at {now} for {asked} to {question_told(prompt.question)}."

    def _asked(self, play: RefereedState) -> Iterator[str]:
        if prompt := self.prompt:
            asked = f"{question_told(prompt.question)} for {listed(prompt.units)}"
            yield f"You are to {asked} (prompt {prompt.id})."
        elif self.seat in play.sealed:
            yield "Your order is in. You can replace it until the last player answers."
        elif self.seat:
            yield "Nothing is asked of you."
        if others := [seat for seat in play.waiting_for if seat != self.seat]:
            yield f"Play is {'also ' * bool(prompt)}waiting for {listed(others)}."
        if until := until_told(play.wait):
            then = " After that, your plan or the default answers for you." * bool(prompt)
            yield f"The deadline is {until}.{then}"
        elif play.wait.paused:
            yield "The deadlines are paused."
        if self.seat and play.seats[self.seat].away:
            yield "You have missed too many deadlines. An order, a plan or a pass brings you back."

    def sightings(self) -> list[Sighting]:
        """Every unit, with the seat's own first."""
        if self._known is None:
            return []
        briefing = self._scenario.refereeing.briefing
        seen = briefing.sightings(self._known, self._scenario.in_force(self._game), self.seat)
        return sorted(seen, key=lambda each: (not self.owns(each), not each.is_ship))

    def owns(self, sighting: Sighting) -> bool:
        return bool(self.seat) and sighting.seat == self.seat

    def sighting_line(self, sighting: Sighting) -> Line:
        whose = "yours" if self.owns(sighting) else sighting.seat
        name = sighting.unit + f" ({whose})" * (whose not in ("", sighting.unit))
        return Line(f"{name}: {sighting.words}.", Worth.NOTABLE if sighting.is_ship else Worth.OWN)

    def score(self, summary: pb.GameSummary, gains: Mapping[str, Decimal]) -> list[Line]:
        """Where team-mates pool their points, it is the sides that are ranked."""
        shares = {}
        for each in summary.players:
            gain = f" ({signed(gains[each.name])})" if gains.get(each.name) else ""
            shares[each.name] = f"{each.name} {each.total}{gain}"
        if any(len(side.players) > 1 for side in summary.sides):
            lines = [
                f"{side.rank}. {side.name} {side.total}: "
                + ", ".join(shares[name] for name in side.players)
                for side in summary.sides
            ]
        else:
            lines = [f"{each.rank}. {shares[each.name]}" for each in summary.players]
        return [Line(line, Worth.NOTABLE) for line in lines]

    def plan(self) -> list[Line]:
        """The steps of the seat's plan that are still to come."""
        known = self._known
        if known is None or self._game.ended or not self.seat or not plan_of(known, self.seat):
            return []
        planner = self._scenario.rules(self._game.rulings).planner
        text = planner.in_force(known, self.seat).text if planner else ""
        return [Line(line, Worth.DETAIL) for line in text.splitlines() if line.strip()]
