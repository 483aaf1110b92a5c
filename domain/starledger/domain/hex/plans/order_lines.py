"""Writing an order in the plan notation."""

from collections.abc import Iterator

from starledger import v1 as pb
from starledger.common.words import listed
from starledger.domain.hex.plans.energy_lines import form_text
from starledger.domain.hex.plans.writing import label, lifted, step_text


def order_lines(order: pb.Order) -> list[str]:
    return [
        *(f"{label(form.ship)} {form_text(form)}" for form in order.energy.forms),
        *(f"{label(each.craft)} speed {each.speed}" for each in order.energy.throttles),
        *(f"{label(each.ship)} {move_text(each)}" for each in order.move.manoeuvres),
        *(f"{label(x.ship)} {step_text(x)}".lstrip() for x in map(lifted, _steps(order))),
        *map(_readied, order.ready.ships),
        *(f"{berth}: draw again" for berth in order.redraw.berths),
    ]


def move_text(move: pb.Manoeuvre) -> str:
    """In an order, "straight" is always one move and never a course."""
    return step_text(pb.PlanStep(move=move)).removeprefix("move ")


def _steps(order: pb.Order) -> Iterator[pb.PlanStep]:
    for kind, actions in order.activity.ListFields():
        yield from (pb.PlanStep(activity=pb.Activity(**{kind.name: [x]})) for x in actions)
    yield from (pb.PlanStep(fire=shot) for shot in order.fire.shots)
    yield from (pb.PlanStep(web=cast) for cast in order.fire.webs)
    yield from (pb.PlanStep(bid=bid) for bid in order.tractor.bids)


def _readied(ship: pb.Readied) -> str:
    name = f", named {ship.name}" if ship.name else ""
    facing = f", facing {ship.facing}" if ship.facing else ""
    return f"{ship.berth}: {listed(ship.refits) or 'no refits'}{facing}{name}"
