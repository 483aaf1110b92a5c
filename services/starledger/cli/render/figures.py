"""Printing statistics, and the facts and rolls behind them."""

from collections.abc import Sequence
from decimal import Decimal

from starledger import v1 as pb
from starledger.cli.render.terminal import notice, say, table
from starledger.common.clock import Time
from starledger.common.points import ZERO, signed, written
from starledger.common.words import count, listed

NOBODY = "(nobody)"


def _points(title: str, heading: str, earned: Sequence[pb.PointsEarned]) -> None:
    if any(each.name for each in earned):
        say(f"\n{title}")
        rows = (
            (x.player, (x.name or "(none)") + (x.reason and f", {x.reason}"), x.awards, x.points)
            for x in earned
        )
        table(["Player", heading, ">Awards", ">Points"], rows)


def _luck(luck: Sequence[pb.Luck]) -> None:
    say("\nLuck (`rolls --weighed --player NAME --purpose WORDS`)")
    rows = (
        (x.player, x.purpose, x.rolls, f"{x.value:g}", f"{x.expected:.1f}", f"{x.chance:.1%}")
        for player in luck
        for x in player.purposes
    )
    table(["Player", "For", ">Rolls", ">Worth", ">Expected", ">As far out"], rows)
    say()
    for each in luck:
        say(each.text)


def statistics(figures: pb.Statistics) -> None:
    """Each heading names the command that lists what is behind its figures."""
    if figures.damage:
        say("Damage (`facts --damage --by PLAYER --to PLAYER`)")
        rows = (
            (x.by or NOBODY, x.to or NOBODY, x.hits, x.shields, x.internals) for x in figures.damage
        )
        table(["By", "To", ">Hits", ">Shields", ">Internals"], rows)
    else:
        say("No ship has been damaged.")
    asking = "`facts --paid PLAYER"
    _points(f"Points by rule ({asking} --rule RULE`)", "Rule", figures.points_by_rule)
    _points(f"Points by own ship ({asking} --class CLASS`)", "Class", figures.points_by_class)
    _points(f"Points by target ({asking} --target CLASS`)", "Class", figures.points_by_target)
    if figures.luck:
        _luck(figures.luck)
    else:
        say("\nThere is no luck to weigh, since the server has thrown no dice that count.")
    if figures.abridged:
        notice("Only the largest figures are shown. `starledger data` has them all.")
    if figures.provisional:
        notice("These are provisional, since a dispute is open.")


def facts(views: Sequence[pb.FactView]) -> None:
    shields = internals = 0
    totals: dict[str, Decimal] = {}
    for view in views:
        say(f"{view.rows[0].fact:>6}  {view.rows[0].text}")
        for row in view.rows:
            shields, internals = shields + row.shields, internals + row.internals
            if row.shields or row.internals:
                firer = (row.player or NOBODY) + (row.fired_by and f", with {row.fired_by}")
                marked = f"shields {row.shields}, internals {row.internals}"
                say(f"          By {firer}, to {row.victim or NOBODY}: {marked}.")
        for award in view.awards:
            totals[award.player] = totals.get(award.player, ZERO) + (
                points := Decimal(award.points)
            )
            say(f"          {award.player} {signed(points)} ({award.rule}): {award.working}.")
    sums = [f"{count(len(views), 'fact')}."]
    if shields or internals:
        sums.append(f"Shields {shields}, internals {internals}.")
    if totals:
        sums.append(f"Points: {listed([f'{name} {written(x)}' for name, x in totals.items()])}.")
    say(" ".join(sums))


def _roll(row: pb.RollRow) -> list[object]:
    worth = [f"{row.value:g}", f"{row.expected:.2f}"] if row.chart else ["", ""]
    purpose = row.purpose + (row.detail and f": {row.detail}")
    faces = " ".join(map(str, row.faces)) or "(secret)"
    when = Time(row.turn, row.impulse)
    return [row.event_number, when, row.player, row.ship, purpose, faces, *worth]


def rolls(rows: Sequence[pb.RollRow]) -> None:
    if rows:
        headings = [">Event", "When", "Player", "Ship", "For", "Dice", ">Worth", ">Expected"]
        table(headings, map(_roll, rows))
    else:
        say("There are no such rolls.")
