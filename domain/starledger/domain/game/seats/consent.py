"""Commands that need a player's consent: whatever takes their seat, shows its secrets to
somebody new, or shortens its time. Hosts play, so no role is trusted to do these alone.
An override needs it too, unless it is a referee's.
"""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.clock import DAY, HOUR, MINUTE, later
from starledger.common.deadlines import duration_told
from starledger.common.messages import changed
from starledger.common.refusal import Refusal, impossible, not_allowed, not_found, over_limit
from starledger.common.words import listed
from starledger.domain.game.access import hosting
from starledger.domain.game.access.roles import (
    bots,
    holders,
    is_own_seat,
    player_in,
    seats_with_secrets,
    token_of,
)
from starledger.domain.game.basics.handlers import Handlers, on
from starledger.domain.game.draft import Draft
from starledger.domain.game.refereed import deadlines, overrides
from starledger.domain.game.refereed.waits import seconds_left
from starledger.domain.game.seats import joining

SHORT_NOTICE, LONG_NOTICE = 10 * MINUTE, 2 * DAY

GUARDED = Handlers[pb.Command, Draft, None](
    pb.Command,
    invite=on(pb.Invite, hosting.invite),
    revoke=on(pb.Revoke, hosting.revoke),
    seat_bot=on(pb.SeatBot, joining.seat_bot),
    set_deadline=on(pb.SetDeadline, deadlines.set_deadline),
    override=on(pb.Override, overrides.override),
)
"""The commands that may need consent."""


def _carry_out(draft: Draft, command: pb.Command) -> None:
    GUARDED.handle(draft, command, command.WhichOneof("kind") or "")


def do_or_ask(draft: Draft, command: pb.Command) -> None:
    if seats := _seats_to_ask(draft, command):
        _ask(draft, command, seats)
    else:
        _carry_out(draft, command)


def _seats_to_ask(draft: Draft, command: pb.Command) -> list[str]:
    """The seats whose consent a command needs.

    They are found from the events of a trial run, so every way of causing the same harm is covered.
    """
    _carry_out(trial := draft.trial(), command)
    if command.HasField("override"):
        return overrides.must_agree(draft, draft.actor.grant)
    if not (seats := seats_with_secrets(draft.game)):
        return []
    concerned = {seat for event in trial.events for seat in _concerned(draft, event)}
    return [x for x in seats if x in concerned and _has_a_say(draft, x, draft.actor)]


def _concerned(draft: Draft, event: pb.Event) -> Iterator[str]:
    play, offer = draft.play, event.invitation_issued
    if event.access_revoked.role == pb.ROLE_SEAT:
        yield event.access_revoked.name
    if offer.seat and not offer.lent_by:
        yield from play.team_of(offer.seat) - {offer.seat}
    yield from offer.shows
    if play.started and event.HasField("deadline_set"):
        was, now = play.wait, event.deadline_set.wait
        had, has = seconds_left(was, draft.now), seconds_left(now, draft.now)
        if _is_shorter(now.seconds, was.seconds) or _is_shorter(has, had):
            yield from play.seats


def _is_shorter(seconds: int, than: int) -> bool:
    """Compare two time limits, where 0 means none."""
    return seconds > 0 and (than == 0 or seconds < than)


def _has_a_say(draft: Draft, name: str, sender: pb.Actor) -> bool:
    """Whether a seat must be asked. One that awaits a substitute is, so that they can answer."""
    game, player = draft.game, player_in(draft.game, name)
    if name not in seats_with_secrets(game) or name in bots(game):
        return False
    if player is None:
        return any(not offer.resumes for offer in hosting.reservations(draft, name))
    return not is_own_seat(game, name, sender.grant) and player.id > draft.imported_events


def _ask(draft: Draft, command: pb.Command, seats: list[str]) -> None:
    game = draft.game
    for earlier in game.requests.values():
        if earlier.command == command:
            message = f"Request {earlier.id} asks that already, of {listed(earlier.waiting_for)}."
            raise impossible("command", message)
    if len(game.requests) >= limits.OPEN_REQUESTS:
        raise over_limit("open requests for consent in a game", limits.OPEN_REQUESTS)
    request = pb.ConsentRequest(
        id=draft.next_number,
        sender=draft.actor,
        command=command,
        purpose=_purpose(draft, command),
        waiting_for=seats,
        asked=seats,
        closes=later(draft.now, _notice(draft, seats)),
        lapses=command.HasField("override"),
    )
    draft.record(pb.Event(consent_asked=request))


def _notice(draft: Draft, seats: list[str]) -> int:
    """How many seconds the seats get to answer.

    It is short only if all were just playing, and none has refused a request before.
    """

    def is_at_hand(seat: str) -> bool:
        grants = [grant.id for grant in holders(draft.game, seat)]
        has_refused = draft.play.seats[seat].has_refused
        return not has_refused and draft.past.has_heard(grants, draft.now.seconds - HOUR)

    if not draft.game.by_post and all(map(is_at_hand, seats)):
        return SHORT_NOTICE
    return max(LONG_NOTICE, draft.play.wait.seconds)


def _purpose(draft: Draft, command: pb.Command) -> str:
    match command.WhichOneof("kind"):
        case "invite" if command.invite.seat:
            seat = draft.play.seat_called(command.invite.seat)
            return f"give {seat}'s seat to a substitute, who will see the secrets of its side"
        case "invite":
            return "let in a referee, who will see every seat's secrets"
        case "revoke":
            grant = draft.game.grants[command.revoke.id]
            whom = f"their agent {grant.agent}" if grant.lent_by else "them"
            return f"take {grant.name}'s seat from {whom}"
        case "seat_bot":
            seat = draft.play.seat_called(command.seat_bot.seat)
            return f"give {seat}'s seat to a bot, from which anybody can then be given it"
        case "override":
            return overrides.purpose(draft, command.override)
    return f"allow {duration_told(command.set_deadline.seconds)} for each wait"


def _open(draft: Draft, number: int) -> pb.ConsentRequest:
    if (request := draft.game.requests.get(number)) is None:
        numbers = listed([str(each) for each in draft.game.requests]) or "none"
        raise not_found("request", f"No open request has the number {number}. Open: {numbers}.")
    return request


def answer(draft: Draft, command: pb.Consent) -> None:
    request, sender = _open(draft, command.request), draft.actor.grant
    own = [
        seat
        for seat in request.waiting_for
        for grant in holders(draft.game, seat)
        if grant.id == sender.id or (token_of(grant) == token_of(sender) and not grant.agent)
    ]
    if own and command.refuse:
        _close(draft, request, f"{own[0]} refuses.", refused_by=own[0])
    elif own:
        draft.record(pb.Event(consent_given=pb.ConsentGiven(request=request.id, seats=own)))
    elif command.refuse and token_of(sender) == token_of(request.sender.grant):
        _close(draft, request, f"{sender.name} takes it back.")
    else:
        raise not_allowed(f"Only {listed(request.waiting_for, 'or')} can answer that request.")


def review(draft: Draft) -> None:
    """Settle each request that has nobody left to wait for. It is called after every command."""
    # Granting one can leave an earlier one with nobody to wait for.
    while request := next(
        (each for each in draft.game.requests.values() if not _is_waiting(draft, each)), None
    ):
        if absent := listed(request.waiting_for):
            _go_without(draft, request, f"Play is not waiting for {absent}.")
        else:
            _grant(draft, request, "All agree.")


def _is_waiting(draft: Draft, request: pb.ConsentRequest) -> bool:
    if request.command.HasField("override"):
        concerned = overrides.must_agree(draft, request.sender.grant)
        return any(seat in concerned for seat in request.waiting_for)
    return any(_has_a_say(draft, seat, request.sender) for seat in request.waiting_for)


def expire(draft: Draft, request: pb.ConsentRequest) -> None:
    late = f"{listed(request.waiting_for)} did not agree in time."
    _go_without(draft, request, late if request.lapses else "Nobody refused in time.")


def _go_without(draft: Draft, request: pb.ConsentRequest, reason: str) -> None:
    """Settle a request that somebody has not answered."""
    (_close if request.lapses else _grant)(draft, request, reason)


def _grant(draft: Draft, request: pb.ConsentRequest, reason: str) -> None:
    if request.command.HasField("override"):  # It moves play on, which an answer alone does not.
        draft.scenario.require_package()
    if request.sender.grant.id not in draft.game.grants:
        _close(draft, request, f"{request.sender.grant.name}'s access has been revoked.")
        return
    answerer = draft.actor
    draft.actor, draft.granted_request = request.sender, request.id
    try:
        if request.command.HasField("override"):
            overrides.require_no_surprise(draft, request)
        unasked = [x for x in _seats_to_ask(draft, request.command) if x not in request.asked]
    except Refusal as refusal:
        _close(draft, request, f"It can no longer be done. {refusal}")
    else:
        if unasked:  # They have joined or come back meanwhile.
            closes, asked = later(draft.now, _notice(draft, unasked)), [*request.asked, *unasked]
            again = changed(request, waiting_for=unasked, asked=asked, closes=closes)
            draft.record(pb.Event(consent_asked=again))
        else:
            _close(draft, request, reason, granted=True)
            _carry_out(draft, request.command)
    draft.actor, draft.granted_request = answerer, 0


def _close(
    draft: Draft,
    request: pb.ConsentRequest,
    reason: str,
    *,
    granted: bool = False,
    refused_by: str = "",
) -> None:
    closed = pb.RequestClosed(
        request=request.id, granted=granted, reason=reason, refused_by=refused_by
    )
    draft.record(pb.Event(request_closed=closed))
