"""A game's dice as rows: whose each roll was, what for, and what it was worth."""

from collections.abc import Iterator
from contextlib import suppress

from google.protobuf.message import Message

from starledger import v1 as pb
from starledger.common.clock import START, Time
from starledger.domain.data.luck import odds_of
from starledger.domain.data.record import Record
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.contracts.hindsight import Handful, Hindsight, Misread, Stakes, Throw
from starledger.domain.game.state.board import Board, Position


def roll_rows(record: Record) -> Iterator[pb.RollRow]:
    if hindsight := record.hindsight:
        return _of_a_battle(record, hindsight)
    return _of_a_table(record) if record.game.dice.rolls or record.game.reopened else iter(())


def _of_a_battle(record: Record, hindsight: Hindsight) -> Iterator[pb.RollRow]:
    board, sides = Board(), record.game.public.sides
    for number, event, _ in record.events():
        if event.rolls:
            before = Position(time := Time.of(event.at), sides, board, {})
            for throw in _throws(record, hindsight, before, event):
                row = _row(record, number, time, throw)
                row.player = throw.stakes.seat if throw.stakes.seat in sides else ""
                yield row
        board.apply(event.changes)


def _throws(record: Record, hindsight: Hindsight, before: Position, event: pb.Event) -> list[Throw]:
    dice, stakes = Handful(event.rolls[:]), None
    with suppress(Misread):
        stakes = hindsight.read_dice(before, record.rulings, event, dice)
        if dice.throws and not dice.left:
            return dice.throws
    stakes = stakes or _by_its_event(hindsight, before.board, event)
    return [Throw(roll, roll.faces[:], stakes) for roll in event.rolls]


def _by_its_event(hindsight: Hindsight, board: Board, event: pb.Event) -> Stakes:
    """For dice that no rule system speaks for, such as a scenario's set-up or a package's."""
    kind: str = event.WhichOneof("kind") or ""
    told = getattr(event, kind)
    if isinstance(told, pb.FactRecorded | pb.FactSetAside):
        kind, told = kind_of(told.fact), getattr(told.fact, told.fact.WhichOneof("happening") or "")
    elif isinstance(told, Message) and "kind" in told.DESCRIPTOR.oneofs_by_name:
        kind = told.WhichOneof("kind") or kind
        told = getattr(told, kind, None)
    unit = getattr(told, "ship", "")
    seat = getattr(told, "player", "") or getattr(told, "seat", "")
    return Stakes(kind.replace("_", " "), unit, seat or hindsight.seat_of(board, unit))


def _of_a_table(record: Record) -> Iterator[pb.RollRow]:
    """Its only dice are its draws of lots."""
    rows, clock = list[pb.RollRow](), min(START, record.game.clock)
    for number, event, body in record.events():
        if event.HasField("clock_set"):
            clock = Time.of(event.clock_set)
        elif event.HasField("fact_recorded"):
            clock = max(clock, Time.of(event.fact_recorded.fact.at))
        elif event.HasField("player_renamed"):
            for row in (x for x in rows if x.player == event.player_renamed.player):
                row.player = event.player_renamed.to
        for roll in event.rolls:
            lots, grant = event.lots_drawn, body.actor.grant
            stakes = Stakes(lots.purpose, detail=", ".join(lots.drawn))
            rows.append(row := _row(record, number, clock, Throw(roll, roll.faces[:], stakes)))
            row.player = body.actor.seat or grant.name * (grant.role == pb.ROLE_SEAT)
    return iter(rows)


def _row(record: Record, number: int, time: Time, throw: Throw) -> pb.RollRow:
    roll, faces, stakes = throw
    row = pb.RollRow(
        game_id=record.game.id,
        roll=roll.number,
        event_number=number,
        turn=time.turn,
        impulse=time.impulse,
        ship=stakes.unit,
        purpose=stakes.purpose,
        detail=stakes.detail,
        sides=roll.sides,
        faces=faces,
        chart=stakes.chart,
    )
    if not roll.shuffle:
        row.total, row.expected_total = sum(faces), len(faces) * (roll.sides + 1) / 2
    if stakes.chart:
        odds = odds_of(row)
        row.value = stakes.chart[row.total - len(faces)]
        row.expected, row.variance = odds.mean, odds.variance
    return row
