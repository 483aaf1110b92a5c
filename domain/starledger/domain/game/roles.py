"""Who may do what."""

from collections.abc import Collection, Container, Sequence

from starledger import v1 as pb
from starledger.domain.game.game import Game
from starledger.domain.game.refusal import Refusal, not_allowed
from starledger.domain.game.words import fold, listed, suggestion

HOSTS = (pb.ROLE_HOST,)
REFEREES = (pb.ROLE_REFEREE,)
JUDGES = (*HOSTS, *REFEREES)
OFFICIALS = (*JUDGES, pb.ROLE_SCOREKEEPER)
PARTICIPANTS = (*OFFICIALS, pb.ROLE_SEAT)
STRONGEST_FIRST = (*PARTICIPANTS, pb.ROLE_SPECTATOR)


def role_name(role: pb.Role.ValueType) -> str:
    if role not in STRONGEST_FIRST:
        return "stranger"
    return "player" if role == pb.ROLE_SEAT else pb.Role.Name(role).removeprefix("ROLE_").lower()


def require(actor: pb.Actor, roles: Sequence[pb.Role.ValueType], deed: str) -> None:
    if actor.grant.role not in roles:
        raise not_allowed(f"Only a {listed([role_name(role) for role in roles], 'or')} may {deed}.")


def holders(game: Game, seat: str) -> list[pb.Grant]:
    seats = (grant for grant in game.grants.values() if grant.role == pb.ROLE_SEAT)
    return [grant for grant in seats if fold(grant.name) == fold(seat)]


def seat_named(game: Game, name: str, field: str = "seat") -> str:
    """A refereed game's seats are its own affair, whatever disputes do to its scorecard."""
    if game.play is None:
        return game.card.player(name, field).name
    for seat in game.play.seats:
        if fold(seat) == fold(name[:200]):
            return seat
    message = f'There is no seat called "{name[:40]}".{suggestion(name, game.play.seats)}'
    raise Refusal(pb.REASON_UNKNOWN_PLAYER, message, field=field)


def bots(game: Game) -> set[str]:
    return {grant.name for grant in game.grants.values() if grant.bot}


def _in_play(game: Game) -> list[pb.Seat]:
    seats = game.play.seats.values() if game.play else ()
    return [seat for seat in seats if not seat.left and not seat.leaving]


def people_seated(game: Game) -> list[pb.Seat]:
    """In a refereed game, the seats that are held by somebody who is not on their way out."""
    return [
        seat for seat in _in_play(game) if holders(game, seat.name) and seat.name not in bots(game)
    ]


def is_left_to_bots(game: Game) -> bool:
    seats = {seat.name for seat in _in_play(game)}
    return bool(seats) and seats <= bots(game)


def acting_as(game: Game, held: Collection[pb.Grant], seat: str) -> pb.Actor:
    """Who the record says sent a command. An official may act for a seat that nobody holds."""
    if not held:
        raise not_allowed("This token holds no grant in this game. Ask its host for an invitation.")
    newest_first = sorted(held, key=lambda grant: -grant.id)
    strongest = min(newest_first, key=lambda grant: STRONGEST_FIRST.index(grant.role))
    seats = {fold(grant.name): grant for grant in newest_first if grant.role == pb.ROLE_SEAT}
    seat = seat or next(iter(seats), "")
    if not seat:
        return pb.Actor(grant=strongest)
    if own := seats.get(fold(seat)):
        return pb.Actor(grant=own if strongest.role == pb.ROLE_SEAT else strongest, seat=own.name)
    actor = pb.Actor(grant=strongest)
    require(actor, OFFICIALS, "act for another player")
    actor.seat = seat_named(game, seat)
    if holders(game, seat):
        raise not_allowed(f"{actor.seat} holds their own seat, so nobody else may speak for them.")
    return actor


def playing_as(game: Game, held: Collection[pb.Grant], seat: str, *, as_referee: bool) -> pb.Actor:
    """Who sent a move of a refereed game. A referee may make one for any seat, and a host for none.

    Of a sender who is both, it names the seat's own grant unless `as_referee`.
    """
    seats = [grant for grant in held if grant.role == pb.ROLE_SEAT]
    own = [grant for grant in seats if fold(seat) in ("", fold(grant.name))]
    if own and not as_referee:
        grant = max(own, key=lambda grant: grant.id)
        return pb.Actor(grant=grant, seat=grant.name)
    for grant in held:
        if grant.role == pb.ROLE_REFEREE:
            return pb.Actor(grant=grant, seat=seat and seat_named(game, seat))
    actor = acting_as(game, held, "")
    if seat:
        require(actor, REFEREES, "act for another player")
    return actor


class Everything:
    def __contains__(self, seat: object) -> bool:
        return True


def readable_seats(game: Game, held: Collection[pb.Grant]) -> Container[str]:
    """Whose secrets a viewer may see. This is the only place that says so.

    The server's own stay hidden even from a referee, who could otherwise foresee the dice.
    """
    if game.ended:
        return Everything()
    if game.play is None:
        return ()
    if any(grant.role == pb.ROLE_REFEREE for grant in held):
        return set(game.play.seats)
    seats = (grant.name for grant in held if grant.role == pb.ROLE_SEAT)
    return {mate for seat in seats for mate in game.play.team_of(seat)}
