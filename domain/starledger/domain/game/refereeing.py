"""A refereed game in play: prompts, sealed orders, passes and overrides."""

from collections.abc import Sequence
from typing import Any

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.board import Position
from starledger.domain.game.clock import Time
from starledger.domain.game.draft import Draft
from starledger.domain.game.facts import copied
from starledger.domain.game.refusal import Refusal, bad_value, impossible, not_allowed
from starledger.domain.game.roles import REFEREES, require
from starledger.domain.game.table import require_play
from starledger.domain.game.umpire import Umpire
from starledger.domain.game.words import clean_text, listed


def _public(draft: Draft) -> Position:
    return draft.play.position(draft.game.clock, ())


def sending_seat(draft: Draft) -> str:
    actor = draft.actor
    require_play(draft)
    if actor.seat not in draft.play.seats:
        raise not_allowed("That is sent for a seat: one of your own or, as referee, one you name.")
    if (actor.grant.role, actor.grant.name) != (pb.ROLE_SEAT, actor.seat):
        require(actor, REFEREES, "act for another player")
    return actor.seat


def require_started(draft: Draft) -> None:
    if not draft.play.started:
        raise impossible("command", "The game has not started yet.")


def run_on(draft: Draft, umpire: Umpire, seen: int = 0) -> None:
    """Play until somebody must be asked. Each turn has a question that no pass skips."""
    while not draft.game.ended:
        _see_off(draft, umpire)
        public = _public(draft)
        _end_passes(draft, umpire, public, draft.events[seen:])
        seen = len(draft.events)
        prompts = draft.rules.prompts(public)
        for prompt in prompts:
            prompt.id = draft.next_number
            prompt.answered = _passes_on(draft, public, prompt)
        if not all(prompt.answered for prompt in prompts):
            umpire.record(pb.Event(prompted=pb.Prompted(prompts=prompts)))
            return
        draft.rules.resolve(umpire, {})


def order(draft: Draft, given: pb.Order) -> None:
    seat, play = sending_seat(draft), draft.play
    require_started(draft)
    prompt = play.prompts.get(seat)
    if prompt is None or prompt.id != given.prompt:
        waiting = listed([each.seat for each in play.prompts.values() if not each.answered])
        advice = f"Theirs is {prompt.id}." if prompt else f"The game is waiting for {waiting}."
        message = f"Prompt {given.prompt} is not open for {seat}. {advice}"
        raise Refusal(pb.REASON_STALE_PROMPT, message, field="prompt")
    notes = draft.rules.check(play.position(draft.game.clock, (seat,)), prompt, given)
    _seal(draft, Umpire(draft), seat, given, notes)


def _seal(
    draft: Draft, umpire: Umpire, seat: str, given: pb.Order, notes: Sequence[pb.Event] = ()
) -> None:
    umpire.record(pb.Event(order_sealed=pb.OrderSealed(seat=seat, prompt=given.prompt)))
    for event in (pb.Event(order_given=given), *notes):
        umpire.confide(seat, event)
    if not draft.dry_run and all(prompt.answered for prompt in draft.play.prompts.values()):
        draft.rules.resolve(umpire, dict(draft.play.sealed))
        run_on(draft, umpire)


def pass_until(draft: Draft, asked: pb.Pass) -> None:
    seat, umpire = sending_seat(draft), Umpire(draft)
    require_started(draft)
    if asked.cancel:
        if not draft.play.seats[seat].passing:
            raise impossible("cancel", f"{seat} is not passing.")
        _set_passing(umpire, seat, False)
        return
    public = _public(draft)
    passing = _checked_pass(draft, asked)
    if cause := draft.rules.wakes(public, seat, passing, ()):
        raise impossible("pass_until", f"That pass would end at once: {cause}.")
    _set_passing(umpire, seat, True)
    umpire.confide(seat, pb.Event(pass_set=passing))
    seal_default(draft, umpire, seat)


def seal_default(draft: Draft, umpire: Umpire, seat: str) -> None:
    """Answer the open prompt of a seat that has begun to pass."""
    prompt = draft.play.prompts.get(seat)
    if prompt and not prompt.answered and _passes_on(draft, _public(draft), prompt):
        _seal(draft, umpire, seat, pb.Order(prompt=prompt.id))


def change_seat(umpire: Umpire, seat: str, news: pb.SeatNews.ValueType, **changes: Any) -> None:
    fields = {field.name: value for field, value in umpire.play.seats[seat].ListFields()}
    umpire.record(pb.Event(seat_changed=pb.SeatChange(seat=pb.Seat(**fields | changes), news=news)))


def sit_down_again(umpire: Umpire, seat: str) -> None:
    """A player comes back, or a seat changes hands. Nothing that was said for it before holds."""
    was = umpire.play.seats[seat]
    if was.passing:
        _set_passing(umpire, seat, False)
    if was.leaving or was.left or was.had_enough:
        change_seat(umpire, seat, pb.SEAT_NEWS_JOINED, leaving=False, left=False, had_enough=False)
    if was.left:
        umpire.report(pb.Fact(join=pb.Join(player=seat)))


def _see_off(draft: Draft, umpire: Umpire) -> None:
    for seat in [seat.name for seat in draft.play.seats.values() if seat.leaving]:
        if draft.rules.between_turns(_public(draft)):
            draft.rules.withdraw(umpire, seat)
            change_seat(umpire, seat, pb.SEAT_NEWS_LEFT, leaving=False, left=True)
            umpire.report(pb.Fact(leave=pb.Leave(player=seat)))


def _checked_pass(draft: Draft, asked: pb.Pass) -> pb.Pass:
    passing, now = copied(asked), draft.game.clock
    until = now.opening(now.turn + 1)
    if asked.HasField("until"):
        until = now.completing(asked.until.turn, asked.until.impulse)
        until.check(draft.scorer.turn_length)
    if until <= now:
        raise impossible("until", f"It is {now} already, so a pass must be until later.")
    passing.until.CopyFrom(until.message())
    for field in ("range", "seeker_range"):
        if not 0 <= getattr(asked, field) <= limits.RANGE:
            raise bad_value(field, f"A range is from 0 to {limits.RANGE}.")
    passing.still_ask[:] = sorted(set(asked.still_ask))
    if not set(passing.still_ask) <= set(pb.Question.values()):
        raise bad_value("still_ask", "That is not a question that this server asks.")
    return passing


def _set_passing(umpire: Umpire, seat: str, passing: bool) -> None:
    changed = copied(umpire.play.seats[seat])
    changed.passing = passing
    umpire.record(pb.Event(pass_changed=changed))


def _passes_on(draft: Draft, public: Position, prompt: pb.Prompt) -> bool:
    if draft.play.seats[prompt.seat].leaving:
        return True
    passing = draft.play.passes.get(prompt.seat)
    if passing is None or prompt.question in passing.still_ask:
        return False
    return draft.rules.may_pass(public, prompt)


def _end_passes(draft: Draft, umpire: Umpire, public: Position, news: Sequence[pb.Event]) -> None:
    for seat in draft.play.seats.copy():
        if (passing := draft.play.passes.get(seat)) is None:
            continue
        due = f"it is {public.now}" if public.now >= Time.of(passing.until) else ""
        lost = f"{draft.lost[seat]} has been lost" if passing.damage and seat in draft.lost else ""
        if cause := lost or draft.rules.wakes(public, seat, passing, news) or due:
            _set_passing(umpire, seat, False)
            umpire.confide(seat, pb.Event(woken=pb.Woken(cause=cause)))


def set_defaults(draft: Draft, defaults: pb.Defaults) -> None:
    seat, umpire = sending_seat(draft), Umpire(draft)
    draft.rules.keep_defaults(umpire, seat, defaults)
    umpire.record(pb.Event(defaults_set=pb.Seat(name=seat)))


def override(draft: Draft, asked: pb.Override) -> None:
    require(draft.actor, REFEREES, "override the rules")
    require_play(draft)
    require_started(draft)
    change = draft.rules.check_override(_public(draft), asked, draft.play.seats)
    change.reason = clean_text(asked.reason, "reason", required=True)
    umpire = Umpire(draft)
    umpire.record(pb.Event(overridden=change))
    if not draft.dry_run:
        draft.rules.override(umpire, change)
        run_on(draft, umpire)
