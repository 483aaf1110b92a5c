"""The fleets of a hex game, and how their ships fared."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.app.offline.simulation import Debrief, Entrant
from starledger.cli.render.terminal import say, table
from starledger.common.clock import Time


def _fate(ship: pb.Ship, debrief: Debrief) -> str:
    if ship.departure.fate:
        return pb.Fate.Name(ship.departure.fate).removeprefix("FATE_").lower().replace("_", "-")
    if ship.id in debrief.crippled:
        return "crippled"
    return "damaged" if ship.taken.internals else "intact"


def ships(debrief: Debrief) -> list[dict[str, object]]:
    return [
        {"name": ship.name, "player": ship.owner, "bpv": ship.bpv, "fate": _fate(ship, debrief)}
        for ship in debrief.ships
    ]


def show(entrants: Sequence[Entrant], debrief: Debrief) -> None:
    def row(ship: pb.Ship) -> list[object]:
        when = f" at {Time.of(ship.departure.at)}" if ship.departure.fate else ""
        hits = ship.taken.shields, ship.taken.internals
        return [ship.name, ship.owner, ship.bpv, *hits, _fate(ship, debrief) + when]

    _show_fleets(entrants)
    table(["Ship", "Player", ">BPV", ">Shields hit", ">Internals", "Fate"], map(row, debrief.ships))


def _show_fleets(entrants: Sequence[Entrant]) -> None:
    fleets = ((each.name, [ship.design for ship in each.muster.hex.ships]) for each in entrants)
    rows = [
        (name, designs[0].navy, len(designs), sum(design.bpv for design in designs))
        for name, designs in fleets
        if designs
    ]
    if rows:
        table(["Player", "Navy", ">Ships", ">BPV"], rows)
        say()
