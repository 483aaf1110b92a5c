"""Deciding a recorded command again, to see that its events are what the rules make of it."""

from collections.abc import Callable
from itertools import zip_longest

from starledger import v1 as pb
from starledger.common.messages import changed, copied
from starledger.common.refusal import Refusal
from starledger.domain.game.access.roles import OFFICIALS
from starledger.domain.game.basics.rulings import ruling_name
from starledger.domain.game.contracts.scenario import Past, Scenario
from starledger.domain.game.decide import WITHOUT_A_GRANT, decide
from starledger.domain.game.disputes.arguing import OPEN_TO_FORMER_SEATS
from starledger.domain.game.draft import Draft
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import event_line
from starledger.domain.game.record.audiences import addresses, is_for_talk
from starledger.domain.game.record.dice import SEED_BYTES
from starledger.domain.game.record.envelopes import SERVER, lacks_secrets, opened, public_form
from starledger.domain.scoring.audit.bad_event import BadEvent

_ANY_SEED = "00" * SEED_BYTES


def decide_again(
    before: Game,
    scenario: Scenario,
    past: Past,
    commit: pb.Commit,
    body: pb.CommitBody,
    *,
    is_current: bool = True,
    without_seed: bool = False,
    commit_holding: Callable[[int], pb.CommitBody] | None = None,
) -> None:
    """`before` is a copy of the game as the commit found it. It has the secrets that it needs.

    `is_current` says that today's rules decided it. `without_seed` is for a table game that lacks
    its one secret: all but the dice can still be compared.
    """
    first, envelopes = body.first_event, dict(opened(commit, body))
    secret = [each.command for each in envelopes.values() if each.HasField("command")]
    command = secret[0] if secret else body.command
    if public_form(command) != body.command:
        raise BadEvent(first, "the secret command of its commit is not the public one")
    if command.HasField("talk") and not secret:  # It is withheld or erased: any words would do.
        command = pb.Command(talk=changed(command.talk, text="Something."))
    sender, actor = changed(body.actor, key=b""), checked_sender(before, body)
    servers = envelopes.get(SERVER, pb.Secrets()).events
    seed = servers[0].seed_chosen.seed if servers else ""
    if without_seed:
        seed = _ANY_SEED
        before.dice = before.dice._replace(seed=before.dice.commitment and seed)
    draft = Draft(before, scenario, past, actor, seed=seed, now=body.time, key=body.actor.key)
    draft.imported_events, draft.commit_holding = body.imported_events, commit_holding
    try:
        decide(draft, command, upgrading=is_current)
    except Refusal as refusal:
        if refusal.reason == pb.REASON_MISSING_PACKAGE:
            raise
        raise BadEvent(first, f"the rules refuse its command. {refusal}") from None
    if body.number == 1:
        created = draft.events[0].game_created
        _omit_what_is_newer(scenario, command.create.setup, created, body.events[0].game_created)
    for number, (due, found) in enumerate(zip_longest(draft.events, body.events), first):
        if due != found and not (without_seed and _but_for_dice(due) == _but_for_dice(found)):
            raise BadEvent(number, _difference(scenario, due, found, body.actor))
    _check_talk(draft, body, envelopes)
    if without_seed:
        draft.secrets.pop(SERVER, None)
        envelopes.pop(SERVER, None)
    _check_secrets(draft, body, envelopes)
    if draft.actor != sender:
        raise BadEvent(first, "its commit names the wrong sender")


def _but_for_dice(event: pb.Event | None) -> pb.Event | None:
    if event is None:
        return None
    event = copied(event)
    for roll in event.rolls:
        roll.ClearField("faces")
    match kind := event.WhichOneof("kind"):
        case "lots_drawn":
            event.lots_drawn.ClearField("drawn")
        case "game_ended":
            event.game_ended.ClearField("seed")
        case "dice_fetched" | "dice_changed":
            getattr(event, kind).Clear()
    return event


def _check_secrets(draft: Draft, body: pb.CommitBody, envelopes: dict[str, pb.Secrets]) -> None:
    for seat in sorted(x for x in {*draft.secrets, *envelopes} if not is_for_talk(x)):
        kept = envelopes[seat].events if seat in envelopes else ()
        for due, found in zip_longest(draft.secrets.get(seat, ()), kept):
            if due != found:
                cause = _difference(draft.scenario, due, found, body.actor)
                whose = f"{seat}'s" if seat else "the server's"
                raise BadEvent((due or found).after, f"among {whose} secrets, {cause}")


def _check_talk(draft: Draft, body: pb.CommitBody, envelopes: dict[str, pb.Secrets]) -> None:
    """Anybody may read the answer, so it quotes nothing."""
    audiences = list(filter(is_for_talk, addresses(body)))
    if audiences != list(filter(is_for_talk, draft.secrets)):
        raise BadEvent(body.first_event, "its talk is not for those who were there to hear it")
    if any(list(envelopes[x].events) != draft.secrets[x] for x in audiences if x in envelopes):
        raise BadEvent(body.first_event, "its talk is not what was sent")


def checked_sender(before: Game, body: pb.CommitBody) -> pb.Actor:
    """As the rules were told of them. This takes no secrets."""
    kind = body.command.WhichOneof("kind") or ""
    if kind in WITHOUT_A_GRANT or body.command.erase.as_operator:
        return pb.Actor()
    actor = _as_it_was(before, changed(body.actor, key=b""), body)
    if not _could_send(before, actor, kind):
        raise BadEvent(body.first_event, "its sender held no such grant, or no such seat")
    return actor


def needs_secrets(game: Game, commit: pb.Commit, body: pb.CommitBody) -> bool:
    """Whether deciding it again takes any envelope. A table game's secret is its seed."""
    if game.play or lacks_secrets(commit, body):
        return True
    return any(each.rolls or each.game_ended.seed for each in body.events)


def _as_it_was(before: Game, sender: pb.Actor, body: pb.CommitBody) -> pb.Actor:
    """A commit that adds a device names its sender's grant as it is afterwards."""
    if not sender.grant.keys or not any(event.HasField("device_added") for event in body.events):
        return sender
    revoked = changed(sender.grant, keys=sender.grant.keys[:-1])
    return changed(sender, grant=before.grants.get(sender.grant.id, revoked))


def _omit_what_is_newer(
    scenario: Scenario, asked: pb.Setup, due: pb.GameCreated, found: pb.GameCreated
) -> None:
    """A ruling that nobody asked for may be newer than the game, or have a newer default."""
    named = {ruling_name(name) for name in asked.rulings}
    for ruling in scenario.offered(due.setup.refereed):
        recorded = found.setup.rulings.get(ruling.name)
        if ruling.name in named:
            continue
        if recorded is None:
            del due.setup.rulings[ruling.name]
        elif recorded == ruling.unrecorded and found.rules_version < due.rules_version:
            due.setup.rulings[ruling.name] = recorded
    due.rules_version, due.scorer_version = found.rules_version, found.scorer_version
    if due.package.version != found.package.version:
        due.package.version, due.package.title = found.package.version, found.package.title


def _could_send(game: Game, actor: pb.Actor, kind: str) -> bool:
    """The record cannot show which seats an official holds besides."""
    grant = actor.grant
    own_seat = grant.name if grant.role == pb.ROLE_SEAT else ""
    if kind == "erase" and grant.id not in game.grants:  # The rules check that it is the author's.
        return True
    if own_seat and grant.id not in game.grants:  # The rules check that it has a vote.
        return game.by_vote and kind in OPEN_TO_FORMER_SEATS
    return game.grants.get(grant.id) == grant and (
        grant.role in OFFICIALS or actor.seat == own_seat
    )


def _difference(
    scenario: Scenario, due: pb.Event | None, found: pb.Event | None, actor: pb.Actor
) -> str:
    if due is None:
        return "nothing more follows from its command"
    line = event_line(scenario, due, actor)
    if found and line == event_line(scenario, found, actor):
        return f'what "{line}" changes is not what the rules give'
    return f'the rules give "{line}"'
