"""Accepting an invitation, and taking a seat."""

from collections.abc import Collection

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import changed, copied
from starledger.common.phrases import grant_told
from starledger.common.refusal import Refusal, impossible, not_found
from starledger.common.words import check_text, clean_name, fold, listed
from starledger.domain.game.access.devices import with_senders_key
from starledger.domain.game.access.hosting import (
    admit,
    no_longer_open,
    reservations,
    take_back,
    vacate,
)
from starledger.domain.game.access.roles import (
    JUDGES,
    bots,
    holders,
    is_left_to_bots,
    lineage_of,
    people_seated,
    require,
    seats_with_secrets,
    token_of,
)
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.refereed.leaving import end_if_agreed, require_an_end
from starledger.domain.game.refereed.running import run_on
from starledger.domain.game.refereed.seat_changes import (
    NEEDS_ITS_CODE,
    ask_again,
    require_room,
    sit_down_again,
)
from starledger.domain.game.refereed.waits import allow, seconds_left
from starledger.domain.game.table.reporting import record_fact, require_play


def open_invitation(game: Game, number: int) -> pb.Invitation:
    if request := game.requests.get(number):
        raise impossible("code", f"That code will work {grant_told(request)}.")
    if (invitation := game.invitations.get(number)) is None:
        raise no_longer_open()
    unasked = [x for x in seats_with_secrets(game) if x not in (*invitation.shows, *bots(game))]
    if invitation.role == pb.ROLE_REFEREE and unasked:
        message = (
            f"That code was made before {listed(unasked)} could be asked, and shows all secrets."
        )
        raise impossible("code", f"{message} Ask the host for a new one.")
    return invitation


def accept(draft: Draft, command: pb.Accept) -> None:
    invitation = open_invitation(draft.game, command.invitation)
    grant = with_senders_key(draft, _grant_for(draft, invitation, command))
    draft.actor = pb.Actor(user=command.user and clean_name(command.user, "user"))
    if not invitation.reusable:
        draft.record(pb.Event(invitation_closed=invitation))
    if invitation.role != pb.ROLE_SEAT or invitation.lent_by:
        admit(draft, grant)
        if replaced := draft.game.grants.get(invitation.replaces):
            take_back(draft, replaced)
    elif draft.game.play:
        _take_refereed_seat(draft, grant, command, reissued=bool(invitation.seat))
    else:
        _take_seat(draft, grant, command.player_id, command.side)


def _grant_for(draft: Draft, invitation: pb.Invitation, command: pb.Accept) -> pb.Grant:
    replaced = draft.game.grants.get(invitation.replaces, pb.Grant())
    name = invitation.seat or clean_name(command.name or replaced.name, "name")
    grant = pb.Grant(role=invitation.role, name=name, lent_by=invitation.lent_by)
    if grant.role == pb.ROLE_SEAT and not grant.lent_by:
        before = (lineage_of(each) for each in command.held_before if fold(each.name) == fold(name))
        grant.resumes = invitation.resumes or min(before, default=0)
        grant.reissued = bool(invitation.seat)
    if command.agent or invitation.lent_by:
        grant.agent = clean_name(command.agent or command.name, "agent")
    if command.holding:
        if (held := draft.game.grants.get(command.holding)) is None:
            raise not_found("holding", f"No grant has the number {command.holding}.")
        grant.holder = token_of(held)
    if invitation.lent_by and grant.holder in map(token_of, holders(draft.game, name)):
        raise impossible("code", f"This token holds {name}'s seat already.")
    return grant


def recover(draft: Draft, command: pb.Recover) -> None:
    """Record that a recovery code let another token use the same grants."""
    for grant in recoverable(draft.game, command.holders):
        grant = with_senders_key(draft, changed(grant, recoveries=grant.recoveries + 1))
        draft.actor = pb.Actor(grant=grant, seat=grant.name if grant.role == pb.ROLE_SEAT else "")
        draft.record(pb.Event(access_recovered=grant))


def recoverable(game: Game, holders: Collection[int]) -> list[pb.Grant]:
    if not (grants := [grant for grant in game.grants.values() if token_of(grant) in holders]):
        raise not_found("code", "That recovery code's access has been revoked. Ask the host.")
    return grants


def _take_refereed_seat(
    draft: Draft, grant: pb.Grant, command: pb.Accept, *, reissued: bool
) -> None:
    check_text(command.entropy, "entropy", limits.NAME_LENGTH)
    is_new = not draft.play.seat_called(grant.name)
    # A seat opens secrets, so an opponent must not be able to take one that has fallen vacant.
    if draft.play.started and not reissued and not is_new:
        raise impossible("code", NEEDS_ITS_CODE)
    if is_new:
        require_room(draft)
    _take_seat(draft, grant, command.player_id)
    # After the first roll, somebody who knew the seed could steer the rest.
    if command.entropy and not draft.game.dice.rolls and not draft.game.ended:
        entropy = pb.Entropy(player=draft.actor.seat, entropy=command.entropy)
        draft.record(pb.Event(entropy_added=entropy))
    _settle_in(draft, draft.actor.seat)


def _settle_in(draft: Draft, name: str) -> None:
    """Bring somebody who has taken a seat in mid-game into play."""
    if not draft.play.started or draft.game.ended:
        return
    umpire = Umpire(draft)
    if name in draft.play.seats:
        sit_down_again(umpire, name)
        _wait_for_substitute(draft, umpire, name)
        return
    joined = pb.SeatChange(seat=pb.Seat(name=name, side=name), news=pb.SEAT_NEWS_JOINED)
    umpire.record(pb.Event(seat_changed=joined))
    if not draft.dry_run and draft.rules.between_turns(draft.game.public):
        draft.rules.welcome(umpire, name)
        run_on(draft, umpire)


def _wait_for_substitute(draft: Draft, umpire: Umpire, seat: str) -> None:
    play = draft.play
    if seat not in play.prompts:
        return
    ask_again(umpire, seat)
    wait = copied(play.wait)
    if not draft.actor.grant.bot and seconds_left(wait, draft.now) < wait.seconds:
        allow(wait, draft.now, wait.seconds)
        draft.record(pb.Event(deadline_set=pb.DeadlineSet(wait=wait)))


def seat_bot(draft: Draft, command: pb.SeatBot) -> None:
    require(draft.actor, JUDGES, "seat a bot")
    require_play(draft)
    play, name = draft.play, clean_name(command.seat, "seat")
    _give_seat_to_bot(draft, play.seat_called(name) or name)
    if play.started and is_left_to_bots(draft.game):
        require_an_end(draft)
    elif play.started and people_seated(draft.game):
        end_if_agreed(draft, Umpire(draft))


def _give_seat_to_bot(draft: Draft, name: str) -> None:
    host = draft.actor
    if name in draft.play.seats:
        vacate(draft, name)
    else:
        require_room(draft)
    _take_seat(draft, pb.Grant(role=pb.ROLE_SEAT, name=name, bot=True), "")
    _settle_in(draft, draft.actor.seat)
    draft.actor = host


def _take_seat(draft: Draft, grant: pb.Grant, player_id: str, side: str = "") -> None:
    game, name = draft.game, grant.name
    if holders(game, name) or reservations(draft, name):
        raise impossible(
            "name", f"{name}'s seat is taken. If it is yours, the host can reissue it."
        )
    player = game.card.players.get(fold(name))
    if game.play and (seat := game.play.seat_called(name)):
        name = seat
    elif player:
        name = player.name
    elif game.ended:
        raise Refusal(pb.REASON_GAME_ENDED, "The game has ended, so nobody new can join it.")
    grant.name = name
    admit(draft, grant)
    returns = player is not None and player.left and not (game.play and game.play.started)
    if not game.ended and (player is None or returns or player_id or side):
        record_fact(draft, pb.Fact(join=pb.Join(player=name, player_id=player_id, side=side)))
