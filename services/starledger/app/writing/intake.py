"""What happens to a command before the rules see it."""

from collections.abc import Collection, Iterator
from typing import TypeVar

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.common.messages import copied
from starledger.common.people import seats_held
from starledger.common.refusal import bad_value, over_limit
from starledger.common.words import fold
from starledger.domain.game.access.roles import PARTICIPANTS, acting_as, playing_as
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.game import Game
from starledger.domain.game.table.slips import allow_for_delay, query_new_name
from starledger.scenarios import rulings_of, scenario_of

MAX_COMMAND_BYTES = 256 * 2**10
MAX_LONG_COMMAND_BYTES = 4 * 2**20
"""For one that carries ship designs, a remedy, or a draw's choices."""
MOST_PILE_DESIGNS = 500

AnyCommand = TypeVar("AnyCommand", pb.Command, pb.LeagueCommand)

_LONG = ("start", "muster", "open_dispute", "propose", "decide", "draw_lots")
_MOVES = ("order", "pass_until", "set_defaults", "override", "agree", "retire", "talk", "file_plan")
_FOR_ONE_SEAT = ("muster", "vote", "vouch")


def fit_to_store(command: AnyCommand) -> AnyCommand:
    """A command is kept for good, so it may hold nothing that was not understood."""
    known = copied(command)
    known.DiscardUnknownFields()
    if known.ByteSize() != command.ByteSize():
        raise bad_value("command", "The command has a field that this server does not know.")
    _require_room(known)
    return known


def _require_room(command: pb.Command | pb.LeagueCommand) -> None:
    most = MAX_LONG_COMMAND_BYTES if command.WhichOneof("kind") in _LONG else MAX_COMMAND_BYTES
    if command.ByteSize() > most:
        raise over_limit("bytes for a command", most, "command")
    if isinstance(command, pb.Command) and len(command.start.arena.designs) > MOST_PILE_DESIGNS:
        raise over_limit("designs for the pile", MOST_PILE_DESIGNS, "designs")


def stocked(command: pb.Command, game: Game) -> pb.Command:
    """The command as the record keeps it, leaning on no catalogue.

    What comes from a catalogue does not count against its sender's limits.
    """
    kind = command.WhichOneof("kind")
    if kind in _MOVES:
        return command
    command, catalogue = copied(command), scenario_of(game).catalogue
    if kind == "start" and game.play:
        catalogue.start(command.start)
    elif kind == "muster" and game.play:
        command.muster.sealed = scenario_of(game).refereeing.seals_fleets(rulings_of(game))
        catalogue.muster(command.muster)
    for fact in _facts_in(command):
        if fill_in := catalogue.facts.get(kind_of(fact)):
            fill_in(fact)
    return command


def stocked_remedy(remedy: pb.Remedy, game: Game) -> pb.Remedy:
    """So that a what-if tries the same facts as a dispute would record."""
    return stocked(pb.Command(propose=pb.Propose(remedy=remedy)), game).propose.remedy


def _facts_in(command: pb.Command) -> Iterator[pb.Fact]:
    if command.HasField("report"):
        yield command.report
        return
    yield from command.transcribe.facts
    for asked in (command.open_dispute, command.propose, command.decide):
        for amendment in asked.remedy.amendments:
            yield from (amendment.correct.fact, amendment.add.fact)


def as_meant(command: pb.Command, game: Game, request: pb.SubmitCommandRequest) -> pb.Command:
    """Fill in what the rest of its request says of a command, and ask first about a likely slip."""
    if request.HasField("seen_clock"):
        allow_for_delay(command, game, Time.of(request.seen_clock))
    if command.report.HasField("launch") and not request.confirmed:
        players = (player.name for player in game.card.players.values())
        query_new_name(command.report.launch.player, players, "player")
    if command.HasField("undo"):
        command.undo.same_seat = bool(request.seat)
    return command


def sender_of(
    command: pb.Command,
    game: Game,
    held: Collection[pb.Grant],
    seat: str,
    former: Collection[pb.Grant] = (),
) -> pb.Actor:
    """`former` are the sender's seats that were revoked, if those can send this command."""
    kind, seats = command.WhichOneof("kind"), seats_held(held)
    lost = {name: grant for name, grant in seats_held(former).items() if name not in seats}
    if lost and not seat and not any(grant.role in PARTICIPANTS for grant in held):
        seat = list(lost)[-1]
    if grant := lost.get(fold(seat[:200])):
        return pb.Actor(grant=grant, seat=grant.name)
    if kind == "consent":
        return _answering(command.consent, game, held, seat)
    if kind == "talk" and not command.talk.to_side and not seat and len(seats) > 1:
        return acting_as(game, held, "", may_guess=False)
    if kind in _MOVES or command.invite.agent:
        overrules = kind == "override" and any(each.role == pb.ROLE_REFEREE for each in held)
        return playing_as(game, held, seat, as_referee=overrules)
    if not seat and fold(player := command.muster.player[:200]) in seats:
        seat = player
    return acting_as(game, held, seat, may_guess=kind not in _FOR_ONE_SEAT)


def _answering(consent: pb.Consent, game: Game, held: Collection[pb.Grant], seat: str) -> pb.Actor:
    """As a seat that is asked, if the sender has one. No official answers for a player."""
    waiting = game.requests.get(consent.request, pb.ConsentRequest()).waiting_for
    asked = [grant for grant in seats_held(held).values() if grant.name in waiting]
    if seat or any(grant.agent for grant in asked):
        return playing_as(game, held, seat, as_referee=False)
    return pb.Actor(grant=asked[0], seat=asked[0].name) if asked else acting_as(game, held, "")
