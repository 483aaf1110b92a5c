"""The sums of an energy form, which the server sends back with a legal one."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.cli.render.terminal import say, table
from starledger.cli.systems.interface import Review
from starledger.common.amounts import amount, figure
from starledger.common.words import listed


def tallies(receipt: pb.Receipt) -> list[pb.EnergyTally]:
    secrets = (secret for entry in receipt.entries for secret in entry.secrets)
    return [each.event.hex.form_checked for each in secrets if each.kind == "form-checked"]


def add_up(review: Review) -> None:
    for tally in tallies(review.receipt):
        lines = [(line.item.removeprefix("notes: "), line.energy) for line in tally.lines]
        totals = [("Total used", tally.used), ("Output", tally.output), ("Batteries", tally.drawn)]
        say()
        table([tally.ship, ">Energy"], [(x, figure(energy)) for x, energy in lines + totals])


def remarks(review: Review) -> Iterator[str]:
    for tally in tallies(review.receipt):
        if (unspent := amount(tally.output) - amount(tally.used)) >= 1:
            yield f"{tally.ship} leaves {figure(unspent)} energy unspent."
        if amount(tally.drawn):
            yield f"{tally.ship} draws {figure(tally.drawn)} from its batteries."
        if tally.emptied:
            yield f"{tally.ship} loses the charge in {listed(tally.emptied)}."
