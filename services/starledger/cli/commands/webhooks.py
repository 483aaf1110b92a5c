"""Having notices posted to a URL."""

import sys
from typing import Annotated

import typer

from starledger import v1 as pb
from starledger.cli.options import AllSeats, Commands, option
from starledger.cli.panels import REFEREED
from starledger.cli.parse.notation import choice
from starledger.cli.render.terminal import emit, notice, say, table
from starledger.cli.session import Session

commands = Commands("Have a URL, or a Discord or Slack channel, told about your games.", REFEREED)

_FORMATS = {
    "standard": pb.WEBHOOK_FORMAT_STANDARD,
    "discord": pb.WEBHOOK_FORMAT_DISCORD,
    "slack": pb.WEBHOOK_FORMAT_SLACK,
}


@commands.add("add")
def add(
    session: Session,
    url: Annotated[
        str, typer.Argument(help="One that the server's operator allows, or - to read it in.")
    ],
    this_game: Annotated[
        bool, typer.Option("--this-game", help="Only the current game, or the one in --game.")
    ] = False,
    all_seats: AllSeats = False,
    shape: Annotated[
        str, option("--format", "FORMAT", "standard, discord or slack. Default: by the URL.")
    ] = "",
    channel: Annotated[
        bool | None,
        typer.Option(
            "--channel/--personal",
            help="Games' news for a shared channel, or your own notices. Default: news in a chat.",
        ),
    ] = None,
) -> None:
    """Post the notices, or the news, of all your games to a URL."""
    game_id = session.game().id if this_game or session.game_id else ""
    url = sys.stdin.readline().strip() if url == "-" else url
    chosen = choice(shape, _FORMATS, "format") if shape else pb.WEBHOOK_FORMAT_UNSPECIFIED
    terms = f"webhook {url} {game_id} {all_seats} {chosen} {channel}"
    with session.kept_request_id(terms.encode()) as request_id:
        created = session.client.create_webhook(
            url,
            game_id=game_id,
            all_seats=all_seats,
            format=chosen,
            channel=channel,
            request_id=request_id,
        )
    if session.json:
        emit(created)
        return
    webhook = created.webhook
    say(f"Webhook {webhook.id}, for {f'game {game_id}' if game_id else 'all your games'}")
    if created.secret:
        say(f"Secret: {created.secret}")
        notice("The receiver checks signatures with that secret. It will not be shown again.")
    if webhook.channel:
        private = "" if game_id else " A private game needs its own, with --this-game."
        notice(f"It posts news for a shared channel, beginning with the next.{private}")


def _format(webhook: pb.Webhook) -> str:
    return next((name for name, known in _FORMATS.items() if known == webhook.format), "standard")


def _seats(webhook: pb.Webhook) -> str:
    return "news" if webhook.channel else "all" if webhook.all_seats else "own"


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
            (x.id, x.url, _format(x), x.game_id or "all", _seats(x), x.pending, x.failure)
            for x in webhooks
        )
        table(("Id", "URL", "Format", "Games", "Seats", ">Pending", "Failure"), rows)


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
