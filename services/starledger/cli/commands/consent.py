"""Answering a request for one's consent."""

from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import Commands, option
from starledger.cli.panels import REFEREED
from starledger.cli.render.reminders import seats_asked
from starledger.cli.session import Session
from starledger.common.refusal import bad_value, not_found
from starledger.common.words import fold, listed

commands = Commands()

Number = Annotated[
    int, typer.Argument(metavar="[REQUEST]", help="Default: the only one that is yours to answer.")
]
For = Annotated[str, option("--for", "PLAYER", "If you hold several seats.")]


def _only_request(state: pb.GetGameResponse, seat: str, refuse: bool) -> int:
    mine = {grant.id for grant in state.my_grants}
    numbers = [
        request.id
        for request in state.game.requests
        if any(fold(seat) in ("", fold(each)) for each in seats_asked(request, state))
        or (refuse and not seat and request.sender.grant.id in mine)
    ]
    if not numbers:
        raise not_found("request", "No request is waiting for your answer.")
    if numbers[1:]:
        raise bad_value("request", f"Say which request: {listed([*map(str, numbers)], 'or')}.")
    return numbers[0]


def _answer(session: Session, number: int, seat: str, *, refuse: bool) -> None:
    number = number or _only_request(session.game().state(), seat, refuse)
    session.send(pb.Command(consent=pb.Consent(request=number, refuse=refuse)), seat=seat)


@commands.add("allow", REFEREED)
def allow(session: Session, number: Number = 0, seat: For = "") -> None:
    """Agree to an override, or to a request that touches your seat, secrets or time."""
    _answer(session, number, seat, refuse=False)


@commands.add("refuse", REFEREED)
def refuse(session: Session, number: Number = 0, seat: For = "") -> None:
    """Refuse such a request, or take back your own."""
    _answer(session, number, seat, refuse=True)
