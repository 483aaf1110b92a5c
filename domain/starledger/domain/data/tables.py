"""A game's rows, as corrected. All that is said of a game's figures is made of these."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from starledger import v1 as pb
from starledger.domain.data.reading import Reading
from starledger.domain.data.record import Record
from starledger.domain.data.rolls import roll_rows
from starledger.domain.scoring.standings import ranks, winners

ROWS_AT_A_TIME = 2_000

Row = pb.GameRow | pb.PlayerRow | pb.ShipRow | pb.FactRow | pb.AwardRow | pb.RollRow
_TABLES = {
    field.message_type.name: field.name
    for field in pb.DataRows.DESCRIPTOR.fields
    if field.message_type
}


def game_row(record: Record) -> pb.GameRow:
    game, scenario = record.game, record.scenario
    return pb.GameRow(
        game_id=game.id,
        title=game.created.setup.title,
        scenario=scenario.name,
        rules=scenario.title,
        refereed=game.play is not None,
        stage=pb.Stage.Name(game.stage).removeprefix("STAGE_").lower(),
        turn=game.clock.turn,
        events=game.events,
        open_disputes=len(game.disputes),
        created=game.create_time,
        updated=game.update_time,
        parent_id=game.created.parent.game_id,
        hash=game.hash.hex(),
    )


def player_rows(record: Record) -> list[pb.PlayerRow]:
    standings = ranks(record.game)
    won = winners(record.scenario, record.game.card, standings)
    return [
        pb.PlayerRow(
            game_id=record.game.id,
            player=each.name,
            player_id=each.player_id,
            side=each.side,
            place=each.rank,
            points=each.total,
            won=each.name in won,
            has_left=each.left,
        )
        for each in standings
    ]


def _rows(record: Record) -> Iterator[Row]:
    yield game_row(record)
    yield from player_rows(record)
    reading = Reading(record)
    for deed in reading:
        yield from deed.facts
        yield from deed.awards
    yield from reading.ships.values()
    yield from roll_rows(record)


def all_rows(record: Record) -> Iterator[pb.DataRows]:
    rows = _rows(record)
    while some := list(islice(rows, ROWS_AT_A_TIME)):
        tables = defaultdict[str, list[Row]](list)
        for row in some:
            tables[_TABLES[row.DESCRIPTOR.name]].append(row)
        yield pb.DataRows(**tables)  # type: ignore[arg-type]
