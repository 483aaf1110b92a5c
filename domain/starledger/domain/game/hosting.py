"""Creating a game, letting people in and out, and hiding it."""

from starledger import v1 as pb
from starledger.domain.game import limits, upgrades
from starledger.domain.game.dice import commitment_to
from starledger.domain.game.draft import Draft
from starledger.domain.game.play import SERVER
from starledger.domain.game.refereeing import sit_down_again
from starledger.domain.game.refusal import (
    Refusal,
    bad_value,
    impossible,
    not_allowed,
    not_found,
    over_limit,
)
from starledger.domain.game.roles import (
    HOSTS,
    JUDGES,
    STRONGEST_FIRST,
    holders,
    require,
    seat_named,
    shared_seats,
    token_of,
)
from starledger.domain.game.rulings import settle
from starledger.domain.game.running import run_on
from starledger.domain.game.table import record_fact
from starledger.domain.game.umpire import Umpire
from starledger.domain.game.waits import settle_pacing
from starledger.domain.game.words import check_text, clean_name, fold


def create(draft: Draft, command: pb.Create) -> None:
    asked = command.setup
    if asked.arbiter not in pb.Arbiter.values():
        raise bad_value("arbiter", "Disputes are decided by the host or by a vote.")
    refereed = asked.refereed or not draft.scenario.table
    setup = pb.Setup(
        title=clean_name(asked.title, "title"),
        scenario=draft.scenario.name,
        rulings=settle(draft.scenario.offered(refereed), asked.rulings),
        private=asked.private,
        arbiter=asked.arbiter or pb.ARBITER_HOST,
        host=clean_name(asked.host or "Host", "host"),
        refereed=refereed,
        turn_limit=asked.turn_limit or (draft.scenario.refereeing.turn_limit if refereed else 0),
    )
    if not 0 <= setup.turn_limit <= (limits.TURNS if setup.refereed else 0):
        message = f"Only a refereed game has a turn limit, from 1 to {limits.TURNS:,}."
        raise bad_value("turn_limit", message)
    version = draft.scenario.newest_scorer
    turn_length = draft.scenario.scorer(version, setup.rulings).turn_length
    settle_pacing(draft, asked, setup, turn_length)
    created = pb.GameCreated(
        setup=setup,
        scorer_version=version,
        rules_version=upgrades.RULES_VERSION,
        parent=command.parent if command.HasField("parent") else None,
        whole_turns=not turn_length,
        dice_commitment=commitment_to(draft.seed) if setup.refereed else "",
    )
    draft.record(pb.Event(game_created=created))
    if setup.refereed:
        draft.confide(SERVER, pb.Event(seed_chosen=pb.DiceState(seed=draft.seed)))
    _admit(draft, pb.Grant(role=pb.ROLE_HOST, name=setup.host))


def _admit(draft: Draft, grant: pb.Grant) -> None:
    """Give the sender a grant, under which the record then names them."""
    if len(draft.game.grants) >= limits.GRANTS:
        raise over_limit("grants in a game", limits.GRANTS)
    grant.id, seat = draft.next_number, grant.name if grant.role == pb.ROLE_SEAT else ""
    draft.actor = pb.Actor(grant=grant, seat=seat, user=draft.actor.user)
    draft.record(pb.Event(access_granted=grant))
    if seat and (shared := shared_seats(draft.game).get(grant.holder)):
        draft.record(pb.Event(seats_shared=shared))


def invite(draft: Draft, command: pb.Invite) -> None:
    if command.agent:
        _invite_agent(draft, command)
        return
    is_substitution = command.seat and draft.game.play
    require(draft.actor, JUDGES if is_substitution else HOSTS, "invite people")
    if command.role not in STRONGEST_FIRST:
        raise bad_value("role", "The invitation does not say which role it offers.")
    if command.seat and command.role != pb.ROLE_SEAT:
        raise bad_value("seat", "Only an invitation to play can name a seat.")
    seat = _vacate(draft, command.seat) if command.seat else ""
    reusable = not seat and command.role in (pb.ROLE_SEAT, pb.ROLE_SPECTATOR)
    _offer(draft, pb.Invitation(role=command.role, seat=seat, reusable=reusable))


def _offer(draft: Draft, offer: pb.Invitation) -> None:
    if len(draft.game.invitations) >= limits.INVITATIONS:
        raise over_limit("open invitations in a game", limits.INVITATIONS)
    offer.id = draft.next_number
    draft.record(pb.Event(invitation_issued=offer))


def _invite_agent(draft: Draft, command: pb.Invite) -> None:
    own = draft.actor.grant
    if own.role != pb.ROLE_SEAT or own.lent_by:
        raise not_allowed("Only a seat's own player may let an agent into it.")
    if command.role not in (pb.ROLE_UNSPECIFIED, pb.ROLE_SEAT) or command.seat:
        raise bad_value("agent", "An agent is let into the sender's own seat, and no other role.")
    if len(holders(draft.game, own.name)) > limits.AGENTS_IN_A_SEAT:
        raise over_limit("agents in a seat", limits.AGENTS_IN_A_SEAT)
    _close_reservations(draft, own.name)
    _offer(draft, pb.Invitation(role=pb.ROLE_SEAT, seat=own.name, lent_by=own.id))


def _vacate(draft: Draft, name: str) -> str:
    seat = seat_named(draft.game, name)
    for grant in holders(draft.game, seat):
        if not grant.lent_by:
            _take_back(draft, grant)
    _close_reservations(draft, seat)
    return seat


def _take_back(draft: Draft, grant: pb.Grant) -> None:
    if grant.bot and draft.game.ended:
        raise impossible(
            "seat", f"{grant.name} ended the game as a bot, and the records need that."
        )
    draft.record(pb.Event(access_revoked=grant))
    for lent in [each for each in draft.game.grants.values() if each.lent_by == grant.id]:
        draft.record(pb.Event(access_revoked=lent))
    for offer in [each for each in draft.game.invitations.values() if each.lent_by == grant.id]:
        draft.record(pb.Event(invitation_closed=offer))


def _reservations(draft: Draft, seat: str) -> list[pb.Invitation]:
    return [each for each in draft.game.invitations.values() if fold(each.seat) == fold(seat)]


def _close_reservations(draft: Draft, seat: str) -> None:
    for invitation in _reservations(draft, seat):
        draft.record(pb.Event(invitation_closed=invitation))


def no_longer_open() -> Refusal:
    return not_found("code", "That invitation has been used or taken back.")


def accept(draft: Draft, command: pb.Accept) -> None:
    if (invitation := draft.game.invitations.get(command.invitation)) is None:
        raise no_longer_open()
    grant = _grant_for(draft, invitation, command)
    draft.actor = pb.Actor(user=command.user and clean_name(command.user, "user"))
    if not invitation.reusable:
        draft.record(pb.Event(invitation_closed=invitation))
    if invitation.role != pb.ROLE_SEAT or invitation.lent_by:
        _admit(draft, grant)
    elif draft.game.play:
        _take_refereed_seat(draft, grant, command, reissued=bool(invitation.seat))
    else:
        _take_seat(draft, grant, command.player_id)


def _grant_for(draft: Draft, invitation: pb.Invitation, command: pb.Accept) -> pb.Grant:
    name = invitation.seat or clean_name(command.name, "name")
    grant = pb.Grant(role=invitation.role, name=name, lent_by=invitation.lent_by)
    if command.agent or invitation.lent_by:
        grant.agent = clean_name(command.agent or command.name, "agent")
    if command.holding:
        if (held := draft.game.grants.get(command.holding)) is None:
            raise not_found("holding", f"No grant has the number {command.holding}.")
        grant.holder = token_of(held)
    if invitation.lent_by and grant.holder in map(token_of, holders(draft.game, name)):
        raise impossible("code", f"This token holds {name}'s seat already.")
    return grant


def _take_refereed_seat(
    draft: Draft, grant: pb.Grant, command: pb.Accept, *, reissued: bool
) -> None:
    check_text(command.entropy, "entropy", limits.NAME_LENGTH)
    is_new = fold(grant.name) not in map(fold, draft.play.seats)
    # A seat opens secrets, so an opponent must not be able to take one that has fallen vacant.
    if draft.play.started and not reissued and not is_new:
        message = "The game has started. To take over a seat, ask the host for that seat's code."
        raise impossible("code", message)
    if is_new:
        require_room(draft)
    _take_seat(draft, grant, command.player_id)
    # After the first roll, somebody who knew the seed could steer the rest.
    if command.entropy and not draft.game.dice.rolls and not draft.game.ended:
        entropy = pb.Entropy(player=draft.actor.seat, entropy=command.entropy)
        draft.record(pb.Event(entropy_added=entropy))
    _settle_in(draft, draft.actor.seat)


def require_room(draft: Draft) -> None:
    if draft.play.started and not draft.scenario.refereeing.open_seating:
        message = "The game has started. To take over a seat, ask the host for that seat's code."
        raise impossible("code", message)
    play = draft.play
    taken = [x for x in play.seats if play.started or x in play.musters or holders(draft.game, x)]
    if len(taken) >= limits.SEATS:
        raise over_limit("seats in a refereed game", limits.SEATS)


def _settle_in(draft: Draft, name: str) -> None:
    """For somebody who takes a seat in mid-game."""
    if not draft.play.started or draft.game.ended:
        return
    umpire = Umpire(draft)
    if name in draft.play.seats:
        sit_down_again(umpire, name)
        return
    joined = pb.SeatChange(seat=pb.Seat(name=name, side=name), news=pb.SEAT_NEWS_JOINED)
    umpire.record(pb.Event(seat_changed=joined))
    if not draft.dry_run and draft.rules.between_turns(draft.play.position(draft.game.clock, ())):
        draft.rules.welcome(umpire, name)
        run_on(draft, umpire)


def give_seat_to_bot(draft: Draft, name: str) -> None:
    host = draft.actor
    if name in draft.play.seats:
        _vacate(draft, name)
    else:
        require_room(draft)
    _take_seat(draft, pb.Grant(role=pb.ROLE_SEAT, name=name, bot=True), "")
    _settle_in(draft, draft.actor.seat)
    draft.actor = host


def _take_seat(draft: Draft, grant: pb.Grant, player_id: str) -> None:
    game, name = draft.game, grant.name
    if holders(game, name) or _reservations(draft, name):
        raise impossible(
            "name", f"{name}'s seat is taken. If it is yours, the host can reissue it."
        )
    player = game.card.players.get(fold(name))
    if game.play and fold(name) in map(fold, game.play.seats):
        name = seat_named(game, name)
    elif player:
        name = player.name
    elif game.ended:
        raise Refusal(pb.REASON_GAME_ENDED, "The game has ended, so nobody new can join it.")
    grant.name = name
    _admit(draft, grant)
    returns = player is not None and player.left and not (game.play and game.play.started)
    if not game.ended and (player is None or returns or player_id):
        record_fact(draft, pb.Fact(join=pb.Join(player=name, player_id=player_id)))


def revoke(draft: Draft, command: pb.Revoke) -> None:
    grants = draft.game.grants
    if not _is_own_loan(draft, command.id):
        require(draft.actor, HOSTS, "take back access")
    if invitation := draft.game.invitations.get(command.id):
        draft.record(pb.Event(invitation_closed=invitation))
    elif grant := grants.get(command.id):
        if [each.id for each in grants.values() if each.role == pb.ROLE_HOST] == [grant.id]:
            raise impossible("id", "That is the game's only host. Invite another first.")
        _take_back(draft, grant)
    else:
        raise not_found("id", f"No grant or open invitation has the number {command.id}.")


def _is_own_loan(draft: Draft, number: int) -> bool:
    """Whether it is an agent's grant or code, and the sender is its player or that agent."""
    game, sender = draft.game, draft.actor.grant
    loan = game.grants.get(number) or game.invitations.get(number)
    if loan is None or not loan.lent_by:
        return False
    lender = game.grants[loan.lent_by]
    is_theirs = draft.actor.seat == lender.name and token_of(sender) == token_of(lender)
    return is_theirs or sender.id == number


def set_privacy(draft: Draft, command: pb.SetPrivacy) -> None:
    require(draft.actor, HOSTS, "hide or show the game")
    draft.record(pb.Event(privacy_set=command))
