"""Who may do what."""

from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass, replace

from starledger import v1 as pb
from starledger.common.people import role_name, seats_held
from starledger.common.refusal import Refusal, bad_value, not_allowed
from starledger.common.words import fold, listed, suggestion
from starledger.domain.game.game import Game
from starledger.domain.game.record.audiences import (
    OLD_TABLE,
    Audience,
    OldSide,
    audience_at,
    is_for_talk,
)
from starledger.domain.game.record.earlier import Dated

HOSTS = (pb.ROLE_HOST,)
REFEREES = (pb.ROLE_REFEREE,)
JUDGES = (*HOSTS, *REFEREES)
OFFICIALS = (*JUDGES, pb.ROLE_SCOREKEEPER)
PARTICIPANTS = (*OFFICIALS, pb.ROLE_SEAT)
STRONGEST_FIRST = (*PARTICIPANTS, pb.ROLE_SPECTATOR)


def require(actor: pb.Actor, roles: Sequence[pb.Role.ValueType], deed: str) -> None:
    if actor.grant.role not in roles:
        raise not_allowed(f"Only a {listed([role_name(role) for role in roles], 'or')} may {deed}.")


def holders(game: Game, seat: str) -> list[pb.Grant]:
    seats = (grant for grant in game.grants.values() if grant.role == pb.ROLE_SEAT)
    return [grant for grant in seats if fold(grant.name) == fold(seat)]


def seat_named(game: Game, name: str, field: str = "seat") -> str:
    """A seat's name in its own spelling, or a refusal.

    A refereed game's are found among its seats, since a dispute can change its scorecard's players.
    """
    if game.play is None:
        return game.card.player(name, field).name
    if seat := game.play.seat_called(name):
        return seat
    message = f'There is no seat called "{name[:40]}".{suggestion(name, game.play.seats)}'
    raise Refusal(pb.REASON_UNKNOWN_PLAYER, message, field=field)


def bots(game: Game) -> set[str]:
    return {grant.name for grant in game.grants.values() if grant.bot}


def _in_play(game: Game) -> list[pb.Seat]:
    seats = game.play.seats.values() if game.play else ()
    return [seat for seat in seats if not seat.left and not seat.leaving]


def people_seated(game: Game) -> list[pb.Seat]:
    """The seats of a refereed game that a person holds, and is not leaving."""
    return [
        seat for seat in _in_play(game) if holders(game, seat.name) and seat.name not in bots(game)
    ]


def is_left_to_bots(game: Game) -> bool:
    seats = {seat.name for seat in _in_play(game)}
    return bool(seats) and seats <= bots(game)


def token_of(grant: pb.Grant) -> int:
    """An id that is the same for all the grants of one token."""
    return grant.holder or grant.id


def device_of(grant: pb.Grant) -> int:
    """An id for the person behind a grant, by which votes are counted.

    It is the token's, except that each of an agent's seats stands for a different person.
    """
    return grant.lent_by or (grant.id if grant.agent else token_of(grant))


def lineage_of(grant: pb.Grant) -> int:
    """An id that is the same for a seat's successive grants, until the seat changes hands."""
    return grant.resumes or grant.id


def heir_to(grant: pb.Grant) -> set[int]:
    """The ids of the grants whose talk is this one's: its own, and any it resumes or is lent by."""
    return {grant.id, grant.resumes, grant.lent_by} - {0}


def player_in(game: Game, seat: str) -> pb.Grant | None:
    """The grant of a seat's own player, rather than of an agent that they have let in."""
    return next((grant for grant in holders(game, seat) if not grant.lent_by), None)


def is_own_seat(game: Game, seat: str, grant: pb.Grant) -> bool:
    """Whether a grant is the seat's, or has the token of the seat's own player."""
    if (grant.role, grant.name) == (pb.ROLE_SEAT, seat):
        return True
    player = player_in(game, seat)
    return player is not None and token_of(player) == token_of(grant) and not player.agent


def seats_with_secrets(game: Game) -> list[str]:
    """The seats that have secrets to protect, except those whose players are away or have left."""
    if (play := game.play) is None or game.ended:
        return []
    names = play.seats if play.started else play.sealed_musters
    return [name for name in names if not play.seats[name].away and not play.seats[name].left]


def shared_seats(game: Game) -> dict[int, pb.SharedSeats]:
    """For each token that holds several seats, those seats."""
    held: dict[int, list[pb.Grant]] = {}
    for grant in game.grants.values():
        if grant.role == pb.ROLE_SEAT:
            held.setdefault(token_of(grant), []).append(grant)
    return {
        token: pb.SharedSeats(
            seats=[grant.name for grant in grants],
            agent=next((grant.agent for grant in grants if grant.agent), ""),
        )
        for token, grants in held.items()
        if len(grants) > 1
    }


def which_seat(held: Collection[pb.Grant]) -> Refusal:
    names = listed([grant.name for grant in seats_held(held).values()])
    return bad_value("seat", f"This token holds the seats of {names}. Say which one this is for.")


def acting_as(
    game: Game, held: Collection[pb.Grant], seat: str, *, may_guess: bool = True
) -> pb.Actor:
    """Who the record says sent a command. An official may act for a seat that nobody holds.

    An agent that names one of its seats has only that seat's powers, since its users differ.
    """
    if not held:
        raise not_allowed("This token holds no grant in this game. Ask its host for an invitation.")
    strongest = min(held, key=lambda grant: (STRONGEST_FIRST.index(grant.role), -grant.id))
    seats, is_official = seats_held(held), strongest.role in OFFICIALS
    if not seat:
        is_agent = any(grant.agent for grant in seats.values())
        is_unclear = len(seats) > 1 and (is_agent or not may_guess)
        if is_unclear and not is_official:
            raise which_seat(held)
        if not seats or is_unclear or (is_agent and is_official):
            return pb.Actor(grant=strongest)
    if own := seats.get(fold(seat) if seat else list(seats)[-1]):
        return pb.Actor(grant=strongest if is_official and not own.agent else own, seat=own.name)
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
    own = [grant for name, grant in seats_held(held).items() if fold(seat) in ("", name)]
    if own and not as_referee:
        if len(own) > 1:
            raise which_seat(held)
        return pb.Actor(grant=own[0], seat=own[0].name)
    for grant in held:
        if grant.role == pb.ROLE_REFEREE and not any(each.agent for each in own if seat):
            return pb.Actor(grant=grant, seat=seat and seat_named(game, seat))
    actor = acting_as(game, held, seat if own else "")
    if seat:
        require(actor, REFEREES, "override the rules" if own else "act for another player")
    return actor


@dataclass(frozen=True)
class Everything:
    def __contains__(self, seat: object) -> bool:
        return True


@dataclass(frozen=True)
class Readable(Dated):
    """The addresses of the envelopes that a viewer may open."""

    seats: Container[str] = ()
    at_table: frozenset[int] = frozenset()
    """The grants under which they hear table talk."""
    in_side: frozenset[int] = frozenset()
    """Those under which they hear talk to a side."""
    side_since: frozenset[tuple[str, int]] = frozenset()
    """Each seat whose side they are on, with the event since which they have been."""
    earlier: tuple[tuple[int, "Readable"], ...] = ()
    """For each place that they have lost: the commit that took it, and what it opened till then."""
    commit: int = 0
    """The one that is being read."""

    def as_of(self, commit: int) -> "Readable":
        return replace(self, commit=commit) if self.earlier else self

    def __contains__(self, address: object) -> bool:
        for until, opened in self.earlier:
            if self.commit <= until and address in opened:
                return True
        if not isinstance(address, str) or not is_for_talk(address):
            return address in self.seats
        match audience_at(address):
            case Audience(to_side, grants):
                return not (self.in_side if to_side else self.at_table).isdisjoint(grants)
            case OldSide(event, seat):
                return any(mate == seat and since < event for mate, since in self.side_since)
        return address == OLD_TABLE and bool(self.at_table)


def readable_seats(
    game: Game, held: Collection[pb.Grant], seat: str = "", ever_held: Iterable[int] = ()
) -> Readable:
    """Whose secrets a viewer may see, and what talk. This is the only place that says so.

    With a `seat`, they are narrowed to those that it may see too. `ever_held` has the ids of any
    grants that the viewer has lost, which still open what was said to them.
    """
    seats = _open_seats(game, held, seat)
    at_table = frozenset(ever_held).union(*map(heir_to, held))
    if (play := game.play) is None:
        return Readable(seats, at_table)
    seated = [grant for grant in held if grant.role == pb.ROLE_SEAT]
    own = [grant for grant in seated if not seat or grant.name in play.team_of(seat)]
    in_side = frozenset[int]().union(*map(heir_to, own)) if seat and seated else at_table
    since = frozenset((mate, min(heir_to(x))) for x in own for mate in play.team_of(x.name))
    return Readable(seats, at_table, in_side, since)


def _open_seats(game: Game, held: Collection[pb.Grant], seat: str) -> Container[str]:
    """The server's own stay hidden even from a referee, who could otherwise foresee the dice."""
    if game.ended:
        return Everything()
    if game.play is None:
        return ()
    if any(grant.role == pb.ROLE_REFEREE for grant in held):
        readable = set(game.play.seats)
    else:
        seats = (grant.name for grant in held if grant.role == pb.ROLE_SEAT)
        readable = {mate for each in seats for mate in game.play.team_of(each)}
    return readable & game.play.team_of(seat) if seat else readable
