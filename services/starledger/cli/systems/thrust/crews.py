"""The orders for crews: boarding, and damage control."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.drafting import Parties, Sending, ShipName, Target, drop
from starledger.cli.options import Commands, Many, flag
from starledger.cli.parse import notation
from starledger.cli.session import Session
from starledger.cli.systems.thrust.drafting import ThrustDrafting
from starledger.common.refusal import bad_value
from starledger.common.typed_reports import values

commands = Commands()

_NONE = "none"


@commands.add("board")
def board(
    session: Session,
    sending: Sending,
    ship: ShipName = "",
    target: Target = "",
    parties: Parties = None,
    abandon: Annotated[bool, flag("--abandon", "Let the last of a prize crew leave.")] = False,
) -> None:
    """Send boarders to another ship, to take it or to reinforce it.

    The same order brings them back. Unless you give --parties, half stay as a guard, and only
    one goes to an empty ship.
    """
    draft = ThrustDrafting(session, sending, "board")
    options, crossings = draft.asked.thrust.crossings, draft.order.boarding.crossings
    target = target and draft.unit(target)
    able = [
        each for each in options if target in ("", each.target) and (abandon or not each.abandon)
    ]
    ship = draft.own(ship, (each.ship for each in able))
    most = {each.target: each.parties for each in options if each.ship == ship}
    target = draft.target(target, most)
    drop(crossings, lambda each: (each.ship, each.target) == (ship, target))
    if parties is None:
        aboard = draft.field.find(ship).parties.get(draft.seat.name, 0)
        spare = aboard if abandon else aboard - draft.asked.thrust.keep_aboard.get(ship, 0)
        spare -= sum(each.parties for each in crossings if each.ship == ship)
        other = draft.field.find(target)
        parties = max(spare, 1) if other.seat or other.parties or abandon else 1
    crossings.add(ship=ship, target=target, parties=parties, abandon=abandon)
    draft.finish()


@commands.add("repair")
def repair(
    session: Session,
    sending: Sending,
    words: Annotated[
        Many,
        typer.Argument(
            metavar="[SHIP] SYSTEM[=PARTIES]...",
            help=f'Like drive=2. With no number, as many as are left. "{_NONE}" mends nothing.',
        ),
    ] = None,
    dump_core: Annotated[bool, flag("--dump-core", "Unless it is mended first.")] = False,
    abandon: Annotated[bool, flag("--abandon", "Leave, unless the core is mended.")] = False,
) -> None:
    """Assign all of one ship's damage control. Your other ships do as the default says."""
    if dump_core and abandon:
        raise bad_value("abandon", "Give either --dump-core or --abandon.")
    draft = ThrustDrafting(session, sending, "repair")
    if not draft.order.HasField("repairs"):
        draft.order.repairs.CopyFrom(draft.asked.default_order.repairs)
    (ship, jobs), order = draft.own_and_rest(words), draft.order.repairs
    if not (jobs or dump_core or abandon):
        raise bad_value("system", f"Say what {ship} repairs, like drive=2, or {_NONE}.")
    if jobs:
        drop(order.jobs, lambda each: each.ship == ship)
        order.jobs.extend(_jobs(draft, ship, notation.items(jobs)))
    for ships, is_chosen in ((order.dump_core, dump_core), (order.abandon, abandon)):
        ships[:] = [each for each in ships if each != ship] + [ship] * is_chosen
    draft.finish()


def _jobs(draft: ThrustDrafting, ship: str, typed: list[str]) -> list[pb.WorkParty]:
    if typed == [_NONE]:
        return []
    pairs = [each.partition("=")[::2] for each in typed]
    numbers = [values.number(text, "number of parties") if text else None for _, text in pairs]
    option = next((x for x in draft.asked.thrust.repairs if x.ship == ship), pb.RepairsOptions())
    free = option.parties - sum(1 if each is None else each for each in numbers)
    jobs = []
    for (system, _), number in zip(pairs, numbers, strict=True):
        extra = max(min(free, option.most_on_a_job - 1), 0) if number is None else 0
        free -= extra
        parties = 1 + extra if number is None else number
        jobs.append(pb.WorkParty(ship=ship, system=system, parties=parties))
    return jobs
