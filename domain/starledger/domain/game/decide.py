"""From a command to its events."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.refusal import Refusal, bad_value, impossible, not_allowed, over_limit
from starledger.common.words import check_name
from starledger.domain.game import talk
from starledger.domain.game.access import devices, hosting
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.basics.handlers import Handlers, on
from starledger.domain.game.disputes import arguing, voting
from starledger.domain.game.draft import Draft
from starledger.domain.game.lifecycle import closing_times, creating, restoring, upgrades
from starledger.domain.game.refereed import deadlines, leaving, mustering, orders
from starledger.domain.game.seats import consent, joining
from starledger.domain.game.table import lots, reporting

_DECIDERS = Handlers[pb.Command, Draft, None](
    pb.Command,
    consent.GUARDED,
    create=on(pb.Create, creating.create),
    accept=on(pb.Accept, joining.accept),
    recover=on(pb.Recover, joining.recover),
    consent=on(pb.Consent, consent.answer),
    set_privacy=on(pb.SetPrivacy, hosting.set_privacy),
    report=on(pb.Fact, reporting.report),
    transcribe=on(pb.Transcribe, reporting.transcribe),
    set_clock=on(pb.GameTime, reporting.set_clock),
    undo=on(pb.Undo, reporting.undo),
    end=on(pb.End, reporting.end),
    reopen=on(pb.Reopen, reporting.reopen),
    open_dispute=on(pb.OpenDispute, arguing.open_dispute),
    comment=on(pb.Comment, arguing.comment),
    propose=on(pb.Propose, arguing.propose),
    vote=on(pb.Vote, voting.vote),
    vouch=on(pb.Vouch, voting.vouch),
    decide=on(pb.Decide, arguing.decide),
    withdraw=on(pb.Withdraw, arguing.withdraw),
    muster=on(pb.Muster, mustering.muster),
    start=on(pb.Start, mustering.start),
    resume=on(pb.Resume, mustering.resume),
    order=on(pb.Order, orders.order),
    pass_until=on(pb.Pass, orders.pass_until),
    set_defaults=on(pb.Defaults, orders.set_defaults),
    agree=on(pb.Agree, leaving.agree),
    retire=on(pb.Retire, leaving.retire),
    balance=on(pb.Balance, mustering.balance),
    fetch_dice=on(pb.FetchDice, lots.fetch_dice),
    draw_lots=on(pb.Lots, lots.draw_lots),
    talk=on(pb.Talk, talk.talk),
    erase=on(pb.Erase, talk.erase),
    file_plan=on(pb.Plan, orders.file_plan),
    time_out=on(pb.TimeOut, deadlines.time_out),
    expire=on(pb.Expire, closing_times.expire),
    give_back_time=on(pb.GiveBackTime, closing_times.give_back_time),
    restore=on(pb.Restore, restoring.restore),
    reissue_host=on(pb.ReissueHost, hosting.reissue_host),
).complete()

SERVERS_OWN = ("time_out", "expire", "give_back_time", "restore", "reissue_host")
WITHOUT_A_GRANT = ("create", "accept", "recover", *SERVERS_OWN)

# These only close or take away something, so the limit on events does not apply to them.
_CLOSING = (
    *("end", "decide", "withdraw", "revoke", "consent"),
    *("expire", "give_back_time", "restore", "erase"),
)
_ROOM = {
    **dict.fromkeys((*arguing.OPEN_TO_FORMER_SEATS, "recover"), limits.EVENTS_WITH_DISPUTES),
    **dict.fromkeys(("invite", "accept", "set_privacy", "reissue_host"), limits.EVENTS_WITH_ACCESS),
}
# These score nothing and do not move play on, so they come out the same with a package or without.
_WITHOUT_A_PACKAGE = (
    *("invite", "accept", "recover", "revoke", "consent", "reissue_host", "set_privacy"),
    *("talk", "erase", "comment", "end", "restore", "give_back_time"),
)
_AT_A_TABLE = ("report", "transcribe", "set_clock", "undo", "draw_lots")


def decide(draft: Draft, command: pb.Command, *, upgrading: bool = True) -> None:
    """Check a command against the rules and record its events in the draft, or refuse it."""
    if (kind := command.WhichOneof("kind")) is None:
        raise bad_value("command", "The command is empty, or is one that this server lacks.")
    _require_playable(draft, kind)
    if kind in SERVERS_OWN and draft.actor.HasField("grant"):
        raise not_allowed("Only the server or its operator sends that command.")
    if upgrading:
        upgrades.bring_up_to_date(draft)
    devices.add_device(draft)
    if draft.game.play and kind in _AT_A_TABLE and not _is_for_people_to_say(draft, command):
        message = "In a refereed game the server says what happened. Send orders, or dispute it."
        raise impossible("command", message)
    if draft.actor.user:
        check_name(draft.actor.user, "user")
    if kind in consent.GUARDED:
        consent.do_or_ask(draft, command)
    else:
        _DECIDERS.handle(draft, command, kind)
    if draft.game.requests and not draft.game.incomplete:
        consent.review(draft)
    restoring.show_access(draft)
    if draft.game.events > limits.EVENTS and kind not in _CLOSING:
        room = _ROOM.get(kind, limits.EVENTS)
        if draft.game.events > room:
            raise over_limit("events in a game", room)


def _require_playable(draft: Draft, kind: str) -> None:
    if draft.game.incomplete and kind != "erase":
        message = "This copy of the game lacks its secrets, so it can be read but not played on."
        raise Refusal(pb.REASON_READ_ONLY, message)
    if kind not in _WITHOUT_A_PACKAGE:
        draft.scenario.require_package()


def _is_for_people_to_say(draft: Draft, command: pb.Command) -> bool:
    """Whether a refereed game takes a table game's command.

    Before its start, players report their declarations, and a fork copies its parent's facts.
    After that, there are only the happenings that its rules file adds.
    """
    if reporting.is_house_happening(draft, command.report):
        return True
    is_declaration = kind_of(command.report) in draft.scenario.declarations
    return not draft.play.started and (is_declaration or draft.game.created.HasField("parent"))
