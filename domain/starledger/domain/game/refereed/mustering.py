"""Getting a refereed game under way: sides, fleets, balance and the start."""

from starledger import v1 as pb
from starledger.common import limits
from starledger.common.messages import copied
from starledger.common.refusal import bad_value, impossible, not_allowed, over_limit
from starledger.common.words import clean_name, fold, listed
from starledger.domain.game.access.roles import (
    JUDGES,
    bots,
    holders,
    is_left_to_bots,
    require,
    seat_named,
)
from starledger.domain.game.contracts.umpire import Umpire
from starledger.domain.game.draft import Draft
from starledger.domain.game.record.envelopes import SERVER
from starledger.domain.game.refereed.leaving import require_an_end
from starledger.domain.game.refereed.running import run_on
from starledger.domain.game.refereed.seat_changes import change_seat, require_room
from starledger.domain.game.table.reporting import record_fact, require_play


def _require_mustering(draft: Draft) -> None:
    require_play(draft)
    if draft.play.started:
        raise impossible("command", "The game has started already.")


def muster(draft: Draft, asked: pb.Muster) -> None:
    _require_mustering(draft)
    if not draft.scenario.refereeing.musters:
        raise impossible("command", f"In {draft.scenario.title}, ships are drawn and not chosen.")
    play, player = draft.play, _mustering_player(draft, asked.player or draft.actor.seat)
    if asked.withdraw:
        _withdraw(draft, player)
        return
    earlier = play.fleet_of(player)
    others = [each for seat, each in play.musters.items() if seat != player]
    if earlier and not asked.WhichOneof("fleet"):
        fleet, side = copied(earlier), asked.side or earlier.side
    else:
        named = copied(asked)
        named.player = player
        fleet, side = draft.rules.checked_muster(named, others), asked.side
    allies = [each for each in others if fold(each.side) == fold(side or player)]
    if allies and not side:
        message = (
            f"{allies[0].player} is on a side called {player}. Name your side, that or another."
        )
        raise impossible("side", message)
    fleet.player, fleet.side = (
        player,
        allies[0].side if allies else clean_name(side or player, "side"),
    )
    fleet.allies[:] = [each.player for each in allies]
    if player not in play.seats:
        require_room(draft)
        record_fact(draft, pb.Fact(join=pb.Join(player=player)))
    fleet.sealed = draft.scenario.refereeing.seals_fleets(draft.scenario.in_force(draft.game))
    draft.record(pb.Event(mustered=draft.rules.outline(fleet) if fleet.sealed else fleet))
    if fleet.sealed:
        draft.confide(player, pb.Event(mustered=fleet))


def _withdraw(draft: Draft, player: str) -> None:
    if player not in draft.play.musters:
        raise impossible("player", f"{player} has no fleet to withdraw.")
    side = player if holders(draft.game, player) else ""
    draft.record(pb.Event(mustered=pb.Muster(player=player, side=side, withdraw=True)))


def _mustering_player(draft: Draft, name: str) -> str:
    if not name:
        raise impossible("player", "Say whose fleet this is or, if you hold no seat, join.")
    known = draft.game.card.players.get(fold(name))
    name = draft.play.seat_called(name) or (known.name if known else clean_name(name, "player"))
    if name != draft.actor.seat:
        require(draft.actor, JUDGES, "muster for another player")
        held = holders(draft.game, name) and name not in bots(draft.game)
        if held and draft.actor.grant.role != pb.ROLE_REFEREE:
            raise not_allowed(f"{name} holds their own seat, and so chooses their own fleet.")
    return name


def start(draft: Draft, command: pb.Start) -> None:
    require(draft.actor, JUDGES, "start the game")
    _require_mustering(draft)
    play = draft.play
    seats = _ready_seats(draft)
    fleets = [fleet for seat in seats if (fleet := play.fleet_of(seat.name))]
    for field, setup in command.ListFields():
        if field.name != draft.scenario.refereeing.start_field and setup.ByteSize():
            message = f"This scenario has no {field.name.replace('_', ' ')} to set up."
            raise bad_value(field.name, message)
    command = draft.rules.checked_start(command, seats, [play.musters[f.player] for f in fleets])
    umpire = Umpire(draft)
    umpire.record(pb.Event(started=pb.Started(seats=seats)))
    if is_left_to_bots(draft.game):
        require_an_end(draft)
    if draft.dry_run:
        return
    for name in [each.name for each in draft.game.card.players.values() if not each.left]:
        if name not in play.seats:
            umpire.report(pb.Fact(leave=pb.Leave(player=name)))
        elif play.seats[name].side != name:
            umpire.report(pb.Fact(join=pb.Join(player=name, side=play.seats[name].side)))
    draft.rules.begin(umpire, command, fleets)
    run_on(draft, umpire)


def _ready_seats(draft: Draft) -> list[pb.Seat]:
    """The seats that will play, or a refusal. One with no player and no fleet is dropped."""
    play = draft.play
    held = [name for name in play.seats if holders(draft.game, name)]
    waiting = [name for name in held if name not in play.musters]
    if waiting and draft.scenario.refereeing.musters:
        raise impossible("command", _unmustered(waiting, bots(draft.game)))
    seats = [seat for name, seat in play.seats.items() if name in held or name in play.musters]
    if len(seats) > limits.SEATS:
        raise over_limit("seats in a refereed game", limits.SEATS)
    if len({seat.side for seat in seats}) < 2:
        raise impossible("command", "A battle needs players on at least two sides.")
    for name in (name for name in held if name in play.musters and name not in bots(draft.game)):
        side, known = play.seats[name].side, (name, *play.musters[name].allies)
        if new := [seat.name for seat in seats if seat.side == side and seat.name not in known]:
            message = (
                f"{name} mustered before {listed(new)} joined their side, and team-mates share "
                f"secrets. {name} must muster again, on that side or another."
            )
            raise impossible("command", message)
    return seats


def _unmustered(waiting: list[str], played_by_bots: set[str]) -> str:
    sentences = [f"No fleet has been mustered for {listed(waiting)}."]
    if theirs := [name for name in waiting if name in played_by_bots]:
        sentences.append(f"A bot does not choose its own: muster for {listed(theirs)}.")
    if people := [name for name in waiting if name not in played_by_bots]:
        sentences.append(f"Wait for {listed(people)}, or revoke the seat.")
    return " ".join(sentences)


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
        umpire = Umpire(draft)
        draft.rules.resume(umpire)
        run_on(draft, umpire)


def balance(draft: Draft, asked: pb.Balance) -> None:
    require(draft.actor, JUDGES, "balance the game")
    require_play(draft)
    umpire, seat = Umpire(draft), seat_named(draft.game, asked.player, "player")
    checked = draft.rules.checked_balance(draft.game.known_to(SERVER), asked)
    checked.player = seat
    change_seat(umpire, seat, pb.SEAT_NEWS_BALANCED, balance=checked)
