"""Saying who signed, and what in their names they may not have sent."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starledger import v1 as pb
from starledger.common.people import role_name
from starledger.common.words import count
from starledger.domain.game.narration.events import event_line
from starledger.domain.scoring.audit.replay import Auditor
from starledger.domain.scoring.audit.senders import Account

MOST_DOUBTS = 100
"""Of one sender's unsigned commands, the last so many are listed."""

_ASIDES = ("rules_upgraded", "vote_recalled", "invitation_closed")
_NEW_HOST = "a code from the server's operator gave the host's place to another device."


class _Doubt(NamedTuple):
    event: int
    text: str


def add_signers(findings: pb.Verification, auditor: Auditor, *, discreet: bool) -> bool:
    """Returns whether any doubt is of more than a change of device.

    If `discreet`, nothing is told that only a secret command shows.
    """
    senders = auditor.signatures.senders
    doubts = [_usurped(body, auditor) for body in senders.usurped[-MOST_DOUBTS:]]
    devices = [_Doubt(event, _NEW_HOST) for event in senders.new_hosts]
    for accounts in senders.people():
        sender = _sender(accounts, discreet)
        findings.senders.append(sender)
        findings.commands += sender.signed + sender.unsigned + sender.sealed
        findings.signed_commands += sender.signed
        if sender.keys:
            doubts += _unsigned(accounts, sender, auditor)
            devices += _later_keys(accounts, sender, senders.too_old)
        for first, last in (each.copied for each in accounts):
            if last > sender.vouched_to:
                findings.unchecked.append(
                    f"Whether events {first} to {last} are true to the sheet or the game that "
                    f"{sender.name} signed for. They have signed nothing since seeing them."
                )
    for event, text in sorted(doubts + devices):
        findings.doubts.add(event=event, message=f"Event {event}: {text}")
    if sealed := sum(each.sealed for each in findings.senders):
        commands = count(sealed, "secret command")
        findings.unchecked.append(f"The signatures of {commands}, which this copy lacks.")
    return bool(doubts)


def _sender(accounts: Sequence[Account], discreet: bool) -> pb.Sender:
    grant = accounts[-1].grant
    sender = pb.Sender(
        name=grant.name,
        role=grant.role,
        agent=grant.agent,
        signed=sum(each.signed for each in accounts),
        unsigned=sum(len(each.unsigned) for each in accounts),
        sealed=sum(each.sealed for each in accounts),
        keys=dict.fromkeys(key for each in accounts for key in each.keys),
        vouched_to=max(each.vouched_openly if discreet else each.vouched for each in accounts),
    )
    sender.text = _told(sender)
    return sender


def _told(sender: pb.Sender) -> str:
    agent = sender.agent and f", through {sender.agent}"
    sent = count(sender.signed + sender.unsigned + sender.sealed, "command")
    text = f"{sender.name} ({role_name(sender.role)}{agent}) signed {sender.signed} of {sent}"
    if sender.keys:
        text += f", with {count(len(sender.keys), 'device')}"
    if sender.vouched_to:
        text += f", and vouched for the history up to event {sender.vouched_to}"
    return text + (
        f". This copy cannot show it for {sender.sealed} more." if sender.sealed else "."
    )


def _unsigned(accounts: Sequence[Account], sender: pb.Sender, auditor: Auditor) -> Iterator[_Doubt]:
    transcript, too_old = auditor.transcript, auditor.signatures.senders.too_old
    numbers = sorted(x for each in accounts for x in each.unsigned if x > too_old.commits)
    if earlier := numbers[:-MOST_DOUBTS]:
        first = pb.CommitBody.FromString(transcript.commits[earlier[0] - 1].body).first_event
        commands = count(len(earlier), "unsigned command")
        yield _Doubt(first, f"the first of {commands} in {sender.name}'s name, too many to list.")
    for number in numbers[-MOST_DOUBTS:]:
        body = pb.CommitBody.FromString(transcript.commits[number - 1].body)
        place, line = _quoted(body, auditor)
        yield _Doubt(place, f"{line} is in {sender.name}'s name, but is not signed.")


def _usurped(body: pb.CommitBody, auditor: Auditor) -> _Doubt:
    (place, line), actor = _quoted(body, auditor), body.actor
    by = f"{actor.grant.name} sent it, and another player held that seat"
    return _Doubt(place, f"{line} is in {actor.seat}'s name, but {by}.")


def _quoted(body: pb.CommitBody, auditor: Auditor) -> tuple[int, str]:
    """The event that best stands for a commit, and its line."""
    for place, event in enumerate(body.events, body.first_event):
        if event.WhichOneof("kind") not in _ASIDES:
            return place, f'"{event_line(auditor.transcript.scenario, event, body.actor)}"'
    return body.first_event - 1, "a secret command after it"


def _later_keys(
    accounts: Sequence[Account], sender: pb.Sender, too_old: pb.Head
) -> Iterator[_Doubt]:
    known, joined = set[bytes](), accounts[0].grant.id
    for event, key in sorted((event, key) for each in accounts for key, event in each.keys.items()):
        if key not in known and event != joined and (known or joined > too_old.events):
            yield _Doubt(event, f"a new device began to sign in {sender.name}'s name.")
        known.add(key)
