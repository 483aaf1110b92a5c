"""What is sent to a refereed game in play: orders, plans, passes and defaults."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.refusal import Refusal, bad_value, illegal, impossible, not_allowed
from starledger.common.words import listed
from starledger.domain.game.access.roles import REFEREES, require
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed.needs import needs_of
from starledger.domain.game.refereed.planning import checked_plan
from starledger.domain.game.refereed.running import finish_wait, passes_on
from starledger.domain.game.refereed.seat_changes import ask_again, set_passing, turning_up
from starledger.domain.game.state.refereed import RefereedState
from starledger.domain.game.table.reporting import require_play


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


def open_prompt(play: RefereedState, seat: str, number: int) -> pb.Prompt:
    prompt = play.prompts.get(seat)
    if prompt is None or prompt.id != number:
        waiting = listed(play.waiting_for) or "nobody"
        advice = f"Theirs is {prompt.id}." if prompt else f"The game is waiting for {waiting}."
        message = f"Prompt {number} is not open for {seat}. {advice}"
        raise Refusal(pb.REASON_STALE_PROMPT, message, field="prompt")
    return prompt


def order(draft: Draft, given: pb.Order) -> None:
    seat, play = sending_seat(draft), draft.play
    require_started(draft)
    prompt = open_prompt(play, seat, given.prompt)
    notes: Sequence[pb.Event]
    if prompt.question != pb.QUESTION_PLAN:
        notes = draft.rules.check(draft.game.known_to(seat), prompt, given)
    elif given.WhichOneof("kind") in (None, "plan"):
        notes = [checked_plan(draft, seat, given.plan, None)] if given.HasField("plan") else []
    else:
        raise illegal("sequence", "order", 'Play has stopped for plans, which takes "plan".')
    umpire = turning_up(draft, seat)
    if given.HasField("file_plan"):
        if given.HasField("plan"):
            raise bad_value("file_plan", 'Send a plan as "plan" or as "file_plan", but not both.')
        _file(draft, umpire, seat, given.file_plan, given)
    if given.HasField("pass_until") and (seat in play.passes or not given.pass_until.cancel):
        _set_pass(draft, umpire, seat, given.pass_until)
    _seal(draft, umpire, seat, given, notes)


def file_plan(draft: Draft, asked: pb.Plan) -> None:
    seat = sending_seat(draft)
    require_started(draft)
    _file(draft, turning_up(draft, seat), seat, asked, draft.play.sealed.get(seat))


def _file(draft: Draft, umpire: Umpire, seat: str, asked: pb.Plan, given: pb.Order | None) -> None:
    filed = checked_plan(draft, seat, asked, given)
    umpire.record(pb.Event(planned=pb.Seat(name=seat)))
    umpire.confide(seat, filed)


def _seal(
    draft: Draft, umpire: Umpire, seat: str, given: pb.Order, notes: Sequence[pb.Event] = ()
) -> None:
    umpire.record(pb.Event(order_sealed=pb.OrderSealed(seat=seat, prompt=given.prompt)))
    for event in (pb.Event(order_given=given), *notes):
        umpire.confide(seat, event)
    if not draft.dry_run and all(prompt.answered for prompt in draft.play.prompts.values()):
        finish_wait(draft, umpire)


def pass_until(draft: Draft, asked: pb.Pass) -> None:
    seat = sending_seat(draft)
    require_started(draft)
    was = draft.play.seats[seat]
    umpire = turning_up(draft, seat)
    if asked.cancel and was.away:
        ask_again(umpire, seat)
        if not was.passing:
            return
    _set_pass(draft, umpire, seat, asked)
    if not asked.cancel:
        seal_default(draft, umpire, seat)


def _set_pass(draft: Draft, umpire: Umpire, seat: str, asked: pb.Pass) -> None:
    if asked.cancel:
        if not draft.play.seats[seat].passing:
            raise impossible("cancel", f"{seat} is not passing.")
        set_passing(umpire, seat, False)
        return
    passing = _checked_pass(draft, asked)
    if cause := draft.rules.wakes(draft.game.public, seat, passing, ()):
        raise impossible("pass_until", f"That pass would end at once: {cause}.")
    if passing.when_needed:
        # Do not stop for needs that the player has seen: in the open prompt, or in an earlier pass.
        earlier = draft.play.passes.get(seat, pb.Pass()).noticed
        present = (need.key for need in needs_of(draft, seat, draft.play.prompts.get(seat)))
        passing.noticed.extend(dict.fromkeys((*earlier, *present)))
    set_passing(umpire, seat, True)
    umpire.confide(seat, pb.Event(pass_set=passing))


def seal_default(draft: Draft, umpire: Umpire, seat: str) -> None:
    """Answer the open prompt of a seat that has begun to pass."""
    prompt = draft.play.prompts.get(seat)
    if prompt and not prompt.answered and passes_on(draft, prompt):
        _seal(draft, umpire, seat, pb.Order(prompt=prompt.id))


def _checked_pass(draft: Draft, asked: pb.Pass) -> pb.Pass:
    passing, now = copied(asked), draft.game.clock
    until = now.opening(now.turn + 1)
    if asked.HasField("until"):
        until = now.completing(asked.until.turn, asked.until.impulse)
        until.check(draft.scorer.turn_length)
    if until <= now:
        raise impossible("until", f"It is {now} already, so a pass must be until later.")
    passing.until.CopyFrom(until.message())
    passing.ClearField("stop")
    passing.ClearField("noticed")
    for field in ("range", "seeker_range"):
        if not 0 <= getattr(asked, field) <= limits.RANGE:
            raise bad_value(field, f"A range is from 0 to {limits.RANGE}.")
    passing.still_ask[:] = sorted(set(asked.still_ask))
    if not set(passing.still_ask) <= set(pb.Question.values()):
        raise bad_value("still_ask", "That is not a question that this server asks.")
    return passing


def set_defaults(draft: Draft, defaults: pb.Defaults) -> None:
    seat, umpire = sending_seat(draft), Umpire(draft)
    draft.rules.keep_defaults(umpire, seat, defaults)
    umpire.record(pb.Event(defaults_set=pb.Seat(name=seat)))
