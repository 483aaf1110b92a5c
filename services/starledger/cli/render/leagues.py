"""A league's table, games and records, for people."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Any

from starledger import v1 as pb
from starledger.cli.render.terminal import as_dict, notice, say, table, warn
from starledger.common.words import count, listed


def entries(lines: Iterable[pb.LeagueEntry]) -> None:
    for entry in lines:
        say(f"{entry.number:>5}  {entry.text}")


def receipt(result: pb.LeagueReceipt, *, dry_run: bool = False) -> None:
    entries(result.entries)
    warn(result.warnings)
    if dry_run:
        notice("That was a dry run: nothing was stored.")


def row_json(row: pb.LeagueRow) -> dict[str, Any]:
    """Points are a number, as they are in a game's standings."""
    return as_dict(row) | {"points": Decimal(row.points or 0)}


def table_json(found: pb.LeagueTable) -> dict[str, Any]:
    return as_dict(found) | {"members": [row_json(each) for each in found.members]}


def league_table(found: pb.LeagueTable) -> None:
    played = f"{count(found.games, 'game')} on {count(len(found.nights), 'night')}"
    say(f"{found.league}, {found.season or 'all time'}: {played}")
    rows = (
        (x.place or "", x.name + " *" * x.provisional, x.games, x.wins, x.points, f"{x.rating:.2f}")
        for x in found.members
    )
    table([">Place", "Member", ">Games", ">Wins", ">Points", ">Rating"], rows)
    if found.provisional or found.notices:
        say("\n* Provisional: these figures may yet change." if found.provisional else "")
    for text in found.notices:
        say(f"  {text}")


def _player(player: pb.LeaguePlayer) -> str:
    result = player.result
    if not player.member:
        return f"{result.name} ({'bot' if result.bot else 'guest'})"
    alias = f" (as {result.name})" * (result.name != player.member)
    return f"{player.member}{alias} {player.points}".rstrip()


def games(found: Sequence[pb.LeagueGame]) -> None:
    rows = (
        (
            x.date,
            x.game_id,
            x.title,
            "void" if x.void_reason else "provisional" if x.provisional else "final",
            ", ".join(map(_player, x.players)),
        )
        for x in found
    )
    table(["Played", "Id", "Title", "Result", "League points"], rows)
    remarks = [
        f"{game.title}: {text}"
        for game in found
        for text in (game.void_reason and f"Void: {game.void_reason}", *game.notices)
        if text
    ]
    if remarks:
        say("\n".join(["", *remarks]))


def record(found: pb.ExplainMemberResponse) -> None:
    row = found.row
    say(
        f"{row.name}: {count(row.games, 'game')}, {count(row.wins, 'win')}, "
        f"{row.points} points, rating {row.rating:.2f}." + " Provisional." * row.provisional
    )
    for game in found.games:
        say(f"  {game.text}")
    say(f"\nPoints: {found.scheme}\n{found.rating_method}")


def members(found: Sequence[pb.Member]) -> None:
    names = {each.id: each.name for each in found}
    rows = ((x.name, ", ".join(x.former_names), names.get(x.merged_into, "")) for x in found)
    table(["Member", "Formerly", "Merged into"], rows)


def status(found: pb.GetLeagueResponse) -> None:
    league = found.league
    size = f"{count(league.members, 'member')} and {count(league.games, 'game')}"
    say(f"{league.name} ({league.league_id}): {size}.")
    say(f"Points: {found.scheme_text}")
    if seasons := [x.name + " (with its own points)" * x.HasField("scheme") for x in found.seasons]:
        say(f"Seasons: {listed(seasons)}")
    say()
    rows = [
        (x.id, "organiser", x.name + " (you)" * (x.id == found.me.id)) for x in found.organisers
    ]
    rows += [
        (x.id, "read-only link" if x.read_only else "invitation", x.label) for x in found.codes
    ]
    table([">Number", "Access", "For"], rows)
