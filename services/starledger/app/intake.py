"""What happens to a command before the rules see it."""

from collections.abc import Collection

from starledger import v1 as pb
from starledger.domain.game import limits
from starledger.domain.game.facts import copied
from starledger.domain.game.game import Game
from starledger.domain.game.refusal import bad_value, over_limit
from starledger.domain.game.roles import acting_as, playing_as
from starledger.domain.scenarios import scenario_of
from starledger.formats.catalogue import catalogue, find_design

MAX_COMMAND_BYTES = 256 * 2**10

_MOVES = ("order", "pass_until", "set_defaults", "override", "agree", "retire")


def fit_to_store(command: pb.Command) -> pb.Command:
    """A command is kept for good, so it may hold nothing that was not understood.

    Nor may it lean on the catalogue, which changes between releases.
    """
    known = copied(command)
    known.DiscardUnknownFields()
    if known.ByteSize() != command.ByteSize():
        raise bad_value("command", "The command has a field that this server does not know.")
    for ship in known.muster.hex.ships[: limits.SHIPS_ON_A_BOARD]:
        if not ship.HasField("design"):
            ship.design.CopyFrom(find_design(ship.catalogue))
    if known.ByteSize() > MAX_COMMAND_BYTES:
        raise over_limit("bytes for a command", MAX_COMMAND_BYTES, "command")
    return known


def stocked(command: pb.Command, game: Game) -> pb.Command:
    """Where ships are drawn from a pile, the start brings the catalogue into the record."""
    if not command.HasField("start") or command.start.arena.without_catalogue or not game.play:
        return command
    if scenario_of(game).refereeing.musters:
        return command
    command = copied(command)
    command.start.arena.designs.extend(catalogue())
    command.start.arena.without_catalogue = True
    return command


def sender_of(command: pb.Command, game: Game, held: Collection[pb.Grant], seat: str) -> pb.Actor:
    if command.WhichOneof("kind") in _MOVES:
        return playing_as(game, held, seat, as_referee=command.HasField("override"))
    return acting_as(game, held, seat)
