"""From state and events to the messages that readers get."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, islice

from starledger import v1 as pb
from starledger.app.reading.game_cache import last_few
from starledger.common.messages import copied
from starledger.domain.game.access import roles
from starledger.domain.game.basics.facts import kind_of
from starledger.domain.game.contracts.details import FAMILIES, detail_kind
from starledger.domain.game.contracts.scenario import Scenario
from starledger.domain.game.game import Game
from starledger.domain.game.narration.events import award_line, event_line
from starledger.domain.game.record.chain import withhold
from starledger.domain.game.record.envelopes import as_heard
from starledger.domain.game.state.scorecard import Scorecard
from starledger.domain.scoring.renames import former_names, real_changes
from starledger.domain.scoring.standings import (
    changes,
    ranked_sides,
    ranks,
    side_changes,
    winners,
)
from starledger.scenarios import rulings_of, scenario_of, scorer_of

RECEIPT_ENTRIES = 200
DIFFERENCE_AWARDS = 1_000

_UNASKED = ("rules_upgraded", "vote_recalled", "access_shown", "device_added")
_WARNINGS = ("duplicate_suspected", "access_shown")

New = Callable[[], pb.Entry]
"""Gives an empty entry to fill in, which may be a part of a reply already."""


def rules_id(text: str) -> str:
    return text and sha256(text.encode()).hexdigest()[:16]


def summary(game: Game) -> pb.GameSummary:
    setup = copied(game.created.setup)
    setup.rulings.clear()
    setup.rulings.update(rulings_of(game))
    setup.private, setup.rules = game.private, ""
    scenario, players = scenario_of(game), ranks(game)
    referee = scenario.referee if setup.refereed else None
    return pb.GameSummary(
        game_id=game.id,
        setup=setup,
        parent=game.created.parent if game.created.HasField("parent") else None,
        stage=game.stage,
        clock=game.clock.message(),
        turn_length=scorer_of(game).turn_length,
        events=game.events,
        players=players,
        sides=ranked_sides(game, scenario, players),
        scenario_title=scenario.title,
        rules_id=rules_id(game.house_rules),
        wait=game.play.wait if game.play and not game.ended else None,
        waiting_for=game.play.waiting_for if game.play else (),
        shared_seats=shared_seats(game),
        requests=game.requests.values(),
        restored=game.restored,
        reopened=game.reopened,
        system=referee.system if referee else "",
        musters=bool(referee and referee.musters),
        open_disputes=game.disputes.keys(),
        create_time=game.create_time,
        update_time=game.update_time,
    )


def shared_seats(game: Game) -> list[pb.SharedSeats]:
    sides = {each.name: each.side or each.name for each in game.card.players.values()}
    sides |= {seat.name: seat.side for seat in game.play.seats.values()} if game.play else {}
    shared = list(roles.shared_seats(game).values())
    for each in shared:
        each.opposed = len({sides.get(seat, seat) for seat in each.seats}) > 1
    return shared


def standings(game: Game) -> pb.Standings:
    scenario, players = scenario_of(game), ranks(game)
    return pb.Standings(
        players=players,
        sides=ranked_sides(game, scenario, players),
        winners=winners(scenario, game.card, players),
        victory=scenario.victory,
        provisional=bool(game.disputes),
        stage=game.stage,
        clock=game.clock.message(),
        events=game.events,
    )


def ships(game: Game, recorded: Iterable[pb.Ship]) -> list[pb.Ship]:
    ship_at = scenario_of(game).ship_at
    return [ship_at(game.card, ship, game.clock) for ship in recorded]


def event_kind(event: pb.Event) -> str:
    match kind := event.WhichOneof("kind"):
        case "fact_recorded":
            return kind_of(event.fact_recorded.fact)
        case "points_awarded":
            return "award"
        case str(family) if family in FAMILIES:
            return detail_kind(event, family).replace("_", "-")
    return (kind or "").replace("_", "-")


def entry(
    scenario: Scenario, number: int, event: pb.Event, body: pb.CommitBody, new: New = pb.Entry
) -> pb.Entry:
    told, actor = new(), body.actor  # Passing them all to Entry() is a quarter slower.
    told.number, told.request_id = number, body.request_id
    told.kind, told.text = event_kind(event), event_line(scenario, event, actor)
    told.event.CopyFrom(event)
    told.actor.CopyFrom(actor)
    told.time.CopyFrom(body.time)
    return told


def entries(
    scenario: Scenario,
    stretches: Iterable[tuple[pb.Commit, pb.CommitBody, Iterable[int]]],
    readable: Container[str],
    passes: Callable[[pb.Event, pb.Actor], bool] = lambda event, actor: True,
    new: New = pb.Entry,
) -> Iterator[pb.Entry]:
    """Some events of each commit, with the secret ones of the readable seats."""
    for commit, body, numbers in stretches:
        events, secrets = as_heard(commit, body, readable)
        for number in numbers:
            if passes(event := events[number - body.first_event], body.actor):
                told = entry(scenario, number, event, body, new)
                for seat, secret in secrets.get(number, ()):
                    text = event_line(scenario, secret, body.actor)
                    told.secrets.add(seat=seat, kind=event_kind(secret), text=text, event=secret)
                yield told


def whole(commit: pb.Commit) -> tuple[pb.Commit, pb.CommitBody, range]:
    body = pb.CommitBody.FromString(commit.body)
    return commit, body, range(body.first_event, body.first_event + len(body.events))


def _was_asked_for(event: pb.Event, actor: pb.Actor) -> bool:
    return event.WhichOneof("kind") not in _UNASKED


def receipt(
    scenario: Scenario, commits: Sequence[pb.Commit], readable: Container[str]
) -> pb.Receipt:
    """Made from the commits alone, so that a repeated request gets the same one."""
    _, last, numbers = ending = whole(commits[-1])
    head = pb.Head(
        game_id=last.game_id,
        commits=last.number,
        events=numbers.stop - 1,
        hash=commits[-1].hash.hex(),
    )
    stretches = chain(map(whole, commits[:-1]), [ending])
    # Programs look first for what their command did, and nobody asks for an upgrade.
    told = entries(scenario, stretches, readable, _was_asked_for)
    warnings = (
        event_line(scenario, event, last.actor)
        for event in last.events
        if event.WhichOneof("kind") in _WARNINGS
    )
    return pb.Receipt(head=head, entries=islice(told, RECEIPT_ENTRIES), warnings=warnings)


def extension(
    signed: pb.SignedHead, commits: Sequence[pb.Commit], readable: Container[str]
) -> pb.Extension:
    """`commits` end at that head."""
    shown = [withhold(commit, readable) for commit in last_few(commits)]
    return pb.Extension(signed_head=signed, commits=shown)


def award_view(scenario: Scenario, award: pb.Award, event: int = 0) -> pb.AwardView:
    return pb.AwardView(event=event, award=award, explanation=award_line(scenario, award))


def difference(
    scenario: Scenario,
    card: Scorecard,
    before: Sequence[pb.Standing],
    after: Sequence[pb.Standing],
    awards: Iterable[tuple[int, pb.Award]],
    between: Iterable[pb.Event],
) -> pb.Difference:
    """`between` are the events that lead from one to the other, and `card` is as they leave it."""
    former = former_names(between, {each.name for each in before})
    every = real_changes(list(awards), former)
    return pb.Difference(
        players=changes(before, after, former),
        sides=side_changes(scenario, before, after),
        awards=[award_view(scenario, award, event) for event, award in every[:DIFFERENCE_AWARDS]],
        award_count=len(every),
        winners=winners(scenario, card, after),
    )
