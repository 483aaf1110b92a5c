"""Alarms, in a player's words."""

from collections.abc import Sequence

from starledger import v1 as pb
from starledger.common.people import who
from starledger.common.words import count

LINES_QUOTED = 4
KEY_DIGITS = 12

_TRUST = "`starledger trust`, or `Client.trust` in Python"


def loss(head: pb.Head, intact: pb.Head, lines: Sequence[str], *, restored: bool) -> str:
    first, last = intact.events + 1, head.events
    events = f"events {first} to {last}" if first < last else f"event {last}"
    told = [f"Game {head.game_id} was rolled back or rewritten."]
    if head.commits == intact.commits + 1:
        told.append(f"What you saw as {events} is no longer in its history.")
    elif intact.commits:
        told.append(f"Some or all of what you saw as {events} is no longer in its history.")
    else:
        told.append(f"Its history is no longer what you saw, at event {last} or before.")
    if intact.commits:
        told.append(f"Up to event {intact.events} it is unchanged.")
    if lines:
        quoted = " ".join(f'"{line}"' for line in lines[:LINES_QUOTED])
        more = len(lines) - LINES_QUOTED
        rest = f" and {count(more, 'more line')}." if more > 0 else ""
        told.append(f"Gone or changed: {quoted}{rest}")
    if restored:
        told.append("The record says that it was restored from a backup.")
    return " ".join(told)


def fork(head: pb.Head) -> str:
    return (
        f"The server has signed two histories of game {head.game_id}. The head that you were "
        f"handed, at event {head.events}, is not in the one that it shows you."
    )


def forgery(body: pb.CommitBody, cause: str, others: int) -> str:
    kind = (body.command.WhichOneof("kind") or "command").replace("_", " ")
    name = f" as {who(body.actor)}" if body.actor.grant.name else ""
    more = f" It has {count(others, 'other')} after that." if others else ""
    return (
        f"Game {body.game_id} has a command in your name that this device did not send: "
        f"the {kind}{name} at event {body.first_event}. {cause}{more}"
    )


def new_device(body: pb.CommitBody, grant: pb.Grant) -> str:
    return (
        f"Another device has been let in as {grant.name or 'you'}, at event {body.first_event} of "
        f"game {body.game_id}. If it is not yours, somebody else can act in your name."
    )


def _keys(old: str, new: str) -> str:
    return f"It was {old[:KEY_DIGITS]}, and is now {new[:KEY_DIGITS]}."


def vouched_key(server: str, old: str, new: str) -> str:
    return f"The server at {server} has a new key, which the old one vouches for. {_keys(old, new)}"


def strange_key(game_id: str, old: str, new: str) -> str:
    return (
        f"The key that signs game {game_id} has changed, and the old one has not vouched for the "
        f"new. {_keys(old, new)} Either its operator lost the key, or somebody else is answering. "
        f"Ask, and if all is well accept it with {_TRUST}."
    )


def new_server(server: str, old: str, new: str) -> str:
    return (
        f"The server at {server} has another key than before. {_keys(old, new)} That is as it "
        "should be if it has a new store, or is another server at the same address. Games that "
        "you saw there earlier are still held to the old key."
    )


def gone(events: int) -> str:
    return (
        f"You saw it here up to event {events}, so either the server has lost it or you are no "
        "longer let in."
    )


def cut_short(head: pb.Head) -> str:
    return (
        f"You are shown game {head.game_id} only up to event {head.events}, where access to it was "
        "taken away. Another token on this device was given a later head, which this cannot check."
    )


def unproven(game_id: str, cause: object) -> str:
    return f"The server did not show that game {game_id} still has all that you saw of it. {cause}"
