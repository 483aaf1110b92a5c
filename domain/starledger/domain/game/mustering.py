"""Getting a refereed game under way: sides, fleets and the start."""

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.draft import Draft
from starledger.domain.game.facts import copied
from starledger.domain.game.refereeing import run_on
from starledger.domain.game.refusal import impossible, not_allowed, over_limit
from starledger.domain.game.roles import JUDGES, holders, require
from starledger.domain.game.table import record_fact, require_play
from starledger.domain.game.umpire import Umpire
from starledger.domain.game.words import clean_name, fold, listed


def _require_mustering(draft: Draft) -> None:
    require_play(draft)
    if draft.play.started:
        raise impossible("command", "The game has started already.")


def muster(draft: Draft, asked: pb.Muster) -> None:
    _require_mustering(draft)
    play, fleet = draft.play, copied(asked)
    fleet.player = _mustering_player(draft, asked.player or draft.actor.seat)
    sides = {fold(seat.side): seat.side for seat in play.seats.values()}
    side = clean_name(asked.side or fleet.player, "side")
    fleet.side = sides.get(fold(side), side)
    others = [each for seat, each in play.musters.items() if seat != fleet.player]
    fleet = draft.rules.checked_muster(fleet, others)
    if fleet.player not in play.seats:
        require_room(draft)
        record_fact(draft, pb.Fact(join=pb.Join(player=fleet.player)))
    draft.record(pb.Event(mustered=fleet))


def require_room(draft: Draft) -> None:
    if len(draft.play.seats) >= limits.SEATS:
        raise over_limit("seats in a refereed game", limits.SEATS)


def _mustering_player(draft: Draft, name: str) -> str:
    if not name:
        raise impossible("player", "You hold no seat. Join the game, or say whose fleet this is.")
    seats = {fold(seat): seat for seat in draft.play.seats}
    name = seats.get(fold(name)) or clean_name(name, "player")
    if name != draft.actor.seat:
        require(draft.actor, JUDGES, "muster for another player")
        if holders(draft.game, name) and draft.actor.grant.role != pb.ROLE_REFEREE:
            raise not_allowed(f"{name} holds their own seat, and so chooses their own fleet.")
    return name


def start(draft: Draft, command: pb.Start) -> None:
    require(draft.actor, JUDGES, "start the game")
    _require_mustering(draft)
    play = draft.play
    idle = [seat for seat in play.seats if seat not in play.musters]
    if waiting := [seat for seat in idle if holders(draft.game, seat)]:
        message = f"No fleet has been mustered for {listed(waiting)}. Wait, or revoke the seat."
        raise impossible("command", message)
    musters = [play.musters[seat] for seat in play.seats if seat in play.musters]
    if len({each.side for each in musters}) < 2:
        raise impossible("command", "A battle needs fleets on at least two sides.")
    umpire = Umpire(draft)
    umpire.record(pb.Event(started=pb.Started(seats=[play.seats[m.player] for m in musters])))
    if draft.dry_run:
        return
    for seat in idle:
        umpire.report(pb.Fact(leave=pb.Leave(player=seat)))
    for each in musters:
        umpire.report(pb.Fact(join=pb.Join(player=each.player, side=each.side)))
    draft.rules.begin(umpire, musters)
    run_on(draft, umpire)


def resume(draft: Draft, position: pb.Resume) -> None:
    require(draft.actor, JUDGES, "take up a position")
    _require_mustering(draft)
    if not draft.game.created.HasField("parent"):
        raise impossible("command", "Only a fork takes up another game's position.")
    draft.record(pb.Event(clock_set=position.clock))
    started = pb.Started(seats=position.seats)
    draft.record(pb.Event(started=started, changes=position.board, at=position.clock))
    for locker in position.lockers:
        draft.confide(locker.seat, pb.Event(noted=pb.Noted(), changes=locker.contents))
    if not draft.dry_run:
        run_on(draft, Umpire(draft))
