"""Playing a refereed game on, step by step, until a player has to be asked something."""

from collections.abc import Collection, Sequence

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.deadlines import is_paced
from starledger.domain.game.access.roles import people_seated
from starledger.domain.game.contracts.planner import Planner
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.needs import stop_for_needs, why_asked
from starledger.domain.game.refereed.planning import end_breaks, review_plans, with_plans
from starledger.domain.game.refereed.seat_changes import change_seat, set_passing
from starledger.domain.game.refereed.waits import (
    has_room_for_window,
    next_wait,
    waits_so_far,
    window_of,
)
from starledger.domain.game.state.board import Position


def run_on(draft: Draft, umpire: Umpire) -> None:
    """Play on from the present step. Any prompts that were open are asked again."""
    prompts = list(draft.play.prompts.values())
    run = _Run(draft, umpire, is_interrupted=not all(each.answered for each in prompts))
    if run.is_interrupted and prompts[0].question == pb.QUESTION_PLAN:
        run.take_window()
        run.owed = {each.seat for each in prompts}
    run.play()


def finish_wait(draft: Draft, umpire: Umpire) -> None:
    """Resolve the open prompts with the answers that they have, and play on."""
    prompts, run = list(draft.play.prompts.values()), _Run(draft, umpire, is_interrupted=False)
    if prompts[0].question == pb.QUESTION_PLAN:
        end_breaks(draft, umpire)
        run.take_window()
    else:
        draft.rules.resolve(umpire, with_plans(draft, umpire, prompts, draft.play.sealed))
    run.play()


class _Run:
    """Plays steps until one needs an answer.

    It always stops, since each turn has a question that no pass, plan or absence can skip.
    """

    def __init__(self, draft: Draft, umpire: Umpire, *, is_interrupted: bool) -> None:
        self._draft, self._umpire, self._setup = draft, umpire, draft.game.created.setup
        self._window: tuple[int, int] | None = None
        self._seen = 0
        self.is_interrupted = is_interrupted
        self.owed: Collection[str] = ()
        """The seats that must be asked for plans before play goes on."""

    def take_window(self) -> bool:
        """Note that play has stopped for the present window. True if it had not yet."""
        was, self._window = self._window, window_of(self._setup, self._draft.game.clock)
        return was != self._window

    def play(self) -> None:
        draft, umpire = self._draft, self._umpire
        while not draft.game.ended:
            _see_off(draft, umpire)
            public, news = draft.game.public, draft.events[self._seen :]
            _end_passes(draft, umpire, public, news)
            self._seen, planner = len(draft.events), self._planner_in_charge(public)
            has_breaks = planner is not None and self._setup.pacing == pb.PACING_BREAKS
            breaking = review_plans(draft, umpire, news, stop=has_breaks)
            if planner and self._stops_for_plans(public, planner, breaking):
                return
            prompts = draft.rules.prompts(public)
            if not planner:
                stop_for_needs(draft, umpire, prompts, news)
                if self._stops_for(prompts):
                    return
            draft.rules.resolve(umpire, with_plans(draft, umpire, prompts, {}))
            self.is_interrupted = False

    def _planner_in_charge(self, public: Position) -> Planner | None:
        """The planner, if plans answer this step instead of the players."""
        planner = self._draft.rules.planner
        is_in_charge = planner and is_paced(self._setup) and planner.is_under_way(public)
        return planner if is_in_charge else None

    def _stops_for_plans(
        self, public: Position, planner: Planner, breaking: Collection[str]
    ) -> bool:
        prompts = [
            pb.Prompt(seat=seat, question=pb.QUESTION_PLAN, units=units)
            for seat in self._due(planner, breaking)
            if (units := planner.units_of(public, seat))
        ]
        if self._stops_for(prompts):
            return True
        if breaking:
            end_breaks(self._draft, self._umpire)
        return False

    def _due(self, planner: Planner, breaking: Collection[str]) -> list[str]:
        """The seats to ask for plans at this step."""
        draft, owed, self.owed = self._draft, self.owed, ()
        due = {*breaking, *owed}
        if self.take_window() and _stops_at_window(draft, planner):
            due |= set(draft.play.seats)
        return [seat for seat in draft.play.seats if seat in due]

    def _stops_for(self, prompts: Sequence[pb.Prompt]) -> bool:
        draft = self._draft
        for prompt in prompts:
            prompt.id, prompt.answered = draft.next_number, passes_on(draft, prompt)
        _skip_the_absent(draft, [each for each in prompts if not each.answered])
        if all(prompt.answered for prompt in prompts):
            return False
        wait = next_wait(draft, again=self.is_interrupted)
        self._umpire.record(pb.Event(prompted=pb.Prompted(prompts=prompts, wait=wait)))
        return True


def _stops_at_window(draft: Draft, planner: Planner) -> bool:
    """A turn short of room skips its first window, or its second if a seat has no plan."""
    game, waits = draft.game, waits_so_far(draft)
    if has_room_for_window(game.created.setup, game.clock, waits, draft.scorer.turn_length):
        return True
    seats = (seat for seat in draft.play.seats if planner.units_of(game.public, seat))
    return game.clock.impulse == 1 and not all(_has_a_plan(draft, planner, x) for x in seats)


def _has_a_plan(draft: Draft, planner: Planner, seat: str) -> bool:
    return any(not step.state for step in planner.in_force(draft.game.known_to(seat), seat).steps)


def passes_on(draft: Draft, prompt: pb.Prompt) -> bool:
    if draft.play.seats[prompt.seat].leaving:
        return True
    passing = draft.play.passes.get(prompt.seat)
    return passing is not None and not why_asked(draft.game, draft.rules, passing, prompt)


def _skip_the_absent(draft: Draft, prompts: Sequence[pb.Prompt]) -> None:
    """Mark the prompts of seats that are away as answered.

    If nobody present is asked, the turn's own question is left open. Otherwise a game that
    everybody had left would play itself to the end.
    """
    if absent := [each for each in prompts if draft.play.seats[each.seat].away]:
        present = {seat.name for seat in people_seated(draft.game) if not seat.away}
        has_company = any(each.seat in present for each in prompts)
        for prompt in absent:
            prompt.answered = has_company or prompt.question != draft.rules.turn_question


def _see_off(draft: Draft, umpire: Umpire) -> None:
    for seat in [seat.name for seat in draft.play.seats.values() if seat.leaving]:
        if draft.rules.between_turns(draft.game.public):
            draft.rules.withdraw(umpire, seat)
            change_seat(umpire, seat, pb.SEAT_NEWS_LEFT, leaving=False, left=True)
            umpire.report(pb.Fact(leave=pb.Leave(player=seat)))


def _end_passes(draft: Draft, umpire: Umpire, public: Position, news: Sequence[pb.Event]) -> None:
    for seat in draft.play.seats.copy():
        if (passing := draft.play.passes.get(seat)) is None:
            continue
        due = f"it is {public.now}" if public.now >= Time.of(passing.until) else ""
        is_lost = seat in draft.lost and (passing.damage or passing.when_needed)
        lost = f"{draft.lost[seat]} has been lost" if is_lost else ""
        if cause := lost or draft.rules.wakes(public, seat, passing, news) or due:
            set_passing(umpire, seat, False)
            umpire.confide(seat, pb.Event(woken=pb.Woken(cause=cause)))
