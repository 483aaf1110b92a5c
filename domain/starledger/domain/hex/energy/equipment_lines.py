"""The energy form's lines for tractors, transporters, the cloak, probes, ECM and guards."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.amounts import Energy, typed_amount
from starledger.common.refusal import illegal
from starledger.common.words import count, fold
from starledger.domain.hex.battle_view import Ship
from starledger.domain.hex.energy import warfare
from starledger.domain.hex.ships.boxes import Box
from starledger.domain.hex.ships.systems import require, why_unmanned

ENERGY_PER_USE = Energy(1, 5)
"""Of a transporter."""

# SG.47: all that a prize crew can work is power, movement and shields.
NEED_A_CREW = (
    *("phasers", "tractors", "transporters", "cloak", "probes", "shuttles", "guards"),
    *("repairs", "shield_repairs", "doubled"),
)


def most_probes(ship: Ship) -> int:
    return min(ship.left(Box.PROBE), ship.stores.probes)


def require_crew(ship: Ship, form: pb.EnergyForm) -> None:
    if barred := why_unmanned(ship):
        for line in (*NEED_A_CREW, *["self_destruct"] * ship.is_captured):
            value = getattr(form, line)
            require(barred if (any(value) if line == "shield_repairs" else value) else None, line)


def equipment_costs(ship: Ship, form: pb.EnergyForm) -> Iterator[tuple[str, Energy | int]]:
    if form.cloak and not ship.design.sheet.cloak:
        raise illegal("cloak", "cloak", f"{ship.name} has no cloak.")
    if form.probes and form.probes > most_probes(ship):
        most = count(most_probes(ship), "probe")
        raise illegal("probes", "probes", f"{ship.name} can arm {most}.")
    if form.guards:
        _check_guards(ship, form)
    if form.ecm or form.eccm:
        warfare.check_lines(ship, form)
        yield "ECM", form.ecm
        yield "ECCM", form.eccm
    yield "tractors", form.tractors
    yield "transporters", typed_amount(form.transporters, "transporters")
    yield "cloak", ship.design.sheet.cloak * form.cloak
    yield "probes", form.probes


def _check_guards(ship: Ship, form: pb.EnergyForm) -> None:
    posts = {fold(each[:100]) for each in form.guards}
    known = posts <= {*ship.design.weapons, *ship.design.boxes}
    if not known or not len(form.guards) == len(posts) <= ship.boarding_parties:
        most = count(ship.boarding_parties, "guard")
        message = (
            f"{ship.name} can post {most}, each on a different weapon or kind of box of its own."
        )
        raise illegal("raids", "guards", message)
