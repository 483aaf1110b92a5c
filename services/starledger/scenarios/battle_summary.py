"""The fleets of a hex game, and how their ships fared."""

from starledger import v1 as pb
from starledger.common.clock import Time
from starledger.domain.game.contracts.bots import MatchResult, Summary, Table


def _fate(ship: pb.Ship, result: MatchResult) -> str:
    if ship.departure.fate:
        return pb.Fate.Name(ship.departure.fate).removeprefix("FATE_").lower().replace("_", "-")
    if ("crippled", ship.id) in result.befell:
        return "crippled"
    return "damaged" if ship.taken.internals else "intact"


def summary(result: MatchResult) -> Summary:
    def row(ship: pb.Ship) -> list[object]:
        when = f" at {Time.of(ship.departure.at)}" if ship.departure.fate else ""
        hits = ship.taken.shields, ship.taken.internals
        return [ship.name, ship.owner, ship.bpv, *hits, _fate(ship, result) + when]

    fleets = [
        (name, designs[0].navy, len(designs), sum(design.bpv for design in designs))
        for name, muster in result.musters.items()
        if (designs := [ship.design for ship in muster.hex.ships])
    ]
    tables = [Table(["Player", "Navy", ">Ships", ">BPV"], fleets)] if fleets else []
    headings = ["Ship", "Player", ">BPV", ">Shields hit", ">Internals", "Fate"]
    ships = [
        {"name": ship.name, "player": ship.owner, "bpv": ship.bpv, "fate": _fate(ship, result)}
        for ship in result.ships
    ]
    return Summary([*tables, Table(headings, [row(ship) for ship in result.ships])], ships)
