"""What this profile holds against servers, and accepting a new key."""

from dataclasses import asdict
from typing import Annotated

import typer

from starledger.cli.options import Commands
from starledger.cli.panels import AUDITING
from starledger.cli.profile import Profile
from starledger.cli.render.terminal import Json, emit, say
from starledger.cli.session import ProfileName, Session

commands = Commands()


@commands.add("alarms", AUDITING)
def alarms(profile: ProfileName = "default", json: Json = False) -> None:
    """List the rollbacks, forgeries and changed keys that you have met, with their evidence."""
    found = Profile(profile).device.alarms()
    if json:
        emit({"alarms": [{"server": server, **asdict(alarm)} for server, alarm in found]})
        return
    for server, alarm in found:
        say(f"{alarm.time}  {server}  {alarm.kind}{' (settled)' * alarm.settled}")
        say(f"  {alarm}")
    if not found:
        say("No alarm has been raised.")


@commands.add("trust", AUDITING)
def trust(
    session: Session,
    key: Annotated[str, typer.Argument(help="As its operator gave it. Default: any.")] = "",
) -> None:
    """Accept a server's new key. Its games are still held to the history that you saw."""
    accepted = session.client.trust(key)
    if session.json:
        emit({"server": session.address, "public_key": accepted})
    else:
        say(f"The server at {session.address} may now sign with the key {accepted}.")
