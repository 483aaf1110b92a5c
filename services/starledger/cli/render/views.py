"""Views as people read them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.cli.render import reminders
from starledger.cli.render.story import numbered, tell
from starledger.cli.render.terminal import notice, say, table, warn
from starledger.common.clock import Time
from starledger.common.deadlines import time_told
from starledger.common.league_ids import noun_for
from starledger.common.people import who
from starledger.common.points import signed
from starledger.common.words import count, listed

STAGES = {
    pb.STAGE_MUSTERING: "mustering",
    pb.STAGE_PLAYING: "playing",
    pb.STAGE_DISPUTED: "ended, disputed",
    pb.STAGE_FINAL: "final",
}


def _stamp(entry: pb.Entry) -> str:
    return time_told(entry.time, to_the_second=True)


def signature(entry: pb.Entry) -> str:
    return f"{who(entry.actor)}, {_stamp(entry)}"


def receipt(result: pb.Receipt, flags: str, *, dry_run: bool = False) -> None:
    """`flags` ends each command that is offered."""
    for entry in result.entries:
        if entry.text not in result.warnings:
            tell(entry)
    if not dry_run and (last := result.entries[-1].number) < result.head.events:
        notice(f"For the rest: starledger history --after {last}{flags}")
    warn(result.warnings)
    if dry_run:
        notice("That was a dry run: nothing was stored.")
        return
    for line in reminders.of_receipt(result, flags):
        notice(line)


def _stakes(player: pb.Standing) -> str:
    return ", ".join(f"{signed(Decimal(s.points))} (dispute {s.dispute})" for s in player.stakes)


def standings(result: pb.Standings) -> None:
    players = result.players
    columns: dict[str, list[object]] = {
        ">Rank": [each.rank for each in players],
        "Player": [each.name + (" (left)" if each.left else "") for each in players],
    }
    if any(each.side not in ("", each.name) for each in players):
        columns["Side"] = [each.side for each in players]
    columns[">Points"] = [each.total for each in players]
    if result.provisional:
        columns["At stake"] = [_stakes(each) for each in players]
    table(list(columns), zip(*columns.values(), strict=True))
    if result.sides:
        say()
        _sides(result)
    if result.victory.fewest or (result.victory.target and not result.victory.must_exceed):
        ahead = "Won by" if result.stage == pb.STAGE_FINAL else "Winning"
        say(f"\n{victory_told(result.victory)} {ahead}: {listed(result.winners) or 'nobody'}.")
    status = "Final. " if result.stage == pb.STAGE_FINAL else ""
    status += "Provisional: a dispute is open. " if result.provisional else ""
    say(f"\n{status}At {Time.of(result.clock)}, after {count(result.events, 'event')}.")


def victory_told(victory: pb.Victory) -> str:
    who = "side" if victory.by_side else "player"
    best = f"The {who} with the {'fewest' if victory.fewest else 'most'} points wins"
    bound = "at most" if victory.fewest else "more than" if victory.must_exceed else "at least"
    return f"{best}, if that is {bound} {victory.target}." if victory.target else f"{best}."


def would_win(then: Sequence[str], now: Sequence[str]) -> None:
    instead = "as now" if set(then) == set(now) else f"instead of {listed(now) or 'nobody'}"
    say(f"\n{listed(then) or 'Nobody'} would win, {instead}.")


def _sides(result: pb.Standings) -> None:
    is_over = result.stage in (pb.STAGE_DISPUTED, pb.STAGE_FINAL)
    verdicts = ("failed", "succeeded") if is_over else ("", "succeeding")
    if result.victory.target:
        rows = ((x.rank, x.name, x.total, verdicts[x.succeeded]) for x in result.sides)
        table([">Rank", "Side", ">Net", ""], rows)
    else:
        table([">Rank", "Side", ">Points"], ((x.rank, x.name, x.total) for x in result.sides))
    placed = {name for side in result.sides for name in side.players}
    if rest := [x.name for x in result.players if x.name not in placed and not x.left]:
        say(f"On no side: {listed(rest)}.")


def awards(views: Iterable[pb.AwardView]) -> None:
    for view in views:
        numbered(view.event, view.explanation)


def _named(player: pb.TotalChange) -> str:
    return player.name + (player.former_name and f" (was {player.former_name})")


def difference(result: pb.Difference) -> None:
    awards(result.awards)
    if unlisted := result.award_count - len(result.awards):
        say(f"       and {count(unlisted, 'more award')}.")
    say("" if result.awards else "No award differs.\n")
    _changes("Player", result.players)
    if result.sides:
        say()
        _changes("Side", result.sides)


def _changes(heading: str, totals: Iterable[pb.TotalChange]) -> None:
    rows = ((_named(x), x.before, x.after, signed(Decimal(x.change))) for x in totals)
    table([heading, ">Before", ">After", ">Change"], rows)


def fact(view: pb.FactView, indent: str = "") -> None:
    say(f"{indent}Fact {view.fact.id}: {view.text}{' (Struck out.)' if view.struck else ''}")
    say(f"{indent}    {view.credits[0]}, {_stamp(view.trail[0])}.")
    for entry, credit in zip(view.trail[1:], view.credits[1:], strict=True):
        say(f"{indent}    {credit}, {_stamp(entry)} (event {entry.number}): {entry.text}")


def verification(result: pb.Verification) -> None:
    subject = f"{noun_for(result.game_id).title()} {result.game_id}"
    say(result.summary)
    if result.ok:
        verdict = "verifies only in part" if result.HasField("missing_package") else "verifies"
        say(f"{subject} {verdict}: {count(result.events, 'event')}.")
        say(
            {
                pb.TRUST_UNSIGNED: "  It is unsigned.",
                pb.TRUST_SELF_SIGNED: f"  It is self-signed, by the key {result.public_key}.",
                pb.TRUST_TRUSTED: f"  It is signed by the trusted key {result.public_key}.",
            }[result.trust]
        )
    elif result.game_id and not result.HasField("contradiction"):
        say(f"{subject} does NOT verify.")
    for problem in result.problems:
        say(f"  {problem.message}")
    for text in result.proved:
        say(f"  Proved: {text}")
    for sender in result.senders:
        say(f"  Sender: {sender.text}")
    for doubt in result.doubts:
        say(f"  Ask about: {doubt.message}")
    for text in result.unchecked:
        say(f"  Not checked: {text}")
    for text in result.notices:
        say(f"  Note: {text}")
