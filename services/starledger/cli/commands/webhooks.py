"""Having notices posted to a URL."""

from typing import Annotated

import typer

from starledger.cli.options import AllSeats, Commands
from starledger.cli.panels import REFEREED
from starledger.cli.render.terminal import emit, notice, say, table
from starledger.cli.session import Session

commands = Commands("Have a URL told whenever a game needs you.", REFEREED)


@commands.add("add")
def add(
    session: Session,
    url: Annotated[str, typer.Argument(help="One that the server's operator allows.")],
    this_game: Annotated[
        bool, typer.Option("--this-game", help="Only the current game, or the one in --game.")
    ] = False,
    all_seats: AllSeats = False,
) -> None:
    """Post the notices of all your games to a URL."""
    game_id = session.game().id if this_game or session.game_id else ""
    with session.profile.request_id(f"webhook {url} {game_id} {all_seats}".encode()) as request_id:
        created = session.client.create_webhook(
            url, game_id=game_id, all_seats=all_seats, request_id=request_id
        )
    if session.json:
        emit(created)
        return
    say(f"Webhook {created.webhook.id}, for {f'game {game_id}' if game_id else 'all your games'}")
    say(f"Secret: {created.secret}")
    notice("The receiver checks signatures with that secret. It will not be shown again.")


@commands.add("list")
def list_webhooks(session: Session) -> None:
    """List your webhooks, and how their deliveries are going."""
    webhooks = session.client.webhooks()
    if session.json:
        emit({"webhooks": webhooks})
    elif not webhooks:
        notice("You have no webhooks.")
    else:
        rows = (
            (x.id, x.url, x.game_id or "all", "all" if x.all_seats else "own", x.pending, x.failure)
            for x in webhooks
        )
        table(("Id", "URL", "Games", "Seats", ">Pending", "Failure"), rows)


@commands.add("delete")
def delete(
    session: Session, webhook: Annotated[str, typer.Argument(help="Its id, from the list.")]
) -> None:
    """Delete a webhook, and whatever it has yet to deliver."""
    session.client.delete_webhook(webhook)
    if session.json:
        emit({"deleted": webhook})
    else:
        say(f"Deleted webhook {webhook}")
