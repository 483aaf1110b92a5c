"""Picking events out of a game's history."""

from collections.abc import Callable, Iterable, Iterator

from starledger import v1 as pb
from starledger.app.reading.views import event_kind
from starledger.common.refusal import bad_value
from starledger.common.words import fold, listed, suggestion
from starledger.domain.game.basics.facts import kind_of, named_players, named_ship
from starledger.domain.game.contracts import details
from starledger.domain.game.state.disputes import DISPUTE_EVENTS
from starledger.domain.scoring.ledger import AMENDMENTS

GROUPS = {
    "fact": ("fact_recorded", "fact_added"),
    "correction": (*AMENDMENTS, "rescored"),
    "dispute": DISPUTE_EVENTS,
    "access": (
        *("invitation_issued", "invitation_closed"),
        *("access_granted", "access_revoked", "seats_shared", "access_recovered"),
        "device_added",
        *("consent_asked", "consent_given", "request_closed", "game_restored", "access_shown"),
    ),
    "orders": (
        *("prompted", "prompt_reopened", "order_sealed"),
        *("pass_changed", "defaults_set", "planned"),
    ),
    "play": (
        "fact_recorded",
        "fact_set_aside",
        "points_awarded",
        *details.FAMILIES,
        "seat_changed",
        "overridden",
        "timed_out",
        "game_ended",
        "game_reopened",
    ),
}
_BY_THEIR_SENDER = (*DISPUTE_EVENTS, "access_granted", "defaults_set", "talked", "talk_erased")
_NAMES = [field.name for kind in (pb.Fact, pb.Event) for field in kind.DESCRIPTOR.oneofs[0].fields]
_UNLISTED = ("fact_recorded", "points_awarded", *details.FAMILIES)
KINDS = [
    *GROUPS,
    "award",
    *{name.replace("_", "-"): 0 for name in (*_NAMES, *details.KINDS) if name not in _UNLISTED},
]


def _facts_in(event: pb.Event) -> list[pb.Fact]:
    match event.WhichOneof("kind"):
        case "fact_recorded":
            return [event.fact_recorded.fact]
        case "fact_added":
            return [event.fact_added.fact]
        case "fact_corrected":
            return [event.fact_corrected.was, event.fact_corrected.now.fact]
        case "fact_struck":
            return [event.fact_struck]
        case "fact_set_aside":
            return [event.fact_set_aside.fact]
    return []


def _kinds(event: pb.Event) -> Iterator[str]:
    yield event_kind(event)
    yield from map(kind_of, _facts_in(event))
    yield from ("custom" for fact in _facts_in(event) if fact.HasField("custom"))
    yield from (group for group, kinds in GROUPS.items() if event.WhichOneof("kind") in kinds)
    if event.points_awarded.HasField("revision"):
        yield "correction"


def _ships(event: pb.Event) -> Iterator[str]:
    yield event.points_awarded.ship
    yield from map(named_ship, _facts_in(event))
    yield from (ship.name for ship in event.fact_recorded.outcome.ships)
    yield from details.units_named(event)


def _players(event: pb.Event, actor: pb.Actor) -> Iterator[str]:
    yield event.points_awarded.player
    for fact in _facts_in(event):
        yield from named_players(fact)
    outcome = event.fact_recorded.outcome
    yield from (player.name for player in outcome.players)
    yield from (ship.controller for ship in outcome.ships)
    yield from (event.mustered.player, event.order_sealed.seat, event.pass_changed.name)
    yield from (event.seat_changed.seat.name, *details.seats_named(event))
    yield from (event.planned.name, *event.timed_out.seats, *event.seats_shared.seats)
    yield from (event.player_renamed.player, event.player_renamed.to, event.player_removed)
    yield from (*event.consent_asked.waiting_for, *event.consent_given.seats)
    yield from (prompt.seat for prompt in event.prompted.prompts)
    if event.WhichOneof("kind") in _BY_THEIR_SENDER:
        yield actor.seat


def history_filter(
    request: pb.ListEventsRequest, forms: Iterable[pb.HappeningForm]
) -> Callable[[pb.Event, pb.Actor], bool]:
    player, ship = fold(request.player[:200]), fold(request.ship[:200])
    kinds = {fold(kind[:40]).replace("_", "-").replace(" ", "-") for kind in request.kinds}
    known = [*(form.name.replace("_", "-") for form in forms if form.custom), *KINDS]
    for kind in kinds.difference(known):
        hint = suggestion(kind, known) or f" The kinds are {listed(known)}."
        raise bad_value("kinds", f'There is no kind of event called "{kind}".{hint}')

    def passes(event: pb.Event, actor: pb.Actor) -> bool:
        return (
            (not kinds or not kinds.isdisjoint(_kinds(event)))
            and (not ship or ship in map(fold, _ships(event)))
            and (not player or player in map(fold, _players(event, actor)))
        )

    return passes
